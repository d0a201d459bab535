"""Bots. Each decides from its own view alone, so it knows no more than a person in its seat."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from random import Random

from shelter.rules.commands import CastVote, Done, Play, Reveal
from shelter.rules.epilogue import (
    EXPERT,
    NOBODY,
    STAND_IN,
    STAND_INS,
    fertile_sex,
    illness_points,
    skilled_traits,
    stands_in,
    vital_skills,
)
from shelter.rules.model import Hand, SeenHand
from shelter.rules.pack import Card, Catastrophe, Sex, Tag, Trait
from shelter.rules.phases import Seat
from shelter.rules.playing import Playable
from shelter.rules.traits import in_order
from shelter.rules.view import Own, View

BotMove = Done | Reveal | CastVote | Play
Bot = Callable[[View, Random], BotMove | None]
"""Gives the next move, or None when the table is not waiting for this seat."""

CHANCE_TO_PLAY_A_CARD = 0.25

SKILL_WORTH = {Trait.PROFESSION: EXPERT - NOBODY} | dict.fromkeys(STAND_INS, STAND_IN - NOBODY)
PARENT_WORTH = 3
ILLNESS_WEIGHT = 3
RARITY_WEIGHT = 2


def random_bot(view: View, dice: Random) -> BotMove | None:
    own = view.own
    assert own is not None
    for which, legal in own.playable.items() if own.can_finish else ():
        if dice.random() < CHANCE_TO_PLAY_A_CARD:
            target = dice.choice(legal.targets) if legal.targets else None
            traits = dice.sample(in_order(own.secrets.closed), legal.traits)
            return Play(own.seat, view.phase_id, target, tuple(traits), which)
    if own.can_reveal:
        return Reveal(own.seat, view.phase_id, dice.choice(own.can_reveal))
    if own.can_vote and own.vote is None:
        return CastVote(own.seat, view.phase_id, dice.choice(own.can_vote))
    return Done(own.seat, view.phase_id) if own.can_finish else None


def sensible_bot(view: View, dice: Random) -> BotMove | None:
    """Shows its best side and votes out whom the colony would miss least. As the traitor, whom it would miss most."""
    own = view.own
    assert own is not None
    for which, legal in own.playable.items() if own.can_finish else ():
        if play := _worthwhile_play(view, own, which, legal):
            return play
    if own.can_reveal:
        return Reveal(own.seat, view.phase_id, max(own.can_reveal, key=lambda x: _appeal(view, own, x) + dice.random()))
    if own.can_vote and own.vote is None:
        return sensible_vote(view, dice, {})
    return Done(own.seat, view.phase_id) if own.can_finish else None


BOTS: dict[str, Bot] = {"random": random_bot, "sensible": sensible_bot}


def sensible_vote(view: View, dice: Random, leaning: Mapping[Seat, int]) -> CastVote:
    """`leaning` is what the bot holds in each player's favour, or against them, besides their cards."""
    own = view.own
    assert own is not None
    points, side = worth(view, own), -1 if own.secrets.traitor else 1
    target = min(dice.sample(own.can_vote, len(own.can_vote)), key=lambda x: side * points[x] + leaning.get(x, 0))
    return CastVote(own.seat, view.phase_id, target)


def vital_offers(hand: Hand, catastrophe: Catastrophe) -> list[tuple[Card, Tag]]:
    """Each skill in these cards that the colony will be scored on, the profession's first."""
    vital, cards = vital_skills(catastrophe), [hand[trait] for trait in skilled_traits(hand)]
    return [(card, skill) for card in cards for skill in card.tags if skill in vital]


def is_ill(hand: Hand) -> bool:
    return Trait.HEALTH in hand and illness_points(hand[Trait.HEALTH]) < 0


