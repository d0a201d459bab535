"""The audience's votes at one ballot. They are kept in memory alone: after a restart each page sends its own again."""

from collections import Counter

from shelter.address import TUNNEL
from shelter.rules.commands import Reason, Refusal
from shelter.rules.phases import Seat
from shelter.rules.voting import leaders
from shelter.state import limits
from shelter.state.errors import Denied, Why


class Poll:
    def __init__(self, moment: str, candidates: tuple[Seat, ...]) -> None:
        self.moment, self.candidates = moment, candidates
        self._votes: dict[str, Seat] = {}
        self._totals = Counter[Seat]()
        self._addresses = Counter[str]()

    def cast(self, browser: str, address: str, seat: Seat) -> None:
        """A browser's later vote replaces its earlier one, wherever it comes from."""
        if seat not in self.candidates:
            raise Refusal(Reason.NOT_A_CANDIDATE)
        if browser in self._votes:
            self._totals[self._votes[browser]] -= 1
        else:
            self._count_voter(address)
        self._votes[browser] = seat
        self._totals[seat] += 1

    def vote_of(self, browser: str) -> Seat | None:
        return self._votes.get(browser)

    @property
    def totals(self) -> dict[Seat, int]:
        """Against each player who has any: most first, then in seat order."""
        return dict(sorted((+self._totals).items(), key=lambda total: (-total[1], total[0])))

    @property
    def leader(self) -> Seat | None:
        """Nobody on a tie."""
        first = leaders(self.totals, self.candidates)
        return first[0] if self._votes and len(first) == 1 else None

    def _count_voter(self, address: str) -> None:
        # Through the tunnel the whole audience has one address.
        most = limits.WATCHERS if address == TUNNEL else limits.POLL_VOTES_PER_ADDRESS
        if self._addresses[address] >= most:
            raise Denied(Why.POLL_FULL_FOR_ADDRESS, most=most)
        if len(self._votes) >= limits.POLL_VOTES:
            raise Denied(Why.POLL_FULL, most=limits.POLL_VOTES)
        self._addresses[address] += 1
