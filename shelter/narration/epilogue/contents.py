"""All that the browser needs to show an epilogue, already in the reader's words."""

from collections.abc import Sequence

from msgspec import Struct

from shelter.i18n.translator import Translator
from shelter.narration.epilogue.awards import awards
from shelter.narration.epilogue.chapters import Book, book
from shelter.narration.epilogue.finished_game import Finished, figure
from shelter.narration.epilogue.results import (
    Award,
    OwnResult,
    PlayerResult,
    forecast_scores,
    own_result,
    player_result,
)
from shelter.narration.epilogue.story import Beat, fingerprint, schedule, story
from shelter.narration.epilogue.vote_chart import Chart, chart_in_words, vote_chart
from shelter.narration.epilogue.what_if import what_ifs
from shelter.narration.item import Item
from shelter.rules.pack import Verdict
from shelter.state.log_entries import Entry
from shelter.state.view import TableView

LABELS = (
    "sealed", "skip", "score", "total", "ledger", "players", "recap", "forecasts", "awards",
    "bunker", "outside", "table", "leave", "table-picture", "own-picture", "own-file", "chart-file",
    "to-ledger", "to-players", "to-keepsakes",
    "chart", "chart-hint", "chart-received", "audience", "picture", "save", "share", "file",
)  # fmt: skip


class EpilogueContents(Struct, frozen=True, kw_only=True, rename="camel"):
    key: str
    """Tells a browser that it has watched this story before."""
    catastrophe: str
    book: Book | None
    """None for a game that ended before stories were stored. Its beats tell it."""
    beats: list[Beat]
    timetable: list[float]
    survive_at: int
    thrive_at: int
    zones: list[tuple[str, str]]
    """Each verdict's name and its range of totals, worst first."""
    verdict: Verdict
    verdict_text: str
    summary: str
    ending: str
    what_ifs: list[Item]
    own: OwnResult | None
    players: list[PlayerResult]
    forecasts: list[Item]
    chart: Chart
    chart_in_words: list[str]
    honours: list[Award]
    labels: dict[str, str]


def epilogue_contents(view: TableView, log: Sequence[Entry], t: Translator) -> EpilogueContents:
    finished = Finished.of(view, t)
    score, catastrophe = finished.score, finished.game.catastrophe
    chart, times = vote_chart(finished, log), schedule(finished)
    limits = {"survive": figure(score.survive_at), "thrive": figure(score.thrive_at)}
    return EpilogueContents(
        key=f"{view.code}.{view.sitting}.{fingerprint(finished)}",
        catastrophe=t.of(catastrophe.title),
        book=book(finished, times),
        beats=story(finished),
        timetable=times.beats,
        survive_at=score.survive_at,
        thrive_at=score.thrive_at,
        zones=[(t(f"zone-{each}"), t(f"zone-{each}-range", **limits)) for each in reversed(Verdict)],
        verdict=score.verdict,
        verdict_text=t(f"verdict-{score.verdict}"),
        summary=t("epilogue-summary", total=figure(score.total), **limits),
        ending=t.of(catastrophe.endings[score.verdict]),
        what_ifs=what_ifs(finished),
        own=None if view.seat is None else own_result(finished, view.seat),
        players=[player_result(finished, seat) for seat in finished.seats],
        forecasts=forecast_scores(finished, view.forecasts),
        chart=chart,
        chart_in_words=chart_in_words(finished, chart),
        honours=list(awards(finished, log, chart)),
        labels={"game": t("game-name"), "you": t("badge-you"), **{name: t(f"epilogue-{name}") for name in LABELS}},
    )
