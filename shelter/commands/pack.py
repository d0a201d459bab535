"""`shelter pack check` and `shelter pack export`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TextIO

from shelter.commands.pack_report import as_json, as_text, rejection
from shelter.i18n.system_language import system_language
from shelter.packs.decks import Decks, check_playable, combine, tags_of
from shelter.packs.errors import PackError, Place, say
from shelter.packs.export import to_csv
from shelter.packs.reading import read_pack, uploads_at
from shelter.packs.result import ReadCard, Reading
from shelter.packs.shipped import builtin_pack
from shelter.rules.options import MAX_PLAYERS, MIN_PLAYERS
from shelter.rules.pack import Pack, Trait
from shelter.rules.traits import CHARACTER

_TABLE_SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="pack_action", required=True, metavar="{check,export}")
    check = actions.add_parser("check", help="check a pack and count its cards")
    check.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="files or folders of one pack (default: the built-in pack)"
    )
    check.add_argument("--json", action="store_true", help="print the result as JSON")
    check.add_argument("--cards", action="store_true", help="list every card with its tags, suggested ones included")
    check.add_argument(
        "--answer", action="append", default=[], metavar="KEY=ANSWER", help="answer a question of an earlier check"
    )
    export = actions.add_parser("export", help="write the built-in trait decks as a spreadsheet")
    export.add_argument("file", type=Path, metavar="FILE.csv")


def run(args: Namespace) -> int:
    language = system_language()
    try:
        if args.pack_action == "check":
            return _check(args, language)
        _print(_export(args.file, language), sys.stdout)
    except PackError as error:
        _print(error.message(language), sys.stderr)
        if args.pack_action == "check" and args.json:
            _print(json.dumps({"ok": False, "error": error.message(language)}, ensure_ascii=False), sys.stdout)
        return 1
    return 0


def _check(args: Namespace, language: str) -> int:
    reading = _read(args.files, args.answer) if args.files else _builtin_reading()
    warnings = [warning.message(language) for warning in reading.warnings]
    pack = combine(builtin_pack(), reading.decks, replace=True)
    if shortage := _shortage(pack, [CHARACTER]):
        warnings.append(f"{say(language, 'only-adds')} {shortage.message(language)}")
    own = combine(builtin_pack(), Decks(extra=reading.decks.extra), replace=False)
    shortages = (_shortage(own, [trait]) for trait in own.traits if trait.own_name)
    warnings += [each.message(language) for each in shortages if each]
    if args.json:
        # A caller that reads no further than the warnings must still learn that something was left out.
        warnings += [question.message(language) for question in reading.open_questions]
        report = json.dumps(as_json(reading, warnings, language, with_cards=args.cards), ensure_ascii=False)
    else:
        report = "\n".join(as_text(reading, warnings, language, with_cards=args.cards))
    _print(report, sys.stdout)
    if reading.rejection:
        _print(rejection(reading, language), sys.stderr)
    return 1 if reading.rejection else 0


def _read(paths: list[Path], given: list[str]) -> Reading:
    answers = {key.strip().casefold(): answer for key, _, answer in (each.partition("=") for each in given)}
    reading = read_pack(uploads_at(paths), answers)
    taken = {question.key for question in reading.questions if question.answer is not None}
    for key in answers.keys() - taken:
        raise PackError("read-bad-answer", key=key, text=answers[key])
    return reading


def _builtin_reading() -> Reading:
    decks = Decks.of(builtin_pack())
    by_deck = decks.by_deck().items()
    cards = tuple(ReadCard(deck, card, Place(), tags_of(card), False) for deck, each in by_deck for card in each)
    return Reading(decks, cards, lines=(), warnings=(), questions=(), faults=(), refusal=None)


def _shortage(pack: Pack, extra_traits: list[Trait]) -> PackError | None:
    """Why the smallest table that cannot play with this pack cannot."""
    try:
        for players in _TABLE_SIZES:
            check_playable(pack, players, False, extra_traits)
    except PackError as error:
        return error
    return None


def _export(path: Path, language: str) -> str:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".toml"):
        raise PackError("export-is-csv", Place(path.name))
    decks = Decks(builtin_pack().traits)
    content = to_csv(decks)
    try:
        if path.is_file() and path.read_bytes() not in (b"", content):
            raise PackError("export-exists", Place(path.name))
        path.write_bytes(content)
    except OSError as error:
        raise PackError("unwritable", Place(path.name)) from error
    return say(language, "exported", cards=sum(decks.counts().values()), file=path.name)


def _print(text: str, stream: TextIO) -> None:
    """A terminal that cannot show Russian gets escapes, which are valid in JSON too."""
    try:
        print(text, file=stream)
    except UnicodeEncodeError:
        print("".join(letter if letter.isascii() else json.dumps(letter)[1:-1] for letter in text), file=stream)
