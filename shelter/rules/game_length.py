"""How long a game will take, for the lobby."""

from shelter.rules.options import Options
from shelter.rules.schedule import plan

BRISK = 0.5
"""The share of each clock that a brisk table uses. A talkative one runs every clock to its end."""
UNTIMED = 1.5
"""With no clocks, a talkative table is taken to need this many times the usual lengths."""
SUSPECTS = 2.5
BOT_SPEECH = 9
PRESENTER_IN_A_SPEECH = 5
PRESENTER_IN_A_ROUND = 8
PRESENTER_IN_AN_ELIMINATION = 15
PRESENTER_AT_THE_ENDS = 60
STEP_MINUTES = 5


def likely_minutes(options: Options, players: int, bots: int = 0) -> tuple[int, int]:
    """From a brisk table to a talkative one, to the nearest five minutes. `players` includes the `bots`."""
    brisk, talkative = (
        likely_seconds(options, players, bots, pace) for pace in (BRISK, UNTIMED if options.no_clocks else 1)
    )
    least = max(1, round(brisk / 60 / STEP_MINUTES)) * STEP_MINUTES
    return least, max(least + STEP_MINUTES, round(talkative / 60 / STEP_MINUTES) * STEP_MINUTES)


def likely_seconds(options: Options, players: int, bots: int, pace: float) -> float:
    """A game that follows the plan, in which people use this share of each clock."""
    clocks = Options(mode=options.mode) if options.no_clocks else options

    def talk(seconds: int) -> float:
        return PRESENTER_IN_A_SPEECH + (seconds * pace * (players - bots) + BOT_SPEECH * bots) / players

    elimination = PRESENTER_IN_AN_ELIMINATION + pace * clocks.vote + talk(clocks.last_word)
    if options.justification:
        elimination += SUSPECTS * talk(clocks.defence) + pace * clocks.final_vote
    seconds, living = PRESENTER_AT_THE_ENDS + pace * clocks.intro, players
    for leaving in plan(options.mode, players, options.seats):
        seconds += PRESENTER_IN_A_ROUND + living * talk(clocks.speech_seconds) + pace * clocks.discussion_seconds
        seconds += leaving * elimination
        living -= leaving
    return seconds
