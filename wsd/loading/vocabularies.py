"""A load for each kind of source: MeSH, the UMLS, OBO and a user's table."""

import os
import tempfile
from collections.abc import Collection
from functools import partial
from pathlib import Path

from cypher.errors import InputError
from loader.mesh import read_mesh
from loader.mesh.download import download_mesh
from loader.obo import read_obo
from loader.own_table import read_own_table
from loader.tables import Tables
from loader.umls import read_umls
from loader.umls.selection import Choice, Selection, read_config
from wsd.home import HomeLike, as_home
from wsd.loading.consent import Consent
from wsd.loading.extending import add_table
from wsd.loading.generation import load_tables
from wsd.loading.report import LoadReport


def load_mesh(
    *files: str | os.PathLike[str],
    year: int | None = None,
    supplementary: bool = False,
    home: HomeLike = None,
    replace: bool = False,
    discard_edits: Consent = False,
) -> LoadReport:
    """Load MeSH from NLM's XML, ASCII or tree files. With none, download the release of `year`, or the newest."""
    if files and (year or supplementary):
        raise InputError("--year and --supplementary choose a download. Leave them out, or the files.")

    def read() -> Tables:
        if files:
            return read_mesh([Path(file) for file in files])
        with tempfile.TemporaryDirectory() as folder:
            return read_mesh(download_mesh(Path(folder), year, supplementary=supplementary))

    return load_tables(read, as_home(home), replace=replace, discard_edits=discard_edits)


def load_umls(
    release: str | os.PathLike[str],
    *,
    hierarchy: Collection[str] | None = None,
    relations: Collection[str] | None = None,
    sources: Collection[str] | None = None,
    languages: Collection[str] | None = None,
    config: str | os.PathLike[str] | None = None,
    network: str | os.PathLike[str] | None = None,
    home: HomeLike = None,
    replace: bool = False,
    discard_edits: Consent = False,
) -> LoadReport:
    """Load the UMLS from a folder or zip file. The choices override those of a UMLS::Similarity `config` file."""
    choices = {"hierarchy": hierarchy, "relations": relations, "sources": sources, "languages": languages}
    selection = read_config(Path(config)) if config else Selection()
    selection = selection._replace(**{name: Choice.of(names) for name, names in choices.items() if names})
    read = partial(read_umls, Path(release), selection, Path(network) if network else None)
    return load_tables(read, as_home(home), replace=replace, discard_edits=discard_edits)


def load_obo(
    *files: str | os.PathLike[str], home: HomeLike = None, replace: bool = False, discard_edits: Consent = False
) -> LoadReport:
    """Load OBO ontologies as one vocabulary."""
    read = partial(read_obo, [Path(file) for file in files])
    return load_tables(read, as_home(home), replace=replace, discard_edits=discard_edits)


def load_table(
    file: str | os.PathLike[str],
    *,
    add: bool = False,
    home: HomeLike = None,
    replace: bool = False,
    discard_edits: Consent = False,
) -> LoadReport:
    """Load a table of id, name, synonyms, parents and definition; with `add`, into the loaded vocabulary."""
    if add and replace:
        raise InputError("Give either --add or --replace.")
    if add:
        return add_table(Path(file), as_home(home), discard_edits)
    return load_tables(partial(read_own_table, Path(file)), as_home(home), replace=replace, discard_edits=discard_edits)
