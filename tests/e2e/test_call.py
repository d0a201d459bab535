"""The call in real browsers, by their own statistics."""

import pytest
from playwright.sync_api import expect

from harness.browser.call_probe import Progress, until
from harness.browser.callers import (
    PLAIN_MICROPHONE,
    SLOW_CAMERA,
    Company,
    all_receive_each_other,
    give_floor,
    meet,
    slots_of,
)
from harness.browser.friends import PHONE, Evening, launch
from shelter.media.plan import SLOTS
from shelter.rules.options import MAX_PLAYERS

# A browser that does not understand an offer of layers.
NO_LAYERS = """{
  const { setRemoteDescription } = RTCPeerConnection.prototype;
  RTCPeerConnection.prototype.setRemoteDescription = function ({ type, sdp }) {
    return setRemoteDescription.call(this, { type, sdp: sdp.replace(/^a=(rid|simulcast):.*\\r\\n/gm, "") });
  };
}"""


@pytest.fixture(scope="module")
def browser(playwright):
    with launch(playwright, SLOW_CAMERA) as browser:
        yield browser


@pytest.fixture
def caller(browser):
    with Company(browser) as company:
        yield company


@pytest.mark.timeout(600)
def test_through_a_whole_game_every_player_sees_and_hears_every_other_on_one_connection(server, caller):
    players = [caller(PHONE), caller(), caller(), caller()]
    evening = meet(server, players).start("mode-quick")
    evening.play_until("speech")
    all_receive_each_other(players)
    dials = [each.statistics.dials for each in players]
    evening.play_until("epilogue")
    all_receive_each_other(players)
    assert [each.statistics.dials for each in players] == dials


def test_someone_who_refuses_the_camera_still_plays_sees_and_hears(server, caller):
    anna, shy = caller(), caller(PHONE, camera=False)
    evening = meet(server, [anna, shy])
    shy.is_told("refused")
    shy.tap("call-dismiss")
    evening.start().play_until("vote")
    shy.receives(anna)
    evening.move(shy.slot)
    assert shy.statistics.devices == {}
    assert shy.statistics.playing
    expect(anna.picture(shy).locator("[data-badge=muted]")).to_be_visible()


@pytest.mark.parametrize(
    ("script", "sizes"),
    [("", [(192, 108), (640, 360)]), pytest.param(NO_LAYERS, [(256, 144), (640, 360)], marks=pytest.mark.slow)],
    ids=["layers", "no layers"],
)
def test_on_a_phone_the_speaker_is_large_and_sharp_and_is_a_thumbnail_again_afterwards(server, caller, script, sizes):
    anna, boris = caller(PHONE | {"device_scale_factor": 2}), caller(script=script)
    evening = meet(server, [anna, boris])
    small, large = sizes

    def sees(viewer, sender, size):
        viewer.picture(sender).scroll_into_view_if_needed()
        slot = sender.slot

        def seen():
            return tuple(map(viewer.statistics.video(slot).get, ("frameWidth", "frameHeight")))

        until(lambda: seen() == size, describe=seen)

    sees(anna, boris, small)
    sees(boris, anna, (256, 144))
    thumbnail = anna.picture(boris).bounding_box()
    give_floor(evening.start(), boris)
    sees(anna, boris, large)
    assert anna.picture(boris).bounding_box()["width"] > thumbnail["width"]
    expect(anna.picture(boris)).to_have_attribute("data-talking", "")
    evening.change(anna, "resume")
    evening.play_until("vote")
    sees(anna, boris, small)


@pytest.mark.slow
def test_the_slots_beyond_twelve_are_negotiated_when_one_is_taken_with_no_new_connection(server, caller):
    anna, boris, late = caller(), caller(), caller()
    evening = Evening(server, [anna, boris], bots=MAX_PLAYERS - 3, call=True)
    anna.receives(boris)
    assert anna.statistics.playing == 12
    assert late.join(evening.url).slot == MAX_PLAYERS - 1
    all_receive_each_other([anna, boris, late])
    assert (anna.statistics.playing, anna.statistics.dials) == (SLOTS, 1)


def test_mute_and_camera_off_stop_what_is_sent_and_outlast_a_reload(server, caller):
    anna, boris = caller(), caller()
    meet(server, [anna, boris])
    anna.receives(boris)
    boris.tap("mute").tap("camera-off")
    expect(anna.picture(boris).locator("[data-badge=muted]")).to_be_visible()
    expect(anna.picture(boris)).not_to_have_attribute("data-pictured", "")

    boris.page.reload()
    boris.call_is("connected")
    slot, since_reload = boris.slot, Progress(anna.page)
    boris.receives(anna)
    since_reload.until(lambda got: got.growth("audio", slot, "packetsReceived") > 3)
    assert (since_reload.heard, since_reload.seen) == (set(), set())
    assert "video" not in boris.statistics.devices

    boris.tap("mute").tap("camera-off")
    anna.receives(boris)


def test_sound_only_stops_video_both_ways(server, caller):
    anna, boris = caller(), caller()
    meet(server, [anna, boris])
    boris.tap("sound-only")
    boris.gets_only(sound=[anna], video=[])
    anna.gets_only(sound=[boris], video=[])
    boris.tap("sound-only")
    all_receive_each_other([anna, boris])


@pytest.mark.slow
def test_only_the_video_on_the_screen_is_sent(server, caller):
    anna, boris = caller(PHONE), caller()
    meet(server, [anna, boris])
    anna.picture(boris).scroll_into_view_if_needed()
    anna.receives(boris)
    anna.unfold("call-speaker-alone")["call-speaker-alone"].scroll_into_view_if_needed()
    expect(anna.picture(boris)).not_to_be_in_viewport()
    anna.gets_only(sound=[boris], video=[])
    anna.picture(boris).scroll_into_view_if_needed()
    anna.receives(boris)


