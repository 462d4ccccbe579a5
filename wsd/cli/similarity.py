"""`wsd similarity`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cypher.errors import UnknownConceptError
from cypher.progress import log
from wsd.cli.output import chosen_format, destination, print_rows
from wsd.cli.parameters import (
    FILE,
    TEXT,
    comparison_options,
    engine_option,
    home_option,
    open_vocabulary,
    output_options,
)
from wsd.formats.pairs import Pairs, read_pairs, write_scores
from wsd.formats.tables import TABLE_FORMATS, write_rows
from wsd.formats.word_lists import read_terms

if TYPE_CHECKING:
    from wsd.arrays import Bools
    from wsd.arrays.strings import Strings
    from wsd.vocabulary import Vocabulary

FORMATS = (*TABLE_FORMATS, "umls")
_COLUMNS = ("concept1", "concept2", "score", "name1", "name2")


@click.command()
@click.argument("concepts", nargs=-1, type=TEXT, metavar="[A B]")
@click.option("--pairs", "--infile", type=FILE, help="A table with a pair in the first two columns of each row.")
@click.option("--matrix", type=FILE, help="A list of concepts, one a line, to compare each with each.")
@click.option("--nearest", type=click.IntRange(1), metavar="N", help="List the N concepts most like A.")
@comparison_options
@output_options(FORMATS)
@engine_option
@home_option
def similarity(
    concepts: tuple[str, ...],
    pairs: Path | None,
    matrix: Path | None,
    nearest: int | None,
    format: str | None,
    output: Path | None,
    **options: Any,
) -> None:
    """Score how alike two concepts are. Give each as an id, a CUI or a term."""
    wanted = [count for count, given in ((0, pairs), (0, matrix), (1, nearest)) if given] or [2]
    if wanted != [len(concepts)]:
        raise click.UsageError(
            "Give two concepts (in quotes if they have spaces), --pairs, --matrix, or A --nearest N."
        )
    vocabulary, format = open_vocabulary(), chosen_format(format, output, FORMATS)
    if matrix:
        labels = read_terms(matrix)
        if (is_unknown := vocabulary.rows(labels) < 0).any():
            raise UnknownConceptError(f"{matrix}: {_why_unknown(vocabulary, labels[is_unknown.argmax()])}")
        rows = ((name, *row.tolist()) for name, row in zip(labels, vocabulary.matrix(labels, **options), strict=True))
        print_rows(("concept", *labels), rows, "tsv" if format == "umls" else format, output)
        return
    if pairs:
        listed = read_pairs(pairs, vocabulary.__contains__)
        if not listed.lines:
            log.warning("Warning: %s lists no pairs.", pairs)
    else:
        ids = [vocabulary[concept].id for concept in concepts]
        ids += [it.id for it, _ in vocabulary.nearest(ids[0], nearest, **options)] if nearest else []
        listed = Pairs(ids, [0] * (len(ids) - 1), range(1, len(ids)), [])
    with_names = format == "umls" or not pairs
    scored = _scored(vocabulary, listed, pairs, options, with_names=with_names)
    with destination(output, format) as stream:
        if format == "umls":
            write_scores(scored, stream)
        else:
            write_rows(_COLUMNS if with_names else _COLUMNS[:3], scored, format, stream)


def _scored(
    vocabulary: Vocabulary, listed: Pairs, path: Path | None, options: dict[str, Any], *, with_names: bool
) -> Iterator[tuple[Any, ...]]:
    """Rows of `_COLUMNS`. An unknown concept keeps what was typed in place of an id."""
    import numpy as np

    rows, places = vocabulary.rows(listed.names), np.stack([np.asarray(side, np.int32) for side in listed[1:3]])
    _report_unknown(vocabulary, listed, (rows < 0)[places], path)
    scores, table = vocabulary.similarities(rows[places[0]], rows[places[1]], **options), vocabulary.snapshot.concepts

    def both_sides(column: Strings, unknown: object) -> list[list[str]]:
        return np.where(rows < 0, np.array(unknown, object), np.array(column.take(rows.clip(0)), object))[
            places
        ].tolist()

    names = both_sides(table.name, "") if with_names else []
    return zip(*both_sides(table.id, listed.names), scores.tolist(), *names, strict=True)


def _report_unknown(vocabulary: Vocabulary, listed: Pairs, is_unknown: Bools, path: Path | None) -> None:
    if len(unknown := (is_unknown[0] | is_unknown[1]).nonzero()[0]):
        at = unknown[0]
        name = listed.names[listed.firsts[at] if is_unknown[0, at] else listed.seconds[at]]
        cause = f"{path}, line {listed.lines[at]}: {_why_unknown(vocabulary, name)}"
        if len(unknown) == len(listed.lines):
            raise UnknownConceptError(cause)
        log.warning("Warning: %s of %s pairs have no score. %s", len(unknown), len(listed.lines), cause)


def _why_unknown(vocabulary: Vocabulary, name: str) -> UnknownConceptError:
    from wsd.snapshot.lookup import unresolved

    return unresolved(vocabulary.snapshot, name)
