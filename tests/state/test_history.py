"""A person's finished games."""

from shelter.rules.outcome import Result
from shelter.state import history
from shelter.state.errors import Why
from shelter.state.history import Tally
from shelter.state.host_commands import BackToLobby, Remove
from shelter.state.player_commands import Say
from tests.state.hall import refused


async def test_games_are_listed_newest_first_in_pages_and_counted(hall, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 2)
    party = await hall.lobby(mode="hardcore")
    me, played = party.players[1], []
    for seed in "abc":
        await party.start(seed)
        await party.play_to("epilogue")
        outcome = party.game.phase.outcome
        played.insert(0, (hall.time.now(), outcome.results[1], party.game.catastrophe, outcome.score.verdict))
        await party.host(Say("ещё!"))
        await party.host(BackToLobby())
    pages = [await hall.history.games(me, page) for page in (0, 1, 10**30)]
    assert [(len(page.games), page.has_more) for page in pages] == [(2, True), (1, False), (0, False)]
    assert [(g.finished_at, g.result, g.catastrophe, g.verdict) for page in pages for g in page.games] == played
    assert await hall.history.tally(me) == Tally(games=3, wins=[game[1] for game in played].count(Result.WIN))

    hall.sql("UPDATE finished_game SET snapshot = '' WHERE sitting = 3")
    assert [game.sitting for game in (await hall.history.games(me)).games] == [2]


async def test_a_finished_game_opens_without_its_chat_or_code_and_only_for_its_players(hall):
    party = await hall.game(5, mode="hardcore")
    watcher = await party.join("Зритель")
    await party.host(Say("между нами"))
    await party.host(Remove(party.players[4], to_bot=False))
    await party.play_to("epilogue")
    ending, log = party.table.view(party.players[1]).game, party.table.log
    await party.host(BackToLobby())

    view, entries = await hall.history.game(party.players[1], party.state.id, 1)
    assert (view.game, view.seat, view.code) == (ending, 1, "")
    assert entries == [entry for entry in log if getattr(entry, "text", "") != "между нами"] != log
    assert (await hall.history.game(party.players[4], party.state.id, 1))[0].seat == 4
    for person, sitting in [(watcher, 1), ("stranger", 1), (party.players[1], 2), (party.players[1], 10**30)]:
        with refused(Why.UNKNOWN_TABLE):
            await hall.history.game(person, party.state.id, sitting)


async def test_an_address_with_a_nul_names_no_game_and_is_no_fault(hall, caplog):
    with refused(Why.UNKNOWN_TABLE):
        await hall.history.game("somebody", "\0", 1)
    assert caplog.text == ""
