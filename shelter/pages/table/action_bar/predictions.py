"""What the eliminated and the spectators do: predict, and take over from a bot."""

from shelter.i18n.translator import Translator
from shelter.pages.table.action_bar.steps import Ask, Choice, Step, Submit, cancel
from shelter.rules.pack import Trait, Verdict
from shelter.rules.view import View
from shelter.state.player_commands import Predict
from shelter.state.predictions import is_on_sidelines, takes_bets
from shelter.state.seat_commands import TakeOver
from shelter.state.view import TableView


def sidelines_step(view: TableView, game: View, t: Translator) -> Step:
    forecast, guesses, buttons = view.forecast, [], []
    if forecast and forecast.next_out is not None:
        guesses.append(t("guess-next-out", name=view.members[forecast.next_out].name))
    if forecast and forecast.fate:
        guesses.append(t("guess-fate", verdict=t(f"fate-{forecast.fate}")))
    if takes_bets(game):
        buttons.append(Choice(t("predict-next-out"), Ask(_who_leaves), "predict-next-out"))
    buttons.append(Choice(t("predict-fate"), Ask(_what_fate), "predict-fate"))
    if view.can_take_over:
        buttons.append(Choice(t("take-over"), Ask(_which_seat), "take-over", style="btn-primary"))
    prompt = t(
        "step-watching" if view.seat is None else "step-out-with-vote" if view.seat in game.voters else "step-out"
    )
    return Step(prompt, " · ".join(guesses) or t("step-predict-hint"), buttons=tuple(buttons))


def _who_leaves(view: TableView, t: Translator) -> Step | None:
    if view.game is None or not takes_bets(view.game) or not is_on_sidelines(view):
        return None
    options = tuple(
        Choice(view.members[seat].name, Submit(Predict(next_out=seat), in_any_phase=True), "guess")
        for seat, player in enumerate(view.game.seats)
        if player.alive
    )
    return Step(t("ask-next-out"), None, options, (cancel(t),))


def _what_fate(view: TableView, t: Translator) -> Step | None:
    options = tuple(
        Choice(t(f"fate-{fate}"), Submit(Predict(fate=fate), in_any_phase=True), "guess") for fate in Verdict
    )
    return Step(t("ask-fate"), None, options, (cancel(t),)) if is_on_sidelines(view) else None


def _which_seat(view: TableView, t: Translator) -> Step | None:
    if view.game is None or not view.can_take_over:
        return None
    options = []
    for seat in view.can_take_over:
        profession = view.game.seats[seat].open.get(Trait.PROFESSION)
        take = Submit(TakeOver(seat), in_any_phase=True)
        options.append(
            Choice(view.members[seat].name, take, "free-seat", None, t.of(profession.text) if profession else None)
        )
    return Step(t("ask-seat"), None, tuple(options), (cancel(t),))
