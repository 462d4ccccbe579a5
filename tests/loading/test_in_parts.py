"""Large vocabularies are worked on a part at a time, and the size of the parts changes nothing."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cypher import lists
from cypher.export import export
from cypher.marker import read_marker
from loader.umls import concepts
from wsd.knowledge import build, vectors


@settings(max_examples=50)
@given(st.lists(st.tuples(st.integers(-1, 6), st.sampled_from(["a", "b", "é", ""]), st.integers(0, 2))))
def test_each_concept_gets_its_distinct_texts_by_rank(rows):
    owner, rank = (np.array([row[at] for row in rows], np.int32) for at in (0, 2))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(concepts, "_CONCEPTS_AT_ONCE", 3)
        found = concepts._grouped(7, owner, pa.chunked_array([[row[1] for row in rows]], pa.string()), rank)
    ranked = sorted(rows, key=lambda row: row[2])
    assert found.to_pylist() == [list({text: 0 for who, text, _ in ranked if who == own}) for own in range(7)]


@settings(max_examples=50)
@given(st.lists(st.none() | st.lists(st.text(max_size=3), max_size=3)))
def test_a_list_column_reads_alike_from_python_and_from_arrow(values):
    wanted = [row or [] for row in values]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lists, "_ROWS_AT_ONCE", 2)
        for column in (pd.Series(values, dtype=object), pd.Series(lists.list_column(values))):
            assert list(lists.each_list(column)) == wanted
            assert list(lists.each_joined(column, "; ")) == list(map("; ".join, wanted))
            assert lists.list_lengths(column).tolist() == list(map(len, wanted))


def test_knowledge_built_in_small_parts_is_the_same(sample, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "_CONCEPTS_AT_ONCE", 7)
    monkeypatch.setattr(vectors, "_ROWS_AT_ONCE", 11)
    build.save_knowledge(export(sample.graph, read_marker(sample.graph)), tmp_path)

    def contents(folder):
        return {path.name: path.read_bytes() for path in folder.glob("knowledge.*")}

    assert contents(tmp_path) == contents(sample.snapshot.folder) != {}
