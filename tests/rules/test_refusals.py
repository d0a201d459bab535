import pytest
from msgspec import json

from shelter.rules.clock import HeldBy
from shelter.rules.commands import (
    Announce,
    CastVote,
    Done,
    Extend,
    Hold,
    Play,
    Quit,
    Reason,
    Reveal,
    SetPresence,
    Skip,
    Timeout,
)
from shelter.rules.options import Mode
from shelter.rules.pack import Trait
from shelter.rules.phases import Discussion, Vote
from tests.rules.table import (
    ANYA,
    BORYA,
    GLEB,
    VERA,
    at_discussion,
    at_final_vote,
    at_first_vote,
    at_intro,
    at_speeches,
    cast,
    do,
    done,
    finish,
    refused,
    reveal,
    skip_to,
    vote,
    vote_out,
)

SCENES = {
    "intro": lambda: done(at_intro(), ANYA),
    "Anya's first speech": at_speeches,
    "Borya's second speech": lambda: at_speeches(number=2),
    "Borya has opened": lambda: reveal(at_speeches(number=2), BORYA, Trait.FACT),
    "discussion": lambda: done(at_discussion(), ANYA),
    "hardcore": lambda: at_discussion(mode=Mode.HARDCORE),
    "vote": lambda: vote(at_first_vote(), ANYA, VERA),
    "Anya's justification": lambda: cast(at_first_vote(), against={ANYA: 2, BORYA: 1}),
    "final vote": at_final_vote,
    "Anya's last word": lambda: vote_out(at_first_vote(), ANYA),
    "discussion without Anya": lambda: skip_to(vote_out(at_first_vote(), ANYA), Discussion),
    "vote without Anya": lambda: skip_to(vote_out(at_first_vote(), ANYA), Vote),
}


def assert_refused(game, command, reason):
    saved = json.encode(game)
    with refused(reason):
        do(game, command)
    assert json.encode(game) == saved


@pytest.mark.parametrize(
    ("scene", "move", "seat", "details", "reason"),
    [
        ("intro", Done, ANYA, (), Reason.ALREADY_READY),
        ("intro", Done, 8, (), Reason.NO_SUCH_SEAT),
        ("intro", Done, -1, (), Reason.NO_SUCH_SEAT),
        ("intro", Reveal, ANYA, (Trait.FACT,), Reason.NOT_NOW),
        ("intro", Play, ANYA, (), Reason.NOT_NOW),
        ("Anya's first speech", Done, BORYA, (), Reason.NOT_YOUR_TURN),
        ("Anya's first speech", Reveal, ANYA, (Trait.FACT,), Reason.NO_TRAIT_DUE),
        ("Anya's first speech", CastVote, ANYA, (VERA,), Reason.NOT_NOW),
        ("Borya's second speech", Reveal, ANYA, (Trait.FACT,), Reason.NOT_YOUR_TURN),
        ("Borya's second speech", Reveal, BORYA, (Trait.PROFESSION,), Reason.ALREADY_OPEN),
        ("Borya has opened", Reveal, BORYA, (Trait.HOBBY,), Reason.NO_TRAIT_DUE),
        ("discussion", Done, ANYA, (), Reason.ALREADY_READY),
        ("discussion", Reveal, ANYA, (Trait.FACT,), Reason.NOT_NOW),
        ("discussion", CastVote, ANYA, (VERA,), Reason.NOT_NOW),
        ("hardcore", Play, ANYA, (), Reason.NO_CARD),
        ("vote", Done, ANYA, (), Reason.NOT_NOW),
        ("vote", Play, ANYA, (), Reason.NOT_NOW),
        ("vote", CastVote, ANYA, (VERA,), Reason.ALREADY_VOTED),
        ("vote", CastVote, VERA, (VERA,), Reason.VOTE_FOR_SELF),
        ("vote", CastVote, VERA, (8,), Reason.NOT_A_CANDIDATE),
        ("vote", CastVote, VERA, (-1,), Reason.NOT_A_CANDIDATE),
        ("Anya's justification", Done, BORYA, (), Reason.NOT_YOUR_TURN),
        ("Anya's justification", Play, ANYA, (), Reason.NOT_NOW),
        ("Anya's justification", CastVote, VERA, (ANYA,), Reason.NOT_NOW),
        ("final vote", CastVote, ANYA, (ANYA,), Reason.VOTE_FOR_SELF),
        ("final vote", CastVote, ANYA, (VERA,), Reason.NOT_A_CANDIDATE),
        ("Anya's last word", Done, BORYA, (), Reason.NOT_YOUR_TURN),
        ("Anya's last word", Play, BORYA, (), Reason.NOT_NOW),
        ("Anya's last word", Play, ANYA, (), Reason.YOU_ARE_OUT),
        ("discussion without Anya", Done, ANYA, (), Reason.YOU_ARE_OUT),
        ("discussion without Anya", Play, ANYA, (), Reason.YOU_ARE_OUT),
        ("vote without Anya", CastVote, ANYA, (VERA,), Reason.YOU_ARE_OUT),
        ("vote without Anya", CastVote, VERA, (ANYA,), Reason.NOT_A_CANDIDATE),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(scene, move, seat, details, reason):
    game = SCENES[scene]()
    assert_refused(game, move(seat, game.phase_id, *details), reason)


@pytest.mark.parametrize("scene", SCENES)
def test_a_command_from_an_earlier_phase_is_too_late(scene):
    game = SCENES[scene]()
    old = game.phase_id - 1
    moves = [Done(BORYA, old), Reveal(BORYA, old, Trait.FACT), CastVote(BORYA, old, VERA), Play(BORYA, old)]
    for command in [*moves, Timeout(old), Skip(old), Extend(old, 30)]:
        assert_refused(game, command, Reason.TOO_LATE)


def test_a_double_tap_does_not_end_the_next_phase():
    game = done(at_speeches(4), ANYA, BORYA, VERA)
    tap = Done(GLEB, game.phase_id)
    assert_refused(do(game, tap), tap, Reason.TOO_LATE)


@pytest.mark.parametrize("command", [Quit(8), Quit(-1), SetPresence(8, True)])
def test_only_a_seat_at_the_table_comes_and_goes(command):
    assert_refused(at_intro(), command, Reason.NO_SUCH_SEAT)


def test_a_finished_game_takes_no_commands():
    game = finish(at_intro())
    for command in (Done(ANYA, game.phase_id), Skip(game.phase_id), Quit(ANYA), Hold(HeldBy.HOST), Announce(5)):
        assert_refused(game, command, Reason.GAME_OVER)
