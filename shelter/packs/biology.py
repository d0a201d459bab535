"""Reads sex and age from a card such as «Женщина, 34 года» or "M 52". What is in doubt stays unknown."""

import re

from shelter.packs.limits import MAX_AGE
from shelter.packs.text import words
from shelter.rules.pack import Sex

_SEXES = {
    Sex.FEMALE: re.compile(
        r"\b(женщина|женский|жен|девушка|девочка|бабушка|старушка|дама|мать|беременна|беременная"
        r"|woman|female|girl|lady|grandma|grandmother|mother|pregnant)\b|^[жfw] ?\d|\d ?[жf]$|^[жf]$"
    ),
    Sex.MALE: re.compile(
        r"\b(мужчина|мужской|муж|мужик|парень|юноша|мальчик|дед|дедушка|старик|отец"
        r"|man|male|guy|boy|gentleman|grandpa|grandfather|father)\b|^[мm] ?\d|^\d+ ?[мm]$|^[мm]$"
    ),
}
_PREGNANT = re.compile(r"(?<!\bне )(?<!\bnot )\b(беременна|беременная|pregnant)\b")
_YEARS = re.compile(r"(?<!\d)(\d{1,6}) ?(?:лет|год|г\b|year|yrs?\b|y ?o\b)")
_NUMBER = re.compile(r"(?<!\d)(\d{1,6}) ?[мжmf]?$")
_BIRTH_YEAR = re.compile(r"\b(19|20)\d\d ?(г р|года? рожд)|\bborn (in )?\d+")


def sex_in(text: str) -> Sex | None:
    for phrase in _phrases(text):
        if found := [sex for sex, pattern in _SEXES.items() if pattern.search(phrase)]:
            return found[0] if len(found) == 1 else None
    return None


def age_in(text: str) -> int | None:
    for phrase in _phrases(text):
        # A number without "years" is an age only where it stands nearly alone.
        found = _YEARS.search(phrase) or (_NUMBER.search(phrase) if len(phrase.split()) <= 3 else None)
        if found and not _BIRTH_YEAR.search(phrase):
            return int(found[1]) if 1 <= int(found[1]) <= MAX_AGE else None
    return None


def is_pregnant(text: str) -> bool:
    return bool(_PREGNANT.search(words(text)))


def _phrases(text: str) -> list[str]:
    """The first phrase that tells is believed: in "Woman, 34, 10 years a vegan" she is not ten."""
    without_digit_groups = re.sub(r"(?<=\d)[ ,](?=000\b)", "", text)
    return [words(phrase) for phrase in re.split(r"[,;(/]", without_digit_groups)]
