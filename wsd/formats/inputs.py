"""Documents from files, folders and standard input, whose format is told by their name and their beginning."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from cypher.errors import InputError
from cypher.progress import log
from loader.rows import SPREADSHEETS, sheets
from loader.sources import members, reading
from wsd.documents import MOST_CHARACTERS, Document
from wsd.formats.json_records import json_source
from wsd.formats.medline import MEDLINE_START, medline_source
from wsd.formats.pubtator import pubtator_source
from wsd.formats.records import LINE_END, NOT_UTF_8, Record, Source, Text, decoded, parsed
from wsd.formats.ris import RIS_START, ris_source
from wsd.formats.senserelate_files import has_head, read_metamap, read_plain, read_senseval
from wsd.formats.sheets import begins_with_header, delimited_source, table_source
from wsd.formats.tables import printable

STANDARD_INPUT = Path("-")

_ENDINGS = {
    **dict.fromkeys((".csv", ".tsv"), "table"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "json"),
    **{".ris": "ris", ".nbib": "medline", ".pubtator": "pubtator", ".xml": "xml", ".plain": "plain"},
}
_BEGINNINGS = {
    "medline": rf"\s*{MEDLINE_START}\s",
    "ris": rf"(?:.{{0,200}}\n){{0,10}}{RIS_START}\s",
    "pubtator": r"\s*[^|\t\n]{1,200}\|t\|",
    "json": r'\s*(\[\s*)?\{\s*"',
    "xml": r"\s*<(\?xml|!DOCTYPE (?!html)|corpus\b|MMOs?>|collection>|Pubmed|MedlineCitationSet)",
}
_XML_ROOT = re.compile(r"<!--.*?(?:-->|\Z)|<([A-Za-z][\w.:-]{0,50})", re.DOTALL)
# Databases leave a few in text. UTF-16 and binary files have many.
_STRAY_NULS = 3
# These files are read whole.
_MOST_SENSERELATE_CHARACTERS = 25 * MOST_CHARACTERS


@dataclass(frozen=True)
class Reading:
    """What the user has said about the input."""

    format: str | None = None
    encoding: str = "utf-8-sig"
    text_columns: tuple[str, ...] = ()
    id_column: str | None = None
    #: Where relative paths start, for a worker whose own folder is another.
    folder: Path = Path()


AS_FOUND = Reading()


def read_documents(paths: Iterable[Path], how: Reading = AS_FOUND) -> Iterator[Document]:
    for source in sources(paths, how):
        for record in source.records:
            yield parsed(source.name, source.parse, record)


def sources(paths: Iterable[Path], how: Reading = AS_FOUND) -> Iterator[Source]:
    return (source for file in files_of(paths) for source in file_sources(file, how))


def file_sources(path: Path, how: Reading) -> Iterator[Source]:
    """One, or one for each member of an archive. Each is open until the next is asked for."""
    with reading(path):
        for name, stream in [("", sys.stdin.buffer)] if path == STANDARD_INPUT else members(how.folder / path):
            label = f"{path}/{name}" if path.suffix.lower() == ".zip" else str(path) if name else "stdin"
            # A name's bytes need not be UTF-8, though an id's must.
            source = _source(stream, name.lower(), os.fsencode(label).decode(errors="backslashreplace"), how)
            yield source._replace(records=_guarded(source, path))


def files_of(paths: Iterable[Path]) -> Iterator[Path]:
    """A folder stands for the files in it and below it, by name, but for hidden ones and Office's lock files."""
    for path in paths:
        if path == STANDARD_INPUT or not path.is_dir():
            yield path
            continue
        found = [
            file
            for file in sorted(path.rglob("*"), key=lambda file: file.parts)
            if not file.is_dir() and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        ]
        if not found:
            raise InputError(f"The folder {path} holds no files. Check the path.")
        yield from found


def is_table(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith((".csv", ".tsv", *SPREADSHEETS))


def _guarded(source: Source, path: Path) -> Iterator[Record]:
    with reading(path):
        records = iter(source.records)
        if first := next(records, None):
            yield first
            yield from records
        else:
            log.warning("Warning: %s holds no documents.", printable(source.name))


def _source(stream: IO[bytes], name: str, label: str, how: Reading) -> Source:
    if name.endswith(SPREADSHEETS):
        return table_source(sheets(stream, label), label, how.text_columns, how.id_column)
    text = Text(io.TextIOWrapper(stream, how.encoding, "surrogateescape"), label)
    if text.head.count("\0", 0, 1000) > _STRAY_NULS:
        return Source(label, _refuse_binary, [(1, None)])
    format = how.format or _format_of(text, name, how)
    if format != "table" and (how.text_columns or how.id_column):
        raise InputError(f"{label} is no table, so it has no columns to name. Leave out --text-column and --id-column.")
    if format != "text" and not text.head.strip():
        format = "lines"
    match format:
        case "table":
            return delimited_source(text, how.text_columns, how.id_column)
        case "xml":
            return _xml_source(text)
        case "plain":
            return _parsed_already(label, read_plain(text.lines(), label))
        case "text":
            return Source(label, partial(_plain_text, label if name else None), [(1, text.whole())])
        case "lines":
            numbered = ((line, (f"{label}:{line}", it)) for line, it in text.cut(LINE_END))
            return Source(label, _line_of_text, numbered)
    tagged: dict[str, Callable[[Text], Source]] = {
        "json": json_source,
        "ris": ris_source,
        "medline": medline_source,
        "pubtator": pubtator_source,
    }
    return tagged[format](text)


def _format_of(text: Text, name: str, how: Reading) -> str:
    if ending := _ENDINGS.get(Path(name).suffix):
        return ending
    head = text.head[:10_000]
    if found := next((format for format, pattern in _BEGINNINGS.items() if re.match(pattern, head)), None):
        return found
    if how.text_columns or how.id_column or begins_with_header(head):
        return "table"
    return "plain" if has_head(text.head.lstrip().partition("\n")[0]) else "text"


def _xml_source(text: Text) -> Source:
    from wsd.formats.bioc import bioc_xml_source
    from wsd.formats.pubmed_xml import pubmed_source

    match root := next((found[1] for found in _XML_ROOT.finditer(text.head) if found[1]), None):
        case "PubmedArticleSet" | "PubmedArticle" | "PubmedBookArticleSet" | "MedlineCitationSet" | "BookDocumentSet":
            return pubmed_source(text, root)
        case "collection":
            return bioc_xml_source(text, root)
        case "corpus" | "MMOs" | "MMO":
            content = text.whole(_MOST_SENSERELATE_CHARACTERS)
            if len(content) > _MOST_SENSERELATE_CHARACTERS:
                raise InputError(f"{text.name} has over {_MOST_SENSERELATE_CHARACTERS:,} characters. Split it.")
            content = parsed(text.name, decoded, (1, content))
            return _parsed_already(text.name, (read_senseval if root == "corpus" else read_metamap)(content, text.name))
    raise InputError(
        f"{text.name} is not PubMed's, BioC's or SenseRelate's XML. Export it as RIS, or give --input-format text."
    )


def _parsed_already(name: str, documents: Iterable[Document]) -> Source:
    return Source(name, _itself, enumerate(documents, 1))


def _itself(document: Document) -> Document:
    return document


def _plain_text(id: str | None, text: str) -> Document:
    return Document(decoded(text), id)


def _line_of_text(line: tuple[str, str]) -> Document:
    return _plain_text(*line)


def _refuse_binary(_: None) -> Document:
    raise InputError(f"the file is not UTF-8 text, nor a format that is read. {NOT_UTF_8}")
