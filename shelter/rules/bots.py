"""Bots. Each decides from its own view alone, so it knows no more than a person in its seat."""

from collections.abc import Callable
from random import Random

from shelter.rules.commands import CastVote, Done, Play, Reveal
from shelter.rules.epilogue import STAND_INS, Colony, illness_points, vital_skills
from shelter.rules.model import Hand, SeenHand
from shelter.rules.pack import Trait
from shelter.rules.phases import Seat
from shelter.rules.playing import Playable
from shelter.rules.view import Own, View

BotMove = Done | Reveal | CastVote | Play
Bot = Callable[[View, Random], BotMove | None]
"""Gives the next move, or None when the table is not waiting for this seat."""

CHANCE_TO_PLAY_A_CARD = 0.25


def random_bot(view: View, dice: Random) -> BotMove | None:
    own = view.own
    assert own is not None
    if own.can_finish and isinstance(own.can_play, Playable) and dice.random() < CHANCE_TO_PLAY_A_CARD:
        target = dice.choice(own.can_play.targets) if own.can_play.targets else None
        traits = dice.sample([trait for trait in Trait if trait in own.secrets.closed], own.can_play.traits)
        return Play(own.seat, view.phase_id, target, tuple(traits))
    if own.can_reveal:
        return Reveal(own.seat, view.phase_id, dice.choice(own.can_reveal))
    if own.can_vote and own.vote is None:
        return CastVote(own.seat, view.phase_id, dice.choice(own.can_vote))
    return Done(own.seat, view.phase_id) if own.can_finish else None


def sensible_bot(view: View, dice: Random) -> BotMove | None:
    """Shows its best side and votes out whom the colony would miss least. As the traitor, whom it would miss most."""
    own = view.own
    assert own is not None
    if own.can_finish and isinstance(own.can_play, Playable) and (play := _worthwhile_play(view, own, own.can_play)):
        return play
    if own.can_reveal:
        return Reveal(own.seat, view.phase_id, _best_sides(view, own)[0])
    if own.can_vote and own.vote is None:
        worth = _worth(view, own)
        pick = max if own.secrets.traitor else min
        return CastVote(
            own.seat, view.phase_id, pick(dice.sample(own.can_vote, len(own.can_vote)), key=worth.__getitem__)
        )
    return Done(own.seat, view.phase_id) if own.can_finish else None


BOTS: dict[str, Bot] = {"random": random_bot, "sensible": sensible_bot}


def _worth(view: View, own: Own) -> dict[Seat, int]:
    """What each living player adds to the rest and brings alone, as far as this bot knows."""
    hands = {seat: each.open for seat, each in enumerate(view.seats) if each.alive}
    for seen in own.secrets.learned:
        if isinstance(seen, SeenHand) and seen.seat in hands:
            hands[seen.seat] = seen.hand | hands[seen.seat]

    def total(inside: dict[Seat, Hand]) -> int:
        return sum(
            line.points for line in Colony(view.catastrophe, view.bunker, inside).lines(family=view.options.family)
        )

    together = total(hands)
    return {
        seat: 2 * (together - total({other: hands[other] for other in hands if other != seat})) + total({seat: hand})
        for seat, hand in hands.items()
    }


def _best_sides(view: View, own: Own) -> list[Trait]:
    """Closed traits, the most flattering first."""
    vital, goal = vital_skills(view.catastrophe), own.secrets.goal

    def appeal(trait: Trait) -> float:
        card = own.secrets.closed[trait]
        if goal and goal.trait is trait:
            return -100
        if trait in STAND_INS:
            return 3 * len(vital.intersection(card.tags))
        return {Trait.HEALTH: 1 + illness_points(card), Trait.BIOLOGY: 2}.get(trait, 0)

    return sorted((trait for trait in Trait if trait in own.secrets.closed), key=appeal, reverse=True)


def _worthwhile_play(view: View, own: Own, choices: Playable) -> Play | None:
    """Cards wait for the discussion before a vote, and are kept if they would harm the bot's own side."""
    if view.speaker is not None or not view.round.due:
        return None
    card, hand = own.secrets.action, view.seats[own.seat].open | own.secrets.closed
    is_ill = illness_points(hand[Trait.HEALTH]) < 0
    is_useful = not vital_skills(view.catastrophe).isdisjoint(hand[Trait.PROFESSION].tags)
    wanted = {
        "sabotage": own.secrets.traitor,
        "stash": not own.secrets.traitor,
        "cure": is_ill and own.seat in choices.targets,
        "swap_health": is_ill,
        "swap_profession": not is_useful,
        "retraining": not is_useful,
        "extra_time": False,
    }
    if not wanted.get(str(card), True):
        return None
    target = None
    if choices.targets:
        worth = _worth(view, own)
        pick = min if card in ("swap_health", "gag") else max
        target = own.seat if card == "cure" else pick(choices.targets, key=worth.__getitem__)
    return Play(own.seat, view.phase_id, target, tuple(_best_sides(view, own)[: choices.traits]))
