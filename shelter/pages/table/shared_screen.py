"""The table on a television or a stream. It has a spectator's view, and no way to act."""

from shelter.pages.call import Call
from shelter.pages.frame import Frame
from shelter.pages.kit import Button, Node
from shelter.pages.presenter import Presenter
from shelter.pages.table.about import briefing
from shelter.pages.table.connection import Connection
from shelter.pages.table.cues import follow_cues
from shelter.pages.table.header import header
from shelter.pages.table.invitation import qr_code
from shelter.pages.table.scene import scene
from shelter.pages.table.screen import table_root
from shelter.pages.table.sound import follow_sound
from shelter.pages.table.tiles import Tiles
from shelter.pages.table.visit import Visit
from shelter.state.codes import spaced
from shelter.state.seating import check_door
from shelter.state.table import News
from shelter.state.view import TableView


async def shared_screen_page(frame: Frame, code: str) -> None:
    services, t = frame.services, frame.t
    owner = await services.people.owner_of(frame.visitor.device)
    opener = owner.id if owner else None
    table = await services.tables.find(code, opener, frame.visitor.address)
    if opener not in table.state.people:
        check_door(table.state, opener)
    visit, invited_by = Visit(frame, table, None), table.state.code

    def farewell(view: TableView) -> str | None:
        if opener in table.state.removed:
            return t("refusal-removed")
        return None if view.code == invited_by or opener in table.state.people else t("screen-link-renewed")

    async def toggle_sound(_moment: str) -> None:
        sound.props["aria-checked"] = not sound.props["aria-checked"]
        visit.show(visit.view, News())

    connection = Connection(visit, farewell)
    with frame.screen(), table_root(visit) as root:
        header(visit)
        with Node("main", "stage", tabindex=-1):
            scene(visit)
            Tiles(visit)
        with Node("aside", "screen-facts"):
            visit.when(_rounds, lambda _: briefing(visit))
        _invitation(visit)
        presenter = Presenter(services.voice, t)
        with Node("nav", "tabs"):
            sound = Button(t("screen-sound"), toggle_sound, "switch", role="switch", aria_checked=True, testid="sound")
            Button(t("screen-full"), None, "btn btn-quiet", data_icon="tv", data_fills_screen="")
            call = Call(services.relay, table.state.id, connection.caller, t)
    follow_sound(visit, connection, call, presenter, lambda _: not sound.props["aria-checked"])
    follow_cues(visit, root)
    frame.shell.stay_awake()


def _rounds(view: TableView) -> int | None:
    return None if view.phase in ("lobby", "intro", "epilogue") else view.sitting


def _invitation(visit: Visit) -> None:
    def build(code: str) -> Node:
        with Node("aside", "screen-invitation", testid="invitation") as box:
            qr_code(visit.link(f"/t/{code}"), visit.t)
            Node("p", "", visit.t("screen-join"))
            Node("p", "code", spaced(code))
        return box

    def shown(view: TableView) -> str | None:
        return view.code if view.invitation_on_screen else None

    visit.when(shown, build)
