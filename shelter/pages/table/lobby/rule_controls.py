"""A control for each kind of house rule."""

import re
from collections.abc import Callable
from functools import partial

from shelter.i18n.translator import Translator
from shelter.narration.house_rules import rule_name, rule_text
from shelter.narration.phrases import trait_name
from shelter.pages.components import Button, Node, Rows
from shelter.pages.table.lobby.chosen_pack import catastrophes_on_offer, follow_pack
from shelter.pages.table.lobby.fields import Field
from shelter.pages.table.lobby.switches import switch
from shelter.pages.table.session import TableSession
from shelter.rules.house_rules import HouseRule, Kind
from shelter.rules.pack import Pack
from shelter.rules.traits import Trait
from shelter.state.host_commands import SetOption
from shelter.state.lobby_commands import SetListed
from shelter.state.view import TableView

DURATION = re.compile(r"\s*(?:(\d{1,2}):(?=\d\d\b))?(\d{1,9})\s*")


def rule_control(session: TableSession, rule: HouseRule) -> None:
    """It is in the page only while the rule would do something."""
    session.when(lambda view: rule.applies(view.options) or None, lambda _: CONTROLS[rule.kind](session, rule))


def rule_switch(session: TableSession, rule: HouseRule) -> Node:
    words = rule_name(rule, session.t), rule_text(rule, session.t)
    return switch(session, _testid(rule), lambda view: rule.is_on(view.options), partial(SetOption, rule.name), words)


def read_seconds(typed: str) -> int | None:
    """From `90` or `1:30`."""
    found = DURATION.fullmatch(typed)
    return 60 * int(found[1] or 0) + int(found[2]) if found else None


def _seconds(session: TableSession, rule: HouseRule) -> Node:
    t, page = session.t, session.page

    async def enter(typed: str) -> None:
        if (seconds := read_seconds(typed)) is None or not rule.accepts(seconds):
            page.shell.say(t("bad-seconds", clock=rule_name(rule, t), least=rule.values[0], most=rule.values[-1]))
            return
        with page.refusals():
            await session.submit(SetOption(rule.name, seconds))

    field = Field(rule_name(rule, t), enter, f"{_testid(rule)}-seconds")
    session.follow(field, lambda view: field.props.update(value=str(rule.value(view.options))))
    return field


def _one_of(session: TableSession, rule: HouseRule) -> Node:
    values: dict[str, object] = {}

    async def enter(chosen: str) -> None:
        with session.page.refusals():
            await session.submit(SetOption(rule.name, values.get(chosen, chosen)))

    def draw(view: TableView, pack: Pack) -> None:
        choices = _choices(rule, view, pack, session.t)
        values.update({str(value or ""): value for value in choices})
        listed = [(str(value or ""), words) for value, words in choices.items()]
        field.props.update(value=str(rule.value(view.options) or ""), choices=listed)

    field = Field(rule_name(rule, session.t), enter, _testid(rule))
    follow_pack(session, field, draw)
    return field


def _choices(rule: HouseRule, view: TableView, pack: Pack, t: Translator) -> dict[object, str]:
    """The default first."""
    if rule.kind is Kind.NUMBER:
        return {None: t(f"usual-{rule.name}"), **{each: str(each) for each in rule.values}}
    if rule.values:
        return {each: t(f"house-{rule.name}-{each}") for each in rule.values}
    titles = {key: t.of(each.title) for key, each in catastrophes_on_offer(pack, view.options).items()}
    choices: dict[object, str] = {None: t(f"usual-{rule.name}"), **dict(sorted(titles.items(), key=lambda x: x[1]))}
    choices.setdefault(rule.value(view.options), t("not-on-offer"))
    return choices


def _some_of(session: TableSession, rule: HouseRule) -> Node:
    """Action cards are listed to be left out and traits to be added. Either way, what is in the game is lit."""
    t, cards = session.t, bool(rule.values)

    async def toggle(value: str, _moment: str) -> None:
        listed = _listed(rule, session.view)
        if value not in listed and len(listed) == rule.most:
            session.page.shell.say(t("too-many-extra-traits", most=len(listed)))
            return
        with session.page.refusals():
            await session.submit(SetListed(rule.name, value, value not in listed))

    def chip(value: str) -> Node:
        label = t(f"card-{value}") if cards else trait_name(Trait(value), t)
        control = Button(label, partial(toggle, value), testid=_testid(rule), data_value=value)
        session.follow(
            control, lambda view: control.props.update({"aria-pressed": (value in _listed(rule, view)) != cards})
        )
        return control

    def draw(view: TableView, pack: Pack) -> None:
        # One that the pack no longer has stays until it is taken off.
        chips.rows = (*map(str, rule.values or pack.extra_traits), *_listed(rule, view))

    with Node("div", "picker", role="group", aria_label=t(f"pick-{rule.name}")) as picker:
        Node("span", "picker-label", t(f"pick-{rule.name}"))
        chips = Rows(chip, "div", "chips")
    follow_pack(session, picker, draw)
    return picker


def _listed(rule: HouseRule, view: TableView) -> tuple[str, ...]:
    listed = rule.value(view.options)
    assert isinstance(listed, tuple)
    return listed


def _testid(rule: HouseRule) -> str:
    return rule.name.replace("_", "-")


CONTROLS: dict[Kind, Callable[[TableSession, HouseRule], Node]] = {
    Kind.SWITCH: rule_switch,
    Kind.SECONDS: _seconds,
    Kind.NUMBER: _one_of,
    Kind.ONE_OF: _one_of,
    Kind.SOME_OF: _some_of,
}
