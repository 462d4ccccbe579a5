"""`wsd disambiguate`."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from cypher.progress import log
from wsd.cli.output import chosen_format, destination
from wsd.cli.parameters import FILE, TEXT, filter_options, method_options, open_vocabulary, output_options, together
from wsd.documents import Document
from wsd.formats.word_lists import read_senses, read_terms
from wsd.options import OptionValues

if TYPE_CHECKING:
    from wsd.results import Result
    from wsd.vocabulary import Vocabulary

FORMATS = ("table", "jsonl", "tsv", "csv", "html", "answers", "key")

mention_options = together(
    click.option("--text", type=TEXT, help="The text itself, instead of files."),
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


@click.command()
@click.argument("files", nargs=-1, type=FILE)
@mention_options
@click.option("--per", type=click.Choice(["mention", "document"]), default="mention", help="What a row is.")
@click.option("--save", type=TEXT, metavar="NAME", help="Also store the results in the graph, as this collection.")
@click.option("--save-text", is_flag=True, help="Store each document's full text too.")
@output_options(FORMATS)
def disambiguate(
    files: tuple[Path, ...],
    text: str | None,
    targets: tuple[str, ...],
    candidates: str | None,
    per: str,
    save: str | None,
    save_text: bool,
    format: str | None,
    output: Path | None,
    **options: Unpack[OptionValues],
) -> None:
    """Resolve the terms of a text, of text or JSON Lines files, or of standard input."""
    from wsd.formats.outputs import write_results, write_reviews

    if save_text and save is None:
        raise click.UsageError("--save-text needs --save NAME.")
    documents = given_documents(files, text)
    vocabulary = open_vocabulary()
    senses = given_senses(vocabulary, candidates)
    format = chosen_format(format, output, FORMATS)
    if per == "document" and format == "html":
        raise click.UsageError("--per document gives rows. Choose a format other than html.")
    saving = nullcontext() if save is None else vocabulary.collections.saving(save, with_text=save_text)

    def noted(result: Result) -> Result:
        if text is not None and targets and not result.mentions:
            log.warning("Warning: the text does not hold %s.", " or ".join(map(repr, targets)))
        if keep:
            keep(result)
        return result

    if format == "html":
        from wsd.formats.html import write_report

        explained = vocabulary.explain_all(documents, targets, candidates=senses, **options)
        with destination(output, format, files) as stream, saving as keep:
            write_report(((noted(result), reasons) for result, reasons in explained), stream)
    else:
        results = vocabulary.disambiguate_all(documents, targets, candidates=senses, **options)
        with destination(output, format, files) as stream, saving as keep:
            (write_reviews if per == "document" else write_results)(map(noted, results), format, stream)


def given_documents(files: tuple[Path, ...], text: str | None) -> Iterable[Document]:
    from wsd.formats.inputs import STANDARD_INPUT, read_documents

    if text is not None:
        if files:
            raise click.UsageError("Give either --text or files.")
        return [Document(text)]
    if not files and sys.stdin.isatty():
        raise click.UsageError("Give --text, a file, or text on standard input.")
    return read_documents(files or [STANDARD_INPUT])


def given_senses(vocabulary: Vocabulary, candidates: str | None) -> list[str] | None:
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
    return names
