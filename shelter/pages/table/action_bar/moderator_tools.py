"""The moderator's action bar. Its pickers are built from the acts in the view, so they offer only what will work."""

from dataclasses import dataclass
from typing import TypeVar

from shelter.i18n.translator import Translator
from shelter.narration.phrases import trait_name
from shelter.pages.table.action_bar.move_on import MoveOn, progress
from shelter.pages.table.action_bar.steps import Action, Ask, Choice, Confirm, Step, Submit, cancel
from shelter.rules.clock import HeldBy
from shelter.rules.moderator_acts import Act, DealAction, DealTrait, GiveFloor, OpenVote, Reinstate, SetSeats
from shelter.rules.phases import Seat
from shelter.rules.view import View
from shelter.state.host_commands import Pause, SkipPhase
from shelter.state.moderator import Intervene
from shelter.state.view import TableView

Kind = TypeVar("Kind")


def moderator_step(view: TableView, game: View, t: Translator) -> Step:
    if game.awaits_moderator:
        close = Choice(t("close-doors"), Submit(SkipPhase()), "close-doors", "door", style="btn-primary")
        undo, buttons = tuple(_undo(view, t)), (_pause(game, t), close)
        return Step(t("step-close-doors"), t("step-close-doors-hint"), undo, buttons, urgent=True)
    if HeldBy.HOST in game.clock.holds:
        prompt = t("step-paused")
    elif game.speaker is not None:
        prompt = t("step-listen", name=view.members[game.speaker].name)
    else:
        prompt = progress(game, t)
    tools = Choice(t("intervene"), Ask(_tools), "intervene", style="btn-primary")
    # A ballot closed by a slip of the thumb could put someone out.
    skip = Ask(MoveOn(view.moment)) if game.phase.endswith("vote") else Submit(SkipPhase())
    return Step(prompt, buttons=(_pause(game, t), Choice(t("next-phase"), skip, "move-on", "skip"), tools))


def _pause(game: View, t: Translator) -> Choice:
    if HeldBy.HOST in game.clock.holds:
        return Choice(t("unhold"), Submit(Pause(False), in_any_phase=True), "resume", "play")
    return Choice(t("pause"), Submit(Pause(True), in_any_phase=True), "hold", "pause")


def _tools(view: TableView, t: Translator) -> Step | None:
    options = []
    if _offered(view, GiveFloor):
        options.append(Choice(t("give-floor"), Ask(_who_speaks), "give-floor", "host"))
    if _offered(view, OpenVote):
        vote = _confirmed(OpenVote(), t("ask-open-vote"), t("open-vote"), t("ask-open-vote-hint"))
        options.append(Choice(t("open-vote"), vote, "open-vote", "vote"))
    if _who_gets_a_card(view, t):
        options.append(Choice(t("deal-card"), Ask(_who_gets_a_card), "deal-card", "action"))
    if _offered(view, SetSeats):
        options.append(Choice(t("set-seats"), Ask(_how_many_seats), "set-seats", "seats"))
    options += _undo(view, t)
    return Step(t("ask-intervene"), t("ask-intervene-hint"), tuple(options), (cancel(t),)) if options else None


def _undo(view: TableView, t: Translator) -> list[Choice]:
    choices = []
    for act in _offered(view, Reinstate):
        name = view.members[act.seat].name
        undo = _confirmed(act, t("ask-reinstate", name=name), t("reinstate-confirm"), t("ask-reinstate-hint"))
        choices.append(Choice(t("reinstate"), undo, "reinstate", "back", name))
    return choices


def _who_speaks(view: TableView, t: Translator) -> Step | None:
    options = tuple(Choice(view.members[act.seat].name, _at_once(act), "target") for act in _offered(view, GiveFloor))
    return Step(t("ask-give-floor"), t("ask-give-floor-hint"), options, (cancel(t),)) if options else None


def _who_gets_a_card(view: TableView, t: Translator) -> Step | None:
    seats = sorted({act.seat for act in view.acts if isinstance(act, DealTrait | DealAction)})
    options = tuple(Choice(view.members[seat].name, Ask(WhichCard(seat)), "target") for seat in seats)
    return Step(t("ask-deal-card"), None, options, (cancel(t),)) if options else None


@dataclass(frozen=True)
class WhichCard:
    seat: Seat

    def __call__(self, view: TableView, t: Translator) -> Step | None:
        def choice(act: Act, card: str, icon: str, hint: str) -> Choice:
            return Choice(card, _confirmed(act, t("ask-deal", name=name, card=card), t("deal"), hint), "new-card", icon)

        traits = [act for act in _offered(view, DealTrait) if act.seat == self.seat]
        has_action = DealAction(self.seat) in view.acts
        if not (traits or has_action):
            return None
        name, hint = view.members[self.seat].name, None if has_action else t("no-spare-actions")
        options = [choice(act, trait_name(act.trait, t), act.trait.kind, t("ask-deal-trait-hint")) for act in traits]
        if has_action:
            options.append(choice(DealAction(self.seat), t("deal-action"), "action", t("ask-deal-action-hint")))
        return Step(t("ask-which-card", name=name), hint, tuple(options), (cancel(t),))


def _how_many_seats(view: TableView, t: Translator) -> Step | None:
    if view.game is None or not (acts := _offered(view, SetSeats)):
        return None
    living = sum(player.alive for player in view.game.seats)

    def action(act: SetSeats) -> Action:
        # Not in any phase: by the next, this many seats may be enough to end the game.
        change = Submit(Intervene(act))
        return change if act.seats < living else Ask(Confirm(t("ask-all-inside"), t("close-doors"), change))

    options = tuple(Choice(str(act.seats), action(act), "seat-count") for act in acts)
    hint = t("ask-set-seats-hint", seats=view.game.bunker.seats, living=living)
    return Step(t("ask-set-seats"), hint, options, (cancel(t),))


def _offered(view: TableView, kind: type[Kind]) -> list[Kind]:
    return [act for act in view.acts if isinstance(act, kind)]


def _at_once(act: Act) -> Action:
    return Submit(Intervene(act), in_any_phase=True)


@dataclass(frozen=True)
class ConfirmAct:
    """It lapses when the act does."""

    act: Act
    confirm: Confirm

    def __call__(self, view: TableView, t: Translator) -> Step | None:
        return self.confirm(view, t) if self.act in view.acts else None


def _confirmed(act: Act, prompt: str, label: str, hint: str) -> Action:
    return Ask(ConfirmAct(act, Confirm(prompt, label, _at_once(act), hint)))
