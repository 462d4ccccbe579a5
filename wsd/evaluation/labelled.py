"""Labelled examples from a user's own files."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from cypher.errors import InputError
from loader.rows import named_rows
from wsd.documents import NO_SENSE, Document
from wsd.evaluation.instances import Instance
from wsd.evaluation.pubtator import Annotated, annotated_texts
from wsd.formats.contexts import unmarked
from wsd.formats.inputs import files_of, is_table, sources
from wsd.formats.pubtator import pubtator_document
from wsd.formats.records import parsed
from wsd.methods import NO_EVIDENCE, REASONS, TIE, UNKNOWN_RIVAL, UNSURE

_COLUMNS = {
    "text": "text|sentence|context|abstract",
    "word": "word|target|term|mention",
    "start": "start",
    "end": "end",
    "concept": "concept|sense|label|gold|cui",
    "candidates": "candidates|senses",
    "id": "id|pmid|document",
    "headings": "headings|mesh|meshterms|meshheadings",
    # A sheet of results has these too.
    "context": "context",
    "name": "name",
    "proposed": "proposed",
    "reason": "reason",
}
# A row that the method could not decide, and that nobody filled in, says nothing of the sense.
_UNDECIDED = {REASONS[it] for it in (UNSURE, TIE, NO_EVIDENCE, UNKNOWN_RIVAL)}


class Labelled(NamedTuple):
    instance: Instance
    #: For messages: the file, and the line or example.
    place: str
    is_corrected_result: bool = False


def read_labelled(path: Path, choices: Mapping[str, Mapping[str, str]] = {}) -> list[Labelled]:
    """A table, JSON Lines, PubTator or one of UMLS::SenseRelate's files. `choices` turns labels like M1 into CUIs."""
    examples = [example for file in files_of([path]) for example in _examples(file, choices)]
    if not examples:
        raise InputError(f"{path} holds no examples.")
    return examples


def _examples(path: Path, choices: Mapping[str, Mapping[str, str]]) -> Iterator[Labelled]:
    for place, document, is_result in _from_table(path) if is_table(path) else _from_documents(path):
        if document.sense is None or document.start is None:
            raise InputError(f"{path}, {place} has no span or no label. Give start, end and concept.")
        word = document.word or document.text[document.start : document.end].casefold()
        senses = choices.get(word, {})
        if senses and document.candidates is None:
            document = replace(document, candidates=tuple(senses.values()))
        label = (document.sense or "").strip()
        gold = None if label.casefold() in (NO_SENSE, "none", "null") else senses.get(label, label)
        yield Labelled(Instance(word, document, gold), f"{path}, {place}", is_result)


def _from_documents(path: Path) -> Iterator[tuple[str, Document, bool]]:
    for source in sources([path]):
        if source.parse is pubtator_document:
            yield from _from_pubtator(path, annotated_texts(source))
            continue
        for number, record in enumerate(source.records, 1):
            yield f"example {number}", parsed(source.name, source.parse, record), False


def _from_pubtator(path: Path, texts: Iterable[Annotated]) -> Iterator[tuple[str, Document, bool]]:
    for document, gold in texts:
        for (start, end), label in gold.items():
            if not start < end <= len(document.text):
                raise InputError(f"{path}, document {document.id}: the span {start}-{end} is not inside the text.")
            if "|" not in label:  # Several concepts in one span are no sense of a word.
                sense = NO_SENSE if label in ("-1", "-") else label
                yield f"document {document.id}", replace(document, start=start, end=end, sense=sense), False


def _from_table(path: Path) -> Iterator[tuple[str, Document, bool]]:
    rows = list(named_rows(path, _COLUMNS, required=("text", "concept")))
    has_names = any(row["name"] for _, row in rows)
    for line, row in rows:
        marked = unmarked(row["context"])
        text, start, end = marked or _mention(row)
        if not start < end <= len(text):
            raise InputError(f"{path}, line {line}: the mention is not in the text. Give its word, or start and end.")
        sense = parsed(str(path), _corrected, (line, row)) if marked and has_names else row["concept"]
        if sense or row["reason"] not in _UNDECIDED:
            document = Document(
                text,
                row["id"] or None,
                start,
                end,
                candidates=_listed(row["candidates"], r"|,(?! )") or None,
                word=None if marked else row["word"].casefold() or None,
                sense=sense,
                headings=_listed(row["headings"]),
            )
            yield f"line {line}", document, bool(marked)


def _corrected(row: Mapping[str, str]) -> str:
    """A result's sense is its concept, unless only its name was changed."""
    concept, name = row["concept"], row["name"].removeprefix("'")  # Which keeps a name from being a formula.
    if not concept:
        return name if row["reason"] else NO_SENSE  # An abstention has no name unless someone typed one.
    if row["proposed"] == f"{concept}: {name}" or not row["proposed"].startswith(f"{concept}: "):
        return concept
    if not name:
        raise InputError("the name is empty but the concept is not. For none of the senses, empty both.")
    return name


def _mention(row: Mapping[str, str]) -> tuple[str, int, int]:
    """It is given by start and end, or is the first use of the word."""
    if row["start"].isdecimal() and row["end"].isdecimal():
        return row["text"], int(row["start"]), int(row["end"])
    found = re.search(rf"(?<!\w){re.escape(row['word'])}(?!\w)", row["text"], re.IGNORECASE)
    return row["text"], *(found.span() if found else (0, 0))


def _listed(cell: str, further_separators: str = "") -> tuple[str, ...]:
    return tuple(filter(None, re.split(r"\s*[|;]\s*" + further_separators, cell)))
