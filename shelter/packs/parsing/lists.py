"""Cards without a header: «Профессия: Хирург», a heading above its cards, or a deck's name in the first cell."""

import re
from collections.abc import Sequence
from itertools import groupby

from msgspec import structs

from shelter.i18n.translator import DEFAULT_LANGUAGE, FALLBACK_LANGUAGE
from shelter.packs.biology import sex_in
from shelter.packs.cells import Cells, split_hashtags
from shelter.packs.decks import SCENARIOS, Deck
from shelter.packs.errors import PackError
from shelter.packs.parsing.collector import Collector
from shelter.packs.parsing.inline_lists import cut
from shelter.packs.parsing.list_items import Item
from shelter.packs.parsing.list_splitting import Splitting
from shelter.packs.parsing.outline import Outline
from shelter.packs.parsing.questions import Target
from shelter.packs.parsing.scenario_lines import read_scenarios
from shelter.packs.parsing.tables import unnamed_column
from shelter.packs.result import Note
from shelter.packs.sheet import Row
from shelter.packs.text import language_of
from shelter.packs.vocabulary import Column, column_named, reads_as_tags

# Markdown's bold and code, as a chat writes lists. "F**k" and "*sighs*" are left alone.
_EMPHASIS = re.compile(r"(?<![\w*`])(\*\*|`)(\w[^*`]{0,200}+)\1(?![\w*`])")


def read_list(rows: Sequence[Row], target: Target, out: Collector, *, goes_on: bool = False) -> Target:
    """`target` takes the bare lines until a heading names another. Returns the last that was named."""
    outline = Outline(rows, target, out, goes_on=goes_on)
    sections = [list(group) for _, group in groupby(outline.cards(), key=lambda line: line[0].name)]
    splitting = Splitting([[item for _, item in section] for section in sections])
    for section in sections:
        deck, items = out.deck_of(section[0][0]), [item for _, item in section]
        if deck in SCENARIOS:
            read_scenarios(section[0][0], items, out)
            continue
        if deck is Deck.BIOLOGY:
            section = _with_people_joined(section)
        for (each, item), (listed, is_like_a_list) in zip(section, splitting.of([i for _, i in section]), strict=True):
            if is_like_a_list and not listed and deck is not Deck.BIOLOGY and len(item.cells) == 1:
                out.warn("read-warn-not-split", item.row.place, text=item.text)
            _read_line(each, item, listed, out)
    return outline.target


def _with_people_joined(lines: list[tuple[Target, Item]]) -> list[tuple[Target, Item]]:
    """«Пол: женский» and «Возраст: 34» on lines of their own are one card."""
    joined: list[tuple[Target, Item]] = []
    for target, item in lines:
        pair = [above for _, above in joined[-1:]] + [item]
        is_person = {column_named(each.label) for each in pair} == {Column.SEX, Column.AGE}
        if is_person and all(len(each.cells) == 1 and len(cut(each.text, least=2)) == 1 for each in pair):
            sex, age = sorted(pair, key=lambda each: column_named(each.label) is Column.AGE)
            joined[-1] = target, structs.replace(pair[0], cells=[f"{sex.text}, {age.text}"])
        else:
            joined.append((target, item))
    return joined


def _read_line(target: Target, item: Item, listed: list[str], out: Collector) -> None:
    place = item.row.place
    if listed and (out.deck_of(target) is not Deck.BIOLOGY or all(map(sex_in, listed))):
        out.warn("read-warn-split", place, text=item.row.text, count=len(listed))
        for text in [*listed[:-1], listed[-1].rstrip(".") or listed[-1]]:
            out.add(target, {Column.TEXT: text}, place)
        return None
    text, *rest = (_EMPHASIS.sub(r"\2", item.text), *item.cells[1:])
    # A line out of a program's list: "Врач",
    text = re.sub(r"""^(["'])([^"']+)\1$""", r"\2", text) if item.row.text.endswith(",") else text
    cells: Cells = {Column.TEXT: text}
    tags, extra = [], []
    for cell in rest:
        is_free = cells.keys().isdisjoint((Column.TRANSLATION, FALLBACK_LANGUAGE))
        wording, first = split_hashtags(cell)[0], split_hashtags(text)[0]
        could_translate = is_free and language_of(wording) != language_of(first) and any(map(str.isalpha, wording))
        # Beside «Еда», "Food" is its translation and "food" is its tag.
        if reads_as_tags(cell) and not (could_translate and cell[0].isupper()):
            tags.append(cell)
        elif could_translate or (is_free and wording == first):
            cells[Column.TRANSLATION] = cell
        elif is_free and language_of(first) == FALLBACK_LANGUAGE and (item.row.piped or wording.startswith(first)):
            # «DevOps» beside "DevOps engineer" is the Russian one.
            cells = {DEFAULT_LANGUAGE: text, FALLBACK_LANGUAGE: cell}
        else:
            extra.append(cell)
    if extra and not item.label and out.deck_of(target) is Deck.BIOLOGY:
        # Sex and age, each in its own cell.
        cells[Column.TEXT], extra = ", ".join([text, *extra]), []
    if extra and item.label:
        return out.fault(item.row.text, PackError("extra-cell", place, text=extra[0]))
    out.add(target, cells | {Column.TAGS: ",".join(tags)}, place)
    for cell in extra:
        at = item.row.at(len(item.row.cells) - 1 - item.row.cells[::-1].index(cell))
        out.add(unnamed_column(at, Note("extra-cell", place, {"text": cell}), target), {Column.TEXT: cell}, at)
    return None
