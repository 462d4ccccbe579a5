"""The errors that users see. Each message is one line: the cause, then the next step."""


class WsdError(Exception):
    """Root of every error that biowsd raises on purpose."""


class ServerError(WsdError):
    """Neo4j cannot be fetched, started, reached or signed in to."""


class UnreachableError(ServerError):
    """Nothing answers at the server's address."""


class HaltedError(UnreachableError):
    """Neo4j runs, but serves nothing until it is restarted, as after it has met a full disk."""


class QueryError(WsdError):
    """Neo4j refused or gave up on a query."""


class QueryTimeoutError(QueryError):
    """A query ran, or waited for a lock, past its time limit."""


class HomeError(WsdError):
    """The home or its graph is not in the state that the request needs."""


class HomeBusyError(HomeError):
    """Another process is changing the home."""


class EditsAtRiskError(HomeError):
    """Going on would destroy work that someone did in the graph."""


class InputError(WsdError, ValueError):
    """A file, option or argument cannot be used."""


class UnknownConceptError(InputError):
    """No single concept answers to an id or term."""


class StaleSnapshotWarning(UserWarning):
    """The graph may hold changes that the snapshot lacks."""
