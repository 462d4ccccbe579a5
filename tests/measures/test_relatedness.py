import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wsd
from tests.support import refusal, run_wsd, write_mesh
from wsd.arrays.ragged import offsets_of
from wsd.relatedness.definitions import Texts
from wsd.relatedness.lesk import lesk

GLOSSES = [
    ("D1", "Aa", ["C01"], [], "Red fox jumps."),
    ("D2", "Bb", ["C01.1"], [], "Quick brown fox of the hill."),
    ("D3", "Cc", ["C02"], [], "Quick brown foxes run. Jumps."),
    ("D4", "Dd", ["C01.2"], [], "Run."),
]


def overlap(first, second):
    """Lesk's score by its definition, and whether two longest runs ever competed."""
    first, second, score, tied = list(first), list(second), 0, False
    while True:
        runs = [
            (length, i, j)
            for i in range(len(first))
            for j in range(len(second))
            for length in range(1, min(len(first) - i, len(second) - j) + 1)
            if all(first[i : i + length]) and first[i : i + length] == second[j : j + length]
        ]
        if not runs:
            return score, tied
        length, i, j = max(runs)
        tied |= length > 1 and sum(run[0] == length for run in runs) > 1
        first[i : i + length] = second[j : j + length] = [0] * length
        score += length**2


@given(st.lists(st.lists(st.integers(0, 4), max_size=12).map(lambda words: [*words, 0]), min_size=2, max_size=3))
def test_lesk_equals_its_definition(texts):
    runs = Texts(offsets_of(list(map(len, texts))), np.array([word for text in texts for word in text], np.uint64))
    firsts, seconds = np.divmod(np.arange(len(texts) ** 2), len(texts))
    scores = lesk(runs, firsts, seconds).reshape(len(texts), -1)
    assert (scores == scores.T).all()
    for first, second in zip(firsts, seconds, strict=True):
        expected, tied = overlap(texts[first], texts[second])
        assert tied or scores[first, second] == expected


@pytest.mark.parametrize("engine", ["snapshot", "cypher"])
def test_lesk_worked_out(engine, home, tmp_path):
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml", GLOSSES))
    with wsd.Vocabulary(engine=engine) as vocabulary:
        # "quick brown fox" is 9, and D2's parent adds "jumps". Siblings bring "run", and that parent's three words.
        scores = [vocabulary.similarity("D2", "D3", "lesk", relations=it) for it in (["none"], ["PAR"], ["PAR", "SIB"])]
        assert scores == [9, 10, 19]
        assert vocabulary.similarity("D1", "D3", "lesk", relations=["CHD"]) == 11
        assert vocabulary.similarity("D2", "D3", "lesk", relations=["none"], stoplist=[r"\b[bB]rown\b"]) == 4
        assert math.isnan(vocabulary.similarity("ROOT", "D3", "lesk", relations=["none"]))


@pytest.mark.parametrize(
    "files",
    [
        {"bigrams": "9\nfox<>den<>3 4 3\nfox<>tail<>4 4 4\nrun<>tail<>2 2 2\nrun<>far<>1 1 1\nhill<>top<>9 9 9\n"},
        {"index": "fox 1 0 9\nrun 2 9 5\nden 3 0\ntail 4 0\n", "matrix": "1: 3 3 4 4 \n2: 4 2 \n"},
        {
            "corpus.jsonl": "".join(
                f'{{"text": "{it}"}}\n' for it in ["Fox in a den"] * 3 + ["fox tail"] * 4 + ["run, tail"] * 2
            )
        },
    ],
    ids=" ".join,
)
def test_vector_worked_out(files, home, tmp_path):
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml", GLOSSES))
    assert 0 < wsd.Vocabulary().similarity("D2", "D3", "vector") < 1  # From the definitions, with nothing loaded.
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    wsd.load_cooccurrence(*(tmp_path / name for name in files), low=1, high=9)
    # Fox is (3, 4), and run is (0, 2).
    scores = wsd.Vocabulary().similarities(["D2", "D2", "D4"], ["D3", "D4", "D4"], "vector", relations=["none"])
    assert scores == pytest.approx([(9 + 24) / 5 / math.hypot(3, 6), 4 / 5, 1])


def test_mrcoc_pairs_stand_for_their_terms(home, tmp_path):
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml", GLOSSES))
    (tmp_path / "ids.tsv").write_text("".join(f"C000000{n}\tD{n}\n" for n in (1, 2, 3, 4)))
    wsd.load_ids(tmp_path / "ids.tsv")
    rows = [(1, 3, 60), (1, 4, 80), (2, 4, 70), (2, 3, 5000)]
    (tmp_path / "MRCOC.RRF").write_text("".join(f"C000000{a}|A1|C000000{b}|A2|MED|L|{n}|||\n" for a, b, n in rows))
    assert "--low" in refusal("load", "cooccurrence", tmp_path / "MRCOC.RRF", "--low", "90")
    run_wsd("load", "cooccurrence", tmp_path / "MRCOC.RRF")
    assert wsd.Vocabulary().similarity("D1", "D2", "vector", relations=["none"]) == pytest.approx(0.8)


@pytest.mark.parametrize("measure", ["lesk", "vector", "profile", "lin"])
def test_matrices_are_symmetric_and_equal_on_both_engines(measure, sample):
    concepts = random.Random(0).sample([id for id in sample if id.startswith("D0")], 25)
    scores = sample.matrix(concepts, measure=measure)
    assert scores == pytest.approx(scores.T)
    assert (scores <= scores.diagonal()[:, None] + 1e-9).all()
    with wsd.Vocabulary(sample.home, engine="cypher") as live:
        assert live.matrix(concepts, measure=measure) == pytest.approx(scores)


def test_matrix_nearest_and_perl_style_pairs(sample, sample_home, tmp_path):
    (tmp_path / "list.txt").write_text("asthma\r\nmice\r\n")
    done = run_wsd("similarity", "--matrix", tmp_path / "list.txt", "--format", "csv", home=sample_home)
    assert done.stdout == "concept,asthma,mice\nasthma,1.0,0.0\nmice,0.0,1.0\n"
    nearest = sample.nearest("asthma", 3, "path")
    assert [score for _, score in nearest] == sorted(sample.matrix(["asthma"], list(sample), "path")[0])[-2:-5:-1]
    done = run_wsd("similarity", "asthma", "--nearest", "3", "--measure", "path", "--format", "tsv", home=sample_home)
    assert [line.split("\t")[1] for line in done.stdout.splitlines()[1:]] == [concept.id for concept, _ in nearest]
    (tmp_path / "pairs").write_text("asthma<>asthma\n")
    done = run_wsd("similarity", "--infile", tmp_path / "pairs", "--format", "umls", home=sample_home)
    assert done.stdout == "1.0000<>Asthma(D001249)<>Asthma(D001249)\n"
