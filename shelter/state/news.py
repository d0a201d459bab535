"""What a table tells its listeners after a commit. Everything in it is public."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from shelter.rules.facts import RoundStarted
from shelter.state.log_entries import Entry, Reaction
from shelter.state.talk import Evening, Remark
from shelter.state.turnout import Turnout
from shelter.state.view import TableView

LONGEST_HOLD = 45.0
"""Seconds for which a speaker's clock may stand while the presenter, or a bot, talks."""


class Line(Struct, frozen=True):
    caption: str
    speech: str
    language: str
    """Of the speech."""
    seconds: float
    at: float = 0
    """It waits until this many seconds after the news."""
    hail: bool = False
    """It only asks for attention, so a presenter who is talking already leaves it out."""
    lasting: bool = False
    """It says who played a card on whom, which is worth saying late."""
    pitch: float = 1
    """Each bot has its own, by which it is told from the presenter."""


class Announcement(Struct, frozen=True):
    """What the presenter says, by language."""

    lines: Mapping[str, Sequence[Line]] = {}
    likely: Mapping[str, Sequence[Line]] = {}
    """The next announcement nearly always begins with one of these, so a page that has fetched them need not wait."""
    remarks: Sequence[Remark] = ()
    """What these lines add of the presenter's or the bots' own accord, for the table to store."""

    @property
    def seconds(self) -> float:
        """Enough for the wordiest language."""
        return max((sum(line.seconds for line in lines) for lines in self.lines.values()), default=0)


class Past(Struct, frozen=True):
    """What came before a piece of news."""

    view: TableView
    log: Sequence[Entry]
    evening: Evening


@dataclass(frozen=True)
class News:
    entries: Sequence[Entry] = ()
    new_phase: bool = False
    reaction: Reaction | None = None
    erased: bool = False
    """Someone's name and words have been taken out of the past, so whatever was drawn from it is drawn again."""
    announcement: Announcement | None = None
    """None unless this comes straight from a commit."""
    past: Past | None = None
    """Given only to the announcer, and only in a commit, since only then can a remark be stored."""
    turnout: Turnout | None = None
    """If that is all the news. Pages show nothing of its `movers`, who may have changed a secret vote."""


def with_remarks(entries: Sequence[Entry], remarks: Sequence[Remark]) -> list[Entry]:
    """In the order of saying. A tie starts a round at once, and what is said of its ballot comes before that."""
    cut = next((place for place, entry in enumerate(entries) if isinstance(entry, RoundStarted)), len(entries))
    early, late = ([each for each in remarks if each.after_call is after] for after in (False, True))
    return [*entries[:cut], *early, *entries[cut:], *late]


Listener = Callable[[News], None]
Announcer = Callable[[TableView, News], Announcement]
"""Words for this news, given a spectator's view after it."""
