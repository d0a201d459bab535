"""House rules in words, for the lobby, the briefing and the rules page."""

from shelter.i18n.translator import Translator
from shelter.narration.item import Item
from shelter.narration.phrases import trait_name
from shelter.rules.house_rules import HouseRule, Kind, rules_in_force
from shelter.rules.options import Options
from shelter.rules.pack import Catastrophe, Trait


def rule_name(rule: HouseRule, t: Translator) -> str:
    return t(f"house-{rule.name}")


def rule_text(rule: HouseRule, t: Translator) -> str:
    """What the rule does, whatever its value."""
    bounds = {"least": rule.values[0], "most": rule.values[-1]} if rule.kind is Kind.SECONDS else {}
    return t(f"house-{rule.name}-text", **bounds)


def rule_items(options: Options, catastrophe: Catastrophe | None, t: Translator) -> list[Item]:
    """The rules in force, each with its value. `catastrophe` is the chosen one, if the table's pack has it."""
    return [
        Item(_value_text(rule, options, catastrophe, t), "settings", rule_name(rule, t), rule.kind.name.lower())
        for rule in rules_in_force(options)
    ]


def _value_text(rule: HouseRule, options: Options, catastrophe: Catastrophe | None, t: Translator) -> str:
    value = rule.value(options)
    if isinstance(value, tuple):
        return ", ".join(t(f"card-{each}") if rule.values else trait_name(Trait(each), t) for each in value)
    match rule.kind:
        case Kind.SWITCH:
            return rule_text(rule, t)
        case Kind.SECONDS:
            return t("seconds", count=str(value))
        case Kind.ONE_OF if rule.values:
            return t(f"house-{rule.name}-{value}-text")
        case Kind.ONE_OF:
            return t.of(catastrophe.title) if catastrophe else t("not-on-offer")
        case _:
            return str(value)
