"""`wsd collections`: results saved in the graph."""

from pathlib import Path

import click

from wsd.cli.output import print_rows
from wsd.cli.parameters import TEXT, home_option, open_vocabulary, output_options
from wsd.formats.tables import TABLE_FORMATS


@click.group(invoke_without_command=True)
@home_option
@click.pass_context
def collections(context: click.Context) -> None:
    """List or drop the collections that `wsd disambiguate --save` stored."""
    if context.invoked_subcommand is None:
        context.invoke(listing)


@collections.command("list")
@output_options(TABLE_FORMATS)
@home_option
def listing(format: str | None, output: Path | None) -> None:
    """List the collections."""
    from wsd.collections import Collection

    print_rows(Collection._fields, open_vocabulary("cypher").collections.summaries(), format, output)


@collections.command()
@click.argument("name", type=TEXT)
@home_option
def drop(name: str) -> None:
    """Delete a collection with its documents and mentions."""
    open_vocabulary("cypher").collections.drop(name)
    click.echo(f"Dropped {name!r}.")
