"""The few elements that every screen is made of. They are plain HTML, and show all text as text."""

from shelter.narration.item import Item
from shelter.pages.components.controls import Button, Form, Reactions, Share, TraitFilter
from shelter.pages.components.displays import Feed, Items
from shelter.pages.components.nodes import Node, Rows, When
from shelter.pages.components.shell import Shell

__all__ = [
    "Button",
    "Feed",
    "Form",
    "Item",
    "Items",
    "Node",
    "Reactions",
    "Rows",
    "Share",
    "Shell",
    "TraitFilter",
    "When",
]
