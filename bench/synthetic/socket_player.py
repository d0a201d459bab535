"""Players who take real seats and call over the WebSocket, with real Opus and VP8 that were encoded beforehand.

`python -m synthetic.socket_player TABLE_URL COUNT` plays them until it is killed.
"""

import array
import asyncio
import itertools
import math
import random
import sys
from collections.abc import Awaitable, Callable
from fractions import Fraction
from urllib.parse import urlsplit

import aiohttp
import av
import uvloop

from shelter.media.records import SOCKET_PATH, Kind, Record, RecordReader
from synthetic.call_page import CallPage
from synthetic.player import THUMBNAIL
from synthetic.table import TALKERS, VIDEOS_ON_A_PHONE

SOUND_GAP = 0.02
HUM_HERTZ, HUM_LEVEL = 200, 30


class SocketPlayer(CallPage):
    def __init__(self, url: str, slot: int) -> None:
        super().__init__(url, urlsplit(url).hostname or "")
        self._slot = slot
        self._received = self._frame = 0

    async def join(self, path: str) -> None:
        await self.open(path)
        await self.press(self.document.all("enter")[0], f"Player {self._slot}")
        await self.sees(lambda _: self.part)
        others = [slot for slot in range(VIDEOS_ON_A_PHONE + 1) if slot != self._slot]
        await self.signal(type="Want", slots=others[:VIDEOS_ON_A_PHONE])
        await self.signal(type="Dial", take_over=True, socket=True)
        self._media = await self._http.ws_connect(SOCKET_PATH)
        await self._media.send_str((await self.notice("Ticket"))["ticket"])
        await self._put(Record(Kind.HELLO, detail=Kind.OPUS))

    async def call(self, film: list[bytes], hum: list[bytes]) -> None:
        async def talk(turn: int) -> None:
            await self._put(Record(Kind.OPUS, 0, HUM_LEVEL, turn * 960, hum[turn % len(hum)]))

        async def show(turn: int) -> None:
            frame, self._frame = film[self._frame % len(film)], self._frame + 1
            await self._put(Record(Kind.PICTURE, number=turn * 90_000 // THUMBNAIL.fps, body=frame))

        async with asyncio.TaskGroup() as group:
            group.create_task(_repeat(show, 1 / THUMBNAIL.fps))
            if hum:
                group.create_task(_repeat(talk, SOUND_GAP))
            reader = RecordReader()
            async for message in self._media:
                assert message.type is aiohttp.WSMsgType.BINARY
                self._received += len(message.data)
                if any(record.kind == Kind.KEYFRAME for record in reader.feed(message.data)):
                    self._frame = 0
            raise ConnectionError("the relay hung up")

    async def _put(self, record: Record) -> None:
        await self._media.send_bytes(bytes(record) + bytes(Record(Kind.RECEIPT, number=self._received)))


async def _repeat(action: Callable[[int], Awaitable[None]], gap: float) -> None:
    clock = asyncio.get_running_loop().time
    start = clock()
    for turn in itertools.count():
        await asyncio.sleep(start + turn * gap - clock())
        await action(turn)


def encode_hum() -> list[bytes]:
    codec = av.CodecContext.create("libopus", "w")
    codec.format, codec.layout, codec.sample_rate, codec.bit_rate = "s16", "mono", 48_000, 32_000
    frame = av.AudioFrame("s16", "mono", 48_000)
    frame.sample_rate = 48_000
    wave = (round(1500 * math.sin(math.tau * HUM_HERTZ * at / 48_000)) for at in range(48_000))
    frame.planes[0].update(array.array("h", wave).tobytes())
    return [bytes(packet) for packet in codec.encode(frame)][5:]


def encode_film() -> list[bytes]:
    codec = av.CodecContext.create("libvpx", "w")
    codec.width, codec.height, codec.pix_fmt, codec.bit_rate = 256, 144, "yuv420p", THUMBNAIL.kbps * 1000
    codec.time_base, codec.options = Fraction(1, THUMBNAIL.fps), {"deadline": "realtime", "lag-in-frames": "0"}
    dice = random.Random(1)
    film: list[bytes] = []
    for number in range(10 * THUMBNAIL.fps):
        small = av.VideoFrame(32, 18, "gray")
        small.planes[0].update(bytes(dice.randrange(110, 130) for _ in range(small.planes[0].buffer_size)))
        frame = small.reformat(256, 144, "yuv420p")
        frame.pts = number
        film += map(bytes, codec.encode(frame))
    return film


async def main(table_url: str, count: int) -> None:
    origin, _, code = table_url.partition("/t/")
    film, hum = encode_film(), encode_hum()
    async with asyncio.TaskGroup() as group:
        for number in range(count):
            # The two browsers sat down first, and one of them talks.
            player = SocketPlayer(origin, 2 + number)
            await player.join(f"/t/{code}")
            group.create_task(player.call(film, hum if number < TALKERS - 1 else []))
        print("seated", flush=True)


if __name__ == "__main__":
    uvloop.run(main(sys.argv[1], int(sys.argv[2])))
