"""Fixtures: real servers, and homes loaded through the product's own code."""

import os
from contextlib import closing
from pathlib import Path

import hypothesis
import pytest

import wsd
from cypher.connection import Graph
from tests.servers import compile_java_lightly, own_server
from tests.support import use_server
from wsd.demo import demo_home
from wsd.home import Home

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--neo4j", default="5.26.30", help="The version that stands in for a user's own server.")


def pytest_collection_modifyitems(items):
    for item in items:
        if "shared_server" in item.fixturenames:
            item.add_marker(pytest.mark.own_server)


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    """No test may reach the developer's own graph or home."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.setenv("WSD_HOME", str(tmp_path_factory.mktemp("default") / "home"))
        compile_java_lightly(patch)
        yield


@pytest.fixture(scope="session")
def data():
    """The folder of licensed and third-party data, which is not part of the project."""
    folder = Path(os.environ.get("WSD_TEST_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no real data in {folder}; set WSD_TEST_DATA")
    return folder


@pytest.fixture(scope="session")
def sample_home(tmp_path_factory):
    """The demo's vocabulary on a local server. Tests only read it."""
    home = demo_home(tmp_path_factory.mktemp("sample"))
    yield home
    home.local_server.stop()


@pytest.fixture(scope="session")
def sample(sample_home):
    with wsd.Vocabulary(sample_home) as vocabulary:
        yield vocabulary


@pytest.fixture(scope="session")
def mesh_home(data, tmp_path_factory):
    """MeSH 2014 with CUIs and PubMed counts, on a local server. Tests only read it."""
    home = Home(tmp_path_factory.mktemp("mesh"), local_only=True)
    wsd.load_mesh(data / "mesh/desc2014.xml.gz", home=home)
    wsd.load_ids(data / "msh-wsd-extras/cui-to-mesh.tsv", home=home)
    wsd.load_counts(data / "counts/mesh_pubmed_counts_2026.tsv", home=home)
    yield home
    home.local_server.stop()


@pytest.fixture(scope="session")
def mesh(mesh_home):
    with wsd.Vocabulary(mesh_home) as vocabulary:
        yield vocabulary


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, pytestconfig):
    with own_server(tmp_path_factory.mktemp("own"), version=pytestconfig.getoption("neo4j")) as address:
        yield address


@pytest.fixture
def cypher(shared_server):
    """Runs a statement on an emptied "own server", as an analyst would, and returns its rows."""
    with closing(Graph(shared_server)) as graph:

        def run(statement, **parameters):
            with graph.session(write=True) as session:
                return session.run(statement, parameters).data()

        run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS")
        yield run


@pytest.fixture
def home(cypher, shared_server, tmp_path, monkeypatch):
    """An empty home, with NEO4J_URI pointing at the emptied server."""
    use_server(monkeypatch, shared_server)
    monkeypatch.setenv("WSD_HOME", str(tmp_path / "home"))
    return Home()
