"""A game with a moderator: which acts are open to them, and what each does."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from msgspec.structs import replace

from shelter.rules.commands import Reason, Refusal
from shelter.rules.effects import Effects, Until
from shelter.rules.facts import Eliminated, Moderated
from shelter.rules.model import Game, Interrupted, LastElimination
from shelter.rules.moderator_acts import Act, DealAction, DealTrait, GiveFloor, OpenVote, Reinstate, SetSeats
from shelter.rules.options import FEWEST_SEATS
from shelter.rules.phases import Discussion, Epilogue, Justification, LastWord, Seat, Speech, Vote, speaker_of
from shelter.rules.rounds import close_doors
from shelter.rules.spare_cards import deal_action, deal_trait
from shelter.rules.voting import open_vote

LEAST_SECONDS_ON_RESUMING = 10.0

Entry = TypeVar("Entry")


def open_acts(game: Game) -> Iterator[Act]:
    """Every act that would be accepted now. None of it depends on a secret."""
    if game.spares is None or isinstance(game.phase, Epilogue):
        return
    phase = game.interrupted.phase if game.interrupted else game.phase
    if isinstance(phase, Speech | Discussion | Justification | LastWord):
        for seat, player in enumerate(game.players):
            if not (player.quit or player.away or seat == speaker_of(game.phase)):
                yield GiveFloor(seat)
    if isinstance(phase, Speech | Discussion):
        yield OpenVote()
    for seat in game.living:
        yield from (DealTrait(seat, trait) for trait, cards in game.spares.traits.items() if cards)
        if game.spares.actions:
            yield DealAction(seat)
    most = min(len(game.living), len(game.players) - 1)
    yield from (SetSeats(seats) for seats in range(FEWEST_SEATS, most + 1) if seats != game.bunker.seats)
    if game.last_elimination:
        yield Reinstate(game.last_elimination.seat)


def moderate(game: Game, act: Act, now: float) -> Game:
    if act not in open_acts(game):
        raise Refusal(Reason.NOT_NOW)
    game = game.tell(Moderated(act))
    match act:
        case GiveFloor(seat):
            interrupted = game.interrupted or Interrupted(game.phase, game.clock.left(now))
            return replace(game, interrupted=interrupted).enter(Speech(seat, owes_trait=False))
        case OpenVote():
            return open_vote(_with_due(resume(game), max(game.round.due, 1)))
        case DealTrait(seat, trait):
            return deal_trait(game, seat, trait)
        case DealAction(seat):
            return deal_action(game, seat)
        case SetSeats(seats):
            return _recount(replace(resume(game), bunker=replace(game.bunker, seats=seats)), game.round.due)
        case Reinstate(seat):
            return _reinstate(resume(game), seat)


def resume(game: Game) -> Game:
    """End the extra speech, if there is one."""
    return replace(game, interrupted=None).enter(game.interrupted.phase) if game.interrupted else game


def seconds_resumed(before: Game, after: Game) -> float | None:
    """What is left of the phase that a step has come back to."""
    if before.interrupted and after.phase is before.interrupted.phase and not after.clock.endless:
        return max(before.interrupted.seconds_left, LEAST_SECONDS_ON_RESUMING)
    return None


def note_elimination(before: Game, after: Game) -> Game:
    """Keep what it takes to undo an elimination that this step has made."""
    for fact in after.news if after.spares else ():
        if isinstance(fact, Eliminated):
            spent = tuple(each for each in before.effects.lasting if each.until is Until.NEXT_VOTE)
            noted = LastElimination(fact.seat, before.round.number, spent, before.last_out)
            return replace(after, last_elimination=noted)
    return after


def holds_doors(game: Game) -> bool:
    """The doors open every card for good, so the last word before them ends only by its clock or the moderator."""
    return game.spares is not None and isinstance(game.phase, LastWord) and game.excess <= 0


def awaits_moderator(game: Game) -> bool:
    """That last word has been said, or will not be."""
    phase = game.phase
    return isinstance(phase, LastWord) and holds_doors(game) and (phase.finished or game.players[phase.speaker].away)


def without_undone(log: Iterable[Entry]) -> list[Entry]:
    """The log without the eliminations that were taken back. Their ballots stay: those votes were cast."""
    kept: list[Entry] = []
    for entry in log:
        if isinstance(entry, Moderated) and isinstance(entry.act, Reinstate):
            kept = [each for each in kept if each != Eliminated(entry.act.seat)]
        kept.append(entry)
    return kept


def _reinstate(game: Game, seat: Seat) -> Game:
    """What the last word opened closes again, the cards played for that vote count again, and one more vote is due."""
    player, undone = game.players[seat], game.last_elimination
    assert undone
    closed = {trait: player.open[trait] for trait in player.kept_closed}
    opened = {trait: card for trait, card in player.open.items() if trait not in closed}
    restored = tuple(each for each in undone.spent if each not in game.effects.lasting)
    game = replace(
        game.with_player(seat, replace(player, open=opened, closed=closed, kept_closed=(), alive=True)),
        effects=Effects((*game.effects.lasting, *restored)),
        last_out=undone.last_out if game.last_out == seat else game.last_out,
        last_elimination=None,
    )
    if undone.round == game.round.number:
        game = replace(game, round=replace(game.round, quota=game.round.quota - 1))
    if isinstance(game.phase, Vote | Justification | LastWord):
        game = game.enter(Discussion())
    return _recount(game, game.round.due + 1)


def _recount(game: Game, wanted: int) -> Game:
    """After the living or the seats have changed. Later rounds work out their own quotas."""
    game = _with_due(game, max(0, game.excess if game.in_last_round else min(wanted, game.excess)))
    return close_doors(game) if game.excess <= 0 and not isinstance(game.phase, LastWord) else game


def _with_due(game: Game, due: int) -> Game:
    held = max(0, game.round.quota - game.round.due)
    return replace(game, round=replace(game.round, due=due, quota=held + due))
