"""The course of a round: its event, the speeches, the discussion, and in the end the doors."""

from msgspec.structs import replace

from shelter.rules.effects import Until
from shelter.rules.epilogue import score_game
from shelter.rules.events import EVENTS, draw_event
from shelter.rules.facts import DoorsClosed, OpenedBy, QuotaSet, RoundStarted
from shelter.rules.goals import goal_met, result_of
from shelter.rules.model import Game, Round
from shelter.rules.options import Order
from shelter.rules.outcome import Outcome
from shelter.rules.pack import Trait
from shelter.rules.phases import Discussion, Epilogue, Seat, Speech
from shelter.rules.schedule import next_quota
from shelter.rules.voting import open_vote


def start_round(game: Game) -> Game:
    number = game.round.number + 1
    starter, order = _speakers(game, number)
    game = replace(
        game, round=Round(number, starter, put_off=game.round.put_off), effects=game.effects.after(Until.ROUND_END)
    )
    event = draw_event(game) if number > 1 and game.options.events else None
    game = game.tell(RoundStarted(number, event))
    if event:
        game = EVENTS[event].effect(replace(game, past_events=(*game.past_events, event)))
    quota = next_quota(game)
    game = replace(game, round=Round(number, starter, event, quota, due=quota, order=order))
    game = game.tell(QuotaSet(len(game.living), game.bunker.seats, quota, starter))
    return _give_floor(game if _speakers_choose(game) else game.open_for_all(Trait.PROFESSION), starter)


def end_speech(game: Game, speech: Speech) -> Game:
    speaker = speech.speaker
    if speech.owes_trait and (closed := game.players[speaker].closed_traits):
        game = game.open_trait(speaker, game.dice("unchosen trait").choice(closed), OpenedBy.CHANCE)
    game = replace(game, effects=game.effects.after(Until.OWN_SPEECH, speaker))
    following = next_speaker(game, speaker)
    return game.enter(Discussion()) if following is None else _give_floor(game, following)


def next_speaker(game: Game, speaker: Seat) -> Seat | None:
    order = game.speaking_order
    return next((seat for seat in order[order.index(speaker) + 1 :] if game.players[seat].alive), None)


def carry_on(game: Game) -> Game:
    """After the discussion or an elimination: the doors, another vote, or the next round."""
    if game.excess <= 0:
        return close_doors(game)
    return open_vote(game) if game.round.due else start_round(game)


def close_doors(game: Game) -> Game:
    game = replace(game, players=tuple(player.laid_open() if player.alive else player for player in game.players))
    score = score_game(game, game.living)
    verdict = score.verdict
    outcome = Outcome(
        score,
        goals_met=tuple(goal_met(game, player, verdict) for player in game.players),
        results=tuple(result_of(game, player, verdict) for player in game.players),
    )
    return game.tell(DoorsClosed(game.living, verdict)).enter(Epilogue(outcome))


def _give_floor(game: Game, speaker: Seat) -> Game:
    return game.enter(Speech(speaker, owes_trait=_speakers_choose(game)))


def _speakers_choose(game: Game) -> bool:
    """Whether each opens a trait of their choice in this round."""
    return game.round.number > 1 or game.options.any_first_trait


def _speakers(game: Game, number: int) -> tuple[Seat, tuple[Seat, ...]]:
    """Who starts round `number`, and its `Round.order`."""
    seats = list(range(len(game.players)))
    match game.options.order:
        case Order.ROTATING if number == 1:
            return game.dice("starter").choice(game.living), ()
        case Order.ROTATING:
            return _next_living(game, game.round.starter), ()
        case Order.ALTERNATING if number % 2 == 0:
            seats.reverse()
        case Order.SHUFFLED:
            game.dice("order").shuffle(seats)
    return next(seat for seat in seats if game.players[seat].alive), tuple(seats)


def _next_living(game: Game, seat: Seat) -> Seat:
    following = (seat + 1) % len(game.players)
    return following if game.players[following].alive else _next_living(game, following)
