"""The small detached process that stops a server once it is idle, or once its folder is gone."""

import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from cypher.errors import ServerError
from cypher.server.leases import Leases
from cypher.server.local import LocalServer, watcher_lock
from cypher.server.process import home_of, is_alive, kill
from cypher.server.record import read_record

POLL_SECONDS = 0.5


def watch(folder: Path, server: psutil.Process, idle_seconds: float) -> None:
    leases = Leases(folder)
    last_change, idle_since = leases.last_change(), time.monotonic()
    while is_alive(server):
        record = read_record(folder)
        if record is None:  # look twice, since on Windows a file cannot be read while it is replaced
            time.sleep(POLL_SECONDS)
            record = read_record(folder)
        if record is None or record.pid != server.pid:
            kill(server)  # its folder was deleted or replaced, and a clean stop would write there
        elif record.kept or leases.last_change() != last_change:
            last_change, idle_since = leases.last_change(), time.monotonic()
        elif time.monotonic() - idle_since >= idle_seconds:
            with suppress(ServerError):
                LocalServer(folder).stop_if_unused(last_change)
            idle_since = time.monotonic()
        time.sleep(POLL_SECONDS)


def main(folder: Path, pid: int, idle_seconds: float) -> None:
    # A timeout means that the server has a watcher already.
    with suppress(psutil.NoSuchProcess, Timeout):
        server = psutil.Process(pid)
        if home_of(server) is None:
            return
        if not folder.is_dir():
            kill(server)
            return
        with FileLock(watcher_lock(folder, pid), timeout=1):
            watch(folder, server, idle_seconds)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]))
