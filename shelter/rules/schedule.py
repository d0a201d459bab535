"""How many leave in each round, and how long everything takes."""

from shelter.rules.model import Game
from shelter.rules.options import Mode, Options
from shelter.rules.phases import Discussion, Epilogue, FinalVote, Intro, Justification, LastWord, Speech, Vote

INTRO_SECONDS = 60
VOTE_SECONDS = 45
JUSTIFICATION_SECONDS = 20
FINAL_VOTE_SECONDS = 30
LAST_WORD_SECONDS = 25

USUAL_MOST_IN_A_ROUND = 2


def seats_for(players: int) -> int:
    return players // 2


def last_round_for(mode: Mode, players: int) -> int:
    if mode is Mode.HARDCORE:
        return 1 + (players - seats_for(players) + 1) // USUAL_MOST_IN_A_ROUND
    return 3 if mode is Mode.QUICK else 5


def quota(mode: Mode, *, number: int, last_round: int, excess: int, carried: int) -> int:
    """How many eliminations round `number` holds."""
    left = last_round - number + 1
    if left <= 1:
        wanted = excess
    elif number == 1:
        wanted = excess - USUAL_MOST_IN_A_ROUND * (left - 1)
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
    )


def plan(mode: Mode, players: int) -> list[int]:
    """Each round's quota, if no tie, veto or change of seats comes."""
    last_round = last_round_for(mode, players)
    quotas: list[int] = []
    for number in range(1, last_round + 1):
        excess = players - seats_for(players) - sum(quotas)
        quotas.append(quota(mode, number=number, last_round=last_round, excess=excess, carried=0))
    return quotas


def planned_seconds(options: Options, players: int) -> int:
    """The length of a game that follows the plan with every clock run to its end, and two suspects a vote."""
    elimination = VOTE_SECONDS + LAST_WORD_SECONDS
    if options.justification:
        elimination += 2 * JUSTIFICATION_SECONDS + FINAL_VOTE_SECONDS
    seconds, living = INTRO_SECONDS, players
    for leaving in plan(options.mode, players):
        seconds += living * options.speech_seconds + options.discussion_seconds + leaving * elimination
        living -= leaving
    return seconds


def phase_seconds(game: Game) -> int:
    match game.phase:
        case Speech(speaker):
            return game.effects.speech_seconds(speaker, game.options.speech_seconds)
        case Intro():
            return INTRO_SECONDS
        case Discussion():
            return game.options.discussion_seconds
        case FinalVote():
            return FINAL_VOTE_SECONDS
        case Vote():
            return VOTE_SECONDS
        case Justification():
            return JUSTIFICATION_SECONDS
        case LastWord():
            return LAST_WORD_SECONDS
        case Epilogue():
            return 0
