"""Reaching a home's graph, and no other."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

from msgspec.structs import replace

from cypher.connection import Graph
from cypher.errors import HaltedError, HomeBusyError, HomeError, QueryError, ServerError, WsdError
from cypher.files import require_space
from cypher.marker import Marker, read_marker
from cypher.server import DEFAULT, Memory
from cypher.settle import settle
from cypher.writer import LOCK_WAIT_SECONDS, Writer, writing
from wsd.home import LOCAL, Cached, Home


@contextmanager
def connect(home: Home, memory: Memory = DEFAULT) -> Iterator[Graph]:
    """Connect, starting the local server if that is where the graph is."""
    state = home.state()
    if state.server not in (None, LOCAL) and not home.own_server:
        raise HomeError(f"{home.folder} belongs to the graph at {state.server}. Set NEO4J_URI to it.")
    with ExitStack() as stack:
        if home.own_server:
            graph = Graph(home.own_server)
        else:
            home.create()
            try:
                graph = Graph(stack.enter_context(home.local_server.lease(memory)), local=True)
            except HaltedError:
                home.local_server.restart_if_halted()
                graph = Graph(stack.enter_context(home.local_server.lease(memory)), local=True)
        stack.enter_context(closing(graph))
        marker = read_marker(graph)
        if state.graph and (marker is None or marker.id != state.graph):
            step = "Unset NEO4J_URI" if state.server == LOCAL and home.own_server else "Connect to that graph"
            raise HomeError(
                f"{home.folder} belongs to a graph on {state.server}, and {home.server_name} does not hold it. "
                f"{step}, or give another --home."
            )
        if graph.local and marker and not marker.settled:
            with suppress(HomeBusyError), home.lock(0), _writer(home, graph):
                pass  # Taking the writer finishes what a killed load left.
        yield graph


@contextmanager
def write_access(home: Home, memory: Memory = DEFAULT) -> Iterator[Writer]:
    with home.lock(LOCK_WAIT_SECONDS):
        home.sweep()  # First, since what a killed load left may be what fills the disk.
        with connect(home, memory) as graph, _writer(home, graph) as writer:
            yield writer


def loaded_marker(home: Home, graph: Graph) -> Marker:
    marker = read_marker(graph)
    if marker is None or marker.generation is None:
        raise HomeError(f"No vocabulary is loaded on {home.server_name}. Run `wsd load mesh`.")
    return marker


def committed_snapshot(home: Home, marker: Marker | None) -> Cached | None:
    """Of the current and the pending snapshot, the one that the graph's marker vouches for."""
    state = home.state()
    if state.pending and marker and state.pending.revision == marker.revision:
        return state.pending
    return state.current


@contextmanager
def _writer(home: Home, graph: Graph) -> Iterator[Writer]:
    def check_space() -> None:
        if graph.local:
            require_space(home.folder)

    current = home.state().current
    with writing(graph, current.bookmark if current else None, check_space) as writer:
        home.update(current=committed_snapshot(home, writer.marker), pending=None)
        try:
            settle(writer)
            yield writer
        except Exception as error:
            if isinstance(error, ServerError | QueryError | OSError):
                check_space()  # Neo4j's own words for a full disk do not name it.
            with suppress(WsdError):
                # The marker is read again, since a commit may have landed without being confirmed.
                writer.reread_marker()
                settle(writer)
            raise
        finally:
            current = home.state().current
            if current and writer.bookmark and current.revision == writer.marker.revision:
                current = replace(current, bookmark=writer.bookmark)
            with suppress(HomeError):
                home.update(current=current)
