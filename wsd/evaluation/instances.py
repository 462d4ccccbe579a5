"""A labelled use of an ambiguous word."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from wsd.documents import Document


class Instance(NamedTuple):
    word: str
    #: Holds the span, and the word's senses as candidates.
    document: Document
    #: The right sense's id or CUI; None if it is none of the candidates.
    gold: str | None


def without_candidates(instances: Iterable[Instance]) -> list[Instance]:
    return [it._replace(document=replace(it.document, candidates=None)) for it in instances]
