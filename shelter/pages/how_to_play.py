"""The rules, for players."""

from shelter.pages.frame import Frame
from shelter.pages.kit import Item, Items, Node
from shelter.rules.cards import ACTION_CARDS
from shelter.rules.events import EVENTS

SECTIONS = ("idea", "hand", "round", "vote", "goals", "end", "modes", "absence")


async def rules_page(frame: Frame) -> None:
    t = frame.t
    with frame.screen(), Node("main", "sheet article"):
        frame.top_links("/rules")
        Node("h1", "", t("rules"))
        for section in SECTIONS:
            Node("h2", "", t(f"rules-{section}"))
            for paragraph in t(f"rules-{section}-text").split("\n"):
                Node("p", "", paragraph)
        for kind, icon, ids in (("card", "action", ACTION_CARDS), ("event", "event", EVENTS)):
            Node("h2", "", t(f"rules-{kind}s"))
            Node("p", "", t(f"rules-{kind}s-text"))
            Items("glossary", [Item(t(f"{kind}-{each}-text"), icon, t(f"{kind}-{each}")) for each in ids])
