"""A list to choose from and a number to type. Each shows the table's value again once the server has answered."""

from collections.abc import Awaitable, Callable

from nicegui.events import GenericEventArguments

from shelter.pages.components import Node


class Field(Node, component="lobby_field.js"):
    """Its props are `value` and, for a list, `choices`: pairs of a value and its words. All are strings."""

    def __init__(self, label: str, on_enter: Callable[[str], Awaitable[None]], testid: str) -> None:
        super().__init__(None, "field", None, label=label, field_id=testid)
        self._on_enter = on_enter
        self.on("enter", self._enter)

    async def _enter(self, event: GenericEventArguments) -> None:
        await self._on_enter(event.args if isinstance(event.args, str) else "")
        self.run_method("answered")
