"""The table's page, put together from its parts."""

from shelter.pages.call import Call
from shelter.pages.components import Node
from shelter.pages.context import PageContext
from shelter.pages.presenter import Presenter
from shelter.pages.table.action_bar.bar import action_bar
from shelter.pages.table.browser_handover import follow_address
from shelter.pages.table.connection import Connection
from shelter.pages.table.lobby.settings import lobby_settings
from shelter.pages.table.operator_notices import operator_notices
from shelter.pages.table.panels.briefing import about_panel
from shelter.pages.table.panels.compare import compare_panel
from shelter.pages.table.panels.log import log_panel
from shelter.pages.table.panels.menu import menu_panel
from shelter.pages.table.panels.my_card import card_panel
from shelter.pages.table.panels.secrets import secrets_panel, secrets_tab
from shelter.pages.table.panels.tabs import Tabs
from shelter.pages.table.play.cues import follow_cues
from shelter.pages.table.play.header import header
from shelter.pages.table.play.scene import scene
from shelter.pages.table.play.tiles import Tiles
from shelter.pages.table.root import table_root
from shelter.pages.table.session import TableSession
from shelter.pages.table.sound import follow_sound
from shelter.state.hearing import is_silent
from shelter.state.model import PersonId
from shelter.state.table import Table
from shelter.state.view import TableView


async def open_table(page: PageContext, table: Table, person: PersonId) -> None:
    sitting = table.view(None).sitting
    notes = await page.services.notes.read(table, person)
    session = TableSession(page, table, person)

    def closing_message(view: TableView) -> str | None:
        if view.at_table:
            return None
        return page.t("refusal-removed" if not view.code else "you-left-locked" if view.locked else "you-left")

    connection = Connection(session, closing_message)
    with page.screen(), table_root(session) as root:
        header(session)
        with Node("main", "stage", tabindex=-1):
            scene(session)
            Tiles(session)
            lobby_settings(session)
        card_panel(session)
        secrets_panel(session)
        compare_panel(session, {sitting: notes})
        log_panel(session)
        about_panel(session)
        menu_panel(session)
        presenter = Presenter(table, page.services.voice, page.t)
        action_bar(session)
        operator_notices(session)
        with Node("nav", "tabs"):
            secrets_tab(session)
            Tabs(page.t)
            call = Call(page.services.relay, table.id, person, page.t)
        follow_address(session)
        follow_sound(session, connection, call, presenter, lambda view: is_silent(view, person))

    follow_cues(session, root)
    page.shell.stay_awake()
    connection.follow_socket()
