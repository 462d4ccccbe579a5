"""What `wsd explore` prints, and what its queries answer. No Chromium is needed."""

import itertools
import sys
import time
from urllib.parse import parse_qs, urlsplit

import pytest

import wsd
from cypher.address import Address
from cypher.queries import query
from tests.support import TINY, refusal, run_wsd, write_mesh
from wsd.explore import drawings, links
from wsd.explore.literals import literal


@pytest.fixture
def tiny(home, tmp_path):
    hub = [(f"H{i:02}", f"Flake {i:02}", [f"G01.2.{i}"], [], "") for i in range(40)]
    wsd.load_mesh(write_mesh(tmp_path / "mesh.xml", TINY + hub), home=home)
    with wsd.Vocabulary(home) as vocabulary:
        yield vocabulary


@pytest.fixture
def no_screen(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("SSH_CONNECTION", "yes")


def ids(path):
    return [node["id"] for node in path[::2]]


def test_each_drawing_holds_what_it_should(tiny, cypher):
    assert [row["branch"]["id"] for row in cypher(drawings.of_concepts(tiny, []))] == [
        row["id"] for row in cypher("MATCH (c:WsdConcept {min_depth: 2}) RETURN c.id AS id ORDER BY id")
    ]
    [hub] = cypher(drawings.of_concepts(tiny, ["Snow"]))
    assert sorted(other["id"] for _, other in hub["neighbours"]) == ["D7", *(f"H{i:02}" for i in range(12))]
    assert ids(hub["up"])[:2] == ["D9", "D7"]
    assert [row["concepts"] for row in cypher(query("browser/guide"))] == [len(tiny)]

    for first, second in itertools.combinations_with_replacement(["D3", "D5", "D6", "D9"], 2):
        rows = cypher(query("browser/path"), first=first, second=second, ic="sanchez")
        path = tiny.path(first, second)
        tops = {"turning point": path.turn, "LCS by depth": path.lcs_by_depth, "LCS by IC": path.lcs_by_ic}
        assert {row["role"]: row["name"] for row in rows} == {role: top.name for role, top in tops.items()}
        assert len(ids(rows[0]["rise"])) + len(ids(rows[0]["fall"])) - 1 == path.length

    [decision] = cypher(drawings.of_decisions(tiny.explain("The cold and the flu.", "cold")))
    assert [sense["id"] for sense in decision["senses"]] == ["D3", "D8"]
    assert {("D3", "D2"), ("D4", "D2")} <= {tuple(ids(link)) for link in decision["routes"]}


def test_any_id_is_a_literal_of_itself(cypher):
    awkward = [
        "'}) DETACH DELETE c //",
        "\\",
        "\\'",
        "\\u0027",
        "\\\\u0027",
        "\\u005c'",
        '"',
        "$x",
        "\n\0\t",
        "é😀",
        "",
    ]
    assert cypher(f"RETURN {literal(awkward)} AS ids") == [{"ids": awkward}]


def test_with_no_screen_it_prints_the_forwarding_line_and_no_password(sample_home, no_screen):
    done = run_wsd("explore", home=sample_home)
    address = sample_home.local_server.running()
    [link] = done.stdout.splitlines()
    assert link.startswith(address.browser)
    http, bolt = urlsplit(address.browser).port, urlsplit(address.uri).port
    assert f"ssh -N -L {http}:127.0.0.1:{http} -L {bolt}:127.0.0.1:{bolt} " in done.stderr
    assert str(sample_home.local_server.folder / "password") in done.stderr
    assert address.password not in done.stdout + done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in for a web browser is a shell script")
def test_with_a_screen_it_opens_the_link(sample_home, tmp_path, monkeypatch):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}.part" && mv "{opened}.part" "{opened}"\n')
    browser.chmod(0o700)
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setenv("DISPLAY", ":none")
    done = run_wsd("explore", "asthma", home=sample_home)
    deadline = time.monotonic() + 20
    while not opened.exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert opened.read_text() == done.stdout
    assert "ssh" not in done.stderr


def test_an_own_server_takes_its_browser_from_the_option(tiny, no_screen):
    done = run_wsd("explore", "flu", "--browser-url", "http://localhost:8080/browser/")
    assert done.stdout.startswith("http://localhost:8080/browser/?")
    assert "id: 'D4'" in parse_qs(urlsplit(done.stdout).query)["arg"][0]
    assert "NEO4J_PASSWORD" in done.stderr
    assert not tiny.home.local_server.folder.exists()


@pytest.mark.parametrize(
    ("uri", "browser", "dbms"),
    [
        ("bolt://graph.example:7000", "http://graph.example:7474/browser/", "bolt://ann@graph.example:7000"),
        ("neo4j+ssc://graph.example", "https://graph.example:7473/browser/", "neo4j+s://ann@graph.example:7687"),
        ("bolt://[2001:db8::1]", "http://[2001:db8::1]:7474/browser/", "bolt://ann@[2001:db8::1]:7687"),
    ],
)
def test_a_remote_link_needs_no_forwarding(uri, browser, dbms):
    assert links.usual_browser(uri) == browser
    address = Address(uri, "ann", "secret", None, browser)
    fields = parse_qs(urlsplit(links.link(address, "RETURN 1")).query)
    assert fields == {"dbms": [dbms], "cmd": ["edit"], "arg": ["RETURN 1"]}
    assert links.ssh_forwarding(address) is None


def test_refusals_name_the_cause(sample_home):
    assert "no such thing" in refusal("explore", "no such thing", home=sample_home)
    assert "--target" in refusal("explore", "--text", "Nothing here.", "--target", "cold", home=sample_home)
    assert "not a web address" in refusal("explore", "--browser-url", "host:7474", home=sample_home)
