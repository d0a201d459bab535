"""My notes on the other players, kept in step with my other tabs and devices."""

from collections.abc import Mapping
from typing import Literal

from nicegui import ui
from nicegui.events import GenericEventArguments

from shelter.pages.components import Button, Item, Items, Node
from shelter.pages.table.session import TableSession
from shelter.rules.phases import Seat
from shelter.state.errors import Denied, Why
from shelter.state.notes import Written
from shelter.state.view import TableView

Outcome = Literal["saved", "later", "refused"]
PASSING = (Why.DATABASE_AWAY, Why.DATABASE_LOCKED, Why.NOT_SAVED, Why.TOO_FAST)


def follow_notes(session: TableSession, fields: ui.element, notes: Mapping[int, Mapping[Seat, str]]) -> None:
    """`notes` are those written before this page opened, by sitting.

    A write names the text that the typing began from. The browser keeps its draft until it is told that it was saved.
    """
    page, person, texts = session.page, str(session.person), dict(notes)
    is_retrying = False

    def draw(view: TableView) -> None:
        session.updates.put("notes", texts.get(view.sitting, {}))

    def follow(written: Written) -> None:
        texts[written.sitting] = {**texts.get(written.sitting, {}), written.seat: written.text}
        draw(session.view)
        session.updates.send()

    async def save(seat: Seat, text: str, base: str) -> Outcome:
        nonlocal is_retrying
        try:
            await page.services.notes.write(session.table, person, seat, text, base)
        except Denied as denied:
            if denied.why not in PASSING:
                page.shell.say(page.visitor.explain(denied))
                return "refused"
            if not is_retrying:
                page.tell("note-kept")
            is_retrying = True
            return "later"
        is_retrying = False
        return "saved"

    async def write(event: GenericEventArguments) -> None:
        match event.args:
            case {"seat": int(seat), "text": str(text), "base": str(base)}:
                fields.run_method("answered", seat, text, await save(seat, text, base))

    unwatch = page.services.notes.watch(session.table, person, follow)
    page.client.on_delete(lambda: unwatch())
    session.follow(fields.on("write", write), draw)


def last_game_notes(session: TableSession) -> None:
    """For the menu: a spectator has no page of the past game to read them on."""
    page, t = session.page, session.t

    def build(sitting: int) -> Node:
        async def show(_moment: str) -> None:
            with page.refusals():
                notes = await page.services.notes.of_finished_game(session.table.id, sitting, str(session.person))
                items.items = [Item(text, "notes", name) for name, text in notes.items()] or [Item(t("no-notes"))]

        with Node("section", "group") as group:
            Button(t("last-game-notes"), show, data_icon="notes", testid="last-game-notes")
            items = Items("old-notes", text_id="old-note")
        return group

    session.when(lambda view: view.sitting - 1 or None, build)
