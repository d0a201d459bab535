import pytest

from shelter.packs import Deck, Role
from shelter.packs.deck_names import deck_like
from tests.packs.files import asked, cards, paste, read, warned

HOBBIES = ["Рыбалка", "Шахматы", "Биология", "Вязание"]


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n\r\n"])
@pytest.mark.parametrize("name", ["Биология", "Работа", "Здоровье", "Багаж", "Facts", "Катастрофы"])
@pytest.mark.parametrize("position", range(4))
def test_where_the_deck_is_known_a_decks_name_is_a_card_with_a_warning(name, position, gap):
    lines = ["Рыбалка", "Шахматы", "Вязание"]
    lines.insert(position, name)
    for reading in (read("hobbies.txt", gap.join(lines)), paste(gap.join(lines), Deck.HOBBY)):
        assert (cards(reading), warned(reading)) == ({"hobby": lines}, ["taken-as-card"])


@pytest.mark.parametrize("heading", ["Хобби", "Хобби:", "## Хобби", "Список увлечений:"])
def test_under_a_heading_biology_is_a_hobby_too(heading):
    assert cards(paste("\n".join([heading, *HOBBIES]))) == {"hobby": HOBBIES}


@pytest.mark.parametrize(
    "text", ["Лото\nГо\nФобии:\nПауки", "Лото\nГо\n\nФобии\nПауки", "Лото\n\nГо\n\nФобии:\n\nПауки"]
)
def test_a_colon_or_a_blank_line_makes_a_heading(text):
    assert cards(read("hobbies.txt", text)) == {"hobby": ["Лото", "Го"], "phobia": ["Пауки"]}


def test_a_list_with_no_blank_lines_keeps_its_headings():
    reading = read("Бункер.txt", "Бункер\nХобби\nЛото\nБиология\nЖенщина, 30 лет\nБагаж\nНож")
    assert cards(reading) == {"hobby": ["Лото"], "biology": ["Женщина, 30 лет"], "baggage": ["Нож"]}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Профессии\nВрач\nПовар\n\nТелосложение\nДобрый\nЗлой", "Телосложение"),
        ("Профессии\nВрач\nПовар\nТелосложение\nДобрый\nЗлой", "Телосложение"),
        ("Профессии:\nВрач\nПовар\n\nТелосложение\nДобрый\nЗлой", "Телосложение"),
        ("Профессии\nВрач\nПовар\n\nЛюбимый цвет\nДобрый\nЗлой", "Любимый цвет"),
        ("Профессии\n\nВрач\nПовар\n\nСуперсила\n\nДобрый\nЗлой", "Суперсила"),
        ("ПРОФЕССИИ\nВрач\nПовар\nСУПЕРСИЛА\nДобрый\nЗлой", "СУПЕРСИЛА"),
        ("Профессии\n- Врач\n- Повар\nСуперсила\n- Добрый\n- Злой", "Суперсила"),
        ("## Профессии\nВрач\nПовар\n## Суперсила\nДобрый\nЗлой", "Суперсила"),
        ("Телосложение\nДобрый\nЗлой\n\nПрофессии\nВрач\nПовар", "Телосложение"),
        ("Профессии: Врач, Повар\nТелосложение: Добрый, Злой", "Телосложение"),
    ],
)
def test_an_unknown_heading_is_asked_about(text, name):
    reading = paste(text)
    assert (cards(reading), asked(reading)) == ({"profession": ["Врач", "Повар"]}, [name])
    assert reading.questions[0].samples == ["Добрый", "Злой"]


def test_what_looked_like_a_heading_can_be_a_card():
    text = "Профессии\nВрач\n\nЗвездочёт\nПовар"
    reading = paste(text, answers={paste(text).questions[0].key: "as-text"})
    assert (cards(reading), asked(reading)) == ({"profession": ["Врач", "Звездочёт", "Повар"]}, [])
    assert reading.questions[0].answer == "as-text"


@pytest.mark.parametrize("text", ["Профессии:\nВрач\n\nЗвездочёт\nПовар", "Звездочёт\n\nВрач\nПовар"])
def test_a_card_that_stands_where_a_heading_would_gets_a_warning(text):
    reading = read("professions.txt", text)
    assert (len(reading.cards), warned(reading)) == (3, ["stands-out"])


def test_a_title_is_shown():
    reading = paste("Наш набор\n\nХобби:\nЛото\n---")
    assert {line.text: line.role for line in reading.lines} == {
        "Наш набор": Role.TITLE,
        "Хобби:": Role.HEADING,
        "---": Role.SKIPPED,
    }


@pytest.mark.parametrize("title", ["Список профессий", "Профессии для игры «Бункер»", "# Мои любимые", "Профессии"])
def test_a_named_files_title_is_no_card(title):
    assert cards(read("professions.txt", f"{title}\nВрач\nПовар")) == {"profession": ["Врач", "Повар"]}


