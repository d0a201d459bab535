"""The lobby's card for those who take part without playing: a moderator, a club and an audience."""

from collections.abc import Callable, Iterable

from shelter.i18n.translator import Translator
from shelter.pages.components import Item
from shelter.pages.table.lobby.club import club_notice, club_switch
from shelter.pages.table.lobby.folded_card import folded_card
from shelter.pages.table.lobby.moderator import moderator_notice, moderator_switches
from shelter.pages.table.lobby.watch_link import audience_settings
from shelter.pages.table.session import TableSession
from shelter.state.view import TableView

PARTS: tuple[Callable[[TableSession], None], ...] = (moderator_switches, club_switch, audience_settings)
"""Each draws a few rows for the host."""
NOTICES: tuple[Callable[[TableView, Translator], Iterable[Item]], ...] = (moderator_notice, club_notice)
"""Each gives the lines that everyone at the table must be told."""


def company_card(session: TableSession) -> None:
    with folded_card(session, "company", lambda _: session.t("fold-company-text")):
        for part in PARTS:
            part(session)


def company_lines(view: TableView, t: Translator) -> list[Item]:
    return [line for notice in NOTICES for line in notice(view, t)]
