"""A load is killed at each of its steps in turn."""

import multiprocessing
import os
import shutil
import signal
import warnings
from itertools import count
from types import SimpleNamespace

import pytest

import wsd
from cypher.draft import Draft
from cypher.queries import query
from cypher.writer import Writer, writing
from tests.support import TINY, refusal, write_mesh
from wsd.home import Home
from wsd.snapshot.build import NewSnapshot
from wsd.sync.access import connect, write_access

SMALLER = [record for record in TINY if record[0] not in ("D4", "D9")]

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs fork and SIGKILL")


def killed_at(step, load):
    """Run `load` in a child that dies before its `step`-th kind of write. Return whether it died."""

    def child():
        steps = []

        def dying(method):
            def run(self, *arguments, **values):
                name = arguments[0] if arguments else ""
                # A query that runs many times in a row counts once.
                if not name or name == "write/set_marker" or steps[-1:] != [name]:
                    steps.append(name)
                if len(steps) == step:
                    os.kill(os.getpid(), signal.SIGKILL)
                return method(self, *arguments, **values)

            return run

        Writer._batch, Home.update = dying(Writer._batch), dying(Home.update)
        load()

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode != 0


def answers(ask):
    """What both engines say, which must be the same."""
    with warnings.catch_warnings(action="ignore", category=wsd.StaleSnapshotWarning):
        offline = ask(wsd.Vocabulary())
    with wsd.Vocabulary(engine="cypher") as live:
        assert ask(live) == offline
    return offline


def assert_old_then_new(seen, old, new):
    assert old != new
    switch = seen.index(new)
    assert 3 < switch < len(seen) - 1
    assert seen == [old] * switch + [new] * (len(seen) - switch)


def test_a_killed_replacement_leaves_one_whole_vocabulary(home, cypher, tmp_path):
    first, second = write_mesh(tmp_path / "first.xml"), write_mesh(tmp_path / "second.xml", SMALLER)

    def ask(vocabulary):
        return list(vocabulary), vocabulary.similarity("D3", "D6")

    seen = []
    for step in count(1):
        wsd.load_mesh(first, replace=True)  # The next load just works, and clears up.
        assert cypher("MATCH (c:WsdConcept) RETURN count(c) AS n, sum(toInteger(c:Concept)) AS labelled") == [
            {"n": 12, "labelled": 12}
        ]
        assert len(list(home.snapshots.iterdir())) == 1
        old = answers(ask)
        died = killed_at(step, lambda: wsd.load_mesh(second, replace=True))
        seen.append(answers(ask))
        if not died:
            break
    assert_old_then_new(seen, old, seen[-1])


def test_killed_counts_leave_the_old_or_the_new_ic(home, cypher, tmp_path):
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml"))
    (tmp_path / "old.tsv").write_text("D3\t5\nD9\t70\n")
    (tmp_path / "new.tsv").write_text("D3\t90\nD4\t7\n")

    def ask(vocabulary):
        return vocabulary.similarities(["D3", "D8"], ["D4", "D9"], ic="corpus").tolist()

    seen = []
    for step in count(1):
        wsd.load_counts(tmp_path / "old.tsv")
        assert not cypher("MATCH (c) WHERE any(key IN keys(c) WHERE key STARTS WITH 'staged_') RETURN c")
        old = answers(ask)
        died = killed_at(step, lambda: wsd.load_counts(tmp_path / "new.tsv"))
        seen.append(answers(ask))
        if not died:
            break
    assert_old_then_new(seen, old, seen[-1])


def test_a_killed_first_load_needs_no_replace(home, tmp_path):
    path = write_mesh(tmp_path / "desc.xml")
    assert killed_at(7, lambda: wsd.load_mesh(path))
    with pytest.raises(wsd.HomeError, match="No vocabulary"):
        wsd.Vocabulary()
    wsd.load_mesh(path)
    assert len(wsd.Vocabulary()) == 12


def test_replacing_must_be_asked_for_and_survives_a_truncated_file(home, tmp_path):
    path = write_mesh(tmp_path / "desc.xml")
    wsd.load_mesh(path)
    assert "--replace" in refusal("load", "mesh", path)
    assert "--replace" in refusal("load", "mesh", path, home=Home(tmp_path / "colleague"))
    path.write_bytes(path.read_bytes()[:900])
    assert "cut short" in refusal("load", "mesh", path, "--replace")
    assert len(wsd.Vocabulary()) == 12


