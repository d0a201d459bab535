"""A sheet that slides over the table. `components/browser/shelter-panels.js` opens and closes it."""

from shelter.i18n.translator import Translator
from shelter.pages.components import Node


class Panel(Node, component="panel.js"):
    """It emits `opened`."""


def panel(name: str, title: str, t: Translator) -> Panel:
    buttons = ("close", "fold", "unfold") if name == "card" else ("close",)
    return Panel(name=name, title=title, texts={each: t(each) for each in buttons})
