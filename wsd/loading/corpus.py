"""Learning from a corpus, for later runs: how often concepts occur, abbreviations, and each concept's company."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from scipy import sparse

from cypher.assets import Asset
from cypher.derive import CORPUS, COUNTS, PROBABILITIES
from cypher.errors import InputError
from cypher.progress import progress
from loader.sources import describe
from wsd.arrays import Ints
from wsd.arrays.ragged import best_of, owners_of, ranks_within, spans
from wsd.documents import Document
from wsd.engines.snapshot import SnapshotEngine
from wsd.formats.inputs import read_documents
from wsd.home import HomeLike, as_home
from wsd.knowledge.proposals import defined_abbreviations
from wsd.loading.additions import store_counts
from wsd.loading.amending import amending
from wsd.loading.citations import CitationKeeper
from wsd.loading.consent import Consent
from wsd.loading.report import LoadReport
from wsd.mentions import Batch
from wsd.methods import Judgement
from wsd.options import Options
from wsd.pipeline import Pipeline
from wsd.snapshot import Snapshot
from wsd.text.stems import content_stems

# A mention teaches only if it is this sure.
_SURE = 0.6
_COMPANY_TOKENS = 40
_WORDS_A_CONCEPT = 60
# A concept's company counts fully only after it has been seen in many more documents than this.
_HALF_TRUST_DOCUMENTS = 5
_MOST_STEMS = 2**21
_LONGEST_WORD = 30


def load_corpus(*files: str | os.PathLike[str], home: HomeLike = None, discard_edits: Consent = False) -> LoadReport:
    """Learn from unlabelled texts, in place of any earlier corpus. A loaded table of counts stays in force."""
    paths = [Path(file) for file in files]
    sources = [describe(CORPUS, path) for path in paths]
    with amending(as_home(home)) as amendment:
        draft, snapshot = amendment
        lessons = _Lessons(snapshot)
        lessons.read(Document(it.text, it.id, headings=it.headings) for it in read_documents(paths))
        if not lessons.documents_with.any():
            raise InputError(f"The corpus mentions no concept of {snapshot.marker.name}. Check the files.")
        if not any(source.kind in (COUNTS, PROBABILITIES) for source in draft.marker.sources):
            store_counts(amendment, lessons.mentions_of, discard_edits)
        draft.add_asset("corpus", lessons.asset())
        draft.add_asset("citations", lessons.citations.asset(lessons.words))
        draft.add_sources(sources, replacing=(CORPUS,))
    loaded = {
        "documents": lessons.documents,
        "mentions": int(lessons.mentions_of.sum()),
        "abbreviations": len(lessons.abbreviations),
        "indexed citations": len(lessons.citations.ids),
    }
    return LoadReport("the corpus", loaded)


class _Lessons:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.documents = snapshot, 0
        self.mentions_of, self.documents_with = np.zeros((2, len(snapshot)))
        self.abbreviations: Counter[tuple[str, int]] = Counter()
        self.citations = CitationKeeper(snapshot)
        # A word stands for its stem, so that what is stored does not depend on how stems are hashed.
        self.column_of: dict[int, int] = {}
        self.words: list[str] = []
        self.company = sparse.csr_array((len(snapshot), _MOST_STEMS), dtype=np.float32)

    def read(self, documents: Iterable[Document]) -> None:
        with progress("Reading the corpus"):
            for batch, judgement in Pipeline(SnapshotEngine(self.snapshot), Options()).judged(documents):
                self.documents += len(batch.documents)
                texts = [document.text for document in batch.documents]
                self.abbreviations.update(defined_abbreviations(texts, self.snapshot.terms))
                columns = self._columns(batch)
                self._count(batch, judgement, columns)
                self.citations.keep(batch, columns)

    def _count(self, batch: Batch, judgement: Judgement, columns: Ints) -> None:
        (at, senses, _), verdict, tokens = judgement.mentions, judgement.verdict, batch.tokens
        chosen = np.append(senses.concept, -1)[best_of(senses.offsets, verdict.score)]
        resolved = (verdict.reason == 0) & (chosen >= 0)
        np.add.at(self.mentions_of, chosen[resolved], 1)
        sure = np.flatnonzero(resolved & (verdict.confidence >= _SURE))
        # Once a document, so that one long text does not make a concept's company.
        _, first_use = np.unique(at.document[sure] << 32 | chosen[sure], return_index=True)
        sure = sure[first_use]
        np.add.at(self.documents_with, chosen[sure], 1)
        low, high = tokens.offsets[at.document[sure]], tokens.offsets[at.document[sure] + 1]
        use, token = spans(
            np.maximum(at.first[sure] - _COMPANY_TOKENS, low), np.minimum(at.stop[sure] + _COMPANY_TOKENS, high)
        )
        column = columns[token]
        pairs = np.unique(use[column >= 0] << 32 | column[column >= 0])
        ends = chosen[sure][pairs >> 32].astype(np.int32), (pairs & 2**32 - 1).astype(np.int32)
        self.company += sparse.csr_array((np.ones(len(pairs), np.float32), ends), self.company.shape)

    def _columns(self, batch: Batch) -> Ints:
        """Each token's column, or -1."""
        tokens, text = batch.tokens, "".join(document.text for document in batch.documents)
        found = content_stems(tokens)
        stems, first, places = np.unique(found, return_index=True, return_inverse=True)
        last = first + (found[first] != tokens.stem[first])  # A name keeps its number.
        for stem, start, end in zip(
            stems.tolist(), tokens.start[first], tokens.end.take(last, mode="clip"), strict=True
        ):
            if stem and stem not in self.column_of and len(self.words) < _MOST_STEMS and end - start <= _LONGEST_WORD:
                self.column_of[stem] = len(self.words)
                self.words.append(text[start:end])
        return np.array([self.column_of.get(stem, -1) for stem in stems.tolist()], np.int64)[places]

    def asset(self) -> Asset:
        company = self.company
        concept, word, seen = owners_of(company.indptr), company.indices, company.data
        expected = np.bincount(concept, seen)[concept] * np.bincount(word, seen)[word] / max(seen.sum(), 1)
        # A word seen once says little, and might be private to its document.
        excess = np.where(seen > 1, (seen - 1) * np.log(seen / expected), 0)
        kept = np.flatnonzero((excess > 0) & (ranks_within(concept, excess) < _WORDS_A_CONCEPT))
        concept, word, excess = concept[kept], word[kept], np.sqrt(excess[kept])
        trust = self.documents_with / (self.documents_with + _HALF_TRUST_DOCUMENTS)
        concepts, concept_numbers = np.unique(concept, return_inverse=True)
        words, word_numbers = np.unique(word, return_inverse=True)
        ids = self.snapshot.concepts.id
        short_forms = sorted(self.abbreviations)
        return {
            "concepts": np.array(ids.take(concepts), str),
            "words": np.array([self.words[column] for column in words], str),
            "profile_concept": concept_numbers.astype(np.int32),
            "profile_word": word_numbers.astype(np.int32),
            "profile_share": (trust[concept] * excess / np.bincount(concept, excess)[concept]).astype(np.float32),
            "short_forms": np.array([short for short, _ in short_forms], str),
            "short_form_concepts": np.array([ids.at(row) for _, row in short_forms], str),
        }
