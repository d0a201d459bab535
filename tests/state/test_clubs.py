"""A club's link, its standings, and what becomes of them as people come and go."""

import asyncio
import io
import shutil
from types import SimpleNamespace

import pytest
from openpyxl import load_workbook

from shelter.app import _is_invited
from shelter.i18n.translator import translator
from shelter.pages.site.club.export import workbook_of
from shelter.rules.outcome import Result
from shelter.rules.pack import Verdict
from shelter.state import limits
from shelter.state.club_edits import CountAs, RenameClub, SetRemoved, disband, renew_link, start_season
from shelter.state.clubs import TONIGHT_HOURS, PlayForClub
from shelter.state.codes import new_code
from shelter.state.errors import Why
from shelter.state.host_commands import BackToLobby, HandOver, Remove, RenewInvitation, SetOption, SkipPhase
from shelter.state.player_commands import Predict
from shelter.state.seat_commands import Leave
from shelter.state.tables import SWEEP_EVERY
from tests.state.hall import HOME, Hall, Party, refused
from tests.state.keep_saves import KEPT
from tests.state.manual_time import START, ManualTime

DAY = 86_400


async def club_lobby(hall, club=None, players=4, bots=0):
    party = await hall.lobby(players, bots, mode="hardcore")
    club = club or await hall.clubs.create(party.players[0], "Пятница")
    await party.host(PlayForClub(club))
    return party, club


async def play(party, seed="seed"):
    if party.game:
        await party.host(BackToLobby())
    await party.start(seed)
    await party.play_to("epilogue")
    return party.game


async def lines(hall, club, season=None):
    return {line.name: line for _, line in (await hall.clubs.standings(club, season)).lines}


async def tonight(hall, club, person=None, device="a stranger's"):
    return await hall.clubs.tonight(club.link, person, device)


async def test_the_standings_add_up_every_game_and_are_ordered_by_wins(hall):
    party, club = await club_lobby(hall, bots=1)
    games = [await play(party, seed) for seed in "abc"]
    standings = await hall.clubs.standings(club, 1)
    assert standings.games == 3
    assert {line.person for _, line in standings.lines} == set(party.players)
    for place, line in standings.lines:
        seat = party.players.index(line.person)
        assert (line.played, line.won, line.survived, line.goals_met) == (
            3,
            sum(game.phase.outcome.results[seat] is Result.WIN for game in games),
            sum(seat in game.living for game in games),
            sum(game.phase.outcome.goals_met[seat] for game in games),
        )
        assert place == 1 + sum(other.merit > line.merit for _, other in standings.lines)
    assert any(line.won for _, line in standings.lines)


async def test_a_spectators_guesses_count_but_not_a_game_ended_early_or_a_seat_left_to_a_bot(hall):
    party, club = await club_lobby(hall)
    await party.start()
    await party.host(BackToLobby())
    await party.start()
    watchers = {fate: await party.join(fate.value) for fate in Verdict}
    for fate, watcher in watchers.items():
        await party.do(watcher, Predict(fate=fate))
    await party.do(party.players[1], Leave(to_bot=True))
    await party.do(party.players[2], Leave(to_bot=False))
    await party.play_to("epilogue")
    found, verdict = await lines(hall, club), party.game.phase.outcome.score.verdict
    assert "Боря" not in found
    assert (found["Вера"].played, found["Вера"].merit) == (1, (0, 0, 0, 0))
    assert [(found[fate].played, found[fate].guessed_right, found[fate].guessed) for fate in Verdict] == [
        (0, fate is verdict, 1) for fate in Verdict
    ]


@pytest.mark.sqlite_only
async def test_a_game_does_not_end_unless_its_result_is_stored(hall):
    party, club = await club_lobby(hall)
    await party.start()
    while party.phase != "last-word" or party.game.excess:
        await party.move()
    hall.sql("CREATE TRIGGER full BEFORE INSERT ON club_result BEGIN SELECT RAISE(FAIL, 'full'); END")
    with refused(Why.NOT_SAVED):
        await party.host(SkipPhase())
    assert hall.sql("SELECT count(*) FROM finished_game") == [(0,)]
    hall.sql("DROP TRIGGER full")
    await party.host(SkipPhase())
    assert (await hall.clubs.standings(club, None)).games == 1


async def test_a_new_season_starts_from_nothing_and_keeps_the_old(hall, monkeypatch):
    party, club = await club_lobby(hall)
    owner = party.players[0]
    await play(party)
    await hall.clubs.edit(club, owner, start_season)
    with refused(Why.SEASON_EMPTY):
        await hall.clubs.edit(club, owner, start_season)
    assert await lines(hall, club, 2) == {}
    await play(party)
    assert [(await lines(hall, club, season))["Аня"].played for season in (1, 2, None)] == [1, 1, 2]
    monkeypatch.setattr(limits, "CLUB_SEASONS", 2)
    with refused(Why.TOO_MANY_SEASONS):
        await hall.clubs.edit(club, owner, start_season)


