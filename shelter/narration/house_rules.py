"""House rules in words, for the lobby, the briefing and the rules page."""

from collections.abc import Callable

from shelter.i18n.translator import Translator
from shelter.narration.item import Item
from shelter.rules.house_rules import HouseRule, Kind, rules_in_force
from shelter.rules.options import Options


def rule_name(rule: HouseRule, t: Translator) -> str:
    return t(f"house-{rule.name}")


def rule_text(rule: HouseRule, t: Translator) -> str:
    """What the rule does, whatever its value."""
    bounds = {"least": rule.values[0], "most": rule.values[-1]} if rule.kind is Kind.SECONDS else {}
    return t(f"house-{rule.name}-text", **bounds)


def rule_items(options: Options, t: Translator, name_of: Callable[[str, str], str]) -> list[Item]:
    """The rules in force, each with its value. `name_of(rule, id)` words an id that comes from the table's pack."""
    return [
        Item(_value_text(rule, options, t, name_of), "settings", rule_name(rule, t), "wide")
        for rule in rules_in_force(options)
    ]


def _value_text(rule: HouseRule, options: Options, t: Translator, name_of: Callable[[str, str], str]) -> str:
    value = rule.value(options)
    if isinstance(value, tuple):
        return ", ".join(t(f"card-{each}") if rule.values else name_of(rule.name, each) for each in value)
    match rule.kind:
        case Kind.SWITCH:
            return rule_text(rule, t)
        case Kind.SECONDS:
            return t("seconds", count=str(value))
        case Kind.ONE_OF:
            return t(f"house-{rule.name}-{value}-text") if rule.values else name_of(rule.name, str(value))
        case _:
            return str(value)
