"""What surrounds every screen: messages, the word that the page is offline, panels, sounds and the wake lock."""

from shelter.i18n.translator import Translator
from shelter.pages.components.nodes import Node


class Shell(Node, component="shelter_shell.js", dependencies=["browser/*.js"]):
    def __init__(self, t: Translator, *, shared: bool = False, edition: str = "") -> None:
        """The page names its `edition` when it asks to be resumed."""
        offline = t("offline-shared" if shared else "offline")
        texts = {
            "offline": offline,
            "tap-lost": t("tap-lost"),
            "no-cookies": t("browser-no-cookies"),
            "close": t("close"),
        }
        super().__init__(None, "", None, texts=texts, needs_cookies=True, edition=edition)

    def use_without_seat(self, offline: str) -> None:
        """For a page that belongs to nobody: it needs no cookie, and has words of its own for being offline."""
        self.props["texts"] = {**self.props["texts"], "offline": offline}
        self.props["needs-cookies"] = False

    def say(self, message: str) -> None:
        self.run_method("say", message)

    def stay_awake(self) -> None:
        self.run_method("stayAwake")

    def set_address(self, path: str) -> None:
        """Change the address bar without loading anything."""
        self.run_method("setAddress", path)
