import csv
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wsd
from tests.support import refusal, run_wsd, write_mesh
from wsd.demo import SENTENCES
from wsd.formats.inputs import read_documents
from wsd.knowledge.profiles import ProfileCache
from wsd.text.abbreviations import find_definitions
from wsd.text.matching import match_terms
from wsd.text.tokens import tokenise

ILLNESS = "Her cold began with a sore throat and a cough, then sinusitis."
WEATHER = "In the cold, with snow and a freezing wind, the weather worsened."
COLD = ["Common Cold", "Cold Temperature"]
PIECES = st.sampled_from(
    ["cold", "MS", "ms", "multiple sclerosis", " (", ")", " ", ". ", "-", "20", "A ", "METHODS:", "CO(2)", "/"]
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("In small cell lung carcinoma (SCLC) we", [("SCLC", "small cell lung carcinoma")]),
        ("We used PCR (polymerase chain reaction).", [("PCR", "polymerase chain reaction")]),
        ("Given 5-fluorouracil (5-FU; 10 mg)", [("5-FU", "5-fluorouracil")]),
        ("Both open reading frames (ORFs, n = 2)", [("ORFs", "open reading frames")]),
        ("Asthma was frequent (Abbott, 2004), in rats (n = 5) and (MS) too.", []),
        ("Many studies. Some (MS) too.", []),
        ("Serum tumour necrosis factor-α (TNF-α) rose", [("TNF-α", "tumour necrosis factor-α")]),
        ("We stained α-smooth muscle actin (α-SMA).", [("α-SMA", "α-smooth muscle actin")]),
        ("On the Échelle Visuelle (EV) scale", [("EV", "Échelle Visuelle")]),
        ("Given angiotensin II (Ang II) daily", [("Ang II", "angiotensin II")]),
        ("By carbon tetrachloride (CCl(4)) in oil", [("CCl(4", "carbon tetrachloride")]),
        ("In cortisol-induced hypertension (CS-HT) we", [("CS", "cortisol"), ("HT", "hypertension")]),
        ("Both lamivudine and tenofovir (LAM/TFV)", [("LAM", "lamivudine"), ("TFV", "tenofovir")]),
        (
            "With antibody to hepatitis B surface antigen (anti-HBs)",
            [("anti-HBs", "antibody to hepatitis B surface antigen")],
        ),
    ],
)
def test_definitions(text, expected, sample):
    tokens = tokenise([text])
    found = find_definitions(tokens, match_terms(sample.snapshot.terms, tokens))

    def words(first, stop):
        return text[tokens.start[first] : tokens.end[stop - 1]]

    assert [(words(a, b), words(c, d)) for a, b, c, d, _ in zip(*found, strict=True)] == expected


@given(
    texts=st.lists(st.lists(PIECES | st.text(max_size=3), max_size=10).map("".join), max_size=3),
    target=st.sampled_from([(), "cold", ("MS", "sclerosis")]),
    method=st.sampled_from(["walk", "senserelate", "mrd", "2-mrd", "pagerank"]),
    adapt=st.booleans(),
)
def test_any_text_gives_sound_results_whatever_its_company(texts, target, method, adapt, sample):
    documents = [*texts, *(wsd.Document(text, start=0, end=1) for text in texts if text)]
    results = sample.disambiguate_all(documents, target, method=method, adapt=adapt)
    for document, result in zip(documents, results, strict=True):
        assert result.mentions == sample.disambiguate(document, target, method=method).mentions
        for mention in result.mentions:
            assert result.document.text[mention.start : mention.end] == mention.text
            assert 0 <= mention.confidence <= 1
            assert (mention.concept is None) == (mention.reason is not None)


@given(uses=st.lists(st.tuples(st.integers(0, 3), st.booleans()), max_size=4))
def test_a_missing_candidate_is_listed_under_its_own_mentions(uses, sample):
    documents = [
        wsd.Document("A cold. " * count, targets=("cold",), candidates=(*COLD, *[f"X{number}"] * lacks))
        for number, (count, lacks) in enumerate(uses)
    ]
    for number, ((count, lacks), result) in enumerate(zip(uses, sample.disambiguate_all(documents), strict=True)):
        listed = [[it.concept for it in mention.candidates if it.name is None] for mention in result.mentions]
        assert listed == [[f"X{number}"] * lacks] * count


def test_a_profile_computed_on_demand_equals_the_stored_one(sample):
    knowledge = sample.snapshot.knowledge
    bare = knowledge._replace(
        profiles=knowledge.profiles._replace(
            offsets=knowledge.profiles.offsets * 0, packed=knowledge.profiles.packed[:0]
        )
    )
    documents = list(read_documents([SENTENCES]))
    other = wsd.Vocabulary(sample.home)
    other.snapshot.knowledge = bare
    assert len(ProfileCache(bare).runs(sample.rows(["Asthma"])).fresh)
    assert list(other.disambiguate_all(documents)) == list(sample.disambiguate_all(documents))


