"""What a table does by itself, and when: deadlines, absences, the host's role and bots' moves."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from shelter.rules.bots import sensible_bot, sensible_vote
from shelter.rules.clock import HeldBy
from shelter.rules.commands import CastVote, Command, Extend, Hold, Release, SetPresence, Skip, Timeout
from shelter.rules.engine import LONGEST_PHASE, step
from shelter.rules.model import Game
from shelter.rules.moderation import awaits_moderator
from shelter.rules.phases import Seat, speaker_of
from shelter.rules.view import awaited, view
from shelter.state.draft import Change, Draft
from shelter.state.leanings import by_seat, leanings
from shelter.state.model import PersonId, TableState
from shelter.state.presence import GRACE, HOST_GRACE, Presence
from shelter.state.seat_commands import make_host

LEAST_TIME_ON_RETURN = 15
BOT_SPEAKS_FOR = 1.0
BOT_DECIDES_IN = 0.25
AT_ONCE = 0.0


@dataclass(frozen=True)
class ScheduledAction:
    when: float
    change: Change


def next_scheduled_action(state: TableState, presence: Presence, last_move_at: float) -> ScheduledAction | None:
    """`last_move_at` is when the game last changed, which bots pace themselves by."""
    actions = list(_host_actions(state, presence))
    if game := state.running_game:
        actions += _game_actions(state, game, presence, last_move_at)
    return min(actions, key=lambda action: action.when, default=None)


def _host_actions(state: TableState, presence: Presence) -> Iterator[ScheduledAction]:
    present = list(filter(presence.online.__contains__, state.people))
    if state.lobby_host in present and state.lobby_host:
        yield ScheduledAction(AT_ONCE, partial(make_host, person=state.lobby_host))
    elif present and state.host not in present:
        when = presence.gone_since(state.host) + HOST_GRACE if state.host in state.people else AT_ONCE
        yield ScheduledAction(when, partial(_succeed_host, heir=present[0]))


def _game_actions(state: TableState, game: Game, presence: Presence, last_move_at: float) -> Iterator[ScheduledAction]:
    online = presence.online
    deserted = online.isdisjoint(state.sitters or state.people)
    if deserted != (HeldBy.EMPTY_TABLE in game.clock.holds):
        yield ScheduledAction(AT_ONCE, partial(_step, Hold(HeldBy.EMPTY_TABLE)) if deserted else welcome_back)
        return
    for seat, member in enumerate(state.members):
        if game.players[seat].absent and member.sitter in online:
            yield ScheduledAction(AT_ONCE, partial(_step, SetPresence(seat, present=True)))
    if game.clock.holds:
        return
    for seat, member in enumerate(state.members):
        if (sitter := member.sitter) and sitter not in online and not game.players[seat].absent:
            yield ScheduledAction(presence.gone_since(sitter) + GRACE, partial(_step, SetPresence(seat, present=False)))
    if not game.clock.endless:
        yield ScheduledAction(game.clock.ends_at, partial(_step, Timeout(game.phase_id)))
    if awaits_moderator(game) and not (state.moderator_id in presence.online and state.moderator_id in state.people):
        left_at = presence.gone_since(str(state.moderator_id))
        yield ScheduledAction(left_at + GRACE, partial(_step, Skip(game.phase_id)))
    if bots := [seat for seat in awaited(game) if state.members[seat].person is None]:
        pause = BOT_DECIDES_IN if speaker_of(game.phase) is None else BOT_SPEAKS_FOR
        yield ScheduledAction(max(last_move_at, game.clock.runs_from) + pause, partial(_move_bot, seat=bots[0]))


def _step(command: Command, draft: Draft) -> None:
    draft.step(command)


def stopped_at(state: TableState, moment: float) -> TableState:
    """The table with its clock held from a moment in the past, when it could no longer be played."""
    if game := state.running_game:
        return replace(state, game=step(game, Hold(HeldBy.EMPTY_TABLE), moment)[0])
    return state


def welcome_back(draft: Draft) -> None:
    """The first one back restarts the clock, so the rest need a moment to follow."""
    draft.step(Release(HeldBy.EMPTY_TABLE))
    clock = draft.game.clock
    if not clock.endless and clock.left(draft.now) < LEAST_TIME_ON_RETURN and clock.length <= LONGEST_PHASE * 3 / 4:
        draft.step(Extend(draft.game.phase_id, LEAST_TIME_ON_RETURN))


def _succeed_host(draft: Draft, heir: PersonId) -> None:
    state = draft.state
    make_host(draft, heir)
    if (state.game is None or state.host == state.moderator_id) and state.host in state.people:
        draft.set(lobby_host=state.lobby_host or state.host)


def _move_bot(draft: Draft, seat: Seat) -> None:
    game = draft.game
    if game.clock.has_run_out(draft.now):
        draft.step(Timeout(game.phase_id))
    elif move := sensible_bot(view(game, seat), game.dice(f"bot {seat}")):
        if isinstance(move, CastVote):
            swayed = by_seat(leanings(seat, draft.log, [member.sitter for member in draft.state.members]))
            move = sensible_vote(view(game, seat), game.dice(f"bot {seat}"), swayed)
        draft.step(move)
