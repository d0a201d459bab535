"""What anyone with the watch link may know, built by listing it. It is less than a spectator at the table sees."""

from collections.abc import Iterable

from msgspec.structs import replace

from shelter.rules.facts import Fact
from shelter.state.log_entries import BotStandsIn, Entry, GameStarted, HostDid, PollClosed, Renamed, SeatTaken
from shelter.state.model import TableState
from shelter.state.talk import Pleaded, Remark
from shelter.state.view import Someone, TableView, public_view

NO_TABLE = public_view(TableState(id="", code="", host=""), frozenset())
"""Supplies every field that is not listed, so one that a view gains later stays blank here."""


def audience_view(public: TableView) -> TableView:
    members = [
        Someone(each.name, None, each.slot, bot=each.bot, online=each.online, host=each.host, muted=False)
        for each in public.members
    ]
    return replace(
        NO_TABLE,
        moment=public.moment,
        sitting=public.sitting,
        members=tuple(members),
        options=public.options,
        game=public.game,
    )


def audience_entries(entries: Iterable[Entry]) -> list[Entry]:
    """The game, and who holds its seats. Not the chat, nor whom the host has muted or removed."""
    return [listed for entry in entries if (listed := _listed(entry))]


def _listed(entry: Entry) -> Entry | None:
    match entry:
        case SeatTaken():
            return SeatTaken(entry.before, entry.after, entry.by_host, seat=entry.seat)
        case Renamed():
            return Renamed(entry.before, entry.after)
        case BotStandsIn():
            return BotStandsIn(entry.name)
    return entry if isinstance(entry, Fact | Remark | Pleaded | GameStarted | HostDid | PollClosed) else None
