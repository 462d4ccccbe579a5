"""Counts, ids and the hierarchy's repairs."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

import wsd
from loader.counts import read_counts
from loader.hierarchy import tidy
from loader.ids import read_ids
from loader.tables import RELATION_COLUMNS, ROOT, Tables
from tests.support import write_mesh


@pytest.mark.parametrize(
    "content",
    [
        "D1\t1200\nD2\t7\n",
        "D1\t1200\nD2\t7\nTotal\t1207\n",
        '\ufeffid,name,count\r\nD1,"Cold, Common",1200\r\n\r\nD2,Flu,7\r\n,,\r\n',
        "Counts of 2026;\n;\nID;Frequency\nD1;1 200\nD2;7,0\n",
        'sep=,\nconcept,hits\n D1 , "1,200"\nD2,7.0',
        "count\tid\n1200\tD1\n7\tD2\n",
    ],
)
def test_counts_as_people_save_them(content, tmp_path):
    (tmp_path / "counts.csv").write_bytes(content.encode())
    assert read_counts(tmp_path / "counts.csv") == ([("D1", 1200), ("D2", 7)], False)


@pytest.mark.parametrize("row", ["D2\t-3", "D2\tmany", "D2\t1.200", "D2\tnan", "D2"])
def test_a_bad_count_is_named_by_line(row, tmp_path):
    (tmp_path / "counts.tsv").write_text(f"D1\t1\n{row}\n")
    with pytest.raises(wsd.InputError, match=r"counts\.tsv, line 2"):
        read_counts(tmp_path / "counts.tsv")


@pytest.mark.parametrize("content", ["C0000001\tD1\n", "D1,c0000001\n", "name;CUI;MeSH\nCold;C0000001;D1\n"])
def test_ids_in_any_column_order(content, tmp_path):
    (tmp_path / "ids.csv").write_text(content)
    assert list(read_ids(tmp_path / "ids.csv")) == [("C0000001", "D1")]


def test_cuis_add_up_and_name_their_concept(home, tmp_path):
    wsd.load_mesh(write_mesh(tmp_path / "desc.xml"))
    for cui in ("C0000001", "C0000002"):
        (tmp_path / "ids.tsv").write_text(f"{cui}\tD3\n")
        wsd.load_ids(tmp_path / "ids.tsv")
    assert wsd.Vocabulary()["c0000001"].other_ids == ("C0000001", "C0000002")
    (tmp_path / "ids.tsv").write_text("C0000003\tD404\n")
    with pytest.raises(wsd.InputError, match="names no concept"):
        wsd.load_ids(tmp_path / "ids.tsv")
    assert wsd.Vocabulary()["C0000002"].id == "D3"


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 8)), min_size=1, max_size=20), st.randoms())
def test_any_edges_become_one_rooted_hierarchy_whatever_their_order(edges, chance):
    def tidied(edges):
        ids = [str(number) for number in range(8)]  # 8 is dangling
        relations = pd.DataFrame([(str(a), "PAR", str(b)) for a, b in edges], columns=RELATION_COLUMNS)
        tables = Tables("test", pd.DataFrame({"id": ids, "name": ids, "terms": [[]] * 8}), relations, [])
        tidy(tables)
        return sorted(tables.relations[RELATION_COLUMNS].itertuples(index=False, name=None))

    result = tidied(edges)
    assert result == tidied(chance.sample(edges, len(edges)))
    assert {(a, b) for a, _, b in result} >= {(str(a), str(b)) for a, b in edges if a != b != 8}
    parents = [(int(a), 8 if b == ROOT else int(b)) for a, kind, b in result if kind == "PAR"]
    graph = coo_array(([1] * len(parents), tuple(zip(*parents, strict=True))), shape=(9, 9))
    assert connected_components(graph, connection="strong")[0] == 9
    assert {b for _, b in parents} - {a for a, _ in parents} == {8}
