"""What an action costs the nodes, the proxy and the database."""

import asyncio
from collections.abc import Iterable

import psutil

from harness.cluster import Cluster
from harness.crowd.party import Party
from harness.postgres import Postgres, sql

WARM_UP = 15
LOG_WRITTEN = "SELECT pg_current_wal_lsn() - '0/0'"


async def cost_of_an_action(cluster: Cluster, postgres: Postgres, tables: int, actions: int) -> dict[str, float]:
    """Tables of twelve take turns, an action each, `actions` times."""
    parties = [Party(cluster.https, number) for number in range(tables)]
    nodes, proxy = list(cluster.nodes().values()), cluster.proxy()

    def spent() -> dict[str, float]:
        [(log,)] = sql(cluster.database_url, LOG_WRITTEN)
        cpu = {"nodes_ms": _cpu(nodes), "proxy_ms": _cpu(proxy), "database_ms": postgres.cpu_seconds()}
        return {name: 1000 * seconds for name, seconds in cpu.items()} | {"log_kb": float(log) / 1000}

    async def play(turns: int) -> None:
        for _ in range(turns):
            for party in parties:
                await party.act()

    try:
        for party in parties:
            await party.sit_down()
        await play(WARM_UP)
        before = spent()
        await play(actions)
        figures = {name: (now - before[name]) / (tables * actions) for name, now in spent().items()}
        return figures | {"nodes_used": len({cluster.owner_of(party.code) for party in parties})}
    finally:
        await asyncio.gather(*(party.go_home() for party in parties))


def _cpu(processes: Iterable[psutil.Process]) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in processes)
