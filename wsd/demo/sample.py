"""The sample: true MeSH ids, names and tree numbers, with terms and glosses written for this project."""

from loader.mesh.records import Record, mesh_tables
from loader.rows import read_rows
from loader.sources import describe
from loader.tables import Tables
from wsd.demo import SAMPLE


def read_sample() -> Tables:
    _header, *rows = (cells for _, cells in read_rows(SAMPLE))
    records = [
        Record(id, name, terms.split("|") if terms else [], definition, tree_numbers.split("|"))
        for id, name, tree_numbers, terms, definition in rows
    ]
    return mesh_tables("MeSH sample", records, [describe("sample", SAMPLE)])
