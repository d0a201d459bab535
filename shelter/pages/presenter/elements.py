"""The Python halves of the presenter's components. What they share in the browser is under `browser/`."""

import msgspec
from nicegui import ui

from shelter.i18n.translator import Translator
from shelter.media.voice import Mode, Voice
from shelter.pages.presenter.browser_lines import browser_lines_of
from shelter.state.table import Table


class Presenter(ui.element, component="presenter_caption.js", dependencies=["browser/*.js"]):
    """The caption and the voice. It says its opening, and then the table's lines."""

    def __init__(self, table: Table, voice: Voice, t: Translator) -> None:
        super().__init__()
        self.told = browser_lines_of(table, voice, t)
        self._has_voice = voice.config.mode is not Mode.OFF

    def open(self) -> None:
        """Pass over what has been said so far. `told` must follow the table, and `set_silent` have been called."""
        last = max((line.id for line in self.told.lines), default=0)
        opening = self.told.opening(aloud=not self.props["silent"])
        self.props.update(after=last, opening=msgspec.json.encode(opening).decode())

    def drop_opening(self) -> None:
        self.props["opening"] = "[]"

    def set_silent(self, silent: bool) -> None:
        """Captions only."""
        silent = silent or not self._has_voice
        if silent != self.props.get("silent"):
            self.props["silent"] = silent
            (self.told.listeners.discard if silent else self.told.listeners.add)(self)


class Volume(ui.element, component="presenter_slider.js", dependencies=["browser/*.js"]):
    """This listener's volume, which their browser remembers."""

    def __init__(self, t: Translator) -> None:
        super().__init__()
        self.props["label"] = t("presenter-volume")
