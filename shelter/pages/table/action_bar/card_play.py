"""Playing an action card. The picker is built from the legal plays in the view, so a new card needs nothing here."""

from msgspec import Struct
from msgspec.structs import replace

from shelter.i18n.translator import Translator
from shelter.narration.phrases import action_name, action_text, trait_name
from shelter.pages.table.action_bar.steps import Ask, Choice, Step, Submit, cancel
from shelter.pages.table.session import TableSession
from shelter.rules.pack import Trait
from shelter.rules.phases import Seat
from shelter.rules.traits import in_order
from shelter.rules.view import Own
from shelter.state.player_commands import Play
from shelter.state.view import TableView


def play_button(own: Own, t: Translator) -> tuple[Choice, ...]:
    """It does not name the card, since a neighbour may be looking."""
    if not (playable := own.playable):
        return ()
    which = next(iter(playable)) if len(playable) == 1 else None
    return (Choice(t("play-card"), Ask(PlayCard(card=which)), "play-card", "action"),)


class PlayCard(Struct, frozen=True):
    """What has been chosen so far."""

    target: Seat | None = None
    traits: tuple[Trait, ...] = ()
    card: int | None = 0

    def __call__(self, view: TableView, t: Translator) -> Step | None:
        own = view.game.own if view.game else None
        if own is None or not own.playable:
            return None
        if self.card is None:
            return Step(t("pick-card"), None, tuple(_card_choice(own, each, t) for each in own.playable), (cancel(t),))
        if (legal := own.playable.get(self.card)) is None:
            return None
        held = own.secrets.actions[self.card]
        card, text = action_name(held.effect, held.own, t), action_text(held.effect, held.own, t)
        if legal.targets and self.target not in legal.targets:
            targets = tuple(
                Choice(view.members[seat].name, Ask(replace(self, target=seat)), "target") for seat in legal.targets
            )
            return Step(t("pick-target", card=card), text, targets, (cancel(t),))
        closed = own.secrets.closed
        picked = tuple(trait for trait in self.traits if trait in closed)[: legal.traits]
        if len(picked) < legal.traits:
            traits = tuple(
                Choice(trait_name(each, t), PickTrait(each), "pick-trait", each.kind, t.of(closed[each].text))
                for each in in_order(closed)
                if each not in picked
            )
            return Step(t("pick-traits", card=card, count=legal.traits - len(picked)), text, traits, (cancel(t),))
        chosen = [
            *([] if self.target is None else [view.members[self.target].name]),
            *(trait_name(each, t) for each in picked),
        ]
        play = Choice(
            t("play-it"), Submit(Play(self.target, picked, self.card)), "confirm", "action", style="btn-primary"
        )
        return Step(f"{card}: {', '.join(chosen)}" if chosen else card, text, buttons=(cancel(t), play))


class PickTrait(Struct, frozen=True):
    """It is the same whatever has been picked, so its button lasts for a second tap that is already on its way."""

    trait: Trait

    async def __call__(self, session: TableSession, moment: str) -> None:
        if isinstance(so_far := session.question, PlayCard):
            await Ask(replace(so_far, traits=(*so_far.traits, self.trait)))(session, moment)


def _card_choice(own: Own, which: int, t: Translator) -> Choice:
    held = own.secrets.actions[which]
    return Choice(action_name(held.effect, held.own, t), Ask(PlayCard(card=which)), "pick-card", "action")
