"""My traits, action cards and goal, and what my card has found out."""

from collections.abc import Iterator

from msgspec import Struct

from shelter.i18n.translator import Translator
from shelter.narration.phrases import action_item, action_name, goal_text, trait_hint, trait_items, trait_name
from shelter.pages.components import Item, Node
from shelter.pages.table.panels.panel import panel
from shelter.pages.table.session import TableSession
from shelter.rules.model import SeenHand
from shelter.rules.pack import Card, Trait
from shelter.rules.traits import in_order
from shelter.rules.view import SeatView, Secrets
from shelter.state.view import TableView


class MyCard(Node, component="my_card.js"):
    """Three lists, fed by this page's own values."""


class CardModel(Struct):
    learned: tuple[Item, ...] = ()
    traits: tuple[Item, ...] = ()
    plans: tuple[Item, ...] = ()


def card_panel(session: TableSession) -> None:
    t = session.t
    drawn: object = None
    with panel("card", t("my-card"), t) as body:
        MyCard()

    def draw(view: TableView) -> None:
        nonlocal drawn
        before, drawn = drawn, (mine := _mine(view), view.names)
        if drawn == before:
            return
        if not mine:
            session.updates.put("card", CardModel())
            return
        seat, secrets = mine
        hand = seat.open | secrets.closed
        traits = tuple([_trait(trait, hand[trait], t, is_open=trait in seat.open) for trait in in_order(hand)])
        learned, plans = _learned(secrets, view.names, t), _plans(secrets, view.names, t)
        session.updates.put("card", CardModel(tuple(learned), traits, tuple(plans)))

    session.follow(body, draw)


def _mine(view: TableView) -> tuple[SeatView, Secrets] | None:
    game = view.game
    return (game.seats[game.own.seat], game.own.secrets) if game and game.own else None


def _trait(trait: Trait, card: Card, t: Translator, *, is_open: bool) -> Item:
    label = t("my-trait-open" if is_open else "my-trait-closed", trait=trait_name(trait, t))
    hint = trait_hint(trait, t)
    if card.tags:
        hint += " " + t("my-trait-counts", tags=", ".join(t(f"tag-{tag}") for tag in card.tags))
    return Item(t.of(card.text), trait.kind, label, "open" if is_open else "closed", hint)


def _plans(secrets: Secrets, names: list[str], t: Translator) -> Iterator[Item]:
    for action in secrets.actions:
        label = t("my-action-played" if action.played else "my-action", card=action_name(action.effect, action.own, t))
        card = action_item(action.effect, t, label, "spent" if action.played else None, action.own)
        yield card._replace(hint=t("my-action-spent-text" if action.played else "my-action-text"))
    if secrets.traitor:
        yield Item(t("goal-traitor"), "traitor", t("my-traitor"), "danger", t("my-traitor-text"))
    elif secrets.goal:
        yield Item(goal_text(secrets.goal, names, t), "goal", t("my-goal"), None, t("my-goal-text"))


def _learned(secrets: Secrets, names: list[str], t: Translator) -> Iterator[Item]:
    for seen in secrets.learned:
        name = names[seen.seat]
        if isinstance(seen, SeenHand):
            lines = (f"{each.label}: {each.text}" for each in trait_items(seen.hand, t))
            yield Item("\n".join(lines), "eye", t("learned-hand", name=name), "event")
        else:
            label = t("learned-action", name=name, card=action_name(seen.action, seen.own, t))
            yield action_item(seen.action, t, label, "event", seen.own)
