"""What a club's owner can do on its page. Whatever cannot be taken back asks first."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from nicegui import ui

from shelter.pages.components import Button, Form, Node
from shelter.pages.context import PageContext
from shelter.pages.site.history.delete_data import Question
from shelter.state.club_edits import CountAs, Edit, RenameClub, SetRemoved, disband, renew_link, start_season
from shelter.state.club_standings import ClubMember
from shelter.state.clubs import Club
from shelter.state.model import PersonId
from shelter.state.names import isolated

Press = Callable[[str], Awaitable[None]]


class OwnerTools:
    def __init__(self, page: PageContext, club: Club, owner: PersonId, members: Sequence[ClubMember]) -> None:
        self._page, self._club, self._owner, self._members, t = page, club, owner, members, page.t
        Node("h2", "", t("club-tools"))
        with Node("div", "tools"):
            Button(t("club-members"), self._list_members, data_icon="seats", testid="club-members")
            self._confirmed("club-new-season", "refresh", start_season)
            Button(t("club-rename"), self._ask_name, data_icon="notes", testid="club-rename")
            self._confirmed("club-renew", "link", renew_link)
            self._confirmed("club-disband", "trash", disband, "btn btn-danger")
        self._question = Node("div", "contents")

    def _confirmed(self, name: str, icon: str, edit: Edit, look: str = "btn") -> None:
        t = self._page.t

        async def ask(_moment: str) -> None:
            with self._ask(t(f"{name}-question"), t(f"{name}-text")), Node("div", "buttons"):
                self._cancel_button()
                Button(t(name), self._doing(edit), look, data_icon=icon, testid="confirm")

        Button(t(name), ask, look, data_icon=icon, testid=name)

    async def _ask_name(self, _moment: str) -> None:
        t = self._page.t

        async def rename(typed: str) -> None:
            await self._doing(RenameClub(typed))("")

        with self._ask(t("club-rename")):
            ids = {"field_id": "club-name", "button_id": "confirm"}
            Form(t("club-name"), t("club-rename"), rename, "form-stacked", value=self._club.name, **ids)
            self._cancel_button()

    async def _list_members(self, _moment: str) -> None:
        t = self._page.t
        self._pick(t("club-members"), t("club-members-text"), self._members, lambda each: partial(self._about, each))

    async def _about(self, member: ClubMember, _moment: str) -> None:
        t = self._page.t
        with self._ask(member.name, self._remark(member)):
            if member.counts_as:
                Button(t("club-split"), self._doing(CountAs(member.person, None)), testid="club-split")
            elif len(self._members) > 1:
                Button(t("club-merge"), partial(self._ask_twin, member), testid="club-merge")
            if member.person != self._owner:
                name = "club-readmit" if member.removed else "club-remove"
                Button(t(name), self._doing(SetRemoved(member.person, not member.removed)), testid=name)
            self._cancel_button()

    async def _ask_twin(self, member: ClubMember, _moment: str) -> None:
        t, others = self._page.t, [each for each in self._members if each is not member and not each.counts_as]
        title = t("club-merge-question", name=isolated(member.name))
        self._pick(title, t("club-merge-text"), others, lambda each: self._doing(CountAs(member.person, each.person)))

    def _pick(self, title: str, text: str, members: Sequence[ClubMember], press: Callable[[ClubMember], Press]) -> None:
        with self._ask(title, text):
            with Node("div", "tools"):
                for each in members:
                    Button(each.name, press(each), detail=self._remark(each), testid="club-member")
            self._cancel_button()

    def _remark(self, member: ClubMember) -> str | None:
        if member.removed:
            return self._page.t("club-member-removed")
        line = next((each for each in self._members if each.person == member.counts_as), None)
        return self._page.t("club-member-counts-as", name=isolated(line.name)) if line else None

    def _ask(self, title: str, text: str | None = None) -> Node:
        self._question.clear()
        with self._question, Question(aria_label=title) as card:
            Node("h3", "", title, dir="auto")
            if text:
                Node("p", "hint", text)
        return card

    def _cancel_button(self) -> None:
        async def cancel(_moment: str) -> None:
            self._question.clear()

        Button(self._page.t("cancel"), cancel, testid="cancel")

    def _doing(self, edit: Edit) -> Press:
        async def press(_moment: str) -> None:
            with self._page.client, self._page.refusals():
                await self._page.services.clubs.edit(self._club, self._owner, edit)
                if edit is disband:
                    await self._page.services.tables.club_deleted(self._club.id)
                ui.navigate.to("/clubs" if edit is disband else f"/c/{self._club.id}")

        return press
