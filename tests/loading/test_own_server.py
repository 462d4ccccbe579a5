import dataclasses
import socket
import stat

import pytest

import wsd
from tests.servers import own_server
from tests.support import TINY, refusal, run_wsd, use_server, write_mesh

STRANGERS = "MATCH (c:Concept) WHERE NOT c:WsdConcept OPTIONAL MATCH (c)-[r]->(d) RETURN c, type(r), d ORDER BY c.name"


def test_other_peoples_concepts_are_never_touched(home, cypher, tmp_path):
    cypher(
        "CREATE (:Concept {id: 'D3', name: 'theirs', generation: 1, terms: ['cold']})"
        "-[:PAR]->(:Concept {id: 'D3', name: 'theirs too', generation: 2})"
    )
    before = cypher(STRANGERS)
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml"))
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml", TINY[:4]), replace=True)
    with wsd.Vocabulary(engine="cypher") as live:
        assert (len(live), live["D3"].name, live.similarity("D3", "D4", "path")) == (6, "Common Cold", 1 / 3)
    assert cypher(STRANGERS) == before
    labels = {label for index in cypher("SHOW INDEXES") for label in index["labelsOrTypes"] or []}
    assert all(label.startswith("Wsd") for label in labels)
    assert not home.local_server.folder.exists()
    assert stat.S_IMODE(home.folder.stat().st_mode) == 0o700


def test_a_stray_uri_receives_nothing(home, cypher, sample_home, tmp_path):
    path = write_mesh(tmp_path / "desc.xml")
    assert "Unset NEO4J_URI" in refusal("load", "mesh", path, "--replace", home=sample_home)
    assert not cypher("MATCH (n) RETURN n")


def test_a_home_without_its_uri_says_where_its_graph_is(home, shared_server, tmp_path, monkeypatch):
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml"))
    monkeypatch.delenv("NEO4J_URI")
    assert shared_server.uri in refusal("path", "D3", "D4")
    assert "not checked" in run_wsd("similarity", "D3", "D4").stderr


def test_connection_faults_are_one_clear_line(home, shared_server, tmp_path, monkeypatch):
    path = write_mesh(tmp_path / "desc.xml")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        port = closed.getsockname()[1]
        for changes, step in [
            ({"password": "wrong", "username": "nobody"}, "NEO4J_PASSWORD"),
            ({"uri": f"bolt://127.0.0.1:{port}"}, "Cannot reach"),
            ({"uri": f"neo4j://127.0.0.1:{port}"}, "Cannot reach"),
            ({"uri": f"http://127.0.0.1:{port}"}, "bolt://"),
            ({"uri": f"bolt://neo4j:secret@127.0.0.1:{port}"}, "NEO4J_PASSWORD"),
        ]:
            use_server(monkeypatch, dataclasses.replace(shared_server, **changes))
            line = refusal("load", "mesh", path)
            assert step in line
            assert "secret" not in line


def test_encrypted_schemes(tmp_path, monkeypatch):
    path = write_mesh(tmp_path / "desc.xml")
    with own_server(tmp_path / "server", tls=True) as address:
        for scheme in ("bolt+ssc", "neo4j+ssc"):
            use_server(monkeypatch, dataclasses.replace(address, uri=address.uri.replace("bolt+ssc", scheme)))
            wsd.load_mesh(path, home=tmp_path / "home", replace=True)
            assert wsd.Vocabulary(tmp_path / "home").similarity("D3", "D4", "path") == 1 / 3
        # Nobody vouches for the certificate, so the scheme that checks it must refuse.
        use_server(monkeypatch, dataclasses.replace(address, uri=address.uri.replace("+ssc", "+s")))
        with pytest.raises(wsd.ServerError, match="Cannot reach"):
            wsd.refresh(home=tmp_path / "home")
