"""The offer, on an invitation opened from Telegram's or VK's browser, to bring the seat along."""

from nicegui import ui

from shelter.pages.components import Button, Node
from shelter.pages.context import PageContext
from shelter.pages.site.browser_names import browser_name
from shelter.pages.table.browser_handover import TICKET_PARAMETER
from shelter.state.people import TOKEN, Person
from shelter.state.table import Table


class SeatOffer:
    """`owner` is the name of whoever issued the address's ticket, or None if it has no good one."""

    def __init__(self, page: PageContext, table: Table, code: str) -> None:
        self._page, self._table_id, self._code, self._asked = page, table.id, code, False
        found = TOKEN.match(page.client.request.query_params.get(TICKET_PARAMETER, ""))
        self._ticket = found[0] if found else ""
        issuer = page.services.handovers.issuer_of(self._ticket, table.id)
        view = table.view(None)
        names = (each.name for each in (*view.members, *view.spectators) if issuer and each.person == issuer.person)
        self.owner = next(names, None)

    def draw(self, signed_in: Person | None) -> None:
        t = self._page.t
        with Node("section", "card", role="status") as self._card:
            Node("p", "", t("handover-offer"))
            if signed_in:
                Node("p", "hint", t("device-has-player", name=signed_in.name), testid="has-player")
            Button(t("handover-ask", name=str(self.owner)), self._ask, "btn btn-primary", testid="handover-ask")

    async def _ask(self, _moment: str) -> None:
        if self._asked:
            return
        self._asked, page = True, self._page
        name = await browser_name(page.user_agent)
        if page.services.handovers.issuer_of(self._ticket, self._table_id) is None:
            self._say("handover-failed")
            return
        request = page.services.handovers.request(self._ticket, page.visitor.device, page.user_agent, name)
        self._say("handover-wait", request.number)
        # The card is redrawn, which takes this handler's own slot away.
        with page.client:
            if await request.granted:
                ui.navigate.to(f"/t/{self._code}")
            else:
                self._say("handover-failed")

    def _say(self, message: str, number: int | None = None) -> None:
        if self._card.is_deleted:
            return
        self._card.clear()
        with self._card:
            Node("p", "", self._page.t(message), testid=message)
            if number:
                Node("p", "handover-number", str(number), testid="handover-number")
