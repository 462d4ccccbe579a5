"""`wsd load` and `wsd refresh`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import wsd
from wsd.cli.compiling import compiling_meanwhile
from wsd.cli.parameters import FILE, chosen_home, consent, discard_option, home_option, together
from wsd.options import CUT_OFFS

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
@click.option("--supplementary", is_flag=True, help="Download the supplementary records too.")
@replace_options
def mesh(files: tuple[Path, ...], **options: Any) -> None:
    """Load MeSH from NLM's XML, ASCII or tree files (plain, .gz or .zip). With no file, download it."""
    _load(wsd.load_mesh, *files, **options)


@load.command()
@click.argument("release", type=FILE, metavar="DIR")
@click.option("--hierarchy", metavar="SAB,...", help="The hierarchy's sources, or ALL. [default: MSH if there]")
@click.option("--relations", metavar="REL,...", help="The hierarchy's relations. [default: PAR,CHD]")
@click.option(
    "--sources", metavar="SAB,...", help="Further sources of terms, definitions and relations. [default: ALL]"
)
@click.option("--languages", metavar="LAT,...", help="[default: ENG]")
@click.option("--config", type=FILE, help="A configuration file of UMLS::Similarity's.")
@click.option("--network", type=FILE, metavar="DIR", help="The Semantic Network's files, if the release lacks them.")
@replace_options
def umls(release: Path, **options: Any) -> None:
    """Load the UMLS from a folder of RRF files, or from NLM's zip file."""
    _load(wsd.load_umls, release, **options)


@load.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@replace_options
def obo(files: tuple[Path, ...], **options: Any) -> None:
    """Load OBO ontologies."""
    _load(wsd.load_obo, *files, **options)


@load.command()
@click.argument("file", type=FILE)
@click.option("--add", is_flag=True, help="Add it to the loaded vocabulary.")
@replace_options
def table(file: Path, **options: Any) -> None:
    """Load a CSV, TSV or xlsx table with id, name, synonyms, parents and definition."""
    _load(wsd.load_table, file, **options)


@compiling_meanwhile()
def _load(loader: Callable[..., object], *paths: Path, discard_edits: bool, **options: Any) -> None:
    click.echo(loader(*paths, home=chosen_home(), discard_edits=consent(discard_edits), **options))


@load.command()
@click.argument("paths", nargs=-1, required=True, type=FILE, metavar="DIR-OR-FILE...")
@home_option
def lexicon(paths: tuple[Path, ...]) -> None:
    """Load the SPECIALIST Lexicon's LRAGR, LRSPL and LRABR, for matching terms."""
    click.echo(wsd.load_lexicon(*paths, home=chosen_home()))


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
    """Load a table of counts, or an icfrequency or icpropagation file, which gives corpus IC and priors."""
    click.echo(wsd.load_counts(file, home=chosen_home(), discard_edits=consent(discard_edits)))


@load.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@discard_option
@home_option
def corpus(files: tuple[Path, ...], discard_edits: bool) -> None:
    """Learn priors, abbreviations and each concept's usual company from your own texts."""
    click.echo(wsd.load_corpus(*files, home=chosen_home(), discard_edits=consent(discard_edits)))


@load.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("--low", type=click.IntRange(0), default=CUT_OFFS[0], help="Keep pairs that occur more often.")
@click.option(
    "--high", type=click.IntRange(0), default=CUT_OFFS[1], help="Keep those that occur less often; 0 for all."
)
@home_option
def cooccurrence(files: tuple[Path, ...], low: int, high: int) -> None:
    """Give the vector measure its matrix: from texts, NSP bigrams, MRCOC, or a matrix and its index."""
    click.echo(wsd.load_cooccurrence(*files, low=low, high=high, home=chosen_home()))


@click.command()
@click.option("--derive", is_flag=True, help="First compute depths and IC again, after edges were edited.")
@discard_option
@home_option
@compiling_meanwhile()
def refresh(derive: bool, discard_edits: bool) -> None:
    """Rebuild the snapshot from Neo4j, to take in edits or to set up a new home."""
    wsd.refresh(home=chosen_home(), derive=derive, discard_edits=consent(discard_edits))
    click.echo("The snapshot is up to date.")
