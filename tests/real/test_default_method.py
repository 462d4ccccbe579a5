"""The default method on MeSH 2014. The sentences, and those of hard_cases.jsonl, are model-labelled."""

import json
import random
from pathlib import Path

import pytest

import wsd
from benchmarks.accuracy import scored
from benchmarks.datasets import msh_wsd, skewed
from tests.support import json_lines, run_wsd
from wsd.evaluation.instances import without_candidates
from wsd.knowledge import KINDS

CASES = json_lines(Path(__file__).with_name("hard_cases.jsonl").read_text(encoding="utf-8"))
MS = ["Multiple Sclerosis", "Mass Spectrometry"]


@pytest.fixture(scope="module")
def tuning(data):
    return msh_wsd(data)["tune"]


def senses(vocabulary, text, *arguments, **options):
    return [(it.text, it.name or it.reason) for it in vocabulary.disambiguate(text, *arguments, **options).mentions]


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_hard_cases(case, mesh):
    expect = case["expect"]
    found = {(it.start, it.end): it.concept for it in mesh.disambiguate(case["text"]).mentions}
    concept = found.get((expect["start"], expect["end"]))
    assert concept == expect["is"] if "is" in expect else concept != expect["is_not"]


@pytest.mark.parametrize(
    ("text", "target", "expected"),
    [
        ("Her cold began with a sore throat, sneezing and a cough.", "cold", "Common Cold"),
        ("Rats kept in the cold raised their thermogenesis in winter.", "cold", "Cold Temperature"),
        ("Vitamin C does not prevent the common cold.", "cold", "Common Cold"),
        ("Relapsing MS was treated with interferon beta.", "MS", "Multiple Sclerosis"),
        ("Peptides were identified by MS after liquid chromatography.", "MS", "Mass Spectrometry"),
        ("PEPTIDES WERE IDENTIFIED BY MS AFTER LIQUID CHROMATOGRAPHY.", "MS", "Mass Spectrometry"),
        ("FISH with centromere probes showed a trisomy.", "FISH", "In Situ Hybridization, Fluorescence"),
        ("They ate fish such as salmon and trout.", "fish", "Fishes"),
        ("Children with high blood lead had been poisoned by paint.", "lead", "Lead"),
        ("These findings lead us to a new view.", "lead", "used as a verb"),
        ("Such changes lead to a delay.", "lead", "used as a verb"),
        ("The household income variable (HIV) was capped.", "HIV", "no candidate"),
    ],
)
def test_a_word_with_no_senses_given(text, target, expected, mesh):
    assert senses(mesh, text, target) == [(target, expected)]


@pytest.mark.parametrize(
    ("text", "span", "expected"),
    [
        ("Her cold began with a cough.", "cold", "Common Cold"),
        ("I have a cold and a sore throat.", "cold", "Common Cold"),
        ("She has a cold.", "cold", "Common Cold"),
        ("Rats were exposed to cold for two hours.", "cold", "Cold Temperature"),
        ("A mole on her skin was removed.", "mole", "Nevus"),
        ("The mole digs tunnels underground.", "mole", "Moles"),
        ("The burn left a scar.", "scar", "Cicatrix"),
        ("Rats drank water with CaCl(2) for a week.", "CaCl(2)", "Calcium Chloride"),
        ("Isoniazid-induced hepatitis was seen after isoniazid.", "hepatitis", "Drug-Induced Liver Injury"),
        ("Haloperidol-induced weight gain in first-episode psychosis.", "psychosis", "Psychotic Disorders"),
        ("Amphetamine-induced psychosis resolved.", "psychosis", "Psychoses, Substance-Induced"),
        ("Travellers caught hepatitis from shellfish.", "hepatitis", "Hepatitis"),
        ("It was cold outside and snowing.", "cold", "Cold Temperature"),
        ("He has type 2 diabetes and takes insulin.", "type 2 diabetes", "Diabetes Mellitus, Type 2"),
        ("Alcohol had caused damage to the liver and ascites.", "damage to the liver", "Liver Diseases"),
        ("Cisplatin nephrotoxicity raised serum creatinine.", "nephrotoxicity", "Kidney Diseases"),
        ("H. pylori causes gastritis.", "H. pylori", "Helicobacter pylori"),
        ("Serum K+ and Ca2+ were low, so KCl was given.", "K", "Potassium"),
        ("Serum K+ and Ca2+ were low, so KCl was given.", "KCl", "Potassium Chloride"),
    ],
)
def test_short_sentences_with_and_without_a_target(text, span, expected, mesh):
    assert (span, expected) in senses(mesh, text)
    assert senses(mesh, text, span) == [(span, expected)]


@pytest.mark.parametrize(
    ("text", "target", "expected"),
    [
        ("Lymphoma was treated with cyclophosphamide (CTX). CTX caused cystitis.", "CTX", "Cyclophosphamide"),
        ("We gave cladribine (2-CdA). CdA was tolerated.", "CdA", "Cladribine"),
        ("Midazolan (MZ) was given. MZ sedates as midazolam should.", "MZ", "Midazolam"),
        ("In heparin-induced thrombocytopenia (HIT) platelets fall. HIT is rare.", "HIT", "Thrombocytopenia"),
    ],
)
def test_definitions_that_are_not_exact(text, target, expected, mesh):
    assert senses(mesh, text, target)[-1] == (target, expected)


