"""Clubs, their members and their results."""

import sqlalchemy as sa
from alembic import op

revision = "008"
down_revision = "007"


def upgrade() -> None:
    op.create_table(
        "club",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("owner_id", sa.String, sa.ForeignKey("person.id", ondelete="CASCADE"), nullable=False, index=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("link", sa.String, nullable=False, unique=True, index=True),
        sa.Column("season", sa.Integer, nullable=False),
        sa.Column("table_id", sa.String),
    )
    op.create_table(
        "club_member",
        sa.Column("club_id", sa.String, sa.ForeignKey("club.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("person_id", sa.String, sa.ForeignKey("person.id", ondelete="CASCADE"), primary_key=True, index=True),
        sa.Column("counts_as", sa.String, sa.ForeignKey("person.id", ondelete="SET NULL"), index=True),
        sa.Column("removed", sa.Boolean, nullable=False),
    )
    figures = ("season", "played", "won", "survived", "goals_met", "guessed", "guessed_right")
    op.create_table(
        "club_result",
        sa.Column("club_id", sa.String, sa.ForeignKey("club.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("table_id", sa.String, primary_key=True),
        sa.Column("sitting", sa.Integer, primary_key=True),
        sa.Column("person_id", sa.String, sa.ForeignKey("person.id", ondelete="CASCADE"), primary_key=True, index=True),
        *(sa.Column(name, sa.Integer, nullable=False) for name in figures),
    )
