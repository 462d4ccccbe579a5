import json

import pytest

import wsd
from tests.support import TINY, refusal, run_wsd, write_mesh

NOTES = [
    wsd.Document("A cold, then flu and pneumonia.", "a"),
    wsd.Document("Snow and cold weather. More cold.", "b'}) DETACH DELETE n //"),
    wsd.Document("Flu and pneumonia in the snow.", 3),
]


def save(vocabulary, name, documents, target=(), **options):
    vocabulary.collections.save(name, vocabulary.disambiguate_all(documents, target, method="senserelate"), **options)


def answer(vocabulary, columns, *arguments, **named):
    return vocabulary.query(*arguments, **named)[columns].to_numpy().tolist()


def test_saving_is_idempotent_and_leaves_the_snapshot_current(tiny, cypher):
    for _ in range(2):
        save(wsd.Vocabulary(), "notes", NOTES)
        assert tiny.collections.summaries() == [("notes", 3, 10, 0)]
    assert cypher("MATCH (d:WsdDocument) RETURN count(d.text) AS texts") == [{"texts": 0}]
    save(wsd.Vocabulary(), "notes", NOTES[:1], "cold", with_text=True)
    assert tiny.collections.summaries() == [("notes", 3, 10, 0)]
    assert cypher("MATCH (d:WsdDocument {id: 'a'}) RETURN d.text AS text") == [{"text": NOTES[0].text}]
    save(tiny, "notes", [wsd.Document("Only flu.", "a")], "flu")
    assert tiny.collections.summaries() == [("notes", 3, 8, 0)]
    assert cypher("MATCH (d:WsdDocument) RETURN count(d.text) AS texts") == [{"texts": 0}]


def test_no_text_overwrites_another(tiny):
    save(tiny, "notes", ["Snow."])
    save(tiny, "notes", ["Flu."])
    assert tiny.collections.summaries() == [("notes", 2, 2, 0)]
    with pytest.raises(wsd.InputError, match="Two different texts"):
        save(tiny, "notes", [wsd.Document("Snow.", "x"), wsd.Document("Flu.", "x")])


def test_queries_on_documents(tiny):
    save(tiny, "notes", NOTES)
    save(tiny, "other", [wsd.Document("Flu.", "z")])
    assert answer(tiny, "document", "documents-under", "Infections") == ["a", "3", "z"]
    assert answer(tiny, "document", "documents-under", "Infections", "other") == ["z"]
    assert answer(tiny, ["concept", "mentions", "documents"], "sense-split", "Cold") == [["D8", 2, 1], ["D3", 1, 1]]
    assert answer(tiny, ["concept", "documents"], "co-occurring", "flu") == [["D6", 2], ["D3", 1], ["D9", 1]]
    assert answer(tiny, ["first", "second_name", "documents"], "co-occurring-pairs", limit=1) == [
        ["D4", "Pneumonia", 2]
    ]
    confidences = answer(tiny, "confidence", "least-sure", "notes")
    assert confidences == sorted(
        it.confidence for result in tiny.disambiguate_all(NOTES, method="senserelate") for it in result.mentions
    )
    with pytest.raises(wsd.InputError, match="no collection"):
        tiny.query("least-sure", "misspelt")


def test_collections_outlive_a_vocabulary_and_report_what_has_gone(tiny, tmp_path):
    save(tiny, "notes", NOTES)
    report = wsd.load_mesh(write_mesh(tmp_path / "desc.xml", TINY[:-1]), replace=True)
    assert "'notes' has 2 mentions whose concept has gone" in str(report)
    assert tiny.collections.summaries() == [("notes", 3, 10, 2)]
    assert answer(tiny, ["name", "mentions"], "orphaned-mentions") == [["Snow", 2]]
    assert answer(tiny, "document", "documents-under", "Infections") == ["a", "3"]


def test_the_commands(tiny, cypher):
    save(tiny, "kept", NOTES)
    done = run_wsd("disambiguate", "--text", "Pneumonia.", "--save", "=mine", "--format", "jsonl", "--engine", "cypher")
    assert json.loads(done.stdout)["mentions"][0]["concept"] == "D6"
    assert run_wsd("collections", "list", "--format", "csv").stdout.splitlines()[1:] == ["'=mine,1,1,0", "kept,3,10,0"]
    run_wsd("collections", "drop", "=mine")
    assert "no collection" in refusal("collections", "drop", "=mine")
    assert cypher("RETURN COUNT { (:WsdMention) } AS mentions, COUNT { (:WsdDocument) } AS documents") == [
        {"mentions": 10, "documents": 3}
    ]
