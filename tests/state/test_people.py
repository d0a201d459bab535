"""Names, codes, devices, notes and one's own packs."""

import asyncio

import pytest

from shelter.packs import builtin_pack
from shelter.state.codes import new_code, read_code, spaced
from shelter.state.errors import Why
from shelter.state.host_commands import BackToLobby
from shelter.state.names import clean_name, told_apart
from shelter.state.people import TRANSFER_MINUTES
from tests.state.hall import own_decks, refused

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name",
    [
        "Аня",
        "李小龍",
        "محمد",
        "שָׂרָה",
        "प्रिया",
        "น้ำฝน",
        "Nguyễn",
        "علی\u200cرضا",
        "🦊",
        "❤️",
        "🇺🇾",
        SCOTLAND,
        FAMILY * 24,
        "<b>O'Neil",
    ],
)
def test_a_name_in_any_script_is_kept_as_typed(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Аня \n\t К. ", "Аня К."),
        ("\u202eАня\u2066\u200f", "Аня"),
        ("А\u200bн\u00adя\ufeff\0", "Аня"),
        ("Аня\ud800", "Аня"),
        ("Z" + "\u0336" * 40, "Z" + "\u0336" * 3),
        ("Z" + "\u0336\u0336\u0336\u200d" * 20, "Z" + "\u0336" * 3),
        ("И\u0306ося", "Йося"),
    ],
)
def test_what_would_disturb_a_page_is_dropped_from_a_name(typed, kept):
    assert clean_name(typed) == kept


@pytest.mark.parametrize("typed", ["", "  ", "\u200b", "\u3164", "\u2800", "\u200d\u200d", "\u0301", "\ufe0f \ufe0f"])
def test_a_name_that_shows_nothing_is_refused(typed):
    with refused(Why.NAME_EMPTY):
        clean_name(typed)


@pytest.mark.parametrize("typed", ["я" * 25, "я" * 10**6, "W\u200d" * 60])
def test_a_long_name_is_refused(typed):
    with refused(Why.NAME_TOO_LONG):
        clean_name(typed)


@pytest.mark.parametrize(
    ("taken", "name"),
    [
        ("Аня", "аня"),
        ("Вера", "Bepa"),
        ("Лёва", "Лева"),
        ("Ilya", "llya"),
        ("Max", "Ｍａｘ"),
        ("Ann", "A\u200dnn"),
        ("Oleg", "0leg"),
        ("Anna", "Αnna"),
        ("Аня", "Аня."),
        ("Аня", "Аня 🔥"),
        ("🦊 Аня", "Аня ❤️"),
        ("🦊", "🦊"),
        ("Саша", "Sasha"),
        ("Ilya", "Илья"),
        ("Макс", "Max"),
        ("Андрей", "Andrey"),
    ],
)
def test_names_that_look_or_sound_alike_get_a_number(taken, name):
    assert told_apart(name, [taken]) == f"{name} 2"


@pytest.mark.parametrize(
    ("taken", "name"), [("Аня", "Таня"), ("🦊", "🐻"), ("🦊 2", "🐻 2"), ("Рома", "Pola"), ("?", "!"), ("राम", "रीमा")]
)
def test_different_names_are_left_alone(taken, name):
    assert told_apart(name, [taken]) == name


async def test_namesakes_have_seats_and_names_of_their_own(hall):
    party = await hall.lobby(1)
    for device, name in enumerate(["Аня 2", "Aня", "аня", "محمد"]):
        await party.join(name, f"phone {device}")
    assert party.table.view(None).names == ["Аня", "Аня 2", "Aня 3", "аня 4", "\u2068محمد\u2069"]


def test_a_code_is_read_however_it_was_passed_on():
    code = new_code()
    for typed in (code, spaced(code), spaced(code).replace(" ", "–"), f"https://example.org:8443/games/t/{code}?a=1"):
        assert read_code(typed) == code
    for typed in ("", code[1:], code + "1", "x" * 12, "1" * 10**6):
        with refused(Why.BAD_CODE):
            read_code(typed)


async def test_a_device_stays_one_person_whatever_their_name(hall):
    first, second = await asyncio.gather(hall.person("Аня", "the cookie"), hall.person("Анна", "the cookie"))
    await hall.restart()
    assert first.id == second.id
    assert await hall.people.owner_of("the cookie") in (first, second)
    assert await hall.people.owner_of("another cookie") is None


async def test_a_transfer_works_once_and_leaves_nothing_usable_in_the_database(hall):
    party = await hall.game()
    token = await hall.people.offer_transfer(party.players[1], party.state.id)
    assert token not in hall.dump()
    await hall.person("Кто-то", "the laptop")
    devices = ("the laptop", "a thief")
    tries = await asyncio.gather(
        *(hall.people.accept_transfer(token, each) for each in devices), return_exceptions=True
    )
    assert sorted(map(str, tries)) == sorted([party.state.id, Why.LINK_SPENT])
    owners = [await hall.people.owner_of(device) for device in devices]
    assert [bool(each and each.id == party.players[1]) for each in owners] == [each == party.state.id for each in tries]
    assert "the laptop" not in hall.dump()


async def test_a_transfer_expires_and_a_new_one_cancels_it(hall):
    party = await hall.lobby(1)
    first, second = [await hall.people.offer_transfer(party.players[0], party.state.id) for _ in range(2)]
    with refused(Why.LINK_SPENT):
        await hall.people.accept_transfer(first, "laptop")
    await hall.wait(TRANSFER_MINUTES * 60 + 1)
    with refused(Why.LINK_SPENT):
        await hall.people.accept_transfer(second, "laptop")


async def test_notes_are_their_writers_alone_and_last_for_one_game(hall):
    party = await hall.game()
    writer = party.players[1]
    for text in ("в", "врёт\0\ud800'; --"):
        await hall.notes.write(party.table, writer, 2, text)
    await hall.restart()
    await party.reload()
    assert await hall.notes.read(party.table, writer) == {2: "врёт?'; --"}
    assert await hall.notes.read(party.table, party.players[0]) == {}
    with refused(Why.NOT_AT_TABLE):
        await hall.notes.write(party.table, (await hall.person("Чужой")).id, 2, "!")
    with refused(Why.NO_SUCH_PERSON):
        await hall.notes.write(party.table, writer, 4, "!")
    await party.host(BackToLobby())
    assert await hall.notes.read(party.table, writer) == {}


async def test_an_own_pack_is_listed_and_discarded_only_by_its_owner(hall):
    owner, other = (await hall.person("Аня")).id, (await hall.person("Боря")).id
    choice = await hall.pack_library.keep(owner, " Наш\u202e двор ", own_decks())
    await hall.pack_library.discard(other, choice.key)
    assert (await hall.pack_library.choices(owner), await hall.pack_library.choices(other)) == ([choice], [])
    assert choice.name == "Наш двор"
    assert await hall.pack_library.pack_for(choice) != builtin_pack()
    await hall.pack_library.discard(owner, choice.key)
    with refused(Why.PACK_GONE):
        await hall.pack_library.pack_for(choice)