def test_two_loads_cannot_run_on_one_server(home, tmp_path):
    with write_access(home), pytest.raises(wsd.HomeError, match="Another load is running on this server"):
        wsd.load_mesh(write_mesh(tmp_path / "desc.xml"), home=tmp_path / "colleague")


def test_a_writer_that_lost_the_lock_commits_nothing(home, cypher):
    with connect(home) as graph:
        with writing(graph) as earlier:
            pass
        with writing(graph), pytest.raises(wsd.HomeError, match="took over"):
            earlier.run("load/create_concepts", rows=[{"id": "late"}])
    assert not cypher("MATCH (c:WsdConcept) RETURN c")


def test_a_failed_load_takes_its_snapshot_folder_away(home, tmp_path, monkeypatch):
    path = write_mesh(tmp_path / "desc.xml")
    wsd.load_mesh(path)
    before = list(home.snapshots.iterdir())

    def fail(*_, **__):
        assert len(list(home.snapshots.iterdir())) == 2
        raise KeyboardInterrupt

    for owner, step in ((NewSnapshot, "save_terms"), (Draft, "run_in_batches"), (NewSnapshot, "finish")):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(owner, step, fail)
            wsd.load_mesh(path, replace=True)
        assert list(home.snapshots.iterdir()) == before


def test_a_killed_loads_folder_goes_before_the_next_load_looks_for_space(tmp_path, monkeypatch):
    home = Home(tmp_path / "home", local_only=True)

    def die_with_a_folder():
        with home.lock(), home.new_snapshot_folder("killed") as folder:
            (folder / "terms.npy").touch()
            os.kill(os.getpid(), signal.SIGKILL)

    assert killed_at(1, die_with_a_folder)
    assert list(home.snapshots.glob("killed-*/terms.npy"))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(wsd.WsdError, match="is full"):
        wsd.load_mesh(write_mesh(tmp_path / "desc.xml"), home=home)
    assert not list(home.snapshots.iterdir())
    assert not home.local_server.running()


def test_a_full_disk_is_seen_before_the_first_write(home):
    def no_space():
        raise wsd.HomeError("full")

    with connect(home) as graph:
        before = graph.bookmark()
        with pytest.raises(wsd.HomeError, match="full"), writing(graph, None, no_space):
            pass
        assert graph.bookmark() == before


def test_an_index_that_failed_to_build_is_built_again(home, cypher, tmp_path):
    cypher("DROP INDEX wsd_concept_ids IF EXISTS")
    cypher(f"CREATE (:WsdConcept {{generation: 0, id: '{'x' * 20_000}'}})")  # Too long for an index.
    with write_access(home) as writer, pytest.raises(wsd.QueryError):
        writer.create_index("concept_ids")
    cypher("MATCH (c:WsdConcept) DELETE c")
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml"))
    assert len(wsd.Vocabulary()) == 12


def test_a_concept_deleted_during_a_load_stops_it(home, cypher, tmp_path, monkeypatch):
    run = Draft.run_in_batches

    def deleting(draft, name, *arguments):
        if name == "load/create_relations":
            cypher("MATCH (c:WsdConcept {id: 'D9'}) DETACH DELETE c CREATE (:Stranger)")
        return run(draft, name, *arguments)

    monkeypatch.setattr(Draft, "run_in_batches", deleting)
    with pytest.raises(wsd.HomeError, match="deleted while"):
        wsd.load_mesh(write_mesh(tmp_path / "desc.xml"))
    assert not cypher("MATCH (:Stranger)--() RETURN 1")


@pytest.mark.parametrize("name", ["load/element_ids", "load/create_relations"])
def test_the_ends_of_new_edges_are_found_without_a_scan(name, sample):
    with sample.graph.session(write=True) as session:
        plan = session.run(f"EXPLAIN {query(name)}").consume().plan["args"]["string-representation"]
    assert "Seek" in plan
    assert "Scan" not in plan
