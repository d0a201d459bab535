"""A live table, and the single writer of its state."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

from shelter.packs import PackError
from shelter.rules.commands import Refusal
from shelter.state import limits
from shelter.state.announcing import announce, announced
from shelter.state.audience import Audience
from shelter.state.draft import Change, Draft
from shelter.state.erasure import erase_from_entry, leave_without_trace
from shelter.state.errors import Denied, Why
from shelter.state.faults import log_fault
from shelter.state.leases import Lease
from shelter.state.log_entries import REACTIONS, Aside, Entry, Reaction
from shelter.state.model import PersonId, TableState
from shelter.state.names import isolated
from shelter.state.news import Announcement, Announcer, Listener, News
from shelter.state.player_commands import Say
from shelter.state.presence import Presence
from shelter.state.saves import Saves
from shelter.state.scheduled_actions import AT_ONCE, ScheduledAction, next_scheduled_action, stopped_at, welcome_back
from shelter.state.seat_commands import check_entry
from shelter.state.story import add_story
from shelter.state.table_rates import TableRates
from shelter.state.timing import Throttle, Time, Timer
from shelter.state.turnout import turnout_between
from shelter.state.view import TableView, personal_view, public_view
from shelter.state.view_cache import ViewCache
from shelter.state.watchers import Unwatch, Watchers

RETRY_AFTER = 2.0
PRESENCE_EVERY = 1.0
"""Seconds. When a whole table drops off or comes back, each arrival would otherwise redraw every page."""


class Table:
    def __init__(
        self, state: TableState, log: list[Entry], saves: Saves, time: Time, announcer: Announcer, lease: Lease
    ) -> None:
        self.id, self.lease = state.id, lease
        self.state = state
        """Holds every secret. Pages read `view` instead."""
        self.log = log
        """Of the present sitting."""
        self.time = time
        self.presence = Presence(time.now())
        self.audience = Audience(state, time)
        self.last_used_at = time.now()
        self._saves = saves
        self._announcer = announcer
        self._turn = asyncio.Lock()
        self._chat_turn = asyncio.Lock()
        """Chat queues here first, so a move never waits for more than one line of it."""
        self._listeners: list[Listener] = []
        self._timer: Timer | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._last_move_at = time.now()
        self._rest_until = 0.0
        self._stalled_at: float | None = None
        """When the game last could be played, if its clock has run on since. The next commit gives that time back."""
        self.failure: Why | None = None
        """Why the running game cannot be stored, and so stands still. Anyone may know it."""
        self._closed = False
        self._views = ViewCache()
        self._rates = TableRates()
        self._presence_news = Throttle(time, PRESENCE_EVERY, lambda: self._publish(News()))
        self._on_move = Watchers[None]()
        self._moved = False

    def view(self, person: PersonId | None) -> TableView:
        """All that this person's page may know. None is the shared screen."""
        if (public := self._views.get(self.state)) is None:
            shown = self.state if self._stalled_at is None else stopped_at(self.state, self._stalled_at)
            public = self._views.put(self.state, public_view(shown, self.presence.online, self.failure))
        return public if person is None else personal_view(public, self.state, person)

    def phase_announcement(self) -> Announcement:
        """For a page that was not there when this phase began."""
        return announce(self._announcer, self.view(None), News(new_phase=True))

    async def recent_cards(self) -> list[str]:
        """What this table and its host have lately been dealt, for `Start`."""
        return (await self._saves.recent(self.state)).cards

    def has(self, person: PersonId | None) -> bool:
        return person in self.state.people

    def has_removed(self, person: PersonId | None) -> bool:
        return person in self.state.removed

    def check_entry(self, person: PersonId | None) -> None:
        """Refuse a newcomer whom the host keeps out."""
        if not self.has(person):
            check_entry(self.state, person)

    async def submit(self, person: PersonId, change: Change, moment: str | None = None) -> None:
        """Store the change and tell everyone, or raise and change nothing. `moment` is the phase it was made in."""
        self._rates.allow(self.state, person, change, self.time.now())
        if isinstance(change, Say) and len(self.log) >= limits.LOG_LENGTH:
            raise Denied(Why.CHAT_CLOSED)
        await self._in_turn(person, change, moment)

    async def forget(self, person: PersonId) -> None:
        """Take the person off the table, and their name and chat out of its state and of the log in memory."""
        await self.amend(partial(leave_without_trace, person=person))
        self.log[:] = [erase_from_entry(entry, person) for entry in self.log]
        self._publish(News(erased=True))

    async def amend(self, change: Change) -> None:
        """As `submit`, for a change that nobody at the table has asked for."""
        await self._in_turn(None, change, None)

    def react(self, person: PersonId, emoji: str) -> None:
        name = self.state.name_of(person)
        if name is None or emoji not in REACTIONS:
            raise Denied(Why.NOT_AT_TABLE)
        if person in self.state.muted:
            raise Denied(Why.MUTED)
        self._rates.allow_reaction(self.state, person, self.time.now())
        self._publish(News(reaction=Reaction(isolated(name), emoji)))

    def listen(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def stop_listening(self, listener: Listener) -> None:
        self._listeners.remove(listener)
        self.last_used_at = self.time.now()

    def arrive(self, person: PersonId) -> None:
        """One more of this person's pages is connected."""
        # After everyone's Wi-Fi has dropped, the first one back must not take over from a host who is a second behind.
        if not self.presence.online:
            self.presence.start_grace_afresh(self.time.now())
        self.presence.arrive(person)
        self._presence_changed()

    def depart(self, person: PersonId) -> None:
        self.presence.depart(person, self.time.now())
        self._presence_changed()

    def resume_from(self, moment: float) -> None:
        """The clock has jumped since that moment. The game stands where it stood then, as after a restart."""
        self._stall(moment)
        self._last_move_at = self.last_used_at = self.time.now()
        self._rest_until = 0.0
        self.presence.start_grace_afresh(self._last_move_at)
        self._set_timer()

    @property
    def is_idle(self) -> bool:
        return not self._listeners and not self._tasks and not self.presence.online

    async def settled(self) -> None:
        """Wait until nothing is being written."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    def stop(self) -> None:
        """Take no more changes. One that is being written is finished."""
        self._closed = True
        self.audience.close()
        self._set_timer()

    def on_move(self, watcher: Callable[[], None]) -> Unwatch:
        """`watcher` is called when this object stops being the table, which must then be found afresh."""
        if self._moved:
            raise Denied(Why.TABLE_MOVED)
        return self._on_move.add(None, lambda _: watcher())

    def move_away(self) -> None:
        if not self._moved:
            self._moved = True
            self.stop()
            self._on_move.tell(None, None)

    async def _in_turn(self, person: PersonId | None, change: Change, moment: str | None) -> None:
        async def write() -> None:
            async with self._chat_turn if isinstance(change, Say) else nullcontext(), self._turn:
                if moment not in (None, self.state.moment):
                    raise Denied(Why.STALE)
                try:
                    await self._commit(person, change)
                except (Denied, Refusal, PackError):
                    raise
                except Exception as error:
                    log_fault("A command failed", error)
                    raise Denied(Why.NOT_SAVED) from None

        # A page that goes away must not cut in between storing a change and showing it.
        await asyncio.shield(self._keep(asyncio.create_task(write())))

    async def _commit(self, person: PersonId | None, change: Change) -> None:
        if self._closed:
            raise Denied(Why.TABLE_MOVED if self._moved else Why.NOT_SAVED)
        before = self.state
        draft = Draft(before, person, self.time.now(), self.presence.online, log=self.log)
        if (stalled_at := self._stalled_at) is not None and before.running_game:
            draft.state = stopped_at(before, stalled_at)
            welcome_back(draft)
        with self.audience.counted_in(draft):
            change(draft)
        if before.running_game and draft.state.game and not draft.state.running_game:
            await add_story(draft, self._saves)
        news, shown = News(draft.entries, new_phase=draft.state.moment != before.moment), self.view(None)
        news, public = (
            announced(self._announcer, draft, news, shown) if news.entries or news.new_phase else (news, None)
        )
        after = draft.state
        if after is before and not draft.entries:
            return
        log = self.log if after.sitting == before.sitting else []
        entries = [entry for entry in draft.entries if len(log) < limits.LOG_LENGTH or not isinstance(entry, Aside)]
        try:
            await self._saves.save(self.lease, before, after, entries, draft.now, keep_age=not draft.counts_as_use)
        except Denied as denied:
            if denied.why is Why.TABLE_MOVED:
                self.move_away()
            else:
                self._stall(draft.now, denied.why)
            raise
        log.extend(entries)
        if not (public or self.failure or self._stalled_at) and (turnout := turnout_between(before, after)):
            news, public = News(turnout=turnout), turnout.applied_to(shown)
        self.state, self.log = after, log
        if public and not self._stalled_at:
            self._views.advance(shown, after, public)
        else:
            self._views.outdate()
        self.audience.follow(after)
        self.failure, self._rest_until = None, 0.0
        # The clock may have jumped while this was being stored.
        if self._stalled_at == stalled_at or not after.running_game:
            self._stalled_at = None
        if after.game is not before.game:
            self._last_move_at = draft.now
            if before.game is None or before.game.clock.holds:
                self.presence.start_grace_afresh(draft.now)
        self._publish(news)
        self._set_timer()

    def _stall(self, since: float, failure: Why | None = None) -> None:
        game = self.state.running_game
        if game is None or game.clock.holds:
            return
        self._stalled_at = self._stalled_at or since
        if failure not in (None, self.failure):
            self.failure = failure
            self._views.outdate()
            self._publish(News())
            self._rest()

    def _publish(self, news: News) -> None:
        for listener in list(self._listeners):
            try:
                listener(news)
            except Exception as error:
                log_fault("A page failed to follow its table", error)

    def _presence_changed(self) -> None:
        self._views.outdate()
        self.last_used_at = self.time.now()
        self._presence_news.request()
        self._set_timer()

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        action = None if self._closed else self._next_scheduled()
        self._timer = self.time.call_at(max(action.when, self._rest_until), self._wake) if action else None

    def _wake(self) -> None:
        self._keep(asyncio.create_task(self._run_scheduled()))

    async def _run_scheduled(self) -> None:
        async with self._turn:
            action, before = self._next_scheduled(), self.state
            if action is None or action.when > self.time.now():
                self._set_timer()
                return
            try:
                await self._commit(None, action.change)
            except Exception as error:
                if not isinstance(error, Denied):
                    log_fault("A table's timer failed", error)
            if self.state is before:
                self._rest()

    def _rest(self) -> None:
        """An action that changed nothing is still due, and trying it again at once would starve every other table."""
        self._rest_until = self.time.now() + RETRY_AFTER
        self._set_timer()

    def _next_scheduled(self) -> ScheduledAction | None:
        if self._stalled_at is not None:
            # Any commit gives the lost time back, so an empty one will do.
            return ScheduledAction(AT_ONCE, lambda _: None)
        return next_scheduled_action(self.state, self.presence, self._last_move_at)

    def _keep(self, task: asyncio.Task[None]) -> asyncio.Task[None]:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