def test_a_first_card_is_not_taken_for_a_title():
    assert cards(read("baggage.txt", "Рюкзак\nНож\nКарта")) == {"baggage": ["Рюкзак", "Нож", "Карта"]}
    assert cards(read("phobias.txt", "Пауки\nСтрах\nВысота")) == {"phobia": ["Пауки", "Страх", "Высота"]}


@pytest.mark.parametrize("separator", [", ", ",", "; ", ";", "\t", " | ", "|", " / ", "$", " • "])
@pytest.mark.parametrize("count", [3, 15, 80])
def test_a_list_on_one_line_is_cut(separator, count):
    things = ["Мешок соли", "Аптечка (бинт, йод)", *(f"Ключ на {size} мм" for size in range(count - 2))]
    if separator == ",":
        things[1] = "Аптечка"
    for reading in (read("baggage.txt", separator.join(things)), paste("Багаж: " + separator.join(things))):
        assert (cards(reading), warned(reading)) == ({"baggage": things}, ["split"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Профессии: врач, повар, пилот.", {"profession": ["врач", "повар", "пилот"]}),
        ("Профессии: врач, повар\nХобби: лото, го", {"profession": ["врач", "повар"], "hobby": ["лото", "го"]}),
        (
            "Профессии\tВрач\tПовар\tПилот\nХобби\tЛото\tГо\tБег",
            {"profession": ["Врач", "Повар", "Пилот"], "hobby": ["Лото", "Го", "Бег"]},
        ),
        ("Хобби:\nа1, б1, в1, г1,\nд1, е1, ж1, з1,\nи1", {"hobby": [f"{letter}1" for letter in "абвгдежзи"]}),
        ("Профессии: Повар, но ленивый", {"profession": ["Повар, но ленивый"]}),
        ("Биология: Женщина, 34 года, беременна", {"biology": ["Женщина, 34 года, беременна"]}),
        ("Багаж: Спички, соль, свечи\nБагаж: Нож", {"baggage": ["Спички, соль, свечи", "Нож"]}),
        ("Багаж: «Спички, соль, свечи»", {"baggage": ["«Спички, соль, свечи»"]}),
        ("Багаж:\nСпички, соль, свечи\nНож", {"baggage": ["Спички, соль, свечи", "Нож"]}),
        ("Профессии:\nDevOps | DevOps engineer", {"profession": ["DevOps = DevOps engineer"]}),
        ("Хобби:\nБиология | Biology\nЛото|Bingo", {"hobby": ["Биология = Biology", "Лото = Bingo"]}),
    ],
)
def test_commas_and_bars(text, expected):
    assert cards(paste(text)) == expected


