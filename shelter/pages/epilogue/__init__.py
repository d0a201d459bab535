"""How a game ended: the story, the verdict, everyone's result and the recap."""

from collections.abc import Sequence

import msgspec

from shelter.pages.assets import emblem
from shelter.pages.epilogue.tale import tale_of
from shelter.pages.frame import Frame
from shelter.pages.kit import Node
from shelter.state.notices import Entry
from shelter.state.view import TableView


class Epilogue(Node, component="epilogue_tale.js", dependencies=["browser/*.js"]):
    """One element however many played, since every page of a table builds it at the same moment."""


def epilogue(frame: Frame, view: TableView, log: Sequence[Entry], *, at_once: bool = False) -> Node:
    assert view.game
    return Epilogue(
        # As one string it takes a fraction of the memory of nested props, each of which NiceGUI would watch.
        json=msgspec.json.encode(tale_of(view, log, frame.t)).decode(),
        emblem=frame.visitor.url(emblem(view.game.catastrophe.id)),
        at_once=at_once,
        shared=view.person is None,
    )
