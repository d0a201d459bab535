"""The command line of `shelter doctor`."""

import argparse
import importlib
import sys

from shelter.doctor.findings import fail, line
from shelter.settings import SettingsError, add_flags, settings_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_flags(parser)


def run(args: argparse.Namespace) -> int:
    try:
        settings = settings_from(args)
    except SettingsError as error:
        print(f"shelter: {error}", file=sys.stderr)
        return 2
    # Imported late, so that --help and a mistyped value are answered at once.
    try:
        from shelter.doctor.examination import examine

        importlib.import_module("shelter.app")
    except ImportError as error:
        print(line("program", fail(f"A part of it does not load ({error}). Install Shelter again.")))
        return 1
    return examine(settings)
