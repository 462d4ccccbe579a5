"""Real files of each source, with counts taken from their text by other means."""

import gzip
import re

import numpy as np
import pandas as pd
import pytest

import wsd
from loader.hierarchy import tidy
from loader.mesh import read_mesh
from loader.umls import read_umls
from loader.umls.selection import Selection


def text_of(path):
    return (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()


def parent_edges(tables, names):
    """Between descriptors, named as `names` has them."""
    tidy(tables)
    edges = tables.relations[tables.relations["type"].isin(["PAR", "BROKEN_PAR"])]
    pairs = zip(edges["source"], edges["target"], strict=True)
    return {(names[child], names[parent]) for child, parent in pairs if child in names and parent in names}


def test_every_form_of_mesh_2014_has_the_same_edges(data):
    xml, ascii, trees = (
        read_mesh([data / "mesh" / name]) for name in ("desc2014.xml.gz", "d2014.bin.gz", "mtrees2014.bin.gz")
    )
    umls = read_umls(data / "umls-mesh2014", Selection())
    ids = {id: id for id in xml.concepts["id"] if len(id) > 1}
    by_name = dict(zip(xml.concepts["name"], xml.concepts["id"], strict=True))
    expected = parent_edges(xml, ids)
    assert len(expected) > 36_000
    assert parent_edges(ascii, ids) == expected
    assert (
        parent_edges(
            trees, {id: by_name[name] for id, name in trees.concepts[["id", "name"]].to_numpy() if len(id) > 1}
        )
        == expected
    )
    assert (
        parent_edges(
            umls, {cui: others[0] for cui, others in umls.concepts[["id", "other_ids"]].to_numpy() if len(others)}
        )
        == expected
    )


def test_native_mesh_files_load(data, home):
    paths = sorted((data / "native/mesh").iterdir())
    assert len(paths) >= 7
    for path in paths:
        text = text_of(path)
        ids = re.findall(r"Record[^>]*>\s*<(?:Descriptor|SupplementalRecord)UI>(\w+)|\nUI = (\w+)", text)
        wsd.load_mesh(path, replace=True)
        assert {id for id in wsd.Vocabulary() if id[-1].isdigit()} == set(map("".join, ids)) != set(), path.name


@pytest.mark.parametrize("name", ["rrf-air", "rrf-msh"])
def test_native_rrf_files_load(name, data, home, cypher):
    atoms, rows = (
        [line.split("|") for line in text_of(data / "native" / name / f"{table}.RRF").splitlines()]
        for table in ("MRCONSO", "MRREL")
    )
    terms = {(atom[0], atom[14].strip()) for atom in atoms if atom[1] == "ENG" and atom[16] == "N"}
    cuis = {cui for cui, _ in terms}
    wsd.load_umls(data / "native" / name, network=data / "semantic-network")
    vocabulary = wsd.Vocabulary()
    assert {(id, term) for id in vocabulary for term in vocabulary[id].terms} == terms
    stored = cypher("MATCH (a)-[:PAR|BROKEN_PAR]->(b) WHERE b.id <> 'ROOT' RETURN a.id AS a, b.id AS b")
    assert sorted((it["a"], it["b"]) for it in stored) == sorted(
        {(row[0], row[4]) for row in rows if row[3] == "PAR" and row[0] != row[4] and {row[0], row[4]} <= cuis}
    )


@pytest.mark.parametrize(("name", "term"), [("hp.obo.gz", "seizures"), ("HumanDO.obo.gz", "asthma")])
def test_ontologies_load(name, term, data, home, cypher):
    stanzas = [
        it
        for it in text_of(data / "obo" / name).split("\n\n")
        if it.startswith("[Term]") and "is_obsolete: true" not in it
    ]
    wsd.load_obo(data / "obo" / name)
    assert len(wsd.Vocabulary()) == len(stanzas) + 1
    [stored] = cypher("MATCH ()-[:PAR]->(b) WHERE b.id <> 'ROOT' RETURN count(*) AS n")
    assert stored["n"] == sum(it.count("\nis_a: ") for it in stanzas)
    assert term in [
        it.text for it in wsd.Vocabulary().disambiguate(f"The child had {term} and fever.").mentions if it.concept
    ]


def test_the_umls_form_of_mesh_2014(data, home):
    wsd.load_umls(data / "umls-mesh2014")
    oracle = pd.read_csv(data / "oracles/umls-similarity-mesh2014.tsv", sep="\t", comment="#")
    scores = wsd.Vocabulary().similarities(oracle["descriptor1"], oracle["descriptor2"], "path")
    assert len(scores) == 300
    assert scores == pytest.approx(oracle["path"].tolist(), abs=1e-9)

    wsd.load_counts(data / "counts/icprop.msh.par.chd")
    vocabulary = wsd.Vocabulary()
    offsets, ancestors, _ = vocabulary.snapshot.ancestors
    # A concept and its ancestor are the pairs that could exceed 1.
    scores = vocabulary.similarities(np.repeat(np.arange(len(vocabulary)), np.diff(offsets)), ancestors, ic="corpus")
    assert np.isfinite(scores).mean() > 0.7
    assert np.nanmax(scores) <= 1
