"""Turning any method's evidence into explanations."""

from collections.abc import Iterable, Iterator
from itertools import count

import numpy as np

from wsd.arrays.ragged import group_offsets
from wsd.documents import Document
from wsd.engines import Engine
from wsd.explanations import CandidateExplanation, Clue, Explanation
from wsd.measures import MEASURES
from wsd.mentions import Batch, Mentions
from wsd.methods import RELATED_CONCEPT, RELATED_WORD, SIMILAR_TERM, Evidence
from wsd.options import Options
from wsd.pipeline import Pipeline
from wsd.reporting import results
from wsd.results import Candidate, Result
from wsd.routes import WalkRoutes, route_through, turning_point
from wsd.text.stems import content_stems


def explain(
    engine: Engine, documents: Iterable[Document], options: Options, most_clues: int | None
) -> Iterator[tuple[Result, list[Explanation]]]:
    walks = WalkRoutes(engine.snapshot)
    for batch, (mentions, verdict, evidence) in Pipeline(engine, options).judged(documents, explain=True):
        assert evidence is not None
        explainer = _Explainer(engine, options, walks, batch, mentions, evidence, most_clues)
        numbers = count()
        for result in results(engine.snapshot, batch.documents, mentions, verdict, options):
            explanations = [
                Explanation(result.document, mention, [explainer.candidate(number, it) for it in mention.candidates])
                for mention, number in zip(result.mentions, numbers, strict=False)
            ]
            yield result, explanations


class _Explainer:
    def __init__(
        self,
        engine: Engine,
        options: Options,
        walks: WalkRoutes,
        batch: Batch,
        mentions: Mentions,
        evidence: Evidence,
        most: int | None,
    ) -> None:
        self.snapshot, self.options, self.batch, self.mentions = engine.snapshot, options, batch, mentions
        self.walks, self.evidence, self.most = walks, evidence, most
        self.order = np.lexsort((evidence.first, -np.abs(evidence.contribution), evidence.candidate))
        self.offsets = group_offsets(evidence.candidate, len(mentions.senses.concept))
        self.ic = self.snapshot.specificity[f"ic_{options.ic}"].value
        self.stems = self.snapshot.knowledge.stems.rows(content_stems(batch.tokens))
        self.lcs = np.full(len(evidence.candidate), -1)
        similar = np.flatnonzero(evidence.kind == SIMILAR_TERM)
        by = MEASURES.get(options.measure, MEASURES["lin"]).specificity(options.ic)
        senses = mentions.senses.concept[evidence.candidate[similar]]
        self.lcs[similar] = engine.facts(senses, evidence.concept[similar], by).lcs

    def candidate(self, mention: int, candidate: Candidate) -> CandidateExplanation:
        if candidate.concept in self.mentions.missing.get(mention, ()):
            clues = [] if candidate.score is None else [Clue(kind="learnt", contribution=candidate.score)]
            return CandidateExplanation(candidate.concept, candidate.name, candidate.score, None, clues)
        offsets, concepts = self.mentions.senses
        ids = self.snapshot.concepts.id
        place = next(at for at in range(*offsets[mention : mention + 2]) if ids.at(concepts[at]) == candidate.concept)
        rows = self.order[self.offsets[place] : self.offsets[place + 1]]
        in_text = self.evidence.first[rows] >= 0
        clues = [self._clue(mention, concepts[place], row) for row in rows[in_text][: self.most]]
        if len(rest := rows[in_text][len(clues) :]):
            clues.append(Clue(kind=f"{len(rest)} more", contribution=float(self.evidence.contribution[rest].sum())))
        clues += [self._clue(mention, concepts[place], row) for row in rows[~in_text]]
        return CandidateExplanation(
            candidate.concept, candidate.name, candidate.score, self._ic(concepts[place]), clues
        )

    def _clue(self, mention: int, sense: int, row: int) -> Clue:
        evidence, tokens, table = self.evidence, self.batch.tokens, self.snapshot.concepts
        clue = Clue(kind=str(evidence.kind[row]), contribution=float(evidence.contribution[row]))
        clue.strength, clue.weight = _defined(evidence.strength[row]), _defined(evidence.weight[row])
        if evidence.first[row] < evidence.stop[row]:
            document = self.mentions.spans.document[mention]
            shift = tokens.text_offsets[document]
            clue.start = int(tokens.start[evidence.first[row]] - shift)
            clue.end = int(tokens.end[evidence.stop[row] - 1] - shift)
            clue.text = self.batch.documents[document].text[clue.start : clue.end]
        concept = int(evidence.concept[row])
        if clue.kind == RELATED_WORD:
            concept = self.walks.source_of(int(sense), self.stems[evidence.first[row]])
        if concept >= 0 and clue.kind in (RELATED_WORD, RELATED_CONCEPT):
            clue.route = self.walks.route(int(sense), concept)
        if concept >= 0:
            clue.concept, clue.name, clue.ic = table.id.at(concept), table.name.at(concept), self._ic(concept)
        if (lcs := int(self.lcs[row])) >= 0:
            clue.lcs, clue.lcs_name, clue.lcs_ic = table.id.at(lcs), table.name.at(lcs), self._ic(lcs)
            # The route shown is the one that the measure used.
            by_length = self.options.measure in ("path", "lch", "nam")
            turn = turning_point(self.snapshot, sense, concept) if by_length else lcs
            clue.route = route_through(self.snapshot, int(sense), turn, concept)
        return clue

    def _ic(self, row: int) -> float | None:
        return _defined(self.ic[row])


def _defined(value: float) -> float | None:
    return None if np.isnan(value) else float(value)
