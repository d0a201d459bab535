"""Chooses the lines of a finished game's story. The words are looked up when it is read."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from shelter.packs.decks import Deck
from shelter.packs.story.lines import DECKS_WITH_LINES, Part, builtin_line, stock_lines
from shelter.packs.story.meetings import Match, meetings, meetings_among
from shelter.packs.story.picker import LinePicker, card_key
from shelter.rules.epilogue import skilled_traits, vital_skills
from shelter.rules.model import Game
from shelter.rules.outcome import Score, Topic
from shelter.rules.pack import SKILLS, TRAITS, Card, Tag, Trait, Verdict
from shelter.rules.phases import Epilogue, Seat
from shelter.rules.story import Cited, Section, StoryLine
from shelter.rules.turning_points import Record, turning_points

CARDS_A_CHAPTER = 5
"""Paid off for each survivor, meetings included. A card that scored is told in any case. Extra traits add one."""
OWN_LINES_A_CHAPTER = 4
MEETINGS_A_PLAYER = 2
TURNING_POINTS = 4
ALWAYS_TOLD = ("lost-doctor", "swap-doomed", "veto-saved", "veto-delayed", "lot", "secret-kept")
"""Even if that makes too many, or every way to tell it has been heard lately."""
STAGES = {"first-out": 0, "lot": 2, "close-calls": 3, "grudge-inside": 3, "health-hidden": 4, "secret-kept": 4}
"""Roughly when in a game each kind of turning point comes. The rest are at 1."""


def with_story(game: Game, log: Sequence[object], heard: Sequence[str] = ()) -> Game:
    """`heard` holds the keys of the lines that this table or its host has been told, the latest first."""
    assert isinstance(game.phase, Epilogue)
    outcome = game.phase.outcome
    story = _Author(game, outcome.score, LinePicker(heard, game.dice("story"))).write(log)
    return replace(game, phase=replace(game.phase, outcome=replace(outcome, story=tuple(story))))


def load_story_files() -> None:
    """Otherwise they are read for the first epilogue."""
    for deck in DECKS_WITH_LINES:
        builtin_line(deck, "", Part.INSIDE)
    meetings()
    stock_lines()


class _Author:
    def __init__(self, game: Game, score: Score, picker: LinePicker) -> None:
        self._game, self._score, self._pick = game, score, picker
        self._hands = {seat: game.players[seat].hand for seat in game.living}
        useful = [hand[trait] for hand in self._hands.values() for trait in skilled_traits(hand)]
        self._skills = {tag for card in useful for tag in card.tags}

    def write(self, log: Sequence[object]) -> Iterator[StoryLine]:
        yield from sorted(self._turning_points(log), key=lambda line: STAGES.get(line.key.split("/")[1], 1))
        if self._hands:
            yield self._pick.stock(Section.DOORS, "doors", self._game.living)
        met = self._meetings()
        for seat in self._hands:
            yield from self._chapter(seat, met)
        yield from self._bunker()
        outsiders = [seat for seat, player in enumerate(self._game.players) if not player.alive]
        yield from map(self._fate_outside, outsiders)
        yield self._threat()
        for seat, player in enumerate(self._game.players):
            if player.traitor:
                yield self._pick.stock(Section.TRAITOR, f"traitor-{'inside' if player.alive else 'outside'}", [seat])
        yield from map(self._fate_inside, self._hands)
        yield self._pick.stock(Section.FATE, f"outside-{self._score.verdict}")

    def _turning_points(self, log: Sequence[object]) -> Iterator[StoryLine]:
        kinds, subjects = set[str](), set[Seat]()
        for kind, seats, trait, holder in turning_points(Record(self._game, self._score, log)):
            has_room = len(kinds) < TURNING_POINTS and seats[0] not in subjects and self._pick.has_fresh(kind)
            if kind not in kinds and (has_room or kind in ALWAYS_TOLD):
                kinds.add(kind)
                subjects.update(seats[:1] if kind.startswith("lost") else seats)
                cards = [self._cited(seats[holder], trait)] if trait else []
                yield self._pick.stock(Section.TABLE, kind, seats, cards)

    def _meetings(self) -> list[StoryLine]:
        features = [feature for feature in self._game.bunker.features if not self._is_unskilled(feature)]

        def appeal(match: Match) -> tuple[bool, bool, bool, float]:
            is_fresh = self._pick.is_fresh(f"meeting/{match.meeting.id}")
            return is_fresh, match.meeting.fear, match.b.seat is not None, self._pick.dice.random()

        lines: list[StoryLine] = []
        for match in sorted(meetings_among(self._hands, self._game.catastrophe, features), key=appeal, reverse=True):
            key, parties = f"meeting/{match.meeting.id}", (match.a, match.b)
            cards = tuple(Cited(party.deck.value, party.card.id, party.seat) for party in parties)
            seats = tuple(party.seat for party in parties if party.seat is not None)
            if len(lines) >= len(self._hands) or (lines and not self._pick.is_fresh(key)):
                continue
            if any(set(cards) & set(line.cards) or line.seats[0] == seats[0] for line in lines):
                continue
            if all(sum(seat in line.seats for line in lines) < MEETINGS_A_PLAYER for seat in seats):
                lines.append(self._pick.take(StoryLine(Section.CHAPTER, key, seats, cards)))
        return lines

    def _chapter(self, seat: Seat, met: list[StoryLine]) -> Iterator[StoryLine]:
        hand = self._hands[seat]
        scored = [each.trait for line in self._score.lines for each in line.sources if each.seat == seat]
        needed = {Trait.PROFESSION, *scored} - {Trait.BIOLOGY}
        if Tag.PREGNANT in hand[Trait.BIOLOGY].tags:
            needed.add(Trait.BIOLOGY)
        in_meetings = {card.deck for line in met for card in line.cards if card.seat == seat}

        def appeal(trait: Trait) -> tuple[bool, bool, bool, float]:
            key = card_key(trait, hand[trait], Part.INSIDE)
            # Sex and age is the least particular of the seven, and an extra trait is one that the table asked for.
            luck = self._pick.dice.random() * (0.5 if trait is Trait.BIOLOGY else 1 if trait in TRAITS else 2)
            is_fresh = self._pick.is_fresh(key) if key else bool(trait.own_name)
            return trait in needed, is_fresh, trait not in in_meetings, luck

        ranked = sorted(hand, key=appeal, reverse=True)
        count = max(OWN_LINES_A_CHAPTER, CARDS_A_CHAPTER - len(in_meetings.difference(needed)), len(needed))
        count += len(hand) > len(TRAITS)
        for trait in hand:
            if trait in ranked[:count]:
                yield self._pick.of_card(Section.CHAPTER, seat, trait, hand[trait], Part.INSIDE)
        yield from (line for line in met if line.seats[0] == seat)

    def _bunker(self) -> Iterator[StoryLine]:
        features = self._game.bunker.features
        for feature in features:
            part = Part.UNSKILLED if self._is_unskilled(feature) else Part.INSIDE
            yield self._pick.of_card(Section.BUNKER, None, Deck.FEATURE, feature, part)
        # Where a feature has the missing skill, its own line says how the colony gets by.
        covered = {tag for feature in features for tag in feature.tags}
        for line in self._score.lines:
            seats = [source.seat for source in line.sources if source.seat is not None]
            if line.skill and not seats and line.skill not in covered:
                covered.add(line.skill)
                yield self._pick.stock(Section.BUNKER, f"no-{line.skill}")
            elif line.topic is Topic.CHILDREN and not any(map(self._is_pregnant, seats)):
                yield self._pick.stock(Section.BUNKER, "couple" if seats else "no-children", seats)

    def _fate_outside(self, seat: Seat) -> StoryLine:
        hand, vital = self._game.players[seat].hand, vital_skills(self._game.catastrophe)

        def appeal(trait: Trait) -> tuple[bool, bool, float]:
            key = card_key(trait, hand[trait], Part.OUTSIDE)
            is_fresh = bool(key and self._pick.is_fresh(key))
            return is_fresh, not vital.isdisjoint(hand[trait].tags), self._pick.dice.random()

        trait = max((each for each in hand if each.deck in (Trait.PROFESSION, Trait.BAGGAGE)), key=appeal)
        return self._pick.of_card(Section.OUTSIDE, seat, trait, hand[trait], Part.OUTSIDE)

    def _threat(self) -> StoryLine:
        sources = next(line.sources for line in self._score.lines if line.topic is Topic.THREAT)
        if not sources:
            return self._pick.stock(Section.THREAT, "threat-unmet")
        seat, trait, card = sources[0].seat, sources[0].trait, sources[0].card
        if seat is not None and trait:
            return self._pick.stock(Section.THREAT, "threat-hero", [seat], [self._cited(seat, trait)])
        assert card
        return self._pick.stock(Section.THREAT, "threat-equipment", [], [Cited(Deck.FEATURE.value, card.id)])

    def _fate_inside(self, seat: Seat) -> StoryLine:
        verdict = self._score.verdict
        if self._game.players[seat].traitor:
            kind = "fate-traitor-won" if verdict is Verdict.DIES else "fate-traitor-lost"
        else:
            of_trade = (f"fate-{verdict}-{skill}" for skill in self._hands[seat][Trait.PROFESSION].tags[:1])
            kind = next(filter(self._pick.has_fresh, of_trade), f"fate-{verdict}")
        return self._pick.stock(Section.FATE, kind, [seat])

    def _is_unskilled(self, feature: Card) -> bool:
        skills = SKILLS.intersection(feature.tags)
        return bool(skills) and skills.isdisjoint(self._skills)

    def _is_pregnant(self, seat: Seat) -> bool:
        return Tag.PREGNANT in self._hands[seat][Trait.BIOLOGY].tags

    def _cited(self, seat: Seat, trait: Trait) -> Cited:
        return Cited(trait.value, self._game.players[seat].card(trait).id, seat)
