"""A club's page: tonight's table, the standings and, for its owner, the link and the tools."""

from nicegui import ui

from shelter.pages.components import Button, Node, Share, When
from shelter.pages.context import PageContext
from shelter.pages.site.address_change import ask_who_is_back, played_before_link
from shelter.pages.site.club.owner_tools import OwnerTools
from shelter.pages.site.club.standings import StandingsPart
from shelter.pages.table.lobby.invitation import qr_code
from shelter.state import limits
from shelter.state.clubs import Club, PlayForClub, Tonight
from shelter.state.errors import Denied, Why
from shelter.state.names import isolated

LOOK_AGAIN_SECONDS = 5
"""Tonight's table may open on another node, which tells this one nothing."""


async def club_page(page: PageContext, key: str) -> None:
    clubs, t, person = page.services.clubs, page.t, await page.person()
    me = person.id if person else None
    club = await clubs.find(key, me)
    members, path = await clubs.members(club), f"/c/{club.link or key}"
    lines = {each.person: each.counts_as or each.person for each in members}
    if person is None and await ask_who_is_back(page, lines.__contains__, path):
        return
    with page.screen(), Node("main", "sheet article club"):
        page.top_links(path)
        Node("h1", "", club.name, dir="auto", testid="club")
        tonight = TonightCard(page, club, club.id if me in lines else key, me)
        if len(members) >= limits.CLUB_MEMBERS:
            Node("p", "hint", t("club-full", most=limits.CLUB_MEMBERS), data_icon="warning")
        standings = StandingsPart(page, club, lines.get(me or ""))
        page.link(t("club-export"), f"{path}/standings.xlsx", "btn", data_icon="download", testid="export")
        if club.link and me:
            _invitation(page, path)
            OwnerTools(page, club, me, members)
        else:
            played_before_link(page, path)
    if club.link and club.link != key:
        # The owner may well send friends what the address bar shows.
        page.shell.set_address(page.visitor.url(path))
    await tonight.load()
    await standings.show(club.season)


def _invitation(page: PageContext, path: str) -> None:
    t, reach = page.t, page.services.address.invitation(page.visitor.origin)
    Node("h2", "", t("club-link"))
    with Node("section", "card club-link"):
        qr_code(reach.base + path, t)
        Node("p", "hint", t("club-link-text"))
        Share(reach.base + path, t, testid="club-link")
        if reach.local_only or page.services.sharing.is_on:
            caution = t("invite-local" if reach.local_only else "club-link-shared")
            Node("p", "hint caution", caution, data_icon="warning")


class TonightCard:
    def __init__(self, page: PageContext, club: Club, key: str, person: str | None) -> None:
        self._page, self._club, self._key, self._person = page, club, key, person
        self._is_opening = False
        self._card: When[tuple[Tonight | None]] = When(self._build)
        ui.timer(LOOK_AGAIN_SECONDS, self._look_again, immediate=False)

    async def load(self) -> None:
        tonight = await self._page.services.clubs.tonight(self._key, self._person, self._page.visitor.device)
        if not self._card.is_deleted:
            self._card.value = (tonight,)

    async def _look_again(self) -> None:
        if not self._page.client.has_socket_connection:
            return
        try:
            await self.load()
        except Denied as denied:
            if denied.why in (Why.UNKNOWN_CLUB, Why.REMOVED_FROM_CLUB):
                self._page.close(self._page.visitor.explain(denied))

    def _build(self, found: tuple[Tonight | None]) -> Node:
        page, t, (tonight,) = self._page, self._page.t, found
        with Node("section", "card tonight", role="status", testid="tonight") as card:
            if tonight is None:
                Node("h2", "", t("tonight-none"))
                Node("p", "hint", t("tonight-none-own" if self._club.link else "tonight-none-text"))
            else:
                Node("h2", "", t("tonight-under-way" if tonight.under_way else "tonight-open"))
                Node("p", "hint", t("tonight-text", name=isolated(tonight.host), count=tonight.people))
                if tonight.refusal:
                    Node("p", "", t(f"refusal-{tonight.refusal}"))
                else:
                    path, look = f"/t/{tonight.code}", "btn btn-primary btn-large"
                    page.link(t("tonight-join"), path, look, data_icon="door", testid="tonights-table")
            if self._club.link:
                label, look = ("tonight-anew", "btn-quiet") if tonight else ("tonight-create", "btn-primary btn-large")
                Button(t(label), self._open, f"btn {look}", data_icon="plus", testid="open-club-table")
        return card

    async def _open(self, _moment: str) -> None:
        page = self._page
        if self._is_opening or not page.may_create_tables():
            return
        self._is_opening, code = True, None
        # The card, whose button this is, may be redrawn meanwhile.
        with page.client, page.refusals():
            if (owner := await page.person()) is None:
                raise Denied(Why.SIGNED_OUT)
            table = await page.services.tables.create(owner, page.visitor.address)
            await table.submit(owner.id, PlayForClub(self._club))
            ui.navigate.to(f"/t/{(code := table.view(None).code)}")
        self._is_opening = code is not None
