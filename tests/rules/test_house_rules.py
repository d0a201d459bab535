from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from shelter.packs import builtin_pack
from shelter.rules.action_cards import ACTION_CARDS
from shelter.rules.bots import sensible_bot
from shelter.rules.clock import HeldBy
from shelter.rules.commands import Extend, Hold, Play, Quit, Reason, Release, SetAudienceVote, SetPresence, Timeout
from shelter.rules.deal import deal
from shelter.rules.epilogue import thresholds
from shelter.rules.events import possible_events
from shelter.rules.facts import BallotClosed, CardPlayed, Eliminated, QuotaSet, TraitChanged, TraitOpened
from shelter.rules.house_rules import HOUSE_RULES, rules_in_force
from shelter.rules.model import Action, SeenAction
from shelter.rules.options import Mode, Options, Order
from shelter.rules.pack import Trait
from shelter.rules.phases import Discussion, FinalVote, Justification, LastWord, Speech, Vote
from shelter.rules.schedule import plan
from shelter.rules.view import awaited, view
from tests.rules.random_rules import random_rules
from tests.rules.table import (
    ANYA,
    BORYA,
    DASHA,
    GLEB,
    ILYA,
    PACK,
    SIZES,
    VERA,
    ZOYA,
    at_discussion,
    at_first_vote,
    at_intro,
    at_speeches,
    cast,
    catastrophe,
    change,
    do,
    done,
    finish,
    next_round,
    play,
    refused,
    reveal,
    skip,
    skip_to,
    told,
    vote,
    vote_out,
)

A_DAY = 86_400


def dealt(players=8, seed="seed", pack=PACK, **options):
    return deal(pack, Options(**{"events": False} | options), players, seed=seed, now=0)


def cards_of(game):
    return [[action.effect for action in player.actions] for player in game.players]


def speakers(game):
    order = []
    while isinstance(game.phase, Speech):
        order.append(game.phase.speaker)
        game = skip(game)
    return order


def all_but(*kept):
    return tuple(each for each in ACTION_CARDS if each not in kept)


def test_no_rule_is_on_by_default_or_by_an_ordinary_setting():
    assert rules_in_force(Options()) == rules_in_force(Options(speech=90, discussion=60)) == []


def test_every_option_is_an_ordinary_setting_or_a_house_rule():
    ordinary = {"mode", "open_votes", "justification", "events", "goals", "traitor", "family"}
    assert set(Options.__struct_fields__) == ordinary | HOUSE_RULES.keys()


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_the_property_tests_can_turn_each_rule_on(name):
    options = Options(**{name: random_rules(8, Random(0), chance=1)[name]})
    assert rules_in_force(dealt(pack=builtin_pack(), **{name: getattr(options, name)}).options) == [HOUSE_RULES[name]]


