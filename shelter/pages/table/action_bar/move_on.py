"""With no clocks only the host can end a phase that somebody is sitting on, so the button for it stays in sight."""

from dataclasses import dataclass

from shelter.i18n.translator import Translator
from shelter.pages.table.action_bar.steps import Ask, Choice, Step, Submit, cancel
from shelter.rules.phases import Seat
from shelter.rules.view import View
from shelter.state.host_commands import SkipPhase
from shelter.state.view import TableView


def move_on_button(view: TableView, t: Translator) -> tuple[Choice, ...]:
    game = view.game
    if not (game and game.clock.endless and view.hosting) or view.moderating or game.ending or game.clock.holds:
        return ()
    # The host's own move comes first. It may be all that the table is waiting for.
    if view.seat in awaited_seats(game):
        return ()
    return (Choice(t("move-on"), Ask(MoveOn(view.moment)), "move-on", "skip", style="move-on"),)


@dataclass(frozen=True)
class MoveOn:
    moment: str

    def __call__(self, view: TableView, t: Translator) -> Step | None:
        game = view.game
        if game is None or view.moment != self.moment:
            return None
        names = ", ".join(view.members[seat].name for seat in awaited_seats(game))
        kind = "speech" if game.speaker is not None else "vote" if game.candidates else game.phase
        confirm = Choice(t("move-on-confirm"), Submit(SkipPhase()), "confirm", "skip", style="btn-primary")
        hint = t("move-on-awaited", names=names) if names else None
        return Step(t(f"move-on-{kind}"), hint, buttons=(cancel(t), confirm), urgent=True)


def progress(game: View, t: Translator) -> str:
    done = len(game.acted)
    return t("progress-voted" if game.candidates else "progress-ready", done=done, of=done + len(awaited_seats(game)))


def awaited_seats(game: View) -> list[Seat]:
    """Who the phase is waiting for."""
    if game.speaker is not None:
        return [game.speaker]
    expected = game.voters if game.candidates else [seat for seat, player in enumerate(game.seats) if player.alive]
    return [seat for seat in expected if seat not in game.acted and not game.seats[seat].away]
