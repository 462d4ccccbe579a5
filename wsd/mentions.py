"""Which spans of a batch of documents are to be resolved, and among which senses."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cypher.errors import InputError
from wsd.arrays import Ints
from wsd.arrays.ragged import group_offsets, members
from wsd.documents import Document
from wsd.snapshot import Snapshot
from wsd.snapshot.lookup import named_by
from wsd.text.matching import Matches, Senses, match_terms, senses_of
from wsd.text.phrases import phrases_at, whole_phrases
from wsd.text.tokens import Tokens, tokenise
from wsd.text.words import ACRONYM


class Batch(NamedTuple):
    documents: Sequence[Document]
    tokens: Tokens
    matches: Matches


class Spans(NamedTuple):
    """Spans in order. `start` and `end` count within the document; `first` and `stop` are tokens."""

    document: Ints
    start: Ints
    end: Ints
    first: Ints
    stop: Ints


class Mentions(NamedTuple):
    spans: Spans
    senses: Senses
    #: By document, the given candidates that the vocabulary lacks.
    missing: dict[int, list[str]]


def analyse(snapshot: Snapshot, documents: Sequence[Document]) -> Batch:
    tokens = tokenise([document.text for document in documents])
    return Batch(documents, tokens, match_terms(snapshot.terms, tokens))


def find_mentions(snapshot: Snapshot, batch: Batch) -> Mentions:
    spans = _spans(batch)
    proposed = senses_of(snapshot.terms, phrases_at(batch.tokens, spans.first, spans.stop))
    return _with_given(snapshot, batch.documents, spans, proposed)


def _spans(batch: Batch) -> Spans:
    documents, tokens, matches = batch
    given = [i for i, document in enumerate(documents) if document.start is not None]
    by_target = defaultdict(list)
    all_words = np.zeros(len(documents), bool)
    for i, document in enumerate(documents):
        if document.start is None:
            all_words[i] = not document.targets
            for target in document.targets:
                by_target[target].append(i)
    found = _token_spans(tokens, matches.first, matches.stop)
    parts = [_chosen(found, all_words[found.document]), _given_spans(batch, np.array(given, np.int64))]
    for target, wanting in by_target.items():
        uses = _uses_of(target, tokens)
        parts.append(_chosen(uses, np.isin(uses.document, wanting)))
    spans = Spans(*map(np.concatenate, zip(*parts, strict=True)))
    order = np.lexsort((spans.stop, spans.first, spans.document))
    is_new = np.diff(np.stack(spans)[:, order], prepend=-1).any(axis=0)
    return _chosen(spans, order[is_new])


def _chosen(spans: Spans, which: np.ndarray) -> Spans:
    return Spans(*(column[which] for column in spans))


def _token_spans(tokens: Tokens, first: Ints, stop: Ints) -> Spans:
    document = np.searchsorted(tokens.offsets, first, side="right") - 1
    shift = tokens.text_offsets[document]
    return Spans(document, tokens.start[first] - shift, tokens.end[stop - 1] - shift, first, stop)


def _given_spans(batch: Batch, document: Ints) -> Spans:
    tokens = batch.tokens
    start = np.array([batch.documents[i].start for i in document], np.int64)
    end = np.array([batch.documents[i].end for i in document], np.int64)
    shift = tokens.text_offsets[document]
    first = np.searchsorted(tokens.end, start + shift, side="right")
    return Spans(document, start, end, first, np.searchsorted(tokens.start, end + shift))


def _uses_of(target: str, tokens: Tokens) -> Spans:
    """Where `target` stands as whole words, inflected or not."""
    word = tokenise([target])
    if not (length := len(word.key)):
        raise InputError(f"The target {target!r} has no letter or digit. Give a word.")
    first = np.flatnonzero((tokens.key == word.key[0]) & (tokens.gap > 0))
    text_stop = tokens.offsets[np.searchsorted(tokens.offsets, first, side="right")]
    first = first[(first + length <= text_stop) & (np.append(tokens.gap, 1).take(first + length, mode="clip") > 0)]
    wanted, found = whole_phrases(word), phrases_at(tokens, first, first + length)
    same = found.spelling == wanted.spelling if wanted.flags[0] & ACRONYM else found.key == wanted.key
    return _token_spans(tokens, first[same], first[same] + length)


def _with_given(snapshot: Snapshot, documents: Sequence[Document], spans: Spans, proposed: Senses) -> Mentions:
    """Put each document's own candidates, where it has them, in place of those proposed."""
    choosing = {i: document.candidates for i, document in enumerate(documents) if document.candidates is not None}
    if not choosing:
        return Mentions(spans, proposed, {})
    names = list({name for candidates in choosing.values() for name in candidates})
    concepts = dict(zip(names, named_by(snapshot, names), strict=True))
    given = [(i, row) for i, asked in choosing.items() for row in sorted({r for n in asked for r in concepts[n]})]
    owner, concept = np.array(given, np.int64).reshape(-1, 2).T
    mention, place = members(group_offsets(owner, len(documents)), spans.document)
    free = np.flatnonzero(~np.isin(spans.document, list(choosing)))
    free_mention, free_place = members(proposed.offsets, free)
    mention = np.concatenate([mention, free[free_mention]])
    concept = np.concatenate([concept[place], proposed.concept[free_place]])[np.argsort(mention, kind="stable")]
    missing = {i: [name for name in dict.fromkeys(asked) if not concepts[name]] for i, asked in choosing.items()}
    senses = Senses(group_offsets(mention, len(spans.first)), concept.astype(np.int32))
    return Mentions(spans, senses, {i: names for i, names in missing.items() if names})
