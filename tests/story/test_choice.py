"""The lines chosen for a game, against that game."""

import re
from collections import Counter

import pytest
from msgspec.structs import replace

from shelter.i18n.translator import LANGUAGES, translator
from shelter.narration.epilogue.passages import passages
from shelter.narration.epilogue.plain_text import story_text
from shelter.packs import Deck, builtin_pack
from shelter.packs.story.lines import Part, builtin_line, stock_lines
from shelter.rules.epilogue import STAND_INS
from shelter.rules.outcome import Topic
from shelter.rules.pack import SKILLS, Card, Tag, Trait, Verdict
from shelter.rules.story import Section
from tests.story.games import NAMES, named_in, reading, season, told_with, view_of, with_lines

both_languages = pytest.mark.parametrize("language", LANGUAGES)


def lines_of(game, *sections):
    return [line for line in game.phase.outcome.story if line.section in sections]


def with_decks(**decks):
    pack = builtin_pack()
    return replace(pack, traits=pack.traits | {Trait(name): tuple(cards) for name, cards in decks.items()})


def test_a_chapter_pays_off_most_of_a_hand_and_every_card_that_scored():
    for game, _ in season():
        cited = {(card.seat, card.deck, card.id) for line in lines_of(game, Section.CHAPTER) for card in line.cards}
        for seat in game.living:
            own = [line for line in lines_of(game, Section.CHAPTER) if line.seats[0] == seat]
            told = {trait for trait, card in game.players[seat].hand.items() if (seat, trait, card.id) in cited}
            assert len(told) >= 5 and 4 <= len(own) <= 8
            scored = {
                each.trait for line in game.phase.outcome.score.lines for each in line.sources if each.seat == seat
            }
            assert scored - {None, Trait.BIOLOGY} <= told


@both_languages
def test_everyone_has_one_fate_that_names_them_and_fits_the_verdict(language):
    for game, _ in season():
        verdict = game.phase.outcome.score.verdict
        fates = [each for each in passages(reading(game, language)) if each.section in (Section.FATE, Section.OUTSIDE)]
        assert Counter(seat for each in fates for seat in named_in(each.text)) == Counter(range(len(game.players)))
        assert {line.seats[0] for line in lines_of(game, Section.OUTSIDE)}.isdisjoint(game.living)
        for line in lines_of(game, Section.FATE):
            kind = line.key.split("/")[1]
            if line.seats and game.players[line.seats[0]].traitor:
                assert kind == ("fate-traitor-won" if verdict is Verdict.DIES else "fate-traitor-lost")
            else:
                assert kind.split("-")[1] == verdict


@both_languages
def test_a_story_has_no_gap_and_no_line_twice(language):
    for game, _ in season():
        texts = [each.text for each in passages(reading(game, language))]
        assert len(set(texts)) == len(texts) == len(game.phase.outcome.story) + 1, "the threat takes two"
        assert [text for text in texts if "{" in text] == []


def test_no_line_on_the_bunker_contradicts_the_score():
    seen = set()
    for game, _ in season():
        hands = [game.players[seat].hand for seat in game.living]
        known = {tag for hand in hands for trait in (Trait.PROFESSION, *STAND_INS) for tag in hand[trait].tags}
        keys = [line.key for line in lines_of(game, Section.BUNKER)]
        in_meetings = {card.id for line in lines_of(game, Section.CHAPTER) for card in line.cards if card.seat is None}
        for feature in game.bunker.features:
            skills = SKILLS.intersection(feature.tags)
            part = Part.UNSKILLED if skills and not skills & known else Part.INSIDE
            assert f"card/feature/{feature.id}/{part}" in keys
            assert part is Part.INSIDE or feature.id not in in_meetings
            seen.add(part)
        kinds = {key.split("/")[1] for key in keys if key.startswith("stock/")}
        score, built_in = game.phase.outcome.score, {tag for each in game.bunker.features for tag in each.tags}
        lacking = {line.skill for line in score.lines if line.skill and not line.sources}
        assert kinds - {"couple", "no-children"} == {f"no-{skill}" for skill in lacking - built_in}
        children = [line.points > 0 for line in score.lines if line.topic is Topic.CHILDREN]
        assert ("no-children" in kinds) == (children == [False])
        assert "couple" not in kinds or children == [True]
    assert seen == {Part.INSIDE, Part.UNSKILLED}


def test_a_card_is_in_one_meeting_at_most_and_only_those_inside_meet():
    counts = []
    for game, _ in season():
        met = [line for line in game.phase.outcome.story if line.key.startswith("meeting/")]
        cards = [card for line in met for card in line.cards]
        assert len(set(cards)) == len(cards)
        assert all(len(set(line.seats)) == len(line.seats) and set(line.seats) <= set(game.living) for line in met)
        counts.append(len(met))
    assert sum(map(bool, counts)) >= 0.9 * len(counts)


