"""Turn written text into what an engine can pronounce."""

import re
import unicodedata

import regex
from anyascii import anyascii

from shelter.i18n.speech import SPEECH
from shelter.i18n.translator import FALLBACK_LANGUAGE
from shelter.narration.speech.numbers import spell_numbers

STRESS = "\u0301"
NEAREST = {letter: own for speech in SPEECH.values() for letter, own in speech.nearest.items()}
IN_LATIN = {ord(letter): latin for speech in SPEECH.values() for letter, latin in speech.in_latin.items()}
OWN_LETTER = {language: regex.compile(rf"\p{{{speech.script}}}") for language, speech in SPEECH.items()}


def speakable(text: str, language: str) -> str:
    """Letters and pauses only, with numbers in words. Empty if nothing is left to say."""
    letters = SPEECH[language].letters + SPEECH[language].letters.upper()
    text = re.sub(r" ?[()]", ", ", re.sub('[«»“”"]', "", unicodedata.normalize("NFKC", text).replace("’", "'")))
    text = spell_numbers(re.sub(rf"[^\x00-\x7f{letters}]", lambda char: _letter(char[0]), text), language)
    # A voice would read out the name of each letter that is not its own.
    text = re.sub(rf"[^\W\x00-\x7f{letters}]+", lambda run: _cased(run[0], run[0].lower().translate(IN_LATIN)), text)
    text = re.sub(f"[^A-Za-z0-9{letters} .,:;!?'—-]", " ", text)
    text = re.sub(r"[ ,]+(?=[.,:;!?])|(?<=[.,:;!?]),|^,", "", " ".join(text.split())).strip(" ,")
    return text if any(map(str.isalnum, text)) else ""


def language_of(text: str, reader: str) -> str:
    """A pack may be in another language, whose voice says it better. Any voice copes with a few Latin words."""
    found = {x: len(OWN_LETTER[x].findall(text)) for x in (reader, FALLBACK_LANGUAGE, *SPEECH)}
    most = max(found, key=found.__getitem__)
    return reader if found[reader] and SPEECH[most].script == "Latin" else most


def _letter(char: str) -> str:
    """The nearest that some voice knows. What is not a letter stays as it is."""
    if unicodedata.category(char)[0] not in "LM":
        return char
    known = NEAREST.get(char.lower(), char.lower())
    return _cased(char, known) if ord(known[0]) in IN_LATIN else re.sub("[^A-Za-z]", "", anyascii(char))


def _cased(model: str, word: str) -> str:
    return word.capitalize() if model[0].isupper() else word
