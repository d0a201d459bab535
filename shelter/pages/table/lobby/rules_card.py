"""The host's folded card with every rule of the game."""

from shelter.i18n.translator import Translator
from shelter.narration.house_rules import rule_name
from shelter.pages.components import Node
from shelter.pages.table.lobby.folded_card import folded_card
from shelter.pages.table.lobby.rule_controls import rule_control
from shelter.pages.table.lobby.switches import option_picker, option_switch
from shelter.pages.table.session import TableSession
from shelter.rules.house_rules import HOUSE_RULES, HouseRule, Kind, rules_in_force
from shelter.rules.options import DISCUSSION_CHOICES, SPEECH_CHOICES, Options

SWITCHES = ("open_votes", "justification", "events", "goals", "traitor", "family")
CLOCKS = tuple(name for name, rule in HOUSE_RULES.items() if rule.kind is Kind.SECONDS)
CARDS = ("extra_traits", "two_cards", "cards_off")
ELSEWHERE = ("order", "audience_vote")
"""These stand beside the seats and the watch link."""
THE_REST = tuple(name for name in HOUSE_RULES if name not in ("no_clocks", *CLOCKS, *CARDS, *ELSEWHERE))


def rules_card(session: TableSession) -> None:
    t = session.t
    with folded_card(session, "rules", lambda view: _changes(view.options, t) or t("fold-rules-text")):
        for option in SWITCHES:
            option_switch(session, option)
        Node("h3", "", t("house-rules"))
        _controls(session, THE_REST)
        Node("h3", "", t("rules-card-clocks"))
        _controls(session, ("no_clocks",))
        session.when(lambda view: not view.options.no_clocks or None, lambda _: _clocks(session))
        Node("h3", "", t("rules-card-cards"))
        _controls(session, CARDS)
        session.page.link(t("rules"), "/rules#house-rules", data_icon="help", target="_blank")


def _controls(session: TableSession, names: tuple[str, ...]) -> None:
    for name in names:
        rule_control(session, HOUSE_RULES[name])


def _clocks(session: TableSession) -> Node:
    with Node("div", "contents") as clocks:
        _usual_lengths(session, HOUSE_RULES["speech"], SPEECH_CHOICES)
        _usual_lengths(session, HOUSE_RULES["discussion"], DISCUSSION_CHOICES)
        with Node("div", "fields", role="group", aria_label=session.t("any-length")):
            Node("span", "picker-label", session.t("any-length"))
            _controls(session, CLOCKS)
    return clocks


def _usual_lengths(session: TableSession, rule: HouseRule, choices: tuple[int, ...]) -> None:
    labels = {each: session.t("seconds", count=each) for each in choices}
    session.when(lambda view: rule.applies(view.options) or None, lambda _: option_picker(session, rule.name, labels))


def _changes(options: Options, t: Translator) -> str:
    """What differs from the usual game. It may be left from an earlier evening, so the folded card shows it."""
    usual, changes = Options(options.mode), []
    for name in SWITCHES:
        if (on := getattr(options, name)) != getattr(usual, name):
            words = t(f"setting-{name.replace('_', '-')}")
            changes.append(words if on else t("switched-off", setting=words))
    if not options.no_clocks and timing(options, t) != timing(usual, t):
        changes.append(timing(options, t))
    house_rules = (rule for rule in rules_in_force(options) if not rule.usual and rule.name not in ELSEWHERE)
    for rule in house_rules:
        value = str(rule.value(options))
        figure = {Kind.SECONDS: t("seconds", count=value), Kind.NUMBER: value}.get(rule.kind)
        changes.append(f"{rule_name(rule, t)}: {figure}" if figure else rule_name(rule, t))
    return " · ".join(changes)


def timing(options: Options, t: Translator) -> str:
    return t("plan-timing-text", speech=options.speech_seconds, discussion=options.discussion_seconds)
