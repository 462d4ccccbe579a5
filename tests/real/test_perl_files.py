"""The files of UMLS::SenseRelate and UMLS::Similarity, and the other gold sets."""

import re

import pytest

from loader.counts import read_counts
from wsd.evaluation.nlm_wsd import read_nlm_wsd
from wsd.evaluation.ratings import agreement, read_ratings
from wsd.formats.inputs import read_documents
from wsd.formats.word_lists import read_stoplist
from wsd.formats.word_pairs import count_pairs
from wsd.options import Comparison


def test_every_senserelate_file_is_read(data, mesh):
    paths = sorted((data / "native/senserelate").iterdir())
    assert len(paths) == 6
    for path in paths:
        heads = re.findall(r"<(?:head|Target)\b[^>]*>([^<]*)", path.read_text())
        documents = list(read_documents([path]))
        assert [it.text[it.start : it.end].lower() for it in documents if it.start is not None] == list(
            map(str.lower, heads)
        )
        assert len(documents) == (len(heads) or 3)
        assert not any(re.search("</?[a-zA-Z]+>", document.text) for document in documents)
        assert all(result.mentions for result in mesh.disambiguate_all(documents))


def test_every_similarity_file_is_read(data, mesh):
    folder = data / "native/umls-similarity"
    counts, propagated = read_counts(folder / "icfrequency")
    assert (sum(count.times for count in counts), propagated) == (3352, False)
    assert count_pairs([folder / "bigrams"], mesh.snapshot).total() == 65
    matrix = count_pairs([folder / "vector-matrix.dat", folder / "vector-index.dat"], mesh.snapshot)
    assert 2 * len(matrix) == sum(
        len(line.split()) - 1 for line in (folder / "vector-matrix.dat").read_text().splitlines()
    )
    stoplist = read_stoplist(folder / "stoplist-nsp.regex")
    assert 0 < mesh.similarity("Hand", "Skull", "lesk", stoplist=stoplist) != mesh.similarity("Hand", "Skull", "lesk")


def test_nlm_wsd(data):
    instances = read_nlm_wsd(data / "nlm-wsd")
    assert (len(instances), sum(it.gold is None for it in instances)) == (5000, 1017)
    on_the_word = [it.document.text[it.document.start :].lower().startswith(it.word[:3]) for it in instances]
    assert sum(on_the_word) > 4850


@pytest.mark.parametrize(("name", "least"), [("similarity", 0.55), ("relatedness", 0.5)])
def test_profiles_agree_with_umnsrs(name, least, data, mesh):
    found = agreement(mesh.engine, read_ratings(data / f"pairs/mesh/UMNSRS_{name}.csv"), Comparison(measure="profile"))
    assert found.covered > 350
    assert found.spearman >= least
