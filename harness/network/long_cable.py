"""A cable that takes time to cross. Not every kernel has netem, so this joins two TAP devices in a thread."""

import fcntl
import os
import select
import struct
import threading
import time
from collections import deque
from contextlib import suppress

TUNSETIFF, IFF_TAP, IFF_NO_PI = 0x400454CA, 0x0002, 0x1000


class LongCable:
    def __init__(self, ends, seconds):
        """`ends` are two pairs of a host and the name of the device to make there."""
        self._ends = [_open_tap(host, name) for host, name in ends]
        self._seconds = seconds
        self._plugged = True
        self._thread = threading.Thread(target=self._carry, daemon=True)
        self._thread.start()

    def unplug(self):
        self._plugged = False
        self._thread.join()
        for end in self._ends:
            os.close(end)

    def _carry(self):
        # A real cable does not wait for a busy machine.
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), -20)
        other_end = dict(zip(self._ends, reversed(self._ends), strict=True))
        on_the_way = deque()
        while self._plugged:
            wait = max(0, on_the_way[0][0] - time.monotonic()) if on_the_way else 0.1
            for end in select.select(self._ends, [], [], wait)[0]:
                on_the_way.append((time.monotonic() + self._seconds, other_end[end], os.read(end, 2048)))
            while on_the_way and on_the_way[0][0] <= time.monotonic():
                _, end, frame = on_the_way.popleft()
                # A device refuses frames until it is up.
                with suppress(OSError):
                    os.write(end, frame)


def _open_tap(host, name):
    with host.entered():
        tap = os.open("/dev/net/tun", os.O_RDWR)
        fcntl.ioctl(tap, TUNSETIFF, struct.pack("16sH22x", name.encode(), IFF_TAP | IFF_NO_PI))
    return tap
