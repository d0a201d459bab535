"""The strip under the thumb that says what to do now, and holds the buttons for it."""

from itertools import count

from msgspec import Struct
from nicegui.events import GenericEventArguments

from shelter.i18n.translator import Translator
from shelter.pages.components import Node, When
from shelter.pages.table.action_bar.move_on import progress
from shelter.pages.table.action_bar.next_step import next_step
from shelter.pages.table.action_bar.reactions import reactions
from shelter.pages.table.action_bar.steps import Choice, Step
from shelter.pages.table.broadcast import Values
from shelter.pages.table.read_tracker import ALL_FIELDS
from shelter.pages.table.session import OTHER_NEWS, TableSession
from shelter.state.errors import Denied, Why
from shelter.state.predictions import is_on_sidelines
from shelter.state.view import TableView


class ActionBar(Node, component="bar.js"):
    """A press names its button by number, with the moment that the page was showing."""


class ActionBarModel(Struct):
    prompt: str
    hint: str | None
    urgent: bool
    shows_progress: bool


def action_bar(session: TableSession) -> None:
    t, page, numbers = session.t, session.page, count()
    offered: dict[str, dict[Choice, int]] = {"options": {}, "buttons": {}}
    last_press: object = None

    def draw(view: TableView) -> None:
        # Others' votes change only the progress, unless it is a question or a moderator's prompt that shows them.
        turnout = session.news.turnout
        if turnout and view.seat not in turnout.movers and not (session.question or view.moderating):
            return
        step, emoji.value = _step(session, view), is_on_sidelines(view) or None
        session.updates.put("step", ActionBarModel(step.prompt, step.hint, step.urgent, step.shows_progress))
        for group, choices in (("options", step.options), ("buttons", step.buttons)):
            if choices != tuple(offered[group]):
                # A button that only changes its look keeps its number, for the tap that is on its way.
                known = {(x.action, x.label): n for x, n in offered[group].items()}
                offered[group] = {x: known.pop((x.action, x.label), next(numbers)) for x in choices}
                shown = [(n, x.label, x.testid, x.icon, x.detail, x.style) for x, n in offered[group].items()]
                session.updates.put(group, shown)

    async def press(event: GenericEventArguments) -> None:
        nonlocal last_press
        is_repeated, last_press = last_press == event.args, event.args
        match event.args:
            case {"number": int(number), "moment": str(moment)}:
                choice = next((x for group in offered.values() for x, n in group.items() if n == number), None)
                with page.refusals():
                    if choice:
                        await choice.action(session, moment)
                    # On a slow link a tap can arrive after its button has gone with its phase. But the first half of a
                    # double tap has had its answer, and may be what ended the phase.
                    elif moment != session.view.moment and not is_repeated:
                        raise Denied(Why.STALE)

    with ActionBar(None, "action-bar", aria_label=t("action-bar")).on("press", press) as strip:
        emoji = When[bool](lambda _: reactions(session))
    session.broadcast.add(_progress)
    session.on_change(strip, draw, OTHER_NEWS, "game", *ALL_FIELDS)


def _progress(view: TableView, t: Translator) -> Values:
    return {"progress": progress(view.game, t)} if view.game and view.game.speaker is None else {}


def _step(session: TableSession, view: TableView) -> Step:
    t = session.t
    step = session.question and session.question(view, t)
    assert step is None or isinstance(step, Step)
    if step is None or session.news.new_phase:
        due = next_step(view, t)
        if step is None or due.urgent:
            step, session.question = due, None
    return Step(t("step-stalled"), t(f"step-stalled-{view.failure}")) if view.failure else step
