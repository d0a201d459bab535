"""A grid of cleaned cells: what a CSV file, a worksheet and a paste all become."""

import re
from collections.abc import Iterable

from msgspec import Struct, structs

from shelter.packs.errors import PackError, Place
from shelter.packs.limits import MAX_COLUMNS, MAX_ROWS, MAX_STORY
from shelter.packs.text import clean

# A spreadsheet runs a cell that starts with one of these. A Russian Excel also starts a new cell at every semicolon.
_FORMULA = r"(?='*[=+\-@＝＋－＠])"
_CELL_START = r"(^|; ?)"


class Row(Struct, frozen=True):
    number: int
    cells: tuple[str, ...]
    place: Place

    def __getitem__(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def at(self, index: int) -> Place:
        """The place of one cell, with its column lettered as spreadsheets do."""
        first, last = divmod(index, 26)
        return structs.replace(self.place, column=(chr(64 + first) if first else "") + chr(65 + last))


def filled_row(number: int, cells: Iterable[str], place: Place) -> Row | None:
    """None for an empty row."""
    # What is cut off a cell here would only make it longer than too long.
    cleaned = [cell and unescape(clean(cell.strip()[: 2 * MAX_STORY])) for cell in cells]
    while cleaned and not cleaned[-1]:
        cleaned.pop()
    if not cleaned:
        return None
    if number > MAX_ROWS or len(cleaned) > MAX_COLUMNS:
        raise PackError("too-far", place, rows=MAX_ROWS, columns=MAX_COLUMNS)
    return Row(number, tuple(cleaned), place)


def escape(cell: str) -> str:
    """Keeps a spreadsheet from taking the text for a formula."""
    return re.sub(_CELL_START + _FORMULA, r"\1'", cell)


def unescape(cell: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", cell) if "'" in cell else cell
