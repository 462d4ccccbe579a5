"""Gold mentions in PubTator's format, as in BC5CDR (Li et al. 2016)."""

from pathlib import Path
from typing import NamedTuple

from cypher.errors import InputError
from wsd.documents import Document
from wsd.formats.inputs import Reading, sources
from wsd.formats.pubtator import parse_pubtator
from wsd.formats.records import parsed


class Annotated(NamedTuple):
    document: Document
    #: From each mention's start and end to its label.
    gold: dict[tuple[int, int], str]


def read_pubtator_gold(path: Path) -> list[Annotated]:
    articles = [
        parsed(source.name, parse_pubtator, record)
        for source in sources([path], Reading(format="pubtator"))
        for record in source.records
    ]
    if not any(article.annotations for article in articles):
        raise InputError(f"{path} holds no PubTator annotations. Give a file with a tab-separated line for each.")
    return [
        Annotated(
            Document(article.text, article.id),
            {(it.start, it.end): it.concept.removeprefix("MESH:") for it in article.annotations},
        )
        for article in articles
    ]
