"""Turn written text into what an engine can pronounce."""

import re
import unicodedata
from functools import lru_cache

from num2words import num2words

STRESS = "\u0301"
LONGEST_NUMBER = 9

CYRILLIC = re.compile("[\u0400-\u04ff]")
LATIN = re.compile("[A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f]")
NOT_SPEECH = re.compile(f"(?!{CYRILLIC.pattern}|{LATIN.pattern})[^0-9 .,:;!?'—{STRESS}-]")
NUMBER = re.compile(r"([0-9]{1,3}(?:[ ,][0-9]{3})+(?![0-9])|[0-9]+)(?= ([а-яё\u0301]{3,})|)")

IN_LATIN = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфыэіґў", "abvgdeziyklmnoprstufyeigw", strict=True))
    | {"ё": "yo", "ж": "zh", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "yu", "я": "ya"}
    | {"ъ": "", "ь": "", "ї": "yi", "є": "ye"}
)


def speakable(text: str, language: str) -> str:
    """Letters and pauses only, with numbers in words. Empty if nothing is left to say."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    text = NOT_SPEECH.sub(" ", re.sub('[«»“”"]', "", text))
    text = NUMBER.sub(lambda number: f" {_in_words(number[1], number[2] or '', language)} ", text)
    if language != "ru":
        # An English voice would read out the name of each Cyrillic letter.
        text = re.sub(f"{CYRILLIC.pattern}+", lambda word: word[0].lower().translate(IN_LATIN).capitalize(), text)
        text = CYRILLIC.sub("", text)
    text = re.sub(r" (?=[.,:;!?])", "", " ".join(text.split()))
    return text if any(map(str.isalpha, text)) else ""


@lru_cache(maxsize=2048)
def speakable_name(name: str, language: str) -> str:
    """Empty for a name with no letter that the engines know, such as an emoji and its namesake's number."""
    name = unicodedata.normalize("NFKC", name)
    if not (CYRILLIC.search(name) or LATIN.search(name)):
        return ""
    # Engines spell out a word in capitals.
    return speakable(re.sub("[.,:;!?—]", " ", name.title() if name.isupper() else name), language)


def language_of(text: str, reader: str) -> str:
    """A pack may be in one language only, and its text is then better said by that language's voice."""
    cyrillic, latin = len(CYRILLIC.findall(text)), len(LATIN.findall(text))
    if reader == "ru":
        return "en" if latin and not cyrillic else reader
    return "ru" if cyrillic > latin else reader


def _in_words(digits: str, noun: str, language: str) -> str:
    digits = re.sub("[ ,]", "", digits)
    if len(digits) > LONGEST_NUMBER:
        return " ".join(_in_words(digit, "", language) for digit in digits)
    if language != "ru":
        return str(num2words(int(digits), lang=language))
    return str(num2words(int(digits), lang="ru", gender=_gender(digits[-1], noun)))


def _gender(last_digit: str, noun: str) -> str:
    """Only «один» and «два» have a gender, which the ending of the noun tells: одна минута, одно место."""
    if last_digit == "1" and noun.endswith(("о", "е", "ё")):
        return "n"
    feminine = {"1": ("а", "я"), "2": ("ы", "и")}.get(last_digit, ())
    return "f" if noun.endswith(feminine) else "m"
