"""`wsd similarity`, `wsd path` and `wsd lookup`."""

from pathlib import Path

import click

from cypher.errors import InputError, UnknownConceptError
from cypher.progress import log
from wsd.cli.output import print_rows
from wsd.cli.parameters import (
    FILE,
    TEXT,
    comparison_options,
    engine_option,
    home_option,
    ic_option,
    open_vocabulary,
    output_options,
)
from wsd.formats.tables import TABLE_FORMATS


@click.command()
@click.argument("concepts", nargs=-1, type=TEXT, metavar="[A B]")
@click.option("--pairs", type=FILE, help="A table with a pair in the first two columns of each row.")
@comparison_options
@output_options(TABLE_FORMATS)
@engine_option
@home_option
def similarity(
    concepts: tuple[str, ...], pairs: Path | None, measure: str, ic: str, format: str | None, output: Path | None
) -> None:
    """Score how alike two concepts are. Give each as an id, a CUI or a term."""
    from wsd.formats.pairs import read_pairs
    from wsd.snapshot.lookup import unresolved

    if len(concepts) != (0 if pairs else 2):
        raise click.UsageError("Give two concepts, each in quotes if it has spaces, or --pairs FILE.")
    vocabulary = open_vocabulary()
    if pairs is None:
        first, second = (vocabulary[concept] for concept in concepts)
        row = (first.id, second.id, vocabulary.similarity(first.id, second.id, measure, ic=ic), first.name, second.name)
        print_rows(("concept1", "concept2", "score", "name1", "name2"), [row], format, output)
        return
    lines, firsts, seconds = read_pairs(pairs, vocabulary.__contains__)
    rows = vocabulary.rows(firsts), vocabulary.rows(seconds)
    if len(unknown := ((rows[0] < 0) | (rows[1] < 0)).nonzero()[0]):
        at = unknown[0]
        name = firsts[at] if rows[0][at] < 0 else seconds[at]
        cause = f"{pairs}, line {lines[at]}: {unresolved(vocabulary.snapshot, name)}"
        if len(unknown) == len(lines):
            raise UnknownConceptError(cause)
        log.warning("Warning: %s of %s pairs have no score. %s", len(unknown), len(lines), cause)
    scores = vocabulary.similarities(*rows, measure, ic=ic)
    ids = [vocabulary.snapshot.concepts.id.take(side.clip(0)) for side in rows]
    for at in unknown:
        for side, given, found in zip(ids, (firsts, seconds), rows, strict=True):
            side[at] = given[at] if found[at] < 0 else side[at]
    print_rows(("concept1", "concept2", "score"), zip(*ids, scores.tolist(), strict=True), format, output, [pairs])


@click.command()
@click.argument("first", type=TEXT, metavar="A")
@click.argument("second", type=TEXT, metavar="B")
@ic_option
@output_options(TABLE_FORMATS)
@home_option
def path(first: str, second: str, ic: str, format: str | None, output: Path | None) -> None:
    """Show the shortest path between two concepts, their depths and their LCS, by Cypher."""
    found = open_vocabulary("cypher").path(first, second, ic=ic)
    if found is None:
        raise InputError(f"{first!r} and {second!r} have no common ancestor. One is outside the hierarchy.")
    roles = {"turning point": found.turn, "LCS by depth": found.lcs_by_depth, "LCS by IC": found.lcs_by_ic}
    rows = []
    for concept in dict.fromkeys((*found.concepts, *roles.values())):
        step = found.concepts.index(concept) + 1 if concept in found.concepts else None
        role = ", ".join(name for name, holder in roles.items() if holder == concept)
        bits = getattr(concept, f"ic_{ic}")
        rows.append((step, concept.id, concept.name, concept.min_depth, concept.max_depth, bits, role))
    print_rows(("step", "concept", "name", "min_depth", "max_depth", f"ic_{ic}", "role"), rows, format, output)


@click.command()
@click.argument("term", nargs=-1, required=True, type=TEXT)
@output_options(TABLE_FORMATS)
@engine_option
@home_option
def lookup(term: tuple[str, ...], format: str | None, output: Path | None) -> None:
    """List the concepts that a term or id names, then those that it may stand for."""
    vocabulary, words = open_vocabulary(), " ".join(term)
    concepts = [(concept, "term") for concept in vocabulary.lookup(words)]
    concepts += [(concept, reasons[0]) for concept, reasons in vocabulary.proposals(words)]
    if not concepts:
        raise UnknownConceptError(
            f"{vocabulary.snapshot.marker.name} has no concept with the id or term {words!r}. Check the spelling."
        )
    rows = [(it.id, it.name, match, it.other_ids, it.tree_numbers, it.definition) for it, match in concepts]
    print_rows(("concept", "name", "match", "other_ids", "tree_numbers", "definition"), rows, format, output)