async def test_the_link_leads_to_tonights_table_without_bringing_it_into_memory(hall):
    owner = await hall.person("Аня")
    club = await hall.clubs.create(owner.id, "Пятница")
    assert await tonight(hall, club) is None
    await club_lobby(hall, club)
    party, _ = await club_lobby(hall, club)
    await party.host(RenewInvitation(new_code()))
    await hall.restart()
    assert (await tonight(hall, club)).code == party.state.code
    assert list(hall.tables) == []
    assert (await hall.clubs.find(f"{club.link.upper()}).", None)).link is None
    hall.time.jump(TONIGHT_HOURS * 3600)
    assert await tonight(hall, club) is None


async def test_a_table_can_stop_being_the_clubs_but_only_in_its_lobby(hall):
    party, club = await club_lobby(hall)
    await party.host(PlayForClub(None))
    assert await tonight(hall, club) is None
    await party.start()
    with refused(Why.GAME_UNDER_WAY):
        await party.host(PlayForClub(club))
    await party.play_to("epilogue")
    assert await lines(hall, club) == {}


async def test_a_locked_table_gives_its_code_to_its_own_people_alone(hall):
    party, club = await club_lobby(hall)
    await party.host(SetOption("locked", True))
    outside = await tonight(hall, club)
    assert (outside.code, outside.refusal) == (None, Why.TABLE_LOCKED)
    assert (await tonight(hall, club, party.players[1])).code == party.state.code


async def test_whoever_is_removed_from_a_table_is_out_of_the_club_until_let_back_in(hall):
    party, club = await club_lobby(hall)
    owner, rude, gone, _ = party.players
    for person in (rude, gone):
        await party.host(Remove(person, to_bot=False))
    await hall.retention.forget(gone)
    assert (await tonight(hall, club, device="device of Вера")).code is None
    with refused(Why.REMOVED_FROM_CLUB):
        await tonight(hall, club, rude)
    assert await hall.clubs.of(rude) == []
    await hall.clubs.edit(club, owner, SetRemoved(rude, removed=False))
    assert (await tonight(hall, club, rude)).refusal is Why.REMOVED
    next_week, _ = await club_lobby(hall, club, players=1)
    assert (await tonight(hall, club, rude)).code == next_week.state.code


async def test_a_renewed_link_works_for_nobody_and_members_still_come_by_the_id(hall):
    party, club = await club_lobby(hall)
    await hall.clubs.edit(club, party.players[0], renew_link)
    for key, person in (
        (club.link, None),
        (club.link, party.players[1]),
        (club.id, None),
        ("", None),
        ("' OR 1", None),
    ):
        with refused(Why.UNKNOWN_CLUB):
            await hall.clubs.find(key, person)
    assert (await hall.clubs.find(club.id, party.players[1])).link is None
    assert (await hall.clubs.find(club.id, party.players[0])).link not in (None, club.link)


async def test_only_the_owner_changes_a_club_or_gives_it_a_table(hall):
    party, club = await club_lobby(hall)
    owner, heir, *_ = party.players
    for edit in (renew_link, start_season, disband, RenameClub("Моё"), SetRemoved(owner, True), CountAs(owner, heir)):
        with refused(Why.UNKNOWN_CLUB):
            await hall.clubs.edit(club, heir, edit)
    await party.host(HandOver(heir))
    with refused(Why.UNKNOWN_CLUB):
        await party.host(PlayForClub(await hall.clubs.find(club.link, heir)))
    await party.host(Remove(owner, to_bot=False))
    assert await hall.clubs.of(owner) == [club]


async def test_standings_outlive_their_games_and_tables(hall):
    party, club = await club_lobby(hall)
    await play(party)
    before = await lines(hall, club)
    await hall.restart(down_for=400 * DAY)
    await hall.retention.sweep()
    assert hall.sql("SELECT count(*) FROM game_table") == [(0,)]
    assert await lines(hall, club) == before
    assert await tonight(hall, club) is None


async def test_deleting_ones_data_takes_one_out_and_the_owners_takes_the_club(hall):
    party, club = await club_lobby(hall, players=5)
    await play(party)
    await party.host(BackToLobby())
    await party.start()
    while len(party.game.living) == 5:
        await party.move()
    leaver = party.players[max(set(range(5)) - set(party.game.living))]
    leaver = party.players[1] if leaver == party.players[0] else leaver
    await hall.retention.forget(leaver)
    await party.play_to("epilogue")
    assert [line.played for line in (await lines(hall, club)).values()] == [2] * 4
    assert leaver not in hall.dump()
    await hall.retention.forget(party.players[0])
    with refused(Why.UNKNOWN_CLUB):
        await tonight(hall, club)
    assert "Пятница" not in hall.dump()
    assert hall.sql("SELECT count(*) FROM club_result UNION SELECT count(*) FROM club_member") == [(0,)]


