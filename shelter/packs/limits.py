"""How large a pack may be. docs/packs.md states the same figures."""

MAX_BYTES = 1_000_000
"""Of one text file or one paste, and of the text in any other file."""
MAX_UPLOAD_BYTES = 20_000_000
"""Of all the files of one pack together. Workbooks and documents carry pictures, which are never unpacked."""
MAX_FILES = 100
"""Of one pack, those in archives included."""
MAX_UNPACKED_BYTES = 8_000_000
"""Of all that is unpacked from a workbook, a document or an archive, not counting a worksheet's empty cells."""
MAX_SCANNED_BYTES = 300_000_000
"""Of a workbook's sheets with their empty cells. One that is formatted down to its last row takes about 100 MB."""
MAX_CELLS = 250_000
"""Elements of rows, cells and values in a workbook, not counting the empty ones."""
MAX_OTHER_ELEMENTS = 60_000
"""A workbook's strings, styles and the like, each of which takes openpyxl several times as long as a cell."""
MAX_SHEETS = 30
MAX_ROWS = 10_000
"""The last row or line that may hold anything."""
MAX_COLUMNS = 50
MAX_CARDS = 3_000
MAX_CHARACTERS = 850_000
"""Of all the texts of a pack in the editor, which leaves its workbook within `MAX_BYTES`."""
MAX_LINES = 20_000
"""Lines, cells and values that are not cards."""
MAX_QUESTIONS = 500
MAX_DEPTH = 20
"""Of JSON or YAML."""
MAX_SECONDS = 30
MAX_MEMORY = 1_500_000_000
"""The address space of the process that reads a pack, where the system can limit it."""

MAX_TEXT = 120
"""Characters in a trait, a feature or a title."""
MAX_STORY = 1_200
"""Characters in a story or an ending."""
MAX_LINE = 300
"""Characters in a card's own line for the epilogue, or in an action card's text."""
MAX_OWN_TRAITS = 20
"""In one pack. A game deals fewer."""
MAX_TRAIT_NAME = 40
MAX_ID = 80
MAX_AGE = 100_000
"""Elves get old."""
