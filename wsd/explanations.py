"""Why each candidate of a mention scored as it did."""

import msgspec

from wsd.documents import Document
from wsd.results import Mention
from wsd.routes import Step


class Clue(msgspec.Struct, kw_only=True):
    """One part of a candidate's score."""

    #: What sort of evidence this is, such as "similar term".
    kind: str
    #: The words of the text that gave it, if any did.
    text: str = ""
    start: int | None = None
    end: int | None = None
    contribution: float
    #: For a similar term, the measure's value and the weight for its distance.
    strength: float | None = None
    weight: float | None = None
    #: The concept that the words name, or that links them to the candidate, and its IC.
    concept: str | None = None
    name: str | None = None
    ic: float | None = None
    lcs: str | None = None
    lcs_name: str | None = None
    lcs_ic: float | None = None
    #: From the candidate to `concept`, along edges of the graph.
    route: list[Step] = []


class CandidateExplanation(msgspec.Struct):
    concept: str
    name: str | None
    score: float | None
    ic: float | None
    #: Those from the text, the strongest first, and then the others. Their contributions add up to `score`.
    clues: list[Clue]


class Explanation(msgspec.Struct):
    document: Document
    mention: Mention
    candidates: list[CandidateExplanation]

    def __repr__(self) -> str:
        return f"Explanation({self.mention!r})"

    def __str__(self) -> str:
        from wsd.formats.explanations import explanation_text

        return explanation_text(self)

    def _repr_html_(self) -> str:
        from wsd.formats.html import explanation_html

        return explanation_html(self)
