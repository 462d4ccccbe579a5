"""Clocks and memory meters."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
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


def run_command(home: Path, *arguments: object) -> Cost:
    """Run `wsd` as a user would."""
    command = [sys.executable, "-m", "wsd", "--home", str(home), *map(str, arguments)]
    before, start, peak = psutil.Process().cpu_times(), time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        while True:
            with suppress(subprocess.TimeoutExpired):
                output, _ = process.communicate(timeout=0.1 if time.perf_counter() - start < 3 else 1)
                break
            peak = max(peak, _resident(home))
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} failed")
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


def report(what: str, figure: str) -> None:
    print(f"| {what} | {figure} |", flush=True)


def _resident(home: Path) -> int:
    """The server is detached from the command, so both are found by the home that they name."""
    counted = {}
    for process in psutil.process_iter(["cmdline"]):
        with suppress(psutil.Error):
            if process.pid != psutil.Process().pid and any(str(home) in word for word in process.info["cmdline"] or ()):
                counted |= {each.pid: each.memory_info().rss for each in (process, *process.children(recursive=True))}
    return sum(counted.values())
