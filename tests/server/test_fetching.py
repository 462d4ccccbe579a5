"""Downloads, from mirrors that the tests serve on loopback."""

import hashlib
import io
import json
import shlex
import shutil
import socket
import sys
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from cypher.errors import ServerError
from cypher.server import LocalServer, fetch
from cypher.server.install import cache_folder, install
from cypher.server.jars import ensure_jars
from cypher.server.java import ensure_fetched_java, machine_java
from cypher.server.release import PINNED

JARS = {
    "org.example:plain:1.0": "/org/example/plain/1.0/plain-1.0.jar",
    "org.example:native:2.0:linux": "/org/example/native/2.0/native-2.0-linux.jar",
    "org.other:plain:1.0": "/org/other/plain/1.0/plain-1.0.jar",
}
PLAIN = JARS["org.example:plain:1.0"]
needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for Java is a shell script")


@pytest.fixture
def mirror(monkeypatch):
    """Serves `files` by path. A path in `cut_short` breaks off midway, once."""
    mirror = SimpleNamespace(files={}, cut_short=set(), served=[])

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200 if self.path in mirror.files else 404)
            self.send_header("Content-Length", str(len(mirror.files.get(self.path, b""))))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            if content := mirror.files.get(self.path):
                mirror.served.append(self.path)
                length = len(content) // 2 if self.path in mirror.cut_short else len(content)
                mirror.cut_short.discard(self.path)
                self.wfile.write(content[:length])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        use_mirror(monkeypatch, f"http://127.0.0.1:{server.server_port}/")
        yield mirror
        server.shutdown()


@pytest.fixture
def no_network(monkeypatch):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"http://ann:secret@127.0.0.1:{reserved.getsockname()[1]}/"
        use_mirror(monkeypatch, address)
        yield


def use_mirror(monkeypatch, address):
    monkeypatch.setenv("WSD_MAVEN_MIRROR", address)
    monkeypatch.setenv("WSD_CONDA_MIRROR", address)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def release(mirror, tmp_path):
    lines = []
    for coordinates, path in JARS.items():
        mirror.files[path] = content = coordinates.encode() * 1000
        lines.append(f"{coordinates} {len(content)} {hashlib.sha256(content).hexdigest()}\n")
    (tmp_path / "small.lock").write_text("".join(lines))
    return replace(PINNED, lock=tmp_path / "small.lock")


def contents(folder):
    return sorted(file.read_bytes() for file in folder.iterdir())


def java_script(version, home="/nowhere"):
    properties = f"    java.specification.version = {version}\n    java.home = {home}"
    return f"#!/bin/sh\necho {shlex.quote(properties)} >&2\n".encode()


def write_java(path, script):
    path.parent.mkdir(parents=True)
    path.write_bytes(script)
    path.chmod(0o755)
    return path


def publish_java(mirror):
    """Make the mirror a conda channel whose `openjdk` only says that it is version 21."""
    index = {"name": "openjdk", "version": "21.0.1", "build": "0", "build_number": 0, "subdir": "noarch"}
    paths = {"paths_version": 1, "paths": [{"_path": "lib/jvm/bin/java", "path_type": "hardlink"}]}
    members = {
        "info/index.json": json.dumps(index).encode(),
        "info/paths.json": json.dumps(paths).encode(),
        "lib/jvm/bin/java": java_script(21),
    }
    package = io.BytesIO()
    with tarfile.open(fileobj=package, mode="w:bz2") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(content), 0o755
            archive.addfile(member, io.BytesIO(content))
    listing = {"packages": {"openjdk-21.0.1-0.tar.bz2": index}, "packages.conda": {}}
    mirror.files["/noarch/repodata.json"] = json.dumps(listing).encode()
    mirror.files["/noarch/openjdk-21.0.1-0.tar.bz2"] = package.getvalue()


def test_commands_that_fetch_at_once_download_each_jar_once(release, mirror, tmp_path):
    with ThreadPoolExecutor(2) as commands:
        (folder,) = set(commands.map(ensure_jars, [release] * 2, [tmp_path / "cache"] * 2))
    assert contents(folder) == sorted(mirror.files.values())
    assert sorted(mirror.served) == sorted(JARS.values())


