import pytest

import wsd
from tests.servers import own_server
from tests.support import refusal, run_wsd, use_server, write_mesh
from wsd.home import Home
from wsd.status import status

EDGE = "MATCH (a:Concept {id: 'D9'}), (b:Concept {id: 'D2'}) CREATE (a)-[:PAR]->(b)"
EDITS = {
    "edited terms on D9": "MATCH (c:Concept {id: 'D9'}) SET c.terms = c.terms + 'sleet'",
    "edited ic_sanchez on D2": "MATCH (c:Concept {id: 'D2'}) SET c.ic_sanchez = 0.5",
    "edited relationships on D9": EDGE,
    "edited relationships on D3": "MATCH (:Concept {id: 'D3'})-[r:PAR]->() SET r.checked = true",
    "added properties or labels on D1": "MATCH (c:Concept {id: 'D1'}) SET c:Reviewed",
    "added properties or labels on D5": "MATCH (c:Concept {id: 'D5'}) SET c.note = 'check'",
    "the deletion of 1 concept": "MATCH (c:Concept {id: 'D4'}) DETACH DELETE c",
    "added X1": "MATCH (v:WsdVocabulary) CREATE (:WsdConcept {generation: v.generation, id: 'X1', name: 'New'})",
    "1 ABOUT relationship with other data": "MATCH (c:Concept {id: 'D9'}) CREATE (:Note)-[:ABOUT]->(c)",
}


def observed(vocabulary):
    found = [mention.concept for mention in vocabulary.disambiguate("sleet", method="senserelate").mentions]
    return found, vocabulary.similarity("D9", "D3", "path"), vocabulary.similarity("D3", "D4", "res")


def test_edits_reach_cypher_at_once_and_the_snapshot_by_refresh(tiny, home, cypher):
    before = observed(tiny)
    for edit in list(EDITS.values())[:3]:
        cypher(edit)
    assert observed(tiny) == (["D9"], 1 / 3, pytest.approx(tiny["D1"].ic_sanchez))
    with pytest.warns(wsd.StaleSnapshotWarning, match="wsd refresh"):
        assert observed(wsd.Vocabulary()) == before
    assert "wsd refresh" in run_wsd("similarity", "D3", "D4").stderr
    assert status(home).snapshot.startswith("behind")
    wsd.refresh()
    assert observed(wsd.Vocabulary()) == observed(tiny)


def test_the_products_own_writes_do_not_hide_an_edit(tiny, cypher):
    results = [tiny.disambiguate("Snow.")]
    cypher(EDGE)
    tiny.collections.save("notes", results)
    with pytest.warns(wsd.StaleSnapshotWarning):
        wsd.Vocabulary()


def test_status_clears_the_doubt_after_someone_elses_write(tiny, home, cypher):
    cypher("CREATE (:Unrelated)")
    assert status(home).snapshot == "up to date"
    assert len(wsd.Vocabulary()) == 12


@pytest.mark.parametrize("loss", EDITS)
def test_replace_says_what_would_go(loss, tiny, cypher, tmp_path):
    cypher(EDITS[loss])
    # Neither a refresh nor an addition makes the edit the product's own.
    wsd.refresh()
    (tmp_path / "counts.tsv").write_text("D3\t4\n")
    wsd.load_counts(tmp_path / "counts.tsv")
    edited = status(tiny.home).fingerprint
    with pytest.raises(wsd.HomeError, match=f"{loss}.*--discard-edits"):
        wsd.load_mesh(tmp_path / "desc.xml", replace=True)
    assert status(tiny.home).fingerprint == edited
    wsd.load_mesh(tmp_path / "desc.xml", replace=True, discard_edits=True)
    wsd.load_mesh(tmp_path / "desc.xml", replace=True)


def test_derive_follows_edges_and_asks_before_overwriting_ic(tiny, cypher):
    cypher(EDGE)
    wsd.refresh(derive=True)
    assert (wsd.Vocabulary()["D9"].max_depth, tiny["D9"].min_depth) == (5, 4)
    cypher(EDITS["edited ic_sanchez on D2"])
    assert "edited ic_sanchez on D2" in refusal("refresh", "--derive")
    assert tiny["D2"].ic_sanchez == 0.5
    wsd.refresh(derive=True, discard_edits=True)
    assert wsd.Vocabulary()["D2"].ic_sanchez > 1
    cypher("MATCH (a:Concept {id: 'D2'}), (b:Concept {id: 'D9'}) CREATE (a)-[:PAR]->(b)")
    with pytest.raises(wsd.HomeError, match="cycle"):
        wsd.refresh(derive=True)


def test_a_colleague_with_read_only_access_refreshes_an_empty_home(tmp_path, monkeypatch):
    path = write_mesh(tmp_path / "desc.xml")
    (tmp_path / "counts.tsv").write_text("D3\t4\n")
    with own_server(tmp_path / "server") as address:
        use_server(monkeypatch, address)
        wsd.load_mesh(path, home=tmp_path / "owner")
        wsd.load_counts(tmp_path / "counts.tsv", home=tmp_path / "owner")
        expected = status(Home(tmp_path / "owner")).fingerprint
    with own_server(tmp_path / "server", {"server.databases.default_to_read_only": "true"}) as address:
        use_server(monkeypatch, address)
        colleague = Home(tmp_path / "colleague")
        run_wsd("refresh", home=colleague)
        assert status(colleague).fingerprint == expected
        assert "may write to" in refusal("load", "mesh", path, "--replace", home=colleague)
    done = run_wsd("similarity", "D3", "D4", "--ic", "corpus", home=colleague)
    assert "Cannot reach" in done.stderr
    assert "Common Cold" in done.stdout


def test_an_edit_on_the_local_server_is_remembered_after_it_stops(tmp_path):
    home = Home(tmp_path / "home")
    try:
        wsd.load_mesh(write_mesh(tmp_path / "desc.xml"), home=home)
        home.local_server.stop()
        assert run_wsd("similarity", "D3", "D4", home=home).stderr == ""
        assert not home.local_server.running()
        run_wsd("query", "--write", EDGE, home=home)
    finally:
        home.local_server.stop()
    assert "wsd refresh" in run_wsd("similarity", "D3", "D4", home=home).stderr
