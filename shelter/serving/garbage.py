"""Python's full garbage collections stop every table at once, so they are made rare, and done in quiet moments."""

import asyncio
import gc
import time

THRESHOLDS = (20_000, 5, 50)
LOOK_EVERY = 60.0
IDLE_SHARE_OF_A_CORE = 0.03


async def collect_when_idle() -> None:
    # What is alive after start-up is mostly modules, which no later collection need walk through.
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)
    while True:
        before = time.process_time()
        await asyncio.sleep(LOOK_EVERY)
        if time.process_time() - before < IDLE_SHARE_OF_A_CORE * LOOK_EVERY:
            gc.collect()
