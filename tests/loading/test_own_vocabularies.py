"""OBO files, users' tables, MeSH's other formats, lexicons and UMLS::Similarity's counts."""

import math
import shutil
import sys

import pandas as pd
import psutil
import pytest

import wsd
from cypher import files
from cypher.server.process import servers_of
from cypher.writer import Writer
from loader.mesh import read_mesh
from loader.obo import read_obo
from loader.own_table import read_own_table
from tests.support import TINY, run_wsd, write_mesh
from wsd.home import Home
from wsd.status import status

OBO = r"""format-version: 1.2
ontology: tiny

[Term]
id: T:1
name: pain {source="x"} ! a comment
def: "It \"hurts\"." [ref:1]
synonym: "ache" EXACT []
synonym: "feeling" BROAD []
alt_id: T:10
xref: UMLS:C0030193

[Term]
id: T:2
name: headache
is_a: T:1 ! pain
relationship: part_of T:1

[Term]
id: T:3
is_obsolete: true
replaced_by: T:2

[Typedef]
id: part_of
"""
TABLE = (
    'id,name,synonyms,parents,definition\n1,Pain,ache|hurt,,It hurts.\n2,"Pain, Head",,1,\n3,Migraine,,"Pain, Head",\n'
)
SUPPLEMENT = (
    "*NEWRECORD\nRECTYPE = C\nNM = zorblitis\nSY = zorbl fever|NON|abc\nHM = *Pneumonia/*etiology\nUI = C000001\n"
)


def test_obo(tmp_path):
    (tmp_path / "tiny.obo").write_text(OBO, newline="\r\n")
    tables = read_obo([tmp_path / "tiny.obo"])
    assert tables.concepts.to_numpy().tolist() == [
        ["T:1", "pain", ["pain", "ache"], 'It "hurts".', ["C0030193", "T:10"]],
        ["T:2", "headache", ["headache"], "", ["T:3"]],
    ]
    assert tables.relations.to_numpy().tolist() == [
        ["T:1", "PAR", "ROOT"],
        ["T:2", "PAR", "T:1"],
        ["T:2", "PART_OF", "T:1"],
    ]


@pytest.mark.parametrize("end", ["!", "! ", "!pain", '{source="x"} !', '{source="x"}'])
def test_no_form_of_an_obo_comment_becomes_part_of_an_id(end, tmp_path):
    (tmp_path / "tiny.obo").write_text(OBO.replace("T:1 ! pain", f"T:1 {end}"))
    assert ["T:2", "PAR", "T:1"] in read_obo([tmp_path / "tiny.obo"]).relations.to_numpy().tolist()


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize("content", [SUPPLEMENT, "Ear;A09\nEar, Inner;A09.246\n"])
def test_meshs_text_files_with_any_line_end(content, newline, tmp_path):
    (tmp_path / "plain.bin").write_text(content)
    (tmp_path / "saved.bin").write_text(f"\n{content}", "utf-8-sig", newline=newline)
    assert read_mesh([tmp_path / "saved.bin"]).concepts.equals(read_mesh([tmp_path / "plain.bin"]).concepts)


@pytest.mark.parametrize("name", ["D3", "d3", "C0009443", "common cold"])
def test_a_row_with_no_name_adds_to_the_loaded_concept_however_it_is_named(name, tmp_path):
    (tmp_path / "own.csv").write_text(f"id,name,synonyms\n{name},,sniffles\n")
    tables = read_own_table(tmp_path / "own.csv", {name: "D3", "D3": "D3"}.get)
    assert tables.concepts[["id", "terms"]].to_numpy().tolist() == [["D3", ["sniffles"]]]
    assert tables.relations.empty


