"""Nodes, each table's lease, and the devices that gave the access code to any node."""

import sqlalchemy as sa
from alembic import op

revision = "007"
down_revision = "006"


def upgrade() -> None:
    op.add_column("game_table", sa.Column("node_id", sa.String))
    op.add_column("game_table", sa.Column("epoch", sa.Integer, nullable=False, server_default="0"))
    op.add_column("game_table", sa.Column("revision", sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "node",
        sa.Column("id", sa.String, primary_key=True),
        *(sa.Column(name, sa.String, nullable=False) for name in ("name", "release", "address")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("port", "https_port", "capacity", "tables")),
        sa.Column("expires_at", sa.Double, nullable=False),
    )
    op.create_table("admitted_device", sa.Column("mark", sa.String, primary_key=True))
