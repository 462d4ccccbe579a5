import csv
import json

import pytest
from scipy import stats

from cypher.errors import InputError
from tests.support import refusal, run_wsd
from wsd.evaluation.ratings import read_ratings
from wsd.evaluation.significance import paired_t_test

ILLNESS = "Her cold began with a sore throat and a cough, then sinusitis."
WEATHER = "In the cold, with snow and a freezing wind, the weather worsened."
PEPTIDES = "Peptides were identified by MS after chromatography."
COLD, MS = "D003139|D003080", "D009103|D013058"


def evaluate(home, *arguments):
    return json.loads(run_wsd("evaluate", *arguments, "--format", "json", home=home).stdout)


def test_a_labelled_table(sample, sample_home, tmp_path):
    rows = [
        ("Text", "Word", "Sense", "Candidates"),
        (ILLNESS, "cold", "D003139", COLD),
        (WEATHER, "cold", "Cold Temperature", COLD),
        (ILLNESS, "cold", "C0010412", COLD),  # not in the vocabulary
        (PEPTIDES, "MS", "D013058", MS),
    ]
    with (tmp_path / "gold.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    report = evaluate(sample_home, "labelled", tmp_path / "gold.csv", "--measure", "lin")
    assert (report["accuracy"], report["micro_accuracy"]) == pytest.approx(((2 / 3 + 1) / 2, 3 / 4))
    assert (report["gold_missing"], report["coverage"], report["majority"]) == pytest.approx((1, 1, 2 / 3))
    assert [(it["kind"], it["instances"]) for it in report["kinds"]] == [("abbreviation", 1), ("term", 3)]
    assert report["confidence_interval"] == pytest.approx(stats.ttest_1samp([2 / 3, 1], 0).confidence_interval())
    assert (report["fingerprint"], report["options"]["method"]) == (sample.snapshot.summary.fingerprint, "senserelate")


def test_pubtator_gold(sample_home, tmp_path):
    lines = [
        "1|t|Asthma in mice.",
        "1|a|Zorbl.",
        "1\t0\t6\tAsthma\tDisease\tD001249",
        "1\t16\t21\tZorbl\tChemical\tC000001",
    ]
    (tmp_path / "gold.txt").write_text("\n".join(lines))
    report = evaluate(sample_home, "pubtator", tmp_path / "gold.txt", "--branch", "C")
    assert [report[name] for name in ("precision", "recall", "gold_missing")] == [1, 0.5, 1]


def test_ratings(sample, sample_home, tmp_path):
    pairs = [("asthma", it) for it in ("asthma", "sinusitis", "cough", "mice", "skin cancer")]
    ratings = [5, 3, 4, 1, 2]
    lines = [f"{rating}<>{a}<>{b}\n" for rating, (a, b) in zip(ratings, pairs, strict=True)]
    (tmp_path / "gold").write_text("".join(lines) + "2<>asthma<>zorbl\n")
    report = evaluate(sample_home, "ratings", tmp_path / "gold")
    expected = stats.spearmanr(ratings, [sample.similarity(*pair) for pair in pairs]).statistic
    assert (report["spearman"], report["covered"], report["pairs"]) == pytest.approx((expected, 5, 6))


def test_ratings_are_never_taken_from_another_column(tmp_path):
    path = tmp_path / "gold.csv"
    for header in ("id,term1,term2,judged", "pair,term1,term2,Similarity"):
        path.write_text(f"{header}\n1,cold,flu,3.5\n")
        assert read_ratings(path) == [(3.5, ["cold"], ["flu"])]
    path.write_text("pair,term1,term2,judged\n1,cold,flu,3.5\n")
    with pytest.raises(InputError, match="which column"):
        read_ratings(path)


def test_two_runs_are_compared_word_by_word(tmp_path):
    first, second = {"a": 0.5, "b": 0.7, "c": 1.0, "d": 0.6}, {"d": 0.8, "c": 1.0, "b": 0.75, "a": 0.6}
    for name, run in (("first", first), ("second", second), ("other", {"a": 1, "z": 1})):
        (tmp_path / name).write_text(json.dumps({"words": [{"word": w, "accuracy": it} for w, it in run.items()]}))
    report, expected = (
        evaluate(None, "compare", tmp_path / "first", tmp_path / "second"),
        stats.ttest_rel([0.6, 0.75, 1, 0.8], [0.5, 0.7, 1, 0.6]),
    )
    assert (report["t"], report["p"]) == pytest.approx((expected.statistic, expected.pvalue))
    assert report["confidence_interval"] == pytest.approx(expected.confidence_interval())
    assert paired_t_test(first, first).p == 1
    assert "same words" in refusal("evaluate", "compare", tmp_path / "first", tmp_path / "other")


def test_senseval_with_choices_and_answers(sample_home, tmp_path):
    instances = "".join(
        f'<instance id="{id}"><answer instance="{id}" senseid="{label}"/>'
        f"<context>R&D <title>{text}</title></context></instance>"
        for id, label, text in [("i1", "M1", ILLNESS), ("i2", "M2", WEATHER)]
    )
    marked = instances.replace("cold", "<head>cold</head>")
    (tmp_path / "cold.sval2").write_text(f"<corpus lang='en'><lexelt item=\"cold\">{marked}</lexelt></corpus>")
    (tmp_path / "cold.choices").write_text("M1|Cold <1>|dsyn|D003139\nM2|Cold <2>|npop|D003080\n")
    assert evaluate(sample_home, "labelled", tmp_path / "cold.sval2", "--choices", tmp_path)["accuracy"] == 1
    arguments = ("disambiguate", tmp_path / "cold.sval2", "--senses", tmp_path, "--format")
    assert run_wsd(*arguments, "answers", home=sample_home).stdout == "cold i1 cold%D003139\ncold i2 cold%D003080\n"
    assert run_wsd(*arguments, "key", home=sample_home).stdout == "cold i1 cold%M1\ncold i2 cold%M2\n"


def test_reproduce_fills_every_cell_or_says_why_not(sample_home, tmp_path):
    for word, senses, texts in (("cold", COLD, (ILLNESS, WEATHER)), ("MS", MS, ("Optic neuritis in MS.", PEPTIDES))):
        rows = [f'{n},"{text.replace(word, f"<e>{word}</e>")}",M{n}\n' for n, text in enumerate(texts, 1)]
        (tmp_path / f"{word}_pmids_tagged.arff").write_text(
            f"@RELATION {senses.replace('|', '_')}\n@DATA\n{''.join(rows)}"
        )
    run_wsd("reproduce", tmp_path, "-o", tmp_path / "tables.csv", home=sample_home)
    cells = {
        (it["table"], it["row"], it["column"]): it
        for it in csv.DictReader((tmp_path / "tables.csv").read_text("utf-8-sig").splitlines())
    }
    assert [sum(key[0] == table for key in cells) for table in "12345678"] == [72, 78, 24, 72, 18, 20, 12, 16]
    assert (cells["4", "25", "lin (taxonomy)"]["ours"], cells["4", "25", "lin (taxonomy)"]["paper"]) == ("1.0", "0.73")
    assert (cells["1", "2", "jcn (corpus)"]["ours"], cells["5", "UMLS MRCOC", "2"]["ours"]) == (
        "no counts loaded",
        "data not at hand",
    )
    assert (tmp_path / "tables.svg").read_text().count("<polyline") == 24
    printed = run_wsd("reproduce", tmp_path, "-o", "-", home=sample_home).stdout
    assert "| 25 | 1.000 (0.71) |" in printed
    assert ".svg" not in printed
    assert "two names" in run_wsd("reproduce", tmp_path, "-o", tmp_path / "tables.svg", check=False).stderr