@pytest.mark.parametrize("name", ["Morphine", "Xanthine", "Phenol"])
def test_a_compound_needs_no_context_to_beat_the_class_that_is_its_plural(name, mesh):
    assert senses(mesh, name.lower()) == [(name.lower(), name)]
    assert senses(mesh, f"{name}s") != [(f"{name}s", name)]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Asthma", "an illness"),
        ("Schizophrenia", "an illness"),
        ("Escherichia coli", "a microbe"),
        ("Glycine", "a substance"),
        ("Trypsin", "a protein"),
        ("Liver", "a part of the body"),
        ("Appendectomy", "a treatment"),
        ("Oregon", "a place"),
    ],
)
def test_kinds_come_from_the_names_above_a_concept(name, kind, mesh):
    assert list(KINDS)[mesh.snapshot.kinds.kind[mesh.rows([name])[0]]] == kind


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("The storm did much damage to the hospital.", "damage"),
        ("Patients were in a poor state after the fall.", "state"),
        ("Rats were kept at extreme temperatures.", "extreme"),
        ("Our analysis shows that asthma is common.", "analysis"),
    ],
)
def test_an_everyday_word_is_not_linked_to_a_term_that_merely_holds_it(text, word, mesh):
    assert word not in dict(senses(mesh, text))


def test_the_number_in_a_name_makes_no_unit(mesh):
    assert senses(mesh, "The HIV-1 tat gene drives viral transcription.", "tat") != [("tat", "used as a unit")]
    assert senses(mesh, "The pulse lasted 10-20 ms.", "ms", candidates=MS) == [("ms", "used as a unit")]


def test_given_senses_may_all_be_wrong(mesh):
    assert senses(mesh, "The pulse lasted 20 ms.", "MS", candidates=MS) == [("ms", "used as a unit")]
    [(_, forced)] = senses(mesh, "The pulse lasted 20 ms.", "MS", candidates=MS, abstain=False)
    assert forced in MS
    assert senses(mesh, "We saw 20 MS patients with relapses.", "MS", candidates=MS) == [("MS", MS[0])]


def test_a_missing_candidate_does_not_hand_its_rival_the_win(mesh):
    text, candidates = "Peptides were identified by MS after chromatography.", ["Multiple Sclerosis", "C9999999"]
    [mention] = mesh.disambiguate(text, "MS", candidates=candidates).mentions
    assert (mention.concept, mention.candidates[-1].score) == (None, None)


def test_a_later_definition_takes_over(mesh):
    text = "MS clinics. Multiple sclerosis (MS) is common, and MS disables. By mass spectrometry (MS), MS peaks rose."
    assert [name for _, name in senses(mesh, text, "MS")] == [MS[0]] * 3 + [MS[1]] * 2


def test_section_headings_are_not_mentions(mesh):
    found = senses(mesh, "BACKGROUND: Asthma is common. MATERIALS AND METHODS: We studied rats. AIDS: a review.")
    assert [text for text, _ in found if text.isupper()] == ["AIDS"]


def test_branches_filter_after_the_choice(mesh):
    text = "Rats kept in the cold raised their thermogenesis, and got pneumonia in winter."
    assert (
        senses(mesh, text, branches=["C"])
        == senses(mesh, text, branches=["Lung Diseases"])
        == [("pneumonia", "Pneumonia")]
    )
    assert senses(mesh, text, "cold", branches=["c02"]) == [("cold", "the sense is filtered out")]
    assert senses(mesh, text, "cold", branches=["C02"], abstain=False) == [("cold", "Common Cold")]
    assert senses(mesh, "He had infectious mononucleosis.", branches=["Neoplasms"]) == []


def test_a_documents_result_does_not_depend_on_its_batch(mesh, tuning):
    chosen = random.Random(0).sample(tuning, 30)
    documents = [wsd.Document(""), wsd.Document("(MS", start=0, end=1), *(it.document for it in chosen[:10])]
    documents += [it.document for it in without_candidates(chosen[10:20])]
    documents += [wsd.Document(it.document.text) for it in chosen[20:]]
    documents.append(wsd.Document(" ".join(it.document.text for it in chosen)))
    random.Random(1).shuffle(documents)
    for document, result in zip(documents, mesh.disambiguate_all(documents), strict=True):
        assert mesh.disambiguate(document).mentions == result.mentions


@pytest.mark.parametrize("pair", [("It was due to", "Isoniazid and hepatitis"), ("Hepatitis, isoniazid", "Induced")])
def test_no_phrase_runs_from_one_document_into_the_next(pair, mesh):
    assert [it.mentions for it in mesh.disambiguate_all(pair)] == [mesh.disambiguate(it).mentions for it in pair]


def test_msh_wsd_with_senses_given(mesh_home, data):
    report = json.loads(run_wsd("evaluate", "msh-wsd", data / "msh-wsd", "--format", "json", home=mesh_home).stdout)
    assert report["accuracy"] >= 0.9
    assert report["calibration_error"] <= 0.05


def test_tuning_words_with_no_senses_given(mesh, tuning):
    assert scored(mesh, without_candidates(tuning)).accuracy >= 0.7


@pytest.mark.parametrize("rare_share", [1, 1 / 9, 0])
def test_adapting_helps_however_skewed_the_senses_are(rare_share, mesh, tuning):
    instances = skewed(tuning, rare_share)
    assert scored(mesh, instances, abstain=False, adapt=True).accuracy > scored(mesh, instances, abstain=False).accuracy
