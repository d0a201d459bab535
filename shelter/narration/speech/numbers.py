"""Digits as words. In a language that num2words lacks they are left to the voice."""

import re
from importlib import import_module

from num2words import CONVERTER_CLASSES, num2words

from shelter.i18n.speech import SPEECH
from shelter.i18n.translator import translator

LONGEST_NUMBER = 9
UNITS = {sign: unit for speech in SPEECH.values() for sign, unit in speech.units.items()}
NUMBER = re.compile(
    r"(?P<minus>−|(?<![^ ])-)?(?P<digits>[0-9]{1,3}(?:[ ,][0-9]{3})+(?![0-9])|[0-9]+)"
    rf"(?:[.,](?P<fraction>[0-9]{{1,3}})(?![0-9])|(?P<ending>{'|'.join(each.ordinal for each in SPEECH.values())})\b)?"
    rf"(?: ?(?P<unit>{'|'.join(map(re.escape, UNITS))})(?!(?<=\w)\w))?"
)


def spell_numbers(text: str, language: str) -> str:
    def spelled(number: re.Match[str]) -> str:
        before, after = text[: number.start()], text[number.end() :]
        return f"{' ' * before[-1:].isalnum()}{_in_words(number, before, after, language)}{' ' * after[:1].isalnum()}"

    return NUMBER.sub(spelled, text) if language in CONVERTER_CLASSES else text


def load_grammars() -> None:
    """Otherwise each is loaded for the first number in its language, and may have a dictionary to read."""
    for grammar in filter(None, (speech.grammar for speech in SPEECH.values())):
        import_module(f"{__package__}.{grammar}")


def _in_words(number: re.Match[str], before: str, after: str, language: str) -> str:
    t, digits, ending = translator(language), re.sub("[ ,]", "", number["digits"]), number["ending"]
    count, grammar = int(digits[-LONGEST_NUMBER:]), SPEECH[language].grammar
    # With a unit, the noun that follows is not what is counted: «2 кг муки».
    around = before, "" if number["unit"] else after
    form = import_module(f"{__package__}.{grammar}").form(digits, ending, *around) if grammar else {}
    if len(digits) > LONGEST_NUMBER or (digits.startswith("0") and len(digits) > 1):
        words = " ".join(num2words(int(digit), lang=language) for digit in digits)
    elif number["fraction"]:
        # «Две целых пять десятых процента»: a fraction takes the noun that two takes.
        words, count, form = num2words(f"{digits}.{number['fraction']}", lang=language), 2, {}
    else:
        words = num2words(count, lang=language, **{"to": "ordinal" if ending else "cardinal"} | form)
    if number["minus"]:
        words = t("presenter-minus", number=words)
    if number["unit"] and form.get("case") == "genitive":
        # «До одного процента» and «до двух процентов» take the nouns of two and of five.
        count = 2 if count % 10 == 1 and count % 100 != 11 else 5
    return t(f"presenter-unit-{UNITS[number['unit']]}", number=words, count=count) if number["unit"] else str(words)