@pytest.mark.parametrize("how", ["disbanded", "with its owner", "while the table is not in memory"])
async def test_a_game_under_way_leaves_a_deleted_club_and_another_clubs_table_does_not(hall, how):
    party, club = await club_lobby(hall, players=5)
    other, kept = await club_lobby(hall, await hall.clubs.create(party.players[1], "Суббота"))
    await party.start()
    if how == "with its owner":
        await hall.retention.forget(party.players[0])
    else:
        await hall.clubs.edit(club, party.players[0], disband)
    if how == "while the table is not in memory":
        await hall.restart()
        for each in (party, other):
            await each.reload()
    left = asyncio.Event()
    party.table.listen(lambda _: party.table.view(None).club or left.set())
    await hall.wait(SWEEP_EVERY)
    await asyncio.wait_for(left.wait(), 30)
    assert party.state.running_game and other.state.club == kept.id


@pytest.mark.parametrize(("name", "line_count"), [("боря", 4), ("Сосед", 5)])
async def test_someone_who_links_two_devices_counts_once_and_a_borrower_does_not(hall, name, line_count):
    party, club = await club_lobby(hall)
    await play(party)
    await party.host(BackToLobby())
    second = await party.join(name, "second phone")
    await play(party)
    await hall.people.accept_transfer(await hall.people.offer_transfer(second, party.state.id), "device of Боря")
    found = await lines(hall, club)
    assert len(found) == line_count
    assert max(line.played for line in found.values()) == 2


async def test_linking_a_device_is_no_way_back_into_a_club(hall):
    party, club = await club_lobby(hall)
    await party.host(Remove(party.players[1], to_bot=False))
    again = await hall.person("Боря", "second phone")
    await hall.people.add_device(again.id, "device of Боря")
    with refused(Why.UNKNOWN_CLUB):
        await hall.clubs.find(club.id, again.id)


async def test_the_owner_can_count_two_members_as_one_and_take_that_back(hall):
    party, club = await club_lobby(hall)
    owner, borya, vera, gleb = party.players
    await play(party)
    before = await lines(hall, club)
    for person, other in ((borya, vera), (vera, gleb), (gleb, borya)):
        await hall.clubs.edit(club, owner, CountAs(person, other))
    assert {name: line.played for name, line in (await lines(hall, club)).items()} == {"Аня": 1, "Глеб": 1}
    for person in (borya, vera):
        await hall.clubs.edit(club, owner, CountAs(person, None))
    assert await lines(hall, club) == before


async def test_clubs_and_members_are_limited(hall, monkeypatch):
    monkeypatch.setattr(limits, "CLUB_MEMBERS", 3)
    party, club = await club_lobby(hall)
    await play(party)
    assert len(await lines(hall, club)) == 3
    with refused(Why.NAME_EMPTY):
        await hall.clubs.create(party.players[0], " ")
    for _ in range(limits.CLUBS_PER_PERSON - 1):
        await hall.clubs.create(party.players[0], "Ещё")
    with refused(Why.TOO_MANY_CLUBS):
        await hall.clubs.create(party.players[0], "Лишний")


async def test_names_stay_text_in_the_workbook_and_figures_are_numbers(hall):
    names = ["=1+1", "007", "+7 999", "-5", "@cmd", "'=A1", "1e5", "12.03", "#N/A", "TRUE", "a\uffffb"]
    party, club = await club_lobby(hall, players=1)
    for name in names:
        await party.join(name)
    await play(party)
    book = load_workbook(io.BytesIO(workbook_of(await hall.clubs.every_season(club, HOME), translator("en"))))
    assert book.sheetnames == ["All time", "Season 1"]
    for sheet in book:
        _, *rows = sheet.iter_rows()
        assert {row[1].value for row in rows} == {"Аня", *names[:-1], "ab"}
        assert {(row[1].data_type, row[2].value) for row in rows} == {("s", 1)}


async def test_the_first_releases_database_gains_clubs_and_its_running_game_still_ends(tmp_path):
    shutil.copy(KEPT / "format-1" / "schema-001.db", tmp_path / "shelter.db")
    hall = Hall(tmp_path, ManualTime(START + DAY))
    try:
        host = await hall.people.owner_of("device of Аня")
        ((table_id,),) = hall.sql("SELECT id FROM game_table")
        table = await hall.tables.load(table_id)
        party, club = Party(hall, table, table.state.sitters), await hall.clubs.create(host.id, "Пятница")
        await party.arrive(*party.players)
        await party.play_to("epilogue")
        await party.host(BackToLobby())
        await party.host(PlayForClub(club))
        await play(party)
        assert [line.played for line in (await lines(hall, club)).values()] == [1] * 4
    finally:
        await hall.close()


async def test_on_a_shared_laptop_the_link_is_an_invitation_and_the_id_is_not(hall):
    _, club = await club_lobby(hall)
    services = SimpleNamespace(
        clubs=hall.clubs, sharing=SimpleNamespace(operator=SimpleNamespace(admits=lambda _: False))
    )
    paths = (f"/c/{club.link}", f"/c/{club.link}/standings.xlsx", f"/c/{club.id}", "/c/0")
    assert [await _is_invited(services, "device", path) for path in paths] == [True, True, False, False]
