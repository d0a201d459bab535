"""The relay processes behind the media port. One always runs; others start for new tables and end when idle."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Mapping

from shelter.media import messages
from shelter.media.config import RelayConfig
from shelter.media.placement import most_relays
from shelter.media.plan import RoomPlan
from shelter.media.relay_process import RelayProcess

log = logging.getLogger(__name__)

STOP_TIMEOUT = 2.0
START_DELAYS = (0.0, 0.0, 0.5, 1.0, 2.0, 5.0)
"""By the count of failures, which is forgotten after `STEADY_AFTER` without one."""
STEADY_AFTER = 30.0
IDLE_PATIENCE = 60.0


class RelayPool:
    def __init__(
        self,
        config: RelayConfig,
        hear: Callable[[messages.Report], None],
        lose: Callable[[set[str]], None],
    ) -> None:
        """`lose` is given the rooms of a relay that has ended."""
        self.port = config.port
        self.most = most_relays(config.relays)
        self.sharing: messages.Share | None = None
        self.processes: dict[RelayProcess, asyncio.Task[None]] = {}
        self._config, self._hear, self._lose = config, hear, lose
        self._starting = asyncio.Lock()
        self._failures = 0
        self._failed_at = self._failed_to_start_at = -math.inf

    async def start(self) -> None:
        process = self._new_process()
        try:
            await self._start(process)
        except BaseException:
            await process.end(patience=0)
            raise
        self._supervise(process)

    async def stop(self) -> None:
        processes, self.processes = self.processes, {}
        for supervisor in processes.values():
            supervisor.cancel()
        await asyncio.gather(*processes.values(), return_exceptions=True)
        await asyncio.gather(*(process.end(STOP_TIMEOUT) for process in processes))

    def share(self, sharing: messages.Share) -> None:
        self.sharing = sharing
        for process in self.processes:
            process.send(sharing)

    def choose(self, plan: RoomPlan, plans: Mapping[str, RoomPlan]) -> RelayProcess | None:
        """The relay for a new call, or None if it would spoil those that are running."""
        if not self.processes:
            return None
        if plan.trial:
            # Anyone may ask for a trial, so it starts no process and keeps no extra one running.
            return next(iter(self.processes))
        tables = {
            process: [plans[room] for room in process.rooms if not plans[room].trial] for process in self.processes
        }
        if idle := next((process for process in self.processes if not tables[process]), None):
            return idle
        if len(self.processes) < self.most and time.monotonic() - self._failed_to_start_at > STEADY_AFTER:
            return self._supervise(self._new_process())
        forecasts = {process: process.load.forecast([*tables[process], plan]) for process in self.processes}
        lightest = min(forecasts, key=forecasts.__getitem__)
        return lightest if forecasts[lightest] <= self._config.most_load else None

    def _new_process(self) -> RelayProcess:
        process = RelayProcess()
        if self.sharing:
            process.send(self.sharing)
        return process

    def _supervise(self, process: RelayProcess) -> RelayProcess:
        self.processes[process] = asyncio.create_task(self._run(process), name="relay supervisor")
        return process

    async def _start(self, process: RelayProcess) -> None:
        config = self._config
        # One at a time, for the first must find the port free, or else tell that another program has it.
        async with self._starting:
            place: messages.Place = "joining" if any(each.alive for each in self.processes) else "first"
            listen = messages.Listen(
                config.host, self.port, config.announce, config.spectator_kbps, place if self.most > 1 else "alone"
            )
            self.port = (await process.start(listen)).port

    async def _run(self, process: RelayProcess) -> None:
        try:
            if not process.listening:
                await asyncio.sleep(START_DELAYS[min(self._recent_failures(), len(START_DELAYS) - 1)])
                await self._start(process)
        except OSError as error:
            log.warning("The call's relay cannot start: %s", error)
            self._failed_to_start_at = time.monotonic()
            await process.end(patience=0)
        else:
            if await self._serve_until_spare(process):
                del self.processes[process]
                await process.end(STOP_TIMEOUT)
                return
            log.warning("The call's relay stopped (exit code %s); its tables dial again", await process.end(patience=0))
        self._failures, self._failed_at = self._recent_failures() + 1, time.monotonic()
        del self.processes[process]
        if not self.processes:
            self._supervise(self._new_process())
        self._lose(process.rooms)

    async def _serve_until_spare(self, process: RelayProcess) -> bool:
        """False if it fails first."""
        needed_at = time.monotonic()
        while report := await process.next_report():
            if isinstance(report, messages.Beat):
                process.load.note(
                    report.cpu_seconds, sum(usage.callers for usage in report.rooms.values()), report.elapsed
                )
            self._hear(report)
            if process.rooms or process is next(iter(self.processes)):
                needed_at = time.monotonic()
            elif time.monotonic() - needed_at > IDLE_PATIENCE:
                return True
        return False

    def _recent_failures(self) -> int:
        return self._failures if time.monotonic() - self._failed_at < STEADY_AFTER else 0
