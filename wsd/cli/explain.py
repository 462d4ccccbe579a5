"""`wsd explain`."""

from pathlib import Path
from typing import Unpack

import click
import msgspec

from cypher.errors import InputError
from wsd.cli.input import Given, input_options
from wsd.cli.mentions import given_senses, mention_options
from wsd.cli.output import chosen_format, destination
from wsd.cli.parameters import open_vocabulary, output_options
from wsd.formats.places import placed
from wsd.options import CLUES, OptionValues
from wsd.results import Result

FORMATS = ("table", "jsonl", "html")


@click.command()
@input_options
@click.option("--clues", type=click.IntRange(0), default=CLUES, help="Clues to list for a candidate; 0 lists all.")
@mention_options
@output_options(FORMATS)
def explain(
    given: Given,
    clues: int,
    targets: tuple[str, ...],
    candidates: str | None,
    format: str | None,
    output: Path | None,
    **options: Unpack[OptionValues],
) -> None:
    """Show each candidate's score and the evidence that adds up to it."""
    from wsd.formats.html import write_report

    documents = given.documents()
    vocabulary = open_vocabulary()
    senses = given_senses(vocabulary, candidates)
    explained = vocabulary.explain_all(documents, targets, candidates=senses, clues=clues or None, **options)
    format = chosen_format(format, output, FORMATS)
    with destination(output, format, given.files()) as stream:
        if format == "html":
            write_report(explained, stream)
            return
        for result, explanations in explained:
            if given.text is not None and not explanations:
                raise InputError("The text has no such mention to explain. Check --target.")
            mentions = placed(Result(result.document, [it.mention for it in explanations]))
            for it, mention in zip(explanations, mentions, strict=True):
                if format == "table":
                    stream.write(f"{it}\n".encode())
                else:
                    line = {"id": result.id, **msgspec.structs.asdict(mention), "candidates": it.candidates}
                    stream.write(msgspec.json.encode(line) + b"\n")
