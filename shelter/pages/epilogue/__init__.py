"""How a game ended: the story, the verdict, everyone's result and the recap."""

import msgspec

from shelter.pages.assets import emblem
from shelter.pages.epilogue.tale import Tale, tale_of, with_own_result
from shelter.pages.frame import Frame
from shelter.pages.kit import Node
from shelter.state.view import TableView

__all__ = ["epilogue", "tale_of"]


class Epilogue(Node, component="epilogue_tale.js", dependencies=["browser/*.js"]):
    """One element however many played, since every page of a table builds it at the same moment."""


def epilogue(frame: Frame, view: TableView, tale: Tale, *, at_once: bool = False) -> Node:
    """`tale` may have been told for a spectator: the viewer's own result is added here."""
    assert view.game
    return Epilogue(
        # As one string it takes a fraction of the memory of nested props, each of which NiceGUI would watch.
        json=msgspec.json.encode(with_own_result(tale, view, frame.t)).decode(),
        emblem=frame.visitor.url(emblem(view.game.catastrophe.id)),
        at_once=at_once,
        shared=view.person is None,
    )
