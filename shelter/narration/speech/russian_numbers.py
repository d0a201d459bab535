"""An engine would read «1 минута» as «один минута», so the words around a Russian number decide its form.

A noun's spelling does not tell its gender («дверь», «день»), so it is looked up in pymorphy's dictionary.
"""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from num2words import num2words
from pymorphy3 import MorphAnalyzer

DICTIONARY = MorphAnalyzer()
CASES = {
    "nomn": "nominative",
    "accs": "accusative",
    "gent": "genitive",
    "loct": "prepositional",
    "datv": "dative",
    "ablt": "instrumental",
}
"""pymorphy's names and num2words', likeliest first."""
SECOND_CASES = {"gen2": "gent", "loc2": "loct", "acc2": "accs"}
GENDERS = {"femn": "f", "neut": "n"}
GOVERNED = {
    **dict.fromkeys(re.findall(r"\w+", "до от из у без для около после кроме вместо против среди свыше"), ("gent",)),
    **dict.fromkeys(("более", "менее", "больше", "меньше", "старше", "младше", "моложе"), ("gent",)),
    **dict.fromkeys(("с", "со"), ("gent", "ablt")),
    **dict.fromkeys(("в", "во", "на"), ("accs", "loct")),
    **dict.fromkeys(("о", "об", "при"), ("loct",)),
    **dict.fromkeys(("за", "под"), ("accs", "ablt")),
    **dict.fromkeys(("над", "перед", "между"), ("ablt",)),
    **dict.fromkeys(("к", "ко"), ("datv",)),
    **dict.fromkeys(("через", "про"), ("accs",)),
    "по": ("accs", "datv"),
}
"""The cases that each preposition takes, likeliest first."""
MONTH = re.compile(r" (январ|феврал|март|апрел|ма|июн|июл|август|сентябр|октябр|ноябр|декабр)[ая]\b")
YEAR = re.compile(r" год[ау]?\b")


class Form(NamedTuple):
    case: str = "nomn"
    gender: str = "m"
    plural: bool = False
    animate: bool = False

    def options(self, to: str) -> dict[str, str | bool]:
        plural = self.plural and to == "ordinal"
        return self._asdict() | {"to": to, "case": CASES[self.case], "plural": plural}


def form(digits: str, ending: str | None, before: str, after: str) -> dict[str, str | bool]:
    """num2words' options for these digits. `ending` is what was written after them, such as «-е»."""
    count, after = int(digits[-9:]), after.replace("\u0301", "")
    preposition = re.search(r"(\w+) $", before)
    cases = GOVERNED.get(preposition[1].lower(), ()) if preposition else ()
    nouns = sorted(_noun_forms(after), key=lambda noun: [*cases, *CASES].index(noun.case))
    if ending:
        return _with_ending(count, ending.lstrip("-"), cases, nouns)
    if re.match("-[а-яё]", after):
        # «Пяти-летний», but «одно-комнатный» and «сто-летний».
        return (Form(gender="n") if _ends_in_one(count) or count in (90, 100) else Form("gent")).options("cardinal")
    if 0 < count <= 31 and MONTH.match(after):
        return Form(cases[0] if cases else "nomn", "n").options("ordinal")
    if nouns and 1000 < count < 2200 and YEAR.match(after):
        return nouns[0].options("ordinal")
    return _cardinal(count, cases, nouns).options("cardinal")


def _ends_in_one(count: int) -> bool:
    return count % 10 == 1 and count % 100 != 11


def _cardinal(count: int, cases: tuple[str, ...], nouns: list[Form]) -> Form:
    usual = Form(cases[0] if cases else "nomn")
    if _ends_in_one(count):
        # One agrees with its noun as an adjective does.
        return next((noun for noun in nouns if not noun.plural), usual)
    # Other numbers put their noun in the genitive, unless they are in an oblique case together.
    oblique = [noun for noun in nouns if noun.plural and noun.case in ("loct", "datv", "ablt")]
    if oblique and all(noun.case != "gent" for noun in nouns):
        return oblique[0]
    counted = [noun for noun in nouns if noun.case == "gent"]
    return usual._replace(gender=counted[0].gender if counted else "m")


def _with_ending(count: int, ending: str, cases: tuple[str, ...], nouns: list[Form]) -> dict[str, str | bool]:
    """The first form that is spelled so: its noun's, or else the likeliest."""
    is_decade = count % 10 == 0 and count % 100 > 10
    if ending == "ти" or (ending in ("х", "ми") and count % 10):
        # «До 3-х» and «с 7-ми» are not ordinals, whatever the grammar books wish.
        return Form("gent").options("cardinal")
    guesses = [
        Form(case, gender, plural)
        for case in (*cases, *CASES)
        for gender, plural in [("m", True)] * is_decade + [("m", False), ("n", False), ("f", False), ("m", True)]
    ]
    fitting = (each.options("ordinal") for each in (*nouns, *guesses))
    return next((each for each in fitting if num2words(count, lang="ru", **each).endswith(ending)), {})


def _noun_forms(after: str) -> list[Form]:
    """Each way to read the noun that follows, past any adjectives."""
    words = re.match(r"(?: [а-яё]+){0,3}", after, re.IGNORECASE)
    for word in words[0].split() if words else ():
        tags = _tags(word.lower())
        if tags[0].POS not in ("NOUN", "ADJF", "PRTF"):
            break
        if tags[0].POS == "NOUN":
            cases = [(SECOND_CASES.get(str(tag.case), str(tag.case)), tag) for tag in tags if tag.POS == "NOUN"]
            return [
                Form(x, GENDERS.get(tag.gender, "m"), "plur" in tag, "anim" in tag) for x, tag in cases if x in CASES
            ]
    return []


@lru_cache(maxsize=4096)
def _tags(word: str) -> list[Any]:
    return [parse.tag for parse in DICTIONARY.parse(word)]
