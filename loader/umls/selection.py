"""Which parts of the UMLS to load."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from cypher.errors import InputError
from cypher.progress import log
from loader.sources import reading

_SETTING = re.compile(r"(SAB|REL|RELA|SABDEF|RELDEF|RELADEF)\s*::\s*(include|exclude)\s+(.+)", re.IGNORECASE)


class Choice(NamedTuple):
    """Some names, or all but some. The default is all."""

    names: frozenset[str] = frozenset()
    exclude: bool = True

    @classmethod
    def of(cls, names: Collection[str]) -> "Choice":
        if isinstance(names, str):
            names = names.split(",")
        chosen = frozenset(name.strip().upper() for name in names) - {""}
        return cls() if chosen & {"ALL", "UMLS_ALL"} else cls(chosen, exclude=False)

    def admits(self, name: str) -> bool:
        return (name.upper() in self.names) != self.exclude

    def mask(self, column: pa.Array) -> pa.Array:
        return pc.is_in(column, pa.array(filter(self.admits, column.unique().to_pylist()), pa.string()))


class Selection(NamedTuple):
    #: The sources whose edges make the hierarchy. None means MeSH if the release has it, else all.
    hierarchy: Choice | None = None
    #: PAR and CHD, or RB and RN, or all four.
    relations: Choice = Choice.of(["PAR", "CHD"])
    #: The RELA labels that a hierarchy edge may have.
    labels: Choice = Choice()
    #: The sources of terms, definitions and other relations, beside the hierarchy's.
    sources: Choice = Choice()
    languages: Choice = Choice.of(["ENG"])


def read_config(path: Path) -> Selection:
    """A configuration file of UMLS::Similarity's, with lines such as `SAB :: include MSH`."""
    with reading(path):
        lines = path.read_text("utf-8-sig").splitlines()
    fields = {"SAB": "hierarchy", "REL": "relations", "RELA": "labels", "SABDEF": "sources"}
    chosen = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith("#"):
            continue
        if not (setting := _SETTING.fullmatch(line)):
            raise InputError(f"{path}, line {number}: expected a line such as `SAB :: include MSH`.")
        if field := fields.get(setting[1].upper()):
            choice = Choice.of(setting[3])
            chosen[field] = choice._replace(exclude=True) if setting[2].lower() == "exclude" else choice
        else:
            log.info("%s plays no part in a load: every relation is kept", setting[1])
    return Selection(**chosen)
