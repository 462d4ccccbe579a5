"""PubTator: a title line, an abstract line and a line for each annotation.

`pubtator_source` gives documents. For the annotations too, pass each of its records to `parse_pubtator`, as
`wsd.evaluation.pubtator` does: their offsets count in `Article.text`.
"""

import re
from typing import NamedTuple

from cypher.errors import InputError
from wsd.documents import Document, citation
from wsd.formats.records import Source, Text, decoded

_BOUNDARY = re.compile(r"\n\ufeff?(?=[^|\t\n]+\|t\|)()")
_OFFSET = re.compile(r"\d{1,18}")
_TEXT = re.compile(r"([^|\t]+)\|([ta])\|(.*)")


class Annotation(NamedTuple):
    start: int
    end: int
    type: str
    concept: str


class Article(NamedTuple):
    id: str
    title: str
    abstract: str
    annotations: list[Annotation]

    @property
    def text(self) -> str:
        return f"{self.title} {self.abstract}" if self.abstract else self.title


def pubtator_source(text: Text) -> Source:
    return Source(text.name, pubtator_document, text.cut(_BOUNDARY))


def parse_pubtator(record: str) -> Article:
    """Relations, and annotations with no concept column, are passed over."""
    first, *lines = decoded(record).strip("\n").split("\n")
    if not (title := _TEXT.fullmatch(first)) or title[2] != "t":
        raise InputError("the record does not start with ID|t|title. Add that line.")
    id, abstracts, annotations = title[1], [], []
    for line in filter(str.strip, lines):
        if (text := _TEXT.fullmatch(line)) and text[1] == id:
            abstracts.append(text[3])
        elif (cells := line.split("\t"))[0] != id:
            raise InputError("a line of the record does not start with its id. Keep each text on one line.")
        elif len(cells) >= 6 and _OFFSET.fullmatch(cells[1]) and _OFFSET.fullmatch(cells[2]):
            annotations.append(Annotation(int(cells[1]), int(cells[2]), cells[4], cells[5]))
    return Article(id, title[3], " ".join(abstracts), annotations)


def pubtator_document(record: str) -> Document:
    article = parse_pubtator(record)
    return citation(article.id, article.title, article.abstract)
