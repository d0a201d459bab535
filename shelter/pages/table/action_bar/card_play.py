"""Playing my action card. The picker is built from the legal plays in the view, so a new card needs nothing here."""

from dataclasses import dataclass, replace

from shelter.i18n.translator import Translator
from shelter.narration.phrases import action_name, action_text, trait_name
from shelter.pages.table.action_bar.steps import Ask, Choice, Step, Submit, cancel
from shelter.rules.pack import Trait
from shelter.rules.phases import Seat
from shelter.rules.playing import Playable
from shelter.rules.traits import in_order
from shelter.rules.view import Own
from shelter.state.player_commands import Play
from shelter.state.view import TableView


def play_button(own: Own, t: Translator) -> tuple[Choice, ...]:
    """It does not name the card, since a neighbour may be looking."""
    playable = isinstance(own.can_play, Playable)
    return (Choice(t("play-card"), Ask(PlayCard()), "play-card", "action"),) if playable else ()


@dataclass(frozen=True)
class PlayCard:
    """What has been chosen so far."""

    target: Seat | None = None
    traits: tuple[Trait, ...] = ()

    def __call__(self, view: TableView, t: Translator) -> Step | None:
        own = view.game.own if view.game else None
        if own is None or not isinstance(legal := own.can_play, Playable):
            return None
        held = str(own.secrets.action), own.secrets.own_action
        card, text = action_name(*held, t), action_text(*held, t)
        if legal.targets and self.target not in legal.targets:
            targets = tuple(
                Choice(view.members[seat].name, Ask(replace(self, target=seat)), "target") for seat in legal.targets
            )
            return Step(t("pick-target", card=card), text, targets, (cancel(t),))
        closed = own.secrets.closed
        picked = tuple(trait for trait in self.traits if trait in closed)[: legal.traits]
        if len(picked) < legal.traits:
            traits = tuple(
                Choice(
                    trait_name(each, t),
                    Ask(replace(self, traits=(*picked, each))),
                    "pick-trait",
                    each.kind,
                    t.of(closed[each].text),
                )
                for each in in_order(closed)
                if each not in picked
            )
            return Step(t("pick-traits", card=card, count=legal.traits - len(picked)), text, traits, (cancel(t),))
        chosen = [
            *([] if self.target is None else [view.members[self.target].name]),
            *(trait_name(each, t) for each in picked),
        ]
        play = Choice(t("play-it"), Submit(Play(self.target, picked)), "confirm", "action", style="btn-primary")
        return Step(f"{card}: {', '.join(chosen)}" if chosen else card, text, buttons=(cancel(t), play))
