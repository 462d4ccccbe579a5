"""Documents from files and standard input."""

import io
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO

from loader.rows import SPREADSHEETS
from loader.sources import members, reading
from wsd.documents import Document
from wsd.formats.json_lines import is_document_line, read_json_lines
from wsd.formats.senserelate_files import has_head, read_metamap, read_plain, read_senseval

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
    name, first = name.lower(), head[-1] if head else ""
    if name.endswith((".jsonl", ".ndjson")) or is_document_line(first):
        yield from read_json_lines(chain(head, lines), source)
    elif name.endswith(".plain") or has_head(first):
        yield from read_plain(chain(head, lines), source)
    else:
        text = "".join(head) + lines.read()
        if re.match(r"\s*(<[?!][^>]*>\s*)*<corpus\b", text):
            yield from read_senseval(text, source)
        elif re.match(r"\s*(<[?!][^>]*>\s*)*<MMOs?>", text):
            yield from read_metamap(text, source)
        else:
            yield Document(text, None if name == "stdin" else source)


def is_table(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith((".csv", ".tsv", *SPREADSHEETS))
