import pytest

from shelter.rules.commands import Reason
from shelter.rules.facts import BallotClosed, Eliminated, LotDrawn, SuspectsNamed, Tied
from shelter.rules.options import Mode
from shelter.rules.pack import Trait
from shelter.rules.phases import FinalVote, Justification, LastWord, Speech, Vote
from shelter.rules.view import view
from tests.rules.table import (
    ANYA,
    BORYA,
    GLEB,
    VERA,
    at_final_vote,
    at_first_vote,
    cast,
    done,
    next_round,
    refused,
    reseeded,
    skip,
    skip_to,
    suspects,
    time_out,
    told,
    vote,
    vote_out,
)


def after_totals(totals, game=None):
    return cast(game or at_first_vote(12), against=dict(enumerate(totals)))


def at_last_vote(**options):
    """Anya, Borya and Vera are left for two seats, in round 5."""
    return skip_to(vote_out(at_first_vote(4, **options), GLEB), Vote)


@pytest.mark.parametrize("totals", [[5], [1], [5, 1, 1, 1], [3, 1, 1, 1]], ids=str)
def test_all_the_votes_or_a_big_lead_over_a_crowd_skips_justification(totals):
    assert after_totals(totals).phase == LastWord(ANYA)


@pytest.mark.parametrize(
    ("totals", "expected"),
    [
        ([5, 1], (ANYA, BORYA)),
        ([5, 1, 1], (ANYA, BORYA, VERA)),
        ([4, 4, 1, 1], (ANYA, BORYA)),
        ([5, 3, 1, 1], (ANYA, BORYA)),
        ([3, 2, 2, 1], (ANYA, BORYA, VERA)),
        ([2, 2, 2, 1], (ANYA, BORYA, VERA)),
        ([2, 1, 3, 2], (VERA, ANYA, GLEB)),
    ],
    ids=str,
)
def test_whole_groups_become_suspects_most_votes_first(totals, expected):
    game = after_totals(totals)
    assert suspects(game) == expected
    assert game.news[-1] == SuspectsNamed(expected, by_lot=())


@pytest.mark.parametrize(("totals", "sure"), [([2, 1, 1, 1], (ANYA,)), ([4, 2, 2, 2, 2], (ANYA,)), ([2, 2, 2, 2], ())])
def test_a_lot_fills_three_places_from_a_group_that_does_not_fit(totals, sure):
    named = [after_totals(totals, game).news[-1] for game in reseeded(at_first_vote(12))]
    for fact in named:
        assert len(set(fact.suspects)) == 3
        assert fact.suspects == (*sure, *sorted(fact.by_lot))
    assert {seat for fact in named for seat in fact.by_lot} == set(range(len(totals))) - set(sure)


def test_each_suspect_speaks_and_then_all_vote_among_them():
    game = cast(at_first_vote(), against={ANYA: 1, VERA: 2})
    assert game.phase == Justification(VERA, (VERA, ANYA))
    assert done(game, VERA).phase == Justification(ANYA, (VERA, ANYA))
    game = done(game, VERA, ANYA)
    assert game.phase == FinalVote((VERA, ANYA), {})
    assert [view(game, seat).own.can_vote for seat in (ANYA, BORYA, VERA)] == [(VERA,), (VERA, ANYA), (ANYA,)]


def test_the_leader_of_the_final_vote_is_out_with_all_traits_open():
    game = cast(at_final_vote(), against={ANYA: 3, BORYA: 4})
    assert (game.phase, game.news[-1]) == (LastWord(BORYA), Eliminated(BORYA))
    borya = view(game, None).seats[BORYA]
    assert (borya.alive, set(borya.open)) == (False, set(Trait))


@pytest.mark.parametrize("against", [{ANYA: 4, BORYA: 4}, {}])
def test_a_tie_in_the_final_vote_is_carried_to_the_next_round(against):
    game = cast(at_final_vote(), against)
    assert told(game, Tied) == [Tied((ANYA, BORYA), put_off=1)]
    assert (game.round.number, game.round.quota, len(game.living)) == (3, 2, 8)


def test_a_tie_puts_off_the_rest_of_the_round_too():
    game = cast(at_final_vote(12, mode=Mode.HARDCORE), against={})
    assert told(game, Tied)[0].put_off == 2
    assert (game.round.number, game.round.quota) == (3, 4)


def test_what_was_carried_is_carried_once():
    game = vote_out(cast(at_final_vote(), against={}), ANYA, BORYA)
    assert next_round(game).round.quota == 1


def test_no_votes_is_a_tie_of_everyone_with_no_justification():
    game = cast(at_first_vote(), against={})
    assert told(game, Tied) == [Tied(tuple(range(8)), put_off=1)]
    assert isinstance(game.phase, Speech)


def test_in_the_last_round_a_lot_decides_among_the_tied():
    final = skip_to(cast(at_last_vote(), against={ANYA: 1, BORYA: 1, VERA: 1}), FinalVote)
    drawn = set()
    for game in reseeded(final):
        game = cast(game, against={ANYA: 1, VERA: 1})
        assert told(game, LotDrawn) == [LotDrawn((ANYA, VERA), game.phase.speaker)]
        drawn.add(game.phase)
    assert drawn == {LastWord(ANYA), LastWord(VERA)}


def test_in_the_last_round_no_votes_is_a_lot_among_all():
    assert {cast(game, against={}).phase.speaker for game in reseeded(at_last_vote())} == {ANYA, BORYA, VERA}


def test_without_justification_the_leader_is_out():
    assert cast(at_first_vote(justification=False), against={ANYA: 3, BORYA: 2}).phase == LastWord(ANYA)


def test_without_justification_a_tie_is_carried_or_drawn():
    tie = {ANYA: 1, BORYA: 1}
    assert told(cast(at_first_vote(justification=False), tie), Tied) == [Tied((ANYA, BORYA), 1)]
    assert told(cast(at_last_vote(justification=False), tie), LotDrawn)[0].among == (ANYA, BORYA)


def test_a_ballot_closes_when_all_have_voted_and_the_log_shows_every_vote():
    game = vote(vote(vote(at_first_vote(4), ANYA, BORYA), BORYA, ANYA), VERA, BORYA)
    assert not told(game, BallotClosed)
    assert told(vote(game, GLEB, BORYA), BallotClosed) == [
        BallotClosed(False, {ANYA: BORYA, BORYA: ANYA, VERA: BORYA, GLEB: BORYA}, {BORYA: 3, ANYA: 1})
    ]


def test_a_missing_vote_is_an_abstention():
    assert time_out(vote(at_first_vote(), ANYA, VERA)).phase == LastWord(VERA)


def test_a_secret_vote_can_be_changed_and_shows_only_who_has_voted():
    game = vote(vote(at_first_vote(), ANYA, BORYA), ANYA, VERA)
    assert (view(game, GLEB).acted, view(game, GLEB).open_votes) == ({ANYA}, {})
    assert view(game, ANYA).own.vote == VERA
    assert skip(game).phase == LastWord(VERA)


def test_an_open_vote_shows_at_once_and_is_final():
    game = vote(at_first_vote(open_votes=True), ANYA, BORYA)
    assert view(game, None).open_votes == {ANYA: BORYA}
    assert view(game, ANYA).own.can_vote == ()
    with refused(Reason.ALREADY_VOTED):
        vote(game, ANYA, VERA)
