"""A table's audience: its link, how many are watching, and their poll. Only the link and a poll's result are stored."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from shelter.rules.commands import SetAudienceVote
from shelter.rules.facts import BallotClosed, DoorsClosed
from shelter.rules.phases import Seat, Vote
from shelter.state.draft import Draft
from shelter.state.errors import Denied, Why
from shelter.state.log_entries import PollClosed
from shelter.state.model import TableState
from shelter.state.poll import Poll
from shelter.state.timing import Time, Timer
from shelter.state.watch_links import watch_link
from shelter.state.watchers import Unwatch, Watchers

TELL_EVERY = 1.0
"""Seconds. However many arrive or vote, the pages hear of it no more often."""


class Audience:
    def __init__(self, state: TableState, time: Time) -> None:
        self.link = watch_link(state)
        self.size = 0
        self.poll: Poll | None = None
        self.game_ended_at = 0.0
        """The story is told from then on, whenever a page comes. After a restart it has all been told."""
        self.closed = False
        """The table has left this process's memory."""
        self._time = time
        self._timer: Timer | None = None
        self._listeners = Watchers[None]()
        self.follow(state)

    def listen(self, listener: Callable[[], None]) -> Unwatch:
        """For what the table's own news does not cover: the size, the poll's totals, and `closed`."""
        return self._listeners.add(None, lambda _: listener())

    def count_watchers(self, size: int) -> None:
        self.size = size
        self._tell_soon()

    def vote(self, browser: str, address: str, moment: str, seat: Seat) -> None:
        if self.poll is None or self.poll.moment != moment:
            raise Denied(Why.STALE)
        self.poll.cast(browser, address, seat)
        self._tell_soon()

    @contextmanager
    def counted_in(self, draft: Draft) -> Iterator[None]:
        """Goes around every change, since any may close the ballot, and must find the poll's leader of this instant."""
        poll, game = self.poll, draft.state.game
        if game and game.options.audience_vote and isinstance(game.phase, Vote):
            leader = poll.leader if poll else None
            if leader != game.phase.audience:
                draft.step(SetAudienceVote(game.phase_id, leader))
        yield
        if any(isinstance(entry, DoorsClosed) for entry in draft.entries):
            self.game_ended_at = draft.now
        closings = (place for place, entry in enumerate(draft.entries) if isinstance(entry, BallotClosed))
        if poll and poll.totals and (place := next(closings, None)) is not None:
            draft.entries.insert(place + 1, PollClosed(poll.totals))

    def follow(self, state: TableState) -> None:
        """Each ballot has a poll of its own. So has a new link: the votes of those who were sent away go with them."""
        link, game = watch_link(state), state.game
        if link != self.link:
            self.poll = None
            self.count_watchers(0)
        if not (link and game and isinstance(game.phase, Vote)):
            self.poll = None
        elif self.poll is None or (self.poll.moment, self.poll.candidates) != (state.moment, game.phase.candidates):
            self.poll = Poll(state.moment, game.phase.candidates)
        self.link = link

    def close(self) -> None:
        self.closed = True
        self._tell()

    def _tell_soon(self) -> None:
        if self._timer is None and not self.closed:
            self._timer = self._time.call_at(self._time.now() + TELL_EVERY, self._tell)

    def _tell(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self._listeners.tell(None, None)
