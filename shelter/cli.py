"""The `shelter` command. A subcommand's module is imported only when it is asked for, so that each starts fast."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NamedTuple

from shelter.settings import SettingsError


class Command(NamedTuple):
    module: str
    """Has `add_arguments(parser)` and `run(args) -> int`."""
    summary: str


COMMANDS = {
    "serve": Command("shelter.commands.serve", "serve the game (the default)"),
    "doctor": Command("shelter.commands.doctor.command", "check that a game can be played, with the flags of serve"),
    "simulate": Command("shelter.commands.simulate", "let bots play whole games, with no server"),
    "pack": Command("shelter.commands.pack", "check or export a pack of cards"),
    "backup": Command("shelter.commands.backup", "copy the database, even while games run"),
    "cluster": Command("shelter.commands.cluster.command", "serve with a node a core, on PostgreSQL behind HAProxy"),
    "import": Command("shelter.commands.import_data", "copy a data folder or a backup into an empty PostgreSQL"),
}
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    _write_utf_8_on_windows()
    arguments = list(sys.argv[1:] if argv is None else argv)
    name = arguments.pop(0) if arguments and not arguments[0].startswith("-") else "serve"
    if name not in COMMANDS:
        print(f"shelter: there is no command {name!r}.\n\n{_list_of_commands()}", file=sys.stderr)
        return 2
    try:
        return _run(name, arguments)
    except SettingsError as error:
        print(f"shelter: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # As in `shelter simulate --json | head`. Python flushes stdout on exit, and would complain a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _write_utf_8_on_windows() -> None:
    """Output that goes to a file or a pipe is otherwise in the system's code page, which may have no Cyrillic."""
    for stream in (sys.stdout, sys.stderr):
        if sys.platform == "win32" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def _run(name: str, arguments: list[str]) -> int:
    module = importlib.import_module(COMMANDS[name].module)
    parser = argparse.ArgumentParser(
        prog=f"shelter {name}",
        description=COMMANDS[name].summary,
        epilog=_list_of_commands() if name == "serve" else None,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    module.add_arguments(parser)
    status: int = module.run(parser.parse_args(arguments))
    return status


def _list_of_commands() -> str:
    lines = [f"  shelter {name:<9} {command.summary}" for name, command in COMMANDS.items()]
    return "\n".join(["commands (each has its own --help):", *lines])
