"""The rules, for players."""

from shelter.i18n.translator import Translator
from shelter.narration.house_rules import rule_name, rule_text
from shelter.pages.components import Item, Items, Node
from shelter.pages.context import PageContext
from shelter.rules.action_cards import ACTION_CARDS
from shelter.rules.events import EVENTS
from shelter.rules.house_rules import HOUSE_RULES, HouseRule, Kind

SECTIONS = ("idea", "hand", "round", "vote", "goals", "end", "modes", "absence", "moderator", "audience")


async def rules_page(page: PageContext) -> None:
    t = page.t
    with page.article("/rules", t("rules")):
        for section in SECTIONS:
            Node("h2", "", t(f"rules-{section}"))
            for paragraph in t(f"rules-{section}-text").split("\n"):
                Node("p", "", paragraph)
        Node("h2", "", t("house-rules"), id="house-rules")
        Node("p", "", t("house-rules-text"))
        Items("glossary", house_rule_items(t), text_id="house-rule")
        for kind, icon, ids in (("card", "action", ACTION_CARDS), ("event", "event", EVENTS)):
            Node("h2", "", t(f"rules-{kind}s"))
            Node("p", "", t(f"rules-{kind}s-text"))
            Items("glossary", [Item(t(f"{kind}-{each}-text"), icon, t(f"{kind}-{each}")) for each in ids])


def house_rule_items(t: Translator) -> list[Item]:
    def explained(rule: HouseRule) -> str:
        choices = (f"house-{rule.name}-{each}" for each in rule.values) if rule.kind is Kind.ONE_OF else ()
        return "\n".join([rule_text(rule, t), *(f"{t(each)}. {t(f'{each}-text')}" for each in choices)])

    return [
        Item(explained(rule), "clock" if rule.kind is Kind.SECONDS else "settings", rule_name(rule, t))
        for rule in HOUSE_RULES.values()
    ]
