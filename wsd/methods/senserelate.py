"""SenseRelate (Patwardhan et al. 2003), as McInnes and Pedersen (2013) apply it: Algorithm 1."""

from collections.abc import Iterator

import numpy as np

from wsd.arrays import Floats, Ints, stacked
from wsd.arrays.ragged import members, ranks_within, spans
from wsd.engines import Engine
from wsd.mentions import Batch, MentionFinder, Mentions
from wsd.methods import SIMILAR_TERM, Evidence, Judgement
from wsd.methods.plain_mentions import plain_mentions
from wsd.methods.ranking import verdict_from_scores
from wsd.options import Options
from wsd.snapshot import Snapshot
from wsd.text.matching import match_terms
from wsd.text.phrases import phrases_at
from wsd.text.words import NUMBER, STOP

# Bounds memory on a long document, whatever the window.
_CONTEXT_TERMS_AT_ONCE = 2**18


class SenseRelate:
    """A sense scores the mean of its weighted similarity to the terms around it."""

    def __init__(self, engine: Engine, options: Options) -> None:
        engine.require(options)
        self.engine = engine
        self.options = options
        self.finder = MentionFinder(engine.snapshot, options)

    def judge(self, batch: Batch, *, explain: bool = False) -> Judgement:
        mentions = plain_mentions(self.finder, batch)
        scores, evidence = self.scores(batch, mentions, explain=explain)
        return Judgement(mentions, verdict_from_scores(mentions, scores), evidence)

    def scores(self, batch: Batch, mentions: Mentions, *, explain: bool) -> tuple[Floats, Evidence | None]:
        scores, parts = np.zeros(len(mentions.senses.concept)), []
        for part in self.evidence(batch, mentions):
            np.add.at(scores, part.candidate, part.contribution)
            if explain:
                parts.append(part)
        return scores, stacked(parts) if explain else None

    def evidence(self, batch: Batch, mentions: Mentions) -> Iterator[Evidence]:
        tokens, matches, at = batch.tokens, batch.matches, mentions.spans
        terms_before = _content_terms_before(self.engine.snapshot, batch)
        position = terms_before[matches.first]
        # The positions of the nearest content terms to the left and to the right of each mention.
        left, right = terms_before[at.first] - 1, terms_before[at.stop]
        window = min(self.options.window, len(terms_before))
        lowest = np.maximum(left - window + 1, terms_before[tokens.offsets[at.document]])
        beyond = np.minimum(right + window, terms_before[tokens.offsets[at.document + 1]])
        nearby = np.searchsorted(position, lowest), np.searchsorted(position, beyond)
        own_key = phrases_at(tokens, at.first, at.stop).key
        parts = 1 + int((nearby[1] - nearby[0]).sum()) // _CONTEXT_TERMS_AT_ONCE
        for part in np.array_split(np.arange(len(left)), parts):
            mention, term = spans(nearby[0][part], nearby[1][part])
            mention = part[mention]
            inside = (matches.first[term] >= at.first[mention]) & (matches.stop[term] <= at.stop[mention])
            # Another use of the word is as ambiguous as this one, and no evidence.
            keep = ~inside & (matches.phrases.key[term] != own_key[mention])
            mention, term = mention[keep], term[keep]
            distance = np.maximum(np.maximum(left[mention] - position[term], position[term] - right[mention]), 0) + 1
            yield self._compare(batch, mentions, mention, term, distance)

    def _compare(self, batch: Batch, mentions: Mentions, mention: Ints, term: Ints, distance: Ints) -> Evidence:
        matches = batch.matches
        context, candidate = members(mentions.senses.offsets, mention)
        term, distance = term[context], distance[context]
        row, sense = members(matches.senses.offsets, term)
        neighbours = matches.senses.concept[sense]
        scores = self.engine.similarities(mentions.senses.concept[candidate[row]], neighbours, self.options)
        # A polysemous neighbour counts by its best sense.
        best = np.full(len(term), np.nan)
        np.fmax.at(best, row, scores)
        is_best = np.flatnonzero(scores == best[row])
        is_best = is_best[np.diff(row[is_best], prepend=-1) > 0]
        row = row[is_best]
        candidate, term = candidate[row], term[row]
        weight = 1 / distance[row] if self.options.weight else np.ones(len(row))
        contribution = best[row] * weight * _shares(self.options.aggregator, candidate, best[row] * weight)
        kind, words = np.full(len(row), SIMILAR_TERM, object), (matches.first[term], matches.stop[term])
        return Evidence(candidate, kind, *words, neighbours[is_best], best[row], weight, contribution)


def _shares(aggregator: str, candidate: Ints, values: Floats) -> Floats:
    """What each value is multiplied by, so that their sum is the candidate's aggregate."""
    count = np.bincount(candidate)[candidate]
    if aggregator in ("mean", "sum"):
        return 1 / count if aggregator == "mean" else np.ones(len(values))
    order, rank = np.argsort(candidate, kind="stable"), np.empty(len(values))
    rank[order] = ranks_within(candidate[order], values[order])
    # Yager's ordered weighted average, with the root as its quantifier: the greatest values count most.
    return 1.0 * (rank == 0) if aggregator == "max" else np.sqrt((rank + 1) / count) - np.sqrt(rank / count)


def _content_terms_before(snapshot: Snapshot, batch: Batch) -> Ints:
    """For each token, how many matched terms and other content words begin before it."""
    tokens, matches = batch.tokens, batch.matches
    begins = (tokens.flags & (STOP | NUMBER) == 0) & (tokens.gap > 0)
    if len(snapshot.compounds.concept):  # A lexicon's term is one term, even if it names no concept.
        compounds = match_terms(snapshot.compounds, tokens)
        begins[spans(compounds.first + 1, compounds.stop)[1]] = False
    begins[spans(matches.first, matches.stop)[1]] = False
    begins[matches.first] = True
    return np.concatenate([[0], np.cumsum(begins)])
