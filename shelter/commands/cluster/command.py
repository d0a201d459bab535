"""The command line of `shelter cluster`."""

import argparse
import os

from shelter.settings import OPTIONS, SettingsError, add_flags, settings_from

MOST_NODES = 64


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--nodes", type=int, metavar="N", help="how many to start (default: one a core)")
    add_flags(parser)


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    count = min(_cores(), MOST_NODES) if args.nodes is None else args.nodes
    if not 1 <= count <= MOST_NODES:
        raise SettingsError(f"--nodes must be a whole number from 1 to {MOST_NODES}, not {count}.")
    if not settings.database_url:
        raise SettingsError("A cluster needs PostgreSQL. Name it with --database-url or SHELTER_DATABASE_URL.")
    if settings.share:
        raise SettingsError("A cluster cannot be shared from a laptop. Leave out --share, and give --domain.")
    # The nodes get every setting as a variable, since the machine's other users can read flags.
    flags = {
        option.variable: ",".join(given) if option.repeatable else given[-1]
        for option in OPTIONS
        if (given := getattr(args, option.name))
    }
    # Imported late, so that --help and a mistyped value are answered at once.
    from shelter.commands.cluster.supervisor import supervise

    return supervise(settings, count, {**os.environ, **flags})


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
