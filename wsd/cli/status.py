"""`wsd status`."""

import click
import msgspec

from wsd.cli.parameters import chosen_home, home_option
from wsd.formats.tables import printable


@click.command()
@click.option("--format", type=click.Choice(["table", "json"]), default="table")
@home_option
def status(format: str) -> None:
    """Show what is loaded, where the server is, and whether the snapshot is up to date."""
    from wsd.status import status as read_status

    home = chosen_home()
    if home.own_server and not home.state().server:
        from wsd.sync.access import connect

        with connect(home):
            pass  # A wrong address or password is the first thing to put right.
    found = read_status(home)
    if format == "json":
        click.echo(msgspec.json.encode(found))
        return
    facts = [(name, value) for name, value in msgspec.structs.asdict(found).items() if name != "sources"]
    facts += [("source", f"{source.kind}: {source.name} (SHA-256 {source.sha256})") for source in found.sources]
    for name, value in facts:
        click.echo(printable(f"{name:<12} {f'{value:,}' if isinstance(value, int) else value}"))
