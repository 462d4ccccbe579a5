"""The options that say which mentions to resolve, and among which senses."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from cypher.progress import log
from wsd.cli.parameters import FILE, TEXT, filter_options, method_options, together
from wsd.formats.word_lists import read_senses, read_terms

if TYPE_CHECKING:
    from wsd.vocabulary import Vocabulary

mention_options = together(
    click.option("--target", "targets", type=TEXT, multiple=True, help="Resolve only this word. May be repeated."),
    click.option("--candidates", type=TEXT, metavar="A,B", help="The senses to choose among: ids, CUIs or terms."),
    click.option(
        "--senses",
        type=FILE,
        callback=lambda _context, _option, path: read_senses(path) if path else {},
        help="A table of words and the only senses that each may have.",
    ),
    click.option(
        "--ignore",
        type=FILE,
        callback=lambda _context, _option, path: read_terms(path) if path else [],
        help="A file of terms to leave out, one a line.",
    ),
    filter_options,
    click.option("--abstain/--no-abstain", default=True, help="--no-abstain forces a choice."),
    method_options,
)


def given_senses(vocabulary: Vocabulary, candidates: str | None) -> tuple[str, ...] | None:
    """Split `A,B`. A comma that a space follows may belong to a term, as in `Influenza, Human`."""
    from wsd.snapshot.lookup import unresolved

    if candidates is None:
        return None
    names: list[str] = []
    for part in filter(str.strip, candidates.split(",")):
        if names and part.startswith(" ") and f"{names[-1]},{part}" in vocabulary:
            names[-1] += f",{part}"
        else:
            names.append(part.strip())
    unknown = [name for name in names if name not in vocabulary]
    if len(unknown) == len(names):
        raise unresolved(vocabulary.snapshot, (names or [candidates])[0])
    for name in unknown:
        log.warning("Warning: %s", unresolved(vocabulary.snapshot, name))
    return tuple(names)
