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
_NUMBER = re.compile(r"(?<!\d)(\d{1,6})(?!\d| ?(?:й |м |месяц|недел|month|week|кг|kg|см|cm|г р|года? рожд))")
_BIRTH_YEAR = re.compile(r"\b(19|20)\d\d ?(г р|года? рожд)|\bborn (in )?\d+")


def sex_in(text: str) -> Sex | None:
    found = [sex for sex, pattern in _SEXES.items() if pattern.search(words(text))]
    return found[0] if len(found) == 1 else None


def age_in(text: str) -> int | None:
    plain = _BIRTH_YEAR.sub("", words(re.sub(r"(?<=\d)[ ,](?=\d{3}\b)", "", text)))
    numbers = _NUMBER.findall(plain)
    found = _YEARS.findall(plain) if len(numbers) != 1 else numbers
    # In "Woman, 34, 10 years a vegan" the years are not her age.
    if found and numbers and found[0] == numbers[0] and 1 <= int(found[0]) <= MAX_AGE:
        return int(found[0])
    return None


def is_pregnant(text: str) -> bool:
    return bool(_PREGNANT.search(words(text)))
