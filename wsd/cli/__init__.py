"""The `wsd` command. Each command parses options and prints; heavy imports wait until it runs."""

import logging
import sys
import warnings

import click

from cypher.errors import StaleSnapshotWarning, WsdError
from cypher.progress import log
from wsd.cli import (
    collections,
    demo,
    disambiguate,
    evaluate,
    explain,
    explore,
    inspect,
    load,
    query,
    reproduce,
    server,
    similarity,
    status,
    train,
)
from wsd.cli.parameters import home_option
from wsd.formats.tables import printable


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="biowsd")
@home_option
def wsd() -> None:
    """Tell which concept a biomedical word means, and how alike two concepts are.

    Try `wsd demo`, then `wsd load mesh`.
    """


for command in (
    demo.demo,
    load.load,
    load.refresh,
    disambiguate.disambiguate,
    explain.explain,
    train.train,
    similarity.similarity,
    inspect.path,
    inspect.lookup,
    query.query,
    collections.collections,
    evaluate.evaluate,
    reproduce.reproduce,
    explore.explore,
    status.status,
    server.server,
):
    wsd.add_command(command)


def main() -> None:
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    warnings.simplefilter("default", StaleSnapshotWarning)
    warnings.showwarning = lambda message, *_, **__: log.warning("Warning: %s", message)
    try:
        wsd(prog_name="wsd")
    except WsdError as error:
        sys.exit(f"Error: {printable(str(error))}")
    except OSError as error:
        sys.exit(f"Error: {error.strerror or error}: {error.filename or 'the output'}. Check the path and the disk.")
