"""The benchmarks' players, who must not mistake their own waiting for the server's."""

from harness.browser.server import Server
from harness.crowd import screen
from harness.crowd.party import Party


async def test_after_a_long_idleness_one_comes_back_without_waiting_for_the_others(tmp_path):
    server = Server(tmp_path)
    party = Party(server.process.https, 0)
    try:
        await party.sit_down()
        while screen.phase(party.host) != "vote":
            await party.act()
        while len(away := [seat for seat, each in enumerate(party.players) if each.document.first("come-back")]) < 2:
            assert screen.phase(party.host) != "epilogue"
            server.wind(5)
            for player in party.players:
                await player.catch_up()
        action = await party._press(away[0], "come-back", party.players[away[0]].document.first("come-back"))
        assert (action.seen_by, screen.moment(party.host)) == (len(party.players), action.moment)
    finally:
        await party.go_home()
        server.kill()
