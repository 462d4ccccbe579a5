"""Where a command's results go, and in which format."""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import BinaryIO

from cypher.errors import InputError
from loader.rows import SPREADSHEETS
from wsd.cli.parameters import named_inputs
from wsd.formats.destinations import safe_output
from wsd.formats.tables import TABLE_FORMATS, write_rows

#: The formats whose files do not end in their name.
ENDINGS = {"table": "txt", "bioc-xml": "xml", "bioc-json": "json"}


def chosen_format(format: str | None, output: Path | None, formats: Sequence[str]) -> str:
    name = output.name.lower().removesuffix(".gz") if output else ""
    if name.endswith(SPREADSHEETS):
        raise InputError(f"{output} would be a workbook, which is not written. End it in .csv, which Excel opens.")
    return format or next((it for it in formats if name.endswith(f".{ENDINGS.get(it, it)}")), formats[0])


def destination(
    output: Path | None, format: str, inputs: Iterable[Path] = (), *, for_excel: bool = False
) -> AbstractContextManager[BinaryIO]:
    """Every file that the command line names to be read counts among the inputs."""
    return safe_output(output, format, [*inputs, *named_inputs()], for_excel=for_excel)


def print_rows(
    header: Sequence[str], rows: Iterable[Sequence[object]], format: str | None = None, output: Path | None = None
) -> None:
    format = chosen_format(format, output, TABLE_FORMATS)
    with destination(output, format) as stream:
        write_rows(header, rows, format, stream)
