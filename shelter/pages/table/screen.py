"""The table's page, put together from its parts."""

from nicegui import binding

from shelter.pages.call import Call
from shelter.pages.frame import Frame
from shelter.pages.kit import Button, Node
from shelter.pages.presenter import Presenter
from shelter.pages.rooms import is_silent
from shelter.pages.table.about import about_panel
from shelter.pages.table.compare import compare_panel
from shelter.pages.table.connection import Connection
from shelter.pages.table.cues import follow_cues
from shelter.pages.table.dock import dock
from shelter.pages.table.header import header
from shelter.pages.table.late_taps import answer_late_taps
from shelter.pages.table.lobby import lobby_settings
from shelter.pages.table.log import log_panel
from shelter.pages.table.menu import menu_panel
from shelter.pages.table.my_card import card_panel
from shelter.pages.table.scene import scene
from shelter.pages.table.sound import follow_sound
from shelter.pages.table.tiles import Tiles
from shelter.pages.table.visit import Visit
from shelter.state.model import PersonId
from shelter.state.table import Table
from shelter.state.view import TableView

TABS = {"card": "biology", "compare": "compare", "log": "chat", "menu": "more"}
"""Panels, with their icons."""


@binding.bindable_dataclass
class RootModel:
    phase: str = ""
    moment: str = ""
    players: int = 0
    role: str = ""


async def open_table(frame: Frame, table: Table, person: PersonId) -> None:
    sitting = table.state.sitting
    notes = await frame.services.notes.read(table.state, person)
    visit = Visit(frame, table, person)

    def farewell(view: TableView) -> str | None:
        return None if view.at_table else frame.t("you-left" if view.code else "refusal-removed")

    connection = Connection(visit, farewell)
    with frame.screen(), table_root(visit) as root:
        header(visit)
        with Node("main", "stage", tabindex=-1):
            scene(visit)
            Tiles(visit)
            lobby_settings(visit)
        card_panel(visit)
        compare_panel(visit, {sitting: notes})
        log_panel(visit)
        about_panel(visit)
        menu_panel(visit)
        presenter = Presenter(frame.services.voice, frame.t)
        dock(visit)
        with Node("nav", "tabs"):
            for name, icon in TABS.items():
                label = frame.t(f"tab-{name}")
                Button(label, None, "tab", data_icon=icon, data_opens=name, aria_expanded=False, testid=f"open-{name}")
            call = Call(frame.services.relay, table.state.id, person, frame.t)

    follow_sound(visit, connection, call, presenter, lambda view: is_silent(view, person))
    visit.follow(
        root, lambda view: frame.shell.set_address(frame.visitor.url(f"/t/{view.code}")), lambda view: view.code
    )
    follow_cues(visit, root)
    answer_late_taps(visit)
    frame.shell.stay_awake()
    connection.follow_socket()


def table_root(visit: Visit) -> Node:
    model = RootModel()

    def draw(view: TableView) -> None:
        model.phase, model.moment, model.players = view.phase, view.moment, len(view.members)
        model.role = "screen" if view.person is None else "spectator" if view.seat is None else "player"

    root = Node("div", "table", testid="table")
    root.bind(model, data_phase="phase", data_moment="moment", data_players="players", data_role="role")
    visit.follow(root, draw, lambda view: (view.moment, len(view.members), view.seat))
    return root
