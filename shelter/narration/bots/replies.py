"""What a bot says out of turn: to a plea, to an action card, and of a person's card as a discussion opens."""

from collections.abc import Iterator

from shelter.narration.situation import Situation
from shelter.narration.wordings import Wordings
from shelter.rules import facts
from shelter.rules.pack import Trait
from shelter.rules.phases import Seat
from shelter.rules.traits import CHARACTER, OWN
from shelter.state.leanings import Motive, leanings
from shelter.state.log_entries import Said
from shelter.state.talk import Plea, Pleaded, Point, Remark

PLAYS = {
    **dict.fromkeys(("immunity", "veto"), "shield"),
    **dict.fromkeys(("double_vote", "gag"), "vote"),
    **dict.fromkeys(("spy", "expose", "medical_board"), "pry"),
}
"""Action cards that are spoken of alike."""
TEASED = (Trait.PROFESSION, Trait.HOBBY, Trait.PHOBIA, Trait.BAGGAGE, Trait.FACT, CHARACTER, OWN)


def bot_replies(now: Situation, wordings: Wordings) -> Iterator[Remark]:
    # A plea always gets its answer, or its maker could not tell that it was heard.
    for bot, point in _to_plea(now):
        yield Remark((wordings.freshest([point]),), bot)
    for bot, point in (*_to_card(now), *_to_person(now)) if now.table.talkative else ():
        if fresh := wordings.unheard([point]):
            yield Remark((fresh,), bot, after_call=now.new_phase)
            return


def _to_plea(now: Situation) -> Iterator[tuple[Seat, Point]]:
    suspects, people = now.game.candidates, [member.person for member in now.table.members]
    judges = [bot for bot in now.bots if len({*suspects} - {bot}) > 1]
    if now.game.phase != "justification" or not judges:
        return
    # The one to answer is the one to win over.
    votes = now.logged(facts.BallotClosed)[-1].votes
    judges.sort(key=lambda bot: (votes.get(bot) not in now.people, bot in suspects))
    if plea := now.just_now(Pleaded):
        bot = plea.target if plea.plea is Plea.TRUCE else next((x for x in judges if x != plea.target), judges[0])
        if (plea.seat, Motive.BETRAYAL) in leanings(bot, now.log, people):
            yield bot, Point("bot-hears-traitor", (plea.seat,))
        else:
            topic = f"bot-hears-{plea.plea}{'' if plea.founded else '-weak'}"
            yield bot, Point(topic, (plea.seat, plea.target), (plea.card,) if plea.card else ())
    elif (said := now.just_now(Said)) and said.person in people and (seat := people.index(said.person)) in suspects:
        messages = [x for x in now.since(facts.SuspectsNamed) if isinstance(x, Said) and x.person == said.person]
        if len(messages) == 1:
            yield judges[0], Point("bot-hears-chat", (seat,))


def _to_card(now: Situation) -> Iterator[tuple[Seat, Point]]:
    if played := now.just_now(facts.CardPlayed):
        kind = "swap" if played.card.startswith("swap_") else PLAYS.get(played.card)
        if kind and now.is_bot(played.seat):
            yield played.seat, Point(f"bot-plays-{kind}")
        elif kind and played.target is not None and now.is_bot(played.target):
            yield played.target, Point(f"bot-suffers-{kind}", (played.seat,))


def _to_person(now: Situation) -> Iterator[tuple[Seat, Point]]:
    """Among mostly people, they have each other to talk to."""
    if not (now.new_phase and now.game.phase == "discussion" and len(now.bots) >= len(now.people)):
        return
    for opened in reversed(now.since(facts.RoundStarted)):
        if not (isinstance(opened, facts.TraitOpened) and opened.seat in now.people and opened.trait.kind in TEASED):
            continue
        if now.hands[opened.seat].get(opened.trait) == opened.card:
            is_useful = any(card == opened.card for card, _ in now.offers(opened.seat))
            topic = "bot-admires" if is_useful else f"bot-teases-{opened.trait.kind}"
            yield now.bots[0], Point(topic, (opened.seat,), (opened.card,))
