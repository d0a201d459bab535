"""A real seat at the real server, which signals its call as the page's script does."""

import asyncio
import json
import re
from collections import defaultdict
from typing import Any

import msgspec

from harness.crowd.browser import Browser

NOTICE = re.compile(r'return runMethod\(\d+, "receive", (.*)\)', re.DOTALL)


class CallPage(Browser):
    def __init__(self, url: str, address: str) -> None:
        super().__init__(url, address, "en")
        self._notices: defaultdict[str, asyncio.Queue[dict[str, Any]]] = defaultdict(asyncio.Queue)

    @property
    def part(self) -> Any:  # noqa: ANN401
        """This person's slot and the speaker's, once they are at the table."""
        values = self.document.values
        return values.get("call") and values["call"] | values["floor"]

    async def notice(self, kind: str) -> dict[str, Any]:
        return await self._notices[kind].get()

    async def signal(self, **signal: object) -> None:
        call = next(element for element in self.document if element.tag == "nicegui-call_controls")
        event = {"id": call.id, "listener_id": call.events[0].listener_id, "args": [json.dumps(signal)]}
        await self._emit("event", event)

    def _take(self, name: str, fields: dict[str, msgspec.Raw]) -> None:
        if said := name == "run_javascript" and NOTICE.fullmatch(msgspec.json.decode(fields["code"])):
            [notice] = json.loads(said[1])
            self._notices[notice["type"]].put_nowait(notice)
        super()._take(name, fields)
