"""One revision's server and its own crowd, which alone knows that revision's pages. `comparison.py` runs this file.

It reads a command a line, as JSON, and answers each with a line. Its arguments are the name of the crowd's package
and Python's arguments for the server.
"""

import asyncio
import gc
import json
import sys
import time
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

import uvloop

import shelter
from shelter.serving.connections import make_room_for

MOST_TABLES = 200
SOCKETS_A_TABLE = 30


async def obey(package: str, *program: str) -> None:
    assert Path(shelter.__file__).parents[1].samefile("."), "Another revision of the server was imported."
    flags = ("--max-tables", str(MOST_TABLES))
    server = import_module(f"{package}.server").Server(*flags, program=program)
    async with server, import_module(f"{package}.hall").Hall(server) as hall:
        while line := await asyncio.to_thread(sys.stdin.readline):
            began, answer = time.perf_counter(), {}
            match json.loads(line):
                case ["fill", tables]:
                    await hall.fill(tables)
                case ["measure", seconds]:
                    answer = asdict(await hall.measure(seconds))
                case ["restart"]:
                    await server.kill()
                    await server.start()
                    # The pages of earlier revisions reload.
                    await asyncio.gather(*(getattr(party, "come_back", party.reload)() for party in hall.parties))
                case ["count"]:
                    answer = {"lost": len(hall.lost())}
            print(json.dumps(answer | {"seconds": time.perf_counter() - began, "mb": server.memory_mb()}), flush=True)


if __name__ == "__main__":
    make_room_for(SOCKETS_A_TABLE * MOST_TABLES)
    # The players' own pauses would be counted against the server.
    gc.disable()
    uvloop.run(obey(*sys.argv[1:]))
