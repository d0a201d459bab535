"""Guards against pauses: a full collection stops every table, so it waits for a quiet moment.

New objects are collected in between. It also saves 4% of an action's CPU, by `bench/tables.py --without`.
"""

import asyncio
import ctypes
import gc
import sys
import time

STEP = 1.0
LOOK_EVERY = 30.0
IDLE_SHARE_OF_A_CORE = 0.03
WORK_BETWEEN_COLLECTIONS = 5.0
"""Seconds of CPU. Less leaves little to collect."""
LONGEST_WAIT = 6 * 3_600.0


async def collect_when_idle() -> None:
    """Takes the place of Python's own collections for as long as it runs."""
    gc.disable()
    try:
        while True:
            await _collect_new_objects_until_idle()
            gc.unfreeze()
            gc.collect()
            _return_free_memory()
    finally:
        gc.enable()


async def _collect_new_objects_until_idle() -> None:
    began, cpu_at_first = time.monotonic(), time.process_time()
    while time.monotonic() - began < LONGEST_WAIT:
        before = time.process_time()
        for _ in range(round(LOOK_EVERY / STEP)):
            # No later collection walks through what is frozen. It is still freed as usual, unless it is in a cycle.
            gc.freeze()
            await asyncio.sleep(STEP)
            gc.collect(0)
        cpu = time.process_time()
        if cpu - before < IDLE_SHARE_OF_A_CORE * LOOK_EVERY and cpu - cpu_at_first > WORK_BETWEEN_COLLECTIONS:
            return


def _return_free_memory() -> None:
    """glibc keeps what was freed in the middle of its heap until it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
