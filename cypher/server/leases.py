"""Who is using the server. A lease is a locked file, so it dies with its process."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cypher.server.locks import is_locked, locked


class Leases:
    """Take and count leases only under the server's control lock, since counting clears dead ones."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "leases"

    @contextmanager
    def hold(self) -> Iterator[None]:
        self._folder.mkdir(exist_ok=True)
        lease = self._folder / secrets.token_hex(8)
        try:
            with locked(lease):
                yield
        finally:
            with suppress(OSError):
                lease.unlink()

    def any_held(self) -> bool:
        for lease in self._folder.glob("*"):
            if is_locked(lease):
                return True
            lease.unlink(missing_ok=True)
        return False

    def last_change(self) -> int | None:
        """A value that moves whenever a lease is taken or given back. Reading it needs no lock."""
        try:
            return self._folder.stat().st_mtime_ns
        except OSError:
            return None
