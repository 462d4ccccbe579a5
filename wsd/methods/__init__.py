"""The ways to choose a sense."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from wsd.arrays import Bools, Floats, Ints, stacked
from wsd.arrays.ragged import best_of, group_offsets, offsets_of, owners_of
from wsd.mentions import Batch, Mentions
from wsd.text.matching import Senses

#: Why a method abstains. A verdict holds positions in this list, and 0 where it decides.
REASONS = (
    None,
    "no candidate",
    "no evidence",
    "tie",
    "a given candidate is not in the vocabulary",
    "unsure",
    "no candidate fits",
    "used as a verb",
    "used as a unit",
    "the sense is filtered out",
)
NO_CANDIDATE, NO_EVIDENCE, TIE, UNKNOWN_RIVAL, UNSURE, NO_FIT, VERB, UNIT, FILTERED = range(1, len(REASONS))

#: The kind of evidence that comes from the chosen measure.
SIMILAR_TERM = "similar term"
#: Kinds that a walk from the sense found, and that so have a route.
RELATED_WORD, RELATED_CONCEPT = "related word", "related concept"


class Verdict(NamedTuple):
    #: For each candidate: its score, and its chance of being meant if any candidate is.
    score: Floats
    share: Floats
    #: For each mention: the chance that its best candidate is right, and why it is left open.
    confidence: Floats
    reason: Ints


class Evidence(NamedTuple):
    """A row for each part of each candidate's score. A candidate's contributions add up to its score."""

    #: A position in the mentions' flat list of candidates.
    candidate: Ints
    #: What sort of evidence each row is, in words.
    kind: NDArray[np.object_]
    #: The context term's tokens.
    first: Ints
    stop: Ints
    #: The context term's sense, or -1.
    concept: Ints
    strength: Floats
    weight: Floats
    contribution: Floats


class Judgement(NamedTuple):
    mentions: Mentions
    verdict: Verdict
    #: Only if it was asked for.
    evidence: Evidence | None = None

    def take(self, which: Ints) -> "Judgement":
        """Only some of the mentions."""
        return self._with(*self.mentions.take(which), self.verdict.confidence[which], self.verdict.reason[which])

    def only(self, kept: Bools) -> "Judgement":
        """Only some of the candidates."""
        offsets, concept = self.mentions.senses
        senses = Senses(group_offsets(owners_of(offsets)[kept], len(offsets) - 1), concept[kept])
        _, share, confidence, reason = self.verdict
        before, after = (np.append(it, 1)[best_of(offsets, it)] for it in (share, share * kept))
        return self._with(
            self.mentions._replace(senses=senses), np.flatnonzero(kept), confidence * after / before, reason
        )

    def _with(self, mentions: Mentions, places: Ints, confidence: Floats, reason: Ints) -> "Judgement":
        score, share, *_ = self.verdict
        evidence = self.evidence
        if evidence is not None:
            renumbered = np.full(len(score), -1)
            renumbered[places] = np.arange(len(places))
            evidence = evidence._replace(candidate=renumbered[evidence.candidate])
            evidence = Evidence._make(column[evidence.candidate >= 0] for column in evidence)
        return Judgement(mentions, Verdict(score[places], share[places], confidence, reason), evidence)


class Method(Protocol):
    def judge(self, batch: Batch, *, explain: bool = False) -> Judgement: ...


def all_judgements(parts: Sequence[Judgement]) -> Judgement:
    """Judgements of one batch as one, with the mentions in order."""
    mentions = [part.mentions for part in parts]
    mentions_before = offsets_of([len(it.spans.first) for it in mentions]).tolist()
    candidates_before = offsets_of([len(it.senses.concept) for it in mentions])
    spans = stacked([it.spans for it in mentions])
    offsets = offsets_of(np.concatenate([np.diff(it.senses.offsets) for it in mentions]))
    senses = Senses(offsets, np.concatenate([it.senses.concept for it in mentions]))
    missing = {
        before + mention: names
        for it, before in zip(mentions, mentions_before, strict=False)
        for mention, names in it.missing.items()
    }
    verdict = stacked([part.verdict for part in parts])
    evidence = [
        part.evidence._replace(candidate=part.evidence.candidate + before)
        for part, before in zip(parts, candidates_before, strict=False)
        if part.evidence
    ]
    joined = Judgement(Mentions(spans, senses, missing), verdict, stacked(evidence) if evidence else None)
    return joined.take(np.lexsort((-spans.end, spans.start, spans.document)))


def wordless_evidence(kind: str, contribution: Floats) -> Evidence:
    """Evidence that no words of the text gave: a row for each candidate whose contribution is not 0."""
    candidate = np.flatnonzero(contribution)
    nothing, undefined = np.full(len(candidate), -1), np.full(len(candidate), np.nan)
    kinds = np.full(len(candidate), kind, object)
    return Evidence(candidate, kinds, nothing, nothing, nothing, undefined, undefined, contribution[candidate])
