"""The invitation: a link, its QR code and the table's code."""

from functools import lru_cache

import segno

from shelter.address import Invitation
from shelter.i18n.translator import Translator
from shelter.pages.components import Node, Share
from shelter.pages.table.lobby.sharing_card import sharing_card
from shelter.pages.table.session import TableSession
from shelter.state.codes import spaced


def invitation(session: TableSession, testid: str = "invitation") -> Node:
    t, page = session.t, session.page

    def build(shown: tuple[str, Invitation, bool]) -> Node:
        code, reach, hidden = shown
        link = session.link(f"/t/{code}")
        with Node("section", "invitation", data_concealed="" if hidden else None) as box:
            if not hidden:
                qr_code(link, t)
            with Node("div", "invitation-words"):
                Node("h2", "", t("invite"))
                Node("p", "hint", t("invitation-concealed" if hidden else "table-code"))
                if not hidden:
                    Node("p", "code", spaced(code))
            Share(link, t, testid=testid)
            if reach.local_only or reach.warns:
                Node(
                    "p", "hint caution", t("invite-local" if reach.local_only else "invite-warns"), data_icon="warning"
                )
            sharing_card(session)
        return box

    return session.when(
        lambda view: (view.code, page.services.address.invitation(page.visitor.origin), view.invitation_hidden), build
    )


def qr_code(link: str, t: Translator) -> Node:
    return Node("img", "qr", src=qr_image(link), alt=t("qr-code"))


@lru_cache(maxsize=256)
def qr_image(link: str) -> str:
    return segno.make_qr(link, error="l").svg_data_uri(border=3, dark="#101311", light="#ece7d8", omitsize=True)
