"""NLM's Medical Subject Headings."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path

from cypher.progress import progress
from loader.mesh.ascii import TREE_LINE, ascii_records, tree_records
from loader.mesh.records import Record, mesh_tables
from loader.mesh.xml import xml_records
from loader.sources import describe, members, reading
from loader.tables import Tables


def read_mesh(paths: Sequence[Path]) -> Tables:
    sources = [describe("mesh", path) for path in paths]
    return mesh_tables("MeSH", (record for path in paths for record in _records(path)), sources)


def _records(path: Path) -> Iterator[Record]:
    with reading(path), progress(f"Reading {path.name}"):
        for _, stream in members(path):
            first_line = (stream.read(1000).decode("utf-8-sig", "replace").strip() or " ").splitlines()[0].strip()
            stream.seek(0)
            if first_line == "*NEWRECORD":
                yield from ascii_records(io.TextIOWrapper(stream, "utf-8-sig"), path)
            elif TREE_LINE.fullmatch(first_line):
                yield from tree_records(io.TextIOWrapper(stream, "utf-8-sig"), path)
            else:
                yield from xml_records(stream, path)
