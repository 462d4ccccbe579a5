"""Each table's cells: ours beside the paper's."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from cypher.errors import HomeError
from cypher.progress import progress
from wsd.evaluation.significance import paired_t_test
from wsd.formats.word_pairs import Pair, bigrams, within_cut_offs
from wsd.knowledge.cooccurrence import from_pairs
from wsd.options import CUT_OFFS, Options
from wsd.relatedness import Relatedness
from wsd.reproduction import published
from wsd.reproduction.published import COLUMNS, WINDOWS
from wsd.reproduction.runs import Run, Runner

TITLES = {
    1: "Accuracy by measure and window",
    2: "p-values of paired t-tests, at window 25",
    3: "Context terms that have a score",
    4: "Accuracy with weighting",
    5: "Accuracy of vector by source of co-occurrences, with weighting",
    6: "Against Garla and Brandt, with weighting at window 70",
    7: "By kind of word; SenseRelate is lin with weighting at window 25",
    8: "Learners and features of Stevenson et al. (2008) on NLM-WSD, which has no headings; their best is 0.878",
}
NO_COUNTS = "no counts loaded"


class Cell(NamedTuple):
    table: int
    row: str
    column: str
    #: A figure, or why there is none.
    ours: float | str
    paper: float | None


def reproduce(runner: Runner, pair_counts: Mapping[str, Counter[Pair]]) -> list[Cell]:
    """`pair_counts` holds those of Table 5's sources that are at hand."""

    @cache
    def run(column: str, window: int, weight: bool) -> Run | None:
        measure, ic = COLUMNS[column]
        options = Options(method="senserelate", measure=measure, ic=ic, window=window, weight=weight, abstain=False)
        try:
            runner.engine.require(options)
        except HomeError:
            return None
        return runner(options)

    def figure(column: str, window: int, weight: bool) -> float | str:
        return found.accuracy.accuracy if (found := run(column, window, weight)) else NO_COUNTS

    cells = []
    with progress("Running SenseRelate", 2 * len(COLUMNS) * len(WINDOWS)) as advance:
        for table, weight, paper in ((1, False, published.UNWEIGHTED), (4, True, published.WEIGHTED)):
            for (row, window), (place, column) in product(enumerate(WINDOWS), enumerate(COLUMNS)):
                cells.append(Cell(table, str(window), column, figure(column, window, weight), paper[row][place]))
                advance(1)
    cells += _significance({column: run(column, 25, False) for column in COLUMNS})
    for window, papers in zip(WINDOWS, published.SCORES_A_WINDOW, strict=True):
        for (family, column), value in zip(published.FAMILIES.items(), papers, strict=True):
            cells.append(
                Cell(3, str(window), family, it.scores if (it := run(column, window, False)) else NO_COUNTS, value)
            )
    cells += _vector_sources(runner, pair_counts)
    for column, value in zip(list(COLUMNS)[:-2], published.WEIGHTED[-1], strict=False):
        cells.append(Cell(6, "Garla and Brandt", column, "", published.GARLA_AND_BRANDT.get(column)))
        cells.append(Cell(6, "SenseRelate", column, figure(column, 70, True), value))
    cells += _by_kind(runner, next(filter(None, (run(f"lin ({ic})", 25, True) for ic in ("corpus", "taxonomy")))))
    return sorted(cells, key=lambda cell: cell.table)


def _significance(runs: dict[str, Run | None]) -> Iterator[Cell]:
    some = next(filter(None, runs.values()))
    scores = {"majority": {it.word: it.majority for it in some.accuracy.words}}
    scores |= {column: run.by_word() if run else {} for column, run in runs.items()}
    for place, (row, papers) in enumerate(zip(scores, published.P_VALUES, strict=False)):
        for column, paper in zip(list(COLUMNS)[place:], papers, strict=True):
            p = paired_t_test(scores[row], scores[column]).p if scores[row] and scores[column] else NO_COUNTS
            yield Cell(2, row, column, p, paper)


def _vector_sources(runner: Runner, pair_counts: Mapping[str, Counter[Pair]]) -> Iterator[Cell]:
    texts = dict.fromkeys(document.text for document in runner.batch.documents)
    at_hand = {"MSH-WSD bigrams": Counter(bigrams(texts)), **pair_counts}
    settings = [Options(method="senserelate", measure="vector", window=window, abstain=False) for window in WINDOWS]
    for source, papers in published.VECTOR_SOURCES.items():
        figures: list[float | str] = ["data not at hand"] * len(WINDOWS)
        if any(CUT_OFFS[0] < count < CUT_OFFS[1] for count in at_hand.get(source, {}).values()):
            matrix = from_pairs(within_cut_offs(at_hand[source], *CUT_OFFS))
            with runner.engine.scoring_by(settings[0], Relatedness(runner.engine, settings[0], matrix)):
                figures = [runner(options).accuracy.accuracy for options in settings]
        yield from (
            Cell(5, source, str(window), ours, paper)
            for window, ours, paper in zip(WINDOWS, figures, papers, strict=True)
        )


def _by_kind(runner: Runner, senserelate: Run) -> Iterator[Cell]:
    runs = {name: runner(Options(method=name.lower(), abstain=False)) for name in ("MRD", "2-MRD")}
    runs["SenseRelate"] = senserelate
    for kind, papers in published.BY_KIND.items():
        for (name, run), paper in zip(runs.items(), papers, strict=True):
            ours = run.of_kind(kind)
            yield Cell(7, kind, name, "needs --words" if ours is None else ours, paper)
