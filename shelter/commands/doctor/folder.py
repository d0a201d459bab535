"""The data folder, the database and the packs. Nothing here is made or changed."""

import errno
import logging
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from logging.handlers import BufferingHandler
from pathlib import Path

from shelter.commands.doctor.findings import Finding, fail, ok, warn
from shelter.packs import PackError, builtin_pack, installed_packs
from shelter.serving.data_folder import LOCK
from shelter.state.migrating import is_too_new
from shelter.state.store import FILE_NAME, StoreError, check_not_emptied

MEGABYTE = 1_000_000
TOO_LITTLE_ROOM, LITTLE_ROOM = 10 * MEGABYTE, 500 * MEGABYTE


def check_folder(folder: Path) -> Iterator[Finding]:
    try:
        nearest = next(each for each in (folder, *folder.parents) if each.is_symlink() or each.exists())
        if not nearest.is_dir():
            raise NotADirectoryError(errno.ENOTDIR, f"{nearest} is not a folder")
        tempfile.TemporaryFile(dir=nearest).close()
        room = shutil.disk_usage(nearest).free
        foreign = [each for each in folder.rglob("*") if each.is_file() and not _may_use(each)]
    except OSError as error:
        yield fail(f"Cannot write to {folder} ({error.strerror}). Choose a folder you can write to with --data-dir.")
        return
    left = f"{room // MEGABYTE:,} MB"
    if foreign:
        yield fail(f"This user may not use {foreign[0]}. Run this as the server's user, or chown the folder.")
    elif room < LITTLE_ROOM:
        grade = fail if room < TOO_LITTLE_ROOM else warn
        yield grade(f"Only {left} is free in {folder}. Make room, or lower --keep-days.")
    else:
        yield ok(f"{folder} {'can be written' if nearest == folder else 'will be made'}; {left} is free.")


def check_database(folder: Path) -> Iterator[Finding]:
    path = folder / FILE_NAME
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises where the folder may not be read)
        return
    # Otherwise SQLite would make the files of a journal, and a reader cannot remove them.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    try:
        check_not_emptied(folder)
        with closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as database:
            if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
            migrated = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone()
            schema = migrated and database.execute("SELECT version_num FROM alembic_version").fetchone()
    except StoreError as error:
        yield fail(str(error))
        return
    except sqlite3.Error as error:
        yield fail(f"{path} cannot be read: {error}. Restore a backup, or move it away to start afresh.")
        return
    if schema and is_too_new(schema[0]):
        yield fail(f"{path} is from a newer release. Upgrade Shelter, or restore the copy made before that release.")
    else:
        yield ok(f"{path.name} is whole.")


def check_packs(folder: Path) -> Iterator[Finding]:
    try:
        builtin_pack()
    except PackError as error:
        yield fail(f"The built-in pack cannot be read. {error} Install Shelter again.")
        return
    log, complaints = logging.getLogger("shelter.packs"), BufferingHandler(capacity=1_000)
    log.addHandler(complaints)
    own = ", ".join(installed_packs(folder))
    log.removeHandler(complaints)
    yield ok(f"The built-in pack loads, and so do yours: {own}." if own else "The built-in pack loads.")
    for record in complaints.buffer:
        yield warn(f"{record.getMessage()} `shelter pack check FILE` tells more.")


def _may_use(path: Path) -> bool:
    return os.access(path, os.R_OK | os.W_OK if path.name.startswith((FILE_NAME, LOCK)) else os.R_OK)
