"""Calling a function in other processes, with the answers in order and only a few of them held at once.

Each worker has a pipe to itself. The standard pools share one, and can wait for ever on a worker that died writing.
"""

from __future__ import annotations

import signal
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import chain, islice
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from cypher.errors import WsdError
from wsd.bulk.throughput import favour_throughput

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
R = TypeVar("R")


def in_workers(function: Callable[[T], R], items: Iterable[T], jobs: int, *, ahead: int = 2) -> Generator[R]:
    """A single item is done in this process. Each worker may be up to `ahead` items before the caller."""
    remaining = iter(items)
    first = deque(islice(remaining, jobs))
    jobs, remaining = len(first), chain((first.popleft() for _ in range(len(first))), remaining)
    if jobs < 2:
        yield from map(function, remaining)
        return
    with ExitStack() as stack:
        idle: SimpleQueue[Connection] = SimpleQueue()
        threads = ThreadPoolExecutor(jobs)
        stack.callback(threads.shutdown, cancel_futures=True)  # Only once the workers have gone.
        for _ in range(jobs):
            idle.put(_start(stack))
        pending: deque[Future[R]] = deque()
        for item in remaining:
            pending.append(threads.submit(_ask, idle, function, item))
            if len(pending) > ahead * jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def _start(stack: ExitStack) -> Connection:
    import multiprocessing

    # Spawned, as Windows and macOS must: a fork would also copy the caller's threads, locks and connections.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with theirs:
        worker = context.Process(target=_serve, args=(theirs,), daemon=True)
        worker.start()
    stack.callback(worker.join)
    stack.callback(worker.kill)
    return ours


def _ask(idle: SimpleQueue[Connection], function: Callable[[T], R], item: T) -> R:
    connection = idle.get()
    try:
        connection.send((function, item))
        answer, error = connection.recv()
    except (EOFError, OSError):
        raise WsdError(
            "A worker process ended early. If memory ran out, use fewer jobs. "
            'A script must start jobs under `if __name__ == "__main__":`.'
        ) from None
    finally:
        idle.put(connection)
    if error:
        raise error
    return answer


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The caller gets it too, and ends the workers.
    favour_throughput()
    with suppress(EOFError, OSError):
        while True:
            connection.send(_answer(*connection.recv()))


def _answer(function: Callable[[Any], object], item: object) -> tuple[object, Exception | None]:
    try:
        return function(item), None
    except Exception as error:
        error.add_note(f"In a worker:\n{''.join(traceback.format_tb(error.__traceback__))}")
        return None, error
