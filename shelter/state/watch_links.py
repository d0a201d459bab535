"""The watch-only link: the table's id, by which it is found, and a key that the host can change or take away.

Neither half is derived from the invitation's code, which is short enough to be worked out from any digest of it.
"""

import re
import secrets
from dataclasses import dataclass

from shelter.state.draft import Draft
from shelter.state.errors import Denied, Why
from shelter.state.host_commands import HostCommand
from shelter.state.model import TableState

ID_LENGTH = 16
KEY_LENGTH = 12


@dataclass(frozen=True)
class SetWatchKey(HostCommand):
    """Ends the link that there was. An empty key leaves the table with none."""

    key: str

    def run(self, draft: Draft) -> None:
        draft.set(watch_key=self.key)


def new_watch_key() -> str:
    return secrets.token_hex(KEY_LENGTH // 2)


def watch_link(state: TableState) -> str:
    """Empty while the table has no audience."""
    return state.watch_key and state.id + state.watch_key


def read_watch_link(given: str) -> str:
    """Without what a messenger, or a sentence around it, has added."""
    found = re.match(rf"[0-9a-f]{{{ID_LENGTH + KEY_LENGTH}}}", re.sub(r"[\W_]", "", given.lower()))
    if not found:
        raise Denied(Why.WATCH_LINK_ENDED)
    return found[0]


def table_id_in(link: str) -> str:
    return link[:ID_LENGTH]
