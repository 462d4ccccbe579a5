import csv
import io
import json
import random
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import wsd
from tests.supervised.labelled import EXAMPLES, ILLNESS, NEW, WEATHER, answers, write_examples
from tests.support import json_lines, refusal, run_wsd
from wsd.cli import wsd as command
from wsd.evaluation.labelled import read_labelled
from wsd.options import LEARNER_NAMES


@pytest.mark.parametrize("learner", LEARNER_NAMES)
def test_each_learner_learns_what_the_vocabulary_does_not_know(sample, trained, learner):
    assert answers(sample, None) != NEW
    assert answers(sample, trained(learner=learner, features=["linguistic"])) == NEW


def test_the_commands(sample_home, tmp_path):
    examples, model = write_examples(tmp_path / "examples.jsonl", EXAMPLES), tmp_path / "cold.model"
    assert run_wsd("train", examples, "-o", model, home=sample_home).stdout == "Learnt from 12 examples: 'cold'.\n"
    done = run_wsd("disambiguate", "--text", NEW[0][0], "--model", model, "--format", "jsonl", home=sample_home)
    assert [(it["text"], it["concept"]) for it in json_lines(done.stdout)[0]["mentions"]] == [("cold", ILLNESS)]
    assert "also an input" in refusal("train", examples, "-o", examples, home=sample_home)
    assert "also an input" in refusal("disambiguate", "--text", "cold", "--model", model, "-o", model, home=sample_home)
    assert "needs --model" in refusal("disambiguate", "--text", "cold", "--method", "supervised", home=sample_home)


def _as_table(path):
    rows = [
        ("My examples",),
        ("Sentence", "Word", "Label"),
        *((text, "cold", sense or "None") for text, sense in EXAMPLES),
    ]
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)


def _as_senseval(path):
    instances = "".join(
        f'<instance id="{number}"><answer instance="{number}" senseid="{sense}"/>'
        f"<context>{text.replace('cold', '<head>cold</head>')}</context></instance>"
        for number, (text, sense) in enumerate(EXAMPLES)
    )
    path.write_text(f'<corpus lang="en"><lexelt item="cold">{instances}</lexelt></corpus>')


def _as_pubtator(path):
    path.write_text(
        "".join(
            f"{id}|t|{text}\n{id}|a|\n{id}\t{text.index('cold')}\t{text.index('cold') + 4}\tcold\tAny\t"
            f"{f'MESH:{sense}' if sense else -1}\n\n"
            for id, (text, sense) in enumerate(EXAMPLES)
        )
    )


@pytest.mark.parametrize(("name", "write"), [("a.xlsx", _as_table), ("a.xml", _as_senseval), ("a.txt", _as_pubtator)])
def test_every_format_gives_the_same_model(sample, trained, tmp_path, name, write):
    expected = sample.disambiguate(NEW[0][0], "cold", model=trained())
    write(tmp_path / name)
    assert sample.disambiguate(NEW[0][0], "cold", model=trained(tmp_path / name)) == expected


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_a_corrected_sheet_comes_back_as_corrected(sample, sample_home, trained, tmp_path, delimiter):
    padding = "Nothing else of note was written down by anyone who was there. " * 6
    texts = [f"={padding}Her cold gave her a cough [[1]], day {day}; then MS, in snow. {padding}" for day in range(4)]
    (tmp_path / "texts.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    run_wsd("disambiguate", tmp_path / "texts.jsonl", "-o", tmp_path / "sheet.csv", home=sample_home)
    rows = list(csv.DictReader(io.StringIO((tmp_path / "sheet.csv").read_text("utf-8-sig"))))
    shuffled = random.Random(0)
    for row in rows:
        row["concept"] = "D001249" if row["text"] == "cough" else shuffled.choice([ILLNESS, WEATHER, "D013058", "none"])
    with (tmp_path / "corrected.csv").open("w", newline="") as file:
        sheet = csv.DictWriter(file, rows[0], delimiter=delimiter)
        sheet.writeheader()
        sheet.writerows(rows)
    results = sample.disambiguate_all(texts, model=trained(tmp_path / "corrected.csv"))
    again = [(result.id, str(it.start), it.concept or "none") for result in results for it in result.mentions]
    assert len(rows) == 16
    assert again == [(row["id"], row["start"], row["concept"]) for row in rows]


def test_a_correction_counts_in_whichever_column_it_was_made(sample_home, tmp_path):
    sheet, text = tmp_path / "sheet.csv", "Her cold gave her a cough."
    arguments = ["--home", sample_home.folder, "disambiguate", "--text", text, "--target", "cold", "-o", sheet]
    command(list(map(str, arguments)), standalone_mode=False)
    [row] = csv.DictReader(io.StringIO(sheet.read_text("utf-8-sig")))

    def labels(*edits, without=None):
        with sheet.open("w", newline="") as file:
            writer = csv.DictWriter(file, [name for name in row if name != without], extrasaction="ignore")
            writer.writeheader()
            writer.writerows(row | edit for edit in edits)
        return [it.instance.gold for it in read_labelled(sheet)]

    concept, name = {"concept": WEATHER}, {"name": "Cold Temperature"}
    assert labels({}, concept, name, concept | name) == [ILLNESS, WEATHER, "Cold Temperature", WEATHER]
    assert labels({"name": "None"}, {"concept": "null"}, {"concept": ""}) == [None] * 3
    assert labels({}, concept, without="name") == labels({}, concept, without="proposed") == [ILLNESS, WEATHER]
    with pytest.raises(wsd.InputError, match="line 3: the name is empty"):
        labels({}, {"name": ""})
    left_open = dict.fromkeys(["concept", "name", "proposed"], "")
    reasons = ["unsure", "a given candidate is not in the vocabulary", "no candidate fits"]
    assert labels(*(left_open | {"reason": it} for it in reasons)) == [None]
    assert labels(left_open | {"reason": "unsure"} | name) == ["Cold Temperature"]


def test_a_folder_or_a_pipe_gives_each_example_once(sample_home, tmp_path, monkeypatch):
    _as_pubtator(tmp_path / "a.txt")
    _as_table(tmp_path / "b.xlsx")
    write_examples(tmp_path / "c.jsonl", EXAMPLES)
    senses = [sense for _, sense in EXAMPLES]
    assert [it.instance.gold for it in read_labelled(tmp_path)] == senses * 3
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO((tmp_path / "a.txt").read_bytes())))
    assert [it.instance.gold for it in read_labelled(Path("-"))] == senses
    with pytest.raises(wsd.InputError, match="also an input"):
        wsd.train(tmp_path, output=tmp_path / "c.jsonl", home=sample_home)


