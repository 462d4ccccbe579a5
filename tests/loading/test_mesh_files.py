import datetime
import gzip
import hashlib
import http.server
import threading
import zipfile

import pytest

import wsd
from loader.mesh import read_mesh
from tests.support import TINY, mesh_xml, run_wsd, write_mesh

XML = mesh_xml().encode()
THIS_YEAR = datetime.date.today().year


def packed(folder):
    (folder / "desc.xml").write_bytes(XML)
    (folder / "DESC.GZ").write_bytes(gzip.compress(XML))
    with zipfile.ZipFile(folder / "desc.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mesh/desc.xml", XML)
        archive.writestr("__MACOSX/._desc.xml", b"\0\5")
    return [folder / name for name in ("desc.xml", "DESC.GZ", "desc.zip")]


def test_plain_gzipped_and_zipped_files_agree(tmp_path):
    plain, *others = (read_mesh([path]) for path in packed(tmp_path))
    assert len(plain.concepts) == len(TINY) + 2
    for other in others:
        assert other.concepts.equals(plain.concepts)
        assert other.relations.equals(plain.relations)


def test_a_file_cut_anywhere_is_refused(tmp_path):
    for path in packed(tmp_path):
        whole = path.read_bytes()
        for size in range(0, len(whole) - 2, len(whole) // 25):
            path.write_bytes(whole[:size])
            with pytest.raises(wsd.InputError, match=path.name):
                read_mesh([path])


def test_other_xml_and_missing_files_are_named(tmp_path):
    (tmp_path / "other.xml").write_text("<PubmedArticleSet/>")
    with pytest.raises(wsd.InputError, match="holds no MeSH"):
        read_mesh([tmp_path / "other.xml"])
    with pytest.raises(wsd.InputError, match=r"Cannot read .*absent"):
        read_mesh([tmp_path / "absent.xml"])


def test_entities_never_pull_in_a_file(tmp_path):
    (tmp_path / "private").write_text("leaked")
    declaration = f'<!DOCTYPE DescriptorRecordSet [<!ENTITY x SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    (tmp_path / "desc.xml").write_text(declaration + mesh_xml().replace("germs", "&x;"))
    assert "leaked" not in read_mesh([tmp_path / "desc.xml"]).concepts.to_csv()


def test_the_graph_records_its_sources_and_derived_values(home, cypher, tmp_path):
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml"))
    [marker] = cypher("MATCH (v:WsdVocabulary) RETURN v.format AS format, v.sources AS sources")
    assert marker["format"] == 1
    assert hashlib.sha256((tmp_path / "desc.xml").read_bytes()).hexdigest() in marker["sources"]
    [row] = cypher("MATCH (c:Concept {id: 'D2'}) RETURN c")
    assert [row["c"][name] for name in ("max_depth", "leaf_count", "subsumer_count")] == [4, 3, 4]


@pytest.fixture
def nlm(monkeypatch):
    """A local stand-in for NLM's site: a dictionary from path to content."""
    files = {}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            content = files.get(self.path)
            self.send_response(200 if content else 404)
            self.send_header("Content-Length", str(files.get("claimed length", len(content or b""))))
            self.end_headers()
            self.wfile.write(content or b"")

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("WSD_MESH_URL", f"http://127.0.0.1:{server.server_port}")
        yield files
        server.shutdown()


def test_download_takes_the_newest_release_or_the_year_asked_for(nlm, home):
    nlm[f"/MESH_FILES/xmlmesh/desc{THIS_YEAR + 1}.gz"] = gzip.compress(XML)
    nlm[f"/{THIS_YEAR}/xmlmesh/desc{THIS_YEAR}.gz"] = gzip.compress(mesh_xml(TINY[:2]).encode())
    run_wsd("load", "mesh")
    assert "Snow" in wsd.Vocabulary()
    wsd.load_mesh(year=THIS_YEAR, replace=True)
    assert "Snow" not in wsd.Vocabulary()
    with pytest.raises(wsd.InputError, match="no MeSH release for 1999"):
        wsd.load_mesh(year=1999, replace=True)


def test_a_broken_download_loads_nothing(nlm, home):
    nlm[f"/MESH_FILES/xmlmesh/desc{THIS_YEAR + 1}.gz"] = gzip.compress(XML)[:100]
    nlm["claimed length"] = 5000
    with pytest.raises(wsd.InputError, match="Cannot download"):
        wsd.load_mesh()
    assert home.state().current is None
