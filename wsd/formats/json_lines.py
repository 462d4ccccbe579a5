"""JSON Lines: a document a line in, a result a line out."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import msgspec

from cypher.errors import InputError
from wsd.documents import NO_SENSE, Document
from wsd.results import Result


class _Line(msgspec.Struct):
    text: str
    id: str | int | None = None
    start: int | None = None
    end: int | None = None
    target: str | tuple[str, ...] | None = None
    candidates: tuple[str, ...] | None = None
    concept: str | msgspec.UnsetType | None = msgspec.UNSET


_decode = msgspec.json.Decoder(_Line).decode


def is_document_line(line: str) -> bool:
    return bool(re.match(r'\s*\{\s*"', line))


def read_json_lines(lines: Iterable[str], source: str) -> Iterator[Document]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            read = _decode(line)
            targets = (read.target,) if isinstance(read.target, str) else read.target or ()
            sense = None if read.concept is msgspec.UNSET else read.concept or NO_SENSE
            document = Document(read.text, read.id, read.start, read.end, targets, read.candidates, sense=sense)
        except InputError as error:
            raise InputError(f"{source}, line {number}: {error}") from error
        except msgspec.DecodeError as error:
            raise InputError(
                f'{source}, line {number}: {error}. Each line must be like {{"id": "1", "text": "..."}}.'
            ) from error
        yield document


def write_json_lines(results: Iterable[Result], stream: BinaryIO) -> None:
    encode = msgspec.json.Encoder().encode
    for result in results:
        stream.write(encode({"id": result.id, "mentions": result.mentions}) + b"\n")
