"""Clocks and memory meters."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    #: The peak of the command, its workers and the home's Neo4j together.
    megabytes: float
    output: str


def run_command(home: Path, *arguments: object, one_core: bool = False) -> Cost:
    """Run `wsd` as a user would."""
    return run_program([sys.executable, "-m", "wsd", "--home", home, *arguments], home=home, one_core=one_core)


def run_program(
    command: Sequence[object], *, home: Path | None = None, one_core: bool = False, environment: Mapping[str, str] = {}
) -> Cost:
    """Holding it to `one_core` takes Linux."""
    before, start, peak = psutil.Process().cpu_times(), time.perf_counter(), 0
    with subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        text=True,
        # An installed program has its bytecode.
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "", **environment},
        preexec_fn=(lambda: os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])) if one_core else None,
    ) as process:
        while True:
            with suppress(subprocess.TimeoutExpired):
                output, _ = process.communicate(timeout=0.1 if time.perf_counter() - start < 3 else 1)
                break
            peak = max(peak, _resident(home) if home else 0)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    seconds, after = time.perf_counter() - start, psutil.Process().cpu_times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(seconds, cpu, peak / 1e6, output)


def median_seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """After one run that is not counted."""
    work()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def report(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def _resident(home: Path) -> int:
    """The server is detached from the command, so both are found by the home that they name."""
    counted, ours = {}, {process.pid for process in (psutil.Process(), *psutil.Process().parents())}
    for process in psutil.process_iter(["cmdline"]):
        with suppress(psutil.Error):
            if process.pid not in ours and any(str(home) in word for word in process.info["cmdline"] or ()):
                counted |= {each.pid: each.memory_info().rss for each in (process, *process.children(recursive=True))}
    return sum(counted.values())
