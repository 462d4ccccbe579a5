"""What comes out of a disambiguation."""

from typing import Any

import msgspec

from wsd.documents import Document


class Candidate(msgspec.Struct, gc=False):
    concept: str
    #: None, like the score, for a given candidate that the vocabulary lacks.
    name: str | None
    score: float | None


class Mention(msgspec.Struct, omit_defaults=True, gc=False):
    """`text[start:end]` and its sense. `concept` is None, with a `reason`, where the method abstains."""

    start: int
    end: int
    text: str
    concept: str | None
    name: str | None
    confidence: float
    #: The best first.
    candidates: list[Candidate]
    reason: str | None = None


class Result(msgspec.Struct):
    document: Document
    mentions: list[Mention]

    @property
    def id(self) -> str | int:
        return self.document.label

    def to_dict(self) -> dict[str, Any]:
        """The result as a line of JSON Lines output holds it."""
        return {"id": self.id, "mentions": msgspec.to_builtins(self.mentions)}

    def __repr__(self) -> str:
        return f"Result(id={self.id!r}, mentions={self.mentions!r})"

    def _repr_html_(self) -> str:
        from wsd.formats.html import result_html

        return result_html(self)
