"""A connected py2neo `Graph` and a `Concept` model, for notebooks. py2neo is end-of-life: nothing else imports it."""

from __future__ import annotations

import weakref
from contextlib import ExitStack
from typing import Any

from wsd.home import HomeLike, as_home
from wsd.sync import access

try:
    from py2neo import Graph, ogm
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('py2neo is optional. In a clone of biowsd, run `pip install ".[py2neo]"`.') from error


def connect(home: HomeLike = None) -> Graph:
    """The home's graph. A local server is started, and kept for as long as the result is."""
    home = as_home(home)
    home.require_graph()
    with ExitStack() as stack:
        ours = stack.enter_context(access.connect(home))
        access.loaded_marker(home, ours)
        address = ours.address
        # py2neo's routing predates Neo4j 5, so talk to the named server alone.
        scheme, _, rest = address.uri.partition("://")
        uri = f"{scheme.lower().replace('neo4j', 'bolt')}://{rest}"
        graph = Graph(uri, name=address.database, auth=(address.username, address.password))
        weakref.finalize(graph, stack.pop_all().close)
    return graph


class Concept(ogm.Model):  # type: ignore[misc]
    """A concept of the loaded vocabulary, for reading. Find one with `Concept.match(graph, id).first()`."""

    # Not :Concept, which may be someone else's label too.
    __primarylabel__ = "WsdConcept"
    __primarykey__ = "id"

    id = ogm.Property()
    name = ogm.Property()
    terms = ogm.Property()
    definition = ogm.Property()
    tree_numbers = ogm.Property()
    other_ids = ogm.Property()
    semantic_types = ogm.Property()
    min_depth = ogm.Property()
    max_depth = ogm.Property()
    ic_corpus = ogm.Property()
    ic_sanchez = ogm.Property()
    ic_seco = ogm.Property()

    @classmethod
    def match(cls, repository: Graph | ogm.Repository, primary_value: str | None = None) -> ogm.ModelMatch:
        """Among the live generation only: while a load runs, the graph holds two."""
        graph = repository.graph if isinstance(repository, ogm.Repository) else repository
        generation = graph.nodes.match("WsdVocabulary").first()["generation"]
        # Not as a keyword: py2neo gives the values of two chained `where` calls the same parameter name.
        return super().match(repository, primary_value).where(f"_.generation = {int(generation)}")

    @property
    def parents(self) -> list[Concept]:
        node = self.__node__
        return self._ours([edge.end_node for edge in node.graph.match((node, None), "PAR")])

    @property
    def children(self) -> list[Concept]:
        node = self.__node__
        return self._ours([edge.start_node for edge in node.graph.match((None, node), "PAR")])

    def _ours(self, nodes: list[Any]) -> list[Concept]:
        concepts = [self.wrap(node) for node in nodes if node.has_label(self.__primarylabel__)]
        return sorted(concepts, key=lambda concept: concept.id)
