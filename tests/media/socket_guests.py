"""Stand-ins for a browser on the WebSocket route: one through the real relay, and one at a `ClearTable`."""

import asyncio

from harness.waiting import until
from shelter.media import messages
from shelter.media.plan import SLOTS
from shelter.media.records import Kind, Record, RecordReader
from shelter.media.relay.socket_peer import SocketPeer
from shelter.media.relay.tunnel_budget import TunnelBudget

KEYFRAME, DELTA = b"\x00key", b"\x01delta"
LOUD = 20


class Inbox:
    def bodies(self, kind, slot):
        return [record.body for record in self.records if (record.kind, record.slot) == (kind, slot)]

    def heard(self, slot):
        return self.bodies(self.plays, slot)

    def seen(self, slot):
        return self.bodies(Kind.PICTURE, slot)

    def say(self, words=b"hello", level=LOUD, **fields):
        self.send(Record(self.plays, detail=level, body=words, **fields))

    def show(self, frame=KEYFRAME):
        self.send(Record(Kind.PICTURE, body=frame))


class SocketGuest(Inbox):
    def __init__(self, relay, line, notices, plays=Kind.OPUS):
        self.relay, self.line, self.notices, self.plays = relay, line, notices, plays
        self.records = []

    async def join(self, **dial):
        await self.open(**dial)
        await until(lambda: self.records)
        return self

    async def open(self, **dial):
        self.notices.clear()
        self.line.want(range(SLOTS))
        self.line.dial(socket=True, **dial)
        [self.ticket] = await until(lambda: [each for each in self.notices if isinstance(each, messages.Ticket)])
        reader, self.writer = await self.relay.open_pipe(self.ticket.ticket)
        self.reading = asyncio.create_task(self._read(reader))
        self.send(Record(Kind.HELLO, detail=self.plays))

    def send(self, record):
        self.writer.write(bytes(record))

    async def _read(self, reader):
        records, received = RecordReader(), 0
        try:
            while data := await reader.read(65536):
                received += len(data)
                self.records += records.feed(data)
                self.send(Record(Kind.RECEIPT, number=received))
        except ConnectionError:
            pass
        finally:
            self.writer.close()


class SocketSeat(Inbox):
    """It sends receipts only when told to `catch_up`."""

    def __init__(self, table, person, tunnel=None, plays=Kind.OPUS):
        self.table, self.plays, self.records, self.received = table, plays, [], 0
        self.peer = SocketPeer(len(table.room.peers), "table", person, tunnel or TunnelBudget(), table.now)
        self.peer.wanted = tuple(range(SLOTS))
        self.peer.greet(Record(Kind.HELLO, detail=plays), self._take)
        self.catch_up()
        table.room.peers[person] = self.peer
        table.room.route(table.now)

    def send(self, record):
        self.peer.take(record, self.table.now)

    def catch_up(self):
        self.send(Record(Kind.RECEIPT, number=self.received))

    def _take(self, data):
        self.received += len(data)
        self.peer.downlink.note_sent(len(data), self.table.now)
        self.records += RecordReader().feed(data)
