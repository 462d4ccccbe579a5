"""A connection to Neo4j whose failures are one clear line."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j import exceptions

from cypher.address import Address
from cypher.bookmark import read_bookmark
from cypher.errors import HaltedError, QueryError, QueryTimeoutError, ServerError, UnreachableError
from cypher.queries import query

CONNECT_SECONDS = 5
OLDEST_SERVER = (5, 26)
_BAD_ADDRESS = "NEO4J_URI is not a Bolt address. Write it like bolt://host:7687 or neo4j+s://host."

# Without a handler, Python prints the driver's own log of a failure above our message.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Graph:
    """One database on one server."""

    def __init__(self, address: Address, *, local: bool = False) -> None:
        self.address = address
        self.local = local
        # The driver's HTTP mode is a preview that lacks parts of what a load needs.
        if not address.uri.lower().startswith(("bolt", "neo4j")):
            raise ServerError(_BAD_ADDRESS)
        try:
            self.driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                connection_timeout=CONNECT_SECONDS,
                connection_acquisition_timeout=2 * CONNECT_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (exceptions.ConfigurationError, ValueError):
            raise ServerError(_BAD_ADDRESS) from None
        try:
            self._check_server()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.driver.close()

    @contextmanager
    def session(self, *, write: bool = False) -> Iterator[neo4j.Session]:
        """A session that sees this connection's earlier writes, on a cluster too."""
        with (
            self._clear_errors(),
            self.driver.session(
                database=self.address.database,
                default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
                bookmark_manager=self.driver.execute_query_bookmark_manager,
                fetch_size=20_000,
            ) as session,
        ):
            yield session

    def read(self, name: str, /, **parameters: Any) -> list[neo4j.Record]:
        """Run the shipped query `name`."""
        with self.session() as session:
            return list(session.run(query(name), parameters))

    def bookmark(self) -> str:
        """A value that changes whenever anyone writes to the database."""
        with self._clear_errors():
            return read_bookmark(self.driver, self.address.database)

    def _check_server(self) -> None:
        with self.session() as session:
            agent = session.run("RETURN 1").consume().server.agent
        version = agent.partition("/")[2].replace("-", ".").split(".")[:2]
        if all(part.isdigit() for part in version) and tuple(map(int, version)) < OLDEST_SERVER:
            raise ServerError(f"{self.address.uri} runs {agent}. Use Neo4j 5.26 or later.")

    @contextmanager
    def _clear_errors(self) -> Iterator[None]:
        try:
            yield
        except exceptions.Neo4jError as error:
            raise self._refusal(error) from error
        except (exceptions.DriverError, OSError) as error:
            raise self._unreachable() from error
        except ValueError as error:
            # The driver reports a host name that does not resolve this way.
            if str(error).startswith("Cannot resolve address"):
                raise self._unreachable() from error
            raise

    def _unreachable(self) -> UnreachableError:
        if self.local:
            return UnreachableError("The local Neo4j stopped answering. Run the command again to restart it.")
        return UnreachableError(
            f"Cannot reach Neo4j at {self.address.uri}. Check that it is running and that NEO4J_URI has "
            "the right scheme, host and port, or unset NEO4J_URI to use the local server."
        )

    def _refusal(self, error: exceptions.Neo4jError) -> ServerError | QueryError:
        where, code = f"Neo4j at {self.address.uri}", error.code or ""
        if code.endswith(("Unauthorized", "AuthenticationRateLimit", "CredentialsExpired")):
            return ServerError(
                f"{where} refused the password of user {self.address.username}. "
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        if code.endswith("DatabaseNotFound"):
            return ServerError(f"{where} has no database {self.address.database}. Check NEO4J_DATABASE.")
        if code.endswith(("Forbidden", "ReadOnlyDatabase", "ReadOnlyAccessDatabase", "NotALeader")):
            return ServerError(f"{where} does not allow this. Sign in to a database that you may write to.")
        if "TransactionTimedOut" in code or code.endswith(("LockClientStopped", "LockAcquisitionTimeout")):
            return QueryTimeoutError(f"{where} stopped the query at its time limit.")
        message = (error.message or code).strip().partition("\n")[0]
        if "needs to be restarted" in message:
            step = "Run the command again to restart it" if self.local else "Check its disk, and restart it"
            return HaltedError(f"{where} has halted after a failed write. {step}.")
        return QueryError(f"Neo4j refused the query: {message}")
