"""Labelled examples, sorted by word, with each label as the vocabulary's own id."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wsd.arrays import Ints
from wsd.documents import Document
from wsd.evaluation.instances import Instance
from wsd.snapshot import Snapshot
from wsd.supervised.examples import excerpt, label_rows
from wsd.text.phrases import whole_phrases
from wsd.text.tokens import tokenise


class Lesson(NamedTuple):
    word: str
    #: Ids, or labels that the vocabulary lacks. None, for "none of the senses", comes last.
    senses: list[str | None]
    #: For each example: its place in the input, its context, and its place in `senses`.
    places: list[int]
    excerpts: list[Document]
    labels: Ints


def lessons(snapshot: Snapshot, instances: Sequence[Instance]) -> list[Lesson]:
    """A word's inflections and spellings are one word."""
    ids = as_ids(snapshot, [instance.gold for instance in instances])
    by_word = defaultdict(list)
    for place, key in enumerate(whole_phrases(tokenise([instance.word for instance in instances])).key.tolist()):
        by_word[key].append(place)
    found = []
    for places in by_word.values():
        senses = sorted({ids[place] for place in places}, key=lambda id: (id is None, id))
        documents = [instances[place].document for place in places]
        excerpts = [excerpt(it, it.start or 0, it.end or 0) for it in documents]
        labels = np.array([senses.index(ids[place]) for place in places])
        found.append(Lesson(instances[places[0]].word, senses, places, excerpts, labels))
    return found


def as_ids(snapshot: Snapshot, labels: Sequence[str | None]) -> list[str | None]:
    """A label that the vocabulary lacks stays as it is."""
    rows = label_rows(snapshot, labels).tolist()
    return [label if row < 0 else snapshot.concepts.id.at(row) for label, row in zip(labels, rows, strict=True)]
