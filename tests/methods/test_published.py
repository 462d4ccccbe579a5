"""The other systems that the 2013 paper describes."""

import json

import pytest

import wsd
from tests.support import write_mesh
from wsd.options import METHOD_NAMES

ILLNESS = "Her cold began with a sore throat and a cough, then sinusitis."
WEATHER = "In the cold, with snow and a freezing wind, the weather worsened."
# id, name, semantic type
TYPED = [
    ("C0000001", "cold", "T047"),
    ("C0000002", "cold", "T070"),
    ("C0000003", "cold", "T047"),
    ("C0000004", "asthma", "T047"),
    ("C0000005", "snow", "T070"),
]
TYPES = {"T047": ("Disease or Syndrome", "B2.2.1.2.1"), "T070": ("Natural Phenomenon or Process", "B2.2")}


def chosen(vocabulary, text, method, **options):
    [mention] = vocabulary.disambiguate(text, "cold", method=method, **options).mentions
    return mention.concept or mention.reason


@pytest.mark.parametrize("method", ["mrd", "2-mrd", "pagerank"])
def test_the_context_decides(sample, method):
    assert [chosen(sample, text, method) for text in (ILLNESS, WEATHER, "cold")] == [
        "D003139",
        "D003080",
        "no evidence",
    ]


def test_the_most_frequent_sense_is_the_most_counted(mesh):
    assert chosen(mesh, ILLNESS, "most-frequent", candidates=["Common Cold", "Cold Temperature"]) == "D003080"


@pytest.mark.parametrize(
    ("method", "step"), [("aec", "load corpus"), ("semantic-types", "load umls"), ("closest-sense", "load umls")]
)
def test_a_method_says_what_it_lacks(sample, method, step):
    with pytest.raises(wsd.InputError, match=step):
        sample.disambiguate(ILLNESS, method=method)


def test_methods_by_type_tie_where_senses_share_one(home, tmp_path):
    files = {
        "MRCONSO.RRF": [f"{id}|ENG|P|L|PF|S|Y|A{id}||||SRC|PT|{id}|{name}|0|N||" for id, name, _ in TYPED],
        "MRSTY.RRF": [f"{id}|{type}|{TYPES[type][1]}|{TYPES[type][0]}|AT||" for id, _, type in TYPED],
        "MRREL.RRF": ["C0000004||CUI|PAR|C0000001||CUI||R||SRC|SRC|||N||"],
        "SRDEF": [f"STY|{id}|{name}|{tree}|||||ab||" for id, (name, tree) in TYPES.items()],
    }
    (tmp_path / "umls").mkdir()
    for name, rows in files.items():
        (tmp_path / "umls" / name).write_text("\n".join(rows) + "\n")
    wsd.load_umls(tmp_path / "umls", sources=["SRC"])
    with wsd.Vocabulary() as typed:
        for method in ("semantic-types", "closest-sense"):
            apart = {"candidates": ["C0000001", "C0000002"]}
            assert chosen(typed, "A cold and asthma.", method, **apart) == "C0000001"
            assert chosen(typed, "The cold and snow.", method, **apart) == "C0000002"
            assert chosen(typed, "The cold.", method, **apart) == "no evidence"
            assert [chosen(typed, text, method) for text in ("A cold and asthma.", "The cold and snow.")] == [
                "tie",
                "C0000002",
            ]
        for method in set(METHOD_NAMES) - {"supervised", "aec"}:
            for explanation in typed.explain("Asthma, a cold and snow.", method=method, clues=None):
                for it in explanation.candidates:
                    assert sum(clue.contribution for clue in it.clues) == pytest.approx(it.score, abs=1e-3)
            assert not typed.disambiguate("", method=method).mentions


def test_aec_learns_from_indexed_citations_that_are_not_under_test(home, tmp_path):
    # Against the vocabulary's own definitions, so that only the corpus can be the source.
    citations = [
        ("1", "A cold in winter.", ["D3"]),
        ("2", "The cold and a cough.", ["D8", "D9"]),
        ("3", "Both senses of cold, in winter, winter, winter.", ["D3", "D8"]),
        ("4", "Winter and a cough, without the word.", ["D8"]),
        ("5", "A private note on a cold, with pneumonia, influenza and other virus diseases.", []),
    ]
    lines = (json.dumps({"id": id, "text": text, "headings": headings}) for id, text, headings in citations)
    (tmp_path / "corpus.jsonl").write_text("\n".join(lines))
    wsd.load_mesh(write_mesh(tmp_path / "mesh.xml"))
    assert wsd.load_corpus(tmp_path / "corpus.jsonl").loaded["indexed citations"] == 4
    with wsd.Vocabulary() as tiny:
        assert [chosen(tiny, text, "aec") for text in ("Winter cold.", "A cough and cold.")] == ["D3", "D8"]
        assert chosen(tiny, "Winter cold.", "aec", held_out=["1"]) == "no evidence"
