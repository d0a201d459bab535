"""The end of a game, on a phone and on the shared screen."""

import struct
from collections import Counter
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import expect

from harness.browser.friends import Evening
from shelter.i18n.translator import translator
from shelter.narration.epilogue.contents import epilogue_contents
from shelter.narration.epilogue.finished_game import figure
from shelter.narration.presenter.captions import lines_for
from shelter.rules.facts import BallotClosed
from shelter.rules.pack import TRAITS
from shelter.state.news import News
from shelter.state.view import table_view

FAST_TIMERS = Path(__file__).with_name("fast_timers.js").read_text(encoding="utf-8")
NOTE_CAPTIONS = """() => {
  window.notes = [];
  const caption = document.querySelector("[data-testid=caption]");
  const note = () => notes.push(caption.textContent.trim());
  new MutationObserver(note).observe(caption, { subtree: true, childList: true, characterData: true });
}"""
NOTE_HIGHLIGHTS = """() => {
  window.steps = [];
  new MutationObserver(() => {
    const told = document.querySelector("[data-testid=epilogue]")?.dataset.told === "true";
    const step = told ? "told" : document.querySelector(".highlight-text")?.textContent;
    if (step && step !== steps.at(-1)) steps.push(step);
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""
COLOURS_IN_THE_PICTURE = """(picture) => {
  const context = new OffscreenCanvas(picture.naturalWidth, picture.naturalHeight).getContext("2d");
  context.drawImage(picture, 0, 0);
  const { data } = context.getImageData(0, 0, picture.naturalWidth, picture.naturalHeight);
  return new Set(new Uint32Array(data.buffer)).size;
}"""
SLIDE = """(epilogue) => {
  const slide = epilogue.querySelector("[data-current]");
  const sizes = [...epilogue.querySelectorAll("*")]
    .filter((each) => each.checkVisibility() && !each.closest(".unseen"))
    .filter((each) => [...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()))
    .map((each) => parseFloat(getComputedStyle(each).fontSize));
  const { bottom } = slide.getBoundingClientRect();
  const last = epilogue.style.getPropertyValue("--progress") === "1";
  return { text: slide.innerText, smallest: Math.min(...sizes), bottom, last };
}"""
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}
MOVING = {"reduced_motion": "no-preference"}
ru, en = translator("ru"), translator("en")


def script(evening, t):
    """The tale as a spectator gets it, and the presenter's lines."""
    view = table_view(evening.state, None, set())
    return epilogue_contents(view, evening.server.log(evening.code), t), lines_for(view, News(new_phase=True), t)


def test_the_epilogue_shows_the_whole_game_and_its_recap_is_saved(evening, friend):
    evening = evening(1, bots=4).start("mode-hardcore", "traitor")
    host, watcher = evening.host, friend("Зритель", locale="en-GB").join(evening.url)
    evening.change(watcher.tap("predict-fate"), "guess", en("fate-dies"))
    game = evening.play_until("epilogue")
    names, outcome = [member.name for member in evening.state.members], game.phase.outcome
    score = outcome.score

    for reader, t in ((host, ru), (watcher, en)):
        expect(reader["verdict"]).to_have_text(t(f"verdict-{score.verdict}"))
        expect(reader["ending"]).to_have_text(t.of(game.catastrophe.endings[score.verdict]))
        expect(reader["total"]).to_have_text(figure(score.total))
        points = [int(each.replace("−", "-")) for each in reader["points"].all_inner_texts()]
        assert sorted(points) == sorted(line.points for line in score.lines)
        expect(reader["story"].get_by_text(t.of(score.threat.story))).to_be_visible()
        expect(reader["what-if"]).to_have_text([each.text for each in script(evening, t)[0].what_ifs])
        for seat, player in enumerate(game.players):
            shown = reader["result"].nth(seat)
            expect(shown).to_contain_text(names[seat])
            expect(shown.locator(".player-result")).to_have_text(t(f"result-{outcome.results[seat]}"))
            cards = shown.locator(".item-text:visible").all_inner_texts()
            assert cards[: len(TRAITS)] == [t.of(player.card(trait).text) for trait in TRAITS]
            assert (t("role-traitor").lower() in shown.locator("summary").inner_text()) == player.traitor
    expect(host["my-result"]).to_contain_text(ru(f"own-{outcome.results[0]}"))
    expect(watcher["my-result"]).to_have_count(0)
    guessed = "right" if score.verdict == "dies" else "wrong"
    expect(host["forecast"].filter(has_text="Зритель")).to_contain_text(ru(f"forecast-fate-{guessed}"))

    ballots = [entry for entry in evening.server.log(evening.code) if isinstance(entry, BallotClosed)]
    mine = Counter(ballot.votes[0] for ballot in ballots if 0 in ballot.votes)
    targets = ", ".join(f"{names[seat]} ({count})" for seat, count in sorted(mine.items()))
    expect(watcher["chart"].locator("li").first).to_have_text(f"Аня voted against {targets}")

    for reader, t in ((host, ru), (watcher, en)):
        book = script(evening, t)[0].book
        for chapter in book.inside:
            shown = reader["chapter"].filter(has=reader.page.get_by_role("heading", name=names[chapter.seat]))
            expect(shown.locator(".item-text")).to_have_text([line.text for line in chapter.lines])
        assert set(reader["player-fate"].all_inner_texts()) == {each.fate for each in (*book.inside, *book.outside)}

    expect(host.tap("to-keepsakes")["recap"]).to_be_in_viewport()
    for picture, file in (("recap", "shelter.png"), ("own-picture", "shelter-me.png"), ("votes", "shelter-votes.png")):
        with host.page.expect_download() as download:
            host.tap(f"save-{picture}")
        signature, width, height = struct.unpack(">8s8xII", download.value.path().read_bytes()[:24])
        assert (download.value.suggested_filename, signature, width) == (file, b"\x89PNG\r\n\x1a\n", 1080)
        expect(host[picture]).to_have_js_property("naturalHeight", height)
        assert host[picture].evaluate(COLOURS_IN_THE_PICTURE) > 100, "lettering, and not a blank sheet"
    expect(watcher["own-picture"]).to_have_count(0)

    expect(watcher["rematch"]).to_have_count(0)
    evening.change(host, "rematch")
    expect(host["epilogue"]).to_have_count(0)
    watcher.sees_phase("lobby")
    expect(watcher["leave-epilogue"]).to_be_in_viewport()
    watcher["seat"].first.click(trial=True)
    expect(watcher.tap("leave-epilogue")["epilogue"]).to_have_count(0)


