"""Workbooks, documents and archives. LibreOffice 7.4 saved the fixtures that are named after it."""

import random
import re
from pathlib import Path

import pytest

from shelter.packs import Paste, Upload, read_pack, read_pack_apart
from tests.packs.files import asked, cards, docx, ods, parts_of, read, warned, zipped

FIXTURES = Path(__file__).parent / "fixtures"
SHEET = "xl/worksheets/sheet{}.xml"
MANY = [["Колода", "Текст"], *(["Факт", f"Факт номер {number}"] for number in range(300))]


@pytest.mark.parametrize("suffix", ["xls", "ods", "docx", "odt"])
def test_what_libreoffice_saves_is_read_whatever_it_is_called(suffix):
    reading = read("pack.bin", (FIXTURES / f"libreoffice.{suffix}").read_bytes())
    assert cards(reading) == {"profession": ["Сварщик", "Пчеловод"], "baggage": ["Фонарик", "2048"], "hobby": ["Лото"]}
    assert any("Наш набор" in line.text for line in reading.lines)
    assert reading.refusal is None


def test_a_bold_line_is_a_heading_unless_the_whole_list_is_bold():
    bold = "<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>{}</w:t></w:r></w:p>".format
    reading = read("a.docx", docx(bold("Хобби"), "Лото", "Здоровье", bold("Суперсила"), "Полёт"))
    assert (cards(reading), asked(reading)) == ({"hobby": ["Лото", "Здоровье"]}, ["Суперсила"])
    assert cards(read("hobbies.docx", docx(bold("Лото"), bold("Го")))) == {"hobby": ["Лото", "Го"]}


def test_a_documents_text_is_what_word_shows():
    edited = "<w:p><w:r><w:t>Ло</w:t></w:r><w:del><w:r><w:delText>ж</w:delText></w:r></w:del><w:ins><w:r><w:t>то</w:t>"
    edited += "<w:br/><w:t>Го</w:t></w:r></w:ins></w:p>"
    heading = '<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Телосложение</w:t></w:r></w:p>'
    reading = read("a.docx", docx("Хобби", edited, "", "Багаж", [["1", "Нож"], ["2", "Соль"]], heading, "Добрый"))
    assert (cards(reading), asked(reading)) == ({"hobby": ["Лото", "Го"], "baggage": ["Нож", "Соль"]}, ["Телосложение"])


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (
            [["Профессия", "Хобби"], ["Врач", "Лото"]],
            [["Повар", "Го"]],
            {"profession": ["Врач", "Повар"], "hobby": ["Лото", "Го"]},
        ),
        (
            [["Текст", "Теги", "Колода"], ["Врач", "", "Профессия"]],
            [["Повар", "еда", "Профессия"]],
            {"profession": ["Врач", "Повар"]},
        ),
        ([["Профессия", "Теги"], ["Врач", "медицина"]], [["Повар"]], {"profession": ["Врач", "Повар"]}),
    ],
)
def test_a_second_sheet_goes_on_without_a_header(first, second, expected, xlsx):
    reading = read("a.xlsx", xlsx({"Лист1": first, "Лист2": second}))
    assert (cards(reading), warned(reading)) == (expected, ["sheet-goes-on"])


def test_every_other_sheet_is_asked_about_or_shown_as_skipped(xlsx):
    sheets = {"Лист1": [["Хобби"], ["Лото"]], "Лист2": [["Го"]], "Правила": [["Не спорить"]], "Факты": [["Спит"]]}
    reading = read("a.xlsx", xlsx(sheets, lambda book: setattr(book["Факты"], "sheet_state", "hidden")))
    assert (cards(reading), asked(reading)) == ({"hobby": ["Лото"]}, ["Лист2"])
    assert [line.text for line in reading.lines] == ["Хобби", "Го", "Не спорить", "Факты"]


def test_a_second_table_on_a_sheet_has_its_own_header():
    reading = read("a.csv", "Профессия;Хобби\nВрач;Лото\n;\nБагаж;Фобия\nНож;Пауки")
    assert cards(reading) == {"profession": ["Врач"], "hobby": ["Лото"], "baggage": ["Нож"], "phobia": ["Пауки"]}


