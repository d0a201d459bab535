"""The audience's poll and link at a table, without any page."""

import pytest

from shelter.address import TUNNEL
from shelter.i18n.translator import translator
from shelter.pages.audience.markup import parts
from shelter.rules.commands import Reason
from shelter.rules.facts import BallotClosed
from shelter.state import limits
from shelter.state.audience_view import audience_view
from shelter.state.errors import Why
from shelter.state.host_commands import BackToLobby, SetOption, SkipPhase
from shelter.state.log_entries import PollClosed
from shelter.state.player_commands import CastVote, Say
from shelter.state.watch_links import SetWatchKey, new_watch_key, read_watch_link
from tests.state.hall import HOME, refused


async def at_a_ballot(hall, **options):
    return await hall.game(5, at="vote", mode="hardcore", events=False, **options)


def vote(party, browser, seat, address=HOME):
    party.table.audience.vote(str(browser), address, party.state.moment, seat)


async def test_a_browser_has_one_vote_and_may_change_it(hall):
    party = await at_a_ballot(hall)
    for browser, seat in (("a", 1), ("b", 1), ("a", 2), ("a", 2), ("c", 2)):
        vote(party, browser, seat)
    assert list(party.table.audience.poll.totals.items()) == [(2, 2), (1, 1)]
    with refused(Reason.NOT_A_CANDIDATE):
        vote(party, "a", 5)
    with refused(Why.STALE):
        party.table.audience.vote("d", HOME, "1.0", 1)


@pytest.mark.parametrize(("address", "most"), [(HOME, limits.POLL_VOTES_PER_ADDRESS), (TUNNEL, limits.WATCHERS)])
async def test_an_address_has_so_many_votes_and_its_voters_may_still_change_them(hall, address, most):
    party = await at_a_ballot(hall)
    for browser in range(most):
        vote(party, browser, 1, address)
    with refused(Why.POLL_FULL_FOR_ADDRESS):
        vote(party, "one more", 1, address)
    vote(party, 0, 2, address)
    vote(party, "one more", 2, "192.0.2.2")
    assert party.table.audience.poll.totals == {1: most - 1, 2: 2}


async def test_a_poll_is_bounded_writes_nothing_and_is_told_once_a_second(hall):
    party, told = await at_a_ballot(hall), []
    party.table.audience.listen(lambda: told.append(sum(party.table.audience.poll.totals.values())))
    stored = hall.dump()
    for browser in range(limits.POLL_VOTES):
        vote(party, browser, browser % 3, f"address {browser}")
    with refused(Why.POLL_FULL):
        vote(party, "one more", 1)
    await hall.wait(3)
    assert (told, hall.dump()) == ([limits.POLL_VOTES], stored)


@pytest.mark.parametrize("closed_by", ["the last vote", "the clock", "the host"])
@pytest.mark.parametrize(("counts", "late", "audience"), [(True, [2, 2], 2), (True, [2], None), (False, [2, 2], None)])
async def test_the_vote_goes_to_whoever_leads_as_the_ballot_closes(hall, closed_by, counts, late, audience):
    party = await at_a_ballot(hall, audience_vote=counts)
    vote(party, "early", 1)
    for player in party.players[:4]:
        await party.do(player, CastVote(4))
    for browser, seat in enumerate(late):
        vote(party, browser, seat)
    match closed_by:
        case "the last vote":
            await party.do(party.players[4], CastVote(0))
        case "the clock":
            await hall.wait(party.time_left)
        case "the host":
            await party.host(SkipPhase())
    [ballot] = party.logged(BallotClosed)
    assert (ballot.audience, ballot.totals.get(1), ballot.totals.get(2)) == (audience, None, audience and 1)
    assert party.logged(PollClosed) == [PollClosed({2: len(late), 1: 1})]
    assert party.table.audience.poll is None


async def test_an_open_ballot_shows_the_audiences_vote_before_any_players(hall):
    party, t = await at_a_ballot(hall, audience_vote=True, open_votes=True), translator("en")
    vote(party, "a", 1)
    await party.host(Say("This stores the leader"))
    assert t("log-voters", names=t("voter-audience")) in parts(audience_view(party.table.view(None)), (), t)["news"]


async def test_whether_the_poll_counts_is_fixed_before_the_start(hall):
    party = await at_a_ballot(hall)
    with refused(Why.GAME_UNDER_WAY):
        await party.host(SetOption("audience_vote", True))


@pytest.mark.parametrize("loss", ["a new link", "a restart"])
async def test_a_leader_whose_votes_are_gone_gets_nothing(hall, loss):
    party = await at_a_ballot(hall, audience_vote=True)
    vote(party, "a", 1)
    await party.host(Say("This stores the leader"))
    if loss == "a new link":
        await party.host(SetWatchKey(new_watch_key()))
    else:
        await hall.restart()
        await party.reload()
        await party.arrive(*party.players)
    await party.host(SkipPhase())
    assert (party.logged(BallotClosed)[0].audience, party.logged(PollClosed)) == (None, [])


async def test_the_link_is_the_hosts_and_lasts_until_they_end_it(hall):
    party = await hall.game()
    host, guest = party.players[:2]
    link = party.table.view(host).watch_link
    assert party.table.view(guest).watch_link == party.table.view(None).watch_link == ""
    with refused(Why.NOT_THE_HOST):
        await party.do(guest, SetWatchKey(""))
    await party.host(BackToLobby())
    await hall.restart()
    party.table = await hall.tables.find_watched(link)
    for key in (new_watch_key(), ""):
        await party.host(SetWatchKey(key))
        with refused(Why.WATCH_LINK_ENDED):
            await hall.tables.find_watched(link)
    with refused(Why.WATCH_LINK_ENDED):
        await hall.tables.find_watched("0" * len(link))


@pytest.mark.parametrize("given", ["{}.", "{}).", "{}&fbclid=12ab", "{}»,", "\u200b{}\u00ad", "{} смотрите"])
def test_a_link_is_read_through_what_was_glued_to_it(given):
    link = "0123456789abcdef0123456789ab"
    assert read_watch_link(given.format(link)) == read_watch_link(given.format(link.upper())) == link
    with refused(Why.WATCH_LINK_ENDED):
        read_watch_link("/" + link[:-1])
