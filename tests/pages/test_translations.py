import re
from pathlib import Path

import pytest
from fluent.runtime import FluentBundle
from fluent.syntax import FluentParser, ast
from fluent.syntax.visitor import Visitor

import shelter
from shelter.i18n.translator import LANGUAGES, LOCALES, Translator, language_for, translator
from shelter.narration.log import log_lines
from shelter.pages.site.rules import SECTIONS
from shelter.pages.table.play.tiles import BADGE_ICONS
from shelter.rules.action_cards import ACTION_CARDS
from shelter.rules.commands import Reason
from shelter.rules.events import EVENTS
from shelter.rules.facts import BallotClosed
from shelter.rules.goals import GOALS
from shelter.rules.options import Mode
from shelter.rules.pack import Tag, Trait, Verdict
from shelter.rules.phases import Phase
from shelter.state.errors import Why
from shelter.state.log_entries import Deed


class References(Visitor):
    def __init__(self, message):
        self.variables, self.messages = set(), set()
        self.visit(message)

    def visit_VariableReference(self, node):
        self.variables.add(node.id.name)

    def visit_MessageReference(self, node):
        self.messages.add(node.id.name)


def entries(language):
    return [
        entry
        for path in (LOCALES / language).glob("*.ftl")
        for entry in FluentParser().parse(path.read_text(encoding="utf-8")).body
    ]


def messages(language):
    """All but those that only serve as parts of others, which a language may need or not."""
    found = {entry.id.name: References(entry) for entry in entries(language) if isinstance(entry, ast.Message)}
    parts = {name for each in found.values() for name in each.messages}
    return {
        name: each.variables.union(*(found[part].variables for part in each.messages))
        for name, each in found.items()
        if name not in parts
    }


def ids(language):
    return [entry.id.name for entry in entries(language) if isinstance(entry, ast.Message)]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_file_parses_and_no_message_is_defined_twice(language):
    assert [entry.content for entry in entries(language) if isinstance(entry, ast.Junk)] == []
    assert len(ids(language)) == len(set(ids(language)))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_message_parsed_when_needed_reads_as_it_does_with_all_files_parsed(language):
    whole, lazy = FluentBundle([language], use_isolating=False), Translator(language)
    whole.add_resource(ast.Resource(entries(language)))
    for name, variables in messages(language).items():
        arguments = dict.fromkeys(variables, 2)
        assert (lazy(name, **arguments), []) == whole.format_pattern(whole.get_message(name).value, arguments)


@pytest.mark.parametrize(("language", "other"), [LANGUAGES, LANGUAGES[::-1]])
def test_no_translation_is_missing(language, other):
    assert messages(language).keys() - set(ids(other)) == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_formats_with_any_number(language):
    for name, variables in messages(language).items():
        for number in (0, 1, 2, 5, 21):
            assert translator(language)(name, **dict.fromkeys(variables, number)).strip(), name


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_that_the_code_names_exists(language):
    source = "\n".join(path.read_text(encoding="utf-8") for path in Path(shelter.__file__).parent.rglob("*.py"))
    named = set(re.findall(r'\b_?t\(\s*"([\w-]+)"', source))
    explained = {"card": ACTION_CARDS, "event": EVENTS, "trait": Trait, "mode": Mode, "rules": SECTIONS}
    plain = {
        "refusal": [*Reason, *Why],
        "goal": GOALS,
        "tag": Tag,
        "verdict": Verdict,
        "fate": Verdict,
        "log": Deed,
        "badge": BADGE_ICONS,
        "phase": [phase.__struct_config__.tag for phase in Phase.__args__],
    }
    named |= {f"{family}-{each}" for family, members in (plain | explained).items() for each in members}
    named |= {f"{family}-{each}-text" for family, members in explained.items() for each in members}
    assert len(named) > 300
    assert named - set(ids(language)) == set()


def test_english_has_no_russian_in_it():
    lines = [line for path in (LOCALES / "en").glob("*.ftl") for line in path.read_text(encoding="utf-8").splitlines()]
    assert [line for line in lines if re.search("[а-яё]", line) and not line.startswith("#")] == []


def test_russian_has_no_endings_in_brackets():
    for path in (LOCALES / "ru").glob("*.ftl"):
        assert not re.findall(r"\w\((?:а|ла|ая|на)\)", path.read_text(encoding="utf-8")), path.name


@pytest.mark.parametrize(
    ("header", "language"),
    [("ru-RU,ru;q=0.9,en;q=0.8", "ru"), ("en-GB,ru;q=0.5", "en"), ("uk,ru;q=0.8", "ru"), ("de", "en"), ("", "ru")],
)
def test_the_first_language_is_the_browsers(header, language):
    assert language_for(header) == language


def test_the_log_marks_a_vote_that_did_not_count_as_one():
    ballot = BallotClosed(False, {0: 3, 1: 3, 2: 3}, {3: 3}, {0: 0, 1: 2})
    [_, line] = log_lines([ballot], ["Ann", "Ben", "Cy", "Di"], translator("en"))
    assert (line.label, line.text) == ("Di: 3 votes", "From Ann (not counted), Ben (×2), Cy")
