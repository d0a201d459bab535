"""HTML elements that follow the fields of a `bindable_dataclass`."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Generic, Self, TypeVar

from nicegui import binding, ui

from shelter.pages.nicegui_patches import TextTag

Row = TypeVar("Row", bound=Hashable)


class Node(TextTag):
    """`Node("p", "hint", "Hello", data_icon="help")` is `<p class="hint" data-icon="help">Hello</p>`."""

    def __init__(
        self, tag: str | None = None, classes: str = "", text: str | None = None, **attributes: object
    ) -> None:
        super().__init__(tag)
        # Each of these announces a change, even of nothing.
        if text is not None:
            self.text = text
        if classes:
            self.classes.extend(classes.split())
        if attributes:
            self.props.update({_attribute(name): value for name, value in attributes.items() if value is not None})

    def bind(self, model: object, **fields: str) -> Self:
        """`bind(model, text="name", data_state="state")`: the text and that attribute follow those fields."""
        for name, field in fields.items():
            is_property = isinstance(getattr(type(self), name, None), property)
            binding.bind_from(
                self, name if is_property else ("props", _attribute(name)), model, field, self_strict=False
            )
        return self


class Rows(Node, Generic[Row]):
    """A child for each value in a tuple. Only new values are built, and what is not listed is not in the page."""

    def __init__(
        self, build: Callable[[Row], ui.element], tag: str = "div", classes: str = "", **attributes: object
    ) -> None:
        super().__init__(tag, classes, None, **attributes)
        self._build = build
        self._built: dict[Row, ui.element] = {}

    @property
    def rows(self) -> Sequence[Row]:
        return tuple(self._built)

    @rows.setter
    def rows(self, rows: Sequence[Row]) -> None:
        wanted = dict.fromkeys(rows)
        for row in [row for row in self._built if row not in wanted]:
            self.remove(self._built.pop(row))
        with self:
            self._built = {row: self._built.get(row) or self._build(row) for row in wanted}
        self.default_slot.children[:] = self._built.values()
        self.update()

    def on_deleted(self) -> None:
        # `build` often refers back to these rows, and a cycle would keep the whole page in memory.
        self._built = {}
        vars(self).pop("_build", None)


class When(Rows[Row]):
    """One child, built anew for each value, and none for None. It has no box of its own."""

    def __init__(self, build: Callable[[Row], ui.element]) -> None:
        super().__init__(build, classes="contents")

    @property
    def value(self) -> Row | None:
        return next(iter(self._built), None)

    @value.setter
    def value(self, value: Row | None) -> None:
        if value != self.value:
            self.rows = () if value is None else (value,)


@cache
def _attribute(name: str) -> str:
    return "data-testid" if name == "testid" else name.replace("_", "-")
