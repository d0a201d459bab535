"""Plays on a cluster through kills, freezes and restarts of its database, and counts what went wrong."""

import asyncio
import random
import time
from collections import Counter
from contextlib import suppress

import aiohttp

from harness.cluster import Cluster
from harness.crowd import screen
from harness.crowd.browser import Browser, Disconnected
from harness.crowd.ledger import not_stored
from harness.crowd.party import Party
from harness.postgres import Postgres, sql

FAULTS = ("kill", "freeze", "database")
PAUSE = 0.25
"""Between a table's actions, on average."""
DATABASE_DOWN_FOR = 1.0
REDIAL_AFTER = 1.0
"""Socket.IO's own delay, on average."""
PATIENCE = 90.0
NETWORK_ERRORS = (aiohttp.ClientError, ConnectionError, Disconnected)

# The database itself notes which process last took each table, and who writes it. It reads no epoch that a save sends.
AUDIT = """
CREATE SCHEMA audit;
CREATE TABLE audit.taker (table_id text PRIMARY KEY, process text);
CREATE TABLE audit.stale (table_id text, process text);

CREATE FUNCTION audit.take() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO audit.taker VALUES (NEW.id, current_setting('application_name'))
    ON CONFLICT (table_id) DO UPDATE SET process = EXCLUDED.process;
    RETURN NULL;
END $$;
CREATE FUNCTION audit.write() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO audit.stale SELECT table_id, current_setting('application_name') FROM audit.taker
    WHERE table_id = NEW.id AND process <> current_setting('application_name');
    RETURN NULL;
END $$;

CREATE TRIGGER take AFTER INSERT OR UPDATE OF node_id ON game_table FOR EACH ROW
    WHEN (NEW.node_id IS NOT NULL) EXECUTE FUNCTION audit.take();
CREATE TRIGGER write AFTER UPDATE OF snapshot ON game_table FOR EACH ROW EXECUTE FUNCTION audit.write();
"""


class Stayers:
    """A party that plays on whatever happens, and whose pages come back as real ones do."""

    def __init__(self, party: Party, database_url: str) -> None:
        self.party, self._database_url = party, database_url
        self.lost: set[int] = set()
        self._acted = asyncio.Event()
        self._confirmed_since = 0.0

    async def play(self) -> None:
        while True:
            try:
                await self._act()
            except Disconnected:
                await asyncio.gather(*map(come_back, self.party.players))
                # Before anyone can do again what was lost.
                self.check()
            await asyncio.sleep(self.party.chance.uniform(0, 2 * PAUSE))

    async def acts_after(self, moment: float) -> None:
        """Returns once all have seen an action that was sent after this moment."""
        while self._confirmed_since < moment:
            self._acted.clear()
            await self._acted.wait()

    def check(self) -> None:
        self.lost.update(map(id, not_stored(self._database_url, self.party)))

    async def _act(self) -> None:
        """Unless it is refused, as while the database is away."""
        players, acting = self.party.players, asyncio.create_task(self.party.act())
        told = [len(each.messages) for each in players]
        try:
            while not acting.done() and told == [len(each.messages) for each in players]:
                await asyncio.wait([acting], timeout=PAUSE)
        finally:
            acting.cancel()
        if acting.done() and (action := acting.result()).seconds is not None:
            self._confirmed_since = action.sent_at
            self._acted.set()


async def come_back(page: Browser) -> None:
    """A table's pages are not all cut off at one instant."""
    await page.sees(lambda _: not page.connected)
    while not (page.connected and screen.phase(page)):
        await page.leave()
        await asyncio.sleep(REDIAL_AFTER)
        with suppress(*NETWORK_ERRORS):
            await page.come_back()
            await page.sees(screen.phase)


async def play_through_faults(
    cluster: Cluster, postgres: Postgres, faults: int, sizes: tuple[int, ...], chance: random.Random
) -> dict[str, float]:
    url = cluster.database_url
    sql(url, AUDIT)
    tables = [Stayers(Party(cluster.https, number, players), url) for number, players in enumerate(sizes)]
    seconds: dict[str, list[float]] = {fault: [] for fault in FAULTS}
    try:
        for each in tables:
            await each.party.sit_down()
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(each.play()) for each in tables]
            for number in range(faults):
                await asyncio.sleep(chance.uniform(0, 2 * PAUSE))
                fault = FAULTS[number % len(FAULTS)]
                async with asyncio.timeout(PATIENCE):
                    seconds[fault].append(await _suffer(fault, cluster, postgres, tables, chance))
                for each in tables:
                    each.check()
                print(f"{number + 1:3} {fault:8} all play again after {seconds[fault][-1]:4.1f} s", flush=True)
            for task in playing:
                task.cancel()
    finally:
        await asyncio.gather(*(each.party.go_home() for each in tables))
    buttons = Counter(action.button for each in tables for action in each.party.actions if action.seen_by)
    takeovers = sorted(seconds["kill"] + seconds["freeze"])
    return {
        "faults": faults,
        "lost_actions": sum(len(each.lost) for each in tables),
        "stale_writes": sql(url, "SELECT count(*) FROM audit.stale")[0][0],
        "refused_stale_saves": cluster.supervisor.output.count("no longer this node's"),
        "takeover_s": round(takeovers[-1], 1),
        "median_takeover_s": round(takeovers[len(takeovers) // 2], 1),
        "database_restart_s": round(max(seconds["database"], default=0), 1),
        "confirmed_actions": buttons.total(),
        "games_finished": buttons["rematch"],
    }


async def _suffer(
    fault: str, cluster: Cluster, postgres: Postgres, tables: list[Stayers], chance: random.Random
) -> float:
    """How long it is until every table has played again."""
    while len(cluster.living()) < 2 or not (owner := cluster.owner_of(chance.choice(tables).party.code)):  # noqa: ASYNC110
        await asyncio.sleep(PAUSE)
    victim, began = cluster.nodes()[owner], time.perf_counter()
    if fault == "database":
        await asyncio.to_thread(chance.choice([postgres.crash, postgres.stop]))
    else:
        (victim.kill if fault == "kill" else victim.suspend)()
    struck = time.perf_counter()
    if fault == "database":
        await asyncio.sleep(DATABASE_DOWN_FOR)
        await asyncio.to_thread(postgres.start)
    await asyncio.gather(*(each.acts_after(struck) for each in tables))
    if fault == "freeze":
        victim.resume()
    return time.perf_counter() - began
