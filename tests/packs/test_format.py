import re
from pathlib import Path

import msgspec
import pytest
from fluent.syntax import ast, parse

import shelter.packs
from shelter.i18n.translator import LOCALES
from shelter.packs import Deck, Decks, installed_packs, read_file, read_lines, read_path
from shelter.packs.export import to_csv
from shelter.rules.pack import Card, Sex, Tag, Verdict

FIXTURES = Path(__file__).parent / "fixtures"
FORMAT_1 = FIXTURES / "format-1.toml"
MANUAL = Path(__file__).parents[2] / "docs" / "packs.md"


def test_a_format_1_pack_loads():
    decks = read_path(FORMAT_1)
    twice = ("profession", "biology", "health", "threat")
    assert decks.counts() == dict.fromkeys(Deck, 1) | dict.fromkeys(twice, 2) | {"character": 0}
    assert decks.traits["profession"][0] == Card(
        "healer", {"ru": "Знахарь", "en": "Hedge healer"}, (Tag.MEDICINE, Tag.NATURE), min_age=30, max_age=900
    )
    assert decks.traits["fact"][0].only_sex is Sex.MALE
    assert decks.catastrophes[0].endings[Verdict.DIES]["en"] == "The shelter was a nest."
    assert [threat.birth for threat in decks.threats] == [False, True]


def test_a_pack_stored_in_the_database_still_loads():
    assert msgspec.json.decode((FIXTURES / "stored.json").read_bytes(), type=Decks) == read_path(FORMAT_1)
    assert msgspec.json.decode(msgspec.json.encode(read_path(FORMAT_1)), type=Decks) == read_path(FORMAT_1)


def test_toml_is_recognised_however_it_arrives():
    text = FORMAT_1.read_text(encoding="utf-8")
    assert read_file("pack.txt", text.replace("\n", "\r\n").encode("utf-16")) == read_path(FORMAT_1)
    assert read_lines(f"```toml\n{text}```") == read_path(FORMAT_1)


@pytest.mark.parametrize(
    ("text", "cause", "named"),
    [
        ('hobby = [{ en = "Go" }]', "no-format", "format = 1"),
        ("format = 2", "other-format", "format 2"),
        ('format = 1\nhobby = [{ en = "Go }]\n', "bad-toml", "line 2"),
        ("format = 1\nhobby = " + "[" * 5000, "bad-toml", "pack.toml"),
        ("format = 1\n" + "a." * 5000 + "a = 1", "bad-toml", "line 2"),
        ("format = 1\npowers = []", "unknown-toml-deck", "powers"),
        ('format = 1\n[hobby]\nen = "Go"', "not-a-list", "[[hobby]]"),
        ('format = 1\nhobby = ["Go"]', "not-a-card", "card “1”"),
        ('format = 1\nhobby = [{ id = "go", de = "Go" }]', "unknown-key", "card “go”"),
        ('format = 1\nhobby = [{ id = "go" }]', "no-text", "card “go”"),
        ('format = 1\nhobby = [{ id = "Go!", en = "Go" }]', "bad-id", "Go!"),
        ('format = 1\nhobby = [{ id = "go", en = "Go" }, { id = "go", en = "Chess" }]', "same-id", "go"),
        ('format = 1\nhobby = [{ id = "a", en = "Go" }, { id = "b", en = "go" }]', "same-text", "card “b”"),
        ('format = 1\nhobby = [{ en = "Go", tags = ["magic"] }]', "unknown-toml-tag", "magic"),
        ('format = 1\nhobby = [{ en = "Go", tags = "morale" }]', "bad-value", "tags"),
        ('format = 1\nhobby = [{ en = "Go", only_sex = "any" }]', "bad-toml-sex", "any"),
        ('format = 1\n[[threat]]\nen.title = "Rats"', "missing-key", "en.story"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_card_and_the_cause(text, cause, named, refusal):
    error = refusal(read_file, "pack.toml", text.encode())
    assert error.cause == cause
    assert named in error.message("en")


def test_installed_packs_are_files_and_folders_and_a_bad_one_is_skipped(tmp_path, caplog, texts):
    (tmp_path / "office").mkdir()
    files = {
        "fantasy.toml": FORMAT_1.read_text(encoding="utf-8"),
        "office/hobbies.txt": "Chess",
        "office/more.csv": "deck,text\nfact,Snores",
        "office/README.txt": "Our jokes",
        "broken.csv": "deck,text\nhobby,Go\npower,Flight",
        "~$open.xlsx": "",
        "cover.png": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    packs = installed_packs(tmp_path)
    assert list(packs) == ["fantasy", "office"]
    assert texts(packs["office"]) == {"hobby": ["Chess"], "fact": ["Snores"]}
    (warning,) = caplog.messages
    assert "“broken.csv”, row 3" in warning


def test_an_unclear_part_of_an_installed_pack_is_logged(tmp_path, caplog, texts):
    (tmp_path / "office.json").write_text('{"hobbies": ["Chess"], "moods": ["Glum"]}')
    assert texts(installed_packs(tmp_path)["office"]) == {"hobby": ["Chess"]}
    (warning,) = caplog.messages
    assert "“moods”" in warning


@pytest.mark.parametrize(
    "text",
    [
        'format = 1\nbaggage = [{ en = "Kite", inside.en = "It flies.", outside.ru = "{name} улетает." }]',
        '{"baggage": [{"name": "Kite", "inside": "It flies.", "outside": {"ru": "{name} улетает."}}]}',
        "deck;text;inside;Снаружи (ru)\nbaggage;Kite;It flies.;{name} улетает.",
    ],
)
def test_a_card_carries_its_own_lines_for_the_story(text, refusal):
    decks = read_lines(text)
    (card,) = decks.traits["baggage"]
    assert (card.inside, card.outside) == ({"en": "It flies."}, {"ru": "{name} улетает."})
    assert read_file("cards.csv", to_csv(decks)) == decks
    assert refusal(read_lines, text.replace("baggage", "hobby")).cause == "misplaced-outside"


def test_a_missing_folder_has_no_packs(tmp_path):
    assert installed_packs(tmp_path / "packs") == {}


def test_every_refusal_is_worded_in_both_languages_with_the_same_details():
    def messages(language):
        files = (LOCALES / language / f"pack-{name}.ftl" for name in ("errors", "reading", "editor"))
        source = "\n".join(file.read_text(encoding="utf-8") for file in files)
        entries = parse(source).body
        assert not any(isinstance(entry, ast.Junk) for entry in entries)
        return {
            entry.id.name: set(re.findall(r"\$\w+", source[entry.span.start : entry.span.end]))
            for entry in entries
            if isinstance(entry, ast.Message)
        }

    code = "".join(path.read_text(encoding="utf-8") for path in Path(shelter.packs.__file__).parent.rglob("*.py"))
    assert messages("ru") == messages("en")
    assert set(re.findall(r'(?:(?:PackError|Note)\(\s*"|"(?=read-\w+-))([\w-]+)"', code)) <= messages("en").keys()


def test_the_manuals_examples_are_good_packs():
    examples = re.findall(r"```(?:toml|csv|text|json)\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    assert [sum(read_lines(example).counts().values()) for example in examples] == [7, 3, 3, 3, 5]
