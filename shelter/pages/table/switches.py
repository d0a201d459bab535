"""Controls that show one of the table's settings and change it."""

from collections.abc import Callable, Mapping

from shelter.pages.kit import Button, Node
from shelter.pages.table.steps import Choice, Submit, button
from shelter.pages.table.visit import Visit
from shelter.state.draft import Change
from shelter.state.hosting import SetOption
from shelter.state.view import TableView


def switch(visit: Visit, name: str, is_on: Callable[[TableView], bool], change: Callable[[bool], Change]) -> Button:
    async def toggle(_moment: str) -> None:
        with visit.frame.refusals():
            await visit.submit(change(not is_on(visit.view)))

    label, detail = visit.t(f"setting-{name}"), visit.t(f"setting-{name}-text")
    control = Button(label, toggle, "switch", detail=detail, role="switch", testid=name)
    visit.follow(control, lambda view: control.props.update({"aria-checked": is_on(view)}), is_on)
    return control


def option_switch(visit: Visit, option: str) -> Button:
    name = option.replace("_", "-")
    return switch(visit, name, lambda view: bool(option_of(view, option)), lambda on: SetOption(option, on))


def option_picker(visit: Visit, option: str, labels: Mapping[str, str] | Mapping[int, str]) -> Node:
    title = visit.t(f"setting-{option}")
    with Node("div", "picker", role="group", aria_label=title) as picker:
        Node("span", "picker-label", title)
        buttons = {
            value: button(visit, Choice(label, Submit(SetOption(option, value)), f"{option}-{value}"))
            for value, label in labels.items()
        }

    def draw(view: TableView) -> None:
        for value, each in buttons.items():
            each.props["aria-pressed"] = value == option_of(view, option)

    visit.follow(picker, draw, lambda view: option_of(view, option))
    return picker


def option_of(view: TableView, option: str) -> object:
    return next(getattr(holder, option) for holder in (view.options, view.call, view) if hasattr(holder, option))
