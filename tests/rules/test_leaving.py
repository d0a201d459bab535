import pytest

from shelter.rules.commands import Quit, Reason, SetPresence
from shelter.rules.facts import BallotClosed, Eliminated, OpenedBy, PlayerQuit, TraitOpened
from shelter.rules.model import Goal
from shelter.rules.options import Mode
from shelter.rules.outcome import Result
from shelter.rules.pack import Trait
from shelter.rules.phases import Discussion, Epilogue, FinalVote, Intro, Justification, LastWord, Speech, Vote
from shelter.rules.view import awaited, view
from tests.rules.table import (
    ANYA,
    BORYA,
    DASHA,
    EGOR,
    GLEB,
    ILYA,
    VERA,
    at_discussion,
    at_final_vote,
    at_first_vote,
    at_intro,
    at_speeches,
    cast,
    change,
    do,
    done,
    finish,
    play,
    refused,
    reveal,
    skip,
    skip_to,
    time_out,
    told,
    vote,
    vote_out,
)


def absent(game, *seats):
    for seat in seats:
        game = do(game, SetPresence(seat, present=False))
    return game


def leave(game, *seats):
    for seat in seats:
        game = do(game, Quit(seat))
    return game


def at_justification(**options):
    return cast(at_first_vote(**options), against={ANYA: 2, BORYA: 1})


def test_the_absent_count_as_ready():
    assert isinstance(done(absent(at_intro(4), GLEB), ANYA, BORYA, VERA).phase, Speech)
    assert absent(done(at_discussion(4), ANYA, BORYA, VERA), GLEB).round.number == 3


def test_an_absent_players_speech_is_skipped_and_a_random_trait_opens():
    game = done(absent(at_speeches(number=2), VERA), BORYA)
    assert game.phase.speaker == GLEB
    assert (told(game, TraitOpened)[-1].seat, told(game, TraitOpened)[-1].by) == (VERA, OpenedBy.CHANCE)
    assert absent(game, GLEB).phase.speaker == DASHA


def test_no_ballot_waits_for_the_absent():
    game = vote(vote(absent(at_first_vote(4), GLEB), ANYA, VERA), BORYA, VERA)
    assert told(vote(game, VERA, ANYA), BallotClosed)
    assert absent(game, VERA).phase_id != game.phase_id
    assert isinstance(absent(vote(at_final_vote(4), ANYA, BORYA), BORYA, VERA, GLEB).phase, Speech)


def test_the_absent_may_still_move_but_one_who_quit_may_not():
    assert awaited(leave(absent(done(at_intro(5), ANYA), GLEB), VERA)) == [BORYA, GLEB, DASHA]


def test_a_vote_cast_before_leaving_counts():
    assert skip(absent(vote(at_first_vote(), ANYA, VERA), ANYA)).phase == LastWord(VERA)


def test_an_absent_suspect_or_leaver_holds_nobody_up():
    assert absent(at_justification(), ANYA).phase == Justification(BORYA, (ANYA, BORYA))
    game = vote_out(absent(at_first_vote(), ANYA), ANYA)
    assert (told(game, Eliminated), game.round.number) == ([Eliminated(ANYA)], 3)


def test_a_player_is_back_when_they_return_or_move():
    game = absent(at_discussion(), ANYA)
    assert view(game, None).seats[ANYA].away
    assert not do(game, SetPresence(ANYA, present=True)).players[ANYA].away
    assert not done(game, ANYA).players[ANYA].away


def test_with_nobody_present_only_the_clock_moves_the_game():
    game = absent(at_speeches(4), GLEB, VERA, BORYA, ANYA)
    assert game.phase.speaker == ANYA
    assert time_out(game).phase.speaker == BORYA


def test_two_missed_turns_make_a_player_away():
    game = time_out(at_speeches(number=2))
    assert not game.players[BORYA].away
    game = time_out(vote(skip_to(game, Vote), ANYA, ILYA))
    assert [seat for seat in game.living if game.players[seat].away] == [BORYA]


def test_a_move_clears_missed_turns():
    game = done(skip_to(time_out(at_speeches(number=2)), Discussion), BORYA)
    assert not time_out(skip_to(game, Vote)).players[BORYA].away


def test_talking_to_the_end_listening_or_being_skipped_misses_nothing():
    games = [
        time_out(at_speeches()),
        time_out(reveal(at_speeches(number=2), BORYA, Trait.FACT)),
        time_out(at_discussion()),
        skip(at_first_vote()),
    ]
    assert not any(player.missed_turns for game in games for player in game.players)


