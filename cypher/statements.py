"""Running a statement that an analyst wrote."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import neo4j

from cypher.connection import Graph
from cypher.errors import QueryError, QueryTimeoutError
from cypher.progress import log


class Answer(NamedTuple):
    columns: list[str]
    #: Nodes are maps of their properties, and paths are lists.
    rows: list[list[Any]]


def run_statement(
    graph: Graph, statement: str, parameters: Mapping[str, object], *, write: bool, timeout: float
) -> Answer:
    try:
        with graph.session(write=write) as session:
            if not write:
                _require_read_only(session, statement, parameters)
            result = session.run(neo4j.Query(statement, timeout=timeout), dict(parameters))
            answer = Answer(list(result.keys()), [list(record.data().values()) for record in result])
            changes = {name: n for name, n in vars(result.consume().counters).items() if type(n) is int and n}
    except QueryTimeoutError:
        raise QueryTimeoutError(f"The query ran past its {timeout:g} s. Narrow it, or raise --timeout.") from None
    if changes:
        log.info("%s", ", ".join(f"{name.replace('_', ' ')}: {n:,}" for name, n in changes.items()))
    return answer


def _require_read_only(session: neo4j.Session, statement: str, parameters: Mapping[str, object]) -> None:
    """The driver does not promise that a read session refuses writes, so the plan is checked too."""
    plan = "EXPLAIN " + re.sub(r"^\s*(EXPLAIN|PROFILE)\b", "", statement, flags=re.IGNORECASE)
    refusal = QueryError("The query would change the graph. Add --write if that is what you want.")
    try:
        if session.run(plan, dict(parameters)).consume().query_type != "r":
            raise refusal
    except neo4j.exceptions.ClientError as error:
        if (error.code or "").endswith("AccessMode"):
            raise refusal from error
        raise
