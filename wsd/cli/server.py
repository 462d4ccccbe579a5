"""`wsd server`: the local Neo4j."""

from pathlib import Path

import click

from cypher.errors import InputError
from wsd.cli.parameters import chosen_home, home_option


@click.group()
@home_option
def server() -> None:
    """Start or stop the local Neo4j. Other commands start it when they need it."""


@server.command()
@home_option
def start() -> None:
    """Start the local server and keep it until `wsd server stop`."""
    from cypher.server.password import password_file
    from wsd.sync.access import connect

    home = chosen_home()
    if home.own_server:
        raise InputError("NEO4J_URI names your own server. Unset it to start the local one.")
    with connect(home):
        address = home.local_server.keep()
    click.echo(f"Neo4j is at {address.uri} and its Browser at {address.browser}")
    click.echo(f"Sign in as {address.username} with the password in {password_file(home.local_server.folder)}")


@server.command("fetch")
@click.argument("folder", required=False, type=click.Path(file_okay=False, path_type=Path))
def fetch_programs(folder: Path | None) -> None:
    """Fetch Neo4j now; with FOLDER, also Java, to carry to a machine with no network."""
    from cypher.server import fetch

    fetched = fetch(folder)
    click.echo(f"Neo4j is in {fetched}." + " Copy the folder over, and set WSD_CACHE to it there." * bool(folder))


@server.command()
@home_option
def stop() -> None:
    """Stop the local server."""
    click.echo("Neo4j stopped." if chosen_home().local_server.stop() else "Neo4j was not running.")
