"""Which certificate a browser is shown, and keeping it fresh while the server runs."""

import asyncio
import logging
import ssl
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

from shelter.serving import certificate
from shelter.serving.certificate import Certificate, CertificateError
from shelter.serving.data_folder import write_private
from shelter.settings import Settings

log = logging.getLogger(__name__)

T = TypeVar("T")

CHECK_EVERY = 3600.0
# Doubling from here stays within Let's Encrypt's five failed validations an hour.
FIRST_RETRY = 120.0
# It pauses a name that keeps failing, and forgives one failure a day.
LAST_RETRY = 86_400.0


class Tls:
    def __init__(self, settings: Settings, names: Iterable[str]) -> None:
        """`names` are those that a self-made certificate must have."""
        self._settings = settings
        self._names = tuple(names)
        self._folder = settings.data_dir / "tls"
        self.standing = self._load_standing()
        """The operator's own certificate, or else the self-made one."""
        if self.standing.expires < datetime.now(UTC):
            raise CertificateError(f"{settings.cert} expired on {self.standing.expires:%Y-%m-%d}. Renew it for --cert.")
        self.acme_domain = None if settings.cert else settings.domain
        self.acme_answers: dict[str, str] = {}
        self._issued: Certificate | None = None
        self._issued_path = issued_path(settings)
        if self.acme_domain:
            with suppress(CertificateError):
                self._issued = certificate.load(self._issued_path)
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.sni_callback = self._choose

    async def keep_fresh(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_standing())
            if self.acme_domain:
                tasks.create_task(self._keep_issued(self.acme_domain))

    def refresh_standing(self) -> None:
        try:
            self.standing = self._load_standing()
        except CertificateError as error:
            log.warning("Keeping the present certificate. %s", error)

    def pem(self) -> bytes:
        """The best that there is now, for a proxy that shows it in our place."""
        return (self._issued or self.standing).pem

    def _choose(self, connection: ssl.SSLSocket | ssl.SSLObject, name: str | None, _: object) -> None:
        # Chosen at each handshake, so a renewed certificate is served without a restart.
        chosen = self._issued if self._issued and name == self.acme_domain else self.standing
        connection.context = chosen.context

    def _load_standing(self) -> Certificate:
        if self._settings.cert:
            return certificate.load(self._settings.cert, self._settings.key)
        return certificate.self_made(self._folder / "self-made.pem", self._names, datetime.now(UTC))

    async def _keep_standing(self) -> None:
        while True:
            await asyncio.sleep(CHECK_EVERY)
            await asyncio.to_thread(self.refresh_standing)

    async def _keep_issued(self, domain: str) -> None:
        pauses = retry_pauses()
        while True:
            if self._issued and (left := (self._issued.renew_at - datetime.now(UTC)).total_seconds()) > 0:
                pauses = retry_pauses()
                # In short steps, since the loop's clock stands still while the machine sleeps.
                await asyncio.sleep(min(left, CHECK_EVERY))
                continue
            try:
                self._issued = await abandonable(lambda: self._order(domain))
                log.info("Got a certificate for %s, valid until %s.", domain, f"{self._issued.expires:%Y-%m-%d}")
                if self._issued.renew_at <= datetime.now(UTC):
                    raise CertificateError("The new one already looks old. Check this machine's clock.")
            except (CertificateError, OSError) as error:
                retry = next(pauses)
                log.warning("No fresh certificate for %s. %s Trying again in %d min.", domain, error, retry // 60)
                await asyncio.sleep(retry)

    def _order(self, domain: str) -> Certificate:
        # Imported late: most servers have no domain, and should not wait for the ACME client to load.
        from shelter.serving.acme_client import order_certificate

        directory, email = self._settings.acme_directory, self._settings.acme_email
        pem = order_certificate(domain, directory, email, self._folder / "acme-account.pem", self.acme_answers)
        write_private(self._issued_path, pem)
        return certificate.load(self._issued_path)


def issued_path(settings: Settings) -> Path:
    # Named for the authority too, so that a trial certificate is not kept after a move to the real authority.
    return settings.data_dir / "tls" / f"{settings.domain}@{urlsplit(settings.acme_directory).hostname}.pem"


def retry_pauses() -> Iterator[float]:
    """How long to wait after each failure in a row."""
    pause = FIRST_RETRY
    while True:
        yield pause
        pause = min(2 * pause, LAST_RETRY)


async def abandonable(work: Callable[[], T]) -> T:
    """Like `asyncio.to_thread`, except that the process does not wait for a slow authority when it exits."""
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="acme", daemon=True).start()
    return await asyncio.wrap_future(outcome)
