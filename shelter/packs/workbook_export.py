"""Writes a whole pack as a workbook that reads back without loss."""

import io
from collections.abc import Mapping, Sequence

from shelter.i18n.translator import LANGUAGES
from shelter.packs.card_rows import CardRow, builtin_cards, cards_by_key, row_of
from shelter.packs.deck_names import deck_named
from shelter.packs.decks import ACTION, Deck, Decks, face
from shelter.packs.errors import say
from shelter.packs.parsing.own_sheets import ACTION_COLUMNS, OFF_COLUMNS, SWITCHED_OFF
from shelter.packs.sheet import escape, unescape
from shelter.packs.vocabulary import EXPORTED_COLUMNS, Part

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MARGIN, WIDEST = 3, 60
"""Of a column, in characters."""

_CARD_COLUMNS = (*EXPORTED_COLUMNS, *(f"{part}_{language}" for part in Part for language in LANGUAGES))


def to_workbook(decks: Decks, language: str) -> bytes:
    """`language` is that of the names of sheets and decks."""
    cards, actions = list[CardRow](), list[CardRow]()
    names = {deck.value: deck_heading(deck, language) for deck in Deck}
    for (deck, _), card in cards_by_key(decks).items():
        (actions if deck == ACTION else cards).append(row_of(names.get(deck, deck), card))
    ours = {":".join(key): card for key, card in builtin_cards().items()}
    off = [{SWITCHED_OFF: key, **face(ours[key])} for key in decks.off if key in ours]
    sheets = {say(language, "packs-sheet"): _table(_CARD_COLUMNS, cards)}
    if actions:
        sheets[say(language, "editor-sheet-actions")] = _table(ACTION_COLUMNS, actions)
    if off:
        sheets[say(language, "editor-sheet-off")] = _table(OFF_COLUMNS, off)
    return write_workbook(sheets)


def deck_heading(deck: str, language: str) -> str:
    """Its name in that language, if the readers know it by that name."""
    name = say(language, f"name-{deck}")
    return name if deck_named(name) == deck else str(deck)


def write_workbook(sheets: Mapping[str, Sequence[Sequence[str | int]]]) -> bytes:
    """Each sheet's first row is its header. A string stays text, whatever it begins with."""
    # Imported late: it would add a tenth to the server's start, and to its memory.
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        widths: dict[int, int] = {}
        for row_number, row in enumerate(rows, 1):
            for number, text in enumerate(row, 1):
                if isinstance(text, int):
                    sheet.cell(row_number, number, text)
                elif text:
                    cell = sheet.cell(row_number, number, text)
                    cell.data_type = "s"
                    # Without this, Excel would take it for a formula or a number once the cell is edited.
                    cell.quotePrefix = not text[0].isalpha()
                    widths[number] = max(widths.get(number, 0), len(text))
        for number, width in widths.items():
            sheet.cell(1, number).font = Font(bold=True)
            sheet.column_dimensions[get_column_letter(number)].width = min(width, WIDEST) + MARGIN
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _table(columns: Sequence[str], rows: Sequence[CardRow]) -> list[list[str]]:
    return [list(map(str, columns)), *([_readable(row.get(column, "")) for column in columns] for row in rows)]


def _readable(text: str) -> str:
    """Reading takes an apostrophe off a formula, so one that is part of the text is doubled."""
    return text if unescape(text) == text else escape(text)
