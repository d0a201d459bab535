from functools import reduce

import pytest
from msgspec.structs import replace

from shelter.rules.commands import Reason
from shelter.rules.facts import QuotaSet, RoundStarted
from shelter.rules.options import Mode
from shelter.rules.pack import Trait
from shelter.rules.phases import Discussion, Vote
from shelter.rules.view import view
from tests.rules.table import (
    ANYA,
    BORYA,
    VERA,
    at_discussion,
    at_intro,
    at_speeches,
    change,
    finish,
    next_round,
    play,
    refused,
    reseeded,
    skip,
    skip_to,
    told,
    vote,
    with_bunker,
)

EVENTS = {"blackout", "warehouse", "crack", "compartment", "quarantine", "medical_check", "search", "jammer", "silence"}


def eve(players=8, **options):
    """The end of round 1."""
    return at_discussion(players, number=1, events=True, **options)


def mornings(game):
    return (next_round(each) for each in reseeded(game, 80))


def drawn(game):
    return {each.round.event for each in mornings(game)}


def after(event, game=None):
    return next(each for each in mornings(game or eve()) if each.round.event == event)


def quiet_until(number, players=8):
    """The end of round `number`, with every event still to come."""
    return replace(at_discussion(players, number), options=eve().options)


def test_round_one_has_no_event_and_round_two_any_of_nine():
    assert told(eve(), RoundStarted) == [RoundStarted(1, None)]
    assert drawn(eve()) == EVENTS


def test_events_can_be_off():
    assert {fact.event for fact in told(finish(at_intro(events=False)), RoundStarted)} == {None}


def test_only_silence_repeats():
    repeated = set()
    for game in reseeded(eve(6), 60):
        events = [fact.event for fact in told(finish(game), RoundStarted)]
        repeated |= {event for event in events if events.count(event) > 1}
    assert repeated == {"silence"}


def test_a_blackout_cuts_speeches_to_thirty_seconds_for_a_round():
    game = after("blackout")
    assert (game.clock.length, skip(game).clock.length, next_round(game).clock.length) == (30, 30, 45)
    assert skip(play(game, VERA, "extra_time")).clock.length == 60


def test_a_warehouse_and_a_stash_add_different_features():
    game = after("warehouse")
    assert game.bunker.features[:3] == eve().bunker.features
    assert len({feature.id for feature in play(game, ANYA, "stash").bunker.features}) == 5


@pytest.mark.parametrize(("event", "seats", "quota"), [("crack", 3, 1), ("compartment", 5, 0), ("silence", 4, 1)])
def test_the_quota_is_worked_out_after_the_seats_change(event, seats, quota):
    assert told(after(event), QuotaSet)[-1] == QuotaSet(alive=8, seats=seats, quota=quota, starter=BORYA)


def test_a_crack_leaves_hardcore_its_last_round():
    game = after("crack", eve(mode=Mode.HARDCORE))
    assert (game.last_round, finish(game).round.number) == (3, 3)


def test_quarantine_opens_the_votes_of_one_round():
    game = vote(skip_to(after("quarantine"), Vote), ANYA, VERA)
    assert view(game, None).open_votes == {ANYA: VERA}
    assert not view(next_round(game), None).votes_are_open


@pytest.mark.parametrize(("event", "trait"), [("medical_check", Trait.HEALTH), ("search", Trait.BAGGAGE)])
def test_a_check_opens_one_trait_of_everyone(event, trait):
    assert all(set(player.open) == {Trait.PROFESSION, trait} for player in after(event).players)
    assert drawn(eve().open_for_all(trait)) == EVENTS - {event}


def test_a_jammer_bars_cards_for_a_round():
    game = after("jammer")
    for jammed in (game, skip_to(game, Discussion)):
        with refused(Reason.CARDS_JAMMED):
            play(jammed, ANYA, "stash")
    assert play(next_round(game), ANYA, "stash").players[ANYA].played


def test_silence_changes_nothing():
    game, quiet = after("silence"), at_speeches(number=2)
    assert (game.bunker.seats, len(game.bunker.features), game.effects) == (4, 3, quiet.effects)
    assert game.players == eve().players


@pytest.mark.parametrize(
    ("build", "left_out"),
    [
        pytest.param(lambda: eve(speech=30), {"blackout"}, id="speeches are short already"),
        pytest.param(lambda: eve(mode=Mode.QUICK), {"blackout"}, id="quick speeches are short"),
        pytest.param(lambda: eve(open_votes=True), {"quarantine"}, id="votes are open already"),
        pytest.param(lambda: eve(6), {"quarantine"}, id="the round has no vote"),
        pytest.param(lambda: eve(5), {"crack", "quarantine"}, id="two seats"),
        pytest.param(lambda: with_bunker(eve(), seats=7), {"compartment", "quarantine"}, id="one too many"),
        pytest.param(lambda: eve(mode=Mode.HARDCORE), {"jammer"}, id="no cards dealt"),
        pytest.param(
            lambda: reduce(lambda game, seat: change(game, seat, played=True), range(8), eve()),
            {"jammer"},
            id="all cards played",
        ),
    ],
)
def test_an_event_that_would_change_nothing_is_not_drawn(build, left_out):
    assert drawn(build()) == EVENTS - left_out


def test_the_jammer_stays_away_from_the_last_round():
    assert "jammer" in drawn(quiet_until(3))
    assert "jammer" not in drawn(quiet_until(4))
