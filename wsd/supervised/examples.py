"""Uses of one word as a learner sees them. Training and use both come through here, so they cannot differ."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from wsd.arrays import Floats, Hashes, Ints
from wsd.arrays.ragged import owners_of
from wsd.documents import Document
from wsd.engines import Engine
from wsd.mentions import Batch, analyse
from wsd.methods.walk import Walk
from wsd.options import Learning, Options
from wsd.snapshot import Snapshot
from wsd.snapshot.lookup import resolve_all
from wsd.supervised.encoder import Encoder
from wsd.supervised.features import KIND_MASK, TOPICS, Features, Kind, kinds_of, observe

#: Characters on each side of a mention that count as its context: the whole of nearly any abstract.
REACH = 3_000
# The difference in the default method's scores at which it counts as fairly sure.
_SURE_SCORE = 4.5
# Opening one takes far longer than resolving a text.
_encoder = lru_cache(1)(Encoder)


class Examples(NamedTuple):
    """A row an example, and a column a key."""

    keys: Hashes
    counts: sparse.csr_array
    values: sparse.csr_array
    #: For each kind of topic, the latent vectors of its keys.
    topics: dict[Kind, Floats]
    #: For each sense, how far the default method leans to it, from -1 to 1; and how sure it is that any fits.
    leaning: Floats
    fit: Floats
    #: The encoder's vectors. With no encoder there are no columns.
    vectors: Floats

    def take(self, rows: Ints) -> "Examples":
        by_row = ("counts", "values", "leaning", "fit", "vectors")
        return self._replace(**{name: getattr(self, name)[rows] for name in by_row})


class Seen(NamedTuple):
    examples: Examples
    batch: Batch
    features: Features


def excerpt(document: Document, start: int, end: int) -> Document:
    shift = max(start - REACH, 0)
    return Document(document.text[shift : end + REACH], None, start - shift, end - shift, headings=document.headings)


class Observer:
    def __init__(self, engine: Engine, learning: Learning) -> None:
        self.engine, self.snapshot, self.learning = engine, engine.snapshot, learning
        self.encoder = _encoder(learning.encoder) if learning.encoder else None

    def __call__(self, excerpts: Sequence[Document], rows: Ints) -> Seen:
        """`rows` are the `label_rows` of the word's senses."""
        batch = analyse(self.snapshot, excerpts)
        found = observe(self.snapshot, batch, self.learning.features)
        keys, column = np.unique(found.key, return_inverse=True)
        counts, values = (
            sparse.csr_array((each, (found.example, column)), (len(excerpts), len(keys)), np.float32)
            for each in (np.ones(len(column)), found.value)
        )
        vectors = self.encoder(excerpts) if self.encoder else np.zeros((len(excerpts), 0), np.float32)
        topics = {kind: topic_vectors(self.snapshot, keys[kinds_of(keys) == kind]) for kind in TOPICS}
        return Seen(Examples(keys, counts, values, topics, *self._prior(batch, rows), vectors), batch, found)

    def _prior(self, batch: Batch, rows: Ints) -> tuple[Floats, Floats]:
        leaning, known = np.zeros((len(batch.documents), len(rows))), np.flatnonzero(rows >= 0)
        if "knowledge" not in self.learning.features or not len(known):
            return leaning, np.zeros(len(leaning))
        ids = tuple(self.snapshot.concepts.id.take(rows[known]))
        given = [Document(it.text, None, it.start, it.end, candidates=ids) for it in batch.documents]
        judgement = self._default_method.judge(batch._replace(documents=given))
        (offsets, concept), score = judgement.mentions.senses, judgement.verdict.score
        owner = owners_of(offsets)
        above_mean = score - (np.bincount(owner, score) / np.diff(offsets).clip(1))[owner]
        by_row = known[np.argsort(rows[known])]
        leaning[owner, by_row[np.searchsorted(rows[by_row], concept)]] = np.tanh(above_mean / _SURE_SCORE)
        return leaning, judgement.verdict.confidence - 0.5

    @cached_property
    def _default_method(self) -> Walk:
        return Walk(self.engine, Options())


def label_rows(snapshot: Snapshot, labels: Sequence[str | None]) -> Ints:
    """-1 for none of the senses, and for a label that names no one concept."""
    return resolve_all(snapshot, [label or "" for label in labels])


def topic_vectors(snapshot: Snapshot, keys: Hashes) -> Floats:
    """The latent vector of each topic key's stem, or zero if the vocabulary lacks it."""
    known = snapshot.knowledge
    stems = np.append(known.stems.keys, np.uint64(0))
    row = np.searchsorted(known.stems.keys, keys & ~KIND_MASK)
    return known.vectors.feature[row].astype(np.float32) * (stems[row] ^ keys <= KIND_MASK)[:, None]
