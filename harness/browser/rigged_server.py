"""The real server, built with a clock that tests can wind on and a seed that they can choose.

A test gives its orders to `Backstage` over a loopback connection of its own. The pages know nothing of it.
"""

import asyncio
import os
import sys
import threading
import time
from collections import Counter
from dataclasses import dataclass
from multiprocessing.connection import Listener

from shelter.rules.view import awaited
from shelter.server import serve
from shelter.settings import read_settings
from shelter.state.host_commands import AddBot
from shelter.state.table import Table

KEY = b"backstage"


@dataclass(eq=False)
class Alarm:
    when: float
    callback: object
    clock: "WindableTime"

    def set(self):
        self.clock.alarms.add(self)
        self.handle = asyncio.get_running_loop().call_later(max(0, self.when - self.clock.now()), self.ring)

    def ring(self):
        self.cancel()
        self.callback()

    def cancel(self):
        self.clock.alarms.discard(self)
        self.handle.cancel()


class WindableTime:
    """Runs like the real time, and can be wound on."""

    def __init__(self, ahead):
        self.ahead = ahead
        self.alarms = set()

    def now(self):
        return time.time() + self.ahead

    def call_at(self, when, callback):
        alarm = Alarm(when, callback, self)
        alarm.set()
        return alarm

    def wind_to_next_alarm(self, latest):
        """Ring the next alarm and return True, or stop at `latest` if none is due by then."""
        alarm = min(self.alarms, key=lambda alarm: alarm.when, default=None)
        due = alarm is not None and alarm.when <= latest
        self.ahead += max(0, (alarm.when if due else latest) - self.now())
        for each in list(self.alarms):
            each.cancel()
            each.set()
        if due:
            alarm.ring()
        return due


class Backstage:
    def __init__(self):
        self.time = WindableTime(float(os.environ["BACKSTAGE_AHEAD"]))
        self.seed = "evening"
        self._accepted = Counter()

    def make_app(self, settings, address, relay):
        from shelter.app import create_app

        app = create_app(settings, address, relay, time=self.time, new_seed=lambda: self.seed)
        self.services = app.state.services
        self._count_commands()
        listener = Listener(("127.0.0.1", 0), authkey=KEY)
        print(f"Backstage: {listener.address[1]}", flush=True)
        threading.Thread(target=self._obey, args=(listener, asyncio.get_running_loop()), daemon=True).start()
        return app

    async def use_seed(self, seed):
        self.seed = seed

    async def add_bots(self, code, names, count):
        """As the host's button would, in one change."""
        table = await self._table(code)

        def add(draft):
            for _ in range(count):
                AddBot(tuple(names))(draft)

        await table.submit(table.state.host, add)

    async def wind(self, seconds):
        until = self.time.now() + seconds
        while self.time.wind_to_next_alarm(until):
            await self._settled()

    async def let_bots_move(self, code, phase_id):
        """Wind on until this phase waits only for people, or is over."""
        table = await self._table(code)
        await self._settled()
        while (game := table.state.running_game) and game.phase_id == phase_id and not game.clock.holds:
            waited_for = [seat for seat in awaited(game) if not game.players[seat].away]
            if waited_for and all(table.state.members[seat].person for seat in waited_for):
                break
            self.time.wind_to_next_alarm(self.time.now() + 1)
            await self._settled()
        return table.state

    async def state(self, code):
        return (await self._table(code)).state

    async def commands(self, code):
        """How many of people's the table has accepted. Its state also changes by bots' moves and by the clock."""
        return self._accepted[(await self._table(code)).id]

    async def log(self, code):
        return (await self._table(code)).log

    async def online(self, code):
        table = await self._table(code)
        return sorted(table.state.name_of(person) or person for person in table.presence.online)

    async def share_call(self, stun_url, mapped=None, free_tunnel=False):
        self.services.relay.share(stun_url=stun_url, mapped=mapped, free_tunnel=free_tunnel)

    async def ahead(self):
        return self.time.ahead

    async def polled_bindings(self):
        from nicegui import binding

        return len(binding.active_links)

    async def _table(self, code):
        return await self.services.tables.find(code, None, "backstage")

    def _count_commands(self):
        submit = Table.submit

        async def counted(table, *arguments):
            await submit(table, *arguments)
            self._accepted[table.id] += 1

        Table.submit = counted

    async def _settled(self):
        for table in self.services.tables:
            await table.settled()

    def _obey(self, listener, loop):
        with listener.accept() as line:
            while True:
                try:
                    order, arguments = line.recv()
                except EOFError:
                    # The test run was killed, and nobody else will stop us.
                    os._exit(1)
                done = asyncio.run_coroutine_threadsafe(getattr(self, order)(*arguments), loop)
                line.send(RuntimeError(repr(done.exception())) if done.exception() else done.result())


if __name__ == "__main__":
    sys.exit(serve(read_settings(sys.argv[1:]), Backstage().make_app))
