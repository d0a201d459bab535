"""The lobby's card for packs: one line until it is opened, and a warning when the chosen pack will not do."""

import asyncio
from functools import partial

from msgspec import structs
from nicegui import background_tasks, binding

from shelter.pages.kit import Button, Node, Rows, When
from shelter.pages.own_packs.editor import Editor
from shelter.pages.own_packs.shortage import Demand, shortage
from shelter.pages.table.steps import Ask, Choice, Confirm, button
from shelter.pages.table.visit import Visit
from shelter.pages.visitor import REFUSALS
from shelter.state.denials import Denied, Why
from shelter.state.hosting import ChoosePack
from shelter.state.model import PackChoice, PersonId
from shelter.state.shelf import INSTALLED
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


def pack_picker(visit: Visit) -> None:
    if visit.person:
        Picker(visit, visit.person)


class Picker:
    def __init__(self, visit: Visit, person: PersonId) -> None:
        self._visit, self._t, self._person = visit, visit.t, person
        self._shelf, self._model = visit.frame.services.shelf, PickerModel()
        self._shelved: dict[str, PackChoice] = {}
        with Node("section", "card packs") as self._card:
            with Node("h2"):
                fold = Button(self._t("packs-title"), self._toggle, "packs-fold", testid="packs")
                fold.bind(self._model, detail="summary", aria_expanded="expanded")
            When(self._warning).bind(self._model, value="shortage")
            When(self._body).bind(self._model, value="opened")
        visit.follow(self._card, self._draw, lambda view: (view.pack, Demand.of(view)))

    def _warning(self, message: str) -> Node:
        return Node("p", "pack-problem", message, role="alert", data_icon="warning", testid="pack-shortage")

    def _body(self, _opened: bool) -> Node:
        with Node("div", "contents") as body:
            shelf = Rows(self._row, "div", "pack-shelf", role="group", aria_label=self._t("packs-title"))
            shelf.bind(self._model, rows="packs")
            self._visit.when(lambda view: bool(view.pack) or None, self._use)
            Editor(self._visit, self._choose_kept)
        return body

    def _row(self, pack: PackChoice | None) -> Node:
        t, visit, key = self._t, self._visit, pack.key if pack else None
        installed = key is not None and key.startswith(INSTALLED)
        with Node("div", "picker") as row:
            label, detail = pack.name if pack else t("packs-none"), t("packs-installed") if installed else None
            option = button(visit, Choice(label, partial(self._choose, pack), "pack", detail=detail))
            if pack and key in self._shelved and not installed:
                label = t("packs-delete-named", name=pack.name)
                question = t("packs-ask-delete", name=pack.name)
                delete = Confirm(question, t("packs-delete"), partial(self._delete, pack), t("packs-ask-delete-hint"))
                button(visit, Choice("", Ask(delete), "pack-delete", "trash", style="btn-icon"), aria_label=label)
        visit.follow(option, lambda view: option.props.update({"aria-pressed": _key(view) == key}), _key)
        return row

    def _use(self, _chosen: bool) -> Node:
        t, visit = self._t, self._visit
        with Node("div", "picker", role="group", aria_label=t("packs-use")) as picker:
            Node("span", "picker-label", t("packs-use"))
            options = {
                replaces: button(visit, Choice(t(f"packs-{use}"), partial(self._set_use, replaces), f"pack-{use}"))
                for replaces, use in ((False, "add"), (True, "replace"))
            }

        def draw(view: TableView) -> None:
            for replaces, option in options.items():
                option.props["aria-pressed"] = view.pack is not None and view.pack.replaces == replaces

        visit.follow(picker, draw, lambda view: view.pack)
        return picker

    def _draw(self, view: TableView) -> None:
        if pack := view.pack:
            self._model.summary = self._t("packs-replacing" if pack.replaces else "packs-adding", name=pack.name)
            background_tasks.create_lazy(self._weigh(), name=f"pack-{self._card.client.id}-{self._card.id}")
        else:
            self._model.summary, self._model.shortage = self._t("packs-invitation"), None
        self._list_packs()

    def _list_packs(self) -> None:
        """An earlier host's pack is offered for as long as the table has it."""
        chosen = self._visit.view.pack
        inherited = [structs.replace(chosen, replaces=False)] if chosen and chosen.key not in self._shelved else []
        packs = (*self._shelved.values(), *inherited)
        self._model.packs = (None, *packs) if packs else ()

    async def _weigh(self) -> None:
        view = self._visit.view
        refusal: Exception | None
        try:
            refusal = await asyncio.to_thread(shortage, await self._shelf.pack_for(view.pack), Demand.of(view))
        except REFUSALS as error:
            refusal = error
        if not self._card.is_deleted and view.pack == self._visit.view.pack:
            self._model.shortage = self._visit.frame.visitor.explain(refusal) if refusal else None

    async def _look_at_shelf(self) -> None:
        self._shelved = {pack.key: pack for pack in await self._shelf.choices(self._person)}
        if not self._card.is_deleted:
            self._draw(self._visit.view)

    async def _toggle(self, _moment: str) -> None:
        with self._visit.frame.refusals():
            if not self._model.expanded:
                await self._look_at_shelf()
            if not self._card.is_deleted:
                self._model.expanded = not self._model.expanded
                self._model.opened = self._model.expanded or None

    async def _choose(self, pack: PackChoice | None, visit: Visit, _moment: str) -> None:
        if (pack.key if pack else None) != _key(visit.view):
            await visit.submit(ChoosePack(pack))

    async def _choose_kept(self, key: str, replaces: bool) -> None:
        with self._visit.frame.refusals():
            await self._look_at_shelf()
            # The key comes from the browser, and only this person's own shelf may answer to it.
            if key not in self._shelved:
                raise Denied(Why.PACK_GONE)
            await self._visit.submit(ChoosePack(structs.replace(self._shelved[key], replaces=replaces)))
            self._visit.frame.shell.say(self._t("packs-kept", name=self._shelved[key].name))

    async def _set_use(self, replaces: bool, visit: Visit, _moment: str) -> None:
        if visit.view.pack:
            await visit.submit(ChoosePack(structs.replace(visit.view.pack, replaces=replaces)))

    async def _delete(self, pack: PackChoice, visit: Visit, _moment: str) -> None:
        visit.ask(None)
        if _key(visit.view) == pack.key:
            await visit.submit(ChoosePack(None))
        await self._shelf.discard(self._person, pack.key)
        await self._look_at_shelf()


def _key(view: TableView) -> str | None:
    return view.pack.key if view.pack else None
