"""Labelled examples from a user's own files."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace

from cypher.errors import InputError
from loader.rows import named_rows
from wsd.documents import NO_SENSE, Document
from wsd.evaluation.instances import Instance
from wsd.formats.inputs import is_table, read_documents

_COLUMNS = {
    "text": "text|sentence|context|abstract",
    "word": "word|target|term|mention",
    "start": "start",
    "end": "end",
    "concept": "concept|sense|label|gold|cui",
    "candidates": "candidates|senses",
    "id": "id|pmid|document",
}


def read_labelled(path: Path, choices: Mapping[str, Mapping[str, str]] = {}) -> list[Instance]:
    """A table, JSON Lines, or one of UMLS::SenseRelate's files. `choices` turns labels such as M1 into CUIs."""
    instances = []
    for number, document in enumerate(_from_table(path) if is_table(path) else read_documents([path]), 1):
        if document.sense is None or document.start is None:
            raise InputError(f"{path}, example {number} has no span or no label. Give start, end and concept.")
        word = document.word or document.text[document.start : document.end].casefold()
        senses = choices.get(word, {})
        if senses and document.candidates is None:
            document = replace(document, candidates=tuple(senses.values()))
        gold = None if document.sense in (NO_SENSE, "None") else senses.get(document.sense or "", document.sense)
        instances.append(Instance(word, document, gold))
    if not instances:
        raise InputError(f"{path} holds no examples.")
    return instances


def _from_table(path: Path) -> Iterator[Document]:
    """The mention is given by start and end, or is the first use of the word."""
    for line, row in named_rows(path, _COLUMNS, required=("text", "concept")):
        found = (
            re.search(rf"(?<!\w){re.escape(row['word'])}(?!\w)", row["text"], re.IGNORECASE) if row["word"] else None
        )
        start, end = (
            (int(row["start"]), int(row["end"]))
            if row["start"].isdigit() and row["end"].isdigit()
            else found.span()
            if found
            else (0, 0)
        )
        if not start < end <= len(row["text"]):
            raise InputError(f"{path}, line {line}: the mention is not in the text. Give its word, or start and end.")
        candidates = tuple(re.split(r"\s*[|;]\s*|,(?! )", row["candidates"])) if row["candidates"] else None
        sense = NO_SENSE if row["concept"].casefold() == "none" else row["concept"]
        yield Document(
            row["text"], row["id"] or None, start, end, (), candidates, word=row["word"].casefold() or None, sense=sense
        )
