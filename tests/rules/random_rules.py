"""House rules drawn at random from their registry, so that a new one is covered without an edit here."""

from shelter.packs import builtin_pack
from shelter.rules.house_rules import HOUSE_RULES, Kind

CHANCE = 0.4


def random_rules(players, dice, chance=CHANCE):
    """Fields of `Options`, for the built-in pack."""
    return {name: value_of(rule, players, dice) for name, rule in HOUSE_RULES.items() if dice.random() < chance}


def value_of(rule, players, dice):
    pack = builtin_pack()
    in_pack = {
        "catastrophe": [each.id for each in pack.catastrophes if not each.mature],
        "extra_traits": [str(trait) for trait in pack.extra_traits],
    }
    values = [each for each in rule.values or in_pack.get(rule.name, ()) if each not in (rule.default, *rule.usual)]
    match rule.kind:
        case Kind.SWITCH:
            return True
        case Kind.SOME_OF:
            # Leaving out nearly all is what makes action cards repeat many times over.
            return tuple(dice.sample(values, dice.choice([1, max(1, len(values) - 3), len(values)])))
        case Kind.NUMBER:
            return dice.choice([each for each in values if each < players])
        case _:
            return dice.choice(values)
