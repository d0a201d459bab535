"""Where a game stands. A phase's tag is its name in saves and on the page."""

from msgspec import Struct

from shelter.rules.outcome import Outcome

Seat = int
"""A player's place at the table, from 0."""


class Intro(Struct, frozen=True, tag="intro"):
    ready: frozenset[Seat] = frozenset()


class Speech(Struct, frozen=True, tag="speech"):
    speaker: Seat
    owes_trait: bool


class Discussion(Struct, frozen=True, tag="discussion"):
    ready: frozenset[Seat] = frozenset()


class Vote(Struct, frozen=True, tag="vote"):
    candidates: tuple[Seat, ...]
    votes: dict[Seat, Seat]
    """Voter → the player they name."""
    audience: Seat | None = None
    """The leader of the audience's poll, where that counts as a vote."""


class Justification(Struct, frozen=True, tag="justification"):
    speaker: Seat
    suspects: tuple[Seat, ...]


class FinalVote(Vote, frozen=True, tag="final-vote"):
    pass


class LastWord(Struct, frozen=True, tag="last-word"):
    speaker: Seat
    finished: bool = False
    """It has been said, but the doors that follow it wait for a moderator."""


class Epilogue(Struct, frozen=True, tag="epilogue"):
    outcome: Outcome


Phase = Intro | Speech | Discussion | Vote | Justification | FinalVote | LastWord | Epilogue


def name_of(phase: Phase) -> str:
    return str(phase.__struct_config__.tag)


def speaker_of(phase: Phase) -> Seat | None:
    return phase.speaker if isinstance(phase, (Speech, Justification, LastWord)) else None
