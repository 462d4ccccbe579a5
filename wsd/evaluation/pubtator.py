"""Gold mentions in PubTator's format, as in BC5CDR (Li et al. 2016)."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cypher.errors import InputError
from wsd.documents import Document
from wsd.formats.inputs import Reading, sources
from wsd.formats.pubtator import parse_pubtator
from wsd.formats.records import Source, parsed


class Annotated(NamedTuple):
    document: Document
    #: From each mention's start and end to its label.
    gold: dict[tuple[int, int], str]


def read_pubtator_gold(path: Path) -> list[Annotated]:
    texts = [text for source in sources([path], Reading(format="pubtator")) for text in annotated_texts(source)]
    if not any(text.gold for text in texts):
        raise InputError(f"{path} holds no PubTator annotations. Give a file with a tab-separated line for each.")
    return texts


def annotated_texts(source: Source) -> Iterator[Annotated]:
    for record in source.records:
        article = parsed(source.name, parse_pubtator, record)
        gold = {(it.start, it.end): it.concept.removeprefix("MESH:") for it in article.annotations}
        yield Annotated(Document(article.text, article.id), gold)