@pytest.mark.parametrize(("columns", "rows"), [(0, 20_000), (1024, 0)])
def test_empty_rows_and_columns_do_not_count(columns, rows, xlsx):
    text = "".join(";".join(row) + ";" * columns + "\n" for row in MANY) + ";\n" * rows
    parts = parts_of(xlsx({"Лист1": MANY}))
    sheet = parts[SHEET.format(1)].replace(b"</row>", b'<c r="Z1" s="0"/>' * columns + b"</row>")
    empty = b"".join(b'<row r="%d"><c r="A%d" s="0"/></row>' % (row, row) for row in range(400, 400 + rows))
    parts[SHEET.format(1)] = sheet.replace(b"</sheetData>", empty + b"</sheetData>")
    assert len(read("a.csv", text).cards) == len(read("a.xlsx", zipped(parts)).cards) == 300


def test_sheets_that_are_formatted_to_the_last_row_are_read(xlsx):
    parts = parts_of(xlsx({"Лист1": MANY, "Хобби": [["Лото"]]}))
    empty = b'<row r="999999" ht="15"><c r="A999999" s="0"/></row>' * 1_048_000
    for name in map(SHEET.format, (1, 2)):
        parts[name] = parts[name].replace(b"</sheetData>", empty + b"</sheetData>")
    assert len(read("a.xlsx", zipped(parts)).cards) == 301


def test_a_workbook_with_a_picture_is_read_and_the_picture_is_named(xlsx):
    parts = parts_of(xlsx({"Хобби": [["Лото"]]})) | {"xl/media/image1.png": random.Random(1).randbytes(3_000_000)}
    reading = read("a.xlsx", zipped(parts))
    assert (cards(reading), warned(reading)) == ({"hobby": ["Лото"]}, ["pictures"])


def test_a_formula_without_its_value_is_not_lost_silently(xlsx):
    assert warned(read("a.xlsx", xlsx({"Хобби": [["Лото"], ['="Го"']]}))) == ["formulas"]
    parts = parts_of(ods([["Хобби", "Лото"], ["#REF!"]]))
    parts["content.xml"] = parts["content.xml"].replace(b'"string"><text:p>#', b'"error"><text:p>#')
    assert "formulas" in warned(read("a.ods", zipped(parts)))


def test_several_files_or_a_zip_of_them_make_one_pack(xlsx):
    files = {
        "Профессии.txt": "Врач".encode(),
        "b.xlsx": xlsx({"Хобби": [["Лото"]]}),
        "c.ods": ods([["Фобия", "Пауки"]]),
        "items.json": '["Нож"]'.encode(),
    }
    expected = {"profession": ["Врач"], "hobby": ["Лото"], "phobia": ["Пауки"], "baggage": ["Нож"]}
    assert cards(read_pack([Upload(*file) for file in files.items()])) == expected
    others = {"pack/README.txt": "Наш набор", "pack/cover.png": b"\x89PNG", "__MACOSX/pack/._b.xlsx": b"\0"}
    reading = read("pack.zip", zipped({f"pack/{name}": data for name, data in files.items()} | others))
    assert (cards(reading), reading.refusal) == (expected, None)
    assert others.keys() <= {line.text for line in reading.lines}


@pytest.mark.parametrize("encoding", ["cp866", "utf-8"])
def test_russian_names_in_a_zip_need_no_flag(encoding):
    name = "Хобби".encode(encoding)
    data = zipped({"x" * len(name) + ".txt": "Лото"})
    assert cards(read("a.zip", re.sub(b"x{%d}" % len(name), name, data))) == {"hobby": ["Лото"]}


def test_one_bad_file_does_not_hide_the_others():
    reading = read_pack([Upload("cover.png", b"\x89PNG"), Upload("jobs.json", b'["Vet'), Paste("Хобби: Лото")])
    assert (cards(reading), [fault.cause for fault in reading.faults]) == ({"hobby": ["Лото"]}, ["picture", "bad-json"])


async def test_a_server_gets_the_same_reading_from_another_process():
    sources, answers = (
        [Paste("Профессии\nВрач #медецина\n\nТелосложение\nЗлой\n\nДевиз:\nНе спать")],
        {"телосложение": "new-trait"},
    )
    assert await read_pack_apart(sources, answers) == read_pack(sources, answers)
