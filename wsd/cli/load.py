"""`wsd load` and `wsd refresh`."""

from pathlib import Path

import click

import wsd
from wsd.cli.compiling import compiling_meanwhile
from wsd.cli.parameters import FILE, chosen_home, consent, discard_option, home_option, together

replace_options = together(
    click.option("--replace", is_flag=True, help="Replace the loaded vocabulary."), discard_option, home_option
)


@click.group()
@home_option
def load() -> None:
    """Load a vocabulary into Neo4j, or add to the loaded one."""


@load.command()
@click.argument("files", nargs=-1, type=FILE)
@click.option("--year", type=int, help="The release to download. [default: the newest]")
@replace_options
@compiling_meanwhile()
def mesh(files: tuple[Path, ...], year: int | None, replace: bool, discard_edits: bool) -> None:
    """Load MeSH from NLM's XML (plain, .gz or .zip). With no file, download it."""
    click.echo(
        wsd.load_mesh(*files, year=year, home=chosen_home(), replace=replace, discard_edits=consent(discard_edits))
    )


@load.command()
@click.argument("file", type=FILE)
@home_option
def ids(file: Path) -> None:
    """Attach CUIs from a table of CUIs and the vocabulary's own ids."""
    click.echo(wsd.load_ids(file, home=chosen_home()))


@load.command()
@click.argument("file", type=FILE)
@discard_option
@home_option
def counts(file: Path, discard_edits: bool) -> None:
    """Load a table of concepts and counts, which gives corpus IC and priors."""
    click.echo(wsd.load_counts(file, home=chosen_home(), discard_edits=consent(discard_edits)))


@load.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@discard_option
@home_option
def corpus(files: tuple[Path, ...], discard_edits: bool) -> None:
    """Learn priors, abbreviations and each concept's usual company from your own texts."""
    click.echo(wsd.load_corpus(*files, home=chosen_home(), discard_edits=consent(discard_edits)))


@click.command()
@click.option("--derive", is_flag=True, help="First compute depths and IC again, after edges were edited.")
@discard_option
@home_option
@compiling_meanwhile()
def refresh(derive: bool, discard_edits: bool) -> None:
    """Rebuild the snapshot from Neo4j, to take in edits or to set up a new home."""
    wsd.refresh(home=chosen_home(), derive=derive, discard_edits=consent(discard_edits))
    click.echo("The snapshot is up to date.")