@pytest.mark.parametrize(
    ("players", "seats", "quotas"),
    [
        (13, None, ("0 1 2 2 2", "0 3 4", "0 2 2 2 1")),
        (16, None, ("0 2 2 2 2", "0 4 4", "0 2 2 2 2")),
        (20, None, ("0 2 2 3 3", "0 5 5", "0 2 2 2 2 2")),
        (20, 2, ("0 4 4 5 5", "0 9 9", "0 2 2 2 2 2 2 2 2 2")),
        (12, 2, ("2 2 2 2 2", "6 2 2", "0 2 2 2 2 2")),
        (8, 7, ("0 0 0 0 1", "0 0 1", "0 1")),
    ],
)
def test_quotas_at_large_tables_and_with_chosen_seats(players, seats, quotas):
    for mode, row in zip(Mode, quotas, strict=True):
        game = finish(dealt(players, mode=mode, seats=seats))
        expected = [int(each) for each in row.split()]
        assert [fact.quota for fact in told(game, QuotaSet)] == plan(mode, players, seats) == expected
        assert len(game.living) == (seats or players // 2)


def test_somebody_must_stay_outside():
    with refused(Reason.TOO_MANY_SEATS):
        dealt(6, seats=6)


def test_the_chosen_catastrophe_comes_even_twice_running():
    pack = replace(PACK, catastrophes=(*PACK.catastrophes, catastrophe("frost"), catastrophe("plague", mature=True)))
    first = dealt(pack=pack, catastrophe="frost")
    rematch = deal(pack, first.options, 8, seed="again", now=0, after=first)
    assert first.catastrophe.id == rematch.catastrophe.id == "frost"
    for options in ({"catastrophe": "comet"}, {"catastrophe": "plague", "family": True}):
        with refused(Reason.NO_SUCH_CATASTROPHE):
            dealt(pack=pack, **options)


def test_each_clock_has_the_length_that_the_host_chose():
    lengths = {"intro": 11, "speech": 12, "discussion": 13, "vote": 14, "defence": 15, "final_vote": 16}
    game, seen = dealt(**lengths, last_word=17), []
    for phase in (Speech, Discussion, Vote, Justification, FinalVote, LastWord):
        seen.append(game.clock.length)
        game = cast(game, against={ANYA: 2, BORYA: 1}) if isinstance(game.phase, Vote) else skip_to(game, phase)
    assert [*seen, game.clock.length] == [*lengths.values(), 17]


def test_with_no_clocks_nothing_times_out_even_after_a_pause():
    game = at_speeches(no_clocks=True)
    game = do(do(game, Hold(HeldBy.HOST)), Release(HeldBy.HOST))
    with refused(Reason.TOO_EARLY):
        do(game, Timeout(game.phase_id), now=A_DAY)
    with refused(Reason.NOT_NOW):
        do(game, Extend(game.phase_id, 30))
    assert do(game, sensible_bot(view(game, ANYA), Random(0)), now=A_DAY).phase.speaker == BORYA


def test_with_no_clocks_an_absent_player_holds_nobody_up():
    game = do(at_speeches(4, no_clocks=True), SetPresence(BORYA, present=False))
    game = done(game, ANYA, VERA, GLEB, ANYA, VERA, GLEB)
    assert game.round.number == 2
    game = skip_to(game, Vote)
    assert told(vote(vote(vote(game, ANYA, BORYA), VERA, BORYA), GLEB, BORYA), Eliminated) == [Eliminated(BORYA)]


def test_with_no_clocks_nothing_about_time_is_dealt():
    game = dealt(20, no_clocks=True)
    assert {card for [card] in cards_of(game)} == set(all_but("extra_time"))
    assert "blackout" not in possible_events(skip(game))


@pytest.mark.parametrize(
    ("order", "rounds"),
    [
        (Order.FIXED, [[0, 1, 2, 3, 4, 5, 6], [0, 1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5]]),
        (Order.ALTERNATING, [[0, 1, 2, 3, 4, 5, 6], [6, 5, 4, 3, 2, 1, 0], [1, 2, 3, 4, 5, 6], [5, 4, 3, 2, 1]]),
    ],
)
def test_speeches_go_by_seat_from_one_end(order, rounds):
    first = skip(dealt(7, order=order))
    second = next_round(first)
    third = skip_to(vote_out(second, ANYA), Speech)
    fourth = skip_to(vote_out(third, ZOYA), Speech)
    assert [speakers(game) for game in (first, second, third, fourth)] == rounds


def test_a_shuffled_order_is_new_each_round_and_has_everyone_once():
    first = skip(dealt(order=Order.SHUFFLED))
    orders = [speakers(first), speakers(next_round(first))]
    assert sorted(orders[0]) == sorted(orders[1]) == list(range(8))
    assert len({tuple(range(8)), *map(tuple, orders)}) == 3
    assert view(first, None).next_speaker == orders[0][1]


def test_cards_that_are_left_out_are_not_dealt_and_the_rest_repeat_evenly():
    game = dealt(7, cards_off=all_but("gag", "spy", "veto"))
    assert sorted(Counter(card for [card] in cards_of(game)).values()) == [2, 2, 3]
    assert cards_of(dealt(4, cards_off=all_but(), two_cards=True)) == [[]] * 4


@pytest.mark.parametrize(("players", "left_out", "most"), [(10, (), 1), (11, (), 2), (20, (), 2), (20, ("spy",), 3)])
def test_two_cards_repeat_only_when_there_are_too_few_and_never_in_one_hand(players, left_out, most):
    for seed in range(20):
        hands = cards_of(dealt(players, str(seed), two_cards=True, cards_off=left_out))
        assert {len(set(hand)) for hand in hands} == {2}
        assert max(Counter(card for hand in hands for card in hand).values()) == most


def test_each_of_two_cards_is_played_once_in_either_order():
    game = change(at_discussion(), ANYA, action="veto", second_action=Action("gag"))
    game = do(game, Play(ANYA, game.phase_id, BORYA, card=1))
    seen = view(game, None).seats[ANYA]
    assert (seen.holds_card, seen.played_actions) == (True, (Action("gag", played=True),))
    for card in (1, 2, -1):
        with refused(Reason.NO_CARD):
            do(game, Play(ANYA, game.phase_id, VERA, card=card))
    game = do(game, Play(ANYA, game.phase_id))
    assert [fact.card for fact in told(game, CardPlayed)] == ["gag", "veto"]
    assert not game.players[ANYA].holds_card


def test_eavesdropping_hears_both_cards():
    game = change(at_discussion(), BORYA, action="veto", second_action=Action("gag"))
    learned = play(game, ANYA, "eavesdrop", BORYA).players[ANYA].learned
    assert learned == (SeenAction(BORYA, "veto"), SeenAction(BORYA, "gag"))


@pytest.mark.parametrize(("card", "target"), [("veto", None), ("immunity", None), ("double_vote", None), ("gag", VERA)])
def test_a_second_card_that_would_add_nothing_is_kept(card, target):
    game = change(play(at_discussion(), ANYA, card, target), ANYA, played=False)
    with refused(Reason.ALREADY_IN_FORCE):
        play(game, ANYA, card, target)


def test_immunities_always_leave_a_choice():
    game = at_discussion(5, number=3)
    for seat in (ANYA, BORYA, VERA):
        game = play(game, seat, "immunity")
    with refused(Reason.NOBODY_LEFT_TO_NAME):
        play(game, GLEB, "immunity")
    assert skip(game).phase.candidates == (GLEB, DASHA)
    assert skip_to(do(game, Quit(DASHA)), Vote).phase.candidates == (ANYA, BORYA, VERA, GLEB)


def test_every_retraining_brings_a_profession_of_its_own():
    game = skip(dealt(cards_off=all_but("retraining")))
    before = {player.open[Trait.PROFESSION].id for player in game.players}
    for seat in game.living:
        game = do(game, Play(seat, game.phase_id))
    assert len({player.open[Trait.PROFESSION].id for player in game.players} | before) == 16


def test_stashes_find_features_until_the_pack_has_no_more():
    game = skip(dealt(10, cards_off=all_but("stash")))
    for seat in range(9):
        game = do(game, Play(seat, game.phase_id))
    assert sorted(each.id for each in game.bunker.features) == sorted(each.id for each in PACK.features)
    assert "warehouse" not in possible_events(game)
    with refused(Reason.NOTHING_TO_FIND):
        do(game, Play(9, game.phase_id))


def test_any_trait_opens_in_round_one_and_professions_stay_closed():
    game = at_speeches(any_first_trait=True)
    assert told(game, TraitOpened) == []
    game = skip(skip(reveal(game, ANYA, Trait.HOBBY)))
    assert [len(player.open) for player in game.players[:3]] == [1, 1, 0]
    assert list(game.players[ANYA].open) == [Trait.HOBBY]


def test_retraining_leaves_a_closed_profession_closed():
    before = at_speeches(any_first_trait=True)
    game = play(before, BORYA, "retraining")
    assert (game.players[BORYA].closed[Trait.PROFESSION], told(game, TraitChanged)) == (before.reserve.profession, [])


def after_one_is_out(**options):
    return skip_to(vote_out(at_intro(last_out_votes=True, **options), ILYA), Vote)


def test_the_ballot_waits_for_the_last_one_out_and_counts_their_vote():
    game = after_one_is_out()
    with refused(Reason.NOT_A_CANDIDATE):
        vote(game, ANYA, ILYA)
    for seat in game.living:
        game = vote(game, seat, BORYA if seat == ANYA else ANYA)
    assert awaited(game) == [ILYA]
    game = vote(game, ILYA, BORYA)
    assert told(game, BallotClosed)[-1].totals == {ANYA: 6, BORYA: 2}
    assert ILYA in awaited(skip_to(game, FinalVote))


def test_the_vote_passes_to_the_next_one_out():
    game = skip_to(vote_out(after_one_is_out(), ZOYA), Vote)
    assert view(game, ZOYA).own.can_vote == game.living
    with refused(Reason.YOU_ARE_OUT):
        vote(game, ILYA, ANYA)


def test_the_last_one_out_is_not_waited_for_when_absent():
    game = do(after_one_is_out(no_clocks=True), SetPresence(ILYA, present=False))
    for seat in game.living:
        game = vote(game, seat, BORYA if seat == ANYA else ANYA)
    assert isinstance(game.phase, Justification)


def test_one_who_quits_takes_the_vote_away_with_them():
    game = skip_to(do(vote(after_one_is_out(), ILYA, ANYA), Quit(ZOYA)), Vote)
    assert game.voters == game.living


@pytest.mark.parametrize("family", [False, True])
@pytest.mark.parametrize("mode", Mode)
def test_a_harsh_world_raises_both_thresholds_at_every_size_and_number_of_seats(mode, family):
    for players in SIZES:
        for seats in range(2, players):
            usual, harsh = (thresholds(Options(mode, family=family, harsh=on), players, seats) for on in (False, True))
            assert usual[0] < harsh[0] < harsh[1] > usual[1]


def poll(game, target):
    return do(game, SetAudienceVote(game.phase_id, target))


def test_the_audience_adds_one_vote_to_its_latest_leader():
    game = cast(poll(poll(at_first_vote(audience_vote=True), VERA), BORYA), against={ANYA: 2, BORYA: 2})
    [ballot] = told(game, BallotClosed)
    assert (ballot.totals, ballot.audience) == ({BORYA: 3, ANYA: 2}, BORYA)
    final = skip_to(game, FinalVote)
    assert final.phase.audience is None
    assert told(cast(poll(final, ANYA), against={ANYA: 1, BORYA: 1}), Eliminated) == [Eliminated(ANYA)]


def test_a_tied_poll_adds_nothing():
    game = cast(poll(poll(at_first_vote(audience_vote=True), VERA), None), against={ANYA: 1})
    assert told(game, BallotClosed)[0].totals == {ANYA: 1}


def test_the_audience_votes_only_where_it_may_and_only_for_a_candidate():
    for game in (at_first_vote(), at_discussion(audience_vote=True)):
        with refused(Reason.NOT_NOW):
            poll(game, ANYA)
    with refused(Reason.NOT_A_CANDIDATE):
        poll(skip(play(at_discussion(audience_vote=True), ANYA, "immunity")), ANYA)


@pytest.mark.parametrize(("open_votes", "shown"), [(False, None), (True, VERA)])
def test_the_audiences_vote_shows_when_the_others_do(open_votes, shown):
    assert view(poll(at_first_vote(audience_vote=True, open_votes=open_votes), VERA), None).audience_vote == shown


@pytest.mark.parametrize(
    ("rule", "beside"),
    [
        ({"vote": 90}, {"no_clocks": True}),
        ({"speech": 50}, {"mode": Mode.QUICK}),
        ({"defence": 90}, {"justification": False}),
        ({"two_cards": True}, {"mode": Mode.HARDCORE}),
    ],
)
def test_a_rule_that_would_do_nothing_is_not_in_force(rule, beside):
    [alone] = rules_in_force(Options(**rule))
    assert alone not in rules_in_force(Options(**rule, **beside))
