"""Where a command's results go, and in which format."""

import codecs
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from cypher.errors import InputError
from cypher.files import whole_file
from wsd.formats.tables import TABLE_FORMATS, write_rows


def chosen_format(format: str | None, output: Path | None, formats: Sequence[str]) -> str:
    ending = output.suffix.lower().lstrip(".") if output else ""
    return format or (ending if ending in formats else formats[0])


@contextmanager
def destination(output: Path | None, format: str, inputs: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """Standard output, or a file that is whole or absent."""
    if output is None or output == Path("-"):
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise InputError(f"{output} is also an input. Write to another file.")
    if output.is_dir() or not output.parent.is_dir():
        raise InputError(f"Cannot write to {output}. Give a file's name, in a folder that exists.")
    # A device or a pipe must be written to, not replaced.
    with output.open("wb") if output.exists() and not output.is_file() else whole_file(output.resolve()) as stream:
        if format == "csv":
            stream.write(codecs.BOM_UTF8)  # Excel takes a CSV file for UTF-8 only with this.
        yield stream


def print_rows(
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    format: str | None = None,
    output: Path | None = None,
    inputs: Iterable[Path] = (),
) -> None:
    format = chosen_format(format, output, TABLE_FORMATS)
    with destination(output, format, inputs) as stream:
        write_rows(header, rows, format, stream)
