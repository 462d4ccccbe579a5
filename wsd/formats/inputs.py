"""Documents from files and standard input."""

import io
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from loader.sources import members, reading
from wsd.documents import Document
from wsd.formats.json_lines import is_document_line, read_json_lines

STANDARD_INPUT = Path("-")


def read_documents(paths: Iterable[Path]) -> Iterator[Document]:
    for path in paths:
        if path == STANDARD_INPUT:
            with reading(Path("Standard input")):
                yield from _documents(sys.stdin.buffer, "stdin", "stdin")
        else:
            with reading(path):
                for name, stream in members(path):
                    yield from _documents(stream, name, str(path))


def _documents(stream: IO[bytes], name: str, source: str) -> Iterator[Document]:
    lines = io.TextIOWrapper(stream, "utf-8-sig")
    head = []
    for line in lines:
        head.append(line)
        if line.strip():
            break
    if name.lower().endswith((".jsonl", ".ndjson")) or (head and is_document_line(head[-1])):
        yield from read_json_lines(chain(head, lines), source)
    else:
        yield Document("".join(head) + lines.read(), None if name == "stdin" else source)
