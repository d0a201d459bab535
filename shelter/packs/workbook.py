"""Opens an XLSX workbook within the limits, however little it weighs packed."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator

from shelter.packs.errors import PackError, Place
from shelter.packs.limits import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_OTHER_ELEMENTS,
    MAX_ROWS,
    MAX_SHEETS,
    MAX_UNPACKED_BYTES,
)
from shelter.packs.sheet import Row, filled_row

_MAX_PARTS = 500
_CELL = re.compile(rb"<(?:\w{1,9}:)?(?:row|c|v)[ />]")
# Empty cells cost time too. This allows for one sheet that is formatted down to its millionth row.
_MAX_CELLS_WALKED = 1_500_000

# It warns of styles and extensions that it drops, none of which hold cards.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def read_sheets(data: bytes, file: str) -> dict[str, list[Row]]:
    """The filled rows of each visible sheet, by its name."""
    sheets: dict[str, list[Row]] = {}
    try:
        for name, row in _filled_rows(_unpacked(data, file), file):
            sheets.setdefault(name, []).append(row)
    except PackError:
        raise
    except Exception as error:  # A damaged workbook makes openpyxl raise nearly anything.
        raise PackError("bad-workbook", Place(file)) from error
    return sheets


def _unpacked(data: bytes, file: str) -> io.BytesIO:
    """A copy without compression, since openpyxl would inflate a part whole even if its stated size is a lie."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as plain:
        parts = archive.infolist()
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise PackError("unpacks-too-large", Place(file), megabytes=MAX_UNPACKED_BYTES // 1_000_000)
        if "xl/workbook.xml" not in archive.namelist():
            is_other_sheet = any(re.match(r"content\.xml|Index[/.]|xl/", name) for name in archive.namelist())
            raise PackError("other-spreadsheet" if is_other_sheet else "unknown-kind", Place(file))
        cells = others = 0
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise PackError("bad-workbook", Place(file))
            with archive.open(part) as packed:
                content = packed.read(part.file_size)
            if len(re.findall(rb"[<:]sheet\s", content)) > MAX_SHEETS:
                raise PackError("too-many-sheets", Place(file), limit=MAX_SHEETS)
            found = len(_CELL.findall(content)) if b"sheetData" in content else 0
            cells += found
            others += content.count(b"<") - content.count(b"</") - found
            if cells > MAX_CELLS or others > MAX_OTHER_ELEMENTS:
                raise PackError("too-intricate", Place(file))
            plain.writestr(part.filename, content)
    return copy


def _filled_rows(archive: io.BytesIO, file: str) -> Iterator[tuple[str, Row]]:
    # Importing it takes longer than loading the built-in pack, and most servers never see a workbook.
    from openpyxl import load_workbook

    cells_walked = characters = 0
    for sheet in load_workbook(archive, read_only=True, data_only=True, keep_links=False).worksheets:
        if sheet.sheet_state != "visible":
            continue
        # Programs state a sheet's size wrongly in both directions.
        sheet.reset_dimensions()
        for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
            cells_walked += len(values) + 1
            if cells_walked > _MAX_CELLS_WALKED:
                raise PackError("too-far", Place(file, sheet.title), rows=MAX_ROWS, columns=MAX_COLUMNS)
            if values.count(None) == len(values):
                continue
            cells = [_as_text(value) for value in values]
            # One shared string can fill any number of cells.
            characters += sum(map(len, cells))
            if characters > MAX_BYTES:
                raise PackError("too-large", Place(file), megabytes=MAX_BYTES // 1_000_000)
            if row := filled_row(number, cells, Place(file, sheet.title, number)):
                yield sheet.title, row


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    # Excel writes a control character, such as a pasted line end, as _x000D_.
    return "" if value is None else re.sub(r"_x00[01][0-9A-F]_", " ", str(value))
