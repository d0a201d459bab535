"""Making a table tonight's table of a club, and the way from it to the club's standings."""

from dataclasses import dataclass

from shelter.i18n.translator import Translator
from shelter.pages.components import Button, Item, Node
from shelter.pages.table.action_bar.steps import Choice, Step, Submit, cancel
from shelter.pages.table.session import TableSession
from shelter.state.clubs import Club, PlayForClub
from shelter.state.view import TableView


def club_switch(session: TableSession) -> None:
    page, t = session.page, session.t

    async def toggle(_moment: str) -> None:
        with page.refusals():
            if session.view.club:
                await session.submit(PlayForClub(None))
                return
            own = [club for club in await page.services.clubs.of(str(session.person)) if club.link]
            if len(own) == 1:
                await session.submit(PlayForClub(own[0]))
            else:
                session.ask(WhichClub(tuple(own)))

    detail = t("setting-club-text")
    control = Button(t("setting-club"), toggle, "switch", detail=detail, role="switch", testid="club-game")
    session.follow(control, lambda view: control.props.update({"aria-checked": view.club is not None}))
    club_link(session, "lobby-club")


def club_notice(view: TableView, t: Translator) -> list[Item]:
    return [Item(t("plan-club-text"), "crown", t("setting-club"))] if view.club else []


def club_link(session: TableSession, testid: str) -> None:
    def build(club: str) -> Node:
        look = {"data_icon": "crown", "target": "_blank", "testid": testid}
        return session.page.link(session.t("club-page"), f"/c/{club}", "btn", **look)

    session.when(lambda view: view.club, build)


@dataclass(frozen=True)
class WhichClub:
    own: tuple[Club, ...]

    def __call__(self, view: TableView, t: Translator) -> Step | None:
        if view.game or view.club or not view.hosting:
            return None
        if not self.own:
            found = Choice(t("club-found"), _found, "confirm", "plus", style="btn-primary")
            return Step(t("ask-found-club"), t("clubs-text"), buttons=(cancel(t), found))
        options = tuple(Choice(club.name, Submit(PlayForClub(club)), "which-club") for club in self.own)
        return Step(t("ask-which-club"), None, options, (cancel(t),))


async def _found(session: TableSession, moment: str) -> None:
    """Under a name that its page can change."""
    if session.question is None or not session.page.may_create_tables():
        return
    session.ask(None)
    club = await session.page.services.clubs.create(str(session.person), session.t("club-first-name"))
    await session.submit(PlayForClub(club), moment)