def worth(view: View, own: Own | None = None) -> dict[Seat, int]:
    """Each living player's points in the epilogue, by the open cards and by what `own` knows. Rarity counts too."""
    hands = {seat: each.open for seat, each in enumerate(view.seats) if each.alive}
    if own:
        if own.seat in hands:
            hands[own.seat] = hands[own.seat] | own.secrets.closed
        for seen in own.secrets.learned:
            if isinstance(seen, SeenHand) and seen.seat in hands:
                hands[seen.seat] = seen.hand | hands[seen.seat]
    vital = vital_skills(view.catastrophe)
    total = dict.fromkeys(hands, 0)
    offers: defaultdict[Tag | Sex, dict[Seat, int]] = defaultdict(dict)
    for seat, hand in hands.items():
        for trait in skilled_traits(hand):
            for skill in hand[trait].tags:
                if skill in vital:
                    offers[skill].setdefault(seat, SKILL_WORTH.get(trait, STAND_IN - NOBODY))
        if not view.options.family and (sex := fertile_sex(hand)):
            offers[sex][seat] = PARENT_WORTH
        if health := hand.get(Trait.HEALTH):
            total[seat] += ILLNESS_WEIGHT * illness_points(health)
    for offered in offers.values():
        second_best = sorted([0, *offered.values()])[-2]
        for seat, points in offered.items():
            total[seat] += points + RARITY_WEIGHT * max(0, points - second_best)
    return total


def _appeal(view: View, own: Own, trait: Trait) -> float:
    """How well a closed trait would look. Harmless ones are within 1 of each other, for chance to put in order."""
    card, goal = own.secrets.closed[trait], own.secrets.goal
    if goal and goal.trait is trait:
        return -100
    if trait is Trait.PROFESSION:
        return 5 * len(vital_skills(view.catastrophe).intersection(card.tags))
    if stands_in(trait):
        return 3 * len(vital_skills(view.catastrophe).intersection(card.tags))
    if trait is Trait.HEALTH:
        return illness_points(card)
    return 0.4 if trait is Trait.BIOLOGY and not view.options.family and fertile_sex({trait: card}) else 0


def _worthwhile_play(view: View, own: Own, which: int, choices: Playable) -> Play | None:
    """A card waits for the discussion before a vote, and then for a vote in which it would help."""
    if view.speaker is not None or not view.round.due:
        return None
    card, traitor = own.secrets.actions[which].effect, own.secrets.traitor
    hand = view.seats[own.seat].open | own.secrets.closed
    seen = worth(view)
    others = sorted((seat for seat in seen if seat != own.seat), key=seen.__getitem__)
    in_danger = sum(seen[seat] < seen[own.seat] for seat in others) < view.round.due
    pressed = in_danger or view.round.number >= view.last_round
    best = sorted(own.secrets.closed, key=lambda trait: (-_appeal(view, own, trait), trait))[: choices.traits]
    appeals = [_appeal(view, own, trait) for trait in best]

    def offers(cards: Hand, trait: Trait) -> bool:
        return trait in cards and bool(vital_offers({trait: cards[trait]}, view.catastrophe))

    def better_off(trait: Trait) -> list[Seat]:
        """Those whose open card would serve this bot, if its own does not."""
        return [] if offers(hand, trait) else [seat for seat in others if offers(view.seats[seat].open, trait)]

    # The targets worth aiming at, best first; for a card that takes none, whether to play it.
    # Any other card, such as a shield or a gag, waits until the bot is pressed, and is aimed at its nearest rival.
    wanted: dict[str, list[Seat] | bool] = {
        **{f"swap_{trait}": better_off(trait) for trait in SKILL_WORTH},
        "swap_health": [seat for seat in others if is_ill(hand) and not is_ill(view.seats[seat].open)],
        "cure": [own.seat] if is_ill(hand) else [x for x in others[::-1] if is_ill(view.seats[x].open) and not traitor],
        **dict.fromkeys(("eavesdrop", "extra_time"), False),
        "spy": others,
        "commotion": pressed and bool(better_off(Trait.BAGGAGE)),
        "retraining": not offers(hand, Trait.PROFESSION),
        "candour": pressed and max(appeals, default=0) > 0 and min(appeals) >= 0,
        "sabotage": traitor and pressed,
        "stash": not traitor,
    }
    aims = wanted.get(card, (others if pressed else []) if choices.targets else pressed)
    if isinstance(aims, bool):
        return Play(own.seat, view.phase_id, None, tuple(best), which) if aims else None
    return next((Play(own.seat, view.phase_id, seat, (), which) for seat in aims if seat in choices.targets), None)
