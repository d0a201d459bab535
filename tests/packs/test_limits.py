import contextlib
import io
import random
import struct
import tracemalloc
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shelter.packs import MAX_BYTES, MAX_CARDS, MAX_TEXT, MAX_UNPACKED_BYTES, PackError, read_file, read_lines
from shelter.packs.limits import MAX_CELLS, MAX_OTHER_ELEMENTS, MAX_ROWS, MAX_SHEETS
from shelter.rules.pack import Trait

SHEET = "xl/worksheets/sheet1.xml"


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_large_file_or_paste_is_refused(refusal):
    assert refusal(read_file, "pack.csv", b"a" * (MAX_BYTES + 1)).cause == "too-large"
    assert refusal(read_lines, "я" * (MAX_BYTES // 2 + 1)).cause == "too-large"


def test_the_number_of_cards_is_limited(refusal):
    lines = [f"Card {number}" for number in range(MAX_CARDS + 1)]
    assert read_lines("\n".join(lines[1:]), Trait.FACT).counts()["fact"] == MAX_CARDS
    assert refusal(read_lines, "\n".join(lines), Trait.FACT).cause == "too-many-cards"


def test_a_cards_length_is_limited_and_the_refusal_stays_short(refusal):
    assert read_lines("я" * MAX_TEXT, Trait.FACT).counts()["fact"] == 1
    assert refusal(read_lines, "я" * (MAX_TEXT + 1), Trait.FACT).cause == "too-long"
    assert len(refusal(read_lines, "я" * 100_000, Trait.FACT).message("ru")) < 200


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused(refusal):
    bomb = zipped({"xl/workbook.xml": b" " * (MAX_UNPACKED_BYTES + 1)})
    assert refusal(read_file, "pack.xlsx", bomb).cause == "unpacks-too-large"


def test_an_archive_that_understates_its_size_is_not_unpacked(refusal):
    size = 2 * MAX_UNPACKED_BYTES
    bomb = zipped({"xl/workbook.xml": b" " * size}).replace(struct.pack("<I", size), struct.pack("<I", 100))
    tracemalloc.start()
    try:
        error = refusal(read_file, "pack.xlsx", bomb)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert error.cause == "bad-workbook"
    assert peak < MAX_UNPACKED_BYTES


def test_xml_entities_are_not_expanded(xlsx, refusal):
    parts = parts_of(xlsx({"Hobby": [["Chess"]]}))
    parts[SHEET] = b'<!DOCTYPE worksheet [<!ENTITY a "aaaa">]>' + parts[SHEET][parts[SHEET].index(b"<worksheet") :]
    assert refusal(read_file, "pack.xlsx", zipped(parts)).cause == "bad-workbook"


@pytest.mark.parametrize("cell", [f"A{MAX_ROWS + 1}", "XFD2", "XFD1048576"])
def test_a_huge_sparse_sheet_is_refused(cell, xlsx, refusal):
    data = xlsx({"Hobby": [["Chess"]]}, lambda workbook: workbook["Hobby"].__setitem__(cell, "Go"))
    assert refusal(read_file, "pack.xlsx", data).cause == "too-far"


def test_far_cells_that_are_only_formatted_do_no_harm(xlsx, texts):
    data = xlsx({"Hobby": [["Chess"]]}, lambda workbook: setattr(workbook["Hobby"]["XFD50000"], "number_format", "0.0"))
    assert texts(read_file("pack.xlsx", data)) == {"hobby": ["Chess"]}


def test_one_long_text_repeated_in_many_cells_is_refused(xlsx, refusal):
    assert refusal(read_file, "pack.xlsx", xlsx({"Hobby": [["a" * 30_000]] * 40})).cause == "too-large"


@pytest.mark.parametrize(
    ("part", "end", "element", "limit"),
    [(SHEET, b"</row>", b"<c/>", MAX_CELLS), ("xl/styles.xml", b"</cellXfs>", b"<xf/>", MAX_OTHER_ELEMENTS)],
)
def test_a_workbook_stuffed_with_empty_cells_or_styles_is_refused(part, end, element, limit, xlsx, refusal):
    parts = parts_of(xlsx({"Hobby": [["Chess"]]}))
    parts[part] = parts[part].replace(end, element * limit + end)
    assert refusal(read_file, "pack.xlsx", zipped(parts)).cause == "too-intricate"


def test_the_number_of_sheets_is_limited(xlsx, refusal):
    data = xlsx({f"Sheet {number}": [] for number in range(MAX_SHEETS + 1)})
    assert refusal(read_file, "pack.xlsx", data).cause == "too-many-sheets"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "other-spreadsheet"),
        (
            zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": ""}),
            "other-spreadsheet",
        ),
        (zipped({"Index/Document.iwa": ""}), "other-spreadsheet"),
        (zipped({"word/document.xml": ""}), "unknown-kind"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"\xff\xd8\xff\xe0" + bytes(MAX_BYTES), "picture"),
        (b"\x00\x00\x00\x18ftypheic", "picture"),
        (b"%PDF-1.7", "unknown-kind"),
        (b'{"hobby": ["Chess"]}', "unknown-kind"),
        (random.Random(1).randbytes(2000), "unknown-kind"),
        (b"PK\x03\x04 cut short", "bad-workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_kinds_of_file_are_named_whatever_they_are_called(data, cause, refusal):
    assert refusal(read_file, "pack.csv", data).cause == cause


PIECES = [
    *"\n\n\n,,;\t|:\"-#=' \x00\u202e",
    "deck",
    "text",
    "en",
    "tags",
    "age",
    "id",
    "Хобби",
    "Пол",
    "fact",
    "1",
    "еда",
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from([None, Trait.BIOLOGY]))
def test_any_text_gives_clean_cards_or_a_refusal(text, deck):
    with contextlib.suppress(PackError):
        for cards in read_lines(text, deck).traits.values():
            assert all(wording.isprintable() and wording.strip() for card in cards for wording in card.text.values())
