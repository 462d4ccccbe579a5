"""A DataFrame's rows as documents, and their results as a DataFrame."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
import pandas as pd

from cypher.errors import InputError
from wsd.documents import Document, in_sections
from wsd.formats.result_rows import NUMBER_TYPES, RowLayout
from wsd.formats.sheets import find_columns
from wsd.results import Result


def result_frame(
    frame: pd.DataFrame,
    disambiguate: Callable[[Iterable[Document]], Iterable[Result]],
    text_columns: Sequence[str],
    id_column: str | None,
    per: str,
) -> pd.DataFrame:
    header = list(map(str, frame.columns))
    if not (columns := find_columns(header, list(map(str, text_columns)), id_column)):
        raise InputError(
            f"The DataFrame lacks a column to read; it has {', '.join(header[:20])}. Check text_columns and id_column."
        )
    texts = frame.iloc[:, list(columns.texts)].astype(object)
    documents = _documents(texts.where(texts.notna(), ""), [columns.names[at] for at in columns.texts])
    layout = RowLayout(per, len(columns.texts) > 1, has_context=True)
    names = layout.result_columns
    found = pd.DataFrame(list(layout.rows(disambiguate(documents))), columns=names)
    own = frame.set_axis(list(columns.names), axis=1)
    if per == "mention":  # As objects the texts are shared by their rows, where Arrow's strings would be copied.
        own = own.astype({columns.names[at]: object for at in columns.texts})
    own = own.take(found["id"].to_numpy(np.int64))
    found = found.astype({name: NUMBER_TYPES[name] for name in names if name in NUMBER_TYPES})
    found["id"] = own.index.to_flat_index() if columns.id is None else own.iloc[:, columns.id].array
    joined = pd.concat([found, own.reset_index(drop=True)], axis=1)
    joined.columns = pd.Index(RowLayout(per, layout.has_fields, True, columns.names).header)
    return joined.set_axis(own.index)


def _documents(texts: pd.DataFrame, names: list[str]) -> Iterator[Document]:
    """A document's id is its row's place."""
    for place, row in enumerate(texts.itertuples(index=False, name=None)):
        cells = tuple(zip(names, map(str, row), strict=True))
        yield in_sections([(name, text, 0) for name, text in cells], place, cells=cells)