@pytest.mark.slow
def test_a_second_tab_takes_the_call_and_the_first_can_take_it_back(server, caller):
    anna, boris = caller(), caller()
    evening = meet(server, [anna, boris])
    boris.call_is("connected")
    second = boris.context.new_page()
    second.goto(evening.url)
    boris.is_told("elsewhere")
    until(lambda: boris.statistics.devices == {})
    boris.tap("call-cure")
    expect(second.get_by_test_id("call-problem")).to_have_attribute("data-problem", "elsewhere")
    all_receive_each_other([anna, boris])


def test_the_host_gives_the_speaker_the_floor_alone_and_then_turns_the_call_off(server, caller):
    players = anna, boris, vera = caller(), caller(), caller()
    evening = meet(server, players).start("call-speaker-alone", "speech-90")
    give_floor(evening, boris)
    # Everyone may talk in a pause.
    anna.receives(boris, vera)
    evening.change(anna, "resume")
    anna.gets_only(sound=[boris], video=[boris, vera])
    expect(vera.picture(vera).locator("[data-badge=not-heard]")).to_be_visible()

    anna.use_menu("call-on")
    for each in players:
        each.call_is("off")
        until(lambda each=each: each.statistics.devices == {} and each.statistics.entries == {})
    anna.use_menu("call-speaker-alone")
    anna.use_menu("call-on")
    all_receive_each_other(players)


@pytest.mark.slow
def test_the_eliminated_are_heard_unless_the_host_silences_them_until_the_epilogue(server, caller):
    anna, boris, vera = caller(), caller(), caller()
    evening = meet(server, [anna, boris, vera])
    for _ in range(2):
        evening.change(anna, "add-bot")
    evening.start("mode-quick", "events")
    evening.play_until(
        lambda game: not game.players[2].alive and getattr(game.phase, "speaker", None) != 2,
        against=lambda game, voter: (
            2 if voter != 2 and 2 in game.phase.candidates else max(set(game.phase.candidates) - {voter})
        ),
    )
    anna.use_menu("pause")
    anna.receives(vera)
    anna.use_menu("call-silence-eliminated")
    anna.gets_only(sound=[boris], video=[boris, vera])
    vera.receives(anna, boris)
    evening.change(anna, "resume")
    evening.play_until("epilogue")
    vera.picture(vera).wait_for(state="attached")
    Progress(anna.page).until(lambda got: vera.slot in got.heard)


def test_the_shared_screen_shows_every_camera_and_a_spectator_the_speakers_and_neither_sends(server, caller):
    anna, boris = caller(), caller()
    evening = meet(server, [anna, boris])
    # A page that captures nothing may have to wait for a tap before it plays sound.
    screen = caller().open(f"{evening.url}/tv").tap("headline")
    screen.receives(anna, boris)
    expect(screen.page.locator(".call-camera[data-pictured]")).to_have_count(2)
    give_floor(evening.start(), boris)
    spectator = caller().join(evening.url)
    for watcher, seen in ((screen, [anna, boris]), (spectator, [boris])):
        watcher.gets_only(sound=[anna, boris], video=seen)
        assert watcher.statistics.devices == {}
        assert not [entry for entry in watcher.statistics.entries.values() if entry.get("type") == "media-source"]
        expect(watcher["mute"]).to_have_count(0)


@pytest.mark.slow
def test_a_spectator_beyond_the_operators_budget_gets_sound_alone_and_is_told(own_server, caller):
    anna = caller()
    evening = meet(own_server("--spectator-kbps", "150"), [anna]).start()
    give_floor(evening, anna)
    watcher = caller().join(evening.url)
    watcher.gets_only(sound=[anna], video=[])
    watcher.is_told("no-room-for-video")


@pytest.mark.slow
def test_of_the_devices_in_one_room_only_one_plays_and_captures_sound(server, caller):
    anna, boris, far = caller(), caller(), caller()
    evening = meet(server, [anna, boris, far])
    for each in (anna, boris):
        each.use_menu("one-room")
    until(lambda: list(boris.statistics.devices) == ["video"])
    assert boris.statistics.playing == 0
    far.gets_only(sound=[anna], video=[anna, boris])
    assert anna.statistics.playing
    expect(boris["room-device"]).to_contain_text(anna.name)
    expect(far.panel("menu")["room-device"]).to_be_empty()
    expect(far.picture(boris).locator("[data-badge]")).to_have_count(0)

    anna.context.close()
    evening.server.wind(60)
    far.receives(boris)
    assert boris.statistics.playing


@pytest.mark.slow
def test_a_phone_decodes_five_videos_at_most_and_yet_has_a_picture_of_everyone(server, caller):
    phone = caller(PHONE | {"viewport": {"width": 600, "height": 1600}})
    others = [caller({"viewport": {"width": 320, "height": 240}}, script=PLAIN_MICROPHONE) for _ in range(7)]
    meet(server, [phone, *others])
    for other in others:
        expect(phone.picture(other)).to_be_in_viewport()
    phone.receives(*others)
    expect(phone.page.locator(".call-camera[data-pictured]")).to_have_count(8)

    def videos_at_once():
        slot = min(slots)
        got = Progress(phone.page).until(lambda got: got.growth("audio", slot, "packetsReceived") > 5)
        return sum(got.growth("video", slot, "packetsReceived") > 0 for slot in slots)

    slots = slots_of(others)
    # A look that spans a change of places counts the leaver and the newcomer both.
    assert sorted(videos_at_once() for _ in range(15))[7] == 5
