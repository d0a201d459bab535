"""The call over links that lose, narrow, move and vanish. Frame rates and delays are in bench/call_quality.py."""

import pytest
from playwright.sync_api import expect

from harness.browser.call_probe import PATIENCE_MS, Progress, until
from harness.browser.callers import all_receive_each_other, give_floor, meet, slots_of
from harness.server_process import is_alive

pytestmark = pytest.mark.root


def test_video_keeps_playing_at_five_percent_loss_on_both_legs(town):
    server = town.serve()
    speaker, viewer = town.callers(2, round_trip_ms=50)
    give_floor(meet(server, [speaker, viewer]).start(), speaker)
    viewer.receives(speaker)
    for each in (speaker, viewer):
        each.link.lose(5)

    slot, before = speaker.slot, speaker.statistics.camera
    got = Progress(viewer.page).until(lambda got: got.frames(slot) > 300)
    assert slot in got.heard
    assert speaker.statistics.camera["retransmittedPacketsSent"] > before["retransmittedPacketsSent"]
    assert got.growth("video", slot, "retransmittedPacketsReceived") > 0
    # Without repair, every second frame would need a keyframe.
    assert got.growth("video", slot, "keyFramesDecoded") < 15
    assert got.now.dials == 1


def test_at_150_kbits_a_viewer_hears_and_votes_while_the_others_keep_their_video(town):
    server = town.serve()
    players = speaker, other, narrow = town.callers(3)
    evening = meet(server, players).start("mode-quick")
    give_floor(evening, speaker)
    all_receive_each_other(players)

    narrow.link.limit_download(150)
    narrow.gets_only(sound=[speaker, other], video=[])
    narrow.is_told("poor-link")
    all_receive_each_other([speaker, other])
    other.receives(narrow)
    assert other.statistics.video(speaker.slot)["frameWidth"] == 640
    expect(other["call-problem"]).to_have_count(0)

    evening.change(speaker, "resume")
    evening.play_until("vote")
    evening.caught_up(narrow)
    evening.vote(narrow, other.name)
    assert evening.game.phase.votes[narrow.slot] == other.slot
    evening.host.use_menu("pause")
    Progress(narrow.page).until(lambda got: got.heard == slots_of([speaker, other]))

    narrow.link.heal()
    narrow.receives(speaker, other)
    assert narrow.statistics.dials == 1


def test_a_narrowing_link_loses_thumbnails_and_keeps_the_speaker_in_the_smaller_layer(town):
    server = town.serve()
    players = speaker, *thumbnails, narrow = town.callers(4)
    give_floor(meet(server, players).start(), speaker)
    narrow.receives(speaker, *thumbnails)
    narrow.link.limit_download(350)
    narrow.gets_only(sound=[speaker, *thumbnails], video=[speaker])
    assert narrow.statistics.video(speaker.slot)["frameWidth"] == 320
    narrow.link.heal()
    narrow.gets_only(sound=[speaker, *thumbnails], video=[speaker, *thumbnails])
    assert narrow.statistics.video(speaker.slot)["frameWidth"] == 640


def test_a_speaker_on_a_narrow_uplink_lowers_its_rate_and_is_still_seen(town):
    server = town.serve()
    speaker, viewer = town.callers(2)
    give_floor(meet(server, [speaker, viewer]).start(), speaker)
    slot = speaker.slot

    def seen_at(width):
        until(lambda: viewer.statistics.video(slot).get("frameWidth") == width)
        Progress(viewer.page).until(lambda got: slot in got.heard and got.frames(slot) > 40)

    seen_at(640)
    speaker.link.limit_upload(200)
    seen_at(320)
    speaker.link.heal()
    seen_at(640)


def test_the_call_and_the_game_return_after_a_change_of_address(town):
    server = town.serve()
    players = _, mover = town.callers(2)
    evening = meet(server, players)
    all_receive_each_other(players)
    mover.page.evaluate("window.sameDocument = true")

    mover.link.move_to(200)
    until(lambda: mover.statistics.own_candidate.get("address") == mover.link.address)
    all_receive_each_other(players)
    evening.start()
    expect(mover["table"]).to_have_attribute("data-phase", "intro", timeout=PATIENCE_MS)
    assert mover.page.evaluate("window.sameDocument")


def test_the_call_returns_after_a_sleep_so_long_that_the_relay_forgot_the_sleeper(town):
    server = town.serve()
    players = awake, sleeper = town.callers(2)
    meet(server, players)
    all_receive_each_other(players)
    picture = awake.picture(sleeper)

    with sleeper.link.host.asleep():
        sleeper.link.cut()
        expect(picture).not_to_have_attribute("data-pictured", "", timeout=PATIENCE_MS)
        sleeper.link.heal()
    all_receive_each_other(players)
    assert (awake.statistics.dials, sleeper.statistics.dials > 1) == (1, True)


def test_the_game_goes_on_and_the_call_returns_when_the_relay_is_killed(town):
    server = town.serve()
    players = town.callers(2)
    evening = meet(server, players)
    all_receive_each_other(players)

    [relay] = [each for each in server.process.family() if "shelter.media.relay" in each.cmdline()]
    relay.kill()
    evening.start().caught_up()
    until(lambda: not is_alive(relay) and all(each.statistics.dials > 1 for each in players))
    all_receive_each_other(players)
