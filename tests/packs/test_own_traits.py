"""A pack's own traits, through every reader, the editor, the exports and merging."""

import json

import pytest

from shelter.packs import Decks, PackError, builtin_pack, combine
from shelter.packs.editing import Edit, apply_edits, check_edits
from shelter.packs.export import to_csv
from shelter.packs.limits import MAX_OWN_TRAITS
from shelter.packs.merging import merged
from shelter.packs.workbook_export import to_workbook
from shelter.rules.pack import Tag
from shelter.rules.traits import own_trait
from tests.packs.files import asked, cards, docx, ods, paste, read

HEADING = "Суперсила (новая черта)"
ROWS = [["Хобби", HEADING], ["Лото", "Полёт"], ["Го", "Лечит взглядом"]]
LINES = ["Хобби:", "Лото", "Го", f"{HEADING}:", "Полёт", "Лечит взглядом"]
FILES = {
    "list.txt": "\n".join(LINES),
    "labels.txt": f"Хобби: Лото\nХобби: Го\n{HEADING}: Полёт\n{HEADING.lower()}: Лечит взглядом",
    "columns.csv": "\n".join(map(";".join, ROWS)),
    "rows.csv": f"Колода,Текст\nХобби,Лото\nХобби,Го\n{HEADING},Полёт\n{HEADING.upper()},Лечит взглядом",
    "columns.ods": ods(ROWS),
    "list.docx": docx(*LINES),
    "pack.json": json.dumps({"hobby": ["Лото", "Го"], HEADING: ["Полёт", {"name": "Лечит взглядом"}]}),
    "pack.yaml": f"hobby: [Лото, Го]\n{HEADING}: [Полёт, Лечит взглядом]",
    "pack.toml": 'format = 1\nhobby = [{ ru = "Лото" }, { ru = "Го" }]\n'
    f'"{HEADING}" = [{{ ru = "Полёт" }}, {{ ru = "Лечит взглядом" }}]',
}
READ = {"hobby": ["Лото", "Го"], "Суперсила": ["Полёт", "Лечит взглядом"]}


def edited(decks, *rows):
    return apply_edits(decks, check_edits([Edit(after=row) for row in rows]), {})[0]


@pytest.mark.parametrize("name", FILES)
def test_every_reader_takes_a_declared_trait_without_asking(name):
    reading = read(name, FILES[name])
    assert (cards(reading), asked(reading)) == (READ, [])


def test_a_sheet_or_a_file_may_be_named_after_one(xlsx):
    assert cards(read("a.xlsx", xlsx({"Хобби": [["Лото"], ["Го"]], HEADING: [["Полёт"], ["Лечит взглядом"]]}))) == READ
    assert cards(read(f"{HEADING}.txt", "Полёт")) == {"Суперсила": ["Полёт"]}


def test_a_fault_in_toml_names_the_trait():
    with pytest.raises(PackError, match="Power"):
        read("a.toml", 'format = 1\n"Power (new trait)" = [{ en = "Flight", colour = "red" }]')


@pytest.mark.parametrize("name", ["Суперсила", "=1+1; <b>", "Хобби", "action", "a: b (c)"])
def test_what_the_editor_wrote_reads_back_from_both_exports(name):
    decks = edited(Decks(), {"deck": f"{name} (new trait)", "ru": "Лечит взглядом", "tags": "medicine"})
    assert decks.extra[name][0].tags == (Tag.MEDICINE,)
    assert read("a.csv", to_csv(decks)).decks == read("a.xlsx", to_workbook(decks, "ru")).decks == decks


def test_the_editor_wants_a_name_and_knows_it_in_any_letter_case(refusal):
    assert refusal(edited, Decks(), {"deck": " (new trait)", "en": "Flight"}).cause == "editor-trait-without-name"
    decks = edited(Decks(), {"deck": "Power (new trait)", "en": "Flight"})
    assert list(edited(decks, {"deck": "POWER  (new trait)", "en": "Speed"}).extra) == ["Power"]


def test_a_pack_has_only_so_many(refusal):
    rows = [{"deck": f"Trait {number} (new trait)", "en": "Card"} for number in range(MAX_OWN_TRAITS + 1)]
    full = edited(Decks(), *rows[1:])
    assert refusal(edited, full, rows[0]).cause == "too-many-own-traits"
    assert refusal(paste, "\n\n".join(f"{row['deck']}:\nCard" for row in rows)).cause == "too-many-own-traits"


def test_packs_that_share_a_trait_share_its_deck():
    packs = [paste(text).decks for text in ("Power (new trait):\nFlight\nSpeed", "POWER (new trait):\nSpeed\nLuck")]
    pack = combine(builtin_pack(), merged(packs), replace=True)
    assert [card.text["en"] for card in pack.traits[own_trait("Power")]] == ["Flight", "Speed", "Luck"]
    assert Decks.of(pack).extra.keys() == {"Power"}
