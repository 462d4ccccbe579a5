from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wsd
from tests.supervised.labelled import EXAMPLES, ILLNESS, NEW, WEATHER, answers, write_examples
from wsd.formats.contexts import marked_context, unmarked
from wsd.options import LEARNER_NAMES
from wsd.supervised.passages import passage_key

ENCODER = "Xenova/all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def model(sample_home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    wsd.train(write_examples(folder / "examples.jsonl", EXAMPLES), output=folder / "model", home=sample_home)
    return folder / "model"


def test_other_words_are_left_to_the_method(sample, model):
    text = "Asthma, a cough and MS with optic neuritis. The pipes burst in bitter cold, under sleet. Snow fell."
    for method in ("walk", "senserelate"):
        plain, helped = (sample.disambiguate(text, method=method, model=it).mentions for it in (None, model))
        assert [it for it in helped if it.text != "cold"] == [it for it in plain if it.text != "cold"]
        assert [it.concept for it in helped if it.text == "cold"] == [WEATHER]


def test_one_example_a_sense_keeps_what_the_vocabulary_knows(sample, trained):
    known = [("A cold with sinusitis and a cough.", ILLNESS), ("Snow, wind and frostbite in the cold.", WEATHER)]
    assert answers(sample, trained([EXAMPLES[0], EXAMPLES[4]]), known) == known


def test_a_word_outside_the_vocabulary_is_found(sample, trained, tmp_path):
    examples = [(text.replace("cold", "chill"), sense) for text, sense in EXAMPLES]
    model = trained(write_examples(tmp_path / "chill.jsonl", examples, "chill"))
    mentions = sample.disambiguate("Asthma. Lozenges eased the toddler and her chills. Mice.", model=model).mentions
    assert [it.name for it in mentions] == ["Asthma", "Common Cold", "Mice"]
    assert not sample.disambiguate("Her chills.", model=model, ignore=["chill"]).mentions


def test_the_users_candidates_filters_and_forced_choice_hold(sample, model):
    assert answers(sample, model, NEW[:2], candidates=[WEATHER], abstain=False) == [(it, WEATHER) for it, _ in NEW[:2]]
    unseen = {"candidates": [ILLNESS, "asthma"]}
    assert answers(sample, model, **unseen) == answers(sample, None, **unseen)
    assert [sense for _, sense in answers(sample, model, branches=["C"])] == [ILLNESS, None, None]
    assert None not in dict(answers(sample, model, NEW + EXAMPLES, abstain=False)).values()


@pytest.mark.parametrize("learner", LEARNER_NAMES)
def test_clues_add_up_to_the_score(sample, trained, learner):
    text = "Unrelated words here. " * 300 + NEW[0][0]
    [explanation] = sample.explain(text, "cold", model=trained(learner=learner), clues=None)
    for candidate in explanation.candidates:
        assert sum(clue.contribution for clue in candidate.clues) == pytest.approx(candidate.score, abs=1e-3)
    assert {"toddler", "Lozenges"} <= {clue.text for clue in explanation.candidates[0].clues if clue.contribution > 0}


@given(
    st.lists(st.lists(st.sampled_from([*"cold Colds snow the . ( - é".split(), " ", "\n\n"]), max_size=12), max_size=4)
)
@settings(max_examples=30)
def test_a_result_does_not_depend_on_its_batch(sample, model, pieces):
    texts = [" ".join(some) for some in pieces]
    together = [result.mentions for result in sample.disambiguate_all(texts, model=model)]
    assert together == [sample.disambiguate(text, model=model).mentions for text in texts]


@pytest.mark.parametrize("learner", ["ridge", "svm"])
def test_examples_with_next_to_no_text_can_be_learnt(sample, trained, tmp_path, learner):
    for word, texts in (("+", ["+", "a +", " + "]), ("cold", ["cold", "cold.", "(cold"])):
        examples = list(zip(texts, (ILLNESS, WEATHER, None), strict=True))
        model = trained(write_examples(tmp_path / "tiny.jsonl", examples, word), learner=learner)
        [mention] = sample.disambiguate(wsd.Document(f"{word} new", start=0, end=len(word)), model=model).mentions
        assert {it.concept for it in mention.candidates} == {ILLNESS, WEATHER}


@given(st.text("ab[] \n", max_size=300), st.text("ab[] \n", max_size=300))
def test_a_context_gives_back_its_mention_and_passage(before, after):
    text, start = f"{before}cold{after}", len(before)
    context, first, stop = unmarked(marked_context(text, start, start + 4))
    assert context[first:stop] == "cold"
    assert passage_key(context, first, stop) == passage_key(text, start, start + 4)


def test_headings_are_features_when_asked_for(sample, trained, tmp_path):
    line = '{"text": "Case %d had a cold.", "start": 13, "end": 17, "concept": "%s", "headings": ["%s"]}\n'
    cases = [(ILLNESS, "Nurseries"), (WEATHER, "Glaciers")] * 3
    (tmp_path / "cases.jsonl").write_text("".join(line % (number, *case) for number, case in enumerate(cases)))
    model = trained(tmp_path / "cases.jsonl", features=["headings"])
    documents = [wsd.Document("A cold.", headings=(heading,)) for _, heading in cases[:2]]
    assert [it.mentions[0].concept for it in sample.disambiguate_all(documents, model=model)] == [ILLNESS, WEATHER]


def test_a_model_of_format_1_opens_and_outlives_its_vocabulary(sample, mesh):
    for vocabulary in (sample, mesh):
        assert answers(vocabulary, Path(__file__).with_name("format-1.model")) == NEW


def test_an_encoder_carries_over_to_words_that_no_example_held(sample, trained, tmp_path):
    unheard = [
        ("Sniffles, honey, handkerchiefs: cold.", ILLNESS),
        ("Blizzards, frost, glaciers: cold.", WEATHER),
        ("Police, murder, suspects: cold.", None),
    ]
    assert answers(sample, trained(features=["linguistic"]), unheard) != unheard
    assert answers(sample, trained(features=["linguistic"], encoder=ENCODER), unheard) == unheard
    with pytest.raises(wsd.InputError, match=r"no tokenizer\.json"):
        trained(encoder=str(tmp_path))
