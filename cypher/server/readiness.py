"""Telling whether a server answers."""

import time
from pathlib import Path

import psutil

from cypher.address import Address
from cypher.bookmark import read_bookmark
from cypher.errors import ServerError
from cypher.progress import progress
from cypher.server.diagnosis import why_it_ended, why_the_database_is_closed
from cypher.server.password import password_file
from cypher.server.ports import Ports
from cypher.server.process import server_process

START_TIMEOUT_SECONDS = 600  # a start takes 7 s, but recovery after a kill in a large load takes minutes
ANSWER_TIMEOUT_SECONDS = 15


def await_ready(pid: int, folder: Path, ports: Ports, address: Address) -> None:
    """Return once the server holds both its ports and has answered a query."""
    deadline = time.monotonic() + START_TIMEOUT_SECONDS
    with progress("Starting Neo4j"):
        while (server := server_process(pid, folder)) and time.monotonic() < deadline:
            # Ports first: Bolt opens briefly even in a start that fails, and a port that another
            # program took must not be sent the password.
            if _listens_on(server, ports) and _answers(address, folder):
                return
            time.sleep(0.1)
    cause = f"no answer in {START_TIMEOUT_SECONDS} s" if server else why_it_ended(folder)
    raise ServerError(f"Neo4j did not start: {cause}. See the logs in {folder / 'logs'}.")


def current_bookmark(address: Address) -> str:
    from neo4j import GraphDatabase

    with GraphDatabase.driver(
        address.uri,
        auth=(address.username, address.password),
        connection_acquisition_timeout=ANSWER_TIMEOUT_SECONDS,
        telemetry_disabled=True,
    ) as driver:
        return read_bookmark(driver, address.database)


def _listens_on(server: psutil.Process, ports: Ports) -> bool:
    try:
        sockets = server.net_connections("tcp")
    except (psutil.Error, OSError):
        return False
    return set(ports) <= {socket.laddr.port for socket in sockets if socket.status == psutil.CONN_LISTEN}


def _answers(address: Address, folder: Path) -> bool:
    from neo4j.exceptions import AuthError, DriverError, Neo4jError

    try:
        current_bookmark(address)
    except AuthError:  # never tried again: three wrong passwords lock the right one out
        raise ServerError(
            f"Neo4j refused the password in {password_file(folder)}. If you changed it, update that file."
        ) from None
    except DriverError:
        return False
    except Neo4jError as error:
        # Neo4j opens its ports only after it has tried to open the database, so this will not pass.
        raise ServerError(
            f"Neo4j cannot open its database: {why_the_database_is_closed(folder)}. "
            f"See the logs in {folder / 'logs'}, and restore the home from a copy or load into a new one."
        ) from error
    return True