def test_a_table_however_it_is_saved(tmp_path):
    (tmp_path / "own.csv").write_text(TABLE)
    clean, frame = read_own_table(tmp_path / "own.csv"), pd.read_csv(tmp_path / "own.csv")
    assert clean.relations["target"].tolist() == ["ROOT", "1", "2"]
    frame.rename(columns=str.upper).to_excel(tmp_path / "own.xlsx", index=False, startrow=2, startcol=1)
    (tmp_path / "own.txt").write_text(
        "My terms\n\n" + pd.read_csv(tmp_path / "own.csv", dtype=str).to_csv(sep=";", index=False)
    )
    for name in ("own.xlsx", "own.txt"):
        assert read_own_table(tmp_path / name).concepts.equals(clean.concepts)
        assert read_own_table(tmp_path / name).relations.equals(clean.relations)


@pytest.mark.parametrize("row", ["1,Other,,,", "4,,,,", "4,Cramp,,Nowhere,", "4,Pain, Leg,,1,Sore."])
def test_a_bad_row_of_a_table_is_named(row, tmp_path):
    (tmp_path / "own.csv").write_text(f"{TABLE}{row}\n")
    with pytest.raises(wsd.InputError, match=r"own\.csv, line 5"):
        read_own_table(tmp_path / "own.csv")


def test_a_table_added_to_a_vocabulary_keeps_edits_and_counts(home, cypher, tmp_path):
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml"))
    (tmp_path / "counts.tsv").write_text("D3\t40\n")
    wsd.load_counts(tmp_path / "counts.tsv")
    cypher("MATCH (c:Concept {id: 'D9'}) SET c:Seen, c.note = 'mine'")
    (tmp_path / "own.tsv").write_text("id\tname\tsynonyms\tparents\nX1\tMan Flu\t\tflu\nD3\t\tsniffles\tD2\n")
    run_wsd("load", "table", tmp_path / "own.tsv", "--add")
    vocabulary = wsd.Vocabulary()
    assert (vocabulary["man flu"].max_depth, vocabulary["sniffles"].name) == (6, "Common Cold")
    assert vocabulary["D3"].ic_corpus < vocabulary["X1"].ic_corpus
    assert cypher("MATCH (c:Concept:Seen) RETURN c.note AS note") == [{"note": "mine"}]
    assert cypher("MATCH (:Concept {id: 'D3'})-[r:PAR]->() RETURN count(r) AS n") == [{"n": 1}]
    with pytest.raises(wsd.HomeError, match=r"on D9.*added X1"):
        wsd.load_mesh(tmp_path / "desc.xml", replace=True)


def test_supplementary_records_change_no_descriptor(home, tmp_path):
    def values():
        vocabulary = wsd.Vocabulary()
        return [
            (vocabulary[id].ic_sanchez, vocabulary[id].ic_seco, vocabulary.similarity(id, "D3", "lch"))
            for id, *_ in TINY
        ]

    wsd.load_mesh(write_mesh(tmp_path / "desc.xml"))
    before = values()
    (tmp_path / "c.bin").write_text(SUPPLEMENT)
    wsd.load_mesh(tmp_path / "c.bin", tmp_path / "desc.xml", replace=True)
    assert values() == before
    vocabulary = wsd.Vocabulary()
    assert 0.8 < vocabulary.similarity("zorbl fever", "Pneumonia") < 1
    assert [it.concept for it in vocabulary.disambiguate("Zorblitis and snow.", branches=["C02"]).mentions] == [
        "C000001"
    ]
    (tmp_path / "c.bin").write_text(SUPPLEMENT[:-5])
    with pytest.raises(wsd.InputError, match="cut short"):
        read_mesh([tmp_path / "c.bin"])


def test_a_lexicon_adds_forms_and_abbreviations(home, tmp_path):
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml"))
    (tmp_path / "LRAGR").write_text(
        "E1|pneumonien|noun|count(thr_plur)|pneumonia|pneumonia|\nE2|snowed|verb|past|snow|snow|\n"
    )
    (tmp_path / "LRSPL").write_text("E3|floo|flu|\nE4|sore nose|sore-nose|\n")
    (tmp_path / "LRABR").write_text("E5|URI|acronym|E6|common cold|\n")
    wsd.load_lexicon(tmp_path)
    wsd.refresh(home=tmp_path / "colleague")
    vocabulary = wsd.Vocabulary(tmp_path / "colleague")
    found = vocabulary.disambiguate("It snowed on pneumonien and floo.", method="senserelate").mentions
    assert [it.concept for it in found] == ["D6", "D4"]
    assert [concept.id for concept, _ in vocabulary.proposals("URI")] == ["D3"]
    [explanation] = vocabulary.explain("A cold, a sore nose, and flu.", "cold", method="senserelate")
    assert explanation.candidates[0].clues[0].weight == 1 / 2


