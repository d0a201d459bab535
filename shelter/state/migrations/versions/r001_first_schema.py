"""People, tables, logs, notes, finished games and packs."""

import sqlalchemy as sa
from alembic import op

revision = "001"
down_revision = None


def upgrade() -> None:
    op.create_table("person", _text("id", primary_key=True), _text("name"), _time("seen_at"))
    op.create_table(
        "game_table",
        _text("id", primary_key=True),
        _text("creator_id", index=True),
        _time("created_at"),
        _time("saved_at", index=True),
        _number("sitting"),
        _number("format"),
        _text("release"),
        _document("snapshot"),
        sa.Column("set_aside", sa.Boolean, nullable=False),
    )
    op.create_table("device", _text("digest", primary_key=True), _person())
    op.create_table("transfer", _text("digest", primary_key=True), _person(), _table(), _time("expires_at"))
    op.create_table("table_code", _text("code", primary_key=True), _table())
    op.create_table("visit", _text("person_id", primary_key=True), _table(primary_key=True))
    op.create_table("log_entry", *_sitting(), _number("number", primary_key=True), _document("body"))
    op.create_table(
        "note", *_sitting(), _person(primary_key=True), _number("seat", primary_key=True), _document("text")
    )
    op.create_table(
        "finished_game",
        *_sitting(),
        _time("finished_at", index=True),
        _number("format"),
        _text("release"),
        _document("snapshot"),
    )
    op.create_table(
        "result",
        _text("person_id", primary_key=True),
        _table(primary_key=True),
        _number("sitting", primary_key=True),
        _text("result"),
    )
    op.create_table(
        "own_pack",
        _text("id", primary_key=True),
        _person(),
        _text("name"),
        _time("created_at"),
        _number("format"),
        _document("decks"),
    )


def _text(name: str, *, primary_key: bool = False, index: bool = False) -> sa.Column[str]:
    return sa.Column(name, sa.String, nullable=False, primary_key=primary_key, index=index)


def _document(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, nullable=False)


def _number(name: str, *, primary_key: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, nullable=False, primary_key=primary_key)


def _time(name: str, *, index: bool = False) -> sa.Column[float]:
    return sa.Column(name, sa.Double, nullable=False, index=index)


def _person(*, primary_key: bool = False) -> sa.Column[str]:
    owner = sa.ForeignKey("person.id", ondelete="CASCADE")
    return sa.Column("person_id", sa.String, owner, nullable=False, primary_key=primary_key, index=True)


def _table(*, primary_key: bool = False, index: bool = True) -> sa.Column[str]:
    owner = sa.ForeignKey("game_table.id", ondelete="CASCADE")
    return sa.Column("table_id", sa.String, owner, nullable=False, primary_key=primary_key, index=index)


def _sitting() -> tuple[sa.Column[str], sa.Column[int]]:
    return _table(primary_key=True, index=False), _number("sitting", primary_key=True)
