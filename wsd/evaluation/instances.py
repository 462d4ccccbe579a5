"""A labelled use of an ambiguous word."""

from typing import NamedTuple

from wsd.documents import Document


class Instance(NamedTuple):
    word: str
    #: Holds the span, and the word's senses as candidates.
    document: Document
    #: The right sense's id or CUI; None if it is none of the candidates.
    gold: str | None
