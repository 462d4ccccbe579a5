"""A model decides the mentions that it knows, in place of the method."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.special import softmax

from cypher.errors import InputError
from wsd.arrays import Bools, Floats, Ints
from wsd.engines import Engine
from wsd.mentions import Batch, MentionFinder, Mentions, Missing
from wsd.methods import NO_FIT, UNIT, VERB, Judgement, Verdict, all_judgements, wordless_evidence
from wsd.options import Options
from wsd.spans import Spans
from wsd.supervised import learners
from wsd.supervised.evidence import learnt_evidence
from wsd.supervised.examples import Observer, excerpt, label_rows
from wsd.supervised.lessons import as_ids
from wsd.supervised.model import read_model
from wsd.supervised.recognising import UNKNOWN, Recogniser, Uses
from wsd.text.matching import Senses

_EXAMPLES_AT_ONCE = 500


class Trained:
    def __init__(self, engine: Engine, options: Options, path: Path) -> None:
        self.snapshot, self.model = engine.snapshot, read_model(path)
        header = self.model.header
        self.observer = Observer(engine, header.learning)
        if self.observer.encoder and self.observer.encoder.fingerprint != header.encoder_fingerprint:
            raise InputError(f"The encoder {header.encoder} has changed since {path} was trained. Train it again.")
        self.recogniser = Recogniser(self.model, MentionFinder(engine.snapshot, options))
        # A label may have become a concept since, or ceased to be one.
        self.labels = as_ids(self.snapshot, header.labels)
        self.senses = [as_ids(self.snapshot, word.senses) for word in header.words]
        every = [*self.labels, *chain.from_iterable(self.senses)]
        self.row_of = dict(zip(every, label_rows(self.snapshot, every).tolist(), strict=True))

    def revise(self, batch: Batch, judgement: Judgement, *, explain: bool) -> Judgement:
        uses, verdict = self.recogniser.uses(batch, judgement.mentions.spans), judgement.verdict
        judged = len(verdict.reason)
        objected = np.isin(np.pad(verdict.reason, (0, len(uses.word) - judged)), (UNIT, VERB))
        is_none = np.array([*(label is None for label in self.labels), False])[uses.label]
        parts, decided = [], np.zeros(len(uses.word), bool)
        for allowed, some in self.recogniser.by_candidates(batch, uses.spans):
            for which, part in self._decide(batch, uses, some[~is_none[some]], allowed, objected, explain):
                decided[which] = True
                parts.append(part)
        # A mention that was labelled as none of the senses keeps its candidates, for a forced choice.
        reason = np.where(is_none[:judged], NO_FIT, verdict.reason)
        left = judgement._replace(
            verdict=verdict._replace(confidence=verdict.confidence * ~is_none[:judged], reason=reason)
        )
        return all_judgements([left.take(np.flatnonzero(~decided[:judged])), *parts])

    def _decide(
        self, batch: Batch, uses: Uses, some: Ints, allowed: set[str] | None, objected: Bools, explain: bool
    ) -> Iterator[tuple[Ints, Judgement]]:
        for number in np.setdiff1d(uses.label[some], [UNKNOWN]):
            if allowed is None or self.labels[number] in allowed:
                which, some = some[uses.label[some] == number], some[uses.label[some] != number]
                yield which, self._as_labelled(uses.spans.take(which), self.labels[number], explain)
        for number in np.setdiff1d(uses.word[some], [UNKNOWN]):
            senses = self.senses[number]
            # A candidate that it never saw must not lose for that.
            if allowed is None or allowed <= set(senses):
                columns = [place for place, it in enumerate(senses) if it is None or allowed is None or it in allowed]
                # With no example of none, it cannot know that "20 ms" is no sense of MS.
                waiting = some[(uses.word[some] == number) & ~(objected[some] & (None not in senses))]
                for start in range(0, len(waiting), _EXAMPLES_AT_ONCE):
                    which = waiting[start : start + _EXAMPLES_AT_ONCE]
                    yield which, self._classified(batch, uses.spans.take(which), number, columns, explain)

    def _as_labelled(self, at: Spans, sense: str | None, explain: bool) -> Judgement:
        mentions, verdict = self._decision(at, [sense], np.ones((len(at.first), 1)))
        return Judgement(
            mentions, verdict, wordless_evidence("labelled so in training", verdict.score) if explain else None
        )

    def _classified(self, batch: Batch, at: Spans, word: int, columns: list[int], explain: bool) -> Judgement:
        places = zip(at.document.tolist(), at.start.tolist(), at.end.tolist(), strict=True)
        excerpts = [excerpt(batch.documents[document], start, end) for document, start, end in places]
        seen, senses = self.observer(excerpts, self._rows(self.senses[word])), [self.senses[word][it] for it in columns]
        scores = learners.score(self.model.header.learner, self.model.classifiers[word], seen.examples, self.snapshot)
        listed = np.array(columns)[self._rows(senses) >= 0]
        evidence = learnt_evidence(batch, at, seen, scores, listed) if explain else None
        return Judgement(*self._decision(at, senses, scores.total()[:, columns]), evidence)

    def _rows(self, labels: Sequence[str | None]) -> Ints:
        return np.array([self.row_of[label] for label in labels], np.int32)

    def _decision(self, at: Spans, senses: Sequence[str | None], scores: Floats) -> tuple[Mentions, Verdict]:
        rows, count = self._rows(senses), len(scores)
        known, is_sense = rows >= 0, np.array([sense is not None for sense in senses])
        chances, share = softmax(scores, axis=1), softmax(scores[:, is_sense], axis=1)[:, known[is_sense]]
        reason = np.where(is_sense[chances.argmax(axis=1)], 0, NO_FIT)
        own, scores = [(place, it) for place, it in enumerate(senses) if it and not known[place]], scores.round(4)
        missing: Missing = {
            it: {sense: float(scores[it, place]) for place, sense in own} for it in range(count if own else 0)
        }
        candidates = Senses(np.arange(count + 1) * known.sum(), np.tile(rows[known], count))
        verdict = Verdict(scores[:, known].ravel(), share.ravel(), chances[:, is_sense].max(axis=1), reason)
        return Mentions(at, candidates, missing), verdict
