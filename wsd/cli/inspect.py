"""`wsd path` and `wsd lookup`."""

from pathlib import Path

import click

from cypher.errors import InputError, UnknownConceptError
from wsd.cli.output import print_rows
from wsd.cli.parameters import TEXT, engine_option, home_option, ic_option, open_vocabulary, output_options
from wsd.formats.tables import TABLE_FORMATS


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
