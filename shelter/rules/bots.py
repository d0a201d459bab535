"""Bots. Each decides from its own view alone, so it knows no more than a person in its seat."""

from collections import defaultdict
from collections.abc import Callable
from random import Random

from shelter.rules.commands import CastVote, Done, Play, Reveal
from shelter.rules.epilogue import EXPERT, NOBODY, STAND_IN, STAND_INS, fertile_sex, illness_points, vital_skills
from shelter.rules.model import SeenHand
from shelter.rules.pack import TRAITS, Sex, Tag, Trait
from shelter.rules.phases import Seat
from shelter.rules.playing import Playable
from shelter.rules.view import Own, View

BotMove = Done | Reveal | CastVote | Play
Bot = Callable[[View, Random], BotMove | None]
"""Gives the next move, or None when the table is not waiting for this seat."""

CHANCE_TO_PLAY_A_CARD = 0.25

# The profession comes first, since the first card with a skill is the one that counts.
SKILL_WORTH = {Trait.PROFESSION: EXPERT - NOBODY} | dict.fromkeys(STAND_INS, STAND_IN - NOBODY)
PARENT_WORTH = 3
ILLNESS_WEIGHT = 3
RARITY_WEIGHT = 2


def random_bot(view: View, dice: Random) -> BotMove | None:
    own = view.own
    assert own is not None
    if own.can_finish and isinstance(own.can_play, Playable) and dice.random() < CHANCE_TO_PLAY_A_CARD:
        target = dice.choice(own.can_play.targets) if own.can_play.targets else None
        traits = dice.sample([trait for trait in TRAITS if trait in own.secrets.closed], own.can_play.traits)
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
    """Each living player's points in the epilogue, as far as this bot knows. What nobody else offers counts more."""
    hands = {seat: each.open for seat, each in enumerate(view.seats) if each.alive}
    hands[own.seat] = hands[own.seat] | own.secrets.closed
    for seen in own.secrets.learned:
        if isinstance(seen, SeenHand) and seen.seat in hands:
            hands[seen.seat] = seen.hand | hands[seen.seat]
    vital = vital_skills(view.catastrophe)
    worth = dict.fromkeys(hands, 0)
    offers: defaultdict[Tag | Sex, dict[Seat, int]] = defaultdict(dict)
    for seat, hand in hands.items():
        for trait, points in SKILL_WORTH.items():
            for skill in hand[trait].tags if trait in hand else ():
                if skill in vital:
                    offers[skill].setdefault(seat, points)
        if not view.options.family and (sex := fertile_sex(hand)):
            offers[sex][seat] = PARENT_WORTH
        if health := hand.get(Trait.HEALTH):
            worth[seat] += ILLNESS_WEIGHT * illness_points(health)
    for offered in offers.values():
        second_best = sorted([0, *offered.values()])[-2]
        for seat, points in offered.items():
            worth[seat] += points + RARITY_WEIGHT * max(0, points - second_best)
    return worth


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

    return sorted((trait for trait in TRAITS if trait in own.secrets.closed), key=appeal, reverse=True)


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
