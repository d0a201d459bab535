"""House rules drawn at random from their registry, so that a new one is covered without an edit here."""

from shelter.packs import builtin_pack, combine, read_lines
from shelter.rules.house_rules import HOUSE_RULES, Kind

CHANCE = 0.4
OWN_TRAIT = "\n".join(["Power (new trait):", *(f"Power {number} #food" for number in range(30))])
PACK = combine(builtin_pack(), read_lines(OWN_TRAIT), replace=False)


def random_rules(players, dice, chance=CHANCE):
    """Fields of `Options`, for `PACK`. A game with the built-in pack goes without its own trait."""
    return {name: value_of(rule, players, dice) for name, rule in HOUSE_RULES.items() if dice.random() < chance}


def value_of(rule, players, dice):
    in_pack = {
        "catastrophe": [each.id for each in PACK.catastrophes if not each.mature],
        "extra_traits": [str(trait) for trait in PACK.extra_traits],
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
