"""Reads the two sheets that only our workbook has: action cards, and the built-in cards that are switched off."""

from collections.abc import Callable, Iterator

from shelter.i18n.translator import LANGUAGES
from shelter.packs.card_rows import EFFECT, CardRow, action_of, builtin_cards
from shelter.packs.errors import PackError
from shelter.packs.parsing.collector import Collector
from shelter.packs.sheet import Row, Sheet
from shelter.packs.vocabulary import Column, Part

SWITCHED_OFF = "switched_off"
ACTION_COLUMNS = (*LANGUAGES, EFFECT, *(f"{Part.STORY}_{each}" for each in LANGUAGES), Column.MATURE, Column.ID)
OFF_COLUMNS = (SWITCHED_OFF, *LANGUAGES)


def own_sheet_reader(sheet: Sheet) -> Callable[[Sheet, Collector], None] | None:
    """They are known by their headers, since their names are in the language of whoever downloaded them."""
    names = set(map(str.lower, sheet.rows[0].filled)) if sheet.rows else set()
    if EFFECT in names and names <= set(ACTION_COLUMNS):
        return _read_actions
    return _read_switched_off if SWITCHED_OFF in names else None


def _read_actions(sheet: Sheet, out: Collector) -> None:
    for row, cells in _body(sheet, out):
        try:
            if "" in cells:
                raise PackError("extra-cell", row.place, text=cells[""])
            out.add_action(action_of(cells, row.place), row.place)
        except PackError as error:
            if error.cause == "too-many-cards":
                raise
            out.fault(row.text, error)


def _read_switched_off(sheet: Sheet, out: Collector) -> None:
    for row, cells in _body(sheet, out):
        deck, _, card_id = cells.get(SWITCHED_OFF, "").partition(":")
        if (deck, card_id) in builtin_cards():
            out.switch_off(cells[SWITCHED_OFF], row.text, row.place)
        else:
            out.skip(row.text, row.place, "editor-line-not-built-in")


def _body(sheet: Sheet, out: Collector) -> Iterator[tuple[Row, CardRow]]:
    header, *rows = sheet.rows
    out.heading(header.text, header.place, "read-line-header")
    for row in rows:
        yield row, {header[index].lower(): cell for index, cell in enumerate(row.cells) if cell}
