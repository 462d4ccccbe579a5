"""Stopping, restarting and healing. A start takes seconds, so each test follows one story to its end."""

import shutil
import socket
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from cypher.bookmark import read_bookmark
from cypher.errors import InputError, ServerError
from cypher.server import LocalServer, Memory, local
from cypher.server.record import read_record, record_file
from tests.server.observing import ask, connect, ends, eventually, java_of, leasing_command, watchers_of

IDLE_SECONDS = 1
LONGER_THAN_IDLE = 3


@pytest.fixture(scope="module")
def stopped_folder(tmp_path_factory):
    """The folder of a server that holds one node and was stopped cleanly."""
    server = LocalServer(tmp_path_factory.mktemp("stopped") / "neo4j")
    try:
        with server.lease() as address:
            ask(address, "CREATE (:Note {text: 'first'})")
    finally:
        server.stop()
    return server.folder


@pytest.fixture
def server(stopped_folder, tmp_path):
    server = LocalServer(shutil.copytree(stopped_folder, tmp_path / "neo4j"))
    yield server
    server.stop()


def notes(address):
    return [text for (text,) in ask(address, "MATCH (note:Note) RETURN note.text ORDER BY note.text")]


def test_a_killed_server_comes_back_on_its_ports_and_only_a_clean_stop_leaves_a_bookmark(server):
    first_bookmark = server.bookmark_at_stop()
    with server.lease() as address, connect(address) as driver:
        assert read_bookmark(driver, address.database) == first_bookmark
        ask(address, "CREATE (:Note {text: 'second'})")
        second_bookmark = read_bookmark(driver, address.database)
    assert second_bookmark != first_bookmark

    java, (watcher,) = java_of(server), watchers_of(server)
    java.kill()
    assert ends(java) and ends(watcher)
    assert (server.running(), server.bookmark_at_stop()) == (None, None)

    with server.lease() as healed:
        assert healed == address
        assert notes(healed) == ["first", "second"]
    assert server.stop()
    assert (server.running(), server.bookmark_at_stop()) == (None, second_bookmark)
    assert not server.stop()


def test_it_outlives_a_killed_watcher_and_goes_away_once_the_last_lease_dies(server, monkeypatch):
    monkeypatch.setenv("WSD_IDLE_SECONDS", str(IDLE_SECONDS))
    bookmark = server.bookmark_at_stop()
    with leasing_command(server.folder) as command:
        command.stdout.readline()
        java, (watcher,) = java_of(server), watchers_of(server)
        watcher.kill()
        assert ends(watcher)
        with server.lease():
            (successor,) = watchers_of(server)
        time.sleep(LONGER_THAN_IDLE)
        assert java_of(server) == java
        command.kill()
    assert ends(java) and ends(successor)
    assert (server.running(), server.bookmark_at_stop()) == (None, bookmark)


def test_a_kept_server_gets_more_memory_when_unleased_and_stays_until_its_folder_goes(server, monkeypatch):
    monkeypatch.setenv("WSD_IDLE_SECONDS", str(IDLE_SECONDS))
    more = Memory(heap_mb=1100, page_cache_mb=64)
    server.keep()
    small = java_of(server)
    with server.lease(), server.lease(more):
        assert java_of(server) == small

    with server.lease(more) as address:
        large = java_of(server)
        assert "-Xmx1100m" in large.cmdline()
        assert ask(address, "SHOW SETTINGS 'server.memory.pagecache.size' YIELD value") == [["512.00MiB"]]
    time.sleep(LONGER_THAN_IDLE)
    with server.lease():
        assert java_of(server) == large

    (watcher,) = watchers_of(server)
    shutil.rmtree(server.folder)
    assert ends(large) and ends(watcher)
    assert not server.folder.exists()


def test_a_port_taken_at_the_last_moment_is_replaced_and_the_other_kept(server, monkeypatch):
    choose_ports, chosen = local.choose_ports, []
    with ExitStack() as rival:

        def choose_and_lose_one(folder):
            chosen.append(choose_ports(folder))
            if len(chosen) == 1:
                rival.enter_context(socket.create_server(("127.0.0.1", chosen[0].bolt)))
            return chosen[-1]

        monkeypatch.setattr(local, "choose_ports", choose_and_lose_one)
        with server.lease() as address:
            assert urlsplit(address.uri).port != chosen[0].bolt
            assert urlsplit(address.browser).port == chosen[0].http
            assert notes(address) == ["first"]


def test_kills_during_the_first_start_do_no_harm(tmp_path):
    server = LocalServer(tmp_path / "neo4j")
    try:
        with leasing_command(server.folder) as command:  # killed with its server, the store half made
            assert eventually(lambda: any(server.folder.glob("data/databases/system/neostore*")))
            command.kill()
            java = java_of(server)
            java.kill()
            assert ends(java)
        with leasing_command(server.folder) as command:  # killed alone, while its server starts
            assert eventually(lambda: (record := read_record(server.folder)) and record.pid != java.pid)
            command.kill()
        orphan = java_of(server)
        assert server.running() is None
        with server.lease() as address:
            assert java_of(server) == orphan
            assert notes(address) == []

        record_file(server.folder).write_text("{")
        server.stop()
        assert ends(orphan)
    finally:
        server.stop()


def failure(server, **options):
    with pytest.raises(ServerError) as caught, server.lease(**options):
        pass
    assert "\n" not in str(caught.value)
    assert server.running() is None
    assert not server.stop()
    return str(caught.value)


def test_a_failed_start_gives_the_cause(server):
    assert "did not start: Too small maximum heap. See the logs in" in failure(server, memory=Memory(1))


def test_a_damaged_store_gives_the_cause_and_is_not_cleared(server):
    damaged = server.folder / "data/databases/neo4j/neostore"
    damaged.write_bytes(b"damaged")
    assert "cannot open its database: Failed to" in failure(server)
    assert damaged.exists()


def test_a_wrong_password_names_its_file(server):
    (server.folder / "password").write_text("0123456789abcdef")
    assert f"refused the password in {server.folder / 'password'}" in failure(server)


def test_a_lost_password_names_its_file(server):
    (server.folder / "password").unlink()
    assert f"{server.folder / 'password'} is missing" in failure(server)


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert f"Cannot run Neo4j in {tmp_path / 'file'}" in failure(LocalServer(tmp_path / "file" / "neo4j"))


@pytest.mark.parametrize("seconds", ["soon", "-1", "nan"])
def test_an_idle_time_must_be_a_number_of_seconds(tmp_path, monkeypatch, seconds):
    monkeypatch.setenv("WSD_IDLE_SECONDS", seconds)
    with pytest.raises(InputError, match="WSD_IDLE_SECONDS"):
        LocalServer(tmp_path).keep()
