"""`wsd demo`."""

import shlex
import sys

import click

from wsd.cli.compiling import compiling_meanwhile
from wsd.cli.parameters import home_option


@click.command()
@click.option("--format", type=click.Choice(["table", "jsonl"]), default="table")
@home_option
def demo(format: str) -> None:
    """Start Neo4j, load a small sample of MeSH into a home of its own, and resolve some sentences."""
    from wsd.demo import SENTENCES, demo_home
    from wsd.formats.inputs import read_documents
    from wsd.formats.json_lines import write_json_lines
    from wsd.vocabulary import Vocabulary

    with compiling_meanwhile():
        home = demo_home(click.get_current_context().meta.get("wsd.home"))
    results = Vocabulary(home).disambiguate_all(read_documents([SENTENCES]))
    if format == "jsonl":
        write_json_lines(results, sys.stdout.buffer)
    else:
        for result in results:
            for it in result.mentions:
                text = result.document.text
                sense = f"{it.name} ({it.concept}), confidence {it.confidence:.2f}" if it.concept else it.reason
                click.echo(f"{text[: it.start]}[{click.style(it.text, bold=True)}]{text[it.end :]}\n  -> {sense}\n")
    click.echo(
        f"That was a sample of MeSH. To ask it more, add --home {shlex.quote(str(home.folder))} to any command.\n"
        "To load all of MeSH and use it on your own text:\n"
        "  wsd load mesh\n"
        '  wsd disambiguate --text "Repeated morphine doses produced tolerance."',
        err=True,
    )
