import re
from collections import Counter

import pytest

from shelter.packs import Deck, Decks, builtin_pack, check_playable
from shelter.packs.biology import age_in, is_pregnant, sex_in
from shelter.packs.cards import TAGS_READ
from shelter.packs.decks import TRAITS_WITH_DECKS, face
from shelter.packs.text import words
from shelter.rules.options import MAX_PLAYERS
from shelter.rules.pack import SKILLS, Card, Catastrophe, Tag

AT_LEAST = {
    "profession": 220,
    "biology": 100,
    "health": 120,
    "hobby": 150,
    "phobia": 100,
    "baggage": 250,
    "fact": 200,
    "character": 80,
    "catastrophe": 24,
    "feature": 60,
    "threat": 16,
}


def cards_of(deck):
    return Decks.of(builtin_pack()).by_deck()[deck]


def wordings(card):
    if isinstance(card, Card):
        return [card.text]
    endings = card.endings.values() if isinstance(card, Catastrophe) else [card.won, card.lost]
    return [card.title, card.story, *endings]


@pytest.mark.parametrize("deck", Deck)
def test_each_deck_is_large_enough(deck):
    assert len(cards_of(deck)) >= AT_LEAST[deck]


def test_there_are_exactly_24_catastrophes():
    assert len(builtin_pack().catastrophes) == 24


@pytest.mark.parametrize("deck", Deck)
def test_every_card_is_in_both_languages(deck):
    for card in cards_of(deck):
        for text in wordings(card):
            assert text.keys() == {"ru", "en"}, card.id
            assert re.search("[а-яА-Я]", text["ru"]) or len(text["ru"].split()) == 1, card.id
            assert not re.search("[а-яА-Я]", text["en"]), card.id


@pytest.mark.parametrize("deck", Deck)
def test_every_card_has_a_permanent_id_and_its_own_words(deck):
    assert [card.id for card in cards_of(deck) if re.fullmatch("own-[0-9a-f]{12}", card.id)] == []
    for language in ("ru", "en"):
        seen = Counter(" ".join(sorted(words(face(card)[language]).split())) for card in cards_of(deck))
        assert [text for text, count in seen.items() if count > 1] == []


@pytest.mark.parametrize("trait", TRAITS_WITH_DECKS)
def test_a_trait_fits_a_phones_tile(trait):
    assert [text for card in cards_of(trait) for text in card.text.values() if len(text) > 60] == []


@pytest.mark.parametrize("deck", Deck)
def test_no_word_has_a_bracketed_ending(deck):
    ending = re.compile(r"[а-яё](\([а-яё-]{1,4}\)|/-?(а|ла|ая|на)\b)")
    assert [card.id for card in cards_of(deck) for text in wordings(card) if ending.search(text["ru"])] == []


@pytest.mark.parametrize("deck", Deck)
def test_every_card_survives_a_spreadsheet_saved_in_a_windows_code_page(deck):
    for card in cards_of(deck):
        for language, code_page in (("ru", "cp1251"), ("en", "cp1252")):
            text = face(card)[language]
            assert text.encode(code_page, errors="replace").decode(code_page) == text


@pytest.mark.parametrize("deck", [*TRAITS_WITH_DECKS, Deck.FEATURE])
def test_no_tag_stands_where_the_epilogue_ignores_it(deck):
    assert {tag for card in cards_of(deck) for tag in card.tags} <= TAGS_READ[deck]


@pytest.mark.parametrize(
    ("tag", "obvious"),
    [
        (
            Tag.MEDICINE,
            r"\b(\w*хирург|врач|ветеринар|фельдшер|медсестра|акушер\w*|стоматолог|педиатр|анестезиолог|терапевт)\b",
        ),
        (Tag.FOOD, r"\b(повар|кок|пекарь|кондитер|фермер|агроном|рыбак|мясник|пчеловод|сыровар)\b"),
    ],
)
def test_the_epilogue_overlooks_no_obvious_doctor_or_cook(tag, obvious):
    found = [card for card in cards_of(Deck.PROFESSION) if re.match(obvious, card.text["ru"].lower())]
    assert len(found) >= 5
    assert [card.id for card in found if tag not in card.tags] == []


def test_a_sex_and_age_card_says_what_it_means():
    for card in cards_of(Deck.BIOLOGY):
        assert 18 <= card.age <= 90
        for text in card.text.values():
            assert sex_in(text) in (card.sex, None), text
            assert age_in(text) in (card.age, None), text
        assert Tag.PREGNANT in card.tags or not is_pregnant(card.text["en"]), card.id


def test_childbearing_is_left_out_at_family_tables():
    cards = [*cards_of(Deck.BIOLOGY), *cards_of(Deck.HEALTH)]
    assert all(card.mature for card in cards if {Tag.PREGNANT, Tag.INFERTILE} & set(card.tags))
    assert [threat.mature for threat in builtin_pack().threats if threat.birth] == [True]


def test_nobody_is_dealt_both_pregnancy_and_infertility():
    assert all(Tag.PREGNANT in card.never_with for card in cards_of(Deck.HEALTH) if Tag.INFERTILE in card.tags)


def test_one_health_card_is_perfect():
    assert [card for card in cards_of(Deck.HEALTH) if Tag.PERFECT in card.tags] == [builtin_pack().perfect_health]


def test_a_catastrophe_needs_three_skills_besides_those_always_scored():
    for catastrophe in builtin_pack().catastrophes:
        assert len(set(catastrophe.needs) - {Tag.MEDICINE, Tag.FOOD}) == len(catastrophe.needs) == 3


def test_every_threat_can_be_beaten_and_every_skill_has_a_profession():
    assert all(threat.beaten_by for threat in builtin_pack().threats)
    assert {tag for card in cards_of(Deck.PROFESSION) if not card.mature for tag in card.tags} == SKILLS


@pytest.mark.parametrize("family", [False, True])
def test_a_full_table_can_play(family):
    assert check_playable(builtin_pack(), MAX_PLAYERS, family, builtin_pack().extra_traits) is None
