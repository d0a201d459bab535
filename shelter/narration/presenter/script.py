"""What the presenter says about a piece of news. It reads only what a spectator sees.

A player appears here as a mark, one character, so that no name can be taken for the end of a sentence.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from zlib import crc32

from shelter.i18n.translator import Translator
from shelter.narration.epilogue.closing_script import closing_passages
from shelter.narration.house_rules import rule_name
from shelter.narration.moderator import act_arguments, act_id
from shelter.narration.phrases import trait_name
from shelter.rules import facts
from shelter.rules.action_cards import CARRIED_OUT_BY_THE_TABLE
from shelter.rules.facts import OpenedBy
from shelter.rules.house_rules import Kind, rules_in_force
from shelter.rules.pack import Text
from shelter.rules.phases import Seat
from shelter.rules.view import View
from shelter.state.log_entries import BotStandsIn, Entry
from shelter.state.news import News
from shelter.state.talk import Remark
from shelter.state.view import TableView

FIRST_MARK = 0xD800
"""Marks are lone surrogates, which cannot be stored, so no card holds one. A private-use character could be typed."""


def script(view: TableView, news: News, t: Translator) -> list[str | Remark]:
    if view.game is None:
        return [t("presenter-lobby")] if news.new_phase else []
    writer = Writer(view.game, news.entries, t)
    passages = [passage for entry in news.entries for passage in writer.tell(entry)]
    late = [entry for entry in news.entries if isinstance(entry, Remark) and entry.after_call]
    return [*passages, *(writer.open_phase() if news.new_phase else ()), *late]


def closing_script(view: TableView, news: News, t: Translator) -> list[tuple[float, str]]:
    """What follows `script` once the doors have closed."""
    if not (news.new_phase and view.game and view.game.ending):
        return []
    return closing_passages(view, t, mark)


def likely_script(view: TableView, t: Translator) -> list[str]:
    """Each passage with which the next announcement may well begin."""
    if view.game is None:
        return t("presenter-intro", title="").split("\n")
    return [] if view.game.ending else list(Writer(view.game, (), t).foresee())


class Writer:
    def __init__(self, game: View, entries: Sequence[Entry], t: Translator) -> None:
        self._game = game
        self._t = t
        self._kinds = {type(entry) for entry in entries}
        # Neighbouring phases get different wordings, and every page works out the same one.
        self._take = crc32(game.catastrophe.id.encode()) + game.phase_id

    def tell(self, entry: Entry) -> Iterator[str | Remark]:
        t, say = self._t, self._say
        match entry:
            case facts.RoundStarted(number, event):
                yield say(self._round(number), number=number)
                if event:
                    yield say("event", event=t(f"event-{event}"))
                    yield say(f"event-{event}")
            case facts.QuotaSet(quota=quota):
                yield say("quota", count=quota) if quota else say("no-quota")
            case facts.TraitOpened(_, trait, card, OpenedBy.CHOICE):
                # The trait's name is a line of its own: there are few, so its recording is at hand.
                yield say("opened", trait=trait_name(trait, t))
                yield say("opened-card", card=self._phrase(card.text))
            case facts.TraitOpened(seat, trait, card, by) if by is OpenedBy.CHANCE or facts.CardPlayed in self._kinds:
                if by is OpenedBy.CHANCE:
                    yield say("by-chance")
                yield say("trait", name=mark(seat), trait=trait_name(trait, t).lower(), card=self._phrase(card.text))
            case facts.CardPlayed(seat, action, target, own):
                yield say("interjection")
                yield say("card", name=mark(seat), card=self._phrase(own.title) if own else t(f"card-{action}"))
                if target not in (None, seat):
                    yield say("target", name=mark(target))
                if own and action in CARRIED_OUT_BY_THE_TABLE:
                    yield t.of(own.text)
            case facts.FeatureGained(feature):
                yield say("feature-gained", feature=self._phrase(feature.text))
            case facts.FeatureLost(feature):
                yield say("feature-lost", feature=self._phrase(feature.text))
            case facts.BallotClosed(totals=totals, audience=audience):
                yield say("counted")
                if audience is not None:
                    yield say("audience", name=mark(audience))
                yield self._count(totals)
            case facts.SuspectsNamed(suspects, by_lot):
                yield say("suspects", names=self._listed(suspects, "and"))
                if by_lot:
                    yield say("all-by-lot") if by_lot == suspects else say("by-lot", names=self._listed(by_lot, "and"))
            case facts.LotDrawn():
                yield say("lot")
            case facts.Tied():
                yield say("tie")
            case facts.Vetoed(seat):
                yield say("veto", name=mark(seat))
            case facts.Eliminated(seat):
                yield say("out", name=mark(seat))
            case facts.PlayerQuit(seat):
                yield say("quit", name=mark(seat))
            case facts.Moderated(act):
                yield say(act_id(act), 0, **act_arguments(act, mark, t))
            case BotStandsIn():
                yield say("bot")
            case Remark(aloud=True, after_call=False):
                yield entry

    def open_phase(self) -> Iterator[str]:
        game, say = self._game, self._say
        if game.speaker is not None:
            yield say(game.phase, name=mark(game.speaker))
        elif game.phase == "intro":
            yield from self._intro()
        elif game.phase == "vote":
            yield say(self._vote)
            for seat in game.voters:
                if not (game.seats[seat].alive or game.seats[seat].away):
                    yield say("outside-voter", name=mark(seat))
        elif game.phase == "final-vote":
            yield say("final-vote", names=self._listed(game.candidates, "or"))
        elif game.phase == "epilogue":
            yield say("doors")
        else:
            yield say(game.phase)

    def foresee(self) -> Iterator[str]:
        game, in_next_phase = self._game, partial(self._say, take=1)
        if game.phase == "speech":
            next_speaker = game.next_speaker
            yield (
                in_next_phase("discussion")
                if next_speaker is None
                else in_next_phase("speech", name=mark(next_speaker))
            )
            yield in_next_phase("by-chance")
        elif game.phase == "justification" and game.speaker is not None:
            later = game.candidates[game.candidates.index(game.speaker) + 1 :]
            yield (
                in_next_phase("justification", name=mark(later[0])) if later else in_next_phase("final-vote", names="")
            )
        elif game.phase in ("vote", "final-vote"):
            yield in_next_phase("counted")
        elif game.round.due:
            yield in_next_phase(self._vote)
        elif game.round.number < game.last_round:
            yield in_next_phase(self._round(game.round.number + 1), number=game.round.number + 1)
        else:
            yield in_next_phase("doors")
        yield self._say("interjection")

    @property
    def _vote(self) -> str:
        return "open-vote" if self._game.votes_are_open else "vote"

    def _round(self, number: int) -> str:
        return "last-round" if number == self._game.last_round else "round"

    def _intro(self) -> Iterator[str]:
        catastrophe, bunker, say = self._game.catastrophe, self._game.bunker, self._say
        yield say("intro", title=self._phrase(catastrophe.title))
        yield self._t.of(catastrophe.story)
        yield say("seats", players=len(self._game.seats), seats=bunker.seats)
        years, months = divmod(bunker.months, 12)
        term = say("months", count=bunker.months) if months else say("years", count=years)
        yield say("term", term=term)
        for index, feature in enumerate(bunker.features):
            yield say("next-feature" if index else "first-feature", feature=self._phrase(feature.text), take=index)
        # The rest have a value, which the table reads in the briefing or meets in play.
        if rules := [rule for rule in rules_in_force(self._game.options) if rule.kind is Kind.SWITCH]:
            yield say("house-rules", rules=", ".join(rule_name(rule, self._t).lower() for rule in rules))
        yield say("ready")

    def _count(self, totals: dict[Seat, int]) -> str:
        if not totals:
            return self._say("no-votes")
        most = max(totals.values())
        leader, *level = [seat for seat, votes in totals.items() if votes == most]
        return self._say("level") if level else self._say("leader", name=mark(leader), count=most)

    def _listed(self, seats: Sequence[Seat], conjunction: str) -> str:
        *first, last = map(mark, seats)
        return self._say(conjunction, first=", ".join(first), last=last) if first else last

    def _phrase(self, text: Text) -> str:
        """A card's text, to go inside a sentence."""
        return " ".join(self._t.of(text).split()).rstrip(".")

    def _say(self, message: str, take: int = 0, **arguments: str | int) -> str:
        """Each line of a message is one way to say it."""
        ways = self._t(f"presenter-{message}", **arguments).split("\n")
        # A card's text may bring its own question mark to the end of a sentence.
        return re.sub(r"(?<=[!?…])\.$", "", ways[(self._take + take) % len(ways)])


def mark(seat: Seat) -> str:
    return chr(FIRST_MARK + seat)
