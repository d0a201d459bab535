"""A person's past games, and deleting their data."""

from playwright.sync_api import expect

from shelter.i18n.translator import translator
from shelter.narration.log import log_for_reader
from shelter.rules.outcome import Result
from shelter.state.view import table_view
from tests.e2e.test_look import Inspector

ru = translator("ru")


def test_finished_games_are_kept_for_their_players_alone_until_they_delete_their_data(server, evening, friend):
    evening, stranger = evening(2, bots=2), friend("Чужой")
    anya, borya = evening.friends
    evening.start("mode-hardcore")
    borya.panel("log")["chat"].fill("между нами")
    borya["chat"].press("Enter")
    expect(borya["log"]).to_contain_text("между нами")
    anya.panel("compare")["note"].first.fill("врёт")
    expect(anya["note"].first).to_have_attribute("data-saved", "")
    first = evening.play_until("epilogue")
    names = [member.name for member in evening.state.members]
    lines = log_for_reader(server.log(evening.code), table_view(evening.state, None, set()), ru)
    log = [item.text for item in lines if "между нами" not in item.text]
    evening.change(anya, "rematch")
    evening.caught_up(anya)
    expect(anya.panel("menu").tap("last-game-notes")["old-note"]).to_have_text("врёт")
    anya.tap("close-menu")
    second = evening.start(seed="again").play_until("epilogue")

    for seat, player in enumerate(evening.friends):
        results = [game.phase.outcome.results[seat] for game in (second, first)]
        player.open(server.url).tap("history")
        expect(player["games"]).to_have_text("2")
        expect(player["wins"]).to_have_text(str(results.count(Result.WIN)))
        expect(player["past-game"]).to_contain_text([ru.of(game.catastrophe.title) for game in (second, first)])
        expect(player["past-game"].locator("b")).to_have_text([ru(f"result-{each}") for each in results])
    assert Result.WIN in [game.phase.outcome.results[seat] for game in (first, second) for seat in (0, 1)]
    inspector = Inspector()
    inspector.look("history", anya)

    anya["past-game"].last.click()
    expect(anya["verdict"]).to_have_attribute("data-verdict", first.phase.outcome.score.verdict)
    expect(anya["log"].locator(".item-text")).to_have_text(log)
    expect(anya["old-note"]).to_have_text("врёт")
    expect(anya["save-recap"]).to_be_visible()
    assert "между нами" not in anya.page.content()
    inspector.look("a past game", anya)
    assert inspector.faults == []
    address = anya.page.url

    expect(stranger.open(f"{server.url}/history")["problem"]).to_have_text(ru("history-signed-out"))
    expect(stranger.open(address)["problem"]).to_have_text(ru("history-unknown-game"))
    stranger.enter(server.url).tap("history")
    expect(stranger["no-games"]).to_be_visible()
    for wrong in (address, f"{address}{'9' * 30}", f"{address[:-1]}first"):
        expect(stranger.open(wrong)["problem"]).to_have_text(ru("history-unknown-game"))
        assert "Боря" not in stranger.page.content()

    borya.open(f"{server.url}/history").tap("forget").tap("cancel")
    expect(borya["confirm"]).to_have_count(0)
    expect(borya.open(f"{server.url}/history")["games"]).to_have_text("2")
    expect(borya.tap("forget").tap("confirm")["problem"]).to_have_text(ru("ended-deleted"))
    expect(borya.open(address)["problem"]).to_have_text(ru("history-unknown-game"))
    borya.enter(server.url).tap("history")
    expect(borya["no-games"]).to_be_visible()

    expect(anya["result"].locator(".player-name")).to_have_text([names[0], "—", *names[2:]])
    assert "Боря" not in anya.page.content()
