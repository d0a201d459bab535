"""How many leave in each round, and how long everything takes."""

from shelter.rules.model import Game
from shelter.rules.options import FINAL_VOTE_SECONDS as FINAL_VOTE_SECONDS
from shelter.rules.options import INTRO_SECONDS as INTRO_SECONDS
from shelter.rules.options import JUSTIFICATION_SECONDS as JUSTIFICATION_SECONDS
from shelter.rules.options import LAST_WORD_SECONDS as LAST_WORD_SECONDS
from shelter.rules.options import VOTE_SECONDS as VOTE_SECONDS
from shelter.rules.options import Mode, Options
from shelter.rules.phases import Discussion, Epilogue, FinalVote, Intro, Justification, LastWord, Speech, Vote

USUAL_MOST_IN_A_ROUND = 2
LARGE_TABLE = 13
"""From this many players, round 1 never has a vote."""


def seats_for(players: int, chosen: int | None = None) -> int:
    """Half the table, or what the host has chosen. A lobby that is still filling gets the most that it could have."""
    return players // 2 if chosen is None else min(chosen, players - 1)


def last_round_for(mode: Mode, players: int, seats: int | None = None) -> int:
    if mode is Mode.HARDCORE:
        return 1 + (players - seats_for(players, seats) + 1) // USUAL_MOST_IN_A_ROUND
    return 3 if mode is Mode.QUICK else 5


def quota(mode: Mode, *, number: int, last_round: int, excess: int, carried: int, players: int = 0) -> int:
    """How many eliminations round `number` holds. `players` is the size of the table at the deal."""
    left = last_round - number + 1
    if left <= 1:
        wanted = excess
    elif number == 1:
        wanted = 0 if players >= LARGE_TABLE else excess - USUAL_MOST_IN_A_ROUND * (left - 1)
    elif mode is Mode.HARDCORE:
        wanted = USUAL_MOST_IN_A_ROUND + carried
    else:
        wanted = carried + (excess - carried) // left
    return max(0, min(wanted, excess))


def next_quota(game: Game) -> int:
    """The quota of the round that is starting, as the game now stands."""
    return quota(
        game.options.mode,
        number=game.round.number,
        last_round=game.last_round,
        excess=game.excess,
        carried=game.round.put_off,
        players=len(game.players),
    )


def plan(mode: Mode, players: int, seats: int | None = None) -> list[int]:
    """Each round's quota, if no tie, veto or change of seats comes."""
    last_round = last_round_for(mode, players, seats)
    quotas: list[int] = []
    for number in range(1, last_round + 1):
        excess = players - seats_for(players, seats) - sum(quotas)
        quotas.append(quota(mode, number=number, last_round=last_round, excess=excess, carried=0, players=players))
    return quotas


def planned_seconds(options: Options, players: int) -> int:
    """The length of a game that follows the plan with every clock run to its end, and two suspects a vote."""
    elimination = options.vote + options.last_word
    if options.justification:
        elimination += 2 * options.defence + options.final_vote
    seconds, living = options.intro, players
    for leaving in plan(options.mode, players, options.seats):
        seconds += living * options.speech_seconds + options.discussion_seconds + leaving * elimination
        living -= leaving
    return seconds


def phase_seconds(game: Game) -> int:
    if game.options.no_clocks:
        return 0
    match game.phase:
        case Speech(speaker):
            return game.effects.speech_seconds(speaker, game.options.speech_seconds)
        case Intro():
            return game.options.intro
        case Discussion():
            return game.options.discussion_seconds
        case FinalVote():
            return game.options.final_vote
        case Vote():
            return game.options.vote
        case Justification():
            return game.options.defence
        case LastWord():
            return game.options.last_word
        case Epilogue():
            return 0
