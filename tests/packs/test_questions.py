import msgspec
import pytest

from shelter.packs import MAX_TEXT, Deck, Decks, Upload, builtin_pack, choice_name, combine, read_file, read_pack
from shelter.packs.export import to_csv
from tests.packs.files import asked, cards, paste, read, warned

OTHERS = ["Телосложение", "Рост", "Стаж", "Раса", "Ориентация", "Знак зодиака", "Суперсила", "Девиз"]
OTHERS += ["Карта действия", "Грех", "Мечта", "Питомец"]


@pytest.mark.parametrize("ours", [[], ["Профессия"], ["Профессия", "Хобби"]])
def test_every_unknown_column_is_asked_about_at_once(ours, xlsx):
    names = [*ours, *OTHERS]
    data = xlsx({"Лист1": [names, *([f"Слово {column} {row}" for column in range(len(names))] for row in range(3))]})
    reading = read("pack.xlsx", data)
    assert (asked(reading), len(reading.cards)) == (OTHERS, 3 * len(ours))
    answers = {question.key: "nothing" for question in reading.questions} | {
        "телосложение": "new-trait",
        "девиз": "fact",
    }
    answered = read("pack.xlsx", data, answers)
    assert (asked(answered), answered.refusal) == ([], None)
    assert (answered.decks.counts()["fact"], list(answered.decks.extra)) == (3, ["Телосложение"])


def test_a_second_column_is_asked_about():
    reading = read("second-column.csv", "Профессия;Стаж\nВрач;10 лет\nПовар;2 года\n")
    assert (cards(reading), asked(reading)) == ({"profession": ["Врач", "Повар"]}, ["Стаж"])
    assert reading.questions[0].message("ru") == "Файл «second-column.csv», строка 1, столбец B: что в столбце «Стаж»?"
    assert reading.refusal.cause == "unknown-deck-column"


def test_a_new_trait_is_stored_and_exported_and_offered():
    reading = paste("Хобби\nЛото\n\nТелосложение\nДобрый", answers={"телосложение": "new-trait"})
    assert (cards(reading), warned(reading)) == ({"hobby": ["Лото"], "Телосложение": ["Добрый"]}, ["new-trait"])
    assert msgspec.json.decode(msgspec.json.encode(reading.decks), type=Decks) == reading.decks
    assert read("cards.csv", to_csv(reading.decks)).decks == reading.decks
    assert combine(builtin_pack(), reading.decks, replace=False).extra_traits[-1].own_name == "Телосложение"


def test_an_answer_that_was_not_offered_is_no_answer():
    assert asked(paste("Врач\nПовар", answers={"?": "new-trait"})) == [""]


def test_cards_that_are_too_long_are_mended_and_the_rest_are_read():
    long = [f"Однажды {word}, " + "а потом долго об этом всем рассказывает " * 4 for word in ("тонет", "горит")]
    text = "\n".join(["Храпит", *long, "Поёт"])
    reading = read("facts.txt", text)
    assert (cards(reading), asked(reading)) == ({"fact": ["Храпит", "Поёт"]}, [each.strip() for each in long])
    first, second = reading.questions
    assert (first.guess, first.limit, reading.rejection) == ("Однажды тонет", MAX_TEXT, None)
    assert cards(read("facts.txt", text, {first.key: "Тонет", second.key: ""})) == {"fact": ["Храпит", "Тонет", "Поёт"]}
    assert len(asked(read("facts.txt", text, {first.key: "я" * (MAX_TEXT + 1)}))) == 2


@pytest.mark.parametrize(
    ("answer", "text", "tags"),
    [
        (None, "Штука #лечебное", ()),
        ("as-text", "Штука #лечебное", ()),
        ("nothing", "Штука", ()),
        ("medicine", "Штука", ("medicine",)),
    ],
)
def test_an_unknown_hashtag_is_asked_about(answer, text, tags):
    (question,) = paste("Багаж: Штука #лечебное").questions
    (card,) = paste("Багаж: Штука #лечебное", answers={question.key: answer} if answer else {}).cards
    assert (card.card.text["ru"], card.card.tags if not card.suggested else ()) == (text, tags)