def test_a_rehearsal_leaves_nothing_to_compile(sample_home):
    script = f"""
import numba.core.registry, gc, wsd, wsd.rehearsal
def signatures():
    return sum(len(it.signatures) for it in gc.get_objects() if isinstance(it, numba.core.registry.CPUDispatcher))
wsd.rehearsal.rehearse()
before = signatures()
vocabulary = wsd.Vocabulary({str(sample_home.folder)!r})
vocabulary.disambiguate({ILLNESS!r}), vocabulary.disambiguate({ILLNESS!r}, "cold")
vocabulary.similarity("mice", "asthma")
assert signatures() == before > 0
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_users_senses_and_terms_to_ignore(sample_home, tmp_path):
    (tmp_path / "senses.csv").write_text("word,concept\nthe sniffles,D003139\ncold,Asthma | Cold Temperature\n")
    (tmp_path / "ignore.txt").write_text("\ufeffcoughs\r\n\r\n")
    arguments = (
        "disambiguate",
        "--senses",
        tmp_path / "senses.csv",
        "--ignore",
        tmp_path / "ignore.txt",
        "--no-abstain",
    )
    done = run_wsd(*arguments, "--text", "A cold, a cough and the sniffles.", "--format", "jsonl", home=sample_home)
    found = {it["text"]: {c["name"] for c in it["candidates"]} for it in json.loads(done.stdout)["mentions"]}
    assert found == {"cold": {"Asthma", "Cold Temperature"}, "the sniffles": {"Common Cold"}}
    (tmp_path / "senses.csv").write_text("cold,xyzzy\n")
    assert "xyzzy" in refusal(*arguments, "--text", "cold", home=sample_home)


def test_a_row_for_each_document(sample_home):
    texts = [ILLNESS, "Multiple sclerosis (MS), unlike mass spectrometry (MS).", "It took 20 ms.", "Cold."]
    lines = "".join(json.dumps({"id": number, "text": text}) + "\n" for number, text in enumerate(texts))
    arguments = ("disambiguate", "--per", "document", "--format", "csv")
    done = run_wsd(*arguments, "--target", "cold", "--target", "MS", stdin=lines, home=sample_home)
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert [row["verdict"] for row in rows] == [
        "sense",
        "absent",
        "absent",
        "mixed",
        "absent",
        "other",
        "unsure",
        "absent",
    ]
    assert rows[0]["name"] == "Common Cold"
    assert "--target" in refusal(*arguments, stdin=lines, home=sample_home)


def test_senserelates_options_choose_it(sample):
    assert sample.disambiguate(ILLNESS, window=5) == sample.disambiguate(ILLNESS, window=5, method="senserelate")
    with pytest.raises(wsd.InputError, match="--window is an option of --method senserelate"):
        sample.disambiguate(ILLNESS, window=5, method="walk")


def test_adapting_learns_words_that_the_vocabulary_lacks(sample):
    texts = [
        f"{sentence} {n}."
        for sentence in (ILLNESS.replace("cold", "cold zorbl"), WEATHER.replace("cold", "cold quux"))
        for n in range(15)
    ]
    texts += ["Cold zorbl.", "Cold quux."]

    def leads_of_the_illness(adapt):
        results = list(sample.disambiguate_all(texts, "cold", candidates=COLD, adapt=adapt, abstain=False))
        scores = [{it.name: it.score for it in result.mentions[0].candidates} for result in results[-2:]]
        return [it["Common Cold"] - it["Cold Temperature"] for it in scores]

    (before, same), (with_zorbl, with_quux) = leads_of_the_illness(False), leads_of_the_illness(True)
    assert before == same
    assert with_quux < before < with_zorbl
    assert with_zorbl - with_quux > 1
    *_, (_, [explanation]) = sample.explain_all(texts, "cold", adapt=True, clues=None)
    for candidate in explanation.candidates:
        assert sum(clue.contribution for clue in candidate.clues) == pytest.approx(candidate.score, abs=1e-3)


def test_a_corpus_is_kept_in_the_graph_for_later_runs(home, tmp_path):
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml"))
    texts = ["The common cold (CMC) brings zorbl and sneezing."] * 20 + ["Cold temperature means quux and ice."] * 20
    (tmp_path / "corpus.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    assert "D3" not in [concept.id for concept, _ in wsd.Vocabulary().proposals("CMC")]
    assert "1 abbreviations" in str(wsd.load_corpus(tmp_path / "corpus.jsonl"))
    wsd.refresh(home=tmp_path / "colleague")
    vocabulary = wsd.Vocabulary(tmp_path / "colleague")
    found = [
        vocabulary.disambiguate(f"A cold with {word}.", "cold", candidates=COLD, abstain=False)
        for word in ("zorbl", "quux")
    ]
    assert [result.mentions[0].concept for result in found] == ["D3", "D8"]
    assert vocabulary.disambiguate("He has CMC and flu.", "CMC", abstain=False).mentions[0].concept == "D3"
    assert vocabulary["D3"].ic_corpus < vocabulary["D4"].ic_corpus
