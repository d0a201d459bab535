"""The relay process: commands come on standard input, reports go to standard output, and it ends with its input."""

import asyncio
import contextlib
import gc
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable

import msgspec

from shelter.media import messages
from shelter.media.relay.ice_server import IceServer
from shelter.media.relay.media_port import bind

MAX_UNSENT_REPORTS = 10_000


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    first_line = sys.stdin.buffer.readline()
    if first_line:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(serve(msgspec.json.decode(first_line, type=messages.Listen)))


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        # The default loop there stops reading a UDP socket after one "port unreachable".
        return asyncio.SelectorEventLoop()
    try:
        import uvloop
    except ImportError:
        return asyncio.SelectorEventLoop()
    return uvloop.new_event_loop()


async def serve(listen: messages.Listen) -> None:
    try:
        udp = bind(listen.host, listen.port, listen.place)
    except OSError as error:
        write(messages.CannotListen(error.errno, error.strerror or str(error)))
        return

    # Threads do the blocking pipe work: it is the same on every system, and a stalled app never delays a voice.
    reports: queue.Queue[messages.Report] = queue.Queue(MAX_UNSENT_REPORTS)

    def report(message: messages.Report) -> None:
        with contextlib.suppress(queue.Full):
            reports.put_nowait(message)

    loop = asyncio.get_running_loop()
    ice_server = IceServer(udp, listen, report)
    listening = await ice_server.listen()
    # A full collection would walk all that was imported, and be heard as a click.
    gc.freeze()
    threading.Thread(target=write_reports, args=(reports,), daemon=True).start()
    threading.Thread(target=read_commands, args=(loop, ice_server.obey), daemon=True).start()
    report(listening)
    try:
        await ice_server.keep_time()
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
        os._exit(1)


def read_commands(loop: asyncio.AbstractEventLoop, obey: Callable[[messages.Command], None]) -> None:
    decoder: msgspec.json.Decoder[messages.Command] = msgspec.json.Decoder(messages.Command)
    for line in sys.stdin.buffer:
        try:
            loop.call_soon_threadsafe(obey, decoder.decode(line))
        except msgspec.DecodeError as error:
            print(f"The relay ignored a command: {error}", file=sys.stderr)
    # The app stopped or died. The relay holds nothing worth saving.
    os._exit(0)


def write_reports(reports: queue.Queue[messages.Report]) -> None:
    while True:
        write(reports.get())


def write(report: messages.Report) -> None:
    try:
        sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(0)


if __name__ == "__main__":
    main()
