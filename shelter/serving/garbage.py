"""A full garbage collection stops every table at once, so it is done in quiet moments, and new objects in between."""

import asyncio
import gc
import time

STEP = 0.5
LOOK_EVERY = 30.0
IDLE_SHARE_OF_A_CORE = 0.03
WORK_BETWEEN_COLLECTIONS = 5.0
"""Seconds of CPU. Less leaves little to collect."""
LONGEST_WAIT = 6 * 3_600.0


async def collect_when_idle() -> None:
    collected_at, cpu_then = time.monotonic(), time.process_time()
    while True:
        before = time.process_time()
        for _ in range(round(LOOK_EVERY / STEP)):
            # No later collection walks through what is frozen. It is still freed as usual, unless it is in a cycle.
            gc.freeze()
            await asyncio.sleep(STEP)
            gc.collect()
        cpu = time.process_time()
        is_idle = cpu - before < IDLE_SHARE_OF_A_CORE * LOOK_EVERY
        if (is_idle and cpu - cpu_then > WORK_BETWEEN_COLLECTIONS) or time.monotonic() - collected_at > LONGEST_WAIT:
            gc.unfreeze()
            gc.collect()
            collected_at, cpu_then = time.monotonic(), time.process_time()
