"""The few elements that every screen is made of. They are plain HTML, and show all text as text."""

from shelter.pages.kit.controls import Button, Form, Note, Reactions, Share, Sieve
from shelter.pages.kit.displays import Countdown, Feed, Item, Items, Tally
from shelter.pages.kit.nodes import Node, Rows, When
from shelter.pages.kit.shell import Shell

__all__ = [
    "Button",
    "Countdown",
    "Feed",
    "Form",
    "Item",
    "Items",
    "Node",
    "Note",
    "Reactions",
    "Rows",
    "Share",
    "Shell",
    "Sieve",
    "Tally",
    "When",
]