def test_a_propagated_table_is_repaired_and_what_it_lacks_is_undefined(home, tmp_path):
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml"))
    header = "SAB :: include MSH\nREL :: include PAR, CHD\nN :: 80\n"
    (tmp_path / "icprop").write_text(f"SMOOTH: 0\n{header}D2<>0.125\nD3<>0.25\nD4<>6.25e-02\nD9<>0\n")
    assert "3 of 12 concepts covered" in str(wsd.load_counts(tmp_path / "icprop"))
    vocabulary = wsd.Vocabulary()
    assert [vocabulary[id].ic_corpus for id in ("D2", "D3", "D4")] == pytest.approx([2, 2, 4])
    assert math.isnan(vocabulary.similarity("D3", "D9", ic="corpus"))
    (tmp_path / "icfrequency").write_text(f"{header}D3<>1\nD4<>0\nD9<>1\n")
    wsd.load_counts(tmp_path / "icfrequency")
    assert wsd.Vocabulary()["D9"].ic_corpus == pytest.approx(math.log2(14 / 2))


def test_two_fresh_loads_are_identical(home, tmp_path):
    (tmp_path / "tiny.obo").write_text(OBO)
    contents = []
    for _ in range(2):
        run_wsd("load", "obo", tmp_path / "tiny.obo", "--replace")
        folder = wsd.Vocabulary().snapshot.folder
        contents.append({path.name: path.read_bytes() for path in folder.glob("*.npy")})
    assert contents[0] == contents[1] != {}


def test_a_filling_disk_stops_a_load_and_a_copied_home_needs_no_java(tmp_path, monkeypatch):
    home, run = Home(tmp_path / "home"), Writer._batch
    try:
        wsd.load_mesh(write_mesh(tmp_path / "desc.xml"), home=home)
        for step in ("load/create_relations", "derive/depth_and_ic", "load/create_asset_part"):
            with monkeypatch.context() as patch:

                def filling(writer, name, parameters, step=step, patch=patch):
                    if name == step:
                        patch.setattr(files, "SPARE_BYTES", 2**60)
                    return run(writer, name, parameters)

                patch.setattr(Writer, "_batch", filling)
                with pytest.raises(wsd.HomeError, match="Free some space"):
                    wsd.load_mesh(write_mesh(tmp_path / "less.xml", TINY[:2]), home=home, replace=True)
            assert (status(home).concepts, status(home).snapshot) == (12, "up to date")
        if sys.platform == "linux":
            # Files that may not grow halt Neo4j as a disk does that fills between two checks.
            [server] = servers_of(home.local_server.folder)
            server.rlimit(psutil.RLIMIT_FSIZE, (0, 0))
            with pytest.raises(wsd.WsdError):
                wsd.load_mesh(tmp_path / "less.xml", home=home, replace=True)
            wsd.refresh(home=home)
            assert servers_of(home.local_server.folder) != [server]
            assert (status(home).concepts, status(home).snapshot) == (12, "up to date")
    finally:
        home.local_server.stop()
    copy = shutil.copytree(home.folder, tmp_path / "copy")
    before = {path: path.stat().st_mtime_ns for path in copy.rglob("*")}
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("WSD_CACHE", str(tmp_path / "no cache"))
    done = run_wsd("disambiguate", "--text", "Pneumonia.", home=Home(copy))
    assert ("D6" in done.stdout, done.stderr) == (True, "")
    assert {path: path.stat().st_mtime_ns for path in copy.rglob("*")} == before
