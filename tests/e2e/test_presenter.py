from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from harness.browser.friends import LAPTOP, Evening, seed_where
from harness.browser.server import Server
from harness.server_process import until
from shelter.i18n.translator import translator
from shelter.narration.presenter.captions import lines_for
from shelter.rules.options import Mode, Options
from shelter.rules.phases import name_of
from shelter.state.news import News
from shelter.state.view import table_view
from tests.presenter.hub import Hub
from tests.presenter.voices import english_piper

FIXED_VOLUME = "Object.defineProperty(HTMLMediaElement.prototype, 'volume', { get: () => 1, set() {} })"
# Playwright's routes are answered only while the test waits on it, and a late line is skipped.
NO_RECORDINGS = """{
  const { fetch } = window;
  window.fetch = async (url, ...rest) =>
    String(url).includes("/voice/") ? new Response("", { status: 503 }) : fetch(url, ...rest);
}"""
SAFARI_VOICES = """() => {
  const names = ["speech.synthesis.voice.Albert", "eloquence.en-US.Grandma", "voice.compact.en-US.Samantha"];
  const voice = (name) => ({ name, voiceURI: `com.apple.${name}`, lang: "en-US", localService: true, default: true });
  speechSynthesis.getVoices = () => names.map(voice);
}"""


@pytest.fixture(scope="module")
def voiced(tmp_path_factory):
    """Piper speaks English. There is no engine for Russian, whatever this machine has installed."""
    folder, voices = tmp_path_factory.mktemp("voiced"), english_piper()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(folder))
        server = Server(folder, "--voice", "auto", "--voice-dir", voices)
    yield server
    server.kill()
    assert "Traceback" not in server.output, server.output


@pytest.fixture
def listener(friend):
    def make(locale="en-GB", **options):
        made = friend(locale=locale, **options)
        made.context.add_init_script(path=Path(__file__).with_name("presenter_probe.js"))
        return made

    return make


def seen(friend, expression):
    return friend.page.wait_for_function(expression, polling=50).json_value()


def opening_lines(evening, language):
    return lines_for(table_view(evening.state, None, set()), News(new_phase=True), translator(language))


def set_volume(friend, percent):
    friend.panel("menu")["volume"].fill(str(percent))


def test_a_line_is_shown_and_sounds_at_each_listeners_own_volume(voiced, listener):
    loud, quiet, deaf = listener(), listener(), listener()
    evening = Evening(voiced, [loud, quiet, deaf], bots=1)
    set_volume(quiet, 30)
    set_volume(deaf, 0)
    deaf.page.reload()
    expect(deaf.panel("menu")["volume"]).to_have_value("0")
    asked = []
    deaf.page.on("request", lambda request: "/voice/" in request.url and asked.append(request.url))

    intro = [line.caption for line in opening_lines(evening.start(), "en")]
    for friend, volume in ((loud, 1), (quiet, 0.3)):
        friend.page.wait_for_function("intro => intro.includes(presenter.played.at(-1)?.caption)", arg=intro)
        assert seen(friend, "presenter.played.at(-1)")["volume"] == pytest.approx(volume)
        # The lobby's welcome was said before anyone had set a volume.
        friend.page.evaluate("presenter.loudest = 0")
        seen(friend, f"presenter.loudest > {volume / 10}")
    assert seen(quiet, "presenter.loudest") < 0.35

    for friend in (loud, deaf):
        friend.page.wait_for_function("line => presenter.captions.includes(line)", arg=intro[1])
        assert [each for each in seen(friend, "presenter.captions") if each in intro][:2] == intro[:2]
    assert (asked, seen(deaf, "presenter.played"), seen(deaf, "presenter.spoken")) == ([], [], [])
    assert requests.get(f"{voiced.url}/voice/{'0' * 32}.mp3").status_code == 404


def test_an_announcement_begins_without_a_wait_for_the_server(voiced, listener):
    host = listener()
    evening = Evening(voiced, [host], bots=3).start()
    host.sees_phase("intro")
    seen(host, "presenter.hasFetchedLikelyLines()")
    host.context.route("**/voice/*", lambda route: route.abort())
    evening.change(host.panel("menu"), "skip")
    seen(host, "/round 1/i.test(presenter.played.at(-1)?.caption)")


def test_the_clock_is_held_for_everyone_until_the_host_skips_the_line(voiced, listener):
    host, guest = listener(), listener("ru-RU")
    evening = Evening(voiced, [host, guest], bots=2).start()
    evening.change(host.panel("menu"), "skip")
    host.panel("menu")
    for friend in (host, guest):
        friend.sees_phase("speech")
        expect(friend["countdown"]).to_have_attribute("data-held", "")
        expect(friend["countdown"]).to_have_text("0:45")
    assert guest["skip-line"].count() == 0
    held_until = evening.game.clock.runs_from

    evening.change(host, "skip-line")
    assert evening.game.clock.runs_from < held_until
    for friend in (host, guest):
        expect(friend.page.locator("html")).not_to_have_attribute("data-presenting", "")
        assert friend["caption"].locator("audio").evaluate("audio => audio.paused")
        expect(friend["caption"]).not_to_be_empty()


def test_a_skip_silences_the_shared_screen_midway(voiced, listener):
    host, screen = listener(), listener(device=LAPTOP)
    evening = Evening(voiced, [host], bots=3)
    screen.open(f"{evening.url}/tv").tap("caption")
    intro = [line.caption for line in opening_lines(evening.start(), "en")]
    screen.page.wait_for_function("intro => intro.includes(presenter.played.at(-1)?.caption)", arg=intro)
    host.panel("menu").tap("skip-line")
    expect(screen["caption"]).to_have_text(intro[-1])
    assert screen["caption"].locator("audio").evaluate("audio => audio.paused")
    assert intro[-2] not in seen(screen, "presenter.captions")


