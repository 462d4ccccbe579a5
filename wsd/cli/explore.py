"""`wsd explore`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import click

from wsd.cli.mentions import given_senses, mention_options
from wsd.cli.parameters import TEXT, open_vocabulary
from wsd.options import Options, OptionValues

if TYPE_CHECKING:
    from cypher.address import Address
    from wsd.home import Home


@click.command()
@click.argument("concepts", nargs=-1, type=TEXT, metavar="[A [B]]")
@click.option("--text", type=TEXT, help="Draw the paths behind the decisions in this text.")
@mention_options
@click.option("--open/--no-open", "open_link", default=True, help="--no-open only prints the link.")
@click.option(
    "--browser-url",
    type=TEXT,
    envvar="WSD_BROWSER_URL",
    show_envvar=True,
    metavar="URL",
    help="Where your own server's Browser is. [default: NEO4J_URI's host, on Neo4j's usual port]",
)
@click.option(
    "--export",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Only write saved queries, a style sheet and a guide for Browser into this folder.",
)
def explore(
    concepts: tuple[str, ...],
    text: str | None,
    targets: tuple[str, ...],
    candidates: str | None,
    open_link: bool,
    browser_url: str | None,
    folder: Path | None,
    **options: Unpack[OptionValues],
) -> None:
    """See in Neo4j Browser a concept's neighbours, the path between two, or the paths behind a decision."""
    from wsd.explore import drawings, export, links, screen

    if len(concepts) > 2:
        raise click.UsageError("Give at most two concepts, each in quotes if it has spaces.")
    if bool(concepts) + (text is not None) + (folder is not None) > 1:
        raise click.UsageError("Give only one of concepts, --text and --export.")
    if text is None and (targets or candidates):
        raise click.UsageError("--target and --candidates need --text.")
    if folder:
        click.echo("\n".join(map(str, export.export(folder))))
        click.echo("Drop the .zip, and then the .grass file, on Browser's window.", err=True)
        return
    vocabulary = open_vocabulary()
    if text is None:
        query = drawings.of_concepts(vocabulary, concepts, options.get("ic") or Options.ic)
    else:
        senses = given_senses(vocabulary, candidates)
        query = drawings.of_decisions(vocabulary.explain(text, targets, candidates=senses, **options))
    address = links.serve(vocabulary.home, browser_url)
    link = links.link(address, query)
    click.echo(link)
    if not screen.has_screen():
        if forwarding := links.ssh_forwarding(address):
            click.echo("\nThere is no screen here. On your own machine, run this and open the link:", err=True)
            click.echo(f"  {forwarding}", err=True)
    elif open_link:
        screen.show(link)
    _tell_how_to_sign_in(vocabulary.home, address)


def _tell_how_to_sign_in(home: Home, address: Address) -> None:
    from cypher.server.password import password_file

    if home.own_server:
        password = "in NEO4J_PASSWORD"
    else:
        password = f"in {password_file(home.local_server.folder)}"
        if sys.stderr.isatty():  # never into a log
            password = f"{address.password} (kept {password})"
    click.echo(f"Sign in as {address.username} with the password {password}", err=True)
    click.echo("Then press the blue triangle beside the editor to run the query.", err=True)
    if not home.own_server:
        click.echo("Neo4j runs until `wsd server stop`.", err=True)
