"""How fast the people at one table may act, chat and react."""

from shelter.rate_limit import Limiter
from shelter.state import limits
from shelter.state.draft import Change
from shelter.state.errors import Denied, Why
from shelter.state.host_commands import RenewInvitation
from shelter.state.model import PersonId, TableState
from shelter.state.player_commands import Say


class TableRates:
    def __init__(self) -> None:
        self._commands, self._renewals = Limiter(limits.COMMANDS), Limiter(limits.RENEWALS)
        self._chat = Limiter(limits.CHAT), Limiter(limits.TABLE_CHAT)
        self._reactions = Limiter(limits.REACTIONS), Limiter(limits.TABLE_REACTIONS)

    def allow(self, state: TableState, person: PersonId, change: Change, now: float) -> None:
        limits.take_or_refuse(self._commands, person, now)
        if isinstance(change, RenewInvitation):
            limits.take_or_refuse(self._renewals, person, now)
        if isinstance(change, Say):
            _take_for_table(*self._chat, state, person, now)

    def allow_reaction(self, state: TableState, person: PersonId, now: float) -> None:
        _take_for_table(*self._reactions, state, person, now)


def _take_for_table(own: Limiter, shared: Limiter, state: TableState, person: PersonId, now: float) -> None:
    """Spectators have a share of their own, so that a crowd cannot silence the players."""
    limits.take_or_refuse(own, person, now)
    if not shared.take("players" if person in (*state.sitters, state.moderator_id) else "spectators", now):
        raise Denied(Why.TABLE_TOO_BUSY)
