"""Relations from MRREL, each stored once. A row's REL and RELA say what the second CUI is to the first."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from loader.umls.concepts import cui_numbers, unsuppressed
from loader.umls.files import Release
from loader.umls.selection import Choice, Selection

#: The type of a parent edge that is not in the chosen hierarchy.
OTHER_PARENT = "OTHER_PAR"
_INVERSE_OF = {"CHD": "PAR", "RN": "RB", "QB": "AQ"}
_COLUMNS = {"first": 0, "type": 3, "second": 4, "label": 7, "source": 10, "suppress": 14}
# Looking CUIs up builds a table of all of them, so it is done for many rows at a time.
_ROWS_AT_ONCE = 6_000_000


class _Codes(dict[str, int]):
    def __missing__(self, name: str) -> int:
        self[name] = len(self)
        return self[name]

    def of(self, column: pa.Array) -> NDArray[np.int16]:
        encoded = column.dictionary_encode()
        return np.array([self[name] for name in encoded.dictionary.to_pylist()], np.int16)[encoded.indices.to_numpy()]


def relation_table(
    release: Release, ids: "pd.Index[str]", selection: Selection, hierarchy: Choice, skipped: Counter[str]
) -> pd.DataFrame:
    types, labels = _Codes(), _Codes()
    known = pa.array(ids, pa.string())
    parts: list[list[NDArray[Any]]] = []
    waiting: list[pa.RecordBatch] = []

    def look_up() -> None:
        rows = pa.Table.from_batches(waiting)
        ends = pa.chunked_array([*rows["first"].chunks, *rows["second"].chunks], pa.string())
        parts.append(
            [*np.split(cui_numbers(ends, known), 2), *(rows[name].to_numpy() for name in rows.column_names[2:])]
        )
        waiting.clear()

    for batch in release.batches("MRREL", _COLUMNS):
        from_hierarchy = hierarchy.mask(batch["source"])
        is_step = pc.and_(
            from_hierarchy, pc.and_(selection.relations.mask(batch["type"]), selection.labels.mask(batch["label"]))
        )
        live = unsuppressed(batch)
        keep = pc.and_(live, pc.or_(from_hierarchy, selection.sources.mask(batch["source"])))
        skipped["suppressed relations"] += live.false_count
        skipped["relations of other sources"] += keep.false_count - live.false_count
        columns = [batch["first"], batch["second"], types.of(batch["type"]), labels.of(batch["label"]), is_step]
        waiting.append(pa.record_batch(columns, ["first", "second", "type", "label", "is_step"]).filter(keep))
        if sum(map(len, waiting)) >= _ROWS_AT_ONCE:
            look_up()
    if waiting:
        look_up()
    joined = [np.concatenate([part.pop(0) for part in parts] or [np.zeros(0, int)]) for _ in range(5)]
    return _once_each(ids, types, labels, *joined)


def _once_each(
    ids: "pd.Index[str]",
    types: _Codes,
    labels: _Codes,
    first: NDArray[np.int32],
    second: NDArray[np.int32],
    kind: NDArray[np.int16],
    label: NDArray[np.int16],
    is_step: NDArray[np.bool_],
) -> pd.DataFrame:
    """Turn CHD, RN and QB rows round, and of two rows that are each other's inverse keep one."""
    names = list(types)
    stored_as = [_INVERSE_OF.get(name, name) for name in names]
    is_directed = np.array([name in _INVERSE_OF.values() for name in stored_as], bool)[kind]
    is_step = is_step.astype(bool) & np.array([name in ("PAR", "RB") for name in stored_as], bool)[kind]
    mirrored = np.where(is_directed, np.array([name in _INVERSE_OF for name in names], bool)[kind], first > second)
    kind = np.array([types[OTHER_PARENT if name == "PAR" else name] for name in stored_as], np.int16)[kind]
    kind[is_step] = types["PAR"]
    key = np.where(mirrored, second, first).astype(np.int64) + 1
    key <<= 28
    key |= np.where(mirrored, first, second) + 1
    key <<= 7
    key |= kind
    upright = key[~mirrored]
    upright.sort()
    keep = ~mirrored
    # Sorted look-ups are many times quicker at this size.
    others = np.flatnonzero(mirrored)
    others = others[np.argsort(key[others])]
    keep[others] = np.append(upright, -1)[np.searchsorted(upright, key[others])] != key[others]
    del key, upright, others
    turn = (mirrored & is_directed)[keep]
    first, second, kind, label = first[keep], second[keep], kind[keep], label[keep]
    first[turn], second[turn] = second[turn], first[turn]
    used = np.unique(label[turn])
    inverse, label_names = np.arange(len(labels), dtype=np.int16), list(labels)
    inverse[used] = [labels[_inverse_label(label_names[code])] for code in used]
    label[turn] = inverse[label[turn]]
    codes: dict[str, tuple[NDArray[Any], Any]] = {
        "source": (first, ids),
        "type": (kind, list(types)),
        "target": (second, ids),
        "label": (label, list(labels)),
    }
    return pd.DataFrame(
        {name: pd.Categorical.from_codes(it, pd.Index(names, dtype=object)) for name, (it, names) in codes.items()}
    )


def _inverse_label(label: str) -> str:
    return label and (label.removeprefix("inverse_") if label.startswith("inverse_") else f"inverse_{label}")
