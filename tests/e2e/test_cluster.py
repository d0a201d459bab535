"""Real browsers behind the proxy, and their node is killed."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from harness.cluster import Cluster

pytestmark = pytest.mark.slow


def test_a_game_and_its_call_go_on_at_another_node(friend, database_url, tmp_path):
    with Cluster(tmp_path, database_url, nodes=2) as cluster:
        host, guest = friend(camera=True), friend(camera=True)
        host.enter(cluster.https).tap("create-table").sees_phase("lobby")
        code = host.page.url.rpartition("/")[2]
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

        cluster.nodes()[owner].kill()
        for each in (host, guest):
            each.page.wait_for_function(
                "node => window.socket?.connected && socket.io.opts.query.node === node", arg=heir
            )
            expect(each["call"]).to_have_attribute("data-route", "udp")
            expect(each.page).to_have_url(link)
        expect(host["my-trait"]).to_have_text(hand)
        for each in (host, guest):
            each.tap("done")
        guest.sees_phase("speech")
        expect(fan["watch"]).to_have_attribute("data-phase", "speech")
        assert "Traceback" not in cluster.supervisor.output, cluster.supervisor.output
