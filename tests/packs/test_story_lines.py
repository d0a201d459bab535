import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from shelter.i18n.translator import LANGUAGES
from shelter.packs import Deck, Decks, builtin_pack, combine, read_lines
from shelter.packs.story.choice import load_story_files
from shelter.packs.story.lines import DECKS_WITH_LINES, Part, builtin_line, is_builtin, read_story_file
from shelter.packs.story.meetings import meetings, meetings_among
from shelter.rules.pack import SKILLS, Card, Tag, Trait

CARDS = {deck: {card.id: card for card in cards} for deck, cards in Decks.of(builtin_pack()).by_deck().items()}
LONGEST_LINE = 160


def parts_due(deck, card):
    yield Part.INSIDE
    if deck in (Deck.PROFESSION, Deck.BAGGAGE):
        yield Part.OUTSIDE
    if deck is Deck.FEATURE and SKILLS.intersection(card.tags):
        yield Part.UNSKILLED


@pytest.mark.parametrize("deck", DECKS_WITH_LINES)
def test_every_card_has_its_lines_in_every_language(deck):
    assert set(read_story_file(deck)) == set(CARDS[deck])
    for card in CARDS[deck].values():
        for part in parts_due(deck, card):
            line = builtin_line(deck, card.id, part)
            assert set(line) == set(LANGUAGES), (card.id, part)
            allowed = [[]] if deck is Deck.FEATURE else [["name"]] if part is Part.OUTSIDE else [[], ["name"]]
            for text in line.values():
                assert re.findall(r"\{(\w*)", text) in allowed and len(text) <= LONGEST_LINE, text


def test_every_meeting_is_of_real_cards_and_names_only_owners():
    keys = {f"{deck}:{card}" for deck, cards in CARDS.items() for card in cards}
    assert len(meetings()) == len(read_story_file("meetings")["meeting"]) >= 200
    for meeting in meetings().values():
        assert meeting.a and meeting.b and meeting.a | meeting.b <= keys, meeting.id
        assert {key.split(":")[0] for key in meeting.a} <= set(Trait), meeting.id
        owned = {key.split(":")[0] for key in meeting.b} <= set(Trait)
        assert set(meeting.text) == set(LANGUAGES)
        for text in meeting.text.values():
            assert set(re.findall(r"\{(\w*)", text)) <= ({"a", "b"} if owned else {"a"}), text


def met(hands, catastrophe="asteroid"):
    return [match.meeting.id for match in meetings_among(hands, CARDS[Deck.CATASTROPHE][catastrophe], [])]


def test_a_meeting_takes_two_people():
    dog_key = min(meetings()["dog-fear-and-dog"].b)
    fear, dog = {Trait.PHOBIA: CARDS[Deck.PHOBIA]["dogs"]}, {Trait.BAGGAGE: CARDS[Deck.BAGGAGE][dog_key.split(":")[1]]}
    assert "dog-fear-and-dog" in met({0: fear, 1: dog})
    assert "dog-fear-and-dog" not in met({0: fear | dog})


def test_a_card_meets_the_catastrophe():
    hands = {0: {Trait.PHOBIA: CARDS[Deck.PHOBIA]["geese"]}}
    assert "goose-fear-and-geese" in met(hands, "geese")
    assert "goose-fear-and-geese" not in met(hands, "flood")


def test_an_own_card_with_a_builtin_id_is_not_builtin():
    surgeon = CARDS[Deck.PROFESSION]["surgeon"]
    assert is_builtin(Deck.PROFESSION, surgeon)
    assert not is_builtin(Deck.PROFESSION, replace(surgeon, text={"en": "Tree surgeon"}))
    assert not is_builtin(Deck.PROFESSION, replace(surgeon, tags=(Tag.FOOD,)))
    assert met({0: {Trait.PHOBIA: Card("geese", {"en": "Fear of commitment"})}}, "geese") == []


def test_an_own_card_keeps_its_lines_when_it_is_taken_for_a_builtin_one():
    own = Card("own", {"en": "Dentist"}, inside={"en": "In."}, outside={"en": "Out."})
    (dealt,) = combine(builtin_pack(), Decks({Trait.PROFESSION: (own,)}), replace=True).traits[Trait.PROFESSION]
    assert (dealt.tags, dealt.inside, dealt.outside) == ((Tag.MEDICINE,), own.inside, own.outside)


def test_a_builtin_card_under_its_short_name_is_builtin():
    pack = combine(builtin_pack(), read_lines("Dentist", Deck.PROFESSION), replace=True)
    assert is_builtin(Deck.PROFESSION, pack.traits[Trait.PROFESSION][0])


def test_once_the_story_files_are_loaded_no_way_of_naming_a_deck_reads_one_again(monkeypatch):
    load_story_files()
    monkeypatch.setattr(Path, "read_text", None)
    card = next(iter(CARDS[Deck.PROFESSION]))
    told = [builtin_line(deck, card, Part.INSIDE) for deck in ("profession", Deck.PROFESSION, Trait.PROFESSION)]
    assert told[0] and told.count(told[0]) == 3
