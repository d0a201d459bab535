"""The epilogue on a table's page. A rematch does not take it away: each reader leaves it when they choose."""

from shelter.pages.components import Node
from shelter.pages.components.nodes import When
from shelter.pages.table.epilogue import epilogue, epilogue_contents
from shelter.pages.table.epilogue.retelling import retelling
from shelter.pages.table.session import OTHER_NEWS, TableSession
from shelter.state.view import TableView

KEPT_THROUGH = ("lobby", "intro")
"""After that the next game needs the stage, and the story is in the history."""


def table_epilogue(session: TableSession) -> None:
    kept_in: str | None = None

    def build(_sitting_and_names: tuple[int, tuple[str, ...]]) -> Node:
        nonlocal kept_in
        kept_in = None
        contents = session.broadcast.shared(epilogue_contents, session.table.log, session.t)
        with epilogue(session.page, session.view, contents).on("leave", leave) as shown:
            retelling(session.page, session.table.id, session.view, may_ask=True)
        return shown

    def leave() -> None:
        if session.view.phase != "epilogue":
            part.value = None

    def draw(view: TableView) -> None:
        nonlocal kept_in
        # A kept epilogue cannot be told again without a deleted name, so it goes.
        if session.news.erased:
            part.value = None
        if view.phase == "epilogue":
            part.value = view.sitting, tuple(view.names)
        for shown in part.default_slot.children if view.phase != "epilogue" else ():
            asked_for_it = view.hosting and kept_in is None
            if asked_for_it or view.phase not in KEPT_THROUGH:
                part.value = None
            elif kept_in != view.phase:
                kept_in = view.phase
                # A change to any prop would send the whole story again.
                session.updates.call(shown, "keep", session.t(f"epilogue-kept-{view.phase}"))

    part = When(build)
    session.on_change(part, draw, OTHER_NEWS, "moment", "members", "hosting")
