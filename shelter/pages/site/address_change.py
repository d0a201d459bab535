"""After the shared address has changed: "Who are you?", and the wait for the operator to confirm it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from nicegui import ui

from shelter.pages.components import Button, Form, Node
from shelter.pages.context import PageContext
from shelter.state.address_change import Claim
from shelter.state.errors import Denied
from shelter.state.names import clean_name
from shelter.state.people import Person


async def ask_who_is_back(page: PageContext, belongs: Callable[[str], bool], path: str) -> bool:
    """Takes the place of a table's or a club's page, at `path`, if the visitor may be one who `belongs` there."""
    assert page.client.request is not None
    query, everyone = page.client.request.query_params, await _left_behind(page)
    here = [each for each in everyone if belongs(each.id)]
    if "new" in query or not (here or (everyone and "back" in query)):
        return False
    WhoIsBack(page, path).show(here, everyone)
    return True


def played_before_link(page: PageContext, path: str) -> None:
    if page.visitor.shared and page.services.address_change.ids_left_behind(page.visitor.origin):
        page.link(page.t("back-link"), f"{path}?back", data_icon="history", testid="played-before")


async def operator_back_page(page: PageContext) -> None:
    """Where the operator's link leads at a new address, since its holder has no table's link yet."""
    services, is_operator = page.services, page.services.sharing.operator.admits(page.visitor.device)
    own = [each for each in await _left_behind(page) if is_operator and services.address_change.was_operator(each.id)]
    if own:
        WhoIsBack(page, "/").show(own, ())
    else:
        page.show_message(page.t("back-already"))


async def _left_behind(page: PageContext) -> list[Person]:
    return await page.services.address_change.left_behind(page.visitor.origin) if page.visitor.shared else []


class WhoIsBack:
    def __init__(self, page: PageContext, path: str) -> None:
        self._page, self._path = page, path

    def show(self, listed: Sequence[Person], unlisted: Sequence[Person]) -> None:
        """The people of other tables are not named to this one's guests, so they type their name."""
        page, t = self._page, self._page.t
        with page.sheet():
            Node("p", "lead", t("back-lead"))
            with Node("section", "card"):
                for person in listed:
                    Button(t("back-as", name=person.name), partial(self._claim, person), testid="back-as")
                if unlisted and not listed:
                    find = partial(self._find, unlisted)
                    Form(t("back-name"), t("back-find"), find, "form-stacked", field_id="back-name", button_id="find")
            page.link(t("back-new"), f"{self._path}?new", "btn", testid="back-new")

    async def _find(self, people: Sequence[Person], typed: str) -> None:
        with self._page.refusals():
            name = clean_name(typed).casefold()
            if person := next((each for each in people if each.name.casefold() == name), None):
                await self._claim(person, "")
            else:
                self._page.tell("back-unknown")

    async def _claim(self, person: Person, _moment: str) -> None:
        page, t, change = self._page, self._page.t, self._page.services.address_change
        if person.id not in change.ids_left_behind(page.visitor.origin):
            page.tell("back-already")
            return
        change.ask(claim := Claim(person, page.visitor.device, page.user_agent, self._answered))
        page.client.on_delete(partial(change.withdraw, claim))
        if page.services.sharing.operator.admits(page.visitor.device):
            with page.refusals():
                await change.answer(claim, confirmed=True)
            return
        with page.sheet():
            Node("p", "lead", t("back-waiting", name=person.name), role="status")
            Node("p", "code", str(claim.number), testid="back-number")
            page.link(t("cancel"), self._path)

    def _answered(self, confirmed: bool) -> None:
        page = self._page
        if page.client.is_deleted:
            return
        if confirmed:
            with page.client:
                ui.navigate.to(self._path)
        # If the browser had a player of its own, their page has just been closed.
        with suppress(Denied), page.sheet():
            Node("p", "lead", page.t("back-confirmed" if confirmed else "back-declined"), testid="back-answer")
            page.link(page.t("back-go-on"), self._path, "btn btn-primary")
