"""The lobby's card for packs: one line until it is opened, and a warning when the chosen packs will not do."""

import asyncio
from contextlib import suppress
from functools import partial

from nicegui import background_tasks, binding

from shelter.pages.components import Button, Node, Rows, When
from shelter.pages.packs.editor import Editor
from shelter.pages.packs.routes import AT_A_TABLE
from shelter.pages.packs.shortage import Demand, warning
from shelter.pages.table.action_bar.steps import Choice, Submit, button
from shelter.pages.table.lobby.switches import option_switch
from shelter.pages.table.session import TableSession
from shelter.pages.visitor import REFUSALS
from shelter.state.errors import Denied, Why
from shelter.state.host_commands import ChoosePack
from shelter.state.model import PackChoice, PersonId
from shelter.state.pack_commands import AddPack, DropPack, RereadPacks, SetPackUse
from shelter.state.pack_library import INSTALLED
from shelter.state.view import TableView


@binding.bindable_dataclass
class PickerModel:
    summary: str = ""
    expanded: bool = False
    opened: bool | None = None
    """None while folded, as `When` wants it."""
    shortage: str | None = None
    packs: tuple[PackChoice | None, ...] = ()
    """None stands for the built-in decks alone."""


def pack_picker(session: TableSession) -> None:
    if session.person:
        Picker(session, session.person)


class Picker:
    def __init__(self, session: TableSession, person: PersonId) -> None:
        self._session, self._t, self._person = session, session.t, person
        self._library, self._model = session.page.services.pack_library, PickerModel()
        self._available: dict[str, PackChoice] = {}
        with Node("section", "card packs") as self._card:
            with Node("h2"):
                fold = Button(self._t("packs-title"), self._toggle, "packs-fold", testid="packs")
                fold.bind(self._model, detail="summary", aria_expanded="expanded")
            When(self._warning).bind(self._model, value="shortage")
            When(self._body).bind(self._model, value="opened")
        session.follow(self._card, self._draw)
        session.on_change(self._card, self._reload_shelf, "pack")

    def _warning(self, message: str) -> Node:
        return Node("p", "pack-problem", message, role="alert", data_icon="warning", testid="pack-shortage")

    def _body(self, _opened: bool) -> Node:
        session = self._session
        with Node("div", "contents") as body:
            rows = Rows(self._row, "div", "pack-shelf", role="group", aria_label=self._t("packs-title"))
            rows.bind(self._model, rows="packs")
            session.when(lambda view: bool(view.pack) or None, self._use)
            option_switch(session, "slipping")
            path = AT_A_TABLE.format(code=session.view.code)
            self._editor = Editor(session.page, path, self._person, self._choose_kept, self._after_editing)
        return body

    def _row(self, pack: PackChoice | None) -> Node:
        t, session = self._t, self._session
        installed = pack is not None and pack.key.startswith(INSTALLED)
        with Node("div", "picker") as row:
            label, detail = pack.name if pack else t("packs-none"), t("packs-installed") if installed else None
            option = button(session, Choice(label, partial(self._toggle_pack, pack), "pack", detail=detail))
            if pack and pack.key in self._available and not installed:
                edit = Choice("", partial(self._edit, pack), "pack-edit", "notes", style="btn-icon")
                button(session, edit, aria_label=t("packs-edit-named", name=pack.name))

        def draw(view: TableView) -> None:
            option.props["aria-pressed"] = pack.key in _chosen(view) if pack else view.pack is None

        session.follow(option, draw)
        return row

    def _use(self, _chosen: bool) -> Node:
        t, session = self._t, self._session
        with Node("div", "picker", role="group", aria_label=t("packs-use")) as picker:
            Node("span", "picker-label", t("packs-use"))
            options = {
                replaces: button(session, Choice(t(f"packs-{use}"), Submit(SetPackUse(replaces)), f"pack-{use}"))
                for replaces, use in ((False, "add"), (True, "replace"))
            }

        def draw(view: TableView) -> None:
            for replaces, option in options.items():
                option.props["aria-pressed"] = view.pack is not None and view.pack.replaces == replaces

        session.follow(picker, draw)
        return picker

    def _draw(self, view: TableView) -> None:
        if pack := view.pack:
            self._model.summary = self._t("packs-replacing" if pack.replaces else "packs-adding", name=pack.names)
            background_tasks.create_lazy(
                self._weigh(pack, Demand.of(view)), name=f"pack-{self._card.client.id}-{self._card.id}"
            )
        else:
            self._model.summary, self._model.shortage = self._t("packs-invitation"), None
        # An earlier host's packs are offered for as long as the table has them.
        inherited = [each for key, each in _chosen(view).items() if key not in self._available]
        packs = (*self._available.values(), *inherited)
        self._model.packs = (None, *packs) if packs else ()

    def _reload_shelf(self, _view: TableView) -> None:
        """A chosen pack may have been renamed or deleted in another tab."""

        async def load() -> None:
            with suppress(*REFUSALS):
                await self._load_packs()

        if self._model.expanded:
            background_tasks.create(load(), name="packs")

    async def _weigh(self, choice: PackChoice, demand: Demand) -> None:
        visitor = self._session.page.visitor
        try:
            message = await asyncio.to_thread(warning, await self._library.pack_for(choice), demand, visitor)
        except REFUSALS as error:
            message = visitor.explain(error)
        if not self._card.is_deleted and choice == self._session.view.pack:
            self._model.shortage = message

    async def _load_packs(self) -> None:
        self._available = {pack.key: pack for pack in await self._library.choices(self._person)}
        if not self._card.is_deleted:
            self._draw(self._session.view)

    async def _toggle(self, _moment: str) -> None:
        with self._session.page.refusals():
            if not self._model.expanded:
                await self._load_packs()
            if not self._card.is_deleted:
                self._model.expanded = not self._model.expanded
                self._model.opened = self._model.expanded or None

    async def _toggle_pack(self, pack: PackChoice | None, session: TableSession, _moment: str) -> None:
        if pack and pack.key not in _chosen(session.view):
            await self._add(pack)
        else:
            await session.submit(DropPack(pack.key) if pack else ChoosePack(None))

    async def _add(self, pack: PackChoice) -> None:
        await self._session.submit(AddPack(pack, frozenset(self._available)))

    async def _choose_kept(self, key: str) -> None:
        with self._session.page.refusals():
            await self._load_packs()
            # The key comes from the browser, and only this person's own library may answer to it.
            if key not in self._available:
                raise Denied(Why.PACK_GONE)
            if key not in _chosen(self._session.view):
                await self._add(self._available[key])
            self._session.page.shell.say(self._t("packs-kept", name=self._available[key].name))

    async def _edit(self, pack: PackChoice, _session: TableSession, _moment: str) -> None:
        self._editor.open_pack(pack.key)

    async def _after_editing(self) -> None:
        with self._session.page.refusals():
            await self._load_packs()
            if self._session.view.pack:
                await self._session.submit(RereadPacks())


def _chosen(view: TableView) -> dict[str, PackChoice]:
    return {pack.key: pack for pack in view.pack.packs} if view.pack else {}
