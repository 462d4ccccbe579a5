"""Writing files so that they are whole or absent, and the disk is never filled."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cypher.errors import HomeError

# A full disk can corrupt Neo4j's store, so writing stops well before.
SPARE_BYTES = 256 * 2**20


def require_space(folder: Path, needed: int = 0) -> None:
    if shutil.disk_usage(folder).free < needed + SPARE_BYTES:
        wanted = (needed + SPARE_BYTES) / 1e6
        raise HomeError(f"The disk of {folder} has under {wanted:,.0f} MB free. Free some space and try again.")


def remove_partial_files(folder: Path) -> None:
    """Those that killed processes left, in the folder and below it."""
    for partial in folder.rglob(f".*.{'[0-9a-f]' * 8}.partial"):
        with suppress(OSError):  # Windows keeps a file that is still open.
            partial.unlink()


@contextmanager
def whole_file(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Write beside `path` and move into place on success. `mode` is narrowed by the umask."""
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
