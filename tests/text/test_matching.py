import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd.text.matching import match_terms
from wsd.text.term_index import index_terms
from wsd.text.tokens import known_words, tokenise

TERMS = [
    "Skin", "Cancer", "Cancer, Skin", "Liver Abscess", "Crohn Disease", "Diarrhea", "Interferon-gamma", "AIDS",
    "WHO", "Organizations", "Quality of Life", "E coli", "IL-2", "CD", "Sjogren Syndrome", "Tumor", "Mice", "MRI",
    "Mole (Rodent)", "Edema", "Psychosis", "Viruses",
]  # fmt: skip
INDEX = index_terms(TERMS, [[term] for term in TERMS])


def found(text):
    tokens = tokenise([text])
    matches = match_terms(INDEX, tokens)
    concepts = matches.senses.concept[matches.senses.offsets[:-1]]
    return [
        (text[tokens.start[first] : tokens.end[stop - 1]], TERMS[concept])
        for first, stop, concept in zip(matches.first, matches.stop, concepts, strict=True)
    ]


@pytest.mark.parametrize(
    ("written", "term"),
    [
        ("skin cancers", "Cancer, Skin"),
        ("skin-cancer", "Cancer, Skin"),
        ("skin_cancer", "Cancer, Skin"),
        ("skin\r\ncancer", "Cancer, Skin"),
        ("skin\u00a0can\u00adcer", "Cancer, Skin"),
        ("liver abscesses", "Liver Abscess"),
        ("Crohn’s disease", "Crohn Disease"),
        ("diarrhoea", "Diarrhea"),
        ("oedema", "Edema"),
        ("tumours", "Tumor"),
        ("psychoses", "Psychosis"),
        ("virus", "Viruses"),
        ("mouse", "Mice"),
        ("interferon-γ", "Interferon-gamma"),
        ("interferonγ", "Interferon-gamma"),
        ("quality of life", "Quality of Life"),
        ("E. coli", "E coli"),
        ("IL2", "IL-2"),
        ("MRIs", "MRI"),
        ("WHO", "WHO"),
        ("moles", "Mole (Rodent)"),
        (unicodedata.normalize("NFD", "Sjögren's syndrome"), "Sjogren Syndrome"),
    ],
)
def test_written_forms(written, term):
    assert found(f"𝛼 Maß: we saw {written} there.") == [(written, term)]


@pytest.mark.parametrize(
    "text", ["It aids those who file.", "An AID.", "The organs.", "Some CD4 rose.", "THOSE WHO CAME"]
)
def test_look_alikes_do_not_match(text):
    assert found(text) == []


@pytest.mark.parametrize("between", [". ", ", ", "\n\n", " - ", "; ", " ("])
def test_terms_do_not_cross_punctuation(between):
    assert [term for _, term in found(f"skin{between}Cancer{between}skin")] == ["Skin", "Cancer", "Skin"]


@pytest.mark.parametrize("text", ["SKIN CANCER IN AIDS", "skin cancer in aids"])
def test_text_in_one_case_still_matches(text):
    assert [term for _, term in found(text)] == ["Cancer, Skin", "AIDS"]


@given(st.lists(st.lists(st.sampled_from([*TERMS, " ", "'s"]) | st.text(max_size=4)).map("".join), max_size=4))
def test_a_text_tokenises_and_matches_alike_alone_and_among_others(texts):
    together = tokenise(texts)
    matched = match_terms(INDEX, together).first
    for text, shift, (first, stop) in zip(texts, together.text_offsets, pairwise(together.offsets), strict=False):
        alone = tokenise([text])
        assert (together.start[first:stop] - shift).tolist() == alone.start.tolist()
        for column in ("gap", "flags", "key"):
            assert getattr(together, column)[first:stop].tolist() == getattr(alone, column).tolist()
        assert [at - first for at in matched if first <= at < stop] == match_terms(INDEX, alone).first.tolist()
        assert all(0 <= start < end <= len(text) for start, end in zip(alone.start, alone.end, strict=True))


@given(
    st.lists(st.sampled_from(["Tumours", "MRIs", "β", "the", "CD4", " ", "-", "."]) | st.text(max_size=4)).map("".join)
)
def test_words_known_beforehand_change_no_token(text):
    known = known_words(["Tumours and MRIs, the CD4 β", text[::2]])
    for one, other in zip(tokenise([text], ["CD"]), tokenise([text], ["CD"], known), strict=True):
        assert one.tolist() == other.tolist()


def test_a_subscript_in_brackets_is_joined_to_its_symbol_and_a_reference_is_not():
    assert found("IL(2) and cancer(2) skin, MRI(12) of skin") == [
        ("IL(2", "IL-2"),
        ("cancer", "Cancer"),
        ("skin", "Skin"),
        ("MRI", "MRI"),
        ("skin", "Skin"),
    ]
