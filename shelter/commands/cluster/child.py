"""A process that is started again whenever it ends."""

import asyncio
import ctypes
import logging
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from shelter.serving.errors import StartError

log = logging.getLogger(__name__)

# The proxy must have marked a node down before its successor opens the port, or requests would wait there.
RESTART_AFTER = 2.0
PR_SET_PDEATHSIG = 1


class Child:
    def __init__(self, name: str, command: Sequence[str], environ: Mapping[str, str], ready: bytes = b"") -> None:
        """It is up once a line of its standard output starts with `ready`."""
        self.name, self._command, self._environ, self._ready = name, command, environ, ready
        self._process: asyncio.subprocess.Process | None = None
        self._up, self._has_started, self._was_told_to_stop = asyncio.Event(), False, False
        self._living: asyncio.Task[None] | None = None

    async def start(self) -> None:
        self._living = asyncio.create_task(self._live())
        up = asyncio.create_task(self._up.wait())
        await asyncio.wait([self._living, up], return_when=asyncio.FIRST_COMPLETED)
        if up.cancel():
            raise StartError(f"{self.name} did not start. The lines above tell why.")
        self._has_started = True

    async def restart(self) -> None:
        self._up.clear()
        self._terminate()
        await self._up.wait()

    def send(self, number: int) -> None:
        with suppress(ProcessLookupError):
            if self._process:
                self._process.send_signal(number)

    async def stop(self) -> None:
        if self._living:
            self._living.cancel()
        self._terminate()
        if self._process:
            await self._process.wait()

    async def _live(self) -> None:
        status = await self._run()
        while self._has_started:
            self._up.clear()
            if not self._was_told_to_stop:
                how = f"by signal {-status}" if status < 0 else f"with status {status}"
                log.warning("%s has ended %s.", self.name, how)
            await asyncio.sleep(RESTART_AFTER)
            log.info("Starting %s again.", self.name)
            status = await self._run()

    async def _run(self) -> int:
        pipe = asyncio.subprocess.PIPE
        self._process = process = await asyncio.create_subprocess_exec(
            *self._command,
            env=self._environ,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=pipe,
            stderr=pipe,
            # Or Ctrl-C would reach the proxy before the nodes have stopped.
            start_new_session=True,
            preexec_fn=_ending_with_us(),
        )
        self._was_told_to_stop = False
        if not self._ready:
            self._up.set()
        assert process.stdout and process.stderr
        await asyncio.gather(self._watch(process.stdout), self._pass_on(process.stderr))
        return await process.wait()

    async def _watch(self, output: asyncio.StreamReader) -> None:
        async for line in output:
            if line.startswith(self._ready):
                self._up.set()

    async def _pass_on(self, errors: asyncio.StreamReader) -> None:
        async for line in errors:
            print(f"{self.name}: {line.decode(errors='replace').rstrip()}", file=sys.stderr, flush=True)

    def _terminate(self) -> None:
        self._was_told_to_stop = True
        self.send(signal.SIGTERM)


def _ending_with_us() -> Callable[[], object] | None:
    """Should this process be killed, its children would keep the ports from the next. Only Linux can prevent that."""
    return partial(ctypes.CDLL(None).prctl, PR_SET_PDEATHSIG, int(signal.SIGTERM)) if sys.platform == "linux" else None
