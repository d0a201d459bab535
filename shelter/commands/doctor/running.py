"""The server that holds the data folder, reached on its own HTTP port."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address

import msgspec
import requests

from shelter.address import origin
from shelter.commands.doctor.findings import Finding, fail, ok, warn
from shelter.media.trial import Trial, TrialError
from shelter.serving.health import NODE_HEADER
from shelter.settings import Settings

PATIENCE = 10
CURES = {
    "database": "The database is failing: check the disk's room and the folder's permissions, or PostgreSQL.",
    "lease": "It cannot renew its lease in the database, so other nodes may take its tables.",
    "relay": "The call's relay is down: something else may have taken its UDP port.",
}
STRAINS = {
    "calls full": "It has no room for another call, so some tables play without one. It needs more cores or upload.",
    "pictures reduced": "Pictures are reduced to fit its upload, as measured or as --upload-mbps says.",
}


def own_address(bound: str) -> str:
    """By which this machine reaches a socket that is bound to `bound`."""
    return "127.0.0.1" if ip_address(bound).is_unspecified else bound


def direct_session() -> requests.Session:
    """A proxy for outgoing requests would see neither this machine nor what a player sees."""
    session = requests.Session()
    session.trust_env = False
    return session


class RunningServer:
    def __init__(self, settings: Settings) -> None:
        self.host = own_address(settings.host)
        self.answers = False
        self.query = ""
        """Keeps the requests of a trial call on one node, where the port is a cluster's proxy."""
        self._url = origin("http", self.host, settings.port)

    def check_health(self) -> Finding:
        with suppress(requests.RequestException):
            health = self._ask("GET", "/healthz")
            self.query = f"?node={node}" if (node := health.headers.get(NODE_HEADER)) else ""
            text, *strains = health.text.split("; ")
            self.answers = text == "ok" or text.startswith("failing: ")
            if text == "ok" and (status := self._ask("GET", "/").status_code) != 200:
                return fail(f"Its home page answers {status}. Its log tells why; a restart loses no game.")
            if text == "ok" and strains:
                return warn(" ".join(STRAINS.get(strain, strain) for strain in strains))
            if text == "ok":
                return ok(f"It is running at {self._url}, and its database and relay are well.")
            if self.answers:
                return fail(" ".join([*(CURES[part] for part in CURES if part in text), "Its log tells more."]))
        return fail(
            f"A Shelter is using this data folder, but does not answer at {self._url}. Give the doctor the same flags "
            "as the server; if they are the same, restart the server."
        )

    async def open(self) -> Trial:
        return msgspec.json.decode(await self._ask_for_trial("POST", ""), type=Trial)

    async def answer(self, trial_id: str, answers: Sequence[str]) -> None:
        await self._ask_for_trial("PUT", f"/{trial_id}", answers)

    async def _ask_for_trial(self, method: str, path: str, body: Sequence[str] | None = None) -> bytes:
        try:
            response = await asyncio.to_thread(self._ask, method, f"/check/call{path}", body)
            response.raise_for_status()
        except requests.RequestException:
            raise TrialError from None
        return response.content

    def _ask(self, method: str, path: str, body: Sequence[str] | None = None) -> requests.Response:
        with direct_session() as session:
            return session.request(method, self._url + path + self.query, json=body, timeout=PATIENCE)