@pytest.mark.parametrize(
    ("name", "text", "expected", "questions"),
    [
        ("phobias.txt", "Работа | Work\nПауки | Spiders", {"phobia": ["Работа = Work", "Пауки = Spiders"]}, []),
        ("phobias.txt", "Работа;Болезни;Высота", {"phobia": ["Работа", "Болезни", "Высота"]}, []),
        ("phobias.txt", "Страх игры\nПауки", {"phobia": ["Страх игры", "Пауки"]}, []),
        ("hobbies.txt", "Рыбалка\nХобби\nГо", {"hobby": ["Рыбалка", "Хобби", "Го"]}, []),
        ("hobbies.txt", "1. Рыбалка 2. Биология 3. Го", {"hobby": ["Рыбалка", "Биология", "Го"]}, []),
        ("baggage.txt", "Большой багаж\nНож#оборона", {"baggage": ["Большой багаж", "Нож"]}, []),
        ("baggage.txt", "Карта, старая\nНож, тупой", {"baggage": ["Карта, старая", "Нож, тупой"]}, []),
        ("baggage.txt", "Нож #оборона, Бинт #медицина, Соль #еда", {"baggage": ["Нож", "Бинт", "Соль"]}, []),
        ("baggage.txt", "Нож, Топор", {"baggage": ["Нож", "Топор"]}, []),
        ("hobbies.txt", "Офис\nХобби:\nГо", {"hobby": ["Го"]}, []),
        ("hobbies.txt", "Бункер\nХобби\n- Го\nФобии\n- Пауки", {"hobby": ["Го"], "phobia": ["Пауки"]}, []),
        ("a.txt", "Факты: Пишет, читает, поёт\nФакты: Спит", {"fact": ["Пишет, читает, поёт", "Спит"]}, []),
        (
            "a.txt",
            "Факты: Знает языки: русский, английский, коми",
            {"fact": ["Знает языки: русский, английский, коми"]},
            [],
        ),
        (
            "facts.txt",
            "Умеет 1) петь 2) спать$Храпит$Бегает",
            {"fact": ["Умеет 1) петь 2) спать", "Храпит", "Бегает"]},
            [],
        ),
        ("baggage.txt", '"Титаник на кассете\nНож', {"baggage": ['"Титаник на кассете', "Нож"]}, []),
        ("hobbies.txt", "Лото. Го. Бег. Йога. Игра в мяч.", {"hobby": ["Лото", "Го", "Бег", "Йога", "Игра в мяч"]}, []),
        ("hobbies.txt", "Лото - Го - Бег - Йога - Хип-хоп", {"hobby": ["Лото", "Го", "Бег", "Йога", "Хип-хоп"]}, []),
        ("bio.csv", "Ж;34\nМ;50", {"biology": ["Ж, 34", "М, 50"]}, []),
        (
            "a.txt",
            "Фобии:\nволки, совы, мыши\nХобби:\nлото, го",
            {"phobia": ["волки", "совы", "мыши"], "hobby": ["лото", "го"]},
            [],
        ),
        ("a.txt", "Игра Бункер\nАвтор: Аня\n\nПрофессии\nВрач", {"profession": ["Врач"]}, []),
        ("a.txt", "Специальности\nВрач", {"profession": ["Врач"]}, []),
        ("jobs.csv", "№;Специальность\n1;Врач", {"profession": ["Врач"]}, []),
        ("jobs.csv", "Врач;10 лет\nПовар;2 года", {"profession": ["Врач", "Повар"]}, ["jobs.csv B"]),
        ("jobs.csv", "name,category\nVet,medical\nCook,kitchen", {"profession": ["Vet", "Cook"]}, ["category"]),
        ("a.csv", "Профессия;Характеристика\nВрач;Добрый", {"profession": ["Врач"]}, ["Характеристика"]),
        ("a.csv", "Профессия,стаж\nВрач,10 лет\nПовар,2 года", {"profession": ["Врач", "Повар"]}, ["стаж"]),
        ("a.csv", "Професия;Хоби\nВрач;Лото", {"profession": ["Врач"], "hobby": ["Лото"]}, []),
    ],
)
def test_files_that_could_be_read_two_ways(name, text, expected, questions):
    reading = read(name, text)
    assert (cards(reading), asked(reading)) == (expected, questions)


def test_tags_leave_the_text():
    reading = paste("Багаж:\nРужьё | Rifle #defence\nГармонь #боевой дух\nБинты #медецина\nТопор #стройка, #оборона")
    assert cards(reading) == {"baggage": ["Ружьё = Rifle", "Гармонь", "Бинты", "Топор"]}
    assert [card.tags for card in reading.cards] == [("defence",), ("morale",), ("medicine",), ("building", "defence")]
    assert (warned(reading), [card.suggested for card in reading.cards]) == (["tag-taken"], [False] * 4)


@pytest.mark.parametrize(
    ("deck", "names"),
    [
        ("profession", "profs proffession Професии professii jobs_list careers Специальности CharacterProfession"),
        ("profession", "professions_ru 01_professions professions(1) bunker-professions vocations"),
        ("health", "helth healthStates diseases ailments Заболевания zdorovie bolezni sicknesses"),
        ("hobby", "hobbi hobbys hobies Хоби pastimes interests Досуг"),
        ("phobia", "fobia fobii phobies Фобий strahi"),
        ("baggage", "bag bagages bagazh Богаж lugage equipment belongings Снаряжение inventar"),
        ("fact", "fakty factz add_info additionalInfos dopinfa trivia"),
        ("biology", "bio_characteristics biolgy genders"),
        ("feature", "vaultFeatures rooms bunker_items"),
        ("catastrophe", "catas katastrofy disasters cataclysms Апокалипсисы"),
        ("threat", "threts ugrozy dangers"),
        ("character", "character Характер personalities Темперамент"),
        (
            None,
            "cards pack data traits characters Рост specs wealth lobby food Новый документ profile action_cards",
        ),
    ],
)
def test_a_plain_name_of_a_deck_is_taken(deck, names):
    assert {name: deck_like(name) for name in names.split()} == dict.fromkeys(names.split(), deck)


def test_any_other_file_name_is_asked_about():
    assert warned(read("profs.txt", "Врач")) == ["name-taken"]
    reading = read("Смешные профессии от Ани.txt", "Врач\nДевиз: не спать")
    (question,) = reading.questions
    assert (question.topic, question.guess, question.count, cards(reading)) == ("file", "profession", 2, {})
    answered = read("Смешные профессии от Ани.txt", "Врач\nДевиз: не спать", {question.key: "fact"})
    assert cards(answered) == {"fact": ["Врач", "Девиз: не спать"]}
