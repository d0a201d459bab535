"""Choosing a moderator in the lobby, and what everyone is told of it."""

from collections.abc import Iterator

from shelter.i18n.translator import Translator
from shelter.pages.components import Item
from shelter.pages.table.lobby.switches import switch
from shelter.pages.table.session import TableSession
from shelter.state.moderator import Appoint, ShowSecrets
from shelter.state.view import TableView


def moderator_switches(session: TableSession) -> None:
    """The host takes the role here, and gives it to someone else from the list of people."""
    switch(session, "moderator", lambda view: bool(view.moderator), lambda on: Appoint(session.person if on else None))
    session.when(
        lambda view: bool(view.moderator) or None,
        lambda _: switch(session, "moderator-sees", lambda view: view.moderator_sees_secrets, ShowSecrets),
    )


def moderator_notice(view: TableView, t: Translator) -> Iterator[Item]:
    if view.moderator:
        label = t("plan-moderator", name=view.moderator.name)
        if view.moderator_sees_secrets:
            yield Item(t("plan-moderator-sees"), "eye", label, "danger")
        else:
            yield Item(t("plan-moderator-blind"), "moderator", label)
