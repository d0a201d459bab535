"""Card packs as data, and everything that reads, checks and writes them."""

from shelter.packs.decks import Deck, Decks, check_playable, combine
from shelter.packs.errors import PackError
from shelter.packs.limits import MAX_BYTES, MAX_CARDS, MAX_TEXT, MAX_UNPACKED_BYTES
from shelter.packs.reading import SUFFIXES, installed_packs, read_file, read_lines, read_path
from shelter.packs.shipped import builtin_pack

__all__ = [
    "MAX_BYTES",
    "MAX_CARDS",
    "MAX_TEXT",
    "MAX_UNPACKED_BYTES",
    "SUFFIXES",
    "Deck",
    "Decks",
    "PackError",
    "builtin_pack",
    "check_playable",
    "combine",
    "installed_packs",
    "read_file",
    "read_lines",
    "read_path",
]
