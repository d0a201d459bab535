"""The one way to change a game: `step`."""

from collections.abc import Container

from msgspec.structs import replace

from shelter.rules.commands import (
    Announce,
    CastVote,
    Command,
    Done,
    Extend,
    Hold,
    Moderate,
    Play,
    Quit,
    Reason,
    Refusal,
    Release,
    Reveal,
    SetAudienceVote,
    SetPresence,
    Skip,
    Timeout,
)
from shelter.rules.elimination import close_ballot, end_justification, quit_game
from shelter.rules.facts import Fact, OpenedBy
from shelter.rules.model import Game, Player
from shelter.rules.moderation import holds_doors, moderate, note_elimination, resume, seconds_resumed
from shelter.rules.phases import (
    Discussion,
    Epilogue,
    Intro,
    Justification,
    LastWord,
    Seat,
    Speech,
    Vote,
    speaker_of,
)
from shelter.rules.playing import play_card
from shelter.rules.rounds import carry_on, end_speech, start_round
from shelter.rules.schedule import phase_seconds
from shelter.rules.voting import cast_vote, set_audience_vote

# However often a phase is extended, a game still ends.
LONGEST_PHASE = 900


def step(game: Game, command: Command, now: float) -> tuple[Game, tuple[Fact, ...]]:
    """The game after the command, and what the table learns from it. Raises `Refusal` if it is not allowed."""
    if isinstance(game.phase, Epilogue):
        raise Refusal(Reason.GAME_OVER)
    after = _obey(game, command, now)
    while _nobody_to_wait_for(after):
        after = _end_phase(after)
    if after.phase_id != game.phase_id:
        seconds = seconds_resumed(game, after) or phase_seconds(after)
        after = note_elimination(game, replace(after, clock=after.clock.restarted(seconds, now)))
    return replace(after, news=()), after.news


def _obey(game: Game, command: Command, now: float) -> Game:
    match command:
        case Done() | Reveal() | CastVote() | Play():
            return _move(game, command, now)
        case Timeout(phase_id):
            _check_phase(game, phase_id)
            if not game.clock.has_run_out(now):
                raise Refusal(Reason.TOO_EARLY)
            return _end_phase(_count_missed_turns(game))
        case Skip(phase_id):
            _check_phase(game, phase_id)
            return _end_phase(game)
        case Extend(phase_id, seconds):
            _check_phase(game, phase_id)
            if game.clock.endless or not 0 < seconds <= LONGEST_PHASE - game.clock.length:
                raise Refusal(Reason.NOT_NOW)
            return replace(game, clock=game.clock.extended(seconds))
        case Announce(seconds, longest):
            return replace(game, clock=game.clock.announcing(seconds, now, longest))
        case Hold(by):
            return replace(game, clock=game.clock.held(by, now))
        case Release(by):
            return replace(game, clock=game.clock.released(by, now))
        case SetPresence(seat, present):
            return game.with_player(seat, replace(_player(game, seat), absent=not present, missed_turns=0))
        case Quit(seat):
            if not _player(game, seat).alive:
                raise Refusal(Reason.YOU_ARE_OUT)
            return quit_game(resume(game), seat)
        case Moderate(phase_id, act):
            _check_phase(game, phase_id)
            return moderate(game, act, now)
        case SetAudienceVote(phase_id):
            _check_phase(game, phase_id)
            return set_audience_vote(game, command)


def _move(game: Game, move: Done | Reveal | CastVote | Play, now: float) -> Game:
    player = _player(game, move.seat)
    _check_phase(game, move.phase_id)
    if game.clock.has_run_out(now):
        raise Refusal(Reason.TOO_LATE)
    if not (player.alive or _is_open_to_one_who_is_out(game, move)):
        raise Refusal(Reason.YOU_ARE_OUT)
    if player.absent or player.missed_turns:
        game = game.with_player(move.seat, replace(player, absent=False, missed_turns=0))
    match move:
        case Done():
            return _done(game, move.seat)
        case Reveal():
            return _reveal(game, move)
        case CastVote():
            return cast_vote(game, move)
        case Play():
            return play_card(game, move)


