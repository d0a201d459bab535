"""The buttons that open the panels that everyone has."""

from shelter.i18n.translator import Translator
from shelter.pages.components import Node

ICONS = {"card": "biology", "compare": "compare", "log": "chat", "menu": "more"}


class Tabs(Node, component="tabs.js"):
    def __init__(self, t: Translator) -> None:
        super().__init__(tabs=tuple([(name, icon, t(f"tab-{name}")) for name, icon in ICONS.items()]))
