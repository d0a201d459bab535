"""What the operator is asked or told over a table: who wants their seat back, and that the link is down or new."""

from collections.abc import Awaitable, Callable

from shelter.pages.components import Button, Node, Share
from shelter.pages.table.session import TableSession
from shelter.serving.sharing.control import Status
from shelter.state.address_change import Claim
from shelter.state.view import TableView

Notice = Claim | Status | str
"""A string is the table's new link."""


def operator_notices(session: TableSession) -> None:
    page, t, visitor = session.page, session.t, session.page.visitor
    sharing, change = page.services.sharing, page.services.address_change
    if visitor.shared and session.person:
        change.note_visit(session.person, visitor.origin, as_operator=sharing.operator.admits(visitor.device))
    dismissed: set[Notice] = set()

    def notice(view: TableView) -> Notice | None:
        if not sharing.is_on or not sharing.operator.admits(visitor.device):
            return None
        if sharing.status is Status.LOST:
            return None if Status.LOST in dismissed else Status.LOST
        dismissed.discard(Status.LOST)
        if change.claims:
            return change.claims[0]
        link = session.link(f"/t/{view.code}")
        people = {each.person for each in (*view.members, *view.spectators)}
        has_moved = sharing.link and not people.isdisjoint(change.ids_left_behind(sharing.link.base))
        return link if has_moved and link not in dismissed else None

    def answer(claim: Claim, *, confirmed: bool) -> Callable[[str], Awaitable[None]]:
        async def press(_moment: str) -> None:
            if sharing.operator.admits(visitor.device):
                with page.refusals():
                    await change.answer(claim, confirmed=confirmed)

        return press

    def subject(view: TableView) -> tuple[Notice, bool] | None:
        return (shown, view.invitation_hidden) if (shown := notice(view)) else None

    def build(shown_and_hidden: tuple[Notice, bool]) -> Node:
        shown, hidden = shown_and_hidden

        async def dismiss(_moment: str) -> None:
            dismissed.add(shown)
            session.redraw()

        look = {"role": "alert", "data_concealed": "" if hidden else None}
        with Node("aside", "card operator-notice", testid="operator-notice", **look) as card:
            if isinstance(shown, Claim):
                Node("p", "", t("back-request", name=shown.person.name, number=str(shown.number)))
                with Node("div", "share-buttons"):
                    Button(t("back-confirm"), answer(shown, confirmed=True), "btn btn-primary", testid="back-confirm")
                    Button(t("back-decline"), answer(shown, confirmed=False), testid="back-decline")
                return card
            with Node("div", "spread"):
                Node("p", "", t("sharing-notice-lost" if shown is Status.LOST else "sharing-notice-moved"))
                Button("", dismiss, "btn btn-icon btn-quiet", data_icon="close", aria_label=t("close"), testid="hide")
            if shown is not Status.LOST:
                Share(shown, t, testid="new-invitation")
        return card

    session.when(subject, build)
