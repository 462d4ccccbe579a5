"""Deriving the default method's knowledge from an export of the graph."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

import numpy as np
import pandas as pd
from scipy import sparse

from cypher.export import Export
from cypher.lists import each_joined, each_list
from loader.memory import release_freed_memory
from wsd.arrays import Bools, Floats, Hashes, Ints
from wsd.arrays.keys import KeyTable
from wsd.arrays.ragged import offsets_of, owners_of
from wsd.arrays.store import map_arrays, save_arrays
from wsd.arrays.strings import Strings
from wsd.knowledge import Knowledge, Links, Profiles, Wording
from wsd.knowledge.cooccurrence import from_pairs, from_wording
from wsd.knowledge.profiles import stored_profiles
from wsd.knowledge.vectors import latent_vectors
from wsd.text.stems import content_stems
from wsd.text.tokens import KnownWords, known_words, tokenise
from wsd.text.words import ACRONYM, describe_words

# How readily a walk takes an edge forwards and backwards; set on MSH-WSD's tuning words.
EDGE_WEIGHTS = {"PAR": (3, 3), "NAME_CONTAINS": (2, 2), "DEFINITION_NAMES": (1, 0.5), "SIB": (0.1, 0.1)}
OTHER_EDGES = (1.5, 1.5)
# How many words of a concept's own text the words that a corpus gave it count for, at most.
CORPUS_WORDS = 60

_CONCEPTS_AT_ONCE = 50_000
_DEFINITIONS_READ_FOR_USAGE = 50_000
_MOST_EDGE_TYPES = 128

T = TypeVar("T")


def save_knowledge(graph: Export, folder: Path) -> None:
    """Each large part is written as soon as it is made, and then only mapped, which frees its memory."""
    saved = set()

    def mapped(name: str, part: T) -> T:
        save_arrays(part, folder, f"knowledge.{name}")
        saved.add(name)
        release_freed_memory()
        return map_arrays(type(part), folder, f"knowledge.{name}")

    size = len(graph.concepts)
    links, degree = _links(graph.relations, size)
    links = mapped("links", links)
    stems, wording, counts = _wording(graph)
    chances = _column_sums(wording, len(stems.keys)) / size, degree / max(degree.sum(), 1)
    wording = mapped("wording", wording)
    np.sqrt(counts.data, out=counts.data)
    features = sparse.hstack([counts, _named(graph.relations, size)], "csr", np.float32)
    del counts
    vectors, rarity = latent_vectors(features, links)
    del features
    vectors = mapped("vectors", vectors)
    sample = list(islice(filter(None, _descriptions(graph.concepts)), _DEFINITIONS_READ_FOR_USAGE))
    knowledge = Knowledge(
        words=_words(graph.concepts, links, sample),
        stems=stems,
        background=np.concatenate(chances).clip(1e-12).astype(np.float32),
        rarity=rarity,
        emphasis=_emphasis(stems, sample),
        verbs=_verbs(sample),
        links=links,
        wording=wording,
        vectors=vectors,
        cooccurrence=from_pairs(pairs)
        if (pairs := graph.assets.get("cooccurrence"))
        else from_wording(stems, wording, links),
        profiles=Profiles(np.zeros(size + 1, np.int64), np.zeros(0, np.uint32), np.zeros(size, np.float32)),
    )
    release_freed_memory()
    for name, part in knowledge._replace(profiles=stored_profiles(knowledge))._asdict().items():
        if name not in saved:
            save_arrays(part, folder, f"knowledge.{name}")


def _wording(graph: Export) -> tuple[KeyTable, Wording, sparse.csr_array]:
    """All stems, each concept's wording, and how often its texts hold each stem."""
    size, (owner, stem, weight) = len(graph.concepts), _corpus_stems(graph)
    parts = []
    for start in range(0, size, _CONCEPTS_AT_ONCE):
        own = (start <= owner) & (owner < start + _CONCEPTS_AT_ONCE)
        learnt = owner[own] - start, stem[own], weight[own]
        parts.append(_stem_counts(graph.concepts.iloc[start : start + _CONCEPTS_AT_ONCE], learnt))
    stems = KeyTable.of(np.concatenate([keys for keys, _, _ in parts]))
    offsets = offsets_of(np.concatenate([np.diff(counts.indptr) for _, counts, _ in parts]))
    total = offsets[-1]
    wording = Wording(offsets, np.empty(total, np.int32), np.empty(total, np.float32), np.empty(total, bool))
    times = np.empty(total, np.float32)
    for start in offsets[:-1:_CONCEPTS_AT_ONCE]:
        keys, counts, in_term = parts.pop(0)
        some = np.s_[start : start + counts.nnz]
        wording.stem[some], wording.in_term[some], times[some] = stems.rows(keys)[counts.indices], in_term, counts.data
        wording.share[some] = counts.data / np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    return stems, wording, sparse.csr_array((times, wording.stem, offsets.astype(np.int32)), (size, len(stems.keys)))


def _stem_counts(concepts: pd.DataFrame, learnt: tuple[Ints, Hashes, Floats]) -> tuple[Hashes, sparse.csr_array, Bools]:
    """The stems of some concepts, their counts by concept, and for each count whether a term holds that stem."""
    texts = _descriptions(concepts), concepts["name"].tolist(), each_joined(concepts["terms"], "; ")
    found = [*map(_stems_in, texts), learnt]
    stems = KeyTable.of(np.concatenate([stem for _, stem, _ in found]))
    definitions, names, terms, company = (
        sparse.csr_array((weight, (owner, stems.rows(stem).astype(np.int32))), (len(concepts), len(stems.keys)))
        for owner, stem, weight in found
    )
    terms.data[:] = 1  # Synonyms repeat words without adding to them.
    counts = (definitions + names + terms + company).tocsr().sorted_indices()
    return stems.keys, counts, (terms + counts * 1e-9).tocsr().sorted_indices().data >= 1


