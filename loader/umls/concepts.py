"""Concepts from MRCONSO, MRDEF, MRSTY and MRCUI."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from cypher.lists import STRING_LIST
from loader.umls.files import Release
from loader.umls.selection import Choice

# Ten definitions say what a concept is; some have dozens.
MOST_DEFINITIONS = 10
_CONCEPTS_AT_ONCE = 100_000
_ATOM = {"cui": 0, "language": 1, "status": 2, "form": 4, "preferred": 6, "source": 11, "type": 12, "code": 13}


def cui_numbers(cuis: pa.Array | pa.ChunkedArray, ids: pa.Array) -> NDArray[np.int32]:
    """Each CUI's place among `ids`, or -1."""
    return pc.index_in(cuis, ids).fill_null(-1).to_numpy()


def unsuppressed(batch: pa.RecordBatch) -> pa.Array:
    """O is obsolete, and E and Y are suppressed by NLM's editors and by type."""
    return pc.invert(pc.is_in(batch["suppress"], pa.array(["O", "E", "Y"])))


def read_atoms(release: Release, languages: Choice, skipped: Counter[str]) -> pa.Table:
    """`cui`, `text`, `source`, `rank` (0 is the best name), `mesh_id` and `is_top`."""
    parts = []
    for rows in release.batches("MRCONSO", _ATOM | {"text": 14, "suppress": 16}):
        in_language = languages.mask(rows["language"])
        batch = rows.filter(pc.and_(in_language, unsuppressed(rows)))
        skipped["terms in other languages"] += in_language.false_count
        skipped["suppressed terms"] += in_language.true_count - len(batch)
        marks = (
            pc.not_equal(batch[name], best) for name, best in (("status", "P"), ("form", "PF"), ("preferred", "Y"))
        )
        rank = sum(mark.to_numpy(zero_copy_only=False) * np.int8(4 >> place) for place, mark in enumerate(marks))
        is_heading = pc.and_(pc.equal(batch["source"], "MSH"), pc.is_in(batch["type"], pa.array(["MH", "NM"])))
        columns = {
            "cui": batch["cui"],
            "text": pc.utf8_trim_whitespace(batch["text"]),
            "source": batch["source"].dictionary_encode(),
            "rank": rank,
            "mesh_id": pc.if_else(is_heading, batch["code"], None),
            "is_top": pc.equal(batch["source"], "SRC"),
        }
        parts.append(pa.table(columns))
    return pa.concat_tables(parts) if parts else pa.table({})


def concept_table(release: Release, atoms: pa.Table, sources: Choice, skipped: Counter[str]) -> pd.DataFrame:
    ids = atoms["cui"].unique().sort()
    owner = cui_numbers(atoms["cui"], ids)
    terms = _grouped(len(ids), owner, atoms["text"], atoms["rank"].to_numpy())

    def rows_of(table: str, columns: dict[str, int], keep: Any, what: str) -> tuple[NDArray[np.int32], pa.Table]:
        parts = [pa.Table.from_batches([batch.filter(keep(batch))]) for batch in release.batches(table, columns)]
        found = pa.concat_tables(parts) if parts else pa.table({name: pa.array([], pa.string()) for name in columns})
        numbers = cui_numbers(found["cui"], ids)
        skipped[f"{what} of concepts with no term"] += int((numbers < 0).sum())
        return numbers, found

    numbers, found = rows_of(
        "MRDEF",
        {"cui": 0, "source": 4, "text": 5, "suppress": 6},
        lambda batch: pc.and_(sources.mask(batch["source"]), unsuppressed(batch)),
        "definitions",
    )
    definitions = _grouped(len(ids), numbers, found["text"], pc.not_equal(found["source"], "MSH").to_numpy())
    numbers, found = rows_of("MRSTY", {"cui": 0, "name": 3}, lambda batch: pc.not_equal(batch["name"], ""), "types")
    types = _grouped(len(ids), numbers, found["name"])
    # A retired CUI that was merged into another is a synonym of it.
    numbers, found = rows_of(
        "MRCUI", {"retired": 0, "how": 2, "cui": 5}, lambda batch: pc.equal(batch["how"], "SY"), "merges"
    )
    headings = pc.is_valid(atoms["mesh_id"])
    aliases = pa.chunked_array([*atoms["mesh_id"].filter(headings).chunks, *found["retired"].chunks], pa.string())
    texts = {"id": ids.to_pylist(), "name": _firsts(terms), "definition": _firsts(definitions)}
    lists = {
        "terms": terms,
        "notes": pc.list_slice(definitions, 1, MOST_DEFINITIONS),
        "semantic_types": types,
        "other_ids": _grouped(len(ids), np.concatenate([owner[headings.to_numpy()], numbers]), aliases),
    }
    return pd.DataFrame(texts, dtype=object).assign(
        **{name: pd.arrays.ArrowExtensionArray(it) for name, it in lists.items()}
    )


def _firsts(lists: pa.ChunkedArray) -> list[str | None]:
    filled = pc.if_else(pc.greater(pc.list_value_length(lists), 0), pc.list_slice(lists, 0, 1), None)
    firsts: list[str | None] = pc.list_element(filled, 0).to_pylist()
    return firsts


def _grouped(
    size: int, owner: NDArray[np.int32], texts: pa.ChunkedArray, rank: NDArray[Any] | None = None
) -> pa.ChunkedArray:
    """Each owner's distinct texts, by rank and then as in the file."""
    order = np.argsort(owner.astype(np.int64) << 8 | (0 if rank is None else rank), kind="stable")
    owner, texts = owner[order], texts.cast(pa.large_string()).combine_chunks()
    parts = []
    for first in range(0, size, _CONCEPTS_AT_ONCE):
        owners = np.arange(first, min(first + _CONCEPTS_AT_ONCE, size) + 1, dtype=np.int32)
        rows = slice(*np.searchsorted(owner, owners[[0, -1]]))
        some = texts.take(order[rows])
        pairs = owner[rows].astype(np.int64) << 32 | some.dictionary_encode().indices.to_numpy()
        kept = np.sort(np.unique(pairs, return_index=True)[1])
        offsets = np.searchsorted(owner[rows][kept], owners).astype(np.int32)
        parts.append(pa.ListArray.from_arrays(offsets, some.take(kept)))
    return pa.chunked_array(parts, STRING_LIST)
