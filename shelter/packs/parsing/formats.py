"""Tells a file's format from its content, whatever it is called, and hands it to that format's reader."""

import re
from pathlib import PurePosixPath

import chardet

from shelter.packs.deck_names import deck_like, deck_mentioned, deck_named, is_other_trait
from shelter.packs.decks import Deck
from shelter.packs.errors import PackError, Place
from shelter.packs.limits import MAX_BYTES, MAX_FILES, MAX_UPLOAD_BYTES
from shelter.packs.parsing.collector import Collector
from shelter.packs.parsing.json_cards import JsonCards
from shelter.packs.parsing.layout import read_blocks, read_rows, read_workbook
from shelter.packs.parsing.list_items import names_a_deck
from shelter.packs.parsing.questions import Target, Unknown
from shelter.packs.readers import archive as zips
from shelter.packs.readers.delimited import decorations, split_rows
from shelter.packs.readers.docx_odt import DOCX_BODY, ODT_BODY, read_document
from shelter.packs.readers.json_format import looks_like_json, parse_json
from shelter.packs.readers.ods_xls import XLS_SIGNATURE, read_ods, read_xls
from shelter.packs.readers.toml_format import looks_like_toml, read_toml
from shelter.packs.readers.xlsx import read_sheets
from shelter.packs.readers.yaml_format import parse_yaml
from shelter.packs.result import Note, Topic
from shelter.packs.text import clean, words
from shelter.packs.vocabulary import is_aside

SUFFIXES = (".toml", ".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".docx", ".odt", ".json", ".yaml", ".yml", ".zip")
LIMITS = (
    "too-many-cards",
    "too-many-lines",
    "too-many-questions",
    "too-many-files",
    "too-many-own-traits",
    "unpacks-too-large",
    "too-heavy",
)
"""Refusals that hold for the whole pack, whichever file went past the limit."""

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1251", "cp1252", "mac-cyrillic", "cp866", "koi8-r"),
)
"""A list of three short words is too little to choose among all the world's code pages."""
_REFUSED = {
    "picture": re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\x00...ftyp|II\*\x00|MM\x00\*", re.DOTALL),
    "other-archive": re.compile(rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b\x08"),
    "unknown-kind": re.compile(rb"(?i)(\xef\xbb\xbf)?\s*+(%PDF|\{\\rtf|<(\?xml|!doctype|html))"),
}
_NOT_OF_THE_PACK = re.compile(r"(^|/)(\.|~\$|__MACOSX/|readme|licen[cs]e|requirements\.txt|thumbs\.db)", re.IGNORECASE)
_GAME = ("bunker", "бункер", "shelter", "убежище")
_ARCHIVES_DEEP = 2


def is_part_of_a_pack(path: str) -> bool:
    """In a folder or an archive. Hidden files, Excel's lock files and a README are not."""
    return not _NOT_OF_THE_PACK.search(path) and path.lower().endswith(SUFFIXES)


def decode(data: bytes, file: str) -> str:
    """The text, with Unix line ends."""
    found = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS, no_match_encoding=None)
    if found["encoding"] is None:
        raise PackError("unknown-kind", Place(file))
    return re.sub(r"\r{1,2}\n|\r", "\n", data.decode(found["encoding"], errors="replace"))


