"""Real kills, freezes and restarts, nodes with no proxy, and a domain's certificate."""

import asyncio
import random
from contextlib import suppress
from functools import partial

import pytest
import requests

from harness.cluster import Cluster
from harness.crowd.cluster_faults import AUDIT, play_through_faults
from harness.crowd.party import Party
from harness.postgres import Postgres, sql
from harness.server_process import free_port, is_alive, until
from shelter.state.player_commands import Say
from tests.serving.conftest import serve, spawn  # noqa: F401
from tests.serving.test_acme import DOMAIN, Pebble

get = partial(asyncio.to_thread, requests.get)


@pytest.mark.slow
async def test_games_go_on_through_a_kill_a_freeze_and_a_restart_of_the_database(tmp_path):
    with Postgres() as postgres, Cluster(tmp_path, postgres.new_database(), nodes=3) as cluster:
        figures = await play_through_faults(cluster, postgres, 3, (4, 4), random.Random(0))
        assert "Traceback" not in cluster.supervisor.output, cluster.supervisor.output
    assert (figures["lost_actions"], figures["stale_writes"]) == (0, 0)


async def test_the_benchmarks_audit_sees_a_write_by_a_process_that_does_not_own_the_table(node, database_url):
    sql(database_url, AUDIT)
    party = await (await node()).lobby(1)
    await party.host(Say("by the owner"))
    sql(database_url, "UPDATE game_table SET snapshot = snapshot")
    assert sql(database_url, "SELECT table_id FROM audit.stale") == [(party.state.id,)]


@pytest.mark.slow
async def test_with_no_proxy_links_and_pages_are_sent_to_the_owners_own_port(serve, database_url, tmp_path):  # noqa: F811
    metrics = free_port()
    first = serve("--database-url", database_url)
    second = serve("--database-url", database_url, "--data-dir", tmp_path / "second", "--metrics-port", metrics)
    party = Party(first.http, 0, players=1)
    try:
        await party.sit_down()
        link = f"/t/{party.code}"
        assert (await get(second.http + link)).url.startswith(first.http + link)
        assert "shelter_nodes 2.0" in (await get(f"http://127.0.0.1:{metrics}/metrics")).text
        sent_on = party.host.sees(lambda host: host.sent_to)
        assert await asyncio.to_thread(first.stop) == 0
        await sent_on
        assert (party.host.sent_to.partition("?")[0], party.host.messages) == (second.http + link, [])
        assert (await get(second.http + link, allow_redirects=False)).status_code == 200
    finally:
        await party.go_home()


@pytest.mark.slow
def test_the_proxy_shows_the_certificate_that_a_domain_gets(spawn, database_url, tmp_path):  # noqa: F811
    pebble = Pebble(spawn, tmp_path)
    flags = ("--domain", DOMAIN, "--acme-directory", pebble.directory, "--port", pebble.http_port)
    with Cluster(tmp_path, database_url, 1, *flags, REQUESTS_CA_BUNDLE=pebble.trust) as cluster:

        def is_trusted():
            with suppress(OSError):
                return cluster.supervisor.certificate(DOMAIN, trust=pebble.root)

        assert until(is_trusted)
        family = cluster.supervisor.family()
        assert cluster.supervisor.stop() == 0
        until(lambda: not any(map(is_alive, family)))
