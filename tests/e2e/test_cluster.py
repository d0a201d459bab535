"""Real browsers behind the proxy, and their node is killed."""

from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from harness.cluster import Cluster

pytestmark = pytest.mark.slow


def open_lobby(host, cluster):
    """Returns the new table's code."""
    host.enter(cluster.https).tap("create-table").sees_phase("lobby")
    host.page.wait_for_function("window.did_handshake")
    return host.page.url.rpartition("/")[2]


def test_a_game_and_its_call_go_on_at_another_node(friend, database_url, tmp_path):
    with Cluster(tmp_path, database_url, nodes=2) as cluster:
        host, guest = friend(camera=True), friend(camera=True)
        code = open_lobby(host, cluster)
        link, owner = f"{cluster.https}/t/{code}", cluster.owner_of(code)
        [heir] = set(cluster.living()) - {owner}

        guest.open(f"{link}?node={heir}")
        expect(guest.page).to_have_url(link)
        guest["name"].fill(guest.name)
        guest.tap("enter").sees_phase("lobby")
        for seats in (3, 4):
            expect(host.tap("add-bot")["seat"]).to_have_count(seats)
        fan, watch_link = friend(), cluster.https + urlsplit(host["watch-link"].get_attribute("data-url")).path
        fan.page.goto(f"{watch_link}?node={heir}")
        expect(fan["seat"]).to_have_count(4)
        expect(fan.page).to_have_url(watch_link)
        host.tap("start").sees_phase("intro")
        hand = host["my-trait"].all_text_contents()

        # Another tab may turn the cookie to the other node, and a page's own requests must not follow it.
        checker = friend(camera=True).open(f"{cluster.https}/check?node={owner}")
        checker.context.add_cookies([{"name": "shelter_node", "value": heir, "url": cluster.https}])
        with checker.page.expect_response(lambda response: response.request.method == "PUT") as answered:
            checker.tap("check-start")
        assert (answered.value.status, answered.value.url.partition("?")[2]) == (204, f"node={owner}")
        checker.page.close()

        guest.panel("log")["chat"].fill("я")
        for each in (host, guest):
            each.page.evaluate("window.samePage = true")
        cluster.nodes()[owner].kill()
        for each in (host, guest):
            each.page.wait_for_function(
                "node => window.socket?.connected && socket.io.opts.query.node === node", arg=heir
            )
            expect(each["call"]).to_have_attribute("data-route", "udp")
            expect(each.page).to_have_url(link)
            assert each.page.evaluate("window.samePage")
        expect(host["my-trait"]).to_have_text(hand)
        guest.page.keyboard.type(" тут")
        expect(guest["chat"]).to_have_value("я тут")
        for each in (host, guest):
            each.tap("done")
        guest.sees_phase("speech")
        expect(fan["watch"]).to_have_attribute("data-phase", "speech")
        assert "Traceback" not in cluster.supervisor.output, cluster.supervisor.output


def test_a_page_that_polls_follows_its_table_among_three_nodes_and_another_page_reloads(friend, database_url, tmp_path):
    with Cluster(tmp_path, database_url, nodes=3) as cluster:
        code = open_lobby(host := friend(), cluster)
        reader = friend().open(f"{cluster.https}/rules?node={cluster.owner_of(code)}")
        for each in (host, reader):
            each.page.evaluate("window.samePage = socket.io.opts.transports = ['polling']")
        for seats, end in enumerate((psutil.Process.kill, psutil.Process.terminate), 2):
            client = host.page.evaluate("clientId")
            end(cluster.nodes()[cluster.owner_of(code)])
            host.page.wait_for_function("(before) => samePage && clientId !== before", arg=client)
            expect(host.tap("add-bot")["seat"]).to_have_count(seats)
        reader.page.wait_for_function("!window.samePage && window.did_handshake")
        assert "Traceback" not in cluster.supervisor.output, cluster.supervisor.output


def test_a_page_is_resumed_though_its_question_fails_is_put_off_and_overlaps_a_waking(friend, database_url, tmp_path):
    with Cluster(tmp_path, database_url, nodes=2) as cluster:
        code = open_lobby(host := friend(), cluster)
        client = host.page.evaluate("window.firstClient = clientId")

        def wake_meanwhile(route):
            host.page.evaluate("dispatchEvent(new Event('online'))")
            host.page.wait_for_function("!socket.active")
            route.continue_()

        mishaps = [lambda route: route.abort(), lambda route: route.fulfill(status=503), wake_meanwhile]
        host.page.route("**/node?*", lambda route: mishaps.pop(0)(route) if mishaps else route.continue_())
        cluster.nodes()[cluster.owner_of(code)].kill()
        host.page.wait_for_function("(before) => window.firstClient === before && clientId !== before", arg=client)
        assert mishaps == []
        expect(host.tap("add-bot")["seat"]).to_have_count(2)


def test_a_page_of_another_release_reloads_at_the_next_node(friend, database_url, tmp_path):
    with Cluster(tmp_path, database_url, nodes=2) as cluster:
        code = open_lobby(host := friend(), cluster)
        host.page.evaluate("socket.io.opts.query.edition = 'older.ru'")
        with host.page.expect_event("load"):
            cluster.nodes()[cluster.owner_of(code)].terminate()
        host.sees_phase("lobby")
