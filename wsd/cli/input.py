"""Where a command's documents come from, and how they are read."""

from __future__ import annotations

import codecs
import functools
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from wsd.cli.parameters import FILE, TEXT, together
from wsd.documents import Document

if TYPE_CHECKING:
    from wsd.formats.inputs import Reading

INPUT_FORMATS = ("text", "lines", "table", "json", "ris", "medline", "pubtator", "xml")


class Given(NamedTuple):
    """A text, or else paths."""

    text: str | None
    paths: tuple[Path, ...]
    reading: Reading

    def files(self) -> list[Path]:
        from wsd.formats.inputs import files_of

        return list(files_of(self.paths))

    def documents(self) -> Iterable[Document]:
        from wsd.formats.inputs import read_documents

        return read_documents(self.files(), self.reading) if self.text is None else [Document(self.text)]


def _encoding(_context: click.Context, _option: click.Parameter, name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise click.BadParameter(f"there is no encoding {name!r}. Try cp1252 or utf-16.") from None
    return "utf-8-sig" if codecs.lookup(name).name == "utf-8" else name


def _as_given(command: Callable[..., None]) -> Any:
    @functools.wraps(command)
    def run(
        files: tuple[Path, ...],
        text: str | None,
        input_format: str | None,
        encoding: str,
        text_columns: tuple[str, ...],
        id_column: str | None,
        **values: object,
    ) -> None:
        from wsd.formats.inputs import STANDARD_INPUT, Reading

        if text is not None and files:
            raise click.UsageError("Give either --text or files.")
        if text is None and not files and sys.stdin.isatty():
            raise click.UsageError("Give --text, a file, or text on standard input.")
        paths = files or ((STANDARD_INPUT,) if text is None else ())
        command(given=Given(text, paths, Reading(input_format, encoding, text_columns, id_column)), **values)

    return run


input_options = together(
    click.argument("files", nargs=-1, type=FILE),
    click.option("--text", type=TEXT, help="The text itself, instead of files."),
    click.option(
        "--input-format",
        type=click.Choice(INPUT_FORMATS),
        help="`lines` is a document a line. [default: by each file's name and beginning]",
    ),
    click.option("--encoding", default="utf-8", callback=_encoding, help="Of the input, such as cp1252 or utf-16."),
    click.option(
        "--text-column",
        "text_columns",
        type=TEXT,
        multiple=True,
        help="A table's column to read. May be repeated. [default: title, abstract and text]",
    ),
    click.option("--id-column", type=TEXT, help="The column that names a row. [default: id, key or pmid]"),
    _as_given,
)
