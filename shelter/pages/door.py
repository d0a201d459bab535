"""A table's link: its own people go straight in, and a newcomer gives a name first."""

from shelter.pages.call import DeviceCheck
from shelter.pages.frame import Frame
from shelter.pages.kit import Node
from shelter.pages.name_form import name_form
from shelter.pages.table.screen import open_table
from shelter.state.codes import read_code
from shelter.state.people import Person
from shelter.state.seating import Join, check_door
from shelter.state.view import TableView


async def table_page(frame: Frame, code: str) -> None:
    services, visitor, t = frame.services, frame.visitor, frame.t
    person = await services.people.owner_of(visitor.device)
    table = await services.tables.find(code, person.id if person else None, visitor.address)
    if person and person.id in table.state.people:
        await open_table(frame, table, person.id)
        return
    check_door(table.state, person.id if person else None)
    entered = False

    async def enter(person: Person) -> None:
        nonlocal entered
        # The table may have left memory, or changed its code, while the name was being typed.
        table = await services.tables.find(code, person.id, visitor.address)
        await table.submit(person.id, Join(person.name))
        if not entered:
            entered = True
            await open_table(frame, table, person.id)

    view = table.view(None)
    seated = view.game is None and view.has_room
    with frame.screen(), Node("main", "sheet"):
        frame.door()
        Node("h1", "", t("game-name"))
        Node("p", "lead", _welcome(frame, view), testid="welcome")
        with Node("section", "card"):
            name_form(frame, person, t("take-seat" if seated else "watch"), enter)
            if view.call.on:
                DeviceCheck(t)
        Node("p", "hint", t("tagline"))
        with Node("nav", "links"):
            frame.link(t("rules"), "/rules", data_icon="help", target="_blank")
            frame.language_link(f"/t/{read_code(code)}")


def _welcome(frame: Frame, view: TableView) -> str:
    if view.game:
        return frame.t("door-under-way")
    if not view.has_room:
        return frame.t("door-full")
    host = next((each.name for each in (*view.members, *view.spectators) if each.host), None)
    return frame.t("door-invites", name=host, seated=len(view.members)) if host else frame.t("door-empty")
