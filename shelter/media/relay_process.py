"""One relay process, from its start to its end, as the app sees it."""

import asyncio
import contextlib
import subprocess
import sys
from pathlib import Path

import msgspec

from shelter.media import messages
from shelter.media.placement import CpuLoad

START_TIMEOUT = 60.0
FROZEN_AFTER = 8 * messages.BEAT_GAP
MAX_UNREAD_BYTES = 8 << 20
MAX_REPORT_BYTES = 8 << 20

_reports: msgspec.json.Decoder[messages.Report] = msgspec.json.Decoder(messages.Report)


class RelayProcess:
    def __init__(self) -> None:
        self.rooms: set[str] = set()
        self.load = CpuLoad()
        self.listening: messages.Listening | None = None
        self._process: asyncio.subprocess.Process | None = None
        self._early_commands: list[messages.Command] = []

    @property
    def alive(self) -> bool:
        return self.listening is not None and self._process is not None and self._process.returncode is None

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    async def start(self, listen: messages.Listen) -> messages.Listening:
        """Raises OSError if it cannot listen."""
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "shelter.media.relay"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            limit=MAX_REPORT_BYTES,
            # `-m` imports from the working directory first, which must hold this very copy of the package.
            cwd=Path(__file__).parents[2],
            # Out of the terminal's reach: Ctrl-C stops the app, and the app stops the relay.
            start_new_session=True,
        )
        self._write(listen)
        match await self._read(START_TIMEOUT):
            case messages.Listening() as listening:
                self.listening = listening
            case messages.CannotListen(errno, reason):
                raise OSError(errno, reason)
            case _:
                raise OSError("the relay process did not start")
        for command in self._early_commands:
            self._write(command)
        self._early_commands = []
        return listening

    def send(self, command: messages.Command) -> None:
        if self.listening:
            self._write(command)
        else:
            self._early_commands.append(command)

    async def next_report(self) -> messages.Report | None:
        """None from a relay that is dead, frozen or talking nonsense."""
        return await self._read(FROZEN_AFTER)

    async def end(self, patience: float) -> int | None:
        """Its exit code."""
        if not (process := self._process):
            return None
        assert process.stdin
        process.stdin.close()
        try:
            return await asyncio.wait_for(process.wait(), patience)
        except TimeoutError:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            return await process.wait()

    def _write(self, message: messages.Message) -> None:
        assert self._process and self._process.stdin
        pipe = self._process.stdin
        if pipe.is_closing():
            return
        if pipe.transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            # The relay exits when its pipe closes, and its tables dial again.
            pipe.transport.abort()
        else:
            pipe.write(msgspec.json.encode(message) + b"\n")

    async def _read(self, patience: float) -> messages.Report | None:
        assert self._process and self._process.stdout
        try:
            async with asyncio.timeout(patience):
                return _reports.decode(await self._process.stdout.readline())
        except (OSError, ValueError, msgspec.DecodeError):
            return None
