import csv
import json
import shutil

import pytest

from tests.support import json_lines, refusal, run_wsd
from wsd.home import Home

SENTENCE = "Her cold began with a cough and turned into sinusitis."


def table(done, delimiter="\t"):
    return list(csv.DictReader(done.stdout.splitlines(), delimiter=delimiter))


def test_demo_resolves_each_word_in_two_senses_and_reuses_its_home(sample_home, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", "ignored")
    done = run_wsd("demo", "--format", "jsonl", "--home", sample_home.folder.parent)
    assert [result["mentions"][0]["concept"] for result in json_lines(done.stdout)] == [
        *("D003139", "D003080", "D009103", "D013058", "D004361", "D007108", "D002540", "D007672")
    ]
    assert "wsd load mesh" in done.stderr
    assert "Loaded" not in done.stderr
    monkeypatch.delenv("NEO4J_URI")
    assert "wsd load mesh" in refusal("lookup", "cold", "--home", sample_home.folder.parent)


def test_every_kind_of_input_gives_the_same_mentions(sample_home, tmp_path):
    line = json.dumps({"id": "a", "text": SENTENCE})
    (tmp_path / "a.txt").write_bytes(b"\xef\xbb\xbf" + SENTENCE.encode() + b"\r\n")
    (tmp_path / "a.jsonl").write_bytes(f"\ufeff{line}\r\n\r\n".encode())
    options = ("disambiguate", "--format", "jsonl")
    runs = [
        run_wsd(*options, "--text", SENTENCE, home=sample_home),
        run_wsd(*options, tmp_path / "a.txt", tmp_path / "a.jsonl", home=sample_home),
        run_wsd(*options, stdin=SENTENCE, home=sample_home),
        run_wsd(*options, "--engine", "cypher", stdin=line, home=sample_home),
    ]
    first, *others = (result["mentions"] for done in runs for result in json_lines(done.stdout))
    assert first[0]["concept"] == "D003139"
    assert others == [first] * 4
    assert [done.stderr for done in runs] == [""] * 4


def test_candidates_may_be_terms_with_commas(sample_home):
    done = run_wsd(
        *("disambiguate", "--text", SENTENCE, "--target", "cold", "--format", "jsonl"),
        *("--candidates", "Influenza, Human,D003080"),
        home=sample_home,
    )
    [mention] = json_lines(done.stdout)[0]["mentions"]
    assert [candidate["name"] for candidate in mention["candidates"]] == ["Influenza, Human", "Cold Temperature"]


@pytest.mark.parametrize("header", ["", "concept1;concept2\n", "My pairs\n\nthis one;that one\n"])
def test_pairs_give_a_row_each_in_order(header, sample, sample_home, tmp_path):
    (tmp_path / "pairs.csv").write_text(f"{header}asthma;D003139\n=SUM(A1);mice\nmice;mice\n")
    done = run_wsd("similarity", "--pairs", tmp_path / "pairs.csv", "--format", "tsv", home=sample_home)
    assert [row["score"] for row in table(done)] == [repr(sample.similarity("asthma", "D003139")), "", "1.0"]
    assert table(done)[1]["concept1"] == "'=SUM(A1)"
    assert "1 of 3 pairs have no score" in done.stderr


def test_path_lookup_and_status(sample_home):
    steps = table(run_wsd("path", "Common Cold", "Cold Temperature", "--format", "csv", home=sample_home), ",")
    assert (steps[0]["concept"], steps[-1]["concept"]) == ("D003139", "D003080")
    assert [step["concept"] for step in steps if "LCS" in step["role"]] == ["ROOT"]
    senses = table(run_wsd("lookup", "cold", "--format", "tsv", home=sample_home))
    assert [sense["concept"] for sense in senses] == ["D003080", "D003139"]
    status = json.loads(run_wsd("status", "--format", "json", home=sample_home).stdout)
    assert (status["snapshot"], status["sources"][0]["name"]) == ("up to date", "sample.tsv")


@pytest.mark.parametrize(
    ("arguments", "step"),
    [
        (("similarity", "asthma", "xyzzy"), "wsd lookup"),
        (("similarity", "asthma", "C0009264"), "wsd load ids"),
        (("similarity", "asthma", "cold"), "D003080 Cold Temperature"),
        (("similarity", "asthma", "mice", "--ic", "corpus"), "wsd load counts"),
        (("path", "asthma", "D999999"), "wsd lookup"),
        (("lookup", "xyzzy"), "spelling"),
        (("disambiguate", "absent.txt"), "Check the path"),
        (("disambiguate", "--text", "cold", "--candidates", "D003139"), "Give a target"),
        (("evaluate", "msh-wsd", "."), "MSH-WSD's folder"),
    ],
)
def test_mistakes_get_one_line_with_the_next_step(arguments, step, sample_home):
    assert step in refusal(*arguments, home=sample_home)


@pytest.mark.parametrize("arguments", [("status",), ("path", "a", "b"), ("disambiguate", "--text", "a"), ("refresh",)])
def test_an_empty_home_starts_no_server(arguments, tmp_path):
    assert "wsd load mesh" in refusal(*arguments, home=Home(tmp_path / "empty"))
    assert not (tmp_path / "empty").exists()


@pytest.mark.parametrize("line", ['{"text": "cold"', '{"id": "2"}', '{"text": "cold", "start": 2, "end": 9}'])
def test_a_bad_line_is_named_and_leaves_no_output(line, sample_home, tmp_path):
    (tmp_path / "in.jsonl").write_text(f'{{"text": "cold"}}\n{line}\n')
    message = refusal("disambiguate", tmp_path / "in.jsonl", "-o", tmp_path / "out.jsonl", home=sample_home)
    assert "in.jsonl, line 2" in message
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]


def test_output_never_overwrites_an_input(sample_home, tmp_path):
    (tmp_path / "a.txt").write_text(SENTENCE)
    assert "also an input" in refusal("disambiguate", tmp_path / "a.txt", "-o", tmp_path / "a.txt", home=sample_home)
    assert (tmp_path / "a.txt").read_text() == SENTENCE


@pytest.mark.parametrize("arguments", [("disambiguate", "--text", "A cold."), ("similarity", "asthma", "cough")])
def test_a_short_command_imports_nothing_slow(arguments, sample_home, tmp_path, monkeypatch):
    copy = Home(tmp_path / "copy", local_only=True)
    shutil.copytree(sample_home.folder, copy.folder, ignore=shutil.ignore_patterns("neo4j"))
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imported = {line.rpartition("|")[2].strip() for line in run_wsd(*arguments, home=copy).stderr.splitlines()}
    assert "numba" in imported
    assert not imported & {"neo4j", "pandas", "sklearn", "distributed", "onnxruntime"}
