"""A bot with the floor: its case, its defence and its last word."""

from collections.abc import Iterator

from shelter.narration.situation import Situation
from shelter.narration.wordings import Wordings
from shelter.packs.decks import Deck
from shelter.packs.story.lines import is_builtin
from shelter.rules import facts
from shelter.rules.bots import is_ill
from shelter.rules.epilogue import illness_points, stands_in
from shelter.rules.pack import SKILLS, TRAITS, Card, Tag, Trait
from shelter.rules.phases import Seat
from shelter.state.talk import Point, Remark

YOUNG, OLD = 30, 60
MOST_BOTS_AT_LENGTH = 5


def bot_speech(now: Situation, wordings: Wordings) -> Iterator[Remark]:
    """At the start of its turn or, if it has a trait to open, once it has."""
    game, bot = now.game, now.game.speaker
    if bot is None or not now.is_bot(bot):
        return
    if game.out_of_turn:
        if now.new_phase:
            point = Point("bot-defends" if game.seats[bot].alive else "bot-farewell")
            yield Remark((wordings.freshest([point]),), bot, after_call=True)
        return
    before = now.past.view.game
    if before and before.out_of_turn:
        # It had had its say before the moderator gave someone the floor.
        return
    opened = now.just_now(facts.TraitOpened)
    has_all_open = len(game.seats[bot].open) == len(TRAITS) + len(game.options.extra_traits)
    chosen = opened if opened and opened.by is facts.OpenedBy.CHOICE else None
    was_opened_for_all = now.new_phase and game.round.number == 1 and not game.options.any_first_trait
    is_introduction = chosen.trait is Trait.PROFESSION if chosen else was_opened_for_all and game.phase == "speech"
    if is_introduction:
        profession = game.seats[bot].open[Trait.PROFESSION]
        main, more = iter([Point("bot-hello", cards=(profession,))]), _first_backing(now, bot, profession)
    elif chosen:
        main, more = _about_card(now, chosen), _backing(now, bot, chosen.card)
    elif not now.new_phase:
        return
    elif game.phase == "justification":
        main, more = _defence(now, bot), _appeal(now, bot)
    elif game.phase == "last-word":
        main, more = _parting_shot(now, bot), _farewell(now, bot)
    elif has_all_open:
        main, more = iter([Point("bot-all-open")]), _backing(now, bot, None)
    else:
        return
    points = [wordings.freshest(main)]
    at_length = now.table.talkative and len(now.bots) <= MOST_BOTS_AT_LENGTH
    # "I am a plumber" is no case yet, so an introduction always has its second half.
    if (at_length or is_introduction) and (second := wordings.unheard(more)):
        points.append(second)
    yield Remark(tuple(points), bot, after_call=True)


def _about_card(now: Situation, opened: facts.TraitOpened) -> Iterator[Point]:
    trait, card = opened.trait, opened.card
    if skills := _skills_of(now, opened.seat, card):
        yield Point(f"bot-useful-{trait.kind if stands_in(trait) else Trait.FACT}", skills=skills[:1])
    elif trait is Trait.HEALTH:
        state = "contagious" if Tag.CONTAGIOUS in card.tags else "ill" if illness_points(card) else "harmless"
        yield Point(f"bot-health-{'perfect' if Tag.PERFECT in card.tags else state}")
    elif trait is Trait.BIOLOGY and card.age:
        yield Point(f"bot-age-{'young' if card.age < YOUNG else 'old' if card.age >= OLD else 'middle'}")
    else:
        if any(fear.a.card == card for fear in now.fears):
            yield Point("bot-fear-is-here")
        yield Point(f"bot-idle-{trait.kind}")
    yield Point("bot-useful", skills=skills[:1]) if skills else Point("bot-idle")


def _first_backing(now: Situation, bot: Seat, profession: Card) -> Iterator[Point]:
    yield from _backing(now, bot, profession)
    if not now.offers(bot) and (spare := tuple(skill for skill in profession.tags if skill in SKILLS)):
        yield Point("bot-unneeded", skills=spare[:1])
    if not now.offers(bot):
        yield Point("bot-idle-profession")


