"""`wsd train`."""

from pathlib import Path
from typing import Unpack

import click

from wsd.cli.parameters import FILE, choices_option, chosen_home, home_option, learning_options
from wsd.formats.tables import printable
from wsd.options import LearningValues


@click.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, metavar="MODEL")
@choices_option
@click.option("--own-labels", is_flag=True, help="Admit labels that are not in the vocabulary.")
@learning_options
@home_option
def train(
    files: tuple[Path, ...], output: Path, choices: Path | None, own_labels: bool, **learning: Unpack[LearningValues]
) -> None:
    """Learn words' senses from labelled examples, or from a corrected sheet of results."""
    from wsd.supervised import training

    report = training.train(
        *files, output=output, choices=choices, own_labels=own_labels, home=chosen_home(), **learning
    )
    click.echo("\n".join(map(printable, str(report).splitlines())))
