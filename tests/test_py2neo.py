"""The py2neo extra, on a real server."""

import re
from pathlib import Path

import pytest

import wsd
from tests.support import write_mesh

pytest.importorskip("py2neo")

from wsd.py2neo import Concept, connect


def test_the_local_graph_answers(sample_home):
    graph = connect(sample_home)
    frame = graph.run("MATCH (c:Concept {id: $id}) RETURN c.name AS name", id="D003139").to_data_frame()
    assert frame["name"].tolist() == ["Common Cold"]


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_the_model_sees_only_the_live_vocabulary(home, cypher, tmp_path, monkeypatch, scheme):
    wsd.load_mesh(write_mesh(tmp_path / "mesh.xml"), home=home)
    cypher(
        "MATCH (c:WsdConcept {id: 'D6'}) "
        "CREATE (c)-[:PAR]->(:Concept {id: 'D6', name: 'Stranger', generation: c.generation}), "
        "(:WsdConcept {id: 'D6', name: 'Half loaded', generation: c.generation + 1})"
    )
    monkeypatch.setenv("NEO4J_URI", home.own_server.uri.replace("bolt", scheme))
    graph = connect()
    [pneumonia] = Concept.match(graph, "D6")
    assert (pneumonia.name, pneumonia.min_depth, pneumonia.max_depth) == ("Pneumonia", 4, 5)
    assert [parent.name for parent in pneumonia.parents] == ["Virus Diseases", "Lung Diseases"]
    assert [child.id for child in pneumonia.parents[0].children] == ["D3", "D4", "D6"]
    assert not {"Stranger", "Half loaded"} & {concept.name for concept in Concept.match(graph)}


def test_nothing_else_imports_py2neo():
    root = Path(__file__).parents[1]
    sources = [file for package in ("cypher", "loader", "wsd") for file in (root / package).rglob("*.py")]
    importing = re.compile(r"^\s*(from|import) .*\bpy2neo\b", re.MULTILINE)
    assert [file for file in sources if importing.search(file.read_text(encoding="utf-8"))] == [root / "wsd/py2neo.py"]
