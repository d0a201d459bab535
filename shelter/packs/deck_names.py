"""What people call decks: exactly, where the name could also be a card, and loosely, where it cannot."""

import difflib
import re
from functools import lru_cache

from anyascii import anyascii

from shelter.packs.decks import SCENARIOS, Deck
from shelter.packs.text import is_one_slip, name_index, words

_DECKS = name_index("decks", Deck)
_EVERYDAY_DECKS = name_index("everyday_decks", Deck)
_SYNONYMS = name_index("deck_synonyms", Deck)
_OTHER_TRAITS = name_index("other_traits", str)
_TITLE_WORD = re.compile(
    r"v\d+|my|our|final|copy|lists?|data|cards|decks?|packs?|game|version|bunker|shelter|spisok"
    r"|мои|наши?|копия|спис(ок|ки)|перечень|карт(ы|очки)|колода|набор|игр[аы]|версия|бункера?|убежищ[еа]"
)
_FILLER = re.compile(
    rf"{_TITLE_WORD.pattern}|\d+|the|a|of|for|and|all|new|card|games|players?|character|person|main|base|default"
    r"|custom|big|large|small|ru|rus|en|eng|ua|uk|vault|txt|json|csv|для|и|мо[яй]|все|нов(ые|ый|ое)|карта?"
    r"|игрок(а|ов)|персонаж(а|ей)|крупный|большой|малый|мелкий"
)
_SPELLINGS = (("kh", "h"), ("ph", "f"), ("zh", "g"), ("c", "k"), ("[yj]", "i"), (r"\W", ""), (r"(.)\1+", r"\1"))
_NEW_TRAIT = re.compile(r"(.+?) ?\((?:new trait|новая черта)\)", re.IGNORECASE)
_SCIENCES = ("biology", "биология")
_LONGEST_NAME = 100


def deck_named(text: str) -> Deck | None:
    """Also in a heading such as "2. Hobbies (15):"."""
    name = _bare(text)
    return _DECKS.get(name) or _EVERYDAY_DECKS.get(name)


def could_be_a_card(text: str) -> bool:
    """«Болезни» names the health deck, but it is a fine phobia too."""
    name = _bare(text)
    return name in _EVERYDAY_DECKS or _DECKS.get(name) in SCENARIOS or name in _SCIENCES


def is_misspelt_deck(text: str) -> bool:
    """«Биолог» and "Healthy" are not: a slip of the finger is inside a word."""
    name = _bare(text)
    close = difflib.get_close_matches(name, _DECKS, cutoff=0.86) if len(name) < 40 else []
    return any(not name.startswith(deck) and not deck.startswith(name) for deck in close)


def _bare(text: str) -> str:
    if len(text) > _LONGEST_NAME:
        return ""
    return re.sub(r"^\d+ ", "", words(re.sub(r"\(\d+[^()]*\)\W*$", "", text)))


def is_plural(text: str) -> bool:
    """Whether a deck's name promises several cards. «Хобби» and «Багаж» do not tell."""
    name = _bare(text).split(" ")[0]
    return bool(re.search(r"[^s]s$|(?<!хобб)[иы]$|^увлечения$", name))


def is_other_trait(text: str) -> bool:
    """Whether this is a trait of other Bunker games, for which we have no deck."""
    return _bare(text) in _OTHER_TRAITS or new_trait_named(text) is not None


def reads_as_a_title(text: str) -> bool:
    """«Наш набор» and «Список профессий» do, and «Рыбалка» does not."""
    parts = _parts(text)
    return len(parts) > 1 and any(map(_TITLE_WORD.fullmatch, parts))


def new_trait_named(text: str) -> str | None:
    """The name in «Суперсила (новая черта)», which is how a file declares a deck of its own."""
    match = _NEW_TRAIT.fullmatch(text) if len(text) <= _LONGEST_NAME else None
    return match[1] if match else None


@lru_cache(maxsize=1024)
def deck_like(text: str) -> Deck | None:
    """Also by a synonym, an abbreviation, a one-letter slip or the other alphabet, and among words such as "list"."""
    parts = _parts(text)
    kept = [part for part in parts if not _FILLER.fullmatch(part)]
    plain = [part for part in parts if part in kept or part in ("bunker", "бункер", "бункера")]
    if is_other_trait(text):
        return None
    for candidate in (parts, plain, kept):
        if deck := _closest(_spelling(" ".join(candidate))):
            return deck if kept or len(parts) == 1 else None
    decks = {_closest(_spelling(part)) for part in kept}
    return decks.pop() if len(decks) == 1 else None


def deck_mentioned(text: str) -> Deck | None:
    """A guess to offer, as for «Смешные профессии от Ани»."""
    if is_other_trait(text):
        return None
    found = (_closest(_spelling(part)) for part in _parts(text) if not _FILLER.fullmatch(part))
    close = (_DECKS[name] for name in difflib.get_close_matches(_bare(text), _DECKS, n=1, cutoff=0.75))
    return next(filter(None, found), None) or next(close, None)


def _parts(text: str) -> list[str]:
    return _bare(re.sub(r"(?<=[a-zа-я])(?=[A-ZА-Я\d])", " ", text[: _LONGEST_NAME + 1])).split()


def _spelling(name: str) -> str:
    """The same for «фобия», "fobiya" and "phobia"."""
    name = anyascii(name).lower()
    for pattern, replacement in _SPELLINGS:
        name = re.sub(pattern, replacement, name)
    return name


_SPELT = {_spelling(name): deck for name, deck in (_SYNONYMS | _EVERYDAY_DECKS | _DECKS).items()}
_SPELT_IN_FULL = {_spelling(name): deck for name, deck in _DECKS.items() if " " not in name}


def _closest(name: str) -> Deck | None:
    singular = name.removesuffix("s")
    if deck := _SPELT.get(name) or _SPELT.get(singular):
        return deck
    begun = {deck for full, deck in _SPELT_IN_FULL.items() if len(singular) > 3 and full.startswith(singular)}
    slips = {deck for full, deck in _SPELT_IN_FULL.items() if is_one_slip(name, full)}
    # Short synonyms lie a letter away from too many other words.
    slips |= {deck for full, deck in _SPELT.items() if len(full) > 6 and is_one_slip(name, full)}
    decks = begun or slips
    return decks.pop() if len(decks) == 1 else None
