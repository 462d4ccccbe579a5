"""Calling a function in several processes, with the answers in order and only a few of them held at once.

Each worker has a pipe to itself. The standard pools share one, and can wait for ever on a worker that died writing.
Both ends send from a thread, so neither waits for the other to read. They receive in the thread that works, since
another would wait for the interpreter's lock after every few kilobytes.
"""

from __future__ import annotations

import pickle
import signal
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from cypher.errors import WsdError
from wsd.bulk.throughput import favour_throughput

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

T = TypeVar("T")
R = TypeVar("R")
_Answer = tuple[Any, Exception | None]

# One in hand and one waiting last a worker while the caller does an item of its own.
_BACKLOG = 2
_ANSWERS_HELD_A_JOB = 3


class Worker:
    """A process that answers in the order asked. It imports `module` while it waits for the first question."""

    def __init__(self, module: str = __name__) -> None:
        import multiprocessing

        # Spawned, as Windows and macOS must: a fork would also copy the caller's threads, locks and connections.
        context = multiprocessing.get_context("spawn")
        self.connection, theirs = context.Pipe()
        with theirs:
            self._process = context.Process(target=_serve, args=(theirs, module), daemon=True)
            self._process.start()
        self._sender = ThreadPoolExecutor(1)
        self.owed: deque[Future[_Answer]] = deque()

    def ask(self, function: Callable[[T], object], item: T, answer: Future[_Answer]) -> None:
        self._sender.submit(self.connection.send_bytes, pickle.dumps((function, item)))
        self.owed.append(answer)

    def receive(self) -> None:
        try:
            self.owed.popleft().set_result(self.connection.recv())
        except (EOFError, OSError):
            raise WsdError(
                "A worker process ended early. If memory ran out, use fewer jobs. "
                'A script must start jobs under `if __name__ == "__main__":`.'
            ) from None

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._sender.shutdown(cancel_futures=True)
        self.connection.close()


def shared_out(
    function: Callable[[T], R], items: Iterable[T], jobs: int, started: Sequence[Worker] = ()
) -> Generator[R]:
    """For a stream of short items. The caller is one of the `jobs`, and takes the first."""
    if jobs == 1:
        yield from map(function, items)
        return
    remaining, workers = iter(items), list(started)
    pending: deque[Future[_Answer]] = deque()
    with ExitStack() as stack:
        for own in remaining:
            pending.append(answer := Future[_Answer]())
            room = _BACKLOG * (jobs - 1) - sum(len(it.owed) for it in workers)
            for item in islice(remaining, room):
                if len(workers) < jobs - 1 and all(it.owed for it in workers):
                    workers.append(stack.enter_context(closing(Worker())))
                pending.append(Future())
                min(workers, key=lambda it: len(it.owed)).ask(function, item, pending[-1])
            answer.set_result(_answer(function, own))
            while _receive(workers, timeout=0):
                pass
            while pending and (pending[0].done() or len(pending) > _ANSWERS_HELD_A_JOB * jobs):
                yield _awaited(pending.popleft(), workers)
        while pending:
            yield _awaited(pending.popleft(), workers)


def in_workers(function: Callable[[T], R], items: Sequence[T], jobs: int) -> Generator[R]:
    """For long items of unequal length, answered in any order. The caller stays free to hand out the next."""
    with ExitStack() as stack:
        workers = [stack.enter_context(closing(Worker())) for _ in items[:jobs]]
        remaining, pending = iter(items), list[Future[_Answer]]()
        while True:
            for worker, item in zip([it for it in workers if not it.owed], remaining, strict=False):
                pending.append(Future())
                worker.ask(function, item, pending[-1])
            if not pending:
                return
            _receive(workers)
            for answer in [it for it in pending if it.done()]:
                pending.remove(answer)
                yield _awaited(answer, workers)


def _receive(workers: list[Worker], timeout: float | None = None) -> bool:
    """Take an answer from each worker that has one. False if none has."""
    from multiprocessing.connection import wait

    busy = [it for it in workers if it.owed]
    ready = wait([it.connection for it in busy], timeout)
    for worker in busy:
        if worker.connection in ready:
            worker.receive()
    return bool(ready)


def _awaited(answer: Future[_Answer], workers: list[Worker]) -> Any:
    while not answer.done():
        _receive(workers)
    value, error = answer.result()
    if error:
        raise error
    return value


def _serve(connection: Connection, module: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The caller gets it too, and ends the workers.
    favour_throughput()
    import_module(module)
    with ThreadPoolExecutor(1) as sender, suppress(EOFError, OSError):
        while True:
            value, error = _answer(*connection.recv())
            if error:
                error.add_note(f"In a worker:\n{''.join(traceback.format_tb(error.__traceback__))}")
            sender.submit(connection.send_bytes, pickle.dumps((value, error)))


def _answer(function: Callable[[Any], object], item: object) -> _Answer:
    """An error waits its turn, so that the first one is the one raised."""
    try:
        return function(item), None
    except Exception as error:
        return None, error
