"""One finished game: its epilogue and its log."""

import re

from shelter.pages.assets import emblem
from shelter.pages.epilogue import epilogue, tale_of
from shelter.pages.frame import Frame
from shelter.pages.kit import Items, Node
from shelter.pages.table.log_lines import log_lines
from shelter.state.denials import Denied, Why
from shelter.state.notices import Entry
from shelter.state.view import TableView

ADDRESS = re.compile(r"\w{1,32}/\d{1,9}", re.ASCII)


async def past_game_page(frame: Frame, table_id: str, sitting: str) -> None:
    t = frame.t
    found = await _own_game(frame, table_id, sitting)
    if found is None:
        frame.show_message(t("history-unknown-game"))
        return
    view, log = found
    assert view.game
    with frame.screen(), Node("main", "sheet article past-game"):
        with Node("nav", "spread"):
            frame.link(t("history"), "/history", data_icon="back")
            frame.language_link(f"/history/{table_id}/{sitting}")
        with Node("header"):
            Node("img", src=frame.visitor.url(emblem(view.game.catastrophe.id)), alt="")
            Node("h1", "", t.of(view.game.catastrophe.title))
        epilogue(frame, view, tale_of(view, log, frame.t), at_once=True)
        with Node("section", "feed", testid="log"):
            Node("h2", "epilogue-heading", t("history-log"))
            Items("", log_lines(log, view.names, t))


async def _own_game(frame: Frame, table_id: str, sitting: str) -> tuple[TableView, list[Entry]] | None:
    person = await frame.services.people.owner_of(frame.visitor.device)
    if person is None or not ADDRESS.fullmatch(f"{table_id}/{sitting}"):
        return None
    try:
        return await frame.services.history.game(person.id, table_id, int(sitting))
    except Denied as denied:
        if denied.why is Why.UNKNOWN_TABLE:
            return None
        raise
