"""What each phase of a load costs. A phase lasts from one line of the load's log to the next."""

import logging
import multiprocessing
import queue
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from logging.handlers import QueueHandler
from pathlib import Path

import psutil

from cypher.progress import log

_SAMPLE_SECONDS = 0.2
_SEARCH_SECONDS = 2


@dataclass
class Phase:
    name: str
    seconds: float = 0
    load_cpu_seconds: float = 0
    server_cpu_seconds: float = 0
    #: Peaks: of both together, and of each.
    megabytes: float = 0
    load_megabytes: float = 0
    server_megabytes: float = 0

    def __str__(self) -> str:
        return (
            f"{self.seconds:.0f} s, {self.megabytes:,.0f} MB; "
            f"Python {self.load_cpu_seconds:.0f} s of CPU, {self.load_megabytes:,.0f} MB; "
            f"Neo4j {self.server_cpu_seconds:.0f} s of CPU, {self.server_megabytes:,.0f} MB"
        )


def phases_of(load: Callable[[], object], home: Path) -> Iterator[Phase]:
    """Run `load` in a fresh process, and yield each phase as it ends."""
    context = multiprocessing.get_context("spawn")
    lines: multiprocessing.Queue[logging.LogRecord] = context.Queue()
    worker = context.Process(target=_logged, args=(load, lines), daemon=True)
    worker.start()
    python, server = _Meter([psutil.Process(worker.pid)]), _Meter([])
    phase, start, searched = Phase("Starting Python"), time.perf_counter(), 0.0
    while worker.is_alive():
        line = None
        with suppress(queue.Empty):
            line = lines.get(timeout=_SAMPLE_SECONDS)
        if (now := time.perf_counter()) - searched > _SEARCH_SECONDS:
            server.processes, searched = _serving(home), now
        (load_cpu, load_size), (server_cpu, server_size) = python.read(), server.read()
        phase.seconds = now - start
        phase.load_cpu_seconds += load_cpu
        phase.server_cpu_seconds += server_cpu
        phase.megabytes = max(phase.megabytes, load_size + server_size)
        phase.load_megabytes = max(phase.load_megabytes, load_size)
        phase.server_megabytes = max(phase.server_megabytes, server_size)
        if line:
            yield phase
            phase, start = Phase(line.getMessage()), now
    yield phase
    if worker.exitcode:
        raise SystemExit("The load failed")


def _logged(load: Callable[[], object], lines: "multiprocessing.Queue[logging.LogRecord]") -> None:
    log.setLevel(logging.DEBUG)
    log.addHandler(QueueHandler(lines))
    print(load(), flush=True)


def _serving(home: Path) -> list[psutil.Process]:
    """Neo4j and its watcher, which are detached from the load."""
    folder = str(home.resolve() / "neo4j")
    return [it for it in psutil.process_iter(["cmdline"]) if any(folder in word for word in it.info["cmdline"] or ())]


class _Meter:
    def __init__(self, processes: list[psutil.Process]) -> None:
        self.processes = processes
        self._cpu: dict[int, float] = {}

    def read(self) -> tuple[float, float]:
        """Seconds of CPU since the last reading, and resident megabytes."""
        before, size = sum(self._cpu.values()), 0
        for process in self.processes:
            with suppress(psutil.Error):
                self._cpu[process.pid] = sum(process.cpu_times()[:2])
                size += process.memory_info().rss
        return sum(self._cpu.values()) - before, size / 1e6
