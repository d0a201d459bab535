"""What people press and type into. A browser can send anything, so only strings get through."""

from collections.abc import Awaitable, Callable

from nicegui.events import GenericEventArguments

from shelter.i18n.translator import Translator
from shelter.pages.components.nodes import Node


class Button(Node, component="shelter_button.js"):
    """`on_press` gets the moment that the page was showing: the nearest `data-moment` above the button."""

    def __init__(
        self,
        label: str,
        on_press: Callable[[str], Awaitable[None]] | None = None,
        classes: str = "btn",
        **attributes: object,
    ) -> None:
        super().__init__(None, classes, None, label=label, **attributes)
        if on_press:
            self.on("press", lambda event: on_press(_text(event)))


class Form(Node, component="shelter_form.js"):
    """One field and its button. What was typed stays until `clear`, so a refusal loses nothing.

    With a `draft_key` it also outlasts a reload, and is taken up by the next form with that key.
    """

    def __init__(
        self, label: str, button: str, on_submit: Callable[[str], Awaitable[None]], classes: str = "", **props: object
    ) -> None:
        super().__init__(None, classes, None, label=label, button=button, **props)
        self.on("send", lambda event: on_submit(_text(event)))

    def clear_field(self, sent: str) -> None:
        self.run_method("clear", sent)


class Share(Node, component="shelter_share.js"):
    """A link, with buttons for the phone's share sheet and the clipboard."""

    def __init__(self, url: str, t: Translator, *, testid: str) -> None:
        texts = {name: t(f"share-{name}") for name in ("send", "copy", "copied", "title")}
        super().__init__(None, "share", None, url=url, texts=texts, link_id=testid)


class Reactions(Node, component="shelter_reactions.js"):
    def __init__(self, label: str, emoji: tuple[str, ...], on_react: Callable[[str], None]) -> None:
        super().__init__(None, "reactions", None, aria_label=label, emoji=emoji)
        self.on("react", lambda event: on_react(_text(event)))


class TraitFilter(Node, component="shelter_trait_filter.js"):
    """Narrows the lists after it to one column. `kinds` are the columns' icons with their names, sent as pairs."""

    def __init__(self, label: str, unfiltered: str, kinds: dict[str, str]) -> None:
        super().__init__(None, "trait-filter", None, aria_label=label, all=unfiltered, kinds=list(kinds.items()))


def _text(event: GenericEventArguments) -> str:
    return event.args if isinstance(event.args, str) else ""