@pytest.mark.parametrize("build", [at_intro, at_speeches, at_discussion, at_justification, at_final_vote])
def test_one_who_quits_is_out_with_open_traits_and_no_last_word(build):
    game = leave(build(), GLEB)
    gleb = view(game, None).seats[GLEB]
    assert (gleb.alive, gleb.quit, set(gleb.open)) == (False, True, set(Trait))
    assert told(game, PlayerQuit) == [PlayerQuit(GLEB)]
    assert game.phase != LastWord(GLEB)
    assert len(finish(game).living) == 4


def test_one_who_quits_loses_whatever_their_goal_or_role():
    game = change(change(at_speeches(), GLEB, goal=Goal("keep_out", ILYA)), VERA, traitor=True)
    results = finish(leave(game, GLEB, VERA)).phase.outcome.results
    assert (results[GLEB], results[VERA]) == (Result.LOSS, Result.LOSS)


def test_quitting_lowers_the_quota_but_not_below_zero():
    game = at_speeches(number=2, mode=Mode.QUICK)
    assert [leave(game, *range(4, 4 + count)).round.quota for count in range(4)] == [2, 1, 0, 0]
    assert skip(leave(at_discussion(), GLEB)).round.number == 3


def test_the_intro_and_the_discussion_do_not_wait_for_one_who_quits():
    assert isinstance(leave(at_intro(), ANYA).phase, Intro)
    assert leave(done(at_intro(4), BORYA, VERA, GLEB), ANYA).phase.speaker != ANYA
    assert leave(done(at_discussion(4), BORYA, VERA, GLEB), ANYA).round.number == 3


def test_a_speaker_who_quits_passes_the_floor_and_the_round_keeps_its_order():
    game = leave(at_speeches(6, number=2), BORYA)
    assert game.phase == Speech(VERA, owes_trait=True)
    assert done(game, VERA, GLEB, DASHA, EGOR, ANYA).phase == Discussion()


@pytest.mark.parametrize("build", [at_first_vote, at_justification, at_final_vote])
@pytest.mark.parametrize("seat", [ANYA, GLEB])
def test_an_elimination_is_cancelled_when_none_is_due_any_more(build, seat):
    game = leave(build(), seat)
    assert (game.round.number, game.round.quota, len(game.living)) == (3, 1, 7)


@pytest.mark.parametrize("build", [at_first_vote, at_justification, at_final_vote])
def test_an_elimination_starts_again_when_a_candidate_quits(build):
    before = build(mode=Mode.QUICK)
    game = leave(before, ANYA)
    assert (game.phase, game.round.due) == (Vote(tuple(range(1, 8)), {}), 1)
    assert game.phase_id != before.phase_id


def test_an_elimination_goes_on_without_the_vote_of_a_bystander_who_quits():
    assert leave(at_justification(mode=Mode.QUICK), GLEB).phase == Justification(ANYA, (ANYA, BORYA))
    game = vote(vote(at_final_vote(mode=Mode.QUICK), GLEB, ANYA), VERA, BORYA)
    assert leave(game, GLEB).phase == FinalVote((ANYA, BORYA), {VERA: BORYA})


@pytest.mark.parametrize("mode", [Mode.CLASSIC, Mode.QUICK])
def test_a_cancelled_or_restarted_elimination_spends_no_card(mode):
    game = skip_to(play(at_discussion(mode=mode), VERA, "immunity"), Vote)
    assert VERA not in skip_to(leave(game, ANYA), Vote).phase.candidates


def test_quitting_during_a_last_word_lets_it_finish_and_saves_the_next_vote():
    game = leave(vote_out(at_first_vote(mode=Mode.QUICK), ANYA), GLEB)
    assert game.phase == LastWord(ANYA)
    assert done(game, ANYA).round.number == 3


@pytest.mark.parametrize("build", [at_intro, at_speeches, at_discussion, at_first_vote, at_final_vote])
def test_the_doors_close_when_enough_have_quit(build):
    game = leave(build(4), VERA, GLEB)
    assert (type(game.phase), game.living) == (Epilogue, (ANYA, BORYA))


def test_the_doors_wait_for_a_last_word_even_if_everyone_quits():
    game = leave(vote_out(at_first_vote(4), ANYA), BORYA, VERA, GLEB)
    assert game.phase == LastWord(ANYA)
    assert view(done(game, ANYA), None).ending.best_swap is None


def test_nobody_quits_twice():
    with refused(Reason.YOU_ARE_OUT):
        leave(at_speeches(), GLEB, GLEB)