def test_a_download_that_breaks_off_is_tried_again(release, mirror, tmp_path):
    mirror.cut_short.add(PLAIN)
    assert contents(ensure_jars(release, tmp_path)) == sorted(mirror.files.values())
    assert mirror.served.count(PLAIN) == 2


@pytest.mark.parametrize("damage", [lambda whole: whole[:100], lambda whole: whole[::-1]])
def test_only_a_damaged_jar_is_fetched_again_whatever_a_kill_left(release, mirror, tmp_path, damage):
    folder = ensure_jars(release, tmp_path)
    (folder / "org.example.plain-1.0.jar").write_bytes(damage(mirror.files[PLAIN]))
    leftover = tmp_path / f"neo4j.partial{PLAIN}"
    leftover.parent.mkdir(parents=True)
    leftover.write_bytes(mirror.files[PLAIN][:100])
    mirror.served.clear()
    assert contents(ensure_jars(release, tmp_path)) == sorted(mirror.files.values())
    assert mirror.served == [PLAIN]
    assert not (tmp_path / "neo4j.partial").exists()


def test_a_jar_with_the_wrong_checksum_is_never_installed(release, mirror, tmp_path):
    mirror.files[PLAIN] = b"something else"
    with pytest.raises(ServerError, match=r"plain-1\.0\.jar came with the wrong checksum"):
        ensure_jars(release, tmp_path)
    assert not list(tmp_path.rglob("org.example.plain*"))


def test_a_jar_that_the_mirror_lacks_is_named(release, mirror, tmp_path):
    del mirror.files[PLAIN]
    with pytest.raises(ServerError, match=r"does not serve org\.example\.plain-1\.0\.jar"):
        ensure_jars(release, tmp_path)


@needs_a_shell
def test_a_half_installed_java_is_replaced(mirror, tmp_path):
    publish_java(mirror)
    for leftover in ("java-21", "java.partial/prefix"):
        write_java(tmp_path / leftover / "lib/jvm/bin/java", b"\x7fELF, cut short")
    assert ensure_fetched_java(tmp_path).read_bytes() == java_script(21)
    assert not (tmp_path / "java.partial").exists()


@needs_a_shell
@pytest.mark.parametrize(("version", "is_used"), [("1.8", False), (17, True), (21, True), (25, False)])
def test_the_machines_java_is_used_if_neo4j_supports_it(tmp_path, monkeypatch, version, is_used):
    real = write_java(tmp_path / "jdk/bin/java", java_script(version))
    shim = write_java(tmp_path / "shims/java", java_script(version, home=tmp_path / "jdk"))
    monkeypatch.setenv("PATH", str(shim.parent))
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "uninstalled"))
    assert machine_java(PINNED.java_versions) == (real if is_used else None)


@needs_a_shell
def test_a_fetched_folder_serves_a_machine_with_no_network_and_no_java(tmp_path, monkeypatch, request):
    jars = ensure_jars(PINNED, cache_folder())
    shutil.copytree(jars, tmp_path / "stick" / jars.name)
    mirror = request.getfixturevalue("mirror")
    publish_java(mirror)
    carried = fetch(tmp_path / "stick").rename(tmp_path / "carried")

    mirror.files.clear()
    monkeypatch.setenv("WSD_CACHE", str(carried))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    installation = install(PINNED, cache_folder())
    assert installation.jars.is_relative_to(carried)
    assert installation.java.is_relative_to(carried)


@pytest.mark.parametrize(
    ("need", "next_step"),
    [
        (lambda folder: LocalServer(folder / "neo4j").keep(), "set WSD_MAVEN_MIRROR"),
        (ensure_fetched_java, "set WSD_CONDA_MIRROR"),
    ],
)
def test_no_network_gives_one_line_without_the_mirrors_password(
    no_network, tmp_path, monkeypatch, capfd, need, next_step
):
    monkeypatch.setenv("WSD_CACHE", str(tmp_path))
    with pytest.raises(ServerError, match=rf"\ACannot fetch .*Check the network.*{next_step}.*\Z") as caught:
        need(tmp_path)
    assert "secret" not in str(caught.value)
    assert capfd.readouterr().out == ""


def test_a_cache_that_cannot_be_written_is_named(no_network, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ServerError, match=r"Cannot put Neo4j in .*file.*WSD_CACHE"):
        fetch(tmp_path / "file" / "cache")
