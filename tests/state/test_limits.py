"""Every limit refuses clearly past its figure, and real people never meet one."""

import pytest

from shelter.rate_limit import Limiter, Rate
from shelter.state import limits
from shelter.state.codes import new_code
from shelter.state.errors import Why
from shelter.state.host_commands import AddBot, BackToLobby, Mute, RenewInvitation, SetOption
from shelter.state.log_entries import GameStarted
from shelter.state.player_commands import Say
from shelter.state.tables import IDLE_AFTER
from shelter.state.timing import DAY
from tests.state.hall import HOME, NAMES, Hall, own_decks, refused
from tests.state.manual_time import ManualTime


async def react(party, _):
    party.table.react(party.players[1], "🔥")


RATES = {
    "commands": (limits.COMMANDS, lambda party, _: party.host(SetOption("locked", False))),
    "chat": (limits.CHAT, lambda party, _: party.do(party.players[1], Say("эй"))),
    "reactions": (limits.REACTIONS, react),
    "renewals": (limits.RENEWALS, lambda party, _: party.host(RenewInvitation(new_code()))),
    "notes": (limits.NOTES, lambda party, _: party.hall.notes.write(party.table, party.players[1], 0, "…")),
    "renames": (limits.RENAMES, lambda party, _: party.hall.person("Аня")),
    "transfers": (
        limits.TRANSFERS,
        lambda party, _: party.hall.people.offer_transfer(party.players[1], party.state.id),
    ),
    "new people": (limits.NEW_PEOPLE, lambda party, number: party.hall.person("Гость", f"phone {number}")),
}


@pytest.mark.parametrize(("rate", "act"), RATES.values(), ids=RATES)
async def test_a_rate_allows_its_burst_and_then_its_pace(hall, rate, act):
    party = await hall.game()
    await party.depart(*party.players)
    party.table.listen(lambda _: None)
    await hall.wait(3_600)
    for number in range(rate.burst):
        await act(party, number)
    with refused(Why.TOO_FAST):
        await act(party, -1)
    await hall.wait(1.01 / rate.per_second)
    await act(party, -1)


async def test_chat_and_notes_have_a_longest_text(hall):
    party = await hall.game()
    await party.host(Say("я" * limits.CHAT_LENGTH))
    await hall.notes.write(party.table, party.players[0], 1, "я" * limits.NOTE_LENGTH)
    with refused(Why.CHAT_TOO_LONG):
        await party.host(Say("я" * (limits.CHAT_LENGTH + 1)))
    with refused(Why.CHAT_EMPTY):
        await party.host(Say(" \u200b "))
    with refused(Why.NOTE_TOO_LONG):
        await hall.notes.write(party.table, party.players[0], 1, "я" * (limits.NOTE_LENGTH + 1))


async def test_a_full_log_records_only_the_game(hall, monkeypatch):
    monkeypatch.setattr(limits, "LOG_LENGTH", 3)
    party = await hall.lobby()
    for _ in range(5):
        await party.host(Mute(party.players[1], True))
    with refused(Why.CHAT_CLOSED):
        await party.host(Say("эй"))
    await party.start()
    assert party.table.log[3:] == [GameStarted()]
    await party.host(BackToLobby())
    await party.host(Say("эй"))


async def test_fifty_watch_and_only_one_who_has_gone_makes_room(hall):
    party = await hall.game()
    audience = [await party.join(f"Зритель {number}") for number in range(limits.SPECTATORS)]
    with refused(Why.AUDIENCE_FULL):
        await party.join("Лишний")
    await party.depart(audience[7], audience[9])
    newcomer = await party.join("Лишний")
    assert [each.person for each in party.state.spectators] == [*audience[:7], *audience[8:], newcomer]


async def test_a_table_seats_twenty(hall):
    party = await hall.lobby(1, bots=19)
    with refused(Why.TABLE_FULL):
        await party.host(AddBot(("Бот",)))


async def test_a_person_makes_ten_tables_a_day(hall):
    host = await hall.person("Аня")
    for _ in range(limits.TABLES_PER_PERSON):
        await hall.tables.create(host, HOME)
    with refused(Why.TOO_MANY_TABLES):
        await hall.tables.create(host, HOME)
    await hall.wait(DAY)
    await hall.tables.create(host, HOME)


async def test_one_address_cannot_make_tables_without_end(tmp_path):
    hall = Hall(tmp_path, ManualTime(), capacity=1_000)
    for number in range(limits.NEW_TABLES.burst):
        await hall.tables.create(await hall.person("Гость", f"phone {number // 10}"), HOME)
    with refused(Why.TOO_FAST):
        await hall.tables.create(await hall.person("Аня"), HOME)
    await hall.tables.create(await hall.person("Аня"), "192.0.2.2")
    await hall.close()


async def test_a_full_server_refuses_new_tables_until_one_is_left(tmp_path):
    hall = Hall(tmp_path, ManualTime(), capacity=2)
    first, _second = await hall.lobby(1), await hall.lobby(1)
    await hall.wait(IDLE_AFTER)
    with refused(Why.SERVER_FULL):
        await hall.lobby(1)
    await first.depart(*first.players)
    await hall.wait(IDLE_AFTER)
    await hall.lobby(1)
    assert await hall.tables.find(first.state.code, first.players[0], HOME)
    await hall.close()


async def test_a_guesser_learns_nothing_more_and_locks_out_neither_players_nor_other_addresses(hall):
    party = await hall.lobby()
    for _ in range(limits.WRONG_CODES.burst):
        with refused(Why.UNKNOWN_TABLE):
            await hall.tables.find(new_code(), None, HOME)
    for code in (new_code(), party.state.code):
        with refused(Why.TOO_MANY_GUESSES):
            await hall.tables.find(code, None, HOME)
    assert await hall.tables.find(party.state.code, party.players[1], HOME) is party.table
    assert await hall.tables.find(party.state.code, None, "192.0.2.2") is party.table


async def test_a_person_keeps_twenty_packs(hall):
    owner = (await hall.person("Аня")).id
    for _ in range(limits.PACKS_PER_PERSON):
        await hall.pack_library.keep(owner, "Набор", own_decks())
    with refused(Why.TOO_MANY_PACKS):
        await hall.pack_library.keep(owner, "Набор", own_decks())


async def test_twenty_clumsy_friends_on_one_address_meet_no_limit(hall):
    party = await hall.lobby(20, mode="hardcore")
    for name, person in zip(NAMES, party.players, strict=True):
        for _ in range(3):
            with refused(Why.UNKNOWN_TABLE):
                await hall.tables.find(new_code(), None, HOME)
            await hall.tables.find(party.state.code, None, HOME)
        await hall.tables.create(await hall.person(name), HOME)
        await hall.people.accept_transfer(await hall.people.offer_transfer(person, party.state.id), f"laptop of {name}")
    await party.start()
    for number in range(limits.SPECTATORS):
        await party.join(f"Зритель {number}")
    for person in party.players:
        for _ in range(5):
            await party.do(person, Say("привет"))
            await hall.notes.write(party.table, person, 0, "заметка")
            party.table.react(person, "👏")
    await party.play_to("epilogue")


def test_a_limiter_is_itself_bounded(monkeypatch):
    monkeypatch.setattr(Limiter, "MOST_KEYS", 2)
    limiter = Limiter(Rate(burst=1, per_second=0))
    for key in "abc":
        limiter.take(key, 0)
    assert [limiter.has_room(key, 0) for key in "abc"] == [True, False, False]
