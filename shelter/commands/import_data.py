"""`shelter import`: a data folder's database, or a backup, into an empty PostgreSQL database."""

import argparse
import sqlite3
from contextlib import suppress
from pathlib import Path

from shelter.commands.backup import add_places, read_places, refuse
from shelter.serving.data_folder import IMPORTED, is_claimed
from shelter.settings import SettingsError
from shelter.state import access
from shelter.state.store import FILE_NAME, StoreError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", nargs="?", type=Path, metavar="FILE", help="a backup (default: the data folder)")
    add_places(parser)


def run(args: argparse.Namespace) -> int:
    data_dir, url = read_places(args)
    if url is None:
        raise SettingsError("Name the PostgreSQL database with --database-url or SHELTER_DATABASE_URL.")
    source: Path = args.source or data_dir
    try:
        if not source.exists():
            return refuse(f"There is no file or folder {source}.")
        admitted = []
        if source.is_dir():
            if is_claimed(source):
                return refuse(f"A server is using {source}. Stop it first, or its last moves would be left behind.")
            if (source / access.FILE_NAME).exists():
                admitted = (source / access.FILE_NAME).read_text("ascii", errors="replace").split()
            source /= FILE_NAME
        if not source.is_file():
            return refuse(f"There is no database at {source}. Name a backup, or the data folder with --data-dir.")
        # Imported late: it loads PostgreSQL's driver, whose absence is a refusal like any other.
        from shelter.state.database_copy import into_postgres

        counts = into_postgres(source, url, admitted)
    except StoreError as error:
        return refuse(str(error))
    except (OSError, sqlite3.Error) as error:
        return refuse(f"Cannot read {source} ({error.strerror if isinstance(error, OSError) else error}).")
    print(f"Rows copied and checked: {sum(counts.values()):,}. People: {counts['person']:,}, ", end="")
    print(f"tables: {counts['game_table']:,}, finished games: {counts['finished_game']:,}. {source} is unchanged.")
    if source.name == FILE_NAME:
        # The folder may be a copy on a disk that cannot be written.
        with suppress(OSError):
            source.with_name(IMPORTED).touch()
        print("Delete that file once the cluster works: players who delete their data are not erased from it.")
    return 0