def test_a_rematch_leaves_the_story_to_a_guest_who_has_not_reached_the_verdict(server, friend):
    host, guest = friend(), friend(**MOVING)
    evening = Evening(server, [host, guest], bots=2).start("mode-hardcore")
    verdict = evening.play_until("epilogue").phase.outcome.score.verdict
    expect(guest["shutter"]).to_be_visible()
    expect(guest["log"]).to_contain_text(ru("log-doors"))
    expect(guest["log"]).not_to_contain_text(ru(f"verdict-{verdict}"))
    expect(guest.page.locator(".highlight-text")).to_be_in_viewport(ratio=0.99)
    said = script(evening, ru)[1]

    evening.change(host, "rematch")
    guest.sees_phase("lobby")
    expect(guest["shutter"]).to_be_visible()
    guest.page.evaluate(NOTE_CAPTIONS)
    expect(guest.tap("show-all")["verdict"]).to_have_attribute("aria-hidden", "false")
    last = next(line.caption for line in said if line.at == said[-1].at)
    guest.page.wait_for_function("line => notes.includes(line)", arg=last)
    evening.start(seed="again")
    expect(guest["epilogue"]).to_contain_text(ru("epilogue-kept-intro"))
    expect(guest["story"]).to_be_visible()
    evening.play_until("speech")
    expect(guest["epilogue"]).to_have_count(0)


def test_the_shared_screen_tells_the_story_by_itself_and_a_player_can_skip_it(server, friend):
    host, screen = friend(**MOVING), friend(device=TELEVISION, locale="en-GB", **MOVING)
    evening = Evening(server, [host], bots=11).start("mode-hardcore", "traitor")
    evening.play_until(lambda game: len(game.living) <= game.bunker.seats + 2)
    screen.open(f"{evening.url}/tv").page.evaluate(FAST_TIMERS, 10)
    screen.page.evaluate(NOTE_HIGHLIGHTS)
    for each in (host, screen):
        each.page.evaluate(NOTE_CAPTIONS)
    evening.play_until("epilogue")

    expect(host["shutter"]).to_be_visible()
    expect(host["ending"]).to_be_hidden()
    expect(host.tap("show-all")["ending"]).to_be_visible()
    tale, lines = script(evening, ru)
    verdict = next(index for index, line in enumerate(lines) if line.at == tale.timetable[-1])
    host.page.wait_for_function("line => notes.includes(line)", arg=lines[verdict].caption)
    assert lines[verdict - 1].caption not in host.page.evaluate("notes"), "the presenter skips with the page"

    tale, lines = script(evening, en)
    expect(screen["caption"]).to_have_text(lines[-1].caption)
    assert screen.page.evaluate("steps") == [*(each.text for each in tale.book.highlights), "told"]
    assert screen.page.evaluate("notes")[-len(lines) :] == [line.caption for line in lines]
    slides = []
    while sum(slide["last"] and not after["last"] for slide, after in pairwise(slides)) < 2:
        screen.page.keyboard.press("ArrowLeft")
        slides.append(screen["epilogue"].evaluate(SLIDE))
    assert min(slide["smallest"] for slide in slides) >= 24
    assert max(slide["bottom"] for slide in slides) <= screen["caption"].bounding_box()["y"] + 12, "as it slides in"
    shown, chapters = " ".join(slide["text"] for slide in slides), [*tale.book.inside, *tale.book.outside]
    assert all(text in shown for text in (tale.ending, *(each.fate for each in chapters), tale.what_ifs[0].text))
    expect(screen["verdict"]).to_be_in_viewport(ratio=0.99)
    for part in ("show-all", "save-recap", "my-result"):
        expect(screen[part]).to_have_count(0)

    host.page.reload()
    expect(host["epilogue"]).to_have_attribute("data-told", "true", timeout=10_000)
    expect(host["caption"]).to_have_text(script(evening, ru)[1][verdict].caption)
    expect(host.page.locator("html")).not_to_have_attribute("data-presenting", "")


def test_after_a_reload_in_the_midst_of_the_story_the_presenter_tells_it_again_with_the_page(server, friend):
    host = friend(**MOVING)
    evening = Evening(server, [host], bots=3).start("mode-hardcore")
    evening.play_until("epilogue")
    expect(host["shutter"]).to_be_visible()
    host.context.add_init_script(f"({FAST_TIMERS.strip().rstrip(';')})(10)")
    host.context.add_init_script(path=Path(__file__).with_name("presenter_probe.js"))
    host.page.reload()
    captions = [line.caption for line in script(evening, ru)[1]]
    expect(host["caption"]).to_have_text(captions[-1])
    assert host.page.evaluate("presenter.captions") == captions
