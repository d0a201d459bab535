import csv
import io
import json
from argparse import ArgumentParser

import pytest

from shelter.packs import Decks, builtin_pack, command, read_file, read_path
from shelter.packs.export import to_csv
from shelter.rules.pack import Card, Sex, Trait


@pytest.fixture
def pack(capsys, monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")

    def pack(*arguments):
        parser = ArgumentParser()
        command.add_arguments(parser)
        return command.run(parser.parse_args(list(map(str, arguments)))), *capsys.readouterr()

    return pack


def test_check_counts_the_built_in_pack(pack):
    status, out, _ = pack("check", "--json")
    assert (status, json.loads(out)) == (0, {"ok": True, "counts": Decks.of(builtin_pack()).counts(), "warnings": []})


def test_check_warns_of_a_pack_too_small_to_replace_a_deck(pack, tmp_path):
    (tmp_path / "office.txt").write_text("Hobby: Stand-ups")
    status, out, _ = pack("check", tmp_path / "office.txt")
    assert status == 0
    assert "1  Hobby" in out
    assert "too small for 4 players" in out


def test_check_lists_the_cards_of_several_files_and_every_other_line(pack, tmp_path):
    (tmp_path / "a.txt").write_text("Professions\nBeekeeper\n\nPhysique\nStout")
    (tmp_path / "hobbies.json").write_text('["Go #morale"]')
    status, out, _ = pack("check", tmp_path / "a.txt", tmp_path / "hobbies.json", "--json", "--cards")
    report = json.loads(out)
    assert (status, [question["key"] for question in report["questions"]]) == (0, ["physique"])
    assert [(card["deck"], card["text"], card["tags"][0], card["suggested"]) for card in report["cards"]] == [
        ("profession", "Beekeeper", "food", True),
        ("hobby", "Go", "morale", False),
    ]
    assert [line["text"] for line in report["skipped"]] == ["Professions", "Physique", "Stout"]
    assert report["skipped"][2]["reason"] == "File “a.txt”, row 5: left out until you say which deck it is for."


def test_check_asks_and_takes_answers(pack, tmp_path):
    (tmp_path / "a.csv").write_text("Mood;Height\nGlum;Tall")
    status, out, err = pack("check", tmp_path / "a.csv")
    assert (status, out.count("--answer"), len(err.splitlines())) == (1, 2, 2)
    status, out, _ = pack(
        "check", tmp_path / "a.csv", "--cards", "--answer", "Mood=fact", "--answer", "height=new-trait"
    )
    assert status == 0
    assert all(words in out for words in ("1  Fact", "Glum", "1  Height", "is a new trait", "The pack is good"))
    assert "no open question “mood”" in pack("check", tmp_path / "a.csv", "--answer", "mood=colour")[2]


def test_a_bad_pack_fails_in_the_terminals_language(pack, tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    (tmp_path / "office.csv").write_text("deck,text\npower,Flight")
    status, out, err = pack("check", tmp_path / "office.csv", "--json")
    assert (status, json.loads(out)) == (1, {"ok": False, "error": err.strip()})
    assert "строка 2: колоды «power» нет" in err


@pytest.mark.parametrize(
    ("action", "name", "said"),
    [("check", "a.csv", "no such file"), ("export", "no/a.csv", "cannot be written"), ("export", "a.xlsx", "a CSV")],
)
def test_a_bad_path_gets_a_message(action, name, said, pack, tmp_path):
    status, _, err = pack(action, tmp_path / name)
    assert status == 1
    assert said in err


def test_an_export_reads_back_whole(pack, tmp_path):
    assert pack("export", tmp_path / "cards.csv")[0] == 0
    assert read_path(tmp_path / "cards.csv") == Decks(builtin_pack().traits)


def test_an_export_can_be_repeated_but_spares_an_edited_file(pack, tmp_path):
    path = tmp_path / "cards.csv"
    assert [pack("export", path)[0] for _ in range(2)] == [0, 0]
    path.write_text("my cards")
    assert pack("export", path)[0] == 1
    assert path.read_text() == "my cards"


@pytest.mark.parametrize("text", ["=1+1", "+7 lives", "-40 outside", "@home", "'=quoted", "'Tis", "a;=1+1", "a; -b"])
def test_no_exported_cell_is_a_formula_and_the_text_comes_back(text):
    decks = Decks({Trait.FACT: (Card("odd", {"en": text}, only_sex=Sex.MALE, max_age=40),)})
    data = to_csv(decks)
    for separator in ",;":
        rows = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator)
        assert not [cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@"))]
    assert read_file("cards.csv", data) == decks
