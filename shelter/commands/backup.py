"""`shelter backup`: a consistent copy of either kind of database, as one SQLite file, made while games run."""

import argparse
import os
import sqlite3
import sys
from datetime import UTC, datetime
from pathlib import Path

from shelter.serving.data_folder import outdated_by_import
from shelter.settings import OPTIONS, SettingsError, read_settings
from shelter.state.store import FILE_NAME, StoreError, copy_database

DATA_DIR, DATABASE_URL = (each for each in OPTIONS if each.name in ("data_dir", "database_url"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default=".", metavar="FILE", help="a new file, or a folder (default: a dated file here)"
    )
    add_places(parser)


def run(args: argparse.Namespace) -> int:
    try:
        data_dir, url = read_places(args)
    except SettingsError as error:
        return refuse(str(error))
    # Not just a warning, which nobody would read in cron.
    if not url and (outdated := outdated_by_import(data_dir)):
        return refuse(outdated)
    source, target = data_dir / FILE_NAME, Path(args.file)
    try:
        if target.is_dir() or args.file.endswith(("/", os.sep)):
            target /= f"shelter-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
        if not url and not source.is_file():
            return refuse(f"There is no database at {source}. Name the server's --data-dir, or its --database-url.")
        if target.exists() or target.is_symlink():
            return refuse(f"{target} already exists. Choose another name, or delete it first.")
        if url:
            # Imported late: it loads PostgreSQL's driver.
            from shelter.state.database_copy import out_of_postgres

            out_of_postgres(url, target)
        else:
            copy_database(source, target)
    except StoreError as error:
        return refuse(str(error))
    except (OSError, sqlite3.Error) as error:
        what, reason = "the database" if url else source, error.strerror if isinstance(error, OSError) else error
        return refuse(f"Cannot copy {what} to {target} ({reason}). Check both places, and the room on the disk.")
    print(f"Saved {target}")
    return 0


def add_places(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(DATA_DIR.flag, dest=DATA_DIR.name, action="append", metavar="DIR", help=DATA_DIR.help)
    parser.add_argument(
        DATABASE_URL.flag, dest=DATABASE_URL.name, action="append", metavar="URL", help="the nodes' PostgreSQL database"
    )


def read_places(args: argparse.Namespace) -> tuple[Path, str | None]:
    data_dir = DATA_DIR.read(args, os.environ) or read_settings([], environ={}).data_dir
    return data_dir, DATABASE_URL.read(args, os.environ)


def refuse(message: str) -> int:
    print(f"shelter: {message}", file=sys.stderr)
    return 1
