"""The front door: one loaded vocabulary, and everything that can be asked of it."""

from __future__ import annotations

import weakref
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self, Unpack

import numpy as np

from cypher.errors import InputError
from wsd import explaining
from wsd.arrays import Floats, Ints
from wsd.comparing import pair_scores, rows_of, score_matrix
from wsd.concepts import Concept, ConceptPath, concept_at
from wsd.documents import Document, as_documents
from wsd.engines import Engine
from wsd.engines.snapshot import SnapshotEngine
from wsd.explanations import Explanation
from wsd.home import HomeLike, as_home
from wsd.options import (
    CLUES,
    ENGINE_NAMES,
    QUERY_SECONDS,
    Comparison,
    ComparisonValues,
    OptionValues,
    check_choice,
    chosen_options,
)
from wsd.pipeline import Pipeline
from wsd.results import Result
from wsd.snapshot import Snapshot
from wsd.snapshot.lookup import named_by, proposed_for, resolve, resolve_all
from wsd.sync.freshness import open_snapshot
from wsd.text.origins import described

if TYPE_CHECKING:
    import pandas as pd

    from cypher.connection import Graph
    from wsd.collections import Collections
    from wsd.engines.live import CypherEngine


class Vocabulary:
    """The vocabulary of a home. Wherever a concept is taken, give its id, a CUI or a term.

    With `engine="cypher"` every answer reflects the graph as it is now. The default engine reads
    the home's snapshot and needs no server.
    """

    def __init__(self, home: HomeLike = None, *, engine: str = "snapshot") -> None:
        check_choice("engine", engine, ENGINE_NAMES)
        self.home = as_home(home)
        self._resources = ExitStack()
        weakref.finalize(self, self._resources.close)
        self._offline = SnapshotEngine(open_snapshot(self.home)) if engine == "snapshot" else None
        self._live: CypherEngine | None = None

    def __repr__(self) -> str:
        return f"<Vocabulary {self.snapshot.marker.name}, {len(self):,} concepts, in {self.home.folder}>"

    def __len__(self) -> int:
        return len(self.snapshot)

    def __iter__(self) -> Iterator[str]:
        return iter(self.snapshot.concepts.id.all())

    def __contains__(self, concept: str) -> bool:
        return bool(named_by(self.snapshot, [concept])[0])

    def __getitem__(self, concept: str) -> Concept:
        snapshot = self.snapshot
        return concept_at(snapshot, resolve(snapshot, concept))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of Neo4j, so that an idle local server may stop."""
        self._resources.close()
        self.__dict__.pop("graph", None)
        self._live = None

    def lookup(self, term: str) -> list[Concept]:
        """Every concept that an id or term may name."""
        snapshot = self.snapshot
        return [concept_at(snapshot, row) for row in named_by(snapshot, [term])[0]]

    def proposals(self, word: str, most: int = 20) -> list[tuple[Concept, list[str]]]:
        """Concepts that a word may stand for without being their term, each with the reasons."""
        snapshot = self.snapshot
        return [(concept_at(snapshot, row), described(origins)) for row, origins in proposed_for(snapshot, word, most)]

    def similarity(self, first: str, second: str, measure: str = "lin", **options: Unpack[ComparisonValues]) -> float:
        """How alike two concepts are; NaN where the measure is undefined for them."""
        engine = self.engine
        rows = np.array([[resolve(engine.snapshot, first)], [resolve(engine.snapshot, second)]])
        return float(engine.similarities(rows[0], rows[1], Comparison(measure=measure, **options))[0])

    def similarities(
        self,
        firsts: Sequence[str] | Ints,
        seconds: Sequence[str] | Ints,
        measure: str = "lin",
        **options: Unpack[ComparisonValues],
    ) -> Floats:
        """A score for each pair, and NaN where a concept is unknown. Takes names, or `rows` of them."""
        if len(firsts) != len(seconds):
            raise InputError(f"There are {len(firsts)} first concepts and {len(seconds)} second ones. Pair them up.")
        engine, comparison = self.engine, Comparison(measure=measure, **options)
        return pair_scores(engine, rows_of(engine.snapshot, firsts), rows_of(engine.snapshot, seconds), comparison)

    def matrix(
        self,
        concepts: Sequence[str],
        others: Sequence[str] | None = None,
        measure: str = "lin",
        **options: Unpack[ComparisonValues],
    ) -> Floats:
        """A row for each of `concepts`, and a column for each of `others`, or of `concepts` again."""
        rows, columns = self.rows(concepts), self.rows(concepts if others is None else others)
        return score_matrix(self.engine, rows, columns, Comparison(measure=measure, **options))

    def nearest(
        self, concept: str, count: int = 10, measure: str = "lin", **options: Unpack[ComparisonValues]
    ) -> list[tuple[Concept, float]]:
        """The concepts most like one, with their scores. Ties go to the lowest id."""
        snapshot = self.snapshot
        own = resolve(snapshot, concept)
        others = np.delete(np.arange(len(snapshot)), own)
        scores = self.similarities(np.full(len(others), own), others, measure, **options)
        best = np.argsort(-scores, kind="stable")[:count]
        return [(concept_at(snapshot, others[at]), float(scores[at])) for at in best if not np.isnan(scores[at])]

    def rows(self, concepts: Sequence[str]) -> Ints:
        """Concepts as numbers, -1 if unknown, to spare bulk work the look-ups. Valid for this snapshot only."""
        return rows_of(self.snapshot, concepts)

    def path(self, first: str, second: str, *, ic: str = "sanchez") -> ConceptPath | None:
        """The shortest path and the least common subsumers, by Cypher. None if there is no common ancestor."""
        engine = self.cypher_engine
        engine.require(Comparison(ic=ic))
        snapshot = engine.snapshot
        ends = np.array([resolve(snapshot, first)]), np.array([resolve(snapshot, second)])
        [found] = engine.shortest_paths(*ends)
        if found is None:
            return None
        rise, fall = found
        concepts = tuple(concept_at(snapshot, row) for row in resolve_all(snapshot, rise + fall[-2::-1]) if row >= 0)
        by_depth, by_ic = (concept_at(snapshot, engine.facts(*ends, by).lcs[0]) for by in ("max_depth", f"ic_{ic}"))
        return ConceptPath(concepts, concept_at(snapshot, resolve(snapshot, rise[-1])), by_depth, by_ic)

    def disambiguate(
        self,
        text: str | Document,
        target: str | Iterable[str] = (),
        *,
        candidates: Iterable[str] | None = None,
        **options: Unpack[OptionValues],
    ) -> Result:
        """Resolve the uses of `target` in a text, or with no target all of its terms."""
        [result] = self.disambiguate_all([text], target, candidates=candidates, **options)
        return result

    def disambiguate_all(
        self,
        texts: Iterable[str | Document],
        target: str | Iterable[str] = (),
        *,
        candidates: Iterable[str] | None = None,
        jobs: int = 1,
        **options: Unpack[OptionValues],
    ) -> Iterator[Result]:
        """A result for each text, in order and as they come. Far quicker than one call a text.

        More `jobs` than one are spawned processes, so a script must guard its code with `if __name__ == "__main__":`.
        """
        documents = as_documents(texts, target, candidates)
        if jobs == 1:
            return Pipeline(self.engine, chosen_options(options)).results(documents)
        if jobs < 1:
            raise InputError(f"{jobs} jobs would do nothing. Give 1 or more.")
        from wsd.bulk.resolving import Resolver

        return Resolver(self.engine, chosen_options(options)).results(documents, jobs)

    def disambiguate_frame(
        self,
        frame: pd.DataFrame,
        target: str | Iterable[str] = (),
        *,
        text_columns: str | Sequence[str] = (),
        id_column: str | None = None,
        per: str = "mention",
        candidates: Iterable[str] | None = None,
        jobs: int = 1,
        **options: Unpack[OptionValues],
    ) -> pd.DataFrame:
        """A row for each mention, or `per="document"` for each row and target, with the frame's index and columns.

        Unless `text_columns` are given, they are those named title, abstract or text.
        """
        from wsd.formats.frames import result_frame

        check_choice("kind of row", per, ("mention", "document"))
        resolve_all_of = partial(self.disambiguate_all, target=target, candidates=candidates, jobs=jobs, **options)
        columns = [text_columns] if isinstance(text_columns, str) else text_columns
        return result_frame(frame, resolve_all_of, columns, id_column, per)

    def explain(
        self,
        text: str | Document,
        target: str | Iterable[str] = (),
        *,
        candidates: Iterable[str] | None = None,
        clues: int | None = CLUES,
        **options: Unpack[OptionValues],
    ) -> list[Explanation]:
        """For each mention, its candidates' strongest `clues`. The weaker ones are added into one."""
        [(_, explanations)] = self.explain_all([text], target, candidates=candidates, clues=clues, **options)
        return explanations

    def explain_all(
        self,
        texts: Iterable[str | Document],
        target: str | Iterable[str] = (),
        *,
        candidates: Iterable[str] | None = None,
        clues: int | None = CLUES,
        **options: Unpack[OptionValues],
    ) -> Iterator[tuple[Result, list[Explanation]]]:
        return explaining.explain(self.engine, as_documents(texts, target, candidates), chosen_options(options), clues)

    def query(
        self, query: str, /, *values: object, write: bool = False, timeout: float = QUERY_SECONDS, **named: object
    ) -> pd.DataFrame:
        """Run a query of the library by its name, or your own Cypher, which only reads unless `write`."""
        import pandas as pd

        from wsd.querying import run_query

        columns, rows = run_query(self, query, values, named, write=write, timeout=timeout)
        return pd.DataFrame(rows, columns=columns)

    @cached_property
    def collections(self) -> Collections:
        """Results saved in the graph."""
        from wsd.collections import Collections

        return Collections(self.home)

    @property
    def snapshot(self) -> Snapshot:
        return self.engine.snapshot

    @property
    def engine(self) -> Engine:
        return self._offline or self.cypher_engine

    @cached_property
    def graph(self) -> Graph:
        from wsd.sync.access import connect

        self.home.require_graph()
        return self._resources.enter_context(connect(self.home))

    @property
    def cypher_engine(self) -> CypherEngine:
        from wsd.engines.live import CypherEngine
        from wsd.sync.refresh import snapshot_of_graph

        folder = self.home.snapshots / snapshot_of_graph(self.home, self.graph).folder
        if self._live is None or self._live.snapshot.folder != folder:
            self._live = CypherEngine(Snapshot(folder), self.graph)
        return self._live
