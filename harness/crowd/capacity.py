"""How many tables keep their speed; what a player weighs; a full server; and a restart under everyone's feet."""

import asyncio
import time
from collections.abc import Sequence

from harness.crowd import screen
from harness.crowd.hall import Hall, Sample
from harness.crowd.party import NAMES, Party
from harness.crowd.server import Server
from shelter.i18n.translator import translator

MAX_P99_MS = 100
LEAST_PACE = 0.95
"""Of one action a second. A table waits for its last action, so a slow server is also asked for less."""
STRANGERS_A_SECOND = 2
FIRST_STRANGER = 10_000
HEADING = "tables  actions  a second  p50 ms  p99 ms  worst ms  server CPU  players' CPU  memory MB"


async def capacity(steps: Sequence[int], seconds: int) -> dict[str, float]:
    """The first step fills the server. It is then killed, and started again with room for the other steps."""
    async with Server("--max-tables", str(steps[0])) as server, Hall(server) as hall:
        empty_mb = server.memory_mb()
        await hall.fill(steps[0])
        print(HEADING)
        best = report(await hall.measure(seconds))
        figures = {"mb_a_player": (best.memory_mb - empty_mb) / (best.tables * len(NAMES))}
        figures |= await _when_full(server, hall, seconds)
        figures |= await _restart(server, hall, steps[-1])
        for tables in steps[1:] if holds(best) else ():
            await hall.fill(tables)
            if not holds(sample := report(await hall.measure(seconds))):
                break
            best = sample
        lost = hall.lost()
        for action in lost:
            print(f"Lost: {action}")
        figures["late_actions"] = sum(len(party.too_late()) for party in hall.parties)
        return {"tables": best.tables, "p99_ms": best.p99_ms, "lost_actions": len(lost)} | figures


async def _when_full(server: Server, hall: Hall, seconds: int) -> dict[str, float]:
    async def knock(number: int) -> None:
        await asyncio.sleep(number / STRANGERS_A_SECOND)
        stranger = Party(server.url, FIRST_STRANGER + number, players=1)
        try:
            table = await stranger.ask_for_table()
        finally:
            await stranger.go_home()
        if table or stranger.host.messages != [translator("ru")("refusal-server-full")]:
            raise AssertionError(f"A full server answered {table or stranger.host.messages}")

    strangers = STRANGERS_A_SECOND * seconds
    sample, _ = await asyncio.gather(hall.measure(seconds), asyncio.gather(*map(knock, range(strangers))))
    report(sample, f"while {strangers} newcomers were refused a table")
    return {"p99_ms_when_full": sample.p99_ms}


async def _restart(server: Server, hall: Hall, max_tables: int) -> dict[str, float]:
    await server.kill()
    began = time.perf_counter()
    await server.start("--max-tables", str(max_tables))
    first = hall.parties[0].host
    await first.come_back()
    await first.sees(screen.phase)
    first_page = time.perf_counter() - began
    await asyncio.gather(*(party.come_back() for party in hall.parties))
    everyone = time.perf_counter() - began
    print(f"Killed and started again: the first page after {first_page:.2f} s, all after {everyone:.0f} s", flush=True)
    return {"first_page_s": first_page, "everyone_back_s": everyone}


def holds(sample: Sample) -> bool:
    return sample.p99_ms <= MAX_P99_MS and sample.actions_a_second >= LEAST_PACE * sample.tables


def report(sample: Sample, remark: str = "") -> Sample:
    print(
        f"{sample.tables:6} {sample.actions:8} {sample.actions_a_second:9.1f} {sample.p50_ms:7.1f} "
        f"{sample.p99_ms:7.1f} {sample.worst_ms:9.1f} {sample.server_cpu:11.0%} {sample.players_cpu:13.0%} "
        f"{sample.memory_mb:10.0f}  {remark}".rstrip(),
        flush=True,
    )
    return sample
