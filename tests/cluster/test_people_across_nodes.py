"""What one node learns of a person holds at every other."""

import asyncio

import pytest

from harness.waiting import until
from shelter.state import limits
from shelter.state.access import Access
from shelter.state.clubs import PlayForClub
from shelter.state.devices import Cause, digest_of
from shelter.state.erasure import NO_NAME
from shelter.state.errors import Denied, Why
from shelter.state.host_commands import ChoosePack
from shelter.state.model import PackChoice
from shelter.state.player_commands import Say
from shelter.state.timing import DAY
from tests.state.hall import HOME, own_decks, refused


async def test_a_sign_out_and_a_deletion_close_pages_at_another_node(node):
    first, second = await node(), await node()
    person, ends = await first.person("Аня", "phone"), asyncio.Queue()
    await first.people.add_device(person.id, "laptop")
    for device in ("phone", "laptop"):
        second.people.watch(person.id, device, lambda cause, device=device: ends.put_nowait((device, cause)))
    await first.people.sign_out(person.id, digest_of("phone"))
    assert await ends.get() == ("phone", Cause.SIGNED_OUT)
    first.people.announce_deletion(person.id)
    assert ("laptop", Cause.DELETED) in {await ends.get(), await ends.get()}


async def test_a_table_follows_its_club_and_its_packs_as_another_node_changes_them(node):
    first, second = await node(), await node()
    party, changed = await first.lobby(), asyncio.Queue()
    club = await first.clubs.create(party.players[0], "Пятница")
    await party.host(PlayForClub(club))
    await party.host(ChoosePack(PackChoice("zoo", "Зоопарк", True, (PackChoice("office", "Офис"),))))
    await party.start()
    party.table.listen(lambda _: changed.put_nowait((party.state.club, party.state.pack)))

    await second.tables.club_deleted(club.id)
    assert (await changed.get())[0] is None
    await second.tables.pack_changed("office", "Отдел")
    assert (await changed.get())[1].names == "Зоопарк + Отдел"
    await second.tables.pack_changed("zoo")
    assert (await changed.get())[1] == PackChoice("office", "Отдел", replaces=True)
    await second.tables.pack_changed("office")
    assert (await changed.get())[1] is None
    await party.play_to("epilogue")


async def test_a_sign_out_of_which_no_word_came_is_found(node):
    hall, ends = await node(), []
    person = await hall.person("Аня", "phone")
    await hall.people.add_device(person.id, "laptop")
    for device in ("phone", "laptop"):
        hall.people.watch(person.id, device, lambda _, device=device: ends.append(device))
    hall.sql("DELETE FROM device WHERE digest = ?", digest_of("phone"))
    await hall.people.check_watched()
    assert ends == ["phone"]


async def test_a_person_is_erased_from_a_table_that_plays_on_at_another_node(node):
    first, second = await node(), await node()
    party = await first.lobby(3)
    me = await party.join("Мирабелла")
    await party.start()
    await party.do(me, Say("моя тайна"))
    await second.retention.forget(me)
    assert list(first.tables) == [party.table]
    assert party.state.members[3].name == NO_NAME
    for trace in (me, "Мирабелл", "моя тайна"):
        assert trace not in second.dump() + repr((party.state, party.table.log))
    await party.host(Say("играем дальше"))


async def test_an_old_table_is_not_deleted_under_its_owner(node):
    first, second = await node(), await node()
    await first.lobby(1)
    first.time.jump(365 * DAY)
    await second.retention.sweep()
    assert first.sql("SELECT count(*) FROM game_table") == [(1,)]
    await first.nodes.leave()
    await second.retention.sweep()
    assert first.sql("SELECT count(*) FROM game_table") == [(0,)]


@pytest.mark.parametrize(
    ("add", "most", "why"),
    [
        (lambda hall, person: hall.tables.create(person, HOME), limits.TABLES_PER_PERSON, Why.TOO_MANY_TABLES),
        (
            lambda hall, person: hall.pack_library.keep(person.id, "Набор", own_decks()),
            limits.PACKS_PER_PERSON,
            Why.TOO_MANY_PACKS,
        ),
    ],
    ids=["tables", "packs"],
)
async def test_a_persons_count_holds_when_nodes_race(node, add, most, why):
    halls = [await node(), await node()]
    person = await halls[0].person("Аня")
    for _ in range(most - 1):
        await add(halls[0], person)
    results = await asyncio.gather(*(add(hall, person) for hall in halls * 2), return_exceptions=True)
    assert [each.why for each in results if isinstance(each, Denied)] == [why] * 3


async def test_a_rate_is_one_allowance_for_all_nodes(node):
    first, second, heard = await node(), await node(), []
    second.store.messages.on("limit renames", lambda *words: heard.append(words))
    for _ in range(1 + limits.RENAMES.burst):
        await first.person("Аня")
    await until(lambda: len(heard) == limits.RENAMES.burst)
    with refused(Why.TOO_FAST):
        await second.person("Аня")


async def test_the_cluster_is_full_only_when_all_its_nodes_are(node):
    first, second = await node(capacity=1), await node(capacity=1)
    await first.nodes.renew()
    for _ in range(2):
        await first.lobby(1)
    for hall in (first, second):
        await hall.nodes.renew()
        with refused(Why.SERVER_FULL):
            await hall.lobby(1)


async def test_the_access_code_is_asked_once_for_all_nodes(node):
    first, second = await node(), await node()
    here, there = (Access("sesame", hall.folder, nodes=hall.nodes) for hall in (first, second))
    here.admit("phone", "sesame", HOME)
    await until(lambda: there.admits("phone") and first.sql("SELECT 1 FROM admitted_device"))
    assert not there.admits("laptop")

    later = await node()
    same, changed = (Access(code, later.folder, nodes=later.nodes) for code in ("sesame", "another"))
    await later.nodes.leave()
    await later.nodes.join()
    assert (same.admits("phone"), changed.admits("phone")) == (True, False)
