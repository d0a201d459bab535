"""The table's pack, for the parts of the lobby that name its catastrophes and traits."""

from collections.abc import Callable
from contextlib import suppress

from nicegui import background_tasks, ui

from shelter.packs import builtin_pack
from shelter.pages.table.session import TableSession
from shelter.pages.visitor import REFUSALS
from shelter.rules.options import Options
from shelter.rules.pack import Catastrophe, Pack
from shelter.state.model import PackChoice
from shelter.state.view import TableView


def follow_pack(session: TableSession, element: ui.element, draw: Callable[[TableView, Pack], None]) -> None:
    """Like `session.follow`, with the pack. Until a newly chosen one is read from the database, the last serves."""
    pack, chosen = builtin_pack(), None

    async def load(choice: PackChoice | None) -> None:
        nonlocal pack
        # The card of packs tells the host of one that has gone.
        with suppress(*REFUSALS):
            loaded = await session.page.services.pack_library.pack_for(choice)
            if choice == chosen and not element.is_deleted:
                pack = loaded
                draw(session.view, pack)

    def draw_with_pack(view: TableView) -> None:
        nonlocal chosen
        # A guest's page names the pack's cards only where a house rule does.
        if (view.hosting or view.options.catastrophe or view.options.extra_traits) and view.pack != chosen:
            chosen = view.pack
            background_tasks.create(load(chosen))
        draw(view, pack)

    session.follow(element, draw_with_pack)


def catastrophes_on_offer(pack: Pack, options: Options) -> dict[str, Catastrophe]:
    return {each.id: each for each in pack.catastrophes if not (each.mature and options.family)}
