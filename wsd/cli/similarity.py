"""`wsd similarity`."""

from __future__ import annotations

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
    from wsd.arrays import Ints
    from wsd.vocabulary import Vocabulary

FORMATS = (*TABLE_FORMATS, "umls")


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
        known = [vocabulary[name].id for name in labels]
        rows = ((name, *row.tolist()) for name, row in zip(labels, vocabulary.matrix(known, **options), strict=True))
        print_rows(("concept", *labels), rows, "tsv" if format == "umls" else format, output, [matrix])
        return
    if pairs:
        listed = read_pairs(pairs, vocabulary.__contains__)
    else:
        first, *others = (vocabulary[concept].id for concept in concepts)
        others = [it.id for it, _ in vocabulary.nearest(first, nearest, **options)] if nearest else others
        listed = Pairs([1] * len(others), [first] * len(others), others)
    sides = vocabulary.rows(listed.firsts), vocabulary.rows(listed.seconds)
    _report_unknown(vocabulary, listed, sides, pairs)
    scores, table = vocabulary.similarities(*sides, **options).tolist(), vocabulary.snapshot.concepts
    ids, names = ([column.take(side.clip(0)) for side in sides] for column in (table.id, table.name))
    for side, given, some_ids, some_names in zip(sides, listed[1:], ids, names, strict=True):
        for at in (side < 0).nonzero()[0]:
            some_ids[at], some_names[at] = given[at], ""
    with destination(output, format, [pairs] if pairs else []) as stream:
        if format == "umls":
            write_scores(zip(scores, names[0], ids[0], names[1], ids[1], strict=True), stream)
        elif pairs:
            write_rows(("concept1", "concept2", "score"), zip(*ids, scores, strict=True), format, stream)
        else:
            write_rows(
                ("concept1", "concept2", "score", "name1", "name2"),
                zip(*ids, scores, *names, strict=True),
                format,
                stream,
            )


def _report_unknown(vocabulary: Vocabulary, listed: Pairs, sides: tuple[Ints, Ints], path: Path | None) -> None:
    from wsd.snapshot.lookup import unresolved

    if len(unknown := ((sides[0] < 0) | (sides[1] < 0)).nonzero()[0]):
        at = unknown[0]
        name = listed.firsts[at] if sides[0][at] < 0 else listed.seconds[at]
        cause = f"{path}, line {listed.lines[at]}: {unresolved(vocabulary.snapshot, name)}"
        if len(unknown) == len(listed.lines):
            raise UnknownConceptError(cause)
        log.warning("Warning: %s of %s pairs have no score. %s", len(unknown), len(listed.lines), cause)
