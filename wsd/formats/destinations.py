"""Opening an output so that nothing is lost: not the old file, and never an input."""

import codecs
import gzip
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from cypher.errors import InputError
from cypher.files import whole_file


@contextmanager
def safe_output(
    output: Path | None, format: str, inputs: Iterable[Path] = (), *, for_excel: bool = False
) -> Iterator[BinaryIO]:
    """Standard output, or a file that is whole or absent, and gzipped if its name says so."""
    if output is None or output == Path("-"):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if output.is_file() and any(_is_same(output, path) for path in inputs):
        raise InputError(f"{output} is also an input. Write to another file.")
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(f"Cannot write to {output}. Give a file's name, in a folder that exists.")
    with ExitStack() as stack:
        # A device or a pipe must be written to, not replaced.
        is_device = output.exists() and not output.is_file()
        stream: BinaryIO = stack.enter_context(output.open("wb") if is_device else whole_file(output.resolve()))
        if output.suffix.lower() == ".gz":
            stream = cast("BinaryIO", stack.enter_context(gzip.GzipFile("", "wb", 1, stream, mtime=0)))
        if format == "csv" or for_excel:
            stream.write(codecs.BOM_UTF8)  # Excel takes a file for UTF-8 only with this.
        yield stream


def _is_same(output: Path, path: Path) -> bool:
    try:
        return os.path.samestat(output.stat(), os.fstat(0) if path == Path("-") else path.stat())
    except OSError:
        return False
