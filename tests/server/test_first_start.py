"""One first start under hard conditions, and what must be true of the server that it gives."""

import os
import shutil
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
import requests
from neo4j.exceptions import AuthError

from cypher.address import Address
from cypher.server import DEFAULT, LocalServer
from cypher.server.install import cache_folder
from cypher.server.ports import Ports
from cypher.server.record import Record, write_record
from tests.server.observing import ask, eventually, java_of, leasing_command, watchers_of


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """Two commands at once, with no Java on the PATH, on a folder where a crash left stale files."""
    server = LocalServer(tmp_path_factory.mktemp("first") / "Zoë's home #1" / "neo4j")
    (server.folder / "leases").mkdir(parents=True)
    for stale in ("control.lock", "leases/dead"):
        (server.folder / stale).write_text("12345\n")
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    environment = {name: value for name, value in os.environ.items() if name != "JAVA_HOME"}
    environment |= {"PATH": str(elsewhere), "NEO4J_PASSWORD": "mine", "_JAVA_OPTIONS": "-Xmx1m"}
    command_lines = set()

    def is_up():
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                command_lines.add(" ".join(process.cmdline()))
        return server.running() or first.poll() is not None

    with subprocess.Popen([sys.executable, "-c", "open(0).read()"], stdin=subprocess.PIPE) as bystander:
        write_record(server.folder, Record(bystander.pid, Ports(20001, 20002), DEFAULT, ready=True))
        try:
            with (
                leasing_command(server.folder, env=environment, cwd=elsewhere) as first,
                leasing_command(server.folder, env=environment, cwd=elsewhere) as second,
            ):
                eventually(is_up, seconds=1800)  # may have to fetch Neo4j and Java
                # Reading to the end also shows that no detached process holds the commands' pipes.
                uris = [command.communicate(timeout=60)[0].strip() for command in (first, second)]
            yield SimpleNamespace(
                server=server,
                address=server.running(),
                uris=uris,
                bystander=bystander,
                elsewhere=elsewhere,
                command_lines=command_lines,
            )
        finally:
            server.stop()


def test_commands_started_at_once_share_one_server_and_one_watcher(start):
    assert start.uris == [start.address.uri] * 2
    assert ask(start.address, "RETURN 1") == [[1]]
    assert eventually(lambda: len(watchers_of(start.server)) == 1)


def test_without_java_on_the_path_the_fetched_one_runs(start):
    assert Path(java_of(start.server).exe()).is_relative_to(cache_folder())


def test_the_process_that_reused_a_recorded_id_is_left_alone(start):
    assert start.bystander.poll() is None


def test_it_has_no_socket_beyond_loopback(start):
    sockets = java_of(start.server).net_connections("inet")
    assert {socket.laddr.ip.removeprefix("::ffff:") for socket in sockets} == {"127.0.0.1"}
    listening = {socket.laddr.port for socket in sockets if socket.status == psutil.CONN_LISTEN}
    assert listening == {urlsplit(start.address.uri).port, urlsplit(start.address.browser).port}


def test_it_reports_nothing(start):
    names = "['dbms.usage_report.enabled', 'client.allow_telemetry']"
    assert ask(start.address, f"SHOW SETTINGS {names} YIELD value") == [["false"], ["false"]]


def test_browser_is_served_and_may_load_nothing_from_elsewhere(start):
    with requests.Session() as session:
        session.trust_env = False
        page = session.get(start.address.browser, timeout=30)
    assert "Neo4j Browser" in page.text
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")


def test_the_password_is_in_no_command_line_and_no_repr(start):
    assert any("@password.arguments" in line for line in start.command_lines)
    assert not any(start.address.password in line for line in start.command_lines)
    assert start.address.password not in repr(start.address)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_the_password_is_in_one_file_that_only_its_owner_reads(start):
    folder, password = start.server.folder, start.address.password.encode()
    holders = [file for file in folder.rglob("*") if file.is_file() and password in file.read_bytes()]
    assert holders == [folder / "password"]
    assert stat.S_IMODE(holders[0].stat().st_mode) == 0o600
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_the_factory_password_is_refused(start):
    with pytest.raises(AuthError):
        ask(Address(start.address.uri, "neo4j", "neo4j"), "RETURN 1")


def test_detached_processes_inherit_neither_credentials_nor_working_folder(start):
    for process in [java_of(start.server), *watchers_of(start.server)]:
        assert "NEO4J_PASSWORD" not in process.environ()
        assert Path(process.cwd()) != start.elsewhere


def test_the_watcher_is_small(start):
    assert max(watcher.memory_info().rss for watcher in watchers_of(start.server)) < 50e6


def test_a_copied_home_does_not_take_the_server_for_its_own(start, tmp_path):
    copy = LocalServer(shutil.copytree(start.server.folder, tmp_path / "copy", ignore=lambda *_: ["data"]))
    before = {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*")}
    assert copy.running() is None
    assert copy.bookmark_at_stop() is None
    assert {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*")} == before
    assert not copy.stop()
    assert start.server.running() == start.address


def test_asking_whether_it_runs_imports_nothing_slow(start):
    program = (
        "import pathlib, sys; from cypher.server import LocalServer;"
        "assert LocalServer(pathlib.Path(sys.argv[1])).running(); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", program, start.server.folder], text=True)
    assert {"asyncio", "filelock", "jgo", "neo4j", "rattler", "requests"}.isdisjoint(modules.split())


def test_a_server_that_was_never_needed_leaves_no_trace(tmp_path):
    server = LocalServer(tmp_path / "neo4j")
    assert (server.running(), server.bookmark_at_stop(), server.stop()) == (None, None, False)
    assert not server.folder.exists()
