"""How each player fared, with all that they held, and how well the onlookers guessed."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from shelter.narration.epilogue.finished_game import Finished
from shelter.narration.item import Item
from shelter.narration.phrases import action_name, action_text, goal_text, trait_items
from shelter.rules.outcome import Result
from shelter.rules.phases import Seat
from shelter.state.model import Forecast


class PlayerResult(Struct, frozen=True):
    name: str
    result: Result
    title: str
    standing: str
    """Where they ended, and their role."""
    inside: bool
    traitor: bool
    cards: tuple[Item, ...]


class OwnResult(Struct, frozen=True):
    seat: Seat
    title: str
    reason: str
    goal: Item | None


class Award(Struct, frozen=True):
    label: str
    text: str
    icon: str
    seats: tuple[Seat, ...]


def player_result(finished: Finished, seat: Seat) -> PlayerResult:
    t, player, secrets = finished.t, finished.game.seats[seat], finished.ending.secrets[seat]
    result = finished.ending.outcome.results[seat]
    place = t("badge-inside" if player.alive else "badge-quit" if player.quit else "badge-out")
    standing = f"{place} · {t('role-traitor').lower()}" if secrets.traitor else place
    cards = (*trait_items(player.open | secrets.closed, t), *_actions(finished, seat), *_goal(finished, seat))
    name = finished.names[seat]
    return PlayerResult(name, result, t(f"result-{result}"), standing, player.alive, secrets.traitor, cards)


def own_result(finished: Finished, seat: Seat) -> OwnResult:
    player, result = finished.game.seats[seat], finished.ending.outcome.results[seat]
    if player.quit:
        reason = "quit"
    elif finished.ending.secrets[seat].traitor:
        reason = f"traitor-{result}"
    else:
        reason = f"{'inside' if player.alive else 'outside'}-{result}"
    t = finished.t
    return OwnResult(seat, t(f"own-{result}"), t(f"own-{reason}"), next(_goal(finished, seat), None))


def forecast_scores(finished: Finished, forecasts: Sequence[Forecast]) -> list[Item]:
    """A point for each right guess. The best come first, and of equals those who needed fewer tries."""
    t, verdict = finished.t, finished.score.verdict

    def points(forecast: Forecast) -> int:
        return forecast.right + (forecast.fate is verdict)

    def item(forecast: Forecast) -> Item:
        parts = [t("forecast-exits", right=forecast.right, guessed=forecast.guessed)] if forecast.guessed else []
        if forecast.fate:
            parts.append(t("forecast-fate-right" if forecast.fate is verdict else "forecast-fate-wrong"))
        return Item(" ".join(parts), "eye", t("forecast-points", name=forecast.name, points=points(forecast)))

    judged = [forecast for forecast in forecasts if forecast.guessed or forecast.fate]
    return [item(forecast) for forecast in sorted(judged, key=lambda each: (-points(each), each.guessed))]


def _actions(finished: Finished, seat: Seat) -> Iterator[Item]:
    t = finished.t
    for action in finished.ending.secrets[seat].actions:
        label = t("result-card-played" if action.played else "result-card-kept")
        card = action.effect, action.own
        yield Item(action_name(*card, t), "action", label, "secret", action_text(*card, t))


def _goal(finished: Finished, seat: Seat) -> Iterator[Item]:
    t, secrets, met = finished.t, finished.ending.secrets[seat], finished.ending.outcome.goals_met[seat]
    label, kind = (t("result-goal-met"), "met") if met else (t("result-goal-missed"), "missed")
    if secrets.traitor:
        yield Item(t("goal-traitor"), "traitor", label, kind)
    elif secrets.goal:
        yield Item(goal_text(secrets.goal, finished.names, t), "goal", label, kind)
