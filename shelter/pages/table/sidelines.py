"""What the eliminated and the spectators do: predict, and take over from a bot."""

from shelter.pages.table.steps import Ask, Choice, Step, Submit, cancel
from shelter.pages.wording import Wording
from shelter.rules.pack import Trait, Verdict
from shelter.rules.view import View
from shelter.state.playing import Predict
from shelter.state.seating import TakeOver
from shelter.state.view import TableView

BETS_CLOSED = ("vote", "justification", "final-vote")


def is_on_sidelines(view: TableView) -> bool:
    game = view.game
    if game is None or game.ending:
        return False
    return view.seat is None or not (game.seats[view.seat].alive or game.speaker == view.seat)


def sidelines_step(view: TableView, game: View, t: Wording) -> Step:
    forecast, guesses, buttons = view.forecast, [], []
    if forecast and forecast.next_out is not None:
        guesses.append(t("guess-next-out", name=view.members[forecast.next_out].name))
    if forecast and forecast.fate:
        guesses.append(t("guess-fate", verdict=t(f"fate-{forecast.fate}")))
    if _takes_bets(game):
        buttons.append(Choice(t("predict-next-out"), Ask(_who_leaves), "predict-next-out"))
    buttons.append(Choice(t("predict-fate"), Ask(_what_fate), "predict-fate"))
    if view.can_take_over:
        buttons.append(Choice(t("take-over"), Ask(_which_seat), "take-over", style="btn-primary"))
    prompt = t("step-watching" if view.seat is None else "step-out")
    return Step(prompt, " · ".join(guesses) or t("step-predict-hint"), buttons=tuple(buttons))


def _takes_bets(game: View) -> bool:
    return game.phase not in BETS_CLOSED and sum(player.alive for player in game.seats) > game.bunker.seats


def _who_leaves(view: TableView, t: Wording) -> Step | None:
    if view.game is None or not _takes_bets(view.game) or not is_on_sidelines(view):
        return None
    options = tuple(
        Choice(view.members[seat].name, Submit(Predict(next_out=seat), in_any_phase=True), "guess")
        for seat, player in enumerate(view.game.seats)
        if player.alive
    )
    return Step(t("ask-next-out"), None, options, (cancel(t),))


def _what_fate(view: TableView, t: Wording) -> Step | None:
    options = tuple(
        Choice(t(f"fate-{fate}"), Submit(Predict(fate=fate), in_any_phase=True), "guess") for fate in Verdict
    )
    return Step(t("ask-fate"), None, options, (cancel(t),)) if is_on_sidelines(view) else None


def _which_seat(view: TableView, t: Wording) -> Step | None:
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
