import html
from itertools import pairwise

import pytest

from tests.support import json_lines, run_wsd
from wsd.demo import SENTENCES
from wsd.formats.inputs import read_documents
from wsd.options import MEASURE_NAMES, METHOD_NAMES

TEXT = "It attenuates tolerance to the analgesic effect of morphine in mice with skin cancer."
# The others need more than the sample has, and are explained where they are tested.
SETTINGS = [{"method": it} for it in METHOD_NAMES if it not in ("supervised", "aec", "semantic-types", "closest-sense")]
SETTINGS += [{"method": "senserelate", "measure": measure} for measure in MEASURE_NAMES]


@pytest.mark.parametrize("options", SETTINGS, ids=str)
@pytest.mark.parametrize("clues", [1, None])
def test_clues_add_up_to_the_scores_and_routes_follow_edges(options, clues, sample):
    edges = sample.query("MATCH (a:Concept)-[r]->(b) RETURN a.id, type(r), b.id").itertuples(index=False, name=None)
    edges, documents, steps = set(edges), [TEXT, *read_documents([SENTENCES])], 0
    explained = sample.explain_all(documents, clues=clues, **options)
    for (result, explanations), plain in zip(explained, sample.disambiguate_all(documents, **options), strict=True):
        assert [it.mention for it in explanations] == result.mentions == plain.mentions
        for candidate in (candidate for it in explanations for candidate in it.candidates):
            assert sum(clue.contribution for clue in candidate.clues) == pytest.approx(candidate.score, abs=1e-3)
            for clue in candidate.clues:
                assert clue.text == ("" if clue.start is None else result.document.text[clue.start : clue.end])
                if clue.route:
                    assert (clue.route[0].concept, clue.route[-1].concept) == (candidate.concept, clue.concept)
                for before, step in pairwise(clue.route):
                    assert (before.concept, step.relation, step.concept)[:: 1 if step.forward else -1] in edges
                    steps += 1
    assert steps or options["method"] not in ("walk", "senserelate")


def test_a_clue_holds_the_facts_of_its_pair(sample):
    [explanation] = sample.explain(TEXT, "tolerance", method="senserelate", measure="path")
    for candidate in explanation.candidates:
        assert {clue.text for clue in candidate.clues} == {"analgesic", "morphine", "mice", "skin cancer"}
        for clue in candidate.clues:
            found = sample.path(candidate.concept, clue.concept)
            assert (len(clue.route), clue.lcs, clue.ic) == (
                found.length,
                found.lcs_by_depth.id,
                sample[clue.concept].ic_sanchez,
            )


def test_the_command_and_notebook_views(sample, sample_home):
    arguments = ("explain", "--text", TEXT, "--target", "tolerance", "--method", "senserelate")
    assert "Skin Neoplasms" in run_wsd(*arguments, home=sample_home).stdout
    [line] = json_lines(run_wsd(*arguments, "--format", "jsonl", "--clues", "2", home=sample_home).stdout)
    assert [clue["kind"] for clue in line["candidates"][0]["clues"]] == ["similar term", "similar term", "2 more"]
    text, candidates = f"<script>x</script> {TEXT}", ["D004361", "<script>"]
    for shown in (
        sample.disambiguate(text, "tolerance", candidates=candidates),
        *sample.explain(text, "tolerance", candidates=candidates),
    ):
        assert "<script>" not in shown._repr_html_()
        assert "<script>" in html.unescape(shown._repr_html_())
