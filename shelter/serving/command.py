"""`shelter serve`."""

import argparse
import gc
import sys

from shelter.settings import SettingsError, add_flags, settings_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_flags(parser)


def run(args: argparse.Namespace) -> int:
    try:
        settings = settings_from(args)
    except SettingsError as error:
        print(f"shelter: {error}", file=sys.stderr)
        return 2
    # Collections would add a sixth to the start. Once serving, `garbage.py` does them.
    gc.disable()
    # Imported late, so that --help and a mistyped value are answered at once.
    from shelter.serving.server import serve

    return serve(settings)