def test_an_unknown_tag_costs_neither_the_card_nor_its_other_tags():
    reading = read("pack.csv", "deck,text,tags\nhobby,Chess,magic morale\nhobby,Go,magic")
    assert (asked(reading), reading.questions[0].count, reading.cards[0].tags) == (["magic"], 2, ("morale",))


def test_every_bad_row_is_shown_and_the_good_ones_are_read():
    reading = read("pack.csv", "deck,text,min age\nhobby,Chess,old\nhobby,Go,\nhobby,#REF!,")
    assert cards(reading) == {"hobby": ["Go"]}
    assert [(fault.cause, fault.place.row) for fault in reading.faults] == [("bad-age", 2), ("formula-error", 4)]


def test_everything_is_worded_in_both_languages():
    reading = paste("Наш набор\n\nБагаж\nНож #острое\nБинт #медецина\nБинт\n" + "я" * 200 + "\n\nТелосложение\nЗлой")
    worded = [*reading.questions, *reading.warnings, *(line.reason for line in reading.lines)]
    assert len(reading.questions) == 3
    assert all(each.message("ru") != each.message("en") for each in worded)
    choices = [choice for question in reading.questions for choice in question.choices]
    assert all(choice_name(choice, "ru") != choice_name(choice, "en") for choice in choices)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Профессия: Врач-реаниматолог"),
        ("a.csv", "Колода;Текст;Теги\nПрофессия;Врач-реаниматолог;"),
        ("a.json", '{"professions": [{"id": "p-1", "name": "Врач-реаниматолог"}]}'),
        ("a.toml", 'format = 1\nprofession = [{ ru = "Врач-реаниматолог" }]'),
    ],
)
def test_a_card_without_tags_gets_suggested_ones(name, text):
    reading = read(name, text)
    assert [(card.tags, card.suggested) for card in reading.cards] == [(("medicine",), True)]
    assert reading.decks.traits["profession"][0].tags == ("medicine",)
    assert read_file(name, text.encode()).traits["profession"][0].tags == ()


@pytest.mark.parametrize("card", ["Врач-реаниматолог", "Хирург"])
@pytest.mark.parametrize(
    ("name", "text", "tags"),
    [
        ("a.txt", "Профессия: CARD #еда", ("food",)),
        ("a.txt", "Профессия: CARD #без тегов", ()),
        ("a.csv", "deck,text,tags\nprofession,CARD,-", ()),
        ("a.csv", "deck,text,tags\nprofession,CARD,none", ()),
        ("a.json", '{"professions": [{"name": "CARD", "tags": []}]}', ()),
        ("a.toml", 'format = 1\nprofession = [{ ru = "CARD", tags = [] }]', ()),
    ],
)
def test_given_tags_win_and_so_does_having_none(name, text, tags, card):
    reading = read(name, text.replace("CARD", card))
    assert [(each.tags, each.suggested) for each in reading.cards] == [(tags, False)]
    assert [each.tags for each in combine(builtin_pack(), reading.decks, replace=True).traits["profession"]] == [tags]


def test_a_built_in_card_is_shown_with_the_tags_that_it_will_get():
    reading = paste("Хирург", Deck.PROFESSION)
    (dealt,) = combine(builtin_pack(), reading.decks, replace=True).traits["profession"]
    assert (reading.cards[0].tags, reading.cards[0].suggested, len(dealt.text)) == (dealt.tags, True, 2)


def test_our_export_gets_no_suggestions():
    decks = Decks(builtin_pack().traits)
    reading = read_pack([Upload("cards.csv", to_csv(decks))])
    assert (reading.decks, reading.questions, reading.warnings) == (decks, (), ())
