"""The working tree beside another server. They take turns, so that a slow minute of the machine falls on both."""

import asyncio
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any, Self

from harness.crowd.capacity import HEADING, holds, report
from harness.crowd.hall import Sample
from harness.crowd.party import NAMES
from harness.crowd.server import SERVE

ROOT = Path(__file__).parents[2]
USUAL_TABLES = 50
"""CPU, memory and the restart are compared at the largest step up to this."""
RESTARTS = 3
TURN_SECONDS = 3
"""Short, since a shared machine's speed drifts by a tenth within a minute."""


class Contestant:
    def __init__(self, name: str, tree: Path = ROOT, program: tuple[str, ...] = SERVE) -> None:
        self.name, self._tree, self._program = name, tree, program
        self.best: Sample | None = None
        self.has_given_out = False
        self.figures: dict[str, float] = {"tables_held": 0}

    async def __aenter__(self) -> Self:
        # The first release kept its crowd among the benchmarks.
        package = "harness.crowd" if (self._tree / "harness").is_dir() else "crowd"
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", str(Path(__file__).with_name("contestant.py")), package, *self._program),
            cwd=self._tree,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (self._tree, self._tree / "bench")))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.empty_mb = (await self.ask("count"))["mb"]
        return self

    async def __aexit__(self, *_: object) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        await self._process.wait()

    async def ask(self, *command: str | int) -> Any:  # noqa: ANN401
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(json.dumps(command).encode() + b"\n")
        if not (line := await self._process.stdout.readline()):
            raise RuntimeError(f"The crowd of {self.name} has failed.")
        return json.loads(line)

    async def measure(self, seconds: int, remark: str = "") -> Sample:
        answer = await self.ask("measure", seconds)
        return report(Sample(*(answer[field.name] for field in fields(Sample))), f"{self.name} {remark}")

    async def try_step(self, seconds: int) -> None:
        if not self.has_given_out:
            sample = await self.measure(seconds)
            self.has_given_out = not holds(sample)
            self.best = self.best if self.has_given_out and self.best else sample
            if not self.has_given_out:
                self.figures["tables_held"] = sample.tables


async def compare(rival: Contestant, steps: Sequence[int], seconds: int) -> dict[str, float]:
    usual = max(tables for tables in steps if tables <= max(USUAL_TABLES, steps[0]))
    async with Contestant("ours") as ours, rival as theirs:
        print(HEADING)
        for tables in steps:
            left = [each for each in (ours, theirs) if tables <= usual or not each.has_given_out]
            await asyncio.gather(*(each.ask("fill", tables) for each in left))
            for each in left:
                await each.try_step(seconds)
            if tables == usual:
                await _compare_costs((ours, theirs), tables, seconds)
        lost = (await ours.ask("count"))["lost"]
    assert ours.best
    figures = {"tables": ours.best.tables, "p99_ms": ours.best.p99_ms, "lost_actions": lost}
    for name, ratio in (
        ("cpu_ms", "cpu_ratio"),
        ("tables_held", "tables_ratio"),
        ("mb_a_player", "memory_ratio"),
        ("everyone_back_s", "restart_ratio"),
    ):
        figures |= {name: ours.figures[name], f"their_{name}": theirs.figures[name]}
        if theirs.figures[name] > 0:
            figures[ratio] = ours.figures[name] / theirs.figures[name]
    return figures


async def _compare_costs(both: Sequence[Contestant], tables: int, seconds: int) -> None:
    samples: dict[Contestant, list[Sample]] = {each: [] for each in both}
    for _ in range(seconds):
        for each in both:
            samples[each].append(await each.measure(TURN_SECONDS, "(for CPU)"))
    for each, taken in samples.items():
        cpu_seconds = sum(sample.server_cpu * sample.actions / sample.actions_a_second for sample in taken)
        each.figures["cpu_ms"] = 1000 * cpu_seconds / sum(sample.actions for sample in taken)
        each.figures["mb_a_player"] = (taken[-1].memory_mb - each.empty_mb) / (tables * len(NAMES))
        each.figures["everyone_back_s"] = 0
    for _ in range(RESTARTS):
        for each in both:
            back = (await each.ask("restart"))["seconds"]
            print(f"Killed and started again: all pages after {back:.1f} s  {each.name}", flush=True)
            each.figures["everyone_back_s"] += back / RESTARTS
    # Or the next step, alone of all, would be measured on cold servers.
    for each in both:
        await each.measure(seconds, "(just restarted: not a step)")


@contextmanager
def checked_out(revision: str) -> Iterator[Contestant]:
    with tempfile.TemporaryDirectory(prefix="shelter-revision-") as folder:
        archive = Path(folder, "revision.tar")
        subprocess.run(["git", "archive", "--output", archive, "--end-of-options", revision], cwd=ROOT, check=True)
        with tarfile.open(archive) as files:
            files.extractall(folder, filter="data")
        yield Contestant(revision, Path(folder))
