"""Documents as other programs wrote them."""

import pytest

from wsd.formats.inputs import read_documents


@pytest.mark.parametrize(
    ("folder", "count"), [("bioc", 92), ("csv", 310), ("medline", 290), ("pubmed-xml", 712), ("pubtator", 53)]
)
def test_every_record_is_read(folder, count, data):
    documents = list(read_documents([data / "native" / folder]))
    assert len(documents) == count
    assert all(document.id.isdigit() for document in documents)


@pytest.mark.parametrize(
    "names",
    [("bioc/CDR_sample.gold.BioC.xml", "pubtator/CDR_sample.txt"), ("bioc/collection.xml", "bioc/collection.json")],
)
def test_two_formats_of_one_corpus_agree(names, data):
    first, second = ([(it.id, it.text) for it in read_documents([data / "native" / name])] for name in names)
    assert first == second
