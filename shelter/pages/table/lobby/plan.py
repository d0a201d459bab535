"""What the settings come to for this many players: the seats, the length and the house rules."""

from collections.abc import Iterator

from msgspec.structs import replace

from shelter.i18n.translator import Translator
from shelter.narration.house_rules import rule_items
from shelter.narration.phrases import trait_name
from shelter.pages.components import Item, Items
from shelter.pages.table.lobby.chosen_pack import catastrophes_on_offer, follow_pack
from shelter.pages.table.lobby.company import company_lines
from shelter.pages.table.lobby.rules_card import SWITCHES, timing
from shelter.pages.table.session import TableSession
from shelter.rules.game_length import likely_minutes
from shelter.rules.options import Mode, Options
from shelter.rules.pack import Pack
from shelter.rules.schedule import plan, seats_for
from shelter.rules.traits import Trait
from shelter.state.view import TableView


def game_plan(session: TableSession) -> None:
    """The host has the rules in a card of their own, and is told here only of those that no longer fit."""
    t = session.t
    outline, rules = Items("plan", text_id="plan"), Items("house-rules", text_id="house-rule")

    def draw(view: TableView, pack: Pack) -> None:
        settings = () if view.hosting else _settings(view, t)
        outline.items = (*_outline(view, t), *settings, *company_lines(view, t))
        rules.items = tuple((_misfits if view.hosting else _house_rules)(view.options, pack, t))

    follow_pack(session, outline, draw)


def _outline(view: TableView, t: Translator) -> Iterator[Item]:
    options = view.options
    players, bots = max(len(view.members), options.fewest_players), sum(each.bot for each in view.members)
    least, most = likely_minutes(options, players, bots)
    untimed = options.no_clocks and options.mode is Mode.QUICK
    yield Item(
        t("plan-quick-untimed" if untimed else f"mode-{options.mode}-text"), "settings", t(f"mode-{options.mode}")
    )
    seats = seats_for(players, options.seats)
    yield Item(t("plan-seats-text", players=players, seats=seats), "seats", t("bunker-seats"))
    yield Item(t("plan-length-text", least=least, most=most), "clock", t("plan-length"))
    yield Item(" · ".join(map(str, plan(options.mode, players, options.seats))), "door", t("plan-leaving"))


def _settings(view: TableView, t: Translator) -> Iterator[Item]:
    options = view.options
    if view.call.television:
        yield Item(t("preset-room-guests"), "tv", t("preset-room"))
    on = [t(f"setting-{name.replace('_', '-')}") for name in SWITCHES if getattr(options, name)]
    if words := on if options.no_clocks else [timing(options, t), *on]:
        yield Item(" · ".join(words), "check", t("settings"))
    if view.pack:
        yield Item(view.pack.names, "action", t("plan-pack"))


def _house_rules(options: Options, pack: Pack, t: Translator) -> list[Item]:
    catastrophe = catastrophes_on_offer(pack, options).get(options.catastrophe or "")
    dealt = tuple(each for each in pack.extra_traits if each in options.extra_traits)
    # The outline names the seats already, chosen or not.
    return rule_items(replace(options, extra_traits=dealt, seats=None), catastrophe, t)


def _misfits(options: Options, pack: Pack, t: Translator) -> Iterator[Item]:
    if options.catastrophe and options.catastrophe not in catastrophes_on_offer(pack, options):
        yield Item(t("refusal-no-such-catastrophe"), "warning", None, "danger")
    for trait in options.extra_traits:
        if trait not in pack.extra_traits:
            yield Item(t("trait-not-on-offer", trait=trait_name(Trait(trait), t)), "warning", None, "danger")
