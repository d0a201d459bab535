"""Controls that show one of the table's settings and change it."""

from collections.abc import Callable, Mapping

from shelter.pages.components import Button, Node
from shelter.pages.table.action_bar.steps import Choice, Submit, button
from shelter.pages.table.session import TableSession
from shelter.state.draft import Change
from shelter.state.host_commands import SetOption
from shelter.state.view import TableView


def switch(
    session: TableSession,
    name: str,
    is_on: Callable[[TableView], bool],
    change: Callable[[bool], Change],
    words: tuple[str, str] | None = None,
) -> Button:
    """`words` are its label and what it does, where those are not `setting-NAME` and `setting-NAME-text`."""

    async def toggle(_moment: str) -> None:
        with session.page.refusals():
            await session.submit(change(not is_on(session.view)))

    label, detail = words or (session.t(f"setting-{name}"), session.t(f"setting-{name}-text"))
    control = Button(label, toggle, "switch", detail=detail, role="switch", testid=name)
    session.follow(control, lambda view: control.props.update({"aria-checked": is_on(view)}))
    return control


def option_switch(session: TableSession, option: str) -> Button:
    name = option.replace("_", "-")
    return switch(session, name, lambda view: bool(option_of(view, option)), lambda on: SetOption(option, on))


def option_picker(session: TableSession, option: str, labels: Mapping[str, str] | Mapping[int, str]) -> Node:
    title = session.t(f"setting-{option}")
    with Node("div", "picker", role="group", aria_label=title) as picker:
        Node("span", "picker-label", title)
        buttons = {
            value: button(session, Choice(label, Submit(SetOption(option, value)), f"{option}-{value}"))
            for value, label in labels.items()
        }

    def draw(view: TableView) -> None:
        for value, each in buttons.items():
            each.props["aria-pressed"] = value == option_of(view, option)

    session.follow(picker, draw)
    return picker


def option_of(view: TableView, option: str) -> object:
    return next(getattr(holder, option) for holder in (view.options, view.call, view) if hasattr(holder, option))
