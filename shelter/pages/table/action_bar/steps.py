"""What a page offers to do. These are plain values, so a button is rebuilt only when its value changes."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from shelter.i18n.translator import Translator
from shelter.pages.components import Button
from shelter.pages.table.session import TableSession
from shelter.state.draft import Change
from shelter.state.errors import Denied, Why
from shelter.state.view import TableView

Action = Callable[[TableSession, str], Awaitable[None]]
"""It gets the moment that the page was showing when it was pressed."""


class Choice(Struct, frozen=True):
    label: str
    action: Action
    testid: str
    icon: str | None = None
    detail: str | None = None
    style: str = ""


class Step(Struct, frozen=True):
    prompt: str
    hint: str | None = None
    options: tuple[Choice, ...] = ()
    """Things of one kind to pick from."""
    buttons: tuple[Choice, ...] = ()
    urgent: bool = False
    """The table is waiting for this person."""
    shows_progress: bool = False
    """In place of a hint: how many have voted, or are ready."""


Question = Callable[[TableView, Translator], Step | None]
"""It is put again to each new view, and returns None once it makes no sense."""


class Submit(Struct, frozen=True):
    change: Change
    in_any_phase: bool = False

    async def __call__(self, session: TableSession, moment: str) -> None:
        await session.submit(self.change, None if self.in_any_phase else moment)
        session.ask(None)


class Ask(Struct, frozen=True):
    question: Question | None

    async def __call__(self, session: TableSession, moment: str) -> None:
        if self.question and moment != session.view.moment and self.question(session.view, session.t) is None:
            raise Denied(Why.STALE)
        session.ask(self.question)


class Confirm(Struct, frozen=True):
    """The second tap, for what cannot be taken back."""

    prompt: str
    label: str
    action: Action
    hint: str | None = None
    during: str | None = None
    """The moment with which the question lapses."""

    def __call__(self, view: TableView, t: Translator) -> Step | None:
        if self.during not in (None, view.moment):
            return None
        confirm = Choice(self.label, self.action, "confirm", "check", style="btn-primary")
        return Step(self.prompt, self.hint, buttons=(cancel(t), confirm), urgent=True)


def cancel(t: Translator) -> Choice:
    return Choice(t("cancel"), Ask(None), "cancel")


def button(session: TableSession, choice: Choice, **attributes: object) -> Button:
    async def press(moment: str) -> None:
        with session.page.refusals():
            await choice.action(session, moment)

    classes = f"btn {choice.style}"
    return Button(
        choice.label, press, classes, detail=choice.detail, data_icon=choice.icon, testid=choice.testid, **attributes
    )
