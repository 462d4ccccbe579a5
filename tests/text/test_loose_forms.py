from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd.text.bags import bags_lacking_a_word, whole_bags
from wsd.text.formulas import Formulas
from wsd.text.synonyms import interchangeable
from wsd.text.tokens import tokenise


def bag(text):
    return whole_bags(tokenise([text]))[0]


@given(st.permutations(["Bleeds", "of the", "stomach", "type", "2"]))
def test_a_bag_ignores_order_endings_and_stop_words(words):
    assert bag(" ".join(words)) == bag("type 2 stomach bleeding") != bag("type 1 stomach bleeding")


def test_a_lone_letter_counts_though_it_may_be_a_stop_word():
    assert len({bag("hepatitis"), bag("hepatitis A"), bag("hepatitis B")}) == 3


def test_a_short_term_keeps_its_rare_word():
    texts = ["acute zorbl disease", "acute disease", *["acute pain", "heart disease"] * 3]
    text, bags = bags_lacking_a_word(tokenise(texts))
    assert set(text) == {0}
    assert set(bags) == {bag("acute zorbl"), bag("zorbl disease")}


@pytest.mark.parametrize(
    ("name", "formula"),
    [("Calcium", "Ca2"), ("Calcium Chloride", "CaCl2"), ("Carbon Dioxide", "CO2"), ("Ammonium Chloride", "NH4Cl")],
)
def test_formulas(name, formula):
    formulas = Formulas(["Calcium", "Carbon"], ["It has the atomic symbol Ca.", "An element with atomic symbol C,"])
    assert formula in formulas.of(name)
    assert not list(formulas.of("Calcium Channels"))


def test_words_that_tell_concepts_apart_are_no_synonyms():
    alike = [{(one, thing), (other, thing)} for one, other in (("zorbl", "quux"), ("left", "right")) for thing in "abc"]
    apart = [{(side, thing)} for side in ("left", "right") for thing in "de"]
    swaps = interchangeable(alike + apart, Counter())
    assert (swaps["zorbl"], swaps["left"]) == (["quux"], [])
