"""The invitation: a link, its QR code and the table's code."""

from functools import lru_cache

import segno

from shelter.pages.kit import Node, Share
from shelter.pages.table.visit import Visit
from shelter.pages.wording import Wording
from shelter.state.codes import spaced


def invitation(visit: Visit, testid: str = "invitation") -> Node:
    t, reach = visit.t, visit.frame.services.address.invitation(visit.frame.visitor.origin)

    def build(code: str) -> Node:
        link = visit.link(f"/t/{code}")
        with Node("section", "invitation") as box:
            qr_code(link, t)
            with Node("div", "invitation-words"):
                Node("h2", "", t("invite"))
                Node("p", "hint", t("table-code"))
                Node("p", "code", spaced(code))
            Share(link, t, testid=testid)
            if reach.local_only or reach.warns:
                Node(
                    "p", "hint caution", t("invite-local" if reach.local_only else "invite-warns"), data_icon="warning"
                )
        return box

    return visit.when(lambda view: view.code, build)


def qr_code(link: str, t: Wording) -> Node:
    return Node("img", "qr", src=_drawn(link), alt=t("qr-code"))


@lru_cache(maxsize=256)
def _drawn(link: str) -> str:
    return segno.make_qr(link, error="l").svg_data_uri(border=3, dark="#101311", light="#ece7d8", omitsize=True)
