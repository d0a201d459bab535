"""All that the presenter and the bots may talk about: a spectator's view, and the public log."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from shelter.packs.story.meetings import Match, meetings_among
from shelter.rules import facts
from shelter.rules.bots import vital_offers
from shelter.rules.epilogue import vital_skills
from shelter.rules.model import Hand
from shelter.rules.pack import Card, Tag
from shelter.rules.phases import Seat
from shelter.rules.view import View
from shelter.state.log_entries import Entry
from shelter.state.news import Past
from shelter.state.talk import Remark
from shelter.state.view import TableView

Kind = TypeVar("Kind")


@dataclass(frozen=True)
class Situation:
    table: TableView
    game: View
    news: Sequence[Entry]
    new_phase: bool
    past: Past

    @cached_property
    def log(self) -> list[Entry]:
        return [*self.past.log, *self.news]

    @cached_property
    def hands(self) -> dict[Seat, Hand]:
        """The open cards of the living."""
        return {seat: player.open for seat, player in enumerate(self.game.seats) if player.alive}

    @cached_property
    def bots(self) -> list[Seat]:
        """The living ones, from a different one in each phase."""
        bots = [seat for seat in self.hands if self.is_bot(seat)]
        first = self.game.phase_id % max(1, len(bots))
        return bots[first:] + bots[:first]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.hands if not self.is_bot(seat)]

    @property
    def missing_skills(self) -> tuple[Tag, ...]:
        return tuple(skill for skill in sorted(vital_skills(self.game.catastrophe)) if not self.holders(skill))

    def is_bot(self, seat: Seat) -> bool:
        return self.table.members[seat].bot

    def offers(self, seat: Seat) -> list[tuple[Card, Tag]]:
        return vital_offers(self.game.seats[seat].open, self.game.catastrophe)

    def holders(self, skill: Tag) -> list[Seat]:
        return [seat for seat in self.hands if any(each is skill for _, each in self.offers(seat))]

    @cached_property
    def fears(self) -> list[Match]:
        """Each open phobia that is beside its object."""
        return meetings_among(self.hands, self.game.catastrophe, self.game.bunker.features, fears_only=True)

    def just_now(self, kind: type[Kind]) -> Kind | None:
        return next((entry for entry in self.news if isinstance(entry, kind)), None)

    def logged(self, kind: type[Kind]) -> list[Kind]:
        return [entry for entry in self.log if isinstance(entry, kind)]

    def since(self, kind: type[Entry]) -> Sequence[Entry]:
        """What has come after the latest entry of this kind."""
        return self.log[max((place for place, x in enumerate(self.log) if isinstance(x, kind)), default=-1) + 1 :]

    def topics_of(self, bot: Seat | None) -> set[str]:
        """What this bot, or the presenter, has spoken of in this game."""
        return {point.topic for remark in self.logged(Remark) if remark.bot == bot for point in remark.points}

    def ballots_by_round(self) -> Iterator[tuple[int, facts.BallotClosed]]:
        number = 0
        for entry in self.log:
            if isinstance(entry, facts.RoundStarted):
                number = entry.number
            elif isinstance(entry, facts.BallotClosed):
                yield number, entry

    def shown_too_late(self, seat: Seat) -> list[Card]:
        """The cards that were closed until this news put their owner out."""
        before = self.past.view.game.seats[seat].open if self.past.view.game else {}
        return [card for trait, card in self.game.seats[seat].open.items() if trait not in before]
