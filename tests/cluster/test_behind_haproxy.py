"""`shelter cluster` as it is shipped: two nodes, HAProxy and PostgreSQL."""

import asyncio
import json
import os
import re
import signal
import subprocess
import time
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
import requests
from websockets.asyncio.client import connect

from harness.cluster import Cluster
from harness.crowd import screen
from harness.crowd.cluster_faults import Stayers, come_back
from harness.crowd.ledger import not_stored
from harness.crowd.party import Party
from harness.programs import find
from harness.server_process import ON_LOOPBACK, SHELTER, free_port, is_alive, until
from shelter.commands.cluster.proxy_config import proxy_config
from shelter.i18n.translator import LANGUAGES, translator
from shelter.serving.certificate import self_made

DEPLOY = Path(__file__).parents[2] / "deploy"
NODES = ["node1", "node2"]


@pytest.fixture(scope="module")
def cluster(postgres, tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster"), postgres.new_database(), len(NODES)) as cluster:
        yield cluster
        assert "Traceback" not in cluster.supervisor.output, cluster.supervisor.output


@pytest.fixture
async def party(cluster):
    await (party := Party(cluster.https, 0, players=4)).sit_down()
    yield party
    await party.go_home()


def other_than(node):
    return NODES[NODES.index(node) - 1]


def built_by(response):
    return re.search(r"""query: \{.*["']node["']: ["'](\w+)""", response.text)[1]


def until_all_are_up(cluster):
    for node in NODES:
        until(lambda node=node: requests.get(f"{cluster.http}/livez?node={node}").headers.get("Shelter-Node") == node)


def test_a_link_leads_to_the_owner_whichever_node_it_reaches(cluster, party):
    owner = cluster.owner_of(party.code)
    for path in (f"/t/{party.code}", f"/t/{party.code}/tv"):
        for first in (*NODES, "no-such-node"):
            page = requests.get(cluster.http + path, params={"node": first, "from": "a b"})
            assert (page.status_code, built_by(page), page.cookies["shelter_node"]) == (200, owner, owner)
            assert "from=a+b" in page.url
    assert requests.get(f"{cluster.http}/t/000000000000?node={other_than(owner)}").status_code == 404


def test_an_open_page_is_told_which_node_to_dial(cluster, party):
    owner = cluster.owner_of(party.code)
    for first in (*NODES, "no-such-node"):
        assert requests.get(f"{cluster.http}/node", {"page": f"/t/{party.code}/tv?a=b", "node": first}).text == owner
    assert requests.get(f"{cluster.http}/node", {"page": "/rules", "node": other_than(owner)}).text == other_than(owner)
    unknown = requests.get(f"{cluster.http}/node", {"page": "/t/000000000000"})
    assert (unknown.status_code, unknown.text) == (404, "")


async def test_a_watchers_socket_is_told_which_node_to_dial(cluster, party):
    owner, link = cluster.owner_of(party.code), urlsplit(party.host.document.first("watch-link").props["data-url"])
    for node, word in ((other_than(owner), f'"node":"{owner}"'), (owner, '"now"')):
        async with connect(f"{cluster.http.replace('http', 'ws')}{link.path}/live?node={node}", proxy=None) as socket:
            assert word in await socket.recv()


def test_a_polling_socket_returns_to_the_node_that_built_its_page(cluster):
    for node in NODES:
        page = requests.get(f"{cluster.http}/rules?node={node}")
        query = json.loads(re.search(r"query: (\{.*\}),\n", page.text)[1].replace("'", '"').replace("True", '"true"'))
        query |= {"EIO": 4, "transport": "polling", "tab_id": "tab", "document_id": "document"}
        url, cookies = f"{cluster.http}/_nicegui_ws/socket.io/", {"shelter_node": other_than(node)}
        query["sid"] = json.loads(requests.get(url, query, cookies=cookies).text[1:])["sid"]
        requests.post(url, "40", params=query, cookies=cookies)
        assert re.search(r'(^|\x1e)40\{"sid"', requests.get(url, query, cookies=cookies).text)


async def test_an_upload_reaches_the_tables_owner(cluster, party):
    wrong_node = {"node": other_than(cluster.owner_of(party.code)), "deck": "profession", "name": "Набор"}
    async with party.host._http.post(f"/t/{party.code}/packs", params=wrong_node, data="Смотритель маяка") as answer:
        assert (answer.status, [each.status for each in answer.history]) == (201, [307])


def test_the_password_is_in_no_log_and_with_no_process_that_does_not_need_it(cluster, postgres):
    supervisor = psutil.Process(cluster.supervisor.process.pid)
    family, nodes = supervisor.children(recursive=True), cluster.nodes().values()
    assert len(family) >= 2 * len(NODES) + 2
    assert postgres.password not in cluster.supervisor.output + repr([each.cmdline() for each in family])
    assert postgres.password not in repr([each.environ() for each in family if each not in nodes])


def test_the_doctor_finds_every_node_and_makes_a_call_through_the_proxy(cluster):
    ports = ("--port", cluster.supervisor.port, "--https-port", cluster.supervisor.https_port)
    command = list(map(str, (*SHELTER, "doctor", *cluster.flags, *ports)))
    environ = os.environ | {"SHELTER_DATABASE_URL": cluster.database_url}
    doctor = subprocess.run(command, env=environ, capture_output=True, text=True)
    said = " ".join(doctor.stdout.split())
    assert doctor.returncode == 0, doctor.stdout + doctor.stderr
    for words in ("node1 is well", "node2 is well", "Turn on fsync", "and sound passed through it"):
        assert words in said


async def test_a_node_that_is_told_to_stop_hands_its_game_over_without_a_word(cluster, party):
    for _ in range(6):
        await party.act()
    owner, moment = cluster.owner_of(party.code), screen.moment(party.host)
    documents = [page.handshake["document_id"] for page in party.players]
    cluster.nodes()[owner].terminate()
    await asyncio.gather(*map(come_back, party.players))
    assert [page.handshake["document_id"] for page in party.players] == documents, "none has reloaded"
    assert cluster.owner_of(party.code) == other_than(owner)
    assert [(screen.moment(page), page.messages) for page in party.players] == [(moment, [])] * 4
    assert (await party.act()).seen_by == 4
    assert not_stored(cluster.database_url, party) == []


@pytest.mark.slow
async def test_an_upgrade_restarts_every_node_and_the_game_goes_on(cluster, party):
    until_all_are_up(cluster)
    before, stayers = cluster.nodes(), Stayers(party, cluster.database_url)
    playing = asyncio.create_task(stayers.play())
    cluster.supervisor.process.send_signal(signal.SIGUSR1)
    await asyncio.to_thread(cluster.supervisor.says, "Every node has been restarted")
    await stayers.acts_after(time.perf_counter())
    playing.cancel()
    assert set(cluster.nodes().values()).isdisjoint(before.values())
    assert stayers.lost == set()
    assert "has ended" not in cluster.supervisor.output


def test_a_killed_supervisor_takes_its_nodes_and_the_proxy_with_it(database_url, tmp_path):
    with Cluster(tmp_path, database_url, 1) as cluster:
        assert "Games are kept in PostgreSQL" in cluster.supervisor.says("Games are kept.*")[0]
        family = cluster.supervisor.family()
        try:
            family[0].kill()
            until(lambda: not any(map(is_alive, family)))
        finally:
            for each in filter(is_alive, family):
                each.kill()


def test_a_dead_node_is_logged_visitors_are_asked_to_wait_and_ctrl_c_spares_the_proxy(database_url, tmp_path):
    with Cluster(tmp_path, database_url, 1) as cluster:
        [node], [proxy, *_] = cluster.nodes().values(), cluster.proxy()
        assert os.getpgid(proxy.pid) != os.getpgid(cluster.supervisor.process.pid)
        node.suspend()
        until(lambda: requests.get(f"{cluster.http}/livez").status_code in (502, 503))
        waiting = requests.get(cluster.http)
        assert waiting.headers["Refresh"] and all(translator(x)("proxy-no-node") in waiting.text for x in LANGUAGES)
        node.kill()
        cluster.supervisor.says("WARNING node1 has ended by signal 9")
        cluster.supervisor.process.send_signal(signal.SIGINT)
        assert cluster.supervisor.process.wait() == 0
        assert cluster.supervisor.output.splitlines()[-1].endswith("INFO Stopped. Every game is saved.")


def test_a_wrong_password_is_said_once(postgres, tmp_path):
    environ = os.environ | {"SHELTER_DATABASE_URL": postgres.url().replace(postgres.password, "wrong")}
    command = (*SHELTER, "cluster", "--nodes", "2", *ON_LOOPBACK, "--data-dir", tmp_path)
    refused = subprocess.run(command, env=environ, capture_output=True, text=True)
    assert (refused.returncode, refused.stderr.count("password authentication failed")) == (1, 1)


def test_the_configuration_for_several_machines_is_the_commands_own_and_haproxy_takes_it(tmp_path):
    nodes, pem = {f"node{number}": f"10.0.0.1{number}:8080" for number in (1, 2, 3)}, Path("/etc/haproxy/shelter.pem")
    shipped = (DEPLOY / "haproxy.cfg").read_text()
    assert shipped == proxy_config(nodes, "", 80, 443, pem, https_base="https://game.example.org")
    self_made(own := tmp_path / "shelter.pem", ["127.0.0.1"], datetime.now(UTC))
    behind = proxy_config(nodes, "::", 80, 443, own, prefix="/shelter", proxies=["10.0.0.0/8"], acme_port=free_port())
    for text in (shipped.replace(str(pem), str(own)), behind):
        (tmp_path / "haproxy.cfg").write_text(text)
        check = subprocess.run([find("haproxy"), "-c", "-f", tmp_path / "haproxy.cfg"], capture_output=True, text=True)
        assert (check.returncode, check.stderr) == (0, "")
