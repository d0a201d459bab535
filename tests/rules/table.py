"""Builders for tests of the rules. They move a game by real commands, and keep its whole log in `game.news`."""

from functools import cache
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from shelter.rules.commands import CastVote, Done, Play, Refusal, Reveal, Skip, Timeout
from shelter.rules.deal import deal
from shelter.rules.engine import step
from shelter.rules.options import MAX_PLAYERS, MIN_PLAYERS, Options
from shelter.rules.pack import Card, Catastrophe, Pack, Sex, Tag, Threat, Trait, Verdict
from shelter.rules.phases import Discussion, Epilogue, FinalVote, Justification, Speech, Vote

ANYA, BORYA, VERA, GLEB, DASHA, EGOR, ZOYA, ILYA = range(8)
SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)


def card(card_id, *tags, **details):
    return Card(card_id, {"en": card_id}, tags, **details)


def threat(threat_id, *beaten_by, **details):
    text = {"en": threat_id}
    return Threat(threat_id, text, text, beaten_by, text, text, **details)


def catastrophe(catastrophe_id, *needs, **details):
    text = {"en": catastrophe_id}
    return Catastrophe(catastrophe_id, text, text, needs, dict.fromkeys(Verdict, text), **details)


def deck(name, size=30, **details):
    return tuple(card(f"{name}-{number}", **details) for number in range(size))


# Nobody in this pack is of any use, so a colony dies unless a test hands out better cards.
PACK = Pack(
    traits={trait: deck(trait) for trait in Trait} | {Trait.BIOLOGY: deck("man", sex=Sex.MALE, age=30)},
    features=deck("feature", 12),
    catastrophes=(catastrophe("flood", Tag.BUILDING, Tag.SCIENCE, Tag.SURVIVAL),),
    threats=(threat("marauders", Tag.DEFENCE),),
    perfect_health=card("perfect", Tag.PERFECT),
)


def pack_with(**decks):
    return replace(PACK, traits=PACK.traits | {Trait(name): tuple(cards) for name, cards in decks.items()})


@cache
def at_intro(players=8, **options):
    """A game that Anya will start, without events unless they are asked for."""
    settings = Options(**{"events": False} | options)
    games = (deal(PACK, settings, players, seed=str(seed), now=0) for seed in count())
    return next(game for game in games if skip(game).round.starter == ANYA)


def at_speeches(players=8, number=1, **options):
    return skip_to(at_intro(players, **options), Speech, number)


def at_discussion(players=8, number=2, **options):
    return skip_to(at_intro(players, **options), Discussion, number)


def at_first_vote(players=8, **options):
    return skip_to(at_intro(players, **options), Vote)


def at_final_vote(players=8, **options):
    """Between Anya and Borya."""
    return skip_to(cast(at_first_vote(players, **options), against={ANYA: 2, BORYA: 1}), FinalVote)


def do(game, command, now=None):
    after, facts = step(replace(game, news=()), command, game.clock.runs_from if now is None else now)
    return replace(after, news=game.news + facts)


def done(game, *seats):
    for seat in seats:
        game = do(game, Done(seat, game.phase_id))
    return game


def reveal(game, seat, trait):
    return do(game, Reveal(seat, game.phase_id, trait))


def vote(game, voter, target):
    return do(game, CastVote(voter, game.phase_id, target))


def play(game, seat, card_id, target=None, traits=()):
    """Deals the player this card first."""
    return do(change(game, seat, action=card_id), Play(seat, game.phase_id, target, traits))


def skip(game):
    return do(game, Skip(game.phase_id))


def time_out(game):
    return do(game, Timeout(game.phase_id), now=game.clock.ends_at)


def skip_to(game, phase, number=0):
    """On to this kind of phase, in round `number` or later. A ballot on the way has no votes."""
    while type(game.phase) is not phase or game.round.number < number:
        game = skip(game)
    return game


def next_round(game):
    return skip_to(game, Speech, game.round.number + 1)


def cast(game, against):
    """So many votes against each of these players. The rest abstain, and the ballot closes."""
    targets = [target for target, votes in against.items() for _ in range(votes)]
    assert len(targets) <= len(game.living)
    voters, dice, ballot = list(game.living), Random(0), game.phase_id
    while any(voter == target for voter, target in zip(voters, targets, strict=False)):
        dice.shuffle(voters)
    for voter, target in zip(voters, targets, strict=False):
        game = vote(game, voter, target)
    return skip(game) if game.phase_id == ballot else game


def vote_out(game, *seats):
    for seat in seats:
        game = cast(skip_to(game, Vote), against={seat: 1})
    return game


def finish(game):
    """To the epilogue, voting out the last seat each time."""
    while not isinstance(game.phase, Epilogue):
        game = vote_out(game, game.living[-1]) if isinstance(game.phase, Vote) else skip(game)
    return game


def suspects(game):
    return game.phase.suspects if isinstance(game.phase, Justification) else ()


def told(game, kind):
    return [fact for fact in game.news if isinstance(fact, kind)]


def change(game, seat, **fields):
    return game.with_player(seat, replace(game.players[seat], **fields))


def give(game, seat, **cards):
    """Puts cards in a hand, each open or closed as that place was."""
    player = game.players[seat]
    for name, given in cards.items():
        player = player.holding(Trait(name), given, is_open=Trait(name) in player.open)
    return game.with_player(seat, player)


def with_closed(game, seat, *traits):
    """Only these traits of the player are closed."""
    hand = game.players[seat].hand
    opened = {trait: hand[trait] for trait in hand if trait not in traits}
    return change(game, seat, open=opened, closed={trait: hand[trait] for trait in traits})


def with_bunker(game, **fields):
    return replace(game, bunker=replace(game.bunker, **fields))


def reseeded(game, times=40):
    return [replace(game, seed=f"luck-{number}") for number in range(times)]


def refused(reason):
    return pytest.raises(Refusal, check=lambda refusal: refusal.reason is reason)
