"""Shapes that can be read two ways, each beside the near shape that must be read the other way."""

import json
from pathlib import Path

import pytest

from shelter.packs import read_lines
from tests.packs.files import asked, cards, paste, read, warned

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize(
    ("text", "deck", "card"),
    [
        ("Профессия: Врач\nХобби: Камень, ножницы, бумага", "hobby", "Камень, ножницы, бумага"),
        ("Profession: Vet\nHealth: Diabetes, type 1, mild", "health", "Diabetes, type 1, mild"),
        ("Профессия;Врач\nБагаж;Нож, вилка, ложка", "baggage", "Нож, вилка, ложка"),
        ("Багаж:\nТопор\nХобби:\nКамень, ножницы, бумага\nФакты:\nЖенат, двое детей", "fact", "Женат, двое детей"),
        ("Fact: Came, saw, conquered", "fact", "Came, saw, conquered"),
        ("Профессии: врач, повар, пилот\nФакт: женат, двое детей", "fact", "женат, двое детей"),
    ],
)
def test_a_decks_only_card_keeps_its_commas(text, deck, card, texts):
    assert texts(read_lines(text))[deck] == [card]


@pytest.mark.parametrize("hobbies", ["Лото, Го, Бег", "лото; го; бег", "лото, го, бег, йога, танцы"])
def test_beside_single_cards_a_plain_list_is_still_cut(hobbies):
    assert cards(paste(f"Профессия: Врач\nХобби: {hobbies}"))["hobby"] == hobbies.replace(";", ",").split(", ")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Профессия: Врач\nХобби: лото, го, бег", 1),
        ("Хобби:\nлото, го, бег\nйога, танцы, пение", 2),
        ("Хобби:\nШахматы\nлото, го, бег, йога, танцы", 1),
    ],
)
def test_a_card_that_could_be_a_list_gets_a_warning(text, count):
    assert warned(paste(text)) == ["not-split"] * count


def test_a_lower_case_line_under_a_heading_is_a_list():
    assert cards(paste("Хобби:\nлото, го, бег\nБагаж:\nНож\nТопор"))["hobby"] == ["лото", "го", "бег"]


def test_a_list_goes_on_after_a_comma():
    reading = paste("Профессии: врач, повар,\nпилот, юрист\nХобби: лото, го")
    assert cards(reading) == {"profession": ["врач", "повар", "пилот", "юрист"], "hobby": ["лото", "го"]}


@pytest.mark.parametrize(
    "form", ["{} {}", "{} - {}", "{}: {}", "({}) {}", "№{} {}", "1.{}. {}", "б) {1}", "- [x] {1}", "{}. **{}**"]
)
def test_numbering_and_markup_leave_the_text(form):
    jobs = ["Врач", "Повар", "Пилот", "Юрист"]
    text = "\n".join(form.format(number, job) for number, job in enumerate(jobs, start=1))
    assert cards(read("jobs.txt", text)) == {"profession": jobs}


def test_a_cards_own_number_and_stars_stay():
    things = ["1 bottle", "2 knives", "3 ropes", "3 Musketeers", "2 - way radio", "F**k s**t mug", "*sighs*"]
    assert cards(read("baggage.txt", "\n".join(things))) == {"baggage": things}


def test_a_heading_further_down_a_column_begins_another_deck():
    reading = read("a.csv", "Профессия,Хобби\nВрач,Лото\nПовар,Биология\n,\nФобии,Телосложение\nПауки,Добрый")
    assert cards(reading) == {"profession": ["Врач", "Повар"], "hobby": ["Лото", "Биология"], "phobia": ["Пауки"]}
    assert (asked(reading), warned(reading)) == (["Телосложение"], ["taken-as-card"])


def test_the_next_column_goes_on_beside_such_a_heading():
    reading = read("a.csv", "Profession,Hobby\nVet,Go\n,Chess\nBaggage,Yoga\nAxe,Golf")
    assert cards(reading) == {"profession": ["Vet"], "hobby": ["Go", "Chess", "Yoga", "Golf"], "baggage": ["Axe"]}


@pytest.mark.parametrize(
    "text",
    [
        "Job: Cook\nSex: female\nAge: 34\nFact: Came, saw, conquered",
        "Job: Cook\nAge: 34\nSex: female\nFact: Came, saw, conquered",
        json.dumps([{"job": "Cook", "age": 34, "sex": "female", "fact": "Came, saw, conquered"}]),
    ],
)
def test_sex_and_age_of_a_whole_hand_are_one_card(text):
    assert cards(paste(text)) == {"profession": ["Cook"], "biology": ["female, 34"], "fact": ["Came, saw, conquered"]}


def test_a_list_of_bare_ages_gets_one_warning():
    assert warned(paste("Пол:\nМужчина\nВозраст:\n20\n45 лет")) == ["bare-age"]


def test_a_json_packs_name_does_not_hide_its_cards_decks():
    pack = {"name": "Office", "cards": [{"type": "profession", "text": "Vet"}, {"type": "health", "text": "Flu"}]}
    assert cards(read("a.json", json.dumps(pack))) == {"profession": ["Vet"], "health": ["Flu"]}


def test_a_json_deck_in_one_string_is_cut_with_a_warning():
    reading = read("a.json", json.dumps({"professions": "Vet, Cook, Spy", "hobbies": "Go\nChess"}))
    assert cards(reading) == {"profession": ["Vet", "Cook", "Spy"], "hobby": ["Go", "Chess"]}
    assert warned(reading) == ["split", "split"]


def test_a_formula_error_in_an_xls_is_not_lost_silently():
    reading = read("a.xls", (FIXTURES / "formula-error.xls").read_bytes())
    assert cards(reading) == {"hobby": ["Chess", "Yoga"]}
    assert "formulas" in warned(reading)
    assert "formulas" not in warned(read("a.xls", (FIXTURES / "libreoffice.xls").read_bytes()))


def test_under_a_heading_another_decks_name_before_a_dash_is_warned_of():
    reading = paste("Багаж:\n- Мешок картошки\n\nФобия: Гуси\nХобби — вязание")
    assert cards(reading)["baggage"] == ["Мешок картошки", "Хобби — вязание"]
    assert "begins-with-deck" in warned(reading)
    assert not warned(paste("Здоровье:\nАстма\nЗдоровье — как у быка"))
