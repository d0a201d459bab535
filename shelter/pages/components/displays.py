"""Lists. A list is one element however long it is, which keeps a page small on the server."""

from collections.abc import Sequence

from shelter.narration.item import Item
from shelter.pages.components.nodes import Node


class Items(Node, component="shelter_items.js"):
    def __init__(self, classes: str, items: Sequence[Item] = (), *, text_id: str | None = None) -> None:
        super().__init__(None, classes, None, text_id=text_id)
        self._items: Sequence[Item] | None = None
        self.items = items

    @property
    def items(self) -> Sequence[Item]:
        return self._items or ()

    @items.setter
    def items(self, items: Sequence[Item]) -> None:
        if items != self._items:
            self._items = items
            self.props["items"] = tuple(map(tuple, items))


class Feed(Node, component="shelter_feed.js"):
    """A list that grows by its `extend` in the browser, so a line costs the same however long the game has been."""

    def __init__(self, label: str, **attributes: object) -> None:
        super().__init__(None, "items feed", None, aria_label=label, **attributes)
