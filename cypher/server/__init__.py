"""A local Neo4j that needs no set-up: fetched, started and stopped on demand.

Libraries that are slow to import are imported where they are used, because most commands only ask
whether the server runs.
"""

from cypher.server.install import fetch
from cypher.server.local import LocalServer
from cypher.server.settings import DEFAULT, Memory

__all__ = ["DEFAULT", "LocalServer", "Memory", "fetch"]
