"""Cutting a file into records, which is quick, so that parsing them can be left to other processes."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO, Any, NamedTuple, TypeVar

from cypher.errors import InputError
from wsd.documents import MOST_CHARACTERS, Document

T = TypeVar("T")
#: A record's first line, and the record as its parser takes it.
Record = tuple[int, Any]
#: It raises an InputError, without the file and line, for a bad record. It must be picklable.
Parser = Callable[[Any], Document]

LINE_END = re.compile(r"()\n")
#: Patterns for what follows a RIS or MEDLINE tag. Word processors put in other spaces and dashes.
BLANK, DASH = r"[^\S\n]", r"[-\u2010-\u2015\u2212]"
NOT_UTF_8 = "Save it as UTF-8, or give --encoding: cp1252 for Windows' own, utf-16 for Excel's Unicode Text."
_HEAD_CHARACTERS = 2**16
_BLOCK_CHARACTERS = 2**20
_NOT_BLANK = re.compile(r"\S")


class Source(NamedTuple):
    name: str
    parse: Parser
    records: Iterable[Record]
    #: The names of the user's own columns.
    columns: tuple[str, ...] = ()
    #: Whether offsets count within each of several columns.
    has_fields: bool = False
    #: Roughly how much of a record is text to resolve, by which batches are sized.
    share_of_text: float = 1


class Text:
    """A stream whose beginning can be looked at before it is read. Read it once, by blocks or by lines."""

    def __init__(self, stream: IO[str], name: str) -> None:
        self.name, self._stream = name, stream
        self.head = stream.read(_HEAD_CHARACTERS)
        self.head += stream.readline(MOST_CHARACTERS)

    def blocks(self) -> Iterator[str]:
        return chain([self.head], iter(partial(self._stream.read, _BLOCK_CHARACTERS), ""))

    def lines(self) -> Iterator[str]:
        return (f"{line}\n" for _, line in self.cut(LINE_END, keep_blank=True))

    def whole(self, most: int = MOST_CHARACTERS) -> str:
        """Up to a little over `most` characters."""
        return self.head + self._stream.read(most)

    def cut(self, boundary: re.Pattern[str], *, keep_blank: bool = False) -> Iterator[tuple[int, str]]:
        """The runs of text between the matches of `boundary` in which its first group takes part."""
        line, rest = 1, ""
        for block in chain(self.blocks(), [None]):
            rest, start = rest + (block or ""), 0
            cuts = (found.span() for found in boundary.finditer(rest) if found.lastindex)
            for stop, following in [(len(rest), len(rest))] if block is None and rest else cuts:
                if keep_blank or _NOT_BLANK.search(rest, start, stop):
                    yield line, rest[start:stop]
                line += rest.count("\n", start, following)
                start = following
            rest = rest[start:]
            self.check_size(rest, line)

    def check_size(self, record: str, line: int, other_cause: str = "") -> None:
        if len(record) > MOST_CHARACTERS:
            raise InputError(
                f"{self.name}, line {line}: {other_cause}the record has over {MOST_CHARACTERS:,} characters. "
                "Mend or split it."
            )


def parsed(name: str, parse: Callable[[Any], T], record: Record) -> T:
    try:
        return parse(record[1])
    except InputError as error:
        raise InputError(f"{name}, line {record[0]}: {error}") from None


def decoded(text: str) -> str:
    """Bytes that are no text arrive as lone surrogates, so that they spoil only their own record."""
    try:
        text.isascii() or text.encode()
    except UnicodeEncodeError:
        raise InputError(f"the text is not UTF-8. {NOT_UTF_8}") from None
    return text
