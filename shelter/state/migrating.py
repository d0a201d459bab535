"""The schema's revisions, and bringing either kind of database up to one of them.

Only `upgrade` loads Alembic, which would add a tenth to every start.
"""

from pathlib import Path

from sqlalchemy import Connection, column, inspect, select, table

MIGRATIONS = Path(__file__).parent / "migrations"
_VERSION = table("alembic_version", column("version_num"))


def revisions() -> list[str]:
    """The oldest first. Revision 001 is the file `r001_….py`."""
    return sorted(path.name[1:].partition("_")[0] for path in (MIGRATIONS / "versions").glob("r*.py"))


def latest_revision() -> str:
    return revisions()[-1]


def revision_of(connection: Connection) -> str | None:
    """None for a database that Shelter has never used."""
    return connection.scalar(select(_VERSION)) if inspect(connection).has_table(_VERSION.name) else None


def is_too_new(revision: str | None) -> bool:
    return revision not in (None, *revisions())


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Inside the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    config.attributes["connection"] = connection
    command.upgrade(config, revision)
