"""The one exit from a game: what a viewer may see, built by listing it.

Views are made for every page at every action and are in no cycle, so the garbage collector is spared them.
"""

from msgspec import Struct

from shelter.rules.clock import Clock
from shelter.rules.commands import Reason
from shelter.rules.effects import Effects
from shelter.rules.hindsight import Swap, best_and_worst_swap
from shelter.rules.model import Action, Bunker, Game, Goal, Hand, Round, SeenAction, SeenHand
from shelter.rules.moderation import awaits_moderator
from shelter.rules.options import Options
from shelter.rules.outcome import Outcome
from shelter.rules.pack import Catastrophe, OwnAction, Trait
from shelter.rules.phases import (
    Discussion,
    Epilogue,
    Intro,
    Justification,
    LastWord,
    Seat,
    Speech,
    Vote,
    name_of,
    speaker_of,
)
from shelter.rules.playing import Playable, playable
from shelter.rules.rounds import next_speaker


class SeatView(Struct, frozen=True, gc=False):
    open: Hand
    alive: bool
    quit: bool
    away: bool
    holds_card: bool
    played: str | None
    played_own: OwnAction | None = None
    played_second: Action | None = None

    @property
    def played_actions(self) -> tuple[Action, ...]:
        first = () if self.played is None else (Action(self.played, self.played_own, played=True),)
        return first if self.played_second is None else (*first, self.played_second)


class Secrets(Struct, frozen=True, gc=False):
    closed: Hand
    action: str | None
    goal: Goal | None
    traitor: bool
    learned: tuple[SeenHand | SeenAction, ...]
    own_action: OwnAction | None = None
    actions: tuple[Action, ...] = ()
    """Every action card, played or not. `action` is the first."""


class Own(Struct, frozen=True, gc=False):
    """A player's own secrets, and what they may do now."""

    seat: Seat
    secrets: Secrets
    vote: Seat | None
    can_finish: bool
    can_reveal: tuple[Trait, ...]
    can_vote: tuple[Seat, ...]
    can_play: Playable | Reason
    can_play_second: Playable | Reason = Reason.NO_CARD

    @property
    def playable(self) -> dict[int, Playable]:
        """By place in `secrets.actions`."""
        ways = enumerate((self.can_play, self.can_play_second))
        return {which: legal for which, legal in ways if isinstance(legal, Playable)}


class Ending(Struct, frozen=True):
    outcome: Outcome
    secrets: tuple[Secrets, ...]
    best_swap: Swap | None
    worst_swap: Swap | None


class View(Struct, frozen=True, gc=False):
    phase: str
    phase_id: int
    clock: Clock
    options: Options
    catastrophe: Catastrophe
    bunker: Bunker
    round: Round
    last_round: int
    effects: Effects
    seats: tuple[SeatView, ...]
    speaker: Seat | None
    next_speaker: Seat | None
    candidates: tuple[Seat, ...]
    """Who can be voted against; in a justification, the suspects."""
    acted: frozenset[Seat]
    """Who is ready, or has voted."""
    votes_are_open: bool
    open_votes: dict[Seat, Seat]
    own: Own | None
    ending: Ending | None
    voters: tuple[Seat, ...] = ()
    """The living, and the last one out where they keep a vote."""
    audience_vote: Seat | None = None
    """In an open ballot."""
    out_of_turn: bool = False
    """A moderator has given the speaker the floor."""
    awaits_moderator: bool = False
    """To close the doors."""


def view(game: Game, viewer: Seat | None) -> View:
    """`viewer` is None for a spectator."""
    phase, votes_are_open = game.phase, game.votes_are_open
    candidates: tuple[Seat, ...] = ()
    acted: frozenset[Seat] = frozenset()
    open_votes: dict[Seat, Seat] = {}
    following = ending = audience_vote = None
    match phase:
        case Speech():
            following = speaker_of(game.interrupted.phase) if game.interrupted else next_speaker(game, phase.speaker)
        case Intro() | Discussion():
            acted = phase.ready
        case Vote():
            candidates, acted = phase.candidates, frozenset(phase.votes)
            if votes_are_open:
                open_votes, audience_vote = phase.votes, phase.audience
        case Justification():
            candidates = phase.suspects
        case Epilogue():
            secrets = tuple(secrets_of(game, seat) for seat in range(len(game.players)))
            ending = Ending(phase.outcome, secrets, *best_and_worst_swap(game))
    seats = [
        SeatView(
            each.open,
            each.alive,
            each.quit,
            each.away,
            each.holds_card,
            each.action if each.played else None,
            each.own_action if each.played else None,
            each.second_action if each.second_action and each.second_action.played else None,
        )
        for each in game.players
    ]
    return View(
        phase=name_of(phase),
        phase_id=game.phase_id,
        clock=game.clock,
        options=game.options,
        catastrophe=game.catastrophe,
        bunker=game.bunker,
        round=game.round,
        last_round=game.last_round,
        effects=game.effects,
        seats=tuple(seats),
        speaker=speaker_of(phase),
        next_speaker=following,
        candidates=candidates,
        acted=acted,
        votes_are_open=votes_are_open,
        open_votes=open_votes,
        own=None if viewer is None else own_view(game, viewer),
        ending=ending,
        voters=game.voters,
        audience_vote=audience_vote,
        out_of_turn=game.interrupted is not None,
        awaits_moderator=awaits_moderator(game),
    )


def awaited(game: Game) -> list[Seat]:
    """The players who have yet to move in this phase, away or not."""
    match game.phase:
        case Intro(ready) | Discussion(ready):
            return [seat for seat in game.living if seat not in ready]
        case Vote(votes=votes):
            return [seat for seat in game.voters if seat not in votes]
        case LastWord(finished=True):
            return []
        case phase:
            speaker = speaker_of(phase)
            return [] if speaker is None else [speaker]


def secrets_of(game: Game, seat: Seat) -> Secrets:
    player = game.players[seat]
    return Secrets(
        player.closed, player.action, player.goal, player.traitor, player.learned, player.own_action, player.actions
    )


def own_view(game: Game, seat: Seat) -> Own:
    """All that tells a player's view from a spectator's."""
    phase, player = game.phase, game.players[seat]
    vote = None
    can_finish = speaker_of(phase) == seat
    can_reveal: tuple[Trait, ...] = ()
    can_vote: tuple[Seat, ...] = ()
    match phase:
        case Speech(owes_trait=True) if can_finish:
            can_reveal = player.closed_traits
        case LastWord(finished=True):
            can_finish = False
        case Intro(ready) | Discussion(ready):
            can_finish = player.alive and seat not in ready
        case Vote(candidates, votes) if player.alive or seat == game.last_out:
            vote = votes.get(seat)
            if vote is None or not game.votes_are_open:
                can_vote = tuple([target for target in candidates if target not in (seat, vote)])
    second = playable(game, seat, 1) if player.second_action else Reason.NO_CARD
    return Own(seat, secrets_of(game, seat), vote, can_finish, can_reveal, can_vote, playable(game, seat), second)
