"""Why a table, or the server, says no. The game's own reasons are in `shelter.rules.commands`."""

from enum import StrEnum


class Why(StrEnum):
    NAME_EMPTY = "name-empty"
    NAME_TOO_LONG = "name-too-long"
    NOTE_TOO_LONG = "note-too-long"
    CHAT_EMPTY = "chat-empty"
    CHAT_TOO_LONG = "chat-too-long"
    CHAT_CLOSED = "chat-closed"
    TOO_FAST = "too-fast"
    NOT_SAVED = "not-saved"

    BAD_CODE = "bad-code"
    UNKNOWN_TABLE = "unknown-table"
    TOO_MANY_GUESSES = "too-many-guesses"
    TOO_MANY_TABLES = "too-many-tables"
    TOO_MANY_PAGES = "too-many-pages"
    TOO_MANY_PACKS = "too-many-packs"
    SERVER_FULL = "server-full"
    WRONG_ACCESS_CODE = "wrong-access-code"
    SAVE_UNREADABLE = "save-unreadable"
    SAVE_TOO_NEW = "save-too-new"
    LINK_SPENT = "link-spent"
    SIGNED_OUT = "signed-out"
    PACK_GONE = "pack-gone"

    UNKNOWN_CLUB = "unknown-club"
    REMOVED_FROM_CLUB = "removed-from-club"
    TOO_MANY_CLUBS = "too-many-clubs"
    TOO_MANY_SEASONS = "too-many-seasons"
    SEASON_EMPTY = "season-empty"

    WATCH_LINK_ENDED = "watch-link-ended"
    WATCHERS_FULL = "watchers-full"
    WATCHERS_FULL_FOR_ADDRESS = "watchers-full-for-address"
    WATCHERS_FULL_IN_ALL = "watchers-full-in-all"
    POLL_FULL = "poll-full"
    POLL_FULL_FOR_ADDRESS = "poll-full-for-address"

    TABLE_FULL = "table-full"
    AUDIENCE_FULL = "audience-full"
    TABLE_LOCKED = "table-locked"
    REMOVED = "removed"
    NOT_AT_TABLE = "not-at-table"
    NOT_SEATED = "not-seated"
    ALREADY_SEATED = "already-seated"
    ALREADY_PLAYED = "already-played"
    SEAT_TAKEN = "seat-taken"
    NOT_THE_HOST = "not-the-host"
    NOT_THE_MODERATOR = "not-the-moderator"
    MODERATOR_DOES_NOT_PLAY = "moderator-does-not-play"
    TOO_MANY_ACTS = "too-many-acts"
    NO_SUCH_PERSON = "no-such-person"
    GAME_UNDER_WAY = "game-under-way"
    NO_GAME = "no-game"
    PAUSED = "paused"
    MUTED = "muted"
    DATABASE_LOCKED = "database-locked"
    DATABASE_DAMAGED = "database-damaged"
    DATABASE_AWAY = "database-away"
    TABLE_MOVED = "table-moved"
    TABLE_TOO_BUSY = "table-too-busy"
    STALE = "stale"
    STILL_PLAYING = "still-playing"
    BETS_CLOSED = "bets-closed"


class Denied(Exception):
    """Nothing has changed. `details` are arguments for the message."""

    def __init__(self, why: Why, **details: str | int) -> None:
        super().__init__(why.value)
        self.why = why
        self.details = details
