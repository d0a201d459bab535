"""The nine round events. Each is one record: its permanent id, when it would change something, what it does."""

from collections.abc import Callable
from dataclasses import dataclass

from shelter.rules.bunker import add_seats, gain_feature
from shelter.rules.effects import NoCards, OpenVotes, SpeechLimit
from shelter.rules.model import Game
from shelter.rules.options import FEWEST_SEATS
from shelter.rules.pack import Trait
from shelter.rules.schedule import next_quota

BLACKOUT_SPEECH = 30

Effect = Callable[[Game], Game]
Condition = Callable[[Game], bool]


@dataclass(frozen=True, slots=True)
class Event:
    effect: Effect
    possible: Condition
    repeats: bool


EVENTS: dict[str, Event] = {}


def draw_event(game: Game) -> str:
    return game.dice("event").choice(possible_events(game))


def possible_events(game: Game) -> list[str]:
    return [
        event_id
        for event_id, each in EVENTS.items()
        if (each.repeats or event_id not in game.past_events) and each.possible(game)
    ]


def event(event_id: str, *, when: Condition = lambda _: True, repeats: bool = False) -> Callable[[Effect], Effect]:
    def register(effect: Effect) -> Effect:
        EVENTS[event_id] = Event(effect, when, repeats)
        return effect

    return register


def someone_hides(trait: Trait) -> Condition:
    return lambda game: any(player.alive and trait in player.closed for player in game.players)


def cards_can_wait(game: Game) -> bool:
    return not game.in_last_round and any(player.alive and player.holds_card for player in game.players)


@event("blackout", when=lambda game: not game.options.no_clocks and game.options.speech_seconds > BLACKOUT_SPEECH)
def blackout(game: Game) -> Game:
    return game.until_round_end(SpeechLimit(BLACKOUT_SPEECH))


@event("warehouse", when=lambda game: bool(game.reserve.features))
def warehouse(game: Game) -> Game:
    return gain_feature(game)


@event("crack", when=lambda game: game.bunker.seats > FEWEST_SEATS)
def crack(game: Game) -> Game:
    return add_seats(game, -1)


@event("compartment", when=lambda game: game.excess > 1)
def compartment(game: Game) -> Game:
    return add_seats(game, 1)


@event("quarantine", when=lambda game: not game.options.open_votes and next_quota(game) > 0)
def quarantine(game: Game) -> Game:
    return game.until_round_end(OpenVotes())


@event("medical_check", when=someone_hides(Trait.HEALTH))
def medical_check(game: Game) -> Game:
    return game.open_for_all(Trait.HEALTH)


@event("search", when=someone_hides(Trait.BAGGAGE))
def search(game: Game) -> Game:
    return game.open_for_all(Trait.BAGGAGE)


@event("jammer", when=cards_can_wait)
def jammer(game: Game) -> Game:
    return game.until_round_end(NoCards())


@event("silence", repeats=True)
def silence(game: Game) -> Game:
    return game
