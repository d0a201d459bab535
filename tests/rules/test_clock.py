import pytest

from shelter.rules.clock import HeldBy
from shelter.rules.commands import Announce, Done, Extend, Hold, Reason, Release, Timeout
from shelter.rules.options import Mode
from shelter.rules.phases import name_of
from tests.rules.table import (
    ANYA,
    BORYA,
    at_discussion,
    at_final_vote,
    at_first_vote,
    at_intro,
    at_speeches,
    cast,
    do,
    refused,
    vote_out,
)


@pytest.fixture
def game():
    """A speech of 45 seconds that began at 0."""
    return at_speeches()


@pytest.mark.parametrize(
    ("options", "speech", "discussion"),
    [({}, 45, 120), ({"speech": 90, "discussion": 180}, 90, 180), ({"speech": 90, "mode": Mode.QUICK}, 30, 60)],
)
def test_each_phase_has_its_length(options, speech, discussion):
    justification = cast(at_first_vote(**options), against={ANYA: 2, BORYA: 1})
    games = [build(**options) for build in (at_intro, at_speeches, at_discussion, at_first_vote, at_final_vote)]
    games += [justification, vote_out(at_first_vote(**options), ANYA)]
    assert {name_of(game.phase): game.clock.left(0) for game in games} == {
        "intro": 60,
        "speech": speech,
        "discussion": discussion,
        "vote": 45,
        "justification": 20,
        "final-vote": 30,
        "last-word": 25,
    }


def test_the_next_phase_is_timed_from_its_own_start(game):
    assert do(game, Done(ANYA, game.phase_id), now=10).clock.ends_at == 55
    assert do(game, Timeout(game.phase_id), now=500).clock.ends_at == 545


def test_before_the_deadline_a_timeout_is_early_and_from_it_a_move_is_late(game):
    with refused(Reason.TOO_EARLY):
        do(game, Timeout(game.phase_id), now=44.9)
    with refused(Reason.TOO_LATE):
        do(game, Done(ANYA, game.phase_id), now=45)


def test_a_held_clock_stands_still_and_resumes_where_it_stood(game):
    game = do(game, Hold(HeldBy.HOST), now=10)
    assert game.clock.left(1000) == 35
    with refused(Reason.TOO_EARLY):
        do(game, Timeout(game.phase_id), now=1000)
    assert do(game, Release(HeldBy.HOST), now=1000).clock.ends_at == 1035


def test_the_clock_runs_only_when_every_hold_is_released(game):
    game = do(do(game, Hold(HeldBy.HOST), now=10), Hold(HeldBy.EMPTY_TABLE), now=20)
    game = do(game, Release(HeldBy.HOST), now=30)
    assert game.clock.left(100) == 35
    assert do(game, Release(HeldBy.EMPTY_TABLE), now=100).clock.left(105) == 30


def test_a_hold_passes_to_the_next_phase(game):
    game = do(do(game, Hold(HeldBy.HOST), now=10), Done(ANYA, game.phase_id), now=100)
    assert (game.phase.speaker, game.clock.left(500)) == (BORYA, 45)


def test_a_repeated_hold_or_a_needless_release_changes_nothing(game):
    held, announcing = do(game, Hold(HeldBy.HOST), now=10), do(game, Announce(8))
    assert do(held, Hold(HeldBy.HOST), now=20) == held
    assert do(announcing, Release(HeldBy.HOST), now=1) == announcing


def test_an_announcement_costs_the_speaker_nothing(game):
    clock = do(game, Announce(8), now=5).clock
    assert [clock.left(now) for now in (5, 13, 14)] == [40, 40, 39]
    assert clock.announcement_left(7) == 6


def test_an_announcement_can_be_cut_short_and_has_a_limit(game):
    assert do(do(game, Announce(8), now=0), Announce(0), now=3).clock.ends_at == 48
    assert do(game, Announce(600), now=0).clock.ends_at == 65


def test_a_hold_during_an_announcement_keeps_the_whole_speech(game):
    game = do(do(game, Announce(8), now=0), Hold(HeldBy.HOST), now=3)
    assert do(game, Release(HeldBy.HOST), now=100).clock.ends_at == 145


def test_a_phase_can_be_extended_up_to_a_quarter_of_an_hour(game):
    assert do(game, Extend(game.phase_id, 30), now=10).clock.left(10) == 65
    for seconds in (0, -30, 856):
        with refused(Reason.NOT_NOW):
            do(game, Extend(game.phase_id, seconds))
