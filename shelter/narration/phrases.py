"""Pieces of a game in words, where more than one screen shows them."""

from functools import lru_cache

from shelter.i18n.translator import Translator
from shelter.narration.item import Item
from shelter.rules.action_cards import ACTION_CARDS
from shelter.rules.epilogue import vital_skills
from shelter.rules.model import Bunker, Goal, Hand
from shelter.rules.pack import OwnAction, Trait
from shelter.rules.traits import OWN, in_order
from shelter.rules.view import View
from shelter.state.view import TableView


def trait_name(trait: Trait, t: Translator) -> str:
    return trait.own_name or t(f"trait-{trait}")


def trait_hint(trait: Trait, t: Translator) -> str:
    return t(f"trait-{OWN if trait.own_name else trait}-text")


def trait_items(hand: Hand, t: Translator) -> tuple[Item, ...]:
    return tuple([_trait_item(trait, t.of(hand[trait].text), t) for trait in in_order(hand)])


@lru_cache(maxsize=8192)
def _trait_item(trait: Trait, text: str, t: Translator) -> Item:
    return Item(text, trait.kind, trait_name(trait, t))


def open_traits(view: TableView, t: Translator) -> list[tuple[Item, ...]]:
    """By seat."""
    return [trait_items(player.open, t) for player in view.game.seats] if view.game else []


def action_name(card: str, own: OwnAction | None, t: Translator) -> str:
    return t.of(own.title) if own else t(f"card-{card}")


def action_text(card: str, own: OwnAction | None, t: Translator) -> str:
    """Under an own card's words comes what the game will really do, if it does anything."""
    written = [t.of(own.text)] if own and own.text else []
    return "\n".join([*written, t(f"card-{card}-text")] if card in ACTION_CARDS else written)


def action_item(
    card: str, t: Translator, label: str | None = None, kind: str | None = None, own: OwnAction | None = None
) -> Item:
    return Item(action_text(card, own, t), "action", label or action_name(card, own, t), kind)


def event_item(event: str, t: Translator) -> Item:
    return Item(t(f"event-{event}-text"), "event", t("event-named", event=t(f"event-{event}")), "event")


def goal_text(goal: Goal, names: list[str], t: Translator) -> str:
    name = "" if goal.target is None else names[goal.target]
    return t(f"goal-{goal.kind}", name=name, trait=t(f"trait-{goal.trait}") if goal.trait else "")


def term_text(bunker: Bunker, t: Translator) -> str:
    years, months = divmod(bunker.months, 12)
    return t("term-months", count=bunker.months) if months else t("term-years", count=years)


def bunker_items(game: View, t: Translator) -> tuple[Item, ...]:
    bunker = game.bunker
    always = sorted(vital_skills(game.catastrophe).difference(game.catastrophe.needs))
    needs = ", ".join(t(f"tag-{skill}") for skill in (*game.catastrophe.needs, *always))
    return (
        Item(t("bunker-seats-text", seats=bunker.seats, players=len(game.seats)), "seats", t("bunker-seats")),
        Item(term_text(bunker, t), "term", t("bunker-term")),
        Item(needs, "profession", t("bunker-needs"), "wide"),
        *(Item(t.of(feature.text), "feature", None, "wide") for feature in bunker.features),
        *([Item(t("bunker-traitor"), "traitor", None, "danger")] if game.options.traitor else []),
    )
