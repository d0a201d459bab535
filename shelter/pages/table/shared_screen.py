"""The table on a television or a stream. It has a spectator's view, and no way to act."""

from shelter.pages.call import Call
from shelter.pages.components import Button, Node
from shelter.pages.context import PageContext
from shelter.pages.presenter import Presenter
from shelter.pages.table.connection import Connection
from shelter.pages.table.lobby.invitation import qr_code
from shelter.pages.table.panels.briefing import briefing
from shelter.pages.table.play.cues import follow_cues
from shelter.pages.table.play.header import header
from shelter.pages.table.play.scene import scene
from shelter.pages.table.play.tiles import Tiles
from shelter.pages.table.root import table_root
from shelter.pages.table.session import TableSession
from shelter.pages.table.sound import follow_sound
from shelter.state.codes import spaced
from shelter.state.devices import Cause
from shelter.state.view import TableView

ROUNDS = ("speech", "discussion", "vote", "justification", "final-vote", "last-word")


class Fit(Node, component="shared_screen_fit.js"):
    """Arranges the tiles, and makes the text as large as its place allows."""


async def shared_screen_page(page: PageContext, code: str) -> None:
    services, t = page.services, page.t
    owner = await services.people.owner_of(page.visitor.device)
    opener = owner.id if owner else None

    def sign_out(_cause: Cause) -> None:
        """The screen shows no secret, so it plays on, but as a stranger's."""
        nonlocal opener
        opener = None

    if opener:
        unwatch = services.people.watch(opener, page.visitor.device, sign_out)
        page.client.on_delete(lambda: unwatch())
    table = await services.tables.find(code, opener, page.visitor.address)
    table.check_entry(opener)
    if not table.has(opener):
        await services.people.check_not_barred(page.visitor.device, table.id)
    session, invited_by = TableSession(page, table, None), table.view(None).code

    def closing_message(view: TableView) -> str | None:
        if table.has_removed(opener):
            return t("refusal-removed")
        return None if view.code == invited_by or table.has(opener) else t("screen-link-renewed")

    async def toggle_sound(_moment: str) -> None:
        sound.props["aria-checked"] = not sound.props["aria-checked"]
        session.redraw()

    page.shell.use_without_seat(t("screen-offline-shared" if page.visitor.shared else "screen-offline"))
    connection = Connection(session, closing_message)
    with page.screen(), table_root(session) as root:
        header(session)
        with Node("main", "stage", tabindex=-1):
            scene(session)
            Tiles(session)
        with Node("aside", "screen-facts"):
            briefing(session, ROUNDS)
        _invitation(session)
        presenter = Presenter(table, services.voice, t)
        with Node("nav", "tabs"):
            sound = Button(t("screen-sound"), toggle_sound, "switch", role="switch", aria_checked=True, testid="sound")
            Button(t("screen-full"), None, "btn btn-quiet", data_icon="tv", data_fills_screen="")
            call = Call(services.relay, table.id, connection.caller, t)
        Fit()
        follow_sound(session, connection, call, presenter, lambda _: not sound.props["aria-checked"])
    follow_cues(session, root)
    page.shell.stay_awake()


def _invitation(session: TableSession) -> None:
    def build(shown: tuple[str, str]) -> Node:
        code, link = shown
        with Node("aside", "screen-invitation", testid="invitation") as box:
            qr_code(link, session.t)
            Node("p", "", session.t("screen-join"))
            Node("p", "code", spaced(code))
        return box

    def shown(view: TableView) -> tuple[str, str] | None:
        return (view.code, session.link(f"/t/{view.code}")) if view.invitation_on_screen else None

    session.when(shown, build)
