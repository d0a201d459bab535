"""How large a pack may be. docs/packs.md states the same figures."""

MAX_BYTES = 1_000_000
"""Of one file or one paste."""
MAX_UNPACKED_BYTES = 8_000_000
"""Of all that a workbook's archive holds. Google Sheets spends half a megabyte on a sheet's empty cells."""
MAX_CELLS = 250_000
"""That a workbook stores, empty but formatted ones included."""
MAX_OTHER_ELEMENTS = 60_000
"""A workbook's strings, styles and the like, each of which takes openpyxl several times as long as a cell."""
MAX_SHEETS = 30
MAX_ROWS = 10_000
"""The last row or line that may hold anything."""
MAX_COLUMNS = 50
MAX_CARDS = 3_000

MAX_TEXT = 120
"""Characters in a trait, a feature or a title."""
MAX_STORY = 1_200
"""Characters in a story or an ending."""
MAX_ID = 80
MAX_AGE = 100_000
"""Elves get old."""
