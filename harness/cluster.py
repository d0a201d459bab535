"""`shelter cluster` on loopback: real nodes behind a real HAProxy."""

from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from harness.postgres import sql
from harness.programs import extend_path, find
from harness.server_process import ON_LOOPBACK, SHELTER, ServerProcess, is_alive

LIVING = "SELECT name FROM node WHERE expires_at > extract(epoch FROM clock_timestamp()) ORDER BY name"
OWNER = (
    "SELECT name FROM node JOIN game_table t ON node.id = node_id JOIN table_code ON t.id = table_id WHERE code = %s"
)


class Cluster:
    def __init__(self, folder: Path, database_url: str, nodes: int, *flags: object, **variables: object) -> None:
        extend_path()
        find("haproxy")
        self.database_url, self.data_dir = database_url, folder / "data"
        self.flags = (*ON_LOOPBACK, "--data-dir", self.data_dir, "--voice", "browser", *flags)
        command = (*SHELTER, "cluster", "--nodes", nodes, *self.flags)
        variables["SHELTER_DATABASE_URL"] = database_url
        self.supervisor = ServerProcess(command, folder / "cluster.log", env=variables)

    def __enter__(self) -> Self:
        try:
            self.supervisor.ready()
        except BaseException:
            self.__exit__()
            raise
        self.http: str = self.supervisor.http
        self.https: str = self.supervisor.https
        return self

    def __exit__(self, *_: object) -> None:
        # The nodes and the proxy are not in its process group, and a frozen one would not end with it.
        family = self.supervisor.family() if self.supervisor.process.poll() is None else []
        self.supervisor.kill()
        for each in family:
            with suppress(psutil.NoSuchProcess):
                each.kill()

    def nodes(self) -> dict[str, psutil.Process]:
        children = (each for each in self._children() if each.name() != "haproxy")
        return {each.environ()["SHELTER_NODE"]: each for each in children}

    def proxy(self) -> list[psutil.Process]:
        [master] = (each for each in self._children() if each.name() == "haproxy")
        return [master, *master.children()]

    def living(self) -> list[str]:
        return [name for (name,) in sql(self.database_url, LIVING)]

    def owner_of(self, code: str) -> str | None:
        return next((name for (name,) in sql(self.database_url, OWNER, code)), None)

    def _children(self) -> list[psutil.Process]:
        return list(filter(is_alive, psutil.Process(self.supervisor.process.pid).children()))