@pytest.mark.parametrize("option", ["relations", "stoplist", "branches", "types", "ignore", "model"])
def test_a_bare_string_for_a_list_or_an_absent_model_is_refused(sample, option):
    with pytest.raises(wsd.InputError, match="Check the path" if option == "model" else "brackets"):
        sample.disambiguate("cold", **{option: "PAR"})


def test_one_sense_only(sample, sample_home, trained, tmp_path):
    with pytest.raises(wsd.InputError, match=r"one sense only \('cold'\)"):
        trained(EXAMPLES[:4])
    assert not (tmp_path / "model").exists()
    lone = write_examples(tmp_path / "ms.jsonl", [("She has MS and optic neuritis.", "D013058")], "MS")
    both = write_examples(tmp_path / "cold.jsonl", EXAMPLES), lone
    report = wsd.train(*both, output=tmp_path / "model", home=sample_home)
    assert (report.learnt, report.with_one_sense) == ({"cold": {WEATHER: 4, ILLNESS: 4, None: 4}}, ["ms"])
    other = "Optic neuritis and myelitis in MS."
    assert sample.disambiguate(other, model=tmp_path / "model") == sample.disambiguate(other)


def test_an_unknown_label_is_refused_unless_it_is_the_users_own(sample, trained):
    examples = [(text, sense or "unsolved") for text, sense in EXAMPLES]
    with pytest.raises(wsd.InputError, match=r"examples.jsonl, example 9: .*'unsolved'.*--own-labels"):
        trained(examples)
    with pytest.raises(wsd.InputError, match="names 2 concepts"):
        trained([(text, sense or "tolerance") for text, sense in EXAMPLES], own_labels=True)
    model = trained(examples, own_labels=True)
    assert answers(sample, model) == [(text, sense or "unsolved") for text, sense in NEW]
    assert not sample.disambiguate(NEW[2][0], model=model, branches=["C", "G"]).mentions
    [explanation] = sample.explain(NEW[2][0], model=model)
    assert "unsolved" in explanation._repr_html_()
    mention = explanation.mention
    assert [it.score for it in mention.candidates] == sorted((it.score for it in mention.candidates), reverse=True)


def test_a_damaged_model_is_refused_or_still_gives_its_answers(sample, trained, tmp_path):
    whole, shuffled, refused = trained().read_bytes(), random.Random(0), 0
    cut = [whole[:length] for length in (0, 3, len(whole) // 2, len(whole) - 1)]
    places = [*shuffled.sample(range(len(whole)), 30), *shuffled.sample(range(len(whole) - 600, len(whole)), 60)]
    flipped = [whole[:at] + bytes([whole[at] ^ shuffled.randrange(1, 256)]) + whole[at + 1 :] for at in places]
    for content in (*cut, *flipped, b"text", b"\x80\x04N."):
        (tmp_path / "damaged").write_bytes(content)
        try:
            assert answers(sample, tmp_path / "damaged") == NEW
        except wsd.InputError as error:
            assert "damaged" in str(error)
            refused += 1
    assert refused > 40


@pytest.mark.parametrize("name", ["-", "model.gz"])
def test_a_name_that_could_not_be_opened_again_is_refused(sample_home, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(wsd.InputError, match="cannot be written"):
        wsd.train(write_examples(tmp_path / "examples.jsonl", EXAMPLES), output=name, home=sample_home)


def test_a_model_holds_no_pickle_and_no_text(trained):
    with zipfile.ZipFile(trained()) as archive:
        arrays = [np.load(archive.open(name), allow_pickle=False) for name in archive.namelist()]
    content = b"".join(array.tobytes() for array in arrays)
    assert b"cold" in content
    assert b"toddler" not in content


def test_a_later_format_is_named(sample, trained, tmp_path):
    arrays = dict(np.load(trained()))
    arrays["header"] = np.frombuffer(b'{"format": 99}', np.uint8)
    np.savez(tmp_path / "later.npz", **arrays)
    with pytest.raises(wsd.InputError, match="format 99"):
        answers(sample, tmp_path / "later.npz")
