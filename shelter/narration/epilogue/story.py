"""The telling at the table: what the presenter says and the page shows, and at which second."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, zip_longest

from shelter.i18n.translator import LANGUAGES, translator
from shelter.narration.epilogue.finished_game import Finished
from shelter.narration.epilogue.ledger import Beat, ledger
from shelter.narration.epilogue.passages import Passage, passages
from shelter.narration.epilogue.score_story import Teller, fingerprint
from shelter.rules.story import Section

__all__ = ["Beat", "Schedule", "Teller", "aloud", "fingerprint", "schedule", "story", "timetable", "verdict_aloud"]

LONGEST_TELLING = 88.0
"""Seconds from the doors to the end of the verdict."""
LONGEST_ENDING_ALOUD = 500
"""Letters. An own pack's ending may be long enough to fill the whole telling, and is then left to be read."""
DOORS_SECONDS = 2.5
"""The table's doors close and part again first."""
SILENT_SECONDS = 1.6
SECONDS_A_SENTENCE, SECONDS_A_LETTER = 0.75, 0.066
"""A little more than the presenter's captions take."""
SENTENCE_END = re.compile(r"[.!?…]+")


@dataclass(frozen=True)
class Schedule:
    """The same in every language, or one player would hear the ending from another."""

    spoken: dict[int, float]
    """For each passage that is read aloud, by its index: the second at which it begins."""
    beats: list[float]
    """The second at which each beat appears, and last the verdict."""


def story(finished: Finished) -> list[Beat]:
    return ledger(finished) if finished.ending.outcome.story else list(Teller(finished).tell())


def timetable(finished: Finished) -> list[float]:
    return schedule(finished).beats


def _of_game(finished: Finished) -> tuple[object, ...]:
    return finished.ending.outcome, finished.names, finished.game.seats, finished.game.catastrophe, finished.game.bunker


_latest: deque[tuple[tuple[object, ...], Schedule]] = deque(maxlen=1)


def schedule(finished: Finished) -> Schedule:
    """The presenter and the pages each ask in every language, one straight after another."""
    if not _latest or _latest[0][0] != _of_game(finished):
        _latest.append((_of_game(finished), _work_out_schedule(finished)))
    return _latest[0][1]


def _work_out_schedule(finished: Finished) -> Schedule:
    readers = [replace(finished, t=translator(language)) for language in LANGUAGES]
    if not finished.ending.outcome.story:
        said = zip(*([beat.aloud for beat in story(reader)] for reader in readers), strict=True)
        return Schedule({}, _starts([_seconds(versions) or SILENT_SECONDS for versions in said]))
    told = [passages(reader) for reader in readers]
    lengths = [_seconds(list(map(aloud, readers, versions))) for versions in zip(*told, strict=True)]
    left = LONGEST_TELLING - DOORS_SECONDS - _seconds([verdict_aloud(reader) for reader in readers])
    chosen: list[int] = []
    for indices in _best_first(told[0], finished):
        if (needed := sum(lengths[index] for index in indices)) <= left:
            chosen, left = sorted([*chosen, *indices]), left - needed
    *starts, verdict = _starts([lengths[index] for index in chosen])
    spoken = dict(zip(chosen, starts, strict=True))
    return Schedule(spoken, [*_beat_starts(story(finished), told[0], spoken, verdict), verdict])


def aloud(finished: Finished, passage: Passage) -> str:
    """A listener sees no heading, so a line that names nobody is introduced."""
    if passage.icon == "threat":
        return f"{passage.label.rstrip('.!?…')}. {passage.text}"
    if passage.names_nobody(finished.names):
        return f"{finished.listed(passage.seats)}. {passage.text}"
    return passage.text


def verdict_aloud(finished: Finished) -> str:
    verdict, t = finished.score.verdict, finished.t
    ways = t(f"story-verdict-{verdict}").split("\n")
    said, ending = ways[fingerprint(finished) % len(ways)], t.of(finished.game.catastrophe.endings[verdict])
    return f"{said} {ending}" if len(ending) <= LONGEST_ENDING_ALOUD else said


def _best_first(told: Sequence[Passage], finished: Finished) -> Iterator[list[int]]:
    """The twists; then by turns a meeting, a turning point, a fate outside and a card, each about someone new."""

    def among(section: Section) -> list[int]:
        return [index for index, passage in enumerate(told) if passage.section is section]

    yield among(Section.THREAT)
    yield among(Section.TRAITOR)
    met = [index for index in among(Section.CHAPTER) if told[index].is_meeting]
    cards = [index for index in among(Section.CHAPTER) if index not in met and told[index].icon != "biology"]
    outside, cards = (_rotated(each, fingerprint(finished)) for each in (among(Section.OUTSIDE), cards))
    cards.sort(key=lambda index: told[index].names_nobody(finished.names))
    queues = [met, among(Section.TABLE), outside, cards]
    heard = set[int]()
    repeats = []
    for index in (index for turn in zip_longest(*queues) for index in turn if index is not None):
        if told[index].seats[0] in heard:
            repeats.append([index])
        else:
            heard.add(told[index].seats[0])
            yield [index]
    yield from repeats


def _rotated(indices: list[int], take: int) -> list[int]:
    """So that the first seat is not always the one to be heard of."""
    start = take % max(len(indices), 1)
    return indices[start:] + indices[:start]


def _beat_starts(beats: list[Beat], told: Sequence[Passage], spoken: dict[int, float], verdict: float) -> list[float]:
    """The score adds up while the people are told of. A twist's points land as it is said."""

    def seconds_of(section: Section) -> list[float]:
        return [second for index, second in spoken.items() if told[index].section is section]

    threat, traitor = seconds_of(Section.THREAT), seconds_of(Section.TRAITOR)
    plain, span = sum(not beat.twist for beat in beats), min([*threat, *traitor, verdict]) - DOORS_SECONDS
    twists = [min([*threat[1:], *traitor, verdict]), *traitor]
    steady = [round(DOORS_SECONDS + span * number / plain, 2) for number in range(plain)]
    return [*steady, *twists, *[verdict] * len(beats)][: len(beats)]


def _seconds(versions: Sequence[str]) -> float:
    return max(SECONDS_A_SENTENCE * len(SENTENCE_END.findall(text)) + SECONDS_A_LETTER * len(text) for text in versions)


def _starts(lengths: Sequence[float]) -> list[float]:
    return [round(second, 2) for second in accumulate(lengths, initial=DOORS_SECONDS)]
