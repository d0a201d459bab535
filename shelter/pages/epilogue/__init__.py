"""How a game ended: the story, the verdict, everyone's result and the recap."""

import msgspec
from msgspec.structs import replace

from shelter.pages.assets import emblem
from shelter.pages.epilogue.finished import Finished
from shelter.pages.epilogue.results import own_result
from shelter.pages.epilogue.tale import Tale, tale_of
from shelter.pages.frame import Frame
from shelter.pages.kit import Node
from shelter.state.view import TableView

__all__ = ["epilogue", "tale_of"]


class Epilogue(Node, component="epilogue_tale.js", dependencies=["browser/*.js"]):
    """One element however many played, since every page of a table builds it at the same moment."""


def epilogue(frame: Frame, view: TableView, tale: Tale, *, at_once: bool = False) -> Node:
    """`tale` may have been told for a spectator: the viewer's own result is added here."""
    assert view.game
    if view.seat is not None:
        tale = replace(tale, own=own_result(Finished.of(view, frame.t), view.seat))
    return Epilogue(
        # As one string it takes a fraction of the memory of nested props.
        json=msgspec.json.encode(tale).decode(),
        emblem=frame.visitor.url(emblem(view.game.catastrophe.id)),
        at_once=at_once,
        shared=view.person is None,
    )
