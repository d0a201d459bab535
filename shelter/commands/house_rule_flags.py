"""A flag for each house rule, made from its record."""

import argparse
from typing import Any

from shelter.rules.house_rules import HOUSE_RULES, HouseRule, Kind
from shelter.rules.pack import Pack


class BadFlag(ValueError):
    pass


def add_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("house rules").add_argument
    for rule in HOUSE_RULES.values():
        text = f"{rule.summary}, {_allowed(rule)}" if rule.values else rule.summary
        match rule.kind:
            case Kind.SWITCH:
                add(_flag(rule), action="store_true", default=None, help=text)
            case Kind.SECONDS | Kind.NUMBER:
                add(_flag(rule), type=int, metavar="N", help=text)
            case Kind.ONE_OF:
                add(_flag(rule), metavar="ID", help=text)
            case Kind.SOME_OF:
                add(_flag(rule), nargs="+", action="extend", metavar="ID", help=text)


def chosen_rules(args: argparse.Namespace, pack: Pack) -> dict[str, Any]:
    """Fields of `Options`. Raises `BadFlag`, which says what the flag may be."""
    in_pack = {
        "catastrophe": [each.id for each in pack.catastrophes if not (args.family and each.mature)],
        "extra_traits": [str(trait) for trait in pack.extra_traits],
    }
    chosen = {}
    for name, rule in HOUSE_RULES.items():
        if (value := getattr(args, name, None)) is None:
            continue
        if rule.kind is Kind.SOME_OF:
            value = tuple(dict.fromkeys(each.strip() for listed in value for each in listed.split(",")))
        if name in in_pack and not set(value if rule.kind is Kind.SOME_OF else [value]) <= set(in_pack[name]):
            raise BadFlag(f"{_flag(rule)} must be among: {', '.join(in_pack[name])}.")
        if not rule.accepts(value):
            raise BadFlag(f"{_flag(rule)} must be {_allowed(rule) if rule.values else f'{rule.most} at most'}.")
        chosen[name] = value
    return chosen


def _flag(rule: HouseRule) -> str:
    return "--" + rule.name.replace("_", "-")


def _allowed(rule: HouseRule) -> str:
    values = rule.values
    return f"from {values[0]} to {values[-1]}" if isinstance(values, range) else "among: " + ", ".join(map(str, values))
