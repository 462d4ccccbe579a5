"""`wsd reproduce`."""

from pathlib import Path

import click
import msgspec

from wsd.cli.output import chosen_format, destination
from wsd.cli.parameters import FILE, OUTPUT, home_option, open_vocabulary, output_options
from wsd.formats.tables import write_rows

FORMATS = ("md", "csv")


@click.command()
@click.argument("path", type=FILE, metavar="MSH-WSD")
@click.option("--words", type=FILE, help="A table of each word's kind, for Table 7.")
@click.option("--bigrams", type=FILE, help="NLM's Medline bigrams in NSP's format, for Table 5.")
@click.option("--mrcoc", type=FILE, help="MRCOC.RRF, for Table 5.")
@click.option("--nlm-wsd", type=FILE, metavar="DIR", help="NLM-WSD, for the table of learners and features.")
@click.option("--chart", type=OUTPUT, help="Where to draw accuracy against window. [default: beside -o, as .svg]")
@output_options(FORMATS)
@home_option
def reproduce(
    path: Path,
    words: Path | None,
    bigrams: Path | None,
    mrcoc: Path | None,
    nlm_wsd: Path | None,
    chart: Path | None,
    format: str | None,
    output: Path | None,
) -> None:
    """Make Tables 1 to 7 of McInnes and Pedersen (2013) again, and the supervised table of Stevenson et al. (2008)."""
    from wsd.evaluation.msh_wsd import read_msh_wsd
    from wsd.evaluation.nlm_wsd import read_nlm_wsd
    from wsd.evaluation.provenance import provenance
    from wsd.evaluation.words import described_words
    from wsd.formats.word_pairs import count_pairs
    from wsd.reproduction import tables, writing
    from wsd.reproduction.learners import learners_by_features
    from wsd.reproduction.runs import Runner

    format = chosen_format(format, output, FORMATS)
    if output and output != Path("-") and (output.is_file() or not output.exists()):
        chart = chart or output.with_suffix(".svg")
        if chart.resolve() == output.resolve():
            raise click.UsageError(f"The chart would replace the tables in {output}. Give two names.")
    engine = open_vocabulary().engine
    files = {"NLM Medline bigrams": bigrams, "UMLS MRCOC": mrcoc}
    counts = {name: count_pairs([file], engine.snapshot) for name, file in files.items() if file}
    labelled = read_nlm_wsd(nlm_wsd) if nlm_wsd else []
    runner = Runner(engine, *described_words(read_msh_wsd(path), words, None))
    made_by = provenance(engine.snapshot, abstain=False)
    with destination(output, format) as stream:
        cells = [*tables.reproduce(runner, counts), *learners_by_features(engine, labelled)]
        if format == "csv":
            write_rows((*tables.Cell._fields, *made_by), ((*cell, *made_by.values()) for cell in cells), format, stream)
        else:
            stream.write(
                writing.markdown(cells, msgspec.json.encode(made_by).decode(), chart.name if chart else None).encode()
            )
    if chart:
        with destination(chart, "svg") as stream:
            stream.write(writing.chart(cells).encode())
