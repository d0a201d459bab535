"""The schema, its migrations, and backups."""

import asyncio
import shutil
import sqlite3
import threading
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect
from sqlmodel import SQLModel

from shelter.cli import main
from shelter.state import migrating, store
from shelter.state.store import Store, StoreError

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "999", "{head}"

def upgrade():
    on_sqlite = op.get_bind().dialect.name == "sqlite"
    with op.batch_alter_table("game_table", recreate="always" if on_sqlite else "never") as table:
        table.add_column(sa.Column("colour", sa.String))
    {last_line}
"""


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return "\n".join(connection.iterdump())


@pytest.fixture
def add_migration(hall, tmp_path_factory, monkeypatch):
    def add(last_line="pass"):
        head = hall.sql("SELECT version_num FROM alembic_version")[0][0]
        folder = shutil.copytree(migrating.MIGRATIONS, tmp_path_factory.mktemp("release") / "migrations")
        (folder / "versions" / "r999_next.py").write_text(NEXT_MIGRATION.format(head=head, last_line=last_line))
        monkeypatch.setattr(migrating, "MIGRATIONS", folder)
        return hall.folder / f"shelter.before-upgrade-from-{head}.db"

    return add


def test_the_migrations_are_named_for_their_revisions_in_alembics_order():
    scripts = ScriptDirectory(migrating.MIGRATIONS).walk_revisions()
    assert [each.revision for each in scripts] == migrating.revisions()[::-1]


async def test_the_migrations_make_the_schema_that_the_code_declares(hall):
    def compare(session):
        connection = session.connection()
        keys = {
            name: inspect(connection).get_pk_constraint(name)["constrained_columns"]
            for name in SQLModel.metadata.tables
        }
        return compare_metadata(MigrationContext.configure(connection), SQLModel.metadata), keys

    differences, keys = await hall.store.run(compare)
    assert differences == []
    assert keys == {name: table.primary_key.columns.keys() for name, table in SQLModel.metadata.tables.items()}


@pytest.mark.sqlite_only
async def test_a_migration_backs_up_first_and_loses_no_row(hall, add_migration):
    party = await hall.game(at="discussion")
    before, log, backup = hall.dump(), party.table.log, add_migration()
    await hall.restart()
    assert dump(backup) == before
    assert hall.sql("SELECT colour FROM game_table") == [(None,)]
    await party.reload()
    assert party.table.log == log
    foreign_keys = await hall.store.run(
        lambda session: session.connection().exec_driver_sql("PRAGMA foreign_keys").scalar()
    )
    assert foreign_keys == 1


async def test_a_migration_that_fails_changes_nothing(hall, add_migration):
    await hall.game()
    before = hall.dump()
    add_migration("op.execute('DROP TABLE missing')")
    with pytest.raises(StoreError, match=r"cannot be (opened|used)"):
        await hall.restart()
    assert hall.dump() == before


async def test_a_newer_schema_is_refused_by_name(hall):
    hall.sql("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(StoreError, match=r"newer release of Shelter \(schema 999\)"):
        await hall.restart()


def test_a_file_that_is_no_database_gets_a_plain_message(tmp_path):
    (tmp_path / "shelter.db").write_text("a shopping list " * 100)
    with pytest.raises(StoreError, match="restore a backup"):
        Store(tmp_path)


@pytest.mark.sqlite_only
async def test_the_check_fails_once_the_file_is_gone_or_the_store_closed(hall):
    assert await hall.store.check()
    hall.store.path.unlink()
    assert not await hall.store.check()
    await hall.close()
    assert not await hall.store.check()


@pytest.mark.sqlite_only
async def test_the_check_fails_while_the_disk_hangs(hall, monkeypatch):
    disk = threading.Event()
    stuck = asyncio.ensure_future(hall.store.run(lambda _: disk.wait()))
    await asyncio.sleep(0)
    with monkeypatch.context() as patch:
        patch.setattr(store, "CHECK_SECONDS", 0.01)
        healthy = await hall.store.check()
    disk.set()
    await stuck
    assert not healthy
    assert await hall.store.check()


@pytest.mark.sqlite_only
async def test_a_backup_made_during_a_game_is_restored_and_the_game_finished(hall, tmp_path_factory):
    party = await hall.game(at="discussion", mode="quick")
    backup = tmp_path_factory.mktemp("elsewhere") / "copy.db"
    moments = {(party.state.moment, len(party.table.log))}
    party.table.listen(lambda _: moments.add((party.state.moment, len(party.table.log))))
    copying = asyncio.to_thread(main, ["backup", str(backup), "--data-dir", str(hall.folder)])
    assert await asyncio.gather(copying, party.play_to("epilogue")) == [0, None]
    assert list(backup.parent.iterdir()) == [backup]
    assert backup.stat().st_mode & 0o077 == 0

    await hall.close()
    for file in hall.folder.glob("shelter.db*"):
        file.unlink()
    shutil.copy(backup, hall.folder / "shelter.db")
    await hall.restart()
    await party.reload()
    assert (party.state.moment, len(party.table.log)) in moments
    assert (await hall.people.owner_of("device of Аня")).id == party.players[0]
    await party.arrive(*party.players)
    await party.play_to("epilogue")


@pytest.mark.sqlite_only
async def test_a_backup_goes_to_a_dated_file_by_default(hall, tmp_path_factory, monkeypatch, capsys):
    monkeypatch.chdir(here := tmp_path_factory.mktemp("here"))
    monkeypatch.setenv("SHELTER_DATA_DIR", str(hall.folder))
    assert main(["backup"]) == 0
    (backup,) = here.glob("shelter-*.db")
    assert backup.name in capsys.readouterr().out
    assert dump(backup) == hall.dump()


@pytest.mark.parametrize(
    ("file", "data_dir", "message"),
    [
        ("precious.db", ".", "already exists"),
        ("shelter.db", ".", "already exists"),
        ("new.db", "nowhere", "There is no database"),
        ("nowhere/new.db", ".", "Cannot copy"),
        ("nowhere/", ".", "Cannot copy"),
        ("new.db", "junk", "Cannot copy"),
    ],
)
@pytest.mark.sqlite_only
async def test_a_backup_that_cannot_be_made_says_why_and_touches_nothing(
    hall, monkeypatch, capsys, file, data_dir, message
):
    monkeypatch.chdir(hall.folder)
    (hall.folder / "junk").mkdir()
    for name in ("precious.db", "junk/shelter.db"):
        (hall.folder / name).write_text("keep me " * 100)
    before = set(hall.folder.rglob("*"))
    assert main(["backup", file, "--data-dir", data_dir]) == 1
    assert message in capsys.readouterr().err
    assert set(hall.folder.rglob("*")) == before
    assert (hall.folder / "precious.db").read_text() == "keep me " * 100
