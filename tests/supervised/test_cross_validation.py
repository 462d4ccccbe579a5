import json
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from tests.supervised.labelled import EXAMPLES, write_examples
from tests.support import refusal, run_wsd
from wsd import Document
from wsd.evaluation.accuracy import accuracy
from wsd.evaluation.cross_validation import cross_validate, folds
from wsd.evaluation.msh_wsd import read_msh_wsd
from wsd.evaluation.nlm_wsd import SUBSETS, read_nlm_wsd
from wsd.options import Learning
from wsd.supervised.published import log_likelihood


def validated(vocabulary, instances, **options):
    guesses = cross_validate(vocabulary.engine, instances, Learning(), **options)
    return accuracy(vocabulary.snapshot, instances, guesses, subsets=SUBSETS)


@given(st.lists(st.tuples(st.integers(0, 30), st.none() | st.integers(1, 30), st.integers(0, 2)), min_size=1))
def test_a_citation_is_never_on_both_sides(rows):
    documents, labels = [Document(f"text {text}", id) for text, id, _ in rows], np.array([it for *_, it in rows])
    fold = folds(documents, labels, np.random.default_rng(0))
    for name in ("text", "id"):
        pairs = {(getattr(it, name), number) for it, number in zip(documents, fold, strict=True) if getattr(it, name)}
        assert len(pairs) == len(dict(pairs))


def test_folds_are_even_in_each_sense():
    labels = np.repeat([0, 1], [80, 20])
    fold = folds([Document(str(number)) for number in range(100)], labels, np.random.default_rng(0))
    assert (np.bincount(fold[labels == 0]).tolist(), np.bincount(fold[labels == 1]).tolist()) == ([8] * 10, [2] * 10)


def test_log_likelihood_is_the_g_test():
    found = log_likelihood(np.array([1, 1, 2, 2]), np.array([7, 8, 7, 8]), np.array([10.0, 2, 3, 40]))
    expected = stats.chi2_contingency([[10, 2], [3, 40]], correction=False, lambda_="log-likelihood").statistic
    assert found == pytest.approx([expected] * 4)


def test_the_command_is_seeded_and_refuses_options_without_effect(sample_home, tmp_path):
    arguments = ("evaluate", "labelled", write_examples(tmp_path / "gold.jsonl", EXAMPLES), "--format", "json")
    report = json.loads(run_wsd(*arguments, "--method", "supervised", "--learner", "svm", home=sample_home).stdout)
    assert (report["accuracy"], report["options"]["learner"], report["options"]["seed"]) == (1, "svm", 0)
    assert "is for --method supervised" in refusal(*arguments, "--learner", "svm", home=sample_home)
    assert "labels were made from" in refusal("evaluate", "msh-wsd", tmp_path, "--features", "headings")


def test_nlm_wsd_beats_the_published_figures(mesh, data):
    scored = validated(mesh, read_nlm_wsd(data / "nlm-wsd"))
    subsets = {it.kind: it.accuracy for it in scored.subsets}
    assert scored.accuracy >= 0.88
    assert (subsets["Liu 22"] > 0.851, subsets["Joshi 28"] > 0.825, subsets["Leroy 15"] > 0.745) == (True,) * 3


def test_nothing_is_learnt_from_shuffled_labels(mesh, data):
    """It would be, if anything fitted had seen the test fold."""
    instances = [it for it in read_msh_wsd(data / "msh-wsd") if it.word in ("Ion", "Phosphorus", "TMJ", "veterinary")]
    shuffled = random.Random(0)
    instances = [it._replace(gold=shuffled.choice(it.document.candidates)) for it in instances]
    assert 0.4 < validated(mesh, instances).accuracy < 0.56
