"""Locks on files. The system frees them when their holder dies, so none is ever stale."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cypher.progress import log

QUIET_WAIT_SECONDS = 2


@contextmanager
def locked(path: Path, notice: str | None = None) -> Iterator[None]:
    """Hold the lock, waiting as long as it takes. `notice` explains a wait long enough to be felt."""
    from filelock import FileLock, Timeout

    lock = FileLock(path, thread_local=False)
    try:
        lock.acquire(timeout=QUIET_WAIT_SECONDS)
    except Timeout:
        if notice:
            log.info(notice)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def is_locked(path: Path) -> bool:
    from filelock import FileLock, Timeout

    try:
        with FileLock(path, timeout=0):
            return False
    except Timeout:
        return True
