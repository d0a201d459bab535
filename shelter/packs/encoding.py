"""Turns a file's bytes into text, whichever program saved it."""

import codecs
import re

from shelter.packs.errors import PackError, Place
from shelter.packs.vocabulary import known_words

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_CYRILLIC_PAGES = ("cp1251", "mac_cyrillic", "cp866", "koi8_r")
_SAMPLE = 4096


def decode(data: bytes, file: str) -> str:
    """The text, with Unix line ends."""
    encoding = _encoding_of(data)
    text = re.sub(r"\r{1,2}\n|\r", "\n", data.decode(encoding, errors="replace"))
    sample = text[:_SAMPLE]
    if len(re.findall(r"[\x00-\x08\x0e-\x1a]", sample)) > 2 + len(sample) // 50:
        raise PackError("unknown-kind", Place(file))
    if "\ufffd" in text:
        raise PackError("bad-encoding", Place(file, line=text.count("\n", 0, text.index("\ufffd")) + 1))
    return text


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    sample = data[:_SAMPLE]
    # In UTF-16 the high byte of a Latin letter is 0, and of a Russian one 4.
    for encoding, high_bytes in (("utf-16-le", sample[1::2]), ("utf-16-be", sample[::2])):
        if high_bytes.count(0) + high_bytes.count(4) > len(high_bytes) * 0.7:
            return encoding
    as_utf8 = data.decode("utf-8", errors="replace")
    broken = as_utf8.count("\ufffd")
    beyond_ascii = len(as_utf8) - len(as_utf8.encode("ascii", errors="ignore"))
    if broken * 2 <= beyond_ascii:
        return "utf-8"
    # Russian words are runs of high bytes, where Western accents stand alone.
    if not re.search(rb"[\xc0-\xff]{3}|[\x80-\xaf]{3}", data):
        return "cp1252"
    return max(_CYRILLIC_PAGES, key=lambda page: known_words(sample.decode(page, errors="replace")))
