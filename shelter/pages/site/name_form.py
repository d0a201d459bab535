"""Signing in, which is giving a name."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from nicegui import background_tasks

from shelter.pages.components import Form
from shelter.pages.context import PageContext
from shelter.pages.services import Services
from shelter.state.errors import Denied
from shelter.state.names import isolated
from shelter.state.namesakes import Rename
from shelter.state.people import Person
from shelter.state.table import Table

RENAMED = "renamed"


def name_form(page: PageContext, person: Person | None, button: str, then: Callable[[Person], Awaitable[None]]) -> Form:
    turn, done = asyncio.Lock(), False

    async def sign_in(name: str) -> None:
        nonlocal done
        # The second half of a double tap waits, and goes on only if the first was refused.
        async with turn:
            if done:
                return
            with page.refusals():
                visitor = page.visitor
                person = await page.services.people.sign_in(visitor.device, name, visitor.address, page.user_agent)
                page.belong_to(person)
                page.services.store.messages.send(RENAMED, person.id, person.name)
                await _update_everywhere(page.services, person)
                await then(person)
                done = True

    return Form(
        page.t("your-name"),
        button,
        sign_in,
        "form-stacked",
        value=person.name if person else "",
        draft_key=f"name.{person.id if person else ''}",
        field_id="name",
        button_id="enter",
        field={"autocomplete": "nickname", "autocapitalize": "words", "enterkeyhint": "go", "autofocus": not person},
    )


def follow_renames(services: Services) -> None:
    """Those that are made at other nodes."""

    def rename(person: str, name: str) -> None:
        background_tasks.create(_update_everywhere(services, Person(person, name)), name="rename")

    services.store.messages.on(RENAMED, rename)


async def _update_everywhere(services: Services, person: Person) -> None:
    for table in services.tables:
        await update_name(table, person)


async def update_name(table: Table, person: Person) -> None:
    """A table that refuses, or is not in memory, learns the name when the person next opens it."""
    view = table.view(None)
    if any(
        each.person == person.id and each.name != isolated(person.name) for each in (*view.members, *view.spectators)
    ):
        with suppress(Denied):
            await table.submit(person.id, Rename(person.name))
