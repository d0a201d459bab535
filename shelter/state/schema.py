"""The database's tables. A change here needs a migration in `migrations/versions/`. Times are Unix seconds."""

from sqlalchemy import Double, Text
from sqlmodel import Field, SQLModel


class PersonRow(SQLModel, table=True):
    __tablename__ = "person"

    id: str = Field(primary_key=True)
    name: str
    seen_at: float = Field(sa_type=Double)
    host_settings: str | None = Field(default=None, sa_type=Text)
    """For their next table, as JSON."""


class DeviceRow(SQLModel, table=True):
    """A person's sign-in on a device. The cookie is kept as a digest, so a copy of the database signs nobody in."""

    __tablename__ = "device"

    digest: str = Field(primary_key=True)
    person_id: str = Field(primary_key=True, foreign_key="person.id", ondelete="CASCADE", index=True)
    number: int = 0
    """Counts the device's sign-ins. It acts for the latest, and for the one before once that has ended."""
    user_agent: str = ""
    seen_at: float = Field(default=0, sa_type=Double)


class BarredDeviceRow(SQLModel, table=True):
    """A device of someone whom this table's host removed. The digest is salted, and matches at no other table."""

    __tablename__ = "barred_device"

    table_id: str = Field(primary_key=True, foreign_key="game_table.id", ondelete="CASCADE")
    digest: str = Field(primary_key=True)


class TransferRow(SQLModel, table=True):
    __tablename__ = "transfer"

    digest: str = Field(primary_key=True)
    person_id: str = Field(foreign_key="person.id", ondelete="CASCADE", index=True)
    table_id: str = Field(foreign_key="game_table.id", ondelete="CASCADE", index=True)
    expires_at: float = Field(sa_type=Double)
    made_on: str | None = None
    """The digest of the device that made the link."""


class TableRow(SQLModel, table=True):
    __tablename__ = "game_table"

    id: str = Field(primary_key=True)
    creator_id: str = Field(index=True)
    created_at: float = Field(sa_type=Double)
    saved_at: float = Field(sa_type=Double, index=True)
    sitting: int
    format: int
    release: str
    snapshot: str = Field(sa_type=Text)
    set_aside: bool = False
    node_id: str | None = None
    """These three are its lease: see leases.py."""
    epoch: int = 0
    revision: int = 0


class NodeRow(SQLModel, table=True):
    """A server's process that shares this database. One that has SQLite to itself has no row."""

    __tablename__ = "node"

    id: str = Field(primary_key=True)
    name: str
    """What the proxy calls it."""
    release: str
    address: str
    """What its invitations start with."""
    port: int
    https_port: int
    capacity: int
    tables: int
    expires_at: float = Field(sa_type=Double)
    """By the database's clock."""


class AdmittedDeviceRow(SQLModel, table=True):
    """A device that gave the access code to a node. A server on SQLite keeps these in a file."""

    __tablename__ = "admitted_device"

    mark: str = Field(primary_key=True)


class CodeRow(SQLModel, table=True):
    """A table's codes, past ones too: those still lead its own people back to it."""

    __tablename__ = "table_code"

    code: str = Field(primary_key=True)
    table_id: str = Field(foreign_key="game_table.id", ondelete="CASCADE", index=True)


class VisitRow(SQLModel, table=True):
    """Everyone who has been at a table, so that their name can be found when they ask to be forgotten."""

    __tablename__ = "visit"

    person_id: str = Field(primary_key=True)
    table_id: str = Field(primary_key=True, foreign_key="game_table.id", ondelete="CASCADE", index=True)


class EntryRow(SQLModel, table=True):
    __tablename__ = "log_entry"

    table_id: str = Field(primary_key=True, foreign_key="game_table.id", ondelete="CASCADE")
    sitting: int = Field(primary_key=True)
    number: int = Field(primary_key=True)
    body: str = Field(sa_type=Text)


class NoteRow(SQLModel, table=True):
    __tablename__ = "note"

    table_id: str = Field(primary_key=True, foreign_key="game_table.id", ondelete="CASCADE")
    sitting: int = Field(primary_key=True)
    person_id: str = Field(primary_key=True, foreign_key="person.id", ondelete="CASCADE", index=True)
    seat: int = Field(primary_key=True)
    text: str = Field(sa_type=Text)


class FinishedRow(SQLModel, table=True):
    """A table as it stood at an epilogue."""

    __tablename__ = "finished_game"

    table_id: str = Field(primary_key=True, foreign_key="game_table.id", ondelete="CASCADE")
    sitting: int = Field(primary_key=True)
    finished_at: float = Field(sa_type=Double, index=True)
    format: int
    release: str
    snapshot: str = Field(sa_type=Text)


class RetellingRow(SQLModel, table=True):
    __tablename__ = "retelling"

    table_id: str = Field(primary_key=True, foreign_key="game_table.id", ondelete="CASCADE")
    sitting: int = Field(primary_key=True)
    language: str = Field(primary_key=True)
    text: str = Field(sa_type=Text)


class RecentGameRow(SQLModel, table=True):
    """The keys of a game's cards and of its story's lines, parted by spaces. It names no player."""

    __tablename__ = "recent_game"

    table_id: str = Field(primary_key=True, foreign_key="game_table.id", ondelete="CASCADE")
    sitting: int = Field(primary_key=True)
    host_id: str = Field(index=True)
    dealt_at: float = Field(sa_type=Double)
    cards: str = Field(default="", sa_type=Text)
    lines: str = Field(default="", sa_type=Text)


class ResultRow(SQLModel, table=True):
    __tablename__ = "result"

    person_id: str = Field(primary_key=True)
    table_id: str = Field(primary_key=True, foreign_key="game_table.id", ondelete="CASCADE", index=True)
    sitting: int = Field(primary_key=True)
    result: str


class PackRow(SQLModel, table=True):
    __tablename__ = "own_pack"

    id: str = Field(primary_key=True)
    person_id: str = Field(foreign_key="person.id", ondelete="CASCADE", index=True)
    name: str
    created_at: float = Field(sa_type=Double)
    format: int
    decks: str = Field(sa_type=Text)
    link: str | None = Field(default=None, unique=True, index=True)
    """The secret in the address that gives a copy, while its owner shares it."""


class ClubRow(SQLModel, table=True):
    __tablename__ = "club"

    id: str = Field(primary_key=True)
    owner_id: str = Field(foreign_key="person.id", ondelete="CASCADE", index=True)
    name: str
    link: str = Field(unique=True, index=True)
    season: int = 1
    table_id: str | None = None
    """The latest table to be made the club's. It may be gone."""


class ClubMemberRow(SQLModel, table=True):
    __tablename__ = "club_member"

    club_id: str = Field(primary_key=True, foreign_key="club.id", ondelete="CASCADE")
    person_id: str = Field(primary_key=True, foreign_key="person.id", ondelete="CASCADE", index=True)
    counts_as: str | None = Field(default=None, foreign_key="person.id", ondelete="SET NULL", index=True)
    """The member in whose line of the standings their results go."""
    removed: bool = False


class ClubResultRow(SQLModel, table=True):
    """One person's part in one game, as figures to add up. It outlives the game and its table."""

    __tablename__ = "club_result"

    club_id: str = Field(primary_key=True, foreign_key="club.id", ondelete="CASCADE")
    table_id: str = Field(primary_key=True)
    sitting: int = Field(primary_key=True)
    person_id: str = Field(primary_key=True, foreign_key="person.id", ondelete="CASCADE", index=True)
    season: int
    played: int = 0
    won: int = 0
    survived: int = 0
    goals_met: int = 0
    guessed: int = 0
    guessed_right: int = 0
