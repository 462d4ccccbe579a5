"""`wsd query`."""

import re
from contextlib import suppress
from pathlib import Path

import click
import msgspec

from cypher.library import library
from wsd.cli.output import print_rows
from wsd.cli.parameters import TEXT, home_option, open_vocabulary, output_options
from wsd.formats.tables import TABLE_FORMATS
from wsd.options import QUERY_SECONDS


@click.command()
@click.argument("query", required=False, type=TEXT, metavar="[NAME-OR-CYPHER]")
@click.argument("arguments", nargs=-1, type=TEXT, metavar="[VALUE | NAME=VALUE]...")
@click.option("--write", is_flag=True, help="Allow the query to change the graph.")
@click.option("--timeout", type=float, default=QUERY_SECONDS, help="Seconds after which the query is stopped.")
@click.option("--show", is_flag=True, help="Print a named query's Cypher instead of running it.")
@output_options(TABLE_FORMATS)
@home_option
def query(
    query: str | None,
    arguments: tuple[str, ...],
    write: bool,
    timeout: float,
    show: bool,
    format: str | None,
    output: Path | None,
) -> None:
    """Run a query of the library, or your own Cypher. With no query, list the library."""
    if query is None:
        listed = [(it.name, [parameter.name for parameter in it.parameters], it.summary) for it in library().values()]
        print_rows(("query", "parameters", "answer"), listed, format, output)
        return
    from wsd.querying import find_query, run_query

    shipped = find_query(query)
    if show:
        click.echo(shipped.cypher if shipped else query, nl=not shipped)
        return
    values, named = [], {}
    for argument in arguments:
        pair = re.fullmatch(r"(\w+)=(.*)", argument, re.DOTALL)
        if pair and f"${pair[1]}" in (shipped.cypher if shipped else query):
            named[pair[1]] = pair[2] if shipped else _typed(pair[2])
        else:
            values.append(argument)
    answer = run_query(open_vocabulary("cypher"), query, values, named, write=write, timeout=timeout)
    if answer.columns or format == "json":
        print_rows(*answer, format, output)


def _typed(value: str) -> object:
    """JSON if it is that, so that numbers and lists can be given; else text."""
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(value)
    return value
