"""Devices, signing out, and carrying a seat over from a messenger's browser."""

import shutil

from shelter.state import limits
from shelter.state.address_change import AddressChange
from shelter.state.browser_handover import ANSWER_SECONDS, TICKET_SECONDS, Handovers, Issuer
from shelter.state.devices import Cause, digest_of
from shelter.state.errors import Why
from shelter.state.history import tables_of
from shelter.state.host_commands import Remove
from shelter.state.timing import DAY
from tests.state.hall import Hall, refused
from tests.state.keep_saves import KEPT
from tests.state.manual_time import ManualTime

PHONE = "device of Аня"


async def test_a_borrowed_browser_keeps_its_own_player_with_their_games(hall):
    played = await hall.game(mode="hardcore", at="epilogue")
    anya, borya, vera, _ = played.players
    ends = []
    hall.people.watch(borya, "device of Боря", ends.append)
    for person in (anya, vera):
        await hall.people.accept_transfer(await hall.people.offer_transfer(person, played.state.id), "device of Боря")
    await hall.restart()
    assert (await hall.people.lender_of("device of Боря")).id == anya
    for leaving, left in ((vera, anya), (anya, borya)):
        await hall.people.sign_out(leaving, digest_of("device of Боря"))
        assert (await hall.people.owner_of("device of Боря")).id == left
    assert (ends, (await hall.history.tally(borya)).games) == ([Cause.LENT], 1)


async def test_signing_out_tells_only_that_device_and_cancels_the_link_that_it_made(hall):
    party = await hall.lobby(2)
    anya, ends = party.players[0], []
    await hall.people.add_device(anya, "laptop")
    for device in (PHONE, "laptop"):
        hall.people.watch(anya, device, lambda cause, device=device: ends.append((device, cause)))
    token = await hall.people.offer_transfer(anya, party.state.id, "laptop")
    await hall.people.sign_out(party.players[1], digest_of(PHONE))
    await hall.people.sign_out(anya, digest_of("laptop"))
    assert ends == [("laptop", Cause.SIGNED_OUT)]
    assert [each.digest for each in await hall.people.devices(anya)] == [digest_of(PHONE)]
    with refused(Why.LINK_SPENT):
        await hall.people.offered_by(token)


async def test_one_device_too_many_signs_out_the_longest_unused(hall):
    anya = (await hall.person("Аня")).id
    for number in range(limits.DEVICES_PER_PERSON):
        hall.time.jump(1)
        await hall.people.add_device(anya, f"laptop {number}")
    assert await hall.people.owner_of(PHONE) is None
    assert len(await hall.people.devices(anya)) == limits.DEVICES_PER_PERSON


async def test_a_device_from_the_first_schema_is_listed_and_learns_its_browser(tmp_path):
    shutil.copy(KEPT / "format-1" / "schema-001.db", tmp_path / "shelter.db")
    hall = Hall(tmp_path, ManualTime())
    anya = await hall.people.owner_of(PHONE, "Firefox/140.0")
    devices = await hall.people.devices(anya.id)
    await hall.close()
    assert [(each.digest, each.user_agent) for each in devices] == [(digest_of(PHONE), "Firefox/140.0")]


async def test_a_table_bars_a_forgotten_persons_device_by_a_digest_of_its_own(hall):
    parties = [await hall.lobby(2) for _ in range(3)]
    borya = parties[0].players[1]
    for party in parties[:2]:
        await party.host(Remove(borya, to_bot=False))
    await hall.retention.forget(borya)
    with refused(Why.REMOVED):
        await hall.people.check_not_barred("device of Боря", parties[0].state.id)
    await hall.people.check_not_barred("device of Боря", parties[2].state.id)
    assert len(set(hall.sql("SELECT digest FROM barred_device"))) == 2
    assert [trace for trace in (borya, digest_of("device of Боря")) if trace in hall.dump()] == []


async def test_deleting_ones_data_does_not_make_an_old_table_new(hall):
    party = await hall.game()
    await hall.restart(down_for=170 * DAY)
    await hall.retention.forget(party.players[1])
    assert await tables_of(hall.store, party.players[0], hall.time.now()) == []
    hall.time.jump(11 * DAY)
    await hall.retention.sweep()
    assert hall.sql("SELECT id FROM game_table") == []


async def test_a_deleted_person_leaves_the_list_of_visitors_by_a_shared_address(hall):
    anya, borya = [(await hall.person(name)).id for name in ("Аня", "Боря")]
    change = AddressChange(hall.store, hall.people, visits := hall.folder / "visits.json", lambda: None)
    for person in (anya, borya):
        change.note_visit(person, "https://old.example", as_operator=False)
    hall.people.announce_deletion(anya)
    assert [person in visits.read_text() for person in (anya, borya)] == [False, True]


async def test_a_ticket_gives_nothing_until_the_old_page_agrees_and_works_once(hall):
    handovers, anya = Handovers(hall.people, hall.time), (await hall.person("Аня")).id
    issuer = Issuer(anya, PHONE, "table")
    ticket = handovers.issue(issuer)
    assert (handovers.issuer_of(ticket, "table"), handovers.issuer_of(ticket, "another")) == (issuer, None)
    friends = handovers.request(ticket, "a friend", "", "")
    with refused(Why.LINK_SPENT):
        handovers.request(ticket, "another friend", "", "")
    mine = handovers.request(handovers.issue(issuer), "my browser", "", "")
    with refused(Why.LINK_SPENT):
        await handovers.answer(friends, granted=True)
    assert await hall.people.owner_of("my browser") is None
    await handovers.answer(handovers.pending(issuer), granted=True)
    assert (await friends.granted, await mine.granted) == (False, True)
    assert (await hall.people.owner_of("my browser")).id == anya
    assert await hall.people.owner_of("a friend") is None


async def test_a_ticket_and_an_unanswered_request_expire(hall):
    handovers, issuer = Handovers(hall.people, hall.time), Issuer("Аня", PHONE, "table")
    ticket, request = handovers.issue(issuer), handovers.request(handovers.issue(issuer), "my browser", "", "")
    await hall.wait(max(TICKET_SECONDS, ANSWER_SECONDS) + 1)
    assert (handovers.issuer_of(ticket, "table"), handovers.pending(issuer)) == (None, None)
    assert await request.granted is False
