"""Keeping a corpus's indexed citations as sets of words and headings. No other document is kept."""

import numpy as np

from cypher.assets import Asset
from wsd.arrays import Ints
from wsd.arrays.ragged import group_offsets, offsets_of, owners_of
from wsd.mentions import Batch
from wsd.snapshot import Snapshot
from wsd.snapshot.lookup import resolve_all

#: About 60 MB.
MOST_CITATIONS = 200_000


class CitationKeeper:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.ids: list[str] = []
        self.words: list[Ints] = []
        self.headings: list[Ints] = []

    def keep(self, batch: Batch, columns: Ints) -> None:
        """`columns` has each token's word, or -1."""
        rows = resolve_all(self.snapshot, [name for document in batch.documents for name in document.headings])
        owner = owners_of(offsets_of([len(document.headings) for document in batch.documents]))[rows >= 0]
        numbers, starts = np.unique(owner, return_index=True)
        room, offsets = MOST_CITATIONS - len(self.ids), batch.tokens.offsets
        for number, headings in zip(numbers[:room], np.split(rows[rows >= 0], starts[1:]), strict=False):
            words = np.unique(columns[offsets[number] : offsets[number + 1]])
            self.ids.append(str(batch.documents[number].id))
            self.words.append(words[words >= 0].astype(np.int32))
            self.headings.append(np.unique(headings))

    def asset(self, words: list[str]) -> Asset:
        if not self.ids:
            return {}
        columns, owner = np.concatenate(self.words), owners_of(offsets_of(list(map(len, self.words))))
        # A word of one citation says little, and might be private to it.
        shared = np.bincount(columns)[columns] > 1
        used, word = np.unique(columns[shared], return_inverse=True)
        concepts, heading = np.unique(np.concatenate(self.headings), return_inverse=True)
        return {
            "ids": np.array(self.ids, str),
            "words": np.array([words[column] for column in used], str),
            "word": word.astype(np.int32),
            "word_offsets": group_offsets(owner[shared], len(self.ids)),
            "concepts": np.array(self.snapshot.concepts.id.take(concepts), str),
            "heading": heading.astype(np.int32),
            "heading_offsets": offsets_of(list(map(len, self.headings))),
        }
