"""MeSH records from NLM's ASCII files, and tree numbers from its tree file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from cypher.errors import InputError
from loader.mesh.records import Record

TREE_LINE = re.compile(r".+;[A-Z]\d\d(\.\d{3})*")


def ascii_records(lines: Iterable[str], path: Path) -> Iterator[Record]:
    """Other records are referred to by name, not by id."""
    fields: dict[str, list[str]] = defaultdict(list)
    start = 0
    for number, line in enumerate(map(str.strip, lines), 1):
        if line == "*NEWRECORD":
            if start:
                yield _record(fields, path, start)
            fields, start = defaultdict(list), number
        elif line:
            name, _, value = line.partition(" = ")
            fields[name].append(value.strip())
    yield _record(fields, path, start)


def _record(fields: dict[str, list[str]], path: Path, line: int) -> Record:
    names = fields["MH"] or fields["NM"]
    # The id comes last in a record, so a file that is cut short lacks it.
    if not names or not fields["UI"] or len(fields["UI"][0]) < 7:
        raise InputError(
            f"{path}, line {line}: the record is no whole descriptor or supplementary record. Is it cut short?"
        )
    return Record(
        id=fields["UI"][0],
        name=names[0],
        terms=[entry.partition("|")[0] for entry in fields["PRINT ENTRY"] + fields["ENTRY"] + fields["SY"]],
        definition=" ".join(fields["MS"] or fields["NO"]),
        tree_numbers=fields["MN"],
        actions=fields["PA"],
        see_also=fields["FX"],
        headings=[heading.lstrip("*").partition("/")[0] for heading in fields["HM"]] if fields["NM"] else None,
    )


def tree_records(lines: Iterable[str], path: Path) -> Iterator[Record]:
    """A tree file has no ids, so its records have none."""
    for number, line in enumerate(map(str.strip, lines), 1):
        if line:
            name, _, tree_number = line.rpartition(";")
            if not TREE_LINE.fullmatch(line):
                raise InputError(f"{path}, line {number}: expected a name, a semicolon and a tree number.")
            yield Record("", name, tree_numbers=[tree_number])