def test_a_presenter_who_is_talking_announces_a_card_without_calling_for_attention(voiced, listener):
    idle, talking = listener("ru-RU"), listener("ru-RU")
    seed = seed_where(lambda game: game.players[0].action == "swap_profession", Options(), 4)
    evening = Evening(voiced, [idle, talking], bots=2).start(seed=seed)
    talking.sees_phase("intro")
    talking.page.evaluate("presenter.hold()")
    evening.play_until("speech")
    evening.caught_up()
    expect(idle.page.locator("html")).not_to_have_attribute("data-presenting", "")
    evening.change(idle.tap("play-card").tap("target", talking.name), "confirm")
    expect(talking["log"]).to_contain_text("Обмен профессиями")
    talking.page.evaluate("presenter.release()")

    hails = set(translator("ru")("presenter-interjection").split("\n"))
    announced = "presenter.captions.some(each => each.includes('Обмен профессиями')) && presenter.captions"
    assert [len(hails.intersection(seen(friend, announced))) for friend in (idle, talking)] == [1, 0]


def test_a_card_is_announced_once_even_if_a_vote_cuts_the_presenter_short(voiced, listener):
    idle, talking = listener("ru-RU"), listener("ru-RU")
    seed = seed_where(lambda game: game.players[0].action == "swap_profession", Options(Mode.QUICK, events=False), 4)
    evening = Evening(voiced, [idle, talking], bots=2).start("mode-quick", "events", seed=seed)
    talking.sees_phase("intro")
    talking.page.evaluate("presenter.hold()")
    evening.play_until(lambda game: name_of(game.phase) == "discussion" and game.round.due)
    evening.caught_up()
    evening.change(idle.tap("play-card").tap("target", talking.name), "confirm")
    expect(idle["caption"]).to_contain_text(talking.name)
    expect(idle.page.locator("html")).not_to_have_attribute("data-presenting", "")
    evening.play_until("vote")
    evening.caught_up()
    talking.page.evaluate("presenter.release()")

    for friend in (idle, talking):
        expect(friend.page.locator("html")).not_to_have_attribute("data-presenting", "")
        assert sum("Обмен профессиями" in each for each in seen(friend, "presenter.captions")) == 1
        expect(friend.page.locator(".news li").last).to_be_visible()
    assert talking.name in seen(talking, "presenter.captions")[-1]


def test_a_local_voice_of_the_browser_speaks_when_the_server_cannot(voiced, listener):
    russian, english = listener("ru-RU"), listener()
    english.context.add_init_script(NO_RECORDINGS)
    evening = Evening(voiced, [russian, english], bots=2).start()
    for friend, language, voice in ((russian, "ru", "Russian"), (english, "en", "English")):
        intro = [{"text": line.speech, "voice": voice} for line in opening_lines(evening, language)]
        friend.page.wait_for_function("last => presenter.spoken.at(-1)?.text === last", arg=intro[-1]["text"])
        assert seen(friend, "presenter.spoken")[-len(intro) :] == intro
        assert seen(friend, "presenter.played") == []


def test_an_iphone_with_its_microphone_open_plays_the_presenter_as_a_media_stream(voiced, listener):
    iphone = listener(camera=True)
    iphone.context.add_init_script(FIXED_VOLUME)
    evening = Evening(voiced, [iphone], bots=3, call=True)
    until(lambda: iphone.page.evaluate("import('presenter-stream').then(({ canStream }) => canStream())"))
    iphone.page.evaluate("presenter.listenAfresh()")
    intro = [line.caption for line in opening_lines(evening.start(), "en")]

    def streamed():
        return [each["isStream"] for each in seen(iphone, "presenter.played") if each["caption"] in intro]

    until(lambda: len(streamed()) >= 2)
    assert all(streamed())
    seen(iphone, "presenter.loudest > 0.1")


def test_where_every_voice_is_the_default_a_joke_voice_is_not_chosen(voiced, listener):
    safari = listener()
    safari.context.add_init_script(NO_RECORDINGS)
    evening = Evening(voiced, [safari], bots=3)
    safari.page.evaluate(SAFARI_VOICES)
    last = opening_lines(evening.start(), "en")[-1].speech
    safari.page.wait_for_function("last => presenter.spoken.at(-1)?.text === last", arg=last)
    assert seen(safari, "presenter.spoken.at(-1).voice") == "voice.compact.en-US.Samantha"


def test_with_the_voice_off_there_are_captions_also_after_a_reload(server, listener):
    host = listener("ru-RU")
    evening = Evening(server, [host], bots=3)
    host.page.wait_for_function("line => presenter.captions[0] === line", arg=opening_lines(evening, "ru")[0].caption)
    evening.start().play_until("discussion")
    host.page.reload()
    expect(host["caption"]).to_have_text(opening_lines(evening, "ru")[-1].caption)
    expect(host["caption"]).to_be_in_viewport()
    assert (seen(host, "presenter.played"), seen(host, "presenter.spoken")) == ([], [])


def test_a_game_starts_while_the_voice_is_still_downloading(own_server, listener, monkeypatch):
    hub = Hub()
    hub.second_half.clear()
    monkeypatch.setenv("HF_ENDPOINT", hub.address)
    try:
        server, host = own_server("--voice", "auto"), listener()
        until(lambda: "/storage" in hub.asked)
        evening = Evening(server, [host], bots=3).start()
        host.page.wait_for_function(
            "line => presenter.captions.includes(line)", arg=opening_lines(evening, "en")[0].caption
        )
        assert "is ready" not in server.output
        assert server.stop() == 0
    finally:
        hub.close()
