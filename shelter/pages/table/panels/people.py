"""Who is at the table, and what the host can do about each of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from shelter.i18n.translator import Translator
from shelter.pages.components import Node, Rows
from shelter.pages.table.action_bar.steps import Ask, Choice, Confirm, Step, Submit, button, cancel
from shelter.pages.table.session import TableSession
from shelter.rules.phases import Seat
from shelter.state.draft import Change
from shelter.state.host_commands import FreeSeat, HandOver, HandSeat, Mute, Remove, RemoveBot, ReplaceWithBot
from shelter.state.model import PersonId
from shelter.state.moderator import Appoint
from shelter.state.view import Someone, TableView


class Listed(NamedTuple):
    slot: int | None
    choice: Choice


def people_list(session: TableSession) -> None:
    t = session.t

    def row(listed: Listed) -> Node:
        return button(session, listed.choice, data_closes="", data_listed=listed.slot)

    def draw(view: TableView) -> None:
        watching = ", ".join(each.name for each in view.onlookers)
        audience.text = t("audience", names=watching) if watching else t("audience-none")
        others.rows = tuple(_others(view, t)) if view.hosting else ()

    with Node("section", "group people"):
        Node("h3", "", t("people"))
        others = Rows[Listed](row, "div", "tools")
        audience = Node("p", "hint", testid="audience")
    session.follow(others, draw)


def _others(view: TableView, t: Translator) -> Iterator[Listed]:
    for each in (*view.members, *view.spectators):
        if (each.person or each.bot) and (each.person != view.person or each.muted):
            role = "moderator" if each == view.moderator else "eye" if each.slot is None else "biology"
            icon = "bot" if each.bot else role
            about = About(each.person, None if each.person else each.slot)
            detail = None if each.online else t("badge-offline")
            yield Listed(each.slot, Choice(each.name, Ask(about), "person", icon, detail))


@dataclass(frozen=True)
class About:
    person: PersonId | None
    bot_slot: int | None

    def __call__(self, view: TableView, t: Translator) -> Step | None:
        someone = next(filter(self._is_meant, (*view.members, *view.spectators)), None)
        if someone is None or not view.hosting:
            return None
        return Step(someone.name, None, tuple(_deeds(view, someone, t)), (cancel(t),))

    def _is_meant(self, someone: Someone) -> bool:
        return someone.person == self.person if self.person else someone.bot and someone.slot == self.bot_slot


def _deeds(view: TableView, someone: Someone, t: Translator) -> Iterator[Choice]:
    def confirmed(deed: str, icon: str, change: Change) -> Choice:
        prompt, hint = t(f"ask-{deed}", name=someone.name), t(f"ask-{deed}-hint")
        return Choice(t(deed), Ask(Confirm(prompt, t(deed), Submit(change, in_any_phase=True), hint)), deed, icon)

    person, living = someone.person, _living(view)
    playing = any(view.members[seat] == someone for seat in living)
    if person is None:
        assert someone.slot is not None
        if view.game is None:
            yield Choice(t("remove-bot"), Submit(RemoveBot(someone.slot)), "remove-bot", "trash")
        elif playing:
            yield confirmed("remove-out", "door", RemoveBot(someone.slot))
        return
    if view.game is None and someone in view.members and not someone.online:
        yield Choice(t("clear-seat"), Submit(FreeSeat(person)), "clear-seat", "seats")
    mute = Submit(Mute(person, not someone.muted), in_any_phase=True)
    yield Choice(t("unmute-person" if someone.muted else "mute-person"), mute, "mute-person", "mic-off")
    # A host is listed only while muted, as one can be in a game saved by an earlier release.
    if person == view.person:
        return
    if view.game is None and someone != view.moderator:
        yield Choice(t("make-moderator"), Submit(Appoint(person)), "make-moderator", "moderator")
    yield confirmed("hand-over", "crown", HandOver(person))
    if playing:
        yield confirmed("replace-with-bot", "bot", ReplaceWithBot(person))
        yield confirmed("remove-to-bot", "bot", Remove(person, to_bot=True))
    yield confirmed("remove-out" if playing else "remove", "door", Remove(person, to_bot=False))
    if someone.slot is None and _abandoned(view):
        yield Choice(t("hand-seat"), Ask(WhichSeat(person)), "hand-seat", "seats")


@dataclass(frozen=True)
class WhichSeat:
    person: PersonId

    def __call__(self, view: TableView, t: Translator) -> Step | None:
        options = tuple(
            Choice(view.members[seat].name, Submit(HandSeat(seat, self.person), in_any_phase=True), "free-seat")
            for seat in _abandoned(view)
        )
        return Step(t("ask-hand-seat"), t("ask-hand-seat-hint"), options, (cancel(t),)) if options else None


def _living(view: TableView) -> list[Seat]:
    game = view.game
    return [seat for seat, player in enumerate(game.seats) if player.alive] if game and not game.ending else []


def _abandoned(view: TableView) -> list[Seat]:
    return [seat for seat in _living(view) if view.members[seat].bot or not view.members[seat].online]
