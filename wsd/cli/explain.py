"""`wsd explain`."""

from pathlib import Path
from typing import Unpack

import click
import msgspec

from cypher.errors import InputError
from wsd.cli.disambiguate import given_documents, given_senses, mention_options
from wsd.cli.output import chosen_format, destination
from wsd.cli.parameters import FILE, open_vocabulary, output_options
from wsd.options import CLUES, OptionValues

FORMATS = ("table", "jsonl", "html")


@click.command()
@click.argument("files", nargs=-1, type=FILE)
@click.option("--clues", type=click.IntRange(0), default=CLUES, help="Clues to list for a candidate; 0 lists all.")
@mention_options
@output_options(FORMATS)
def explain(
    files: tuple[Path, ...],
    clues: int,
    text: str | None,
    targets: tuple[str, ...],
    candidates: str | None,
    format: str | None,
    output: Path | None,
    **options: Unpack[OptionValues],
) -> None:
    """Show each candidate's score and the evidence that adds up to it."""
    from wsd.formats.html import write_report

    documents = given_documents(files, text)
    vocabulary = open_vocabulary()
    senses = given_senses(vocabulary, candidates)
    explained = vocabulary.explain_all(documents, targets, candidates=senses, clues=clues or None, **options)
    format = chosen_format(format, output, FORMATS)
    with destination(output, format, files) as stream:
        if format == "html":
            write_report(explained, stream)
            return
        for result, explanations in explained:
            if text is not None and not explanations:
                raise InputError("The text has no such mention to explain. Check --target.")
            for it in explanations:
                if format == "table":
                    stream.write(f"{it}\n".encode())
                else:
                    line = {"id": result.id, **msgspec.structs.asdict(it.mention), "candidates": it.candidates}
                    stream.write(msgspec.json.encode(line) + b"\n")