def _backing(now: Situation, bot: Seat, card: Card | None) -> Iterator[Point]:
    """What the card, or else the bot, is good for in this catastrophe."""
    catastrophe, said = now.game.catastrophe, now.topics_of(bot)
    is_known = is_builtin(Deck.CATASTROPHE, catastrophe)
    if skills := _skills_of(now, bot, card):
        yield from (Point(f"bot-{catastrophe.id}-{skill}") for skill in skills if is_known)
        yield from (Point(f"bot-skill-{skill}") for skill in skills)
    elif now.game.round.due and now.offers(bot) and "bot-reminder" not in said:
        yield from (Point("bot-reminder", cards=(best,), skills=(skill,)) for best, skill in now.offers(bot))
    elif said.isdisjoint((f"bot-in-{catastrophe.id}", "bot-in-any")):
        topic = f"bot-in-{catastrophe.id if is_known else 'any'}"
        yield Point(topic, cards=() if is_known else (Card(catastrophe.id, catastrophe.title),))


def _defence(now: Situation, bot: Seat) -> Iterator[Point]:
    said, points = now.topics_of(bot), []
    if bot in now.logged(facts.SuspectsNamed)[-1].by_lot:
        points.append(Point("bot-defends-lot"))
    for card, skill in sorted(now.offers(bot), key=lambda offer: len(now.holders(offer[1]))):
        topic = "bot-defends-only" if now.holders(skill) == [bot] else "bot-defends-skill"
        points.append(Point(topic, cards=(card,), skills=(skill,)))
    for rival in (seat for seat in now.game.candidates if seat != bot):
        if is_ill(now.hands[rival]) and not is_ill(now.hands[bot]):
            points.append(Point("bot-defends-rival-ill", (rival,)))
        if not now.offers(rival) and (profession := now.hands[rival].get(Trait.PROFESSION)):
            points.append(Point("bot-defends-rival-idle", (rival,), (profession,)))
    return iter(sorted([*points, Point("bot-defends")], key=lambda point: point.topic in said))


def _appeal(now: Situation, bot: Seat) -> Iterator[Point]:
    for voter in _voters_against(now, bot):
        if not now.is_bot(voter):
            yield Point("bot-appeals-to-voter", (voter,))
    votes = now.logged(facts.BallotClosed)[-1].votes
    for person in now.people:
        if person not in now.game.candidates and votes.get(person) != bot:
            yield Point("bot-appeals-to-friend", (person,))


def _parting_shot(now: Situation, bot: Seat) -> Iterator[Point]:
    hidden, hand = now.shown_too_late(bot), now.game.seats[bot].open
    yield from (Point("bot-last-hidden", cards=(x,), skills=(skill,)) for x, skill in now.offers(bot) if x in hidden)
    yield from (Point("bot-last-skill", skills=(x,)) for _, x in now.offers(bot) if x in now.missing_skills)
    if is_ill(hand) and hand[Trait.HEALTH] in hidden:
        yield Point("bot-last-illness", cards=(hand[Trait.HEALTH],))
    if hand[Trait.FACT] in hidden:
        yield Point("bot-last-fact", cards=(hand[Trait.FACT],))
    yield Point("bot-last-baggage", cards=(hand[Trait.BAGGAGE],))


def _farewell(now: Situation, bot: Seat) -> Iterator[Point]:
    if now.just_now(facts.LotDrawn):
        yield Point("bot-farewell-lot")
    yield from (Point("bot-farewell-voter", (voter,)) for voter in _voters_against(now, bot) if not now.is_bot(voter))
    yield Point("bot-farewell")


def _skills_of(now: Situation, bot: Seat, card: Card | None) -> tuple[Tag, ...]:
    """What the catastrophe needs comes before what every colony does."""
    skills = [skill for each, skill in now.offers(bot) if each == card]
    return tuple(sorted(skills, key=lambda skill: skill not in now.game.catastrophe.needs))


def _voters_against(now: Situation, bot: Seat) -> list[Seat]:
    return [voter for voter, target in now.logged(facts.BallotClosed)[-1].votes.items() if target == bot]
