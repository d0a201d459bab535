"""The strip under the thumb that says what to do now, and holds the buttons for it."""

from functools import partial

from nicegui import binding

from shelter.pages.kit import Node, Rows
from shelter.pages.table.log import reactions
from shelter.pages.table.next_step import next_step
from shelter.pages.table.sidelines import is_on_sidelines
from shelter.pages.table.steps import Choice, button
from shelter.pages.table.visit import Visit
from shelter.state.view import TableView


@binding.bindable_dataclass
class DockModel:
    prompt: str = ""
    hint: str | None = None
    urgent: bool = False
    options: tuple[Choice, ...] = ()
    buttons: tuple[Choice, ...] = ()


def dock(visit: Visit) -> None:
    t, model, build = visit.t, DockModel(), partial(button, visit)
    with Node("section", "dock", aria_label=t("dock")).bind(model, data_urgent="urgent") as strip:
        with Node("div", "prompt", role="status"):
            Node("p", "prompt-text", testid="prompt").bind(model, text="prompt")
            Node("p", "prompt-hint").bind(model, text="hint")
        Rows(build, "div", "options").bind(model, rows="options")
        Rows(build, "div", "buttons").bind(model, rows="buttons")
        visit.when(lambda view: is_on_sidelines(view) or None, lambda _: reactions(visit))

    def draw(view: TableView) -> None:
        step = visit.question and visit.question(view, t)
        if step is None or visit.news.new_phase:
            due = next_step(view, t)
            if step is None or due.urgent:
                step, visit.question = due, None
        model.prompt, model.hint, model.urgent = step.prompt, step.hint, step.urgent
        model.options, model.buttons = step.options, step.buttons

    visit.follow(strip, draw)