def _descriptions(concepts: pd.DataFrame) -> Iterator[str]:
    for definition, notes in zip(concepts["definition"], each_list(concepts["notes"]), strict=True):
        yield "\n\n".join([definition, *notes])


def _column_sums(wording: Wording, stems: int) -> Floats:
    """As `np.bincount`, which would copy both arrays at twice their width."""
    sums = np.zeros(stems)
    for stem, share in zip(np.array_split(wording.stem, 32), np.array_split(wording.share, 32), strict=True):
        np.add.at(sums, stem, share.astype(float))
    return sums


def _links(relations: pd.DataFrame, size: int) -> tuple[Links, Floats]:
    uses = relations["type"].value_counts().sort_index(key=lambda names: names.astype(str))
    types = sorted(uses[uses > 0].nlargest(_MOST_EDGE_TYPES).index)
    code = relations["type"].cat.set_categories(types).cat.codes.to_numpy()
    known = code >= 0
    # Each link is packed into one number and sorted in place, which needs the least memory.
    packed = np.empty((2, known.sum()), np.int64)
    for backwards, (one, other) in enumerate([("source", "target"), ("target", "source")]):
        packed[backwards] = relations[one].to_numpy()[known]
        packed[backwards] <<= 24
        packed[backwards] |= relations[other].to_numpy()[known]
        packed[backwards] <<= 8
        packed[backwards] |= code[known].astype(np.uint8) * 2 + backwards
    packed = packed.ravel()
    packed.sort()
    kind, end = packed.astype(np.uint8), (packed.astype(np.uint32) >> 8).view(np.int32)
    offsets = np.searchsorted(packed, np.arange(size + 1) << 32)
    del packed
    weight = np.array([EDGE_WEIGHTS.get(name, OTHER_EDGES) for name in types], np.float32).ravel()[kind]
    degree = np.add.reduceat(np.append(weight, np.float32(0)), offsets[:-1]) * (np.diff(offsets) > 0)
    weight /= np.repeat(degree, np.diff(offsets))
    return Links(offsets, end, weight, kind, Strings.of(types)), degree


def _named(relations: pd.DataFrame, size: int) -> sparse.csr_array:
    """Each concept with those that it points to, as if its text named them."""
    edges = relations[relations["type"].isin(["PAR", "NAME_CONTAINS", "DEFINITION_NAMES", "HAS_ACTION"])]
    pointing = sparse.csr_array((np.ones(len(edges), np.float32), (edges["source"], edges["target"])), (size, size))
    return pointing + sparse.eye_array(size, dtype=np.float32)


def _stems_in(texts: Iterable[str]) -> tuple[Ints, Hashes, Floats]:
    """Each content word's text and stem, with a weight of 1."""
    tokens = tokenise(list(texts))
    found = content_stems(tokens)
    owner = owners_of(tokens.offsets)[found > 0].astype(np.int32)
    return owner, found[found > 0], np.ones(len(owner), np.float32)


def _corpus_stems(graph: Export) -> tuple[Ints, Hashes, Floats]:
    """The words that `wsd load corpus` found around each concept."""
    corpus = graph.assets.get("corpus")
    if not corpus:
        return _stems_in([])
    word, stem, _ = _stems_in(corpus["words"].tolist())
    stem_of = np.zeros(len(corpus["words"]), np.uint64)
    np.maximum.at(stem_of, word, stem)
    concept = pd.Index(graph.concepts["id"]).get_indexer(corpus["concepts"])[corpus["profile_concept"]]
    stem = stem_of[corpus["profile_word"]]
    keep = (concept >= 0) & (stem > 0)
    return concept[keep].astype(np.int32), stem[keep], CORPUS_WORDS * corpus["profile_share"][keep]


def _words(concepts: pd.DataFrame, links: Links, definitions: Sequence[str]) -> KnownWords:
    terms = each_joined(concepts["terms"].iloc[links.best_connected(_DEFINITIONS_READ_FOR_USAGE)], " ")
    written = {word for text in chain(definitions, terms) for word in text.split()}
    return known_words([" ".join(written), " ".join(written).lower()])


def _emphasis(stems: KeyTable, definitions: Sequence[str]) -> Floats:
    tokens = tokenise(definitions)
    found = content_stems(tokens)
    rows, in_capitals = stems.rows(found[found > 0]), tokens.flags[found > 0] & ACRONYM > 0
    expected = np.bincount(rows, minlength=len(stems.keys)) * in_capitals.sum() / max(len(rows), 1)
    return np.log((np.bincount(rows, in_capitals, len(stems.keys)) + 1) / (expected + 1)).astype(np.float32)


def _verbs(definitions: Iterable[str]) -> KeyTable:
    """Words whose -ing and -ed forms make up a fair part of their uses."""
    uses = Counter(re.findall(r"[a-z]{3,}", " ".join(definitions).lower()))

    def is_verb(word: str) -> bool:
        roots = {word.removesuffix("e"), word + word[-1]}
        inflected = sum(uses[root + ending] for root in roots for ending in ("ing", "ed"))
        return 5 * inflected > uses[word] + uses[word + "s"]

    return KeyTable.of(describe_words(list(filter(is_verb, list(uses)))).key)
