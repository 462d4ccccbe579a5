"""`wsd evaluate`."""

from pathlib import Path
from typing import Unpack

import click
import msgspec

from wsd.cli.output import chosen_format, destination
from wsd.cli.parameters import FILE, method_options, open_vocabulary, output_options
from wsd.formats.tables import TABLE_FORMATS, write_rows
from wsd.options import OptionValues


@click.command()
@click.argument("dataset", type=click.Choice(["msh-wsd"]))
@click.argument("path", type=FILE)
@click.option("--candidates/--no-candidates", default=True, help="Give the method each word's senses.")
@click.option(
    "--abstain/--no-abstain", default=None, help="Abstaining counts as wrong. [default: only with --no-candidates]"
)
@method_options
@output_options(TABLE_FORMATS)
def evaluate(
    dataset: str, path: Path, candidates: bool, format: str | None, output: Path | None, **options: Unpack[OptionValues]
) -> None:
    """Score a method on labelled data."""
    from wsd.evaluation.accuracy import accuracy
    from wsd.evaluation.instances import without_candidates
    from wsd.evaluation.msh_wsd import read_msh_wsd

    vocabulary = open_vocabulary()
    instances = read_msh_wsd(path)
    if not candidates:
        instances = without_candidates(instances)
    if options["abstain"] is None:
        options["abstain"] = not candidates
    results = vocabulary.disambiguate_all([instance.document for instance in instances], **options)
    scored = accuracy(vocabulary.snapshot, instances, (result.mentions[0] for result in results))
    format = chosen_format(format, output, TABLE_FORMATS)
    with destination(output, format) as stream:
        if format == "json":
            stream.write(msgspec.json.encode(scored) + b"\n")
            return
        overall = ("(mean over words)", scored.instances, scored.accuracy, scored.coverage, scored.majority)
        rows = [*map(msgspec.structs.astuple, scored.words), overall]
        write_rows(("word", "instances", "accuracy", "coverage", "majority"), rows, format, stream)
