"""Deriving the default method's knowledge from an export of the graph."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np
import pandas as pd
from scipy import sparse

from cypher.export import Export
from wsd.arrays import Floats, Hashes, Ints
from wsd.arrays.keys import KeyTable
from wsd.arrays.ragged import group_offsets, owners_of
from wsd.arrays.strings import Strings
from wsd.knowledge import Knowledge, Links, Profiles, Wording
from wsd.knowledge.profiles import stored_profiles
from wsd.knowledge.vectors import latent_vectors
from wsd.text.stems import content_stems
from wsd.text.tokens import tokenise
from wsd.text.words import ACRONYM, describe_words

# How readily a walk takes an edge forwards and backwards; set on MSH-WSD's tuning words.
EDGE_WEIGHTS = {"PAR": (3, 3), "NAME_CONTAINS": (2, 2), "DEFINITION_NAMES": (1, 0.5), "SIB": (0.1, 0.1)}
OTHER_EDGES = (1.5, 1.5)
# How many words of a concept's own text the words that a corpus gave it count for, at most.
CORPUS_WORDS = 60

_TEXTS_AT_ONCE = 100_000
_DEFINITIONS_READ_FOR_USAGE = 50_000
_MOST_EDGE_TYPES = 128


def build_knowledge(graph: Export) -> Knowledge:
    concepts, size = graph.concepts, len(graph.concepts)
    links, degree = _links(graph.relations, size)
    texts = [concepts["definition"].tolist(), concepts["name"].tolist(), concepts["terms"].map("; ".join).tolist()]
    found = [*map(_stems_in, texts), _corpus_stems(graph)]
    stems = KeyTable.of(np.concatenate([stem for _, stem, _ in found]))
    definitions, names, terms, learnt = (
        sparse.csr_array((weight, (owner, stems.rows(stem).astype(np.int32))), (size, len(stems.keys)))
        for owner, stem, weight in found
    )
    terms.data[:] = 1  # Synonyms repeat words without adding to them.
    counts = (definitions + names + terms + learnt).tocsr()
    counts.sort_indices()
    owner = owners_of(counts.indptr)
    share = (counts.data / counts.sum(axis=1)[owner]).astype(np.float32)
    in_term = (terms + counts * 1e-9).tocsr().sorted_indices().data >= 1
    wording = Wording(counts.indptr.astype(np.int64), counts.indices.astype(np.int32), share, in_term)
    chances = np.bincount(wording.stem, share, len(stems.keys)) / size, degree / max(degree.sum(), 1)
    vectors, rarity = latent_vectors(sparse.hstack([counts.sqrt(), _named(graph.relations, size)], "csr"), links)
    sample = list(islice(filter(None, texts[0]), _DEFINITIONS_READ_FOR_USAGE))
    knowledge = Knowledge(
        stems=stems,
        background=np.concatenate(chances).clip(1e-12).astype(np.float32),
        rarity=rarity,
        emphasis=_emphasis(stems, sample),
        verbs=_verbs(sample),
        links=links,
        wording=wording,
        vectors=vectors,
        profiles=Profiles(np.zeros(size + 1, np.int64), np.zeros(0, np.uint32), np.zeros(size, np.float32)),
    )
    return knowledge._replace(profiles=stored_profiles(knowledge))


def _links(relations: pd.DataFrame, size: int) -> tuple[Links, Floats]:
    types = sorted(relations["type"].value_counts().index[:_MOST_EDGE_TYPES])
    code = relations["type"].cat.set_categories(types).cat.codes.to_numpy()
    known = code >= 0
    source, target = relations["source"].to_numpy()[known], relations["target"].to_numpy()[known]
    forwards = code[known].astype(np.uint8) * 2
    start, end = np.concatenate([source, target]), np.concatenate([target, source])
    kind = np.concatenate([forwards, forwards + 1])
    order = np.argsort((start.astype(np.int64) * size + end) * 256 + kind)
    start, end, kind = start[order], end[order], kind[order]
    weight = np.array([EDGE_WEIGHTS.get(name, OTHER_EDGES) for name in types], np.float32).ravel()[kind]
    degree = np.bincount(start, weight, size).astype(np.float32)
    chance = weight / degree[start]
    return Links(group_offsets(start, size), end, chance, kind, Strings.of(types)), degree


def _named(relations: pd.DataFrame, size: int) -> sparse.csr_array:
    """Each concept with those that it points to, as if its text named them."""
    edges = relations[relations["type"].isin(["PAR", "NAME_CONTAINS", "DEFINITION_NAMES", "HAS_ACTION"])]
    pointing = sparse.csr_array((np.ones(len(edges), np.float32), (edges["source"], edges["target"])), (size, size))
    return pointing + sparse.eye_array(size, dtype=np.float32)


def _stems_in(texts: Sequence[str]) -> tuple[Ints, Hashes, Floats]:
    owners, stems = [], []
    for start in range(0, len(texts) or 1, _TEXTS_AT_ONCE):
        tokens = tokenise(texts[start : start + _TEXTS_AT_ONCE])
        found = content_stems(tokens)
        owners.append((start + owners_of(tokens.offsets)[found > 0]).astype(np.int32))
        stems.append(found[found > 0])
    owner = np.concatenate(owners)
    return owner, np.concatenate(stems), np.ones(len(owner), np.float32)


def _corpus_stems(graph: Export) -> tuple[Ints, Hashes, Floats]:
    """The words that `wsd load corpus` found around each concept."""
    corpus = graph.assets.get("corpus")
    if not corpus:
        return _stems_in([])
    word, stem, _ = _stems_in(corpus["words"].tolist())
    stem_of = np.zeros(len(corpus["words"]), np.uint64)
    stem_of[word] = stem
    concept = pd.Index(graph.concepts["id"]).get_indexer(corpus["concepts"])[corpus["profile_concept"]]
    stem = stem_of[corpus["profile_word"]]
    keep = (concept >= 0) & (stem > 0)
    return concept[keep].astype(np.int32), stem[keep], CORPUS_WORDS * corpus["profile_share"][keep]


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
