"""A home's own server, shared by all the commands that run on that home."""

import math
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from cypher.address import Address
from cypher.errors import InputError, ServerError, UnreachableError
from cypher.files import whole_file
from cypher.progress import log
from cypher.server.install import cache_folder, install
from cypher.server.leases import Leases
from cypher.server.locks import is_locked, locked
from cypher.server.password import USERNAME, read_password
from cypher.server.ports import LOOPBACK, Ports, choose_ports, is_free
from cypher.server.process import kill, launch, server_process, servers_of, spawn_detached, terminate
from cypher.server.readiness import await_ready, current_bookmark
from cypher.server.record import Record, read_record, record_file, write_record
from cypher.server.release import PINNED
from cypher.server.settings import DEFAULT, Memory

DEFAULT_IDLE_SECONDS = 600
# On a full disk Neo4j neither starts nor gives up.
_BYTES_TO_START = 32 * 2**20


class LocalServer:
    """The Neo4j whose store, settings and password are in `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self._leases = Leases(self.folder)
        self._bookmark_file = self.folder / "bookmark"
        self._never_ready_file = self.folder / "never-ready"

    def __repr__(self) -> str:
        return f"LocalServer({str(self.folder)!r})"

    def running(self) -> Address | None:
        """The server's address if it is up. Writes nothing and starts nothing."""
        record = self._live_record()
        return self._address(record.ports) if record and record.ready else None

    @contextmanager
    def lease(self, memory: Memory = DEFAULT) -> Iterator[Address]:
        """Use the server, fetching and starting it if need be. It is not idle while a lease is held.

        A server with less than `memory` is restarted with more, unless another lease is held.
        """
        with ExitStack() as held:
            with self._control():
                record = self._ensure_running(memory)
                held.enter_context(self._leases.hold())
            yield self._address(record.ports)

    def keep(self) -> Address:
        """Start the server if need be, and keep it until `stop`."""
        with self._control():
            record = self._ensure_running(DEFAULT)
            write_record(self.folder, replace(record, kept=True))
            return self._address(record.ports)

    def stop(self) -> bool:
        """Stop the server, leased or not. Return whether it was running."""
        if not self.folder.is_dir():
            return False
        with self._control():
            return self._stop()

    def restart_if_halted(self) -> None:
        with self._control():
            record = self._live_record()
            if record and record.ready and self._final_bookmark(record) is None:
                self._stop()
                self._watched_and_ready(self._launch(record.memory, record.kept), _idle_seconds())

    def stop_if_unused(self, last_change: int | None) -> None:
        """The watcher's stop, which yields to any use since the leases' `last_change`."""
        with self._control():
            record = self._live_record()
            if record is None or record.kept or self._leases.any_held():
                return
            if self._leases.last_change() == last_change:
                self._stop()

    def bookmark_at_stop(self) -> str | None:
        """The graph's bookmark when the server last stopped. None while it runs, and after a kill."""
        try:
            return self._bookmark_file.read_text(encoding="utf-8")
        except (OSError, ValueError):
            return None

    @contextmanager
    def _control(self) -> Iterator[None]:
        """Be the only one who starts, stops or leases the server."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.chmod(0o700)  # a copy of a home may have lost its permissions
            with locked(self.folder / "control.lock", "Waiting for another command to start or stop Neo4j"):
                yield
        except OSError as error:
            raise ServerError(
                f"Cannot run Neo4j in {self.folder}: {error.strerror or error}. "
                "Use a home that is writable and has free space."
            ) from error

    def _live_record(self) -> Record | None:
        record = read_record(self.folder)
        return record if record and server_process(record.pid, self.folder) else None

    def _address(self, ports: Ports) -> Address:
        browser = f"http://{LOOPBACK}:{ports.http}/browser/"
        return Address(f"bolt://{LOOPBACK}:{ports.bolt}", USERNAME, read_password(self.folder), "neo4j", browser)

    def _ensure_running(self, memory: Memory) -> Record:
        idle_seconds = _idle_seconds()
        record = self._live_record()
        if record is None:
            self._stop()  # one whose record was lost would still hold the store
            record = self._launch(memory, kept=False)
        elif (enough := record.memory.at_least(memory)) != record.memory and not self._leases.any_held():
            log.info("Stopping Neo4j, to give it more memory")
            self._stop()
            record = self._launch(enough, kept=record.kept)
        try:
            return self._watched_and_ready(record, idle_seconds)
        except ServerError:
            if all(map(is_free, record.ports)):
                raise
        # Another program took a port between our choosing it and Neo4j's opening it.
        return self._watched_and_ready(self._launch(record.memory, record.kept), idle_seconds)

    def _launch(self, memory: Memory, kept: bool) -> Record:
        if shutil.disk_usage(self.folder).free < _BYTES_TO_START:
            raise UnreachableError(f"The disk of {self.folder} is full. Free some space and try again.")
        installation = install(PINNED, cache_folder())
        log.info("Starting Neo4j")
        self._bookmark_file.unlink(missing_ok=True)
        self._set_aside_half_made_store()
        ports = choose_ports(self.folder)
        server = launch(self.folder, installation, ports, memory, settings={})
        record = Record(server.pid, ports, memory, kept=kept)
        write_record(self.folder, record)
        return record

    def _set_aside_half_made_store(self) -> None:
        """A first start that was cut short may leave a store that will not open."""
        store = self.folder / "data"
        if not store.exists():
            self._never_ready_file.touch()
        elif self._never_ready_file.exists():
            # Not deleted: it is small, unless someone has since restored a backup here.
            store.rename(self.folder / f"data-unfinished-{time.time_ns()}")

    def _watched_and_ready(self, record: Record, idle_seconds: float) -> Record:
        # Before the wait, so that a command interrupted there leaves no server unwatched.
        self._ensure_watcher(record, idle_seconds)
        if record.ready:
            return record
        try:
            await_ready(record.pid, self.folder, record.ports, self._address(record.ports))
        except ServerError:
            self._stop()
            raise
        self._never_ready_file.unlink(missing_ok=True)
        record = replace(record, ready=True)
        write_record(self.folder, record)
        return record

    def _ensure_watcher(self, record: Record, idle_seconds: float) -> None:
        if is_locked(watcher_lock(self.folder, record.pid)):
            return
        arguments = [str(self.folder), str(record.pid), str(idle_seconds)]
        command = [sys.executable, "-P", "-m", "cypher.server.watcher", *arguments]
        with (self.folder / "watcher.log").open("ab") as output:
            spawn_detached(command, Path(self.folder.anchor), output)

    def _stop(self) -> bool:
        servers = servers_of(self.folder)
        record = self._live_record()
        bookmark = self._final_bookmark(record) if record and record.ready else None
        for server in servers:
            if bookmark is None:
                # A server that cannot answer may have met a full disk, when only a kill spares its store.
                kill(server)
            elif terminate(server):
                with suppress(OSError), whole_file(self._bookmark_file) as stream:
                    stream.write(bookmark.encode())
        record_file(self.folder).unlink(missing_ok=True)
        for lock in self.folder.glob("watcher-*.lock"):
            with suppress(OSError):
                lock.unlink()
        return bool(servers)

    def _final_bookmark(self, record: Record) -> str | None:
        from neo4j.exceptions import DriverError, Neo4jError

        try:
            return current_bookmark(self._address(record.ports))
        except (DriverError, Neo4jError, ServerError):
            return None


def watcher_lock(folder: Path, server_pid: int) -> Path:
    """Held by a server's watcher for as long as it lives."""
    return folder / f"watcher-{server_pid}.lock"


def _idle_seconds() -> float:
    given = os.environ.get("WSD_IDLE_SECONDS") or DEFAULT_IDLE_SECONDS
    with suppress(ValueError):
        if 0 <= float(given) < math.inf:
            return float(given)
    raise InputError(f"WSD_IDLE_SECONDS is {given!r}. Set it to a number of seconds, or unset it.")
