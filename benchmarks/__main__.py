"""Prints each figure as a row of a Markdown table."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from benchmarks import accuracy, fitting, frames, large, mesh, queries, scale, supervised, training
from benchmarks.measuring import run_command
from benchmarks.peers import comparison
from wsd.home import Home
from wsd.vocabulary import Vocabulary

data_argument = click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
home_option = click.option(
    "--home",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="A home with MeSH 2014 loaded. Its server is stopped. [default: load a new one]",
)
share_option = click.option(
    "--share", type=click.FloatRange(0.001, 1), default=1.0, help="The share of the full sizes, for a quick trial."
)


@contextmanager
def fresh_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        try:
            yield Path(folder)
        finally:
            Home(folder).local_server.stop()


@contextmanager
def workplace(data: Path, home: Path | None) -> Iterator[tuple[Path, Path]]:
    """A home with MeSH 2014 and no server running, and a folder for files."""
    with fresh_home() as fresh, tempfile.TemporaryDirectory() as folder:
        if home is None:
            mesh.load(data, fresh)
            mesh.load_counts(data, fresh)
        Home(home or fresh).local_server.stop()
        yield home or fresh, Path(folder)


@click.group()
def main() -> None:
    """DATA is the folder that docs/development.md describes."""
    os.environ.pop("NEO4J_URI", None)


@main.command()
@data_argument
def core(data: Path) -> None:
    """Load MeSH 2014, score pairs on both engines, and time short commands."""
    with fresh_home() as home:
        mesh.load(data, home)
        mesh.pairs(home)
        mesh.commands(data, home)


@main.command()
@data_argument
@home_option
@share_option
@click.option(
    "--venv",
    type=click.Path(file_okay=False, path_type=Path),
    help="The peers' own environment, made and filled from PyPI if need be. [default: a temporary one]",
)
def peers(data: Path, home: Path | None, share: float, venv: Path | None) -> None:
    """Time biowsd beside spaCy's PhraseMatcher, Gilda, mmlite and hpo3, on one core."""
    with workplace(data, home) as (loaded, folder):
        comparison.run(data, loaded, venv or folder / "venv", folder, share)


@main.command("scale")
@data_argument
@home_option
@share_option
def in_bulk(data: Path, home: Path | None, share: float) -> None:
    """Time many abstracts, long documents, pair lists and matrices. Needs 2 GB of disk."""
    with workplace(data, home) as (loaded, folder):
        scale.run(data, loaded, folder, share)


@main.command("queries")
@data_argument
def library(data: Path) -> None:
    """Time each query of the library on MeSH 2014, with 2,000 abstracts saved."""
    with fresh_home() as home:
        mesh.load(data, home)
        queries.queries(data, home)


@main.command("accuracy")
@data_argument
def default_method(data: Path) -> None:
    """Score the default method: with MeSH alone, then with counts."""
    with fresh_home() as home:
        mesh.load(data, home)
        accuracy.default_method(data, home)
        mesh.load_counts(data, home)
        accuracy.default_method(data, home)


@main.command()
@data_argument
def fit(data: Path) -> None:
    """Fit the default method's weights again, and write them into the package."""
    with fresh_home() as home:
        mesh.load(data, home)
        engine = Vocabulary(home).engine
        frames.write_frames(engine.snapshot, training.tuning_texts(data), training.ambiguous_words(data))
        lessons = training.lessons(engine.snapshot, data)
        without = fitting.fit(engine, lessons)
        mesh.load_counts(data, home)
        fitting.write_weights({"with counts": fitting.fit(Vocabulary(home).engine, lessons), "without counts": without})


@main.command()
@click.option("--scale", default=1.0, help="The share of the UMLS's size.")
def umls(scale: float) -> None:
    """Generate a release like the UMLS, load it, and resolve a sentence. Needs 25 GB of disk."""
    with fresh_home() as home:
        large.umls(home, scale)


@main.command()
@data_argument
def supplementary(data: Path) -> None:
    """Load MeSH 2024 with its supplementary records."""
    with fresh_home() as home:
        large.supplementary(data, home)


@main.command("supervised")
@data_argument
@home_option
def learners(data: Path, home: Path | None) -> None:
    """Cross-validate the default learner, with and without an encoder, and draw its learning curve."""
    with workplace(data, home) as (loaded, _):
        supervised.learners(data, loaded)


@main.command()
@data_argument
def published(data: Path) -> None:
    """Score the other published systems on MSH-WSD."""
    with workplace(data, None) as (home, _):
        supervised.published(data, home, "mrd", "2-mrd", "pagerank", "most-frequent")
        run_command(home, "load", "corpus", data / "medline/pubmed20n0014.xml.gz")
        supervised.published(data, home, "aec")
    with fresh_home() as home:
        run_command(home, "load", "umls", data / "umls-mesh2014", "--network", data / "semantic-network")
        run_command(home, "load", "ids", data / "msh-wsd-extras/cui-to-mesh.tsv")
        supervised.published(data, home, "semantic-types", "closest-sense")


main()
