"""The host's commands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import msgspec

from shelter.packs import check_playable
from shelter.rules.clock import HeldBy
from shelter.rules.commands import Announce, Extend, Hold, Reason, Refusal, Release, Skip
from shelter.rules.deal import check_options, check_size, deal
from shelter.rules.options import Options
from shelter.rules.pack import Pack
from shelter.rules.phases import Seat
from shelter.rules.spare_cards import with_spares
from shelter.state.draft import Draft
from shelter.state.errors import Denied, Why
from shelter.state.log_entries import Deed, GameStarted, HostDid, MuteChanged, Removed
from shelter.state.model import CallOptions, PackChoice, PersonId, Spectator
from shelter.state.names import clean_name, told_apart
from shelter.state.namesakes import drop_numbers
from shelter.state.seat_commands import add_member, dismiss, give_seat, make_host, vacate
from shelter.state.slipped_cards import deal_slipped

ADDED_SECONDS = 30
TABLE_SWITCHES = ("locked", "slipping", "invitation_on_screen", "invitation_hidden", "talkative")

Choices = TypeVar("Choices", Options, CallOptions)


class HostCommand:
    def __call__(self, draft: Draft) -> None:
        draft.require_host()
        self.run(draft)

    def run(self, draft: Draft) -> None:
        raise NotImplementedError


class SteeringCommand(HostCommand):
    """A moderator may give it too."""

    def __call__(self, draft: Draft) -> None:
        if draft.person != draft.state.moderator_id:
            draft.require_host()
        self.run(draft)


@dataclass(frozen=True)
class SetOption(HostCommand):
    """One setting at a time, so that two quick taps do not undo each other."""

    name: str
    value: object

    def run(self, draft: Draft) -> None:
        if self.name in CallOptions.__struct_fields__:
            call = self._applied_to(draft.state.call)
            draft.set(call=msgspec.structs.replace(call, television=call.television and not call.on))
        elif self.name in Options.__struct_fields__:
            draft.require_lobby()
            draft.set(options=self._applied_to(draft.state.options))
            check_options(draft.state.options)
        elif self.name in TABLE_SWITCHES and isinstance(self.value, bool):
            draft.set(**{self.name: self.value})
        else:
            raise Refusal(Reason.BAD_OPTIONS)

    def _applied_to(self, choices: Choices) -> Choices:
        """The value comes from a browser, so it may be of any type."""
        try:
            return msgspec.convert(msgspec.structs.asdict(choices) | {self.name: self.value}, type(choices))
        except msgspec.ValidationError:
            raise Refusal(Reason.BAD_OPTIONS) from None


@dataclass(frozen=True)
class ChoosePack(HostCommand):
    choice: PackChoice | None

    def run(self, draft: Draft) -> None:
        draft.require_lobby()
        before = {each.key for each in draft.state.pack.packs} if draft.state.pack else set()
        same = self.choice and before.issuperset(each.key for each in self.choice.packs)
        draft.set(pack=self.choice, pack_chosen_by=draft.state.pack_chosen_by if same else draft.person)


@dataclass(frozen=True)
class AddBot(HostCommand):
    names: tuple[str, ...]
    """It takes the first that is free."""

    def run(self, draft: Draft) -> None:
        draft.require_lobby()
        taken = draft.state.names
        name = next((name for name in self.names if name not in taken), self.names[0])
        add_member(draft, told_apart(clean_name(name), taken), None)


@dataclass(frozen=True)
class RemoveBot(HostCommand):
    slot: int

    def run(self, draft: Draft) -> None:
        for seat, member in enumerate(draft.state.members):
            if member.slot == self.slot and member.person is None:
                vacate(draft, seat, to_bot=False)
                drop_numbers(draft)
                return
        raise Denied(Why.NO_SUCH_PERSON)


@dataclass(frozen=True)
class Start(HostCommand):
    pack: Pack
    seed: str
    recent: Sequence[str] = ()

    def run(self, draft: Draft) -> None:
        draft.require_lobby()
        state, players = draft.state, len(draft.state.members)
        check_size(state.options, players)
        check_playable(self.pack, players, state.options.family, state.options.extra_traits)
        last = state.previous_game
        draft.set(
            game=deal(self.pack, state.options, players, seed=self.seed, now=draft.now, after=last, recent=self.recent),
            previous_game=None,
            lobby_host=None,
            has_played={member.person: seat for seat, member in enumerate(state.members) if member.person},
        )
        deal_slipped(draft)
        draft.tell(GameStarted())
        if state.moderator:
            draft.set(game=with_spares(draft.game, self.pack))
            draft.announce_moderator()


@dataclass(frozen=True)
class BackToLobby(HostCommand):
    """A rematch after the epilogue; before it, the end of a game that then counts for nobody."""

    def run(self, draft: Draft) -> None:
        state = draft.state
        if state.running_game:
            draft.tell(HostDid(Deed.ENDED_GAME))
        draft.set(
            sitting=state.sitting + 1,
            previous_game=draft.game,
            game=None,
            members=tuple(member for member in state.members if not member.gone),
            moderator=state.moderator if state.moderator_id in state.people else None,
            has_played={},
            forecasts={},
        )
        drop_numbers(draft)


@dataclass(frozen=True)
class Pause(SteeringCommand):
    paused: bool

    def run(self, draft: Draft) -> None:
        if self.paused != (HeldBy.HOST in draft.game.clock.holds):
            draft.step(Hold(HeldBy.HOST) if self.paused else Release(HeldBy.HOST))
            draft.tell(HostDid(Deed.PAUSED if self.paused else Deed.RESUMED))


@dataclass(frozen=True)
class AddTime(SteeringCommand):
    def run(self, draft: Draft) -> None:
        draft.step(Extend(draft.game.phase_id, ADDED_SECONDS))
        draft.tell(HostDid(Deed.ADDED_TIME))


@dataclass(frozen=True)
class SkipPhase(SteeringCommand):
    def run(self, draft: Draft) -> None:
        draft.tell(HostDid(Deed.SKIPPED))
        draft.step(Skip(draft.game.phase_id))


@dataclass(frozen=True)
class SkipLine(SteeringCommand):
    """Cut the presenter short."""

    def run(self, draft: Draft) -> None:
        if draft.state.running_game:
            draft.step(Announce(0))
        draft.tell(HostDid(Deed.SKIPPED_LINE))


@dataclass(frozen=True)
class Mute(HostCommand):
    person: PersonId
    muted: bool

    def run(self, draft: Draft) -> None:
        draft.tell(MuteChanged(draft.name_of(self.person), self.muted, self.person))
        others = draft.state.muted - {self.person}
        draft.set(muted=others | {self.person} if self.muted else others)


@dataclass(frozen=True)
class Remove(HostCommand):
    """They cannot come back. Mid-game their seat goes to a bot, or is out."""

    person: PersonId
    to_bot: bool

    def run(self, draft: Draft) -> None:
        if self.person == draft.person:
            raise Denied(Why.NO_SUCH_PERSON)
        draft.tell(Removed(draft.name_of(self.person), self.person))
        dismiss(draft, self.person, to_bot=self.to_bot)
        draft.set(removed=draft.state.removed | {self.person})


@dataclass(frozen=True)
class FreeSeat(HostCommand):
    """In the lobby, clear the seat of someone who has gone. Unlike the removed, they are welcome back."""

    person: PersonId

    def run(self, draft: Draft) -> None:
        draft.require_lobby()
        if self.person == draft.person or self.person not in draft.state.sitters:
            raise Denied(Why.NO_SUCH_PERSON)
        if self.person in draft.online:
            raise Denied(Why.SEAT_TAKEN)
        dismiss(draft, self.person, to_bot=False)


@dataclass(frozen=True)
class ReplaceWithBot(HostCommand):
    """The player stays as a spectator, and may take the seat back."""

    person: PersonId

    def run(self, draft: Draft) -> None:
        seat, game = draft.state.seat_of(self.person), draft.state.running_game
        if game is None:
            raise Denied(Why.NO_GAME)
        if seat not in game.living or seat is None:
            raise Denied(Why.NO_SUCH_PERSON)
        spectator = Spectator(self.person, draft.name_of(self.person))
        vacate(draft, seat, to_bot=True)
        draft.set(spectators=(*draft.state.spectators, spectator))


@dataclass(frozen=True)
class HandSeat(HostCommand):
    """Give an abandoned seat to a spectator: its owner, back without their cookie."""

    seat: Seat
    person: PersonId

    def run(self, draft: Draft) -> None:
        game = draft.state.running_game
        if game is None:
            raise Denied(Why.NO_GAME)
        if self.seat not in game.living or draft.state.members[self.seat].sitter in draft.online:
            raise Denied(Why.SEAT_TAKEN)
        give_seat(draft, self.seat, self.person, by_host=True)


@dataclass(frozen=True)
class HandOver(HostCommand):
    person: PersonId

    def run(self, draft: Draft) -> None:
        make_host(draft, self.person)


@dataclass(frozen=True)
class RenewInvitation(HostCommand):
    code: str

    def run(self, draft: Draft) -> None:
        draft.set(code=self.code)
        draft.tell(HostDid(Deed.RENEWED_INVITATION))
