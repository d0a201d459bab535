"""A real PostgreSQL on loopback, in a folder of its own."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Self

import psutil
import psycopg

from harness.programs import extend_path, find
from harness.server_process import free_port, until

# PostgreSQL refuses to run as root.
NOBODY = 65534
NO_FLUSHING = ("-c", "fsync=off", "-c", "full_page_writes=off")


class Postgres:
    def __init__(self, *, flushing: bool = False) -> None:
        """Flushing guards against a power cut, so only a measurement needs it."""
        extend_path()
        self._bin = Path(find("initdb")).resolve().parent
        self.password, self.port = f"secret-{secrets.token_hex(8)}", free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="shelter-postgres-"))
        self._settings = () if flushing else NO_FLUSHING
        self._numbers = count(1)
        self._as_user: dict[str, Any] = {"cwd": self._folder}
        (self._folder / "password").write_text(self.password)
        if os.geteuid() == 0:
            self._hand_to_nobody()
        initdb = [self._bin / "initdb", "data", "-U", "shelter", "--pwfile", "password", "--auth", "scram-sha-256"]
        options = ["--encoding", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run([*initdb, *options], check=True, stdout=subprocess.DEVNULL, **self._as_user)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.crash()
        shutil.rmtree(self._folder)

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://shelter:{self.password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, like: str | None = None) -> str:
        """Its URL. It is empty, or a copy of the one whose URL is `like`."""
        name = f"shelter_{next(self._numbers)}"
        sql(self.url(), f"CREATE DATABASE {name} TEMPLATE {_name_in(like or 'template0')}")
        return self.url(name)

    def drop(self, url: str) -> None:
        sql(self.url(), f"DROP DATABASE {_name_in(url)} WITH (FORCE)")

    def start(self) -> None:
        command = [self._bin / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        with (self._folder / "log").open("a") as log:
            self._process = subprocess.Popen([*command, *self._settings], stderr=log, **self._as_user)
        until(self._answers)

    def stop(self) -> None:
        self._end(signal.SIGINT)

    def crash(self) -> None:
        """With no checkpoint, so the next start recovers from the log."""
        self._end(signal.SIGQUIT)

    def cpu_seconds(self) -> float:
        """Of all its processes, those that have ended included."""
        postmaster = psutil.Process(self._process.pid)
        return sum(sum(each.cpu_times()[:4]) for each in (postmaster, *postmaster.children()))

    def _end(self, how: signal.Signals) -> None:
        self._process.send_signal(how)
        self._process.wait()

    def _answers(self) -> bool:
        assert self._process.poll() is None, (self._folder / "log").read_text()
        with suppress(psycopg.OperationalError):
            return bool(sql(self.url(), "SELECT 1"))
        return False

    def _hand_to_nobody(self) -> None:
        os.chown(self._folder, NOBODY, NOBODY)
        os.chown(self._folder / "password", NOBODY, NOBODY)
        self._as_user |= {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        # Debian's package may have been unpacked under root's home, which nobody else can enter.
        if not all(each.stat().st_mode & 0o001 for each in self._bin.parents):
            usr, copy = self._bin.parents[3], self._folder / "usr"
            shutil.copytree(usr, copy, symlinks=True, ignore=shutil.ignore_patterns("bitcode", "doc", "locale", "man"))
            self._bin = copy / self._bin.relative_to(usr)


def sql(url: str, statement: str, *parameters: object) -> list[Any]:
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement.encode(), parameters or None)
        return cursor.fetchall() if cursor.description else []


def _name_in(url: str) -> str:
    return url.rpartition("/")[2]
