"""The measures on TINY: 5 leaves, and a greatest depth of 5."""

from math import log, log2

import pytest

import wsd
from tests.support import write_mesh

LEAF = log2(6)
VIRUS = log2(6 / (3 / 4 + 1))  # 3 leaves; subsumed by itself, Infections, the category and the root
EXPECTED = {
    "path": 1 / 3,
    "lch": -log(3 / 10),
    "wup": 2 * 4 / (5 + 5),
    "nam": 1 / log2(2 + 2 * (5 - 4)),
    "res": VIRUS,
    "lin": VIRUS / LEAF,
    "jcn": 1 / (2 * LEAF - 2 * VIRUS),
    "garla": 1 / (1 + 2 * LEAF - 2 * VIRUS),
}


@pytest.fixture(params=["snapshot", "cypher"])
def tiny(request, home, tmp_path):
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml"))
    with wsd.Vocabulary(engine=request.param) as vocabulary:
        yield vocabulary


def test_each_measure(tiny):
    assert {name: tiny.similarity("Common Cold", "flu", name) for name in EXPECTED} == pytest.approx(EXPECTED)
    assert tiny.similarity("D3", "D3", "jcn") == 10
    assert tiny.similarity("ROOT", "ROOT") == 1


def test_a_path_never_goes_down_and_then_up(tiny):
    found = tiny.path("Virus Diseases", "Lung Diseases")  # Through Pneumonia it would be 3.
    assert [concept.id for concept in found.concepts] == ["D2", "D1", "C", "D5"]
    assert tiny.similarity("D2", "D5", "path") == 1 / 4
    assert (tiny["Pneumonia"].min_depth, tiny["Pneumonia"].max_depth) == (4, 5)
    assert tiny.path("D3", "D3").length == 1


def test_corpus_ic_counts_each_descendant_once(tiny, tmp_path):
    with pytest.raises(wsd.HomeError, match="wsd load counts"):
        tiny.similarity("D3", "D4", ic="corpus")
    (tmp_path / "counts.tsv").write_text("id\tcount\nD6\t80\nD3\t8\nD404\t5\n")
    report = wsd.load_counts(tmp_path / "counts.tsv")
    assert list(report.skipped.values()) == [1]
    counted = wsd.Vocabulary()
    total = 88 + 12  # Add-one smoothing over 9 descriptors, 2 categories and the root.
    assert counted["C"].ic_corpus == pytest.approx(-log2((88 + 7) / total))
    assert counted["Snow"].ic_corpus == pytest.approx(-log2(1 / total))
    assert counted.similarity("D3", "D4", "res", ic="corpus") == pytest.approx(-log2((88 + 4) / total))
