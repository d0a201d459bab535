"""Every size and rate that people can reach."""

from shelter.rate_limit import Limiter, Rate
from shelter.state.errors import Denied, Why

NAME_LENGTH = 24
NOTE_LENGTH = 2_000
CHAT_LENGTH = 300
LOG_LENGTH = 5_000
"""Entries in one game's log, past which its chat is closed and only the game itself is recorded."""
MODERATOR_ACTS = 500
"""In one game. Each is in the log, however long that is."""

SPECTATORS = 50
SCREENS = 5
PAGES_PER_PERSON = 10
"""Open at one table."""
TABLES_PER_PERSON = 10
"""Created in a day."""
PACKS_PER_PERSON = 20
CLUBS_PER_PERSON = 5
CLUB_MEMBERS = 500
CLUB_SEASONS = 50
SLIPPED_CARDS = 3
"""Of one person, waiting to be dealt."""
DEVICES_PER_PERSON = 20
"""One more signs out the one unused for longest."""
CLAIMS = 30
"""Requests for a seat back after a change of address, waiting for the operator."""
SHARED_VISITORS = 500
"""The latest people to come by a shared address, who can make such a request."""
WATCHERS = 500
"""Open pages of one table's audience."""
WATCHERS_PER_ADDRESS = 200
WATCHERS_IN_ALL = 1_000
"""Of all tables. It leaves the players a third of the connections to a shared address."""
POLL_VOTES = 2_000
"""A vote outlasts its page, so there may be more voters than places."""
POLL_VOTES_PER_ADDRESS = 50
TABLES = 50
"""In use at once, unless the operator says otherwise."""


COMMANDS = Rate(burst=40, per_second=10)
CHAT = Rate(burst=8, per_second=1)
REACTIONS = Rate(burst=6, per_second=1)
# These two are counted for a table: once for its players, and once for its spectators.
TABLE_CHAT = Rate(burst=100, per_second=3)
TABLE_REACTIONS = Rate(burst=100, per_second=5)
POLL_CHANGES = Rate(burst=30, per_second=2)
NOTES = Rate(burst=40, per_second=10)
RENEWALS = Rate(burst=10, per_second=0.02)
RENAMES = Rate(burst=20, per_second=0.2)
TRANSFERS = Rate(burst=20, per_second=0.1)
UPLOADS = Rate(burst=10, per_second=0.2)
PACK_EDITS = Rate(burst=60, per_second=3)
CLUB_EDITS = Rate(burst=40, per_second=1)
# These are counted by address, and a full table with its spectators may share one.
WRONG_CODES = Rate(burst=100, per_second=0.2)
WRONG_ACCESS_CODES = Rate(burst=20, per_second=0.05)
NEW_PEOPLE = Rate(burst=200, per_second=0.5)
NEW_TABLES = Rate(burst=120, per_second=0.02)
CLUB_EXPORTS = Rate(burst=30, per_second=0.1)


def take_or_refuse(limiter: Limiter, key: str, now: float) -> None:
    if not limiter.take(key, now):
        raise Denied(Why.TOO_FAST)
