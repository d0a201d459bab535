"""From a closed ballot to someone leaving, or not: why a vote ended as it did."""

from msgspec.structs import replace

from shelter.rules.effects import Until, Veto
from shelter.rules.facts import BallotClosed, Eliminated, LotDrawn, PlayerQuit, SuspectsNamed, Tied, Vetoed
from shelter.rules.model import Game
from shelter.rules.phases import FinalVote, Justification, LastWord, Seat, Speech, Vote
from shelter.rules.rounds import carry_on, close_doors, end_speech
from shelter.rules.voting import count, leaders, open_vote, pick_suspects


def close_ballot(game: Game, ballot: Vote) -> Game:
    final = isinstance(ballot, FinalVote)
    totals = count(game, ballot)
    weights = game.effects.unusual_weights(ballot.votes)
    game = game.tell(BallotClosed(final, ballot.votes, totals, weights, ballot.audience))
    if final or not totals or not game.options.justification:
        return _decide(game, leaders(totals, ballot.candidates))
    suspects = pick_suspects(totals, game.dice("suspects"))
    if len(suspects.seats) == 1:
        return _decide(game, suspects.seats)
    game = game.tell(SuspectsNamed(suspects.seats, suspects.by_lot))
    return game.enter(Justification(suspects.seats[0], suspects.seats))


def end_justification(game: Game, justification: Justification) -> Game:
    suspects = justification.suspects
    if following := suspects[suspects.index(justification.speaker) + 1 :]:
        return game.enter(Justification(following[0], suspects))
    return game.enter(FinalVote(suspects, {}))


def quit_game(game: Game, seat: Seat) -> Game:
    """A living player leaves for good. That takes the place of one elimination, and spends no card's effect."""
    game = _put_out(game, seat)
    game = game.with_player(seat, replace(game.players[seat], quit=True)).tell(PlayerQuit(seat))
    game = replace(game, round=replace(game.round, quota=max(0, game.round.quota - 1)), last_out=None)
    match game.phase:
        case LastWord():
            return game
        case _ if game.excess <= 0:
            return close_doors(game)
        case Speech() as speech if speech.speaker == seat:
            return end_speech(game, speech)
        case Vote() | Justification() if not game.round.due:
            return carry_on(game)
        case Vote(candidates) | Justification(suspects=candidates) if seat in candidates:
            return open_vote(game)
        case Vote() as ballot:
            votes = {voter: target for voter, target in ballot.votes.items() if voter in game.voters}
            return replace(game, phase=replace(ballot, votes=votes))
        case _:
            return game


def _decide(game: Game, tied: tuple[Seat, ...]) -> Game:
    effects, due = game.effects, game.round.due
    game = replace(game, effects=effects.after(Until.NEXT_VOTE))
    leaver = tied[0]
    if len(tied) > 1:
        if not game.in_last_round:
            return _put_off(game.tell(Tied(tied, due)))
        leaver = game.dice("lot").choice(tied)
        game = game.tell(LotDrawn(tied, leaver))
    if Veto(leaver) in effects:
        return _put_off(game.tell(Vetoed(leaver, due)))
    if game.options.last_out_votes:
        game = replace(game, last_out=leaver)
    return _put_out(game, leaver).tell(Eliminated(leaver)).enter(LastWord(leaver))


def _put_off(game: Game) -> Game:
    return carry_on(replace(game, round=replace(game.round, due=0, put_off=game.round.due)))


def _put_out(game: Game, seat: Seat) -> Game:
    game = game.with_player(seat, replace(game.players[seat].laid_open(), alive=False))
    return replace(game, round=replace(game.round, due=max(0, game.round.due - 1)))
