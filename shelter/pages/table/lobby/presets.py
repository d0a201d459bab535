"""Settings for an occasion, at one tap. Presets add up, and a second tap takes one off."""

from functools import partial
from typing import NamedTuple

from shelter.pages.components import Button, Node
from shelter.pages.table.lobby.switches import option_of
from shelter.pages.table.session import TableSession
from shelter.rules.options import Mode
from shelter.state.lobby_commands import NEW_TABLE, SetOptions
from shelter.state.view import TableView, public_view

DEFAULTS = public_view(NEW_TABLE, frozenset())


class Preset(NamedTuple):
    icon: str
    settings: dict[str, object]
    """The last is its mark: the preset is lit while that one holds, however the host has tuned the others."""

    def is_on(self, view: TableView) -> bool:
        *_, mark = self.settings
        return option_of(view, mark) == self.settings[mark]

    def toggled(self, view: TableView) -> SetOptions:
        if self.is_on(view):
            return SetOptions(tuple((name, option_of(DEFAULTS, name)) for name in self.settings))
        return SetOptions(tuple(self.settings.items()))


PRESETS = {
    "room": Preset("tv", {"on": False, "invitation_on_screen": True, "television": True}),
    "party": Preset("smile", {"mode": Mode.QUICK, "family": True}),
    "club": Preset("crown", {"any_first_trait": True, "last_out_votes": True, "harsh": True}),
    "stream": Preset(
        "eye", {"open_votes": True, "speaker_alone": True, "invitation_on_screen": False, "invitation_hidden": True}
    ),
}


def presets(session: TableSession) -> None:
    async def toggle(preset: Preset, _moment: str) -> None:
        with session.page.refusals():
            await session.submit(preset.toggled(session.view))

    def draw(view: TableView) -> None:
        for name, button in buttons.items():
            button.props["aria-pressed"] = PRESETS[name].is_on(view)

    t = session.t
    with Node("div", "picker presets", role="group", aria_label=t("presets")) as picker:
        buttons = {
            name: Button(
                t(f"preset-{name}"),
                partial(toggle, preset),
                detail=t(f"preset-{name}-text"),
                data_icon=preset.icon,
                testid=f"preset-{name}",
            )
            for name, preset in PRESETS.items()
        }
    session.follow(picker, draw)
