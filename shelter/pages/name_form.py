"""Signing in, which is giving a name."""

from collections.abc import Awaitable, Callable

from shelter.pages.frame import Frame
from shelter.pages.kit import Form
from shelter.state.people import Person


def name_form(frame: Frame, person: Person | None, button: str, then: Callable[[Person], Awaitable[None]]) -> Form:
    async def sign_in(name: str) -> None:
        with frame.refusals():
            await then(await frame.services.people.sign_in(frame.visitor.device, name, frame.visitor.address))

    return Form(
        frame.t("your-name"),
        button,
        sign_in,
        "form-stacked",
        value=person.name if person else "",
        field_id="name",
        button_id="enter",
        field={"autocomplete": "nickname", "autocapitalize": "words", "enterkeyhint": "go", "autofocus": not person},
    )