def _is_open_to_one_who_is_out(game: Game, move: Done | Reveal | CastVote | Play) -> bool:
    if isinstance(move, CastVote):
        return move.seat == game.last_out
    return isinstance(move, Done) and speaker_of(game.phase) == move.seat


def _done(game: Game, seat: Seat) -> Game:
    phase = game.phase
    if isinstance(phase, Intro | Discussion):
        if seat in phase.ready:
            raise Refusal(Reason.ALREADY_READY)
        return replace(game, phase=replace(phase, ready=phase.ready | {seat}))
    _check_turn(game, seat)
    if isinstance(phase, LastWord) and holds_doors(game):
        if phase.finished:
            raise Refusal(Reason.ALREADY_READY)
        return replace(game, phase=replace(phase, finished=True))
    return _end_phase(game)


def _reveal(game: Game, reveal: Reveal) -> Game:
    speech = game.phase
    if not isinstance(speech, Speech):
        raise Refusal(Reason.NOT_NOW)
    _check_turn(game, reveal.seat)
    if not speech.owes_trait:
        raise Refusal(Reason.NO_TRAIT_DUE)
    if reveal.trait not in game.players[reveal.seat].closed:
        raise Refusal(Reason.ALREADY_OPEN)
    game = replace(game, phase=replace(speech, owes_trait=False))
    return game.open_trait(reveal.seat, reveal.trait, OpenedBy.CHOICE)


def _end_phase(game: Game) -> Game:
    match game.phase:
        case Speech() as speech:
            return resume(game) if game.interrupted else end_speech(game, speech)
        case Vote() as ballot:
            return close_ballot(game, ballot)
        case Discussion() | LastWord():
            return carry_on(game)
        case Justification() as justification:
            return end_justification(game, justification)
        case Intro():
            return start_round(game)
        case Epilogue():
            return game


def _nobody_to_wait_for(game: Game) -> bool:
    """With no living player present the clock or the host decides, or an empty table would rush to its epilogue."""
    match game.phase:
        case LastWord(finished=finished) if finished or holds_doors(game):
            return not holds_doors(game)
        case Speech(speaker) | Justification(speaker) | LastWord(speaker):
            return game.players[speaker].away and bool(_present(game))
        case Intro(ready) | Discussion(ready):
            return _all_present_are_among(game, ready)
        case Vote(votes=votes):
            return _all_present_are_among(game, votes) and not _silent_voters(game, votes)
        case Epilogue():
            return False


def _all_present_are_among(game: Game, acted: Container[Seat]) -> bool:
    for seat, player in enumerate(game.players):
        if seat not in acted and player.alive and not player.away:
            return False
    return bool(_present(game))


def _silent_voters(game: Game, votes: Container[Seat]) -> list[Seat]:
    return [seat for seat in game.voters if seat not in votes and not game.players[seat].away]


def _count_missed_turns(game: Game) -> Game:
    """A turn is missed when the clock runs out on a choice. Talking until it runs out misses nothing."""
    match game.phase:
        case Speech(speaker, owes_trait=True) if game.players[speaker].closed:
            idle = [speaker]
        case Vote(votes=votes):
            idle = _silent_voters(game, votes)
        case _:
            idle = []
    for seat in idle:
        game = game.with_player(seat, replace(game.players[seat], missed_turns=game.players[seat].missed_turns + 1))
    return game


def _present(game: Game) -> set[Seat]:
    return {seat for seat, player in enumerate(game.players) if player.alive and not player.away}


def _player(game: Game, seat: Seat) -> Player:
    if not 0 <= seat < len(game.players):
        raise Refusal(Reason.NO_SUCH_SEAT)
    return game.players[seat]


def _check_phase(game: Game, phase_id: int) -> None:
    if phase_id != game.phase_id:
        raise Refusal(Reason.TOO_LATE)


def _check_turn(game: Game, seat: Seat) -> None:
    speaker = speaker_of(game.phase)
    if speaker != seat:
        raise Refusal(Reason.NOT_NOW if speaker is None else Reason.NOT_YOUR_TURN)
