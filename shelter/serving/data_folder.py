"""The one folder that the server writes to."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from shelter.serving.errors import StartError

LOCK = "server.lock"
IMPORTED = "imported-into-postgresql"


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Make the folder if need be, and keep other servers out of it: each table must have a single writer."""
    # The system drops the lock with its process, so a crash leaves nothing to clean up.
    lock = filelock.FileLock(folder / LOCK, blocking=False, mode=0o600)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        lock.acquire()
    except filelock.Timeout:
        raise StartError(
            f"Another Shelter is using the data folder {folder}. Stop it, or give this one its own --data-dir."
        ) from None
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StartError(
            f"Cannot write to the data folder {folder} ({reason}). Choose a folder you can write to with --data-dir."
        ) from None
    try:
        yield
    finally:
        lock.release()


def is_claimed(folder: Path) -> bool:
    """Whether a server is running on this folder."""
    try:
        if (folder / LOCK).exists():
            with filelock.FileLock(folder / LOCK, blocking=False, mode=0o600):
                pass
    except OSError as error:
        return isinstance(error, filelock.Timeout)
    return False


def outdated_by_import(folder: Path) -> str | None:
    """A warning for whoever is about to use the folder's own database."""
    if not os.path.exists(folder / IMPORTED):  # noqa: PTH110
        return None
    return (
        f"The games in {folder} were imported into PostgreSQL, and are no longer kept in that folder. "
        f"Set SHELTER_DATABASE_URL or, to go back to the folder, delete the file {IMPORTED} there."
    )


def write_private(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a crash cannot leave half a key."""
    path.parent.mkdir(mode=0o700, exist_ok=True)
    draft = path.with_suffix(".new")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
