import pytest

from shelter.rules.facts import DoorsClosed, OpenedBy, QuotaSet, TraitOpened
from shelter.rules.options import Mode, Options
from shelter.rules.pack import Trait
from shelter.rules.phases import Discussion, Epilogue, Intro, LastWord, Speech, Vote
from shelter.rules.schedule import plan, planned_seconds, quota
from shelter.rules.view import view
from tests.rules.table import (
    ANYA,
    BORYA,
    GLEB,
    VERA,
    at_discussion,
    at_first_vote,
    at_intro,
    at_speeches,
    done,
    finish,
    next_round,
    reseeded,
    reveal,
    skip,
    skip_to,
    time_out,
    told,
    vote_out,
    with_closed,
)

QUOTAS = {
    # players: Classic, Quick, Hardcore
    (4,): ("0 0 0 1 1", "0 1 1", "0 2"),
    (5, 6): ("0 0 1 1 1", "0 1 2", "0 2 1"),
    (7, 8): ("0 1 1 1 1", "0 2 2", "0 2 2"),
    (9, 10): ("0 1 1 1 2", "1 2 2", "0 2 2 1"),
    (11, 12): ("0 1 1 2 2", "2 2 2", "0 2 2 2"),
}


def speakers(game):
    order = []
    while isinstance(game.phase, Speech):
        order.append(game.phase.speaker)
        game = done(game, game.phase.speaker)
    assert game.phase == Discussion()
    return order


@pytest.mark.parametrize(
    ("players", "mode", "quotas"),
    [(size, *cell) for sizes, row in QUOTAS.items() for size in sizes for cell in zip(Mode, row, strict=True)],
)
def test_the_table_of_quotas(players, mode, quotas):
    expected = [int(each) for each in quotas.split()]
    game = finish(at_intro(players, mode=mode))
    assert [fact.quota for fact in told(game, QuotaSet)] == expected
    assert plan(mode, players) == expected
    assert len(game.living) == players // 2


@pytest.mark.parametrize(
    ("mode", "number", "excess", "carried", "expected"),
    [
        (Mode.CLASSIC, 3, 4, 1, 2),
        (Mode.CLASSIC, 4, 6, 2, 4),
        (Mode.CLASSIC, 3, 1, 2, 1),
        (Mode.CLASSIC, 5, 4, 0, 4),
        (Mode.CLASSIC, 6, 2, 1, 2),
        (Mode.HARDCORE, 3, 6, 1, 3),
        (Mode.HARDCORE, 3, 3, 2, 3),
    ],
)
def test_the_quota_adds_what_was_carried_and_never_passes_the_excess(mode, number, excess, carried, expected):
    assert quota(mode, number=number, last_round=5, excess=excess, carried=carried) == expected


def test_the_planned_length_is_that_of_a_game_with_every_clock_run_out():
    game, seconds = at_intro(6, justification=False), 0
    while not isinstance(game.phase, Epilogue):
        seconds += game.clock.length
        game = vote_out(game, game.living[-1]) if isinstance(game.phase, Vote) else skip(game)
    assert planned_seconds(Options(justification=False), 6) == seconds
    assert planned_seconds(Options(), 6) == seconds + 3 * (20 + 20 + 30)


def test_the_intro_ends_when_all_are_ready():
    game = done(at_intro(4), ANYA, BORYA, VERA)
    assert game.phase == Intro(frozenset({ANYA, BORYA, VERA}))
    assert done(game, GLEB).phase == Speech(ANYA, owes_trait=False)


def test_anyone_may_start_round_one():
    assert {skip(game).phase.speaker for game in reseeded(at_intro(4))} == {ANYA, BORYA, VERA, GLEB}


def test_round_one_opens_all_professions_at_once_and_nothing_else():
    for game in (at_speeches(), at_discussion(number=1)):
        assert all(list(player.open) == [Trait.PROFESSION] for player in game.players)


def test_speeches_go_in_seat_order_from_the_next_starter():
    assert speakers(at_speeches(4, number=1)) == [ANYA, BORYA, VERA, GLEB]
    assert speakers(at_speeches(4, number=2)) == [BORYA, VERA, GLEB, ANYA]


@pytest.mark.parametrize(("out", "order"), [(VERA, [3, 4, 5, 6, 7, 0, 1]), (BORYA, [2, 3, 4, 5, 6, 7, 0])])
def test_the_eliminated_neither_start_nor_speak(out, order):
    assert speakers(next_round(vote_out(at_first_vote(), out))) == order


def test_the_view_names_the_next_speaker():
    game = at_speeches(4)
    assert view(game, None).next_speaker == BORYA
    assert view(done(game, ANYA, BORYA, VERA), None).next_speaker is None


def test_a_speaker_opens_the_trait_they_choose_and_no_other():
    game = reveal(at_speeches(number=2), BORYA, Trait.HOBBY)
    assert game.news[-1] == TraitOpened(BORYA, Trait.HOBBY, game.players[BORYA].open[Trait.HOBBY], OpenedBy.CHOICE)
    assert game.phase.speaker == BORYA
    assert set(done(game, BORYA).players[BORYA].open) == {Trait.PROFESSION, Trait.HOBBY}


@pytest.mark.parametrize("end", [time_out, skip, lambda game: done(game, BORYA)])
def test_a_speech_that_ends_with_none_chosen_opens_a_random_trait(end):
    opened = [end(game).news[-1] for game in reseeded(at_speeches(number=2))]
    assert {(fact.seat, fact.by) for fact in opened} == {(BORYA, OpenedBy.CHANCE)}
    assert {fact.trait for fact in opened} == set(Trait) - {Trait.PROFESSION}


def test_a_player_with_nothing_closed_just_speaks():
    game = with_closed(at_speeches(number=2), BORYA)
    assert view(game, BORYA).own.can_reveal == ()
    after = time_out(game)
    assert (after.news, after.phase.speaker, after.players[BORYA].missed_turns) == (game.news, VERA, 0)


def test_a_round_without_a_vote_has_its_discussion_and_goes_on():
    game = done(at_discussion(4, number=1), ANYA, BORYA, VERA)
    assert isinstance(game.phase, Discussion)
    assert done(game, GLEB).round.number == 2


def test_the_discussion_does_not_wait_for_the_eliminated():
    game = skip_to(vote_out(at_first_vote(), ANYA), Discussion)
    assert isinstance(done(game, *range(1, 8)).phase, Vote)


def test_eliminations_follow_one_another_until_the_quota_is_met():
    game = done(vote_out(at_first_vote(mode=Mode.QUICK), ANYA), ANYA)
    assert (game.round.number, game.phase) == (2, Vote(tuple(range(1, 8)), {}))
    assert done(vote_out(game, VERA), VERA).round.number == 3


def test_the_doors_close_after_the_last_word_and_all_cards_open():
    game = vote_out(at_first_vote(4), ANYA, BORYA)
    assert game.phase == LastWord(BORYA)
    game = done(game, BORYA)
    assert game.news[-1] == DoorsClosed((VERA, GLEB), game.phase.outcome.score.verdict)
    assert all(set(seat.open) == set(Trait) for seat in view(game, None).seats)