def test_a_pregnancy_is_told_before_the_birth():
    pack = builtin_pack()
    expecting = [card for card in pack.traits[Trait.BIOLOGY] if Tag.PREGNANT in card.tags]
    game = told_with(with_decks(biology=expecting), players=4)
    sections = [line.section for line in game.phase.outcome.story if "pregnant" in line.key or "threat" in line.key]
    assert sections == [Section.CHAPTER] * len(game.living) + [Section.THREAT]


def test_the_fifth_game_at_a_table_repeats_under_15_percent_of_its_lines():
    games = [[line.key for line in game.phase.outcome.story] for game, _ in season()]
    for *earlier, fifth in (games[start : start + 5] for start in range(0, len(games), 5)):
        assert len(set(fifth).intersection(key for keys in earlier for key in keys)) < 0.15 * len(fifth)


@both_languages
def test_an_unknown_card_is_quoted_even_under_a_builtin_id(language):
    ids = [card.id for card in builtin_pack().traits[Trait.PROFESSION][:8]]
    jobs = [Card(each, {"en": f"Tamer of {{name}} number {number}."}) for number, each in enumerate(ids)]
    game = told_with(with_decks(profession=jobs))
    told = [each for each in passages(reading(game, language)) if each.section is Section.CHAPTER]
    for seat in game.living:
        (frame,) = [each for each in told if each.seats == (seat,) and each.icon == Trait.PROFESSION]
        assert game.players[seat].card(Trait.PROFESSION).text["en"].rstrip(".") in frame.text
        assert named_in(frame.text) == {seat}


def test_an_own_card_is_told_in_its_own_lines():
    lines = {"inside": {"ru": "{name} внутри, {0} и {b}."}, "outside": {"ru": "{name} снаружи."}}
    decks = {
        deck: [Card(f"own-{n}", {"ru": f"Своя {n}"}, **lines) for n in range(8)] for deck in ("profession", "baggage")
    }
    game = told_with(with_decks(**decks))
    texts = {each.text for each in passages(reading(game, "en"))}
    for seat, player in enumerate(game.players):
        assert (f"{NAMES[seat]} внутри, {{0}} и {{b}}." if player.alive else f"{NAMES[seat]} снаружи.") in texts


def test_names_are_filled_in_on_reading_and_stay_text():
    game, _ = season()[0]
    names = ["{b}", r"\1", "{card}", "—"]
    for plain, odd in zip(passages(reading(game)), passages(reading(game, names=names)), strict=True):
        assert odd.text == re.sub("|".join(NAMES), lambda found: names[NAMES.index(found[0])], plain.text)


def test_a_stored_story_still_reads_once_its_lines_are_dropped():
    game = next(
        game for game, _ in season() if any(line.key.startswith("meeting") for line in game.phase.outcome.story)
    )

    def dropped(line):
        source, *rest = line.key.split("/")
        rest[0 if source == "meeting" else 1] = "gone"
        return replace(line, key="/".join([source, *rest]))

    before = [each for each in passages(reading(game)) if not each.is_meeting]
    after = passages(reading(with_lines(game, map(dropped, game.phase.outcome.story))))
    assert [(each.section, each.seats) for each in after] == [(each.section, each.seats) for each in before]


@both_languages
def test_the_story_as_plain_text_has_placeholders_and_no_names(language):
    t = translator(language)
    for game, _ in season()[::5]:
        for each in (game, with_lines(game, ())):
            text = story_text(view_of(each), t)
            assert named_in(text) == set() and t.of(game.catastrophe.endings[game.phase.outcome.score.verdict]) in text
        text = story_text(view_of(game), t)
        assert set(re.findall(r"\[P(\d+)]", text)) == {str(seat + 1) for seat in range(len(game.players))}


def test_the_stock_has_every_kind_that_a_game_can_ask_for_in_every_language():
    kinds = {f"no-{skill}" for skill in SKILLS} | {
        f"frame-{deck}" for deck in (*Trait, Deck.CHARACTER, "own", Deck.FEATURE)
    }
    kinds |= {f"{kind}-{verdict}" for kind in ("fate", "outside") for verdict in Verdict}
    kinds |= {"frame-feature-unskilled", "frame-profession-outside", "frame-baggage-outside"}
    assert kinds <= set(stock_lines())
    for kind, lines in stock_lines().items():
        for line in lines.values():
            assert set(line) == set(LANGUAGES)
            (gaps,) = {frozenset(re.findall(r"\{(.*?)}", text)) for text in line.values()}
            assert gaps <= {"name", "names", "a", "b", "others", "card"}
            assert "card" in gaps or not kind.startswith("frame")
            assert "name" in gaps or not kind.startswith("fate")


def test_a_snapshot_holds_no_builtin_line():
    game, _ = season()[0]
    line = builtin_line(Deck.PROFESSION, game.players[game.living[0]].card(Trait.PROFESSION).id, Part.INSIDE)
    assert line["en"][-20:] not in repr(game)
