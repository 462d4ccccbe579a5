"""Prints each figure as a row of a Markdown table."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from benchmarks import accuracy, fitting, large, mesh, queries, training
from wsd.home import Home
from wsd.vocabulary import Vocabulary

data_argument = click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))


@contextmanager
def fresh_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        try:
            yield Path(folder)
        finally:
            Home(folder).local_server.stop()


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


@main.command()
@data_argument
def supervised(data: Path) -> None:
    """Train on labelled examples, and score by cross-validation."""
    from benchmarks.supervised import run

    run(data)


main()
