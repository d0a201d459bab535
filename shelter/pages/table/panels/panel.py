"""A sheet that slides over the table. `components/browser/shelter-panels.js` opens and closes it."""

from nicegui import ui

from shelter.i18n.translator import Translator
from shelter.pages.components import Button, Node


def panel(name: str, title: str, t: Translator) -> ui.element:
    """Returns the place for its content, which emits `opened`."""
    with Node("section", "panel", data_panel=name, aria_label=title, tabindex=-1):
        with Node("div", "panel-head"):
            Node("h2", "", title)
            if name == "card":
                Button(t("fold"), None, "btn btn-quiet fold", data_icon="eye-off", data_folds="", testid="fold")
                Button(t("unfold"), None, "btn btn-quiet unfold", data_icon="eye", data_folds="", testid="unfold")
            close = {"data_icon": "close", "data_closes": "", "aria_label": t("close"), "testid": f"close-{name}"}
            Node("button", "btn btn-icon btn-quiet panel-close", None, type="button", **close)
        return Node("div", "panel-body", tabindex=0)