class Files:
    """Reads the files and pastes of one pack, within the limits that they share."""

    def __init__(self, out: Collector) -> None:
        self._out = out
        self._allowance = zips.Allowance()
        self._count = 0

    def read_paste(self, text: str, deck: Deck | None) -> None:
        _check_size(len(text.encode(errors="replace")), Place())
        text = re.sub("\r\n|[\r\u2028\u2029]", "\n", text.lstrip("\ufeff"))
        self._read_text(text, None, deck or Unknown("", Topic.LINES, Note("no-deck-list", Place())))

    def read_among_others(self, path: str, data: bytes, depth: int = 0) -> None:
        """One bad file does not keep the others from being read."""
        try:
            self.read(path, data, depth)
        except PackError as error:
            if error.cause in LIMITS:
                raise
            self._out.fault(error.place.file or path, error)

    def read(self, path: str, data: bytes, depth: int = 0) -> None:
        name = clean(PurePosixPath(path.replace("\\", "/")).name) or "?"
        self._count += 1
        if self._count > MAX_FILES:
            raise PackError("too-many-files", Place(name), limit=MAX_FILES)
        for cause, signature in _REFUSED.items():
            if signature.match(data):
                raise PackError(cause, Place(name))
        is_binary = data.startswith((*zips.SIGNATURES, XLS_SIGNATURE))
        if is_binary and len(data) > MAX_UPLOAD_BYTES:
            raise PackError("upload-too-large", Place(name), megabytes=MAX_UPLOAD_BYTES // 1_000_000)
        if not is_binary:
            _check_size(len(data), Place(name))
        target = self._named_after(name, PurePosixPath(path).parent.name if depth else "")
        if data.startswith(XLS_SIGNATURE):
            sheets, lacks_values = read_xls(data, name)
            if lacks_values:
                self._out.warn("read-warn-formulas", Place(name))
            read_workbook(sheets, name, target, self._out)
        elif is_binary:
            self._read_archive(zips.Archive(data, name, self._allowance), target, depth)
        else:
            self._read_text(decode(data, name), name, target)

    def _named_after(self, file: str, folder: str) -> Target:
        stem = PurePosixPath(file).stem
        if deck := deck_named(stem):
            return deck
        by_folder = None if is_other_trait(stem) or words(folder) in _GAME else deck_named(folder)
        if deck := deck_like(stem) or by_folder:
            self._out.warn("read-warn-name-taken", Place(file), text=stem, deck=deck)
            return deck
        return Unknown(stem, Topic.FILE, Note("unknown-deck-file", Place(file)), deck_mentioned(stem))

    def _read_text(self, text: str, file: str | None, target: Target) -> None:
        suffix = PurePosixPath(file or "").suffix.lower()
        if looks_like_toml(text) or (suffix == ".toml" and "=" in text):
            for draft in list(read_toml(text, file)):
                self._out.add_draft(draft)
        elif file and suffix in (".yaml", ".yml"):
            JsonCards(file, self._out).read(parse_yaml(text, file), _unless_the_game(target, file))
        elif looks_like_json(text) or (suffix == ".json" and text.lstrip().startswith(("[", "{"))):
            JsonCards(file, self._out).read(parse_json(text, file), _unless_the_game(target, file))
        else:
            rows = split_rows(text, file)
            for line, place in decorations(text, file):
                self._out.skip(line, place, "read-skip-markup")
            read_rows(rows, _unless_the_game(target, file) if names_a_deck(rows) else target, self._out)

    def _read_archive(self, archive: zips.Archive, target: Target, depth: int) -> None:
        file, out = archive.file, self._out
        kind = archive.read("mimetype") if "mimetype" in archive.parts else b""
        if "xl/workbook.xml" in archive.parts or b"opendocument.spreadsheet" in kind:
            sheets, lacks_values = read_ods(archive) if kind else read_sheets(archive)
            if lacks_values:
                out.warn("read-warn-formulas", Place(file))
            rows = [row for sheet in sheets for row in sheet.rows]
            is_bare = len(sheets) == 1 and all(len(row.filled) == 1 for row in rows) and not names_a_deck(rows)
            read_workbook(sheets, file, target if is_bare else _unless_the_game(target, file), out)
        elif DOCX_BODY in archive.parts or (b"opendocument.text" in kind and ODT_BODY in archive.parts):
            blocks = read_document(archive, DOCX_BODY if DOCX_BODY in archive.parts else ODT_BODY)
            read_blocks(blocks, _unless_the_game(target, file), out)
        elif any(re.match(r"Index[/.]|xl/", name) for name in archive.parts):
            raise PackError("other-spreadsheet", Place(file))
        elif kind or "[Content_Types].xml" in archive.parts or depth >= _ARCHIVES_DEEP:
            raise PackError("unknown-kind", Place(file))
        else:
            return self._read_files(archive, depth)
        if any(zips.PICTURE.search(name) and "thumbnail" not in name.lower() for name in archive.parts):
            out.warn("read-warn-pictures", Place(file))
        return None

    def _read_files(self, archive: zips.Archive, depth: int) -> None:
        for path in sorted(archive.parts):
            if is_part_of_a_pack(path) and not is_aside(PurePosixPath(path).stem or "-x"):
                self.read_among_others(path, archive.read(path), depth + 1)
            else:
                self._out.skip(path, Place(archive.file), "read-skip-file")


def _unless_the_game(target: Target, file: str | None) -> Target:
    """A file called «Бункер» is named after the game more often than after the bunker's features."""
    stem = PurePosixPath(file or "").stem
    if words(stem) not in _GAME:
        return target
    return Unknown(stem, Topic.FILE, Note("unknown-deck-file", Place(file)), Deck.FEATURE)


def _check_size(size: int, place: Place) -> None:
    if size > MAX_BYTES:
        raise PackError("too-large", place, megabytes=MAX_BYTES // 1_000_000)
