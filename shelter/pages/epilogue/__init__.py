"""How a game ended."""

from collections.abc import Sequence

from shelter.pages.frame import Frame
from shelter.pages.kit import Node
from shelter.state.notices import Entry
from shelter.state.view import TableView


def epilogue(frame: Frame, view: TableView, log: Sequence[Entry]) -> Node:
    assert view.game and view.game.ending
    verdict = view.game.ending.outcome.score.verdict
    with Node("article", "epilogue") as article:
        Node("h2", "", frame.t(f"verdict-{verdict}"), testid="verdict", data_verdict=verdict)
    return article
