import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wsd.arrays.keys import KeyTable, distinct
from wsd.arrays.ragged import best_first, offsets_of, owners_of

# Small numbers share a bucket, and so make long runs.
HASHES = st.lists(st.integers(0, 9) | st.integers(0, 2**64 - 1), max_size=40)


@given(keys=HASHES, others=HASHES)
def test_a_table_finds_its_keys_and_no_others(keys, others):
    rows = {key: row for row, key in enumerate(sorted(set(keys)))}
    found = KeyTable.of(np.array(keys, np.uint64)).rows(np.array(keys + others, np.uint64))
    assert found.tolist() == [rows.get(key, -1) for key in keys + others]


@given(HASHES)
def test_distinct_hashes_are_numbered_as_they_come(hashes):
    seen = list(dict.fromkeys(hashes))
    numbers, first = distinct(np.array(hashes, np.uint64))
    assert (numbers.tolist(), first.tolist()) == (list(map(seen.index, hashes)), list(map(hashes.index, seen)))


@given(st.lists(st.lists(st.integers(0, 5), max_size=3) | st.lists(st.integers(0, 5), min_size=65, max_size=66)))
def test_each_list_is_sorted_with_ties_in_their_order(lists):
    offsets, scores = offsets_of(list(map(len, lists))), np.array([it for some in lists for it in some], float)
    assert best_first(offsets, scores).tolist() == np.lexsort((-scores, owners_of(offsets))).tolist()
