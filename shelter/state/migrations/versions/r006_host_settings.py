"""The settings that a person last chose as a host."""

import sqlalchemy as sa
from alembic import op

revision = "006"
down_revision = "005"


def upgrade() -> None:
    op.add_column("person", sa.Column("host_settings", sa.Text))
