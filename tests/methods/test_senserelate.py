import pytest

import wsd
from tests.support import write_mesh


@pytest.fixture
def tiny(home, tmp_path):
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml"))
    return wsd.Vocabulary()


def resolve(vocabulary, text, target="cold", **options):
    return vocabulary.disambiguate(text, target, method="senserelate", measure="path", **options).mentions[0]


def scores(mention):
    return {candidate.concept: candidate.score for candidate in mention.candidates}


def test_scores_are_means_weighted_by_distance_in_content_terms(tiny):
    # Flu is 1 term away. Snow is 3: "lasted" and "lung diseases" count once each, and stop words not at all.
    text = "After the flu, a cold lasted, as lung diseases do, until the snow."
    assert scores(resolve(tiny, text)) == pytest.approx(
        {"D3": (1 / 3 + 1 / 5 / 2 + 1 / 8 / 3) / 3, "D8": (1 / 8 + 1 / 6 / 2 + 1 / 3 / 3) / 3}
    )
    assert scores(resolve(tiny, text, weight=False))["D3"] == pytest.approx((1 / 3 + 1 / 5 + 1 / 8) / 3)
    assert scores(resolve(tiny, text, window=2))["D3"] == pytest.approx((1 / 3 + 1 / 5 / 2) / 2)
    with wsd.Vocabulary(engine="cypher") as live:
        assert resolve(live, text) == resolve(tiny, text)


def test_a_polysemous_neighbour_counts_by_its_best_sense(tiny):
    mention = resolve(tiny, "cold thing", "thing", candidates=["flu", "Snow"])
    assert scores(mention) == pytest.approx({"D4": 1 / 3, "D9": 1 / 3})
    assert (mention.concept, mention.reason) == (None, "tie")


def test_no_evidence_is_reported_and_a_forced_choice_goes_to_the_prior(tiny, tmp_path):
    assert resolve(tiny, "A cold, and a cold again.").reason == "no evidence"
    for counts, expected in [("D3\t1\nD8\t9\n", "D8"), ("D3\t4\nD8\t4\n", "D3")]:
        (tmp_path / "counts.tsv").write_text(counts)
        wsd.load_counts(tmp_path / "counts.tsv")
        assert resolve(wsd.Vocabulary(), "A cold.", abstain=False).concept == expected


def test_a_rival_does_not_win_because_a_candidate_is_missing(tiny):
    mention = resolve(tiny, "A cold and flu.", candidates=["D8", "D404"])
    assert mention.concept is None
    assert scores(mention) == {"D8": pytest.approx(1 / 8), "D404": None}


def test_all_words_and_spans(tiny):
    text = "Snow and cold weather."
    found = tiny.disambiguate(text, method="senserelate").mentions
    assert [(text[it.start : it.end], it.concept) for it in found] == [
        ("Snow", "D9"),
        ("cold", "D8"),
        ("weather", "D7"),
    ]
    documents = [wsd.Document(text, start=9, end=13), wsd.Document(""), wsd.Document(text, start=21, end=22)]
    results = list(tiny.disambiguate_all(documents, method="senserelate"))
    assert [[(it.concept, it.reason) for it in result.mentions] for result in results] == [
        [("D8", None)],
        [],
        [(None, "no candidate")],
    ]


def test_aggregators(tiny):
    text, near, far = "Flu, then a cold, then snow.", 1 / 3, 1 / 8
    found = {name: scores(resolve(tiny, text, aggregator=name))["D3"] for name in ("mean", "sum", "max", "owa")}
    first = 0.5**0.5
    assert found == pytest.approx(
        {"mean": (near + far) / 2, "sum": near + far, "max": near, "owa": first * near + (1 - first) * far}
    )
