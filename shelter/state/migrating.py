"""The schema's revisions, and bringing either kind of database up to one of them."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

MIGRATIONS = Path(__file__).parent / "migrations"


def latest_revision() -> str | None:
    return ScriptDirectory(MIGRATIONS).get_current_head()


def revision_of(connection: Connection) -> str | None:
    """None for a database that Shelter has never used."""
    return MigrationContext.configure(connection).get_current_revision()


def is_too_new(revision: str | None) -> bool:
    return revision not in {None, *(script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions())}


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Inside the caller's transaction."""
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    config.attributes["connection"] = connection
    command.upgrade(config, revision)
