"""Tells before a game whether a pack leaves the colony a chance, and which skills it lacks."""

from dataclasses import dataclass
from math import comb, prod
from random import Random

from shelter.rules.deal import deal
from shelter.rules.epilogue import STAND_INS, score_game, vital_skills
from shelter.rules.options import Options
from shelter.rules.pack import Pack, Tag, Trait, Verdict

DEALS = 80
HOPELESS_BELOW = 1 / 3
HARSH_HOPELESS_BELOW = 1 / 6
"""In a harsh world even the built-in pack thrives less than half the time."""
LACKING_BELOW = 1 / 3
"""The chance that anybody at the table holds the skill."""


@dataclass(frozen=True, slots=True)
class Outlook:
    thrives: float
    """A rough share of games in which a well-chosen colony thrives."""
    lacking: tuple[Tag, ...]
    """Skills that the epilogue asks for and that few tables are dealt, rarest first.

    A hopeless pack may lack none: illness and hazards can ruin a colony too.
    """
    harsh: bool = False

    @property
    def hopeless(self) -> bool:
        return self.thrives < (HARSH_HOPELESS_BELOW if self.harsh else HOPELESS_BELOW)


def outlook(pack: Pack, options: Options, players: int) -> Outlook:
    """The same arguments give the same answer. Raises `Refusal` where `deal` would."""
    thrives = sum(_can_thrive(pack, options, players, f"outlook/{number}") for number in range(DEALS)) / DEALS
    # Where stand-ins have not been enough, the host needs to hear which professions are missing.
    traits = (Trait.PROFESSION,) if Outlook(thrives, (), options.harsh).hopeless else (Trait.PROFESSION, *STAND_INS)
    return Outlook(thrives, _lacking(pack, traits, options.family, players), options.harsh)


def _can_thrive(pack: Pack, options: Options, players: int, seed: str) -> bool:
    game, dice = deal(pack, options, players, seed=seed, now=0), Random(seed)
    # The best of this many random colonies thrives about as often as the one that sensible bots vote for.
    # It takes more of them to reach a harsh world's threshold as often as the bots do.
    tries = (players + 2) * (4 if options.harsh else 1)
    colonies = (dice.sample(range(players), game.bunker.seats) for _ in range(tries))
    return any(score_game(game, colony).verdict is Verdict.THRIVES for colony in colonies)


def _lacking(pack: Pack, traits: tuple[Trait, ...], family: bool, players: int) -> tuple[Tag, ...]:
    needed = {skill for each in pack.catastrophes if not (family and each.mature) for skill in vital_skills(each)}
    decks = [[card.tags for card in pack.traits[trait] if not (family and card.mature)] for trait in traits]
    chances = {
        skill: 1 - prod(_chance_of_none(sum(skill in tags for tags in deck), len(deck), players) for deck in decks)
        for skill in Tag
        if skill in needed
    }
    return tuple(skill for skill in sorted(chances, key=chances.__getitem__) if chances[skill] < LACKING_BELOW)


def _chance_of_none(wanted: int, cards: int, drawn: int) -> float:
    return comb(cards - wanted, drawn) / comb(cards, drawn)
