"""A server without its pages: the real store and tables on a manual clock, and friends to sit at them."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from sqlmodel import SQLModel

from harness.postgres import sql
from shelter.packs import builtin_pack, read_lines
from shelter.rules.bots import random_bot
from shelter.rules.commands import CastVote, Done, Refusal, Reveal
from shelter.rules.pack import Trait
from shelter.rules.view import awaited, view
from shelter.state import limits, player_commands
from shelter.state.clubs import Clubs
from shelter.state.errors import Denied
from shelter.state.history import History
from shelter.state.host_commands import AddBot, SetOption, Start
from shelter.state.nodes import Nodes
from shelter.state.notes import Notes
from shelter.state.pack_library import PackLibrary
from shelter.state.people import People
from shelter.state.postgres import PostgresStore
from shelter.state.retention import Retention
from shelter.state.seat_commands import Join
from shelter.state.store import Store
from shelter.state.tables import Tables

NAMES = ("Аня", "Боря", "Вера", "Глеб", "Даша", "Егор", "Женя", "Зоя", "Илья", "Катя", "Лёва", "Маша")
NAMES += ("Нина", "Олег", "Паша", "Рита", "Саша", "Таня", "Ульяна", "Федя")
HOME = "192.0.2.1"
HUMAN_PAUSE = 0.2


class Hall:
    def __init__(self, folder, time, url=None, **table_options):
        """With the `url` of a PostgreSQL database it is a node, which holds its tables once it has joined."""
        self.folder, self.time, self.url, self._table_options = folder, time, url, table_options
        self._open()

    def _open(self):
        self.store = PostgresStore(self.url) if self.url else Store(self.folder)
        capacity = self._table_options.get("capacity", limits.TABLES)
        self.nodes = Nodes(self.store, self.folder.name, capacity) if self.url else None
        self.tables = Tables(self.store, self.time, nodes=self.nodes, **self._table_options)
        self.people = People(self.store, self.time)
        self.notes = Notes(self.store, self.time)
        self.pack_library = PackLibrary(self.store, self.time, {})
        self.history = History(self.store)
        self.clubs = Clubs(self.store, self.time)
        self.retention = Retention(self.store, self.tables, self.time, keep_days=180)

    async def close(self):
        self.retention.stop()
        await self.tables.close()
        if self.nodes:
            await self.nodes.leave()
        self.store.close()

    async def restart(self, down_for=600):
        """Closing writes nothing, so the new server finds what it would after a crash."""
        await self.close()
        self.time.jump(down_for)
        self._open()

    async def wait(self, seconds=0.0):
        until = self.time.now() + seconds
        while True:
            for table in self.tables:
                await table.settled()
            if not self.time.fire_next(until):
                return

    async def person(self, name, device=None):
        return await self.people.sign_in(device or f"device of {name}", name, HOME)

    async def lobby(self, players=4, bots=0, **options):
        host = await self.person(NAMES[0])
        party = Party(self, await self.tables.create(host, HOME), [host.id])
        party.table.arrive(host.id)
        for name in NAMES[1:players]:
            party.players.append(await party.join(name))
        for _ in range(bots):
            await party.host(AddBot(("Бот",)))
        for name, value in options.items():
            await party.host(SetOption(name, value))
        return party

    async def game(self, players=4, bots=0, *, at="intro", seed="seed", **options):
        party = await self.lobby(players, bots, **options)
        await party.start(seed)
        await party.play_to(at)
        return party

    def sql(self, statement, *parameters):
        if self.url:
            return sql(self.url, statement.replace("?", "%s"), *parameters)
        with closing(sqlite3.connect(self.store.path)) as connection, connection:
            return connection.execute(statement, parameters).fetchall()

    def dump(self):
        if self.url:
            tables = SQLModel.metadata.sorted_tables
            rows = (f"SELECT (to_jsonb(t) - 'node_id' - 'epoch')::text FROM {each.name} t" for each in tables)
            return "\n".join(sorted(row for (row,) in self.sql(" UNION ALL ".join(rows))))
        with closing(sqlite3.connect(self.store.path)) as connection:
            return "\n".join(connection.iterdump())


class Party:
    """One table. `players` are the people who sat down in its lobby, by seat; the first made the table."""

    def __init__(self, hall, table, players):
        self.hall, self.table, self.players = hall, table, players

    @property
    def state(self):
        return self.table.state

    @property
    def game(self):
        return self.table.state.game

    @property
    def phase(self):
        return self.table.view(None).phase

    @property
    def speaker(self):
        return self.table.view(None).game.speaker

    @property
    def time_left(self):
        return self.game.clock.left(self.hall.time.now())

    def logged(self, kind):
        return [entry for entry in self.table.log if isinstance(entry, kind)]

    async def do(self, person, change):
        await self.table.submit(person, change, self.state.moment)
        await self.hall.wait()

    async def host(self, change):
        await self.do(self.state.host, change)

    async def start(self, seed="seed"):
        await self.host(Start(builtin_pack(), seed, await self.table.recent_cards()))

    async def join(self, name, device=None):
        person = await self.hall.person(name, device)
        await self.table.submit(person.id, Join(person.name))
        await self.arrive(person.id)
        return person.id

    async def arrive(self, *people):
        for person in people:
            self.table.arrive(person)
        await self.hall.wait()

    async def depart(self, *people):
        for person in people:
            self.table.depart(person)
        await self.hall.wait()

    async def reload(self):
        self.table = await self.hall.tables.load(self.state.id)

    async def move(self):
        """One move by someone who is awaited, or else a second's wait."""
        game, online = self.game, self.table.presence.online
        for seat in awaited(game):
            person = self.state.members[seat].sitter
            if person in online and (move := random_bot(view(game, seat), game.dice(f"test {seat}"))):
                self.hall.time.jump(HUMAN_PAUSE)
                await self.hall.wait()
                if self.game is game:
                    await self.do(person, as_change(move))
                return
        await self.hall.wait(1)

    async def play_to(self, phase):
        for _ in range(5_000):
            if self.phase == phase:
                return
            assert self.phase != "epilogue", f"The game ended before any {phase}"
            await self.move()
        raise AssertionError(f"The game is stuck in its {self.phase}")


def own_decks():
    return read_lines("Смотритель маяка\nНастройщик роялей", Trait.PROFESSION)


def as_change(move):
    match move:
        case Done():
            return player_commands.Done()
        case Reveal():
            return player_commands.Reveal(move.trait)
        case CastVote():
            return player_commands.CastVote(move.target)
    return player_commands.Play(move.target, move.traits, move.card)


@contextmanager
def refused(why):
    with pytest.raises((Denied, Refusal)) as caught:
        yield caught
    assert str(caught.value) == why.value
