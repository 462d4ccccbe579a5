"""The UMLS Metathesaurus in Rich Release Format."""

from collections import Counter
from pathlib import Path

import pandas as pd
import pyarrow as pa

from cypher.errors import InputError
from cypher.progress import log
from loader.memory import release_freed_memory
from loader.tables import Tables
from loader.umls.concepts import concept_table, read_atoms
from loader.umls.files import Release
from loader.umls.network import read_network
from loader.umls.relations import relation_table
from loader.umls.selection import Choice, Selection


def read_umls(path: Path, selection: Selection, network: Path | None = None) -> Tables:
    if not any(map(selection.relations.admits, ("PAR", "CHD", "RB", "RN"))):
        raise InputError("A hierarchy is made of PAR and CHD, or of RB and RN. Choose among those relations.")
    skipped: Counter[str] = Counter()
    with Release(path, "umls") as release, Release(network or path, "umls") as types:
        _check_tables(release)
        if network and "SRDEF" not in types:
            raise InputError(f"{network} has no SRDEF. Give the Semantic Network's folder.")
        atoms = read_atoms(release, selection.languages, skipped)
        if not len(atoms) + skipped.total():
            raise InputError(f"MRCONSO in {path} is empty. Fetch or copy it again.")
        if not len(atoms):
            raise InputError(f"{path} has no terms in the chosen languages. Use codes such as ENG or SPA.")
        present = sorted(atoms["source"].cast(pa.string()).unique().to_pylist())
        hierarchy = selection.hierarchy or (Choice.of(["MSH"]) if "MSH" in present else Choice())
        _check_sources(release, present, hierarchy, selection.sources)
        wanted = Choice.of(
            [it for it in present if it == "SRC" or hierarchy.admits(it) or selection.sources.admits(it)]
        )
        if len(wanted.names) < len(present):
            skipped["terms of other sources"] = len(atoms)
            atoms = atoms.filter(wanted.mask(atoms["source"].cast(pa.string())))
            skipped["terms of other sources"] -= len(atoms)
        tops = atoms["cui"].filter(atoms["is_top"]).to_pylist()
        concepts = concept_table(release, atoms, wanted, skipped)
        del atoms
        release_freed_memory()
        relations = relation_table(release, pd.Index(concepts["id"], dtype=object), selection, hierarchy, skipped)
        assets = {"network": found} if (found := read_network(types)) else {}
        sources = list(dict.fromkeys([*release.sources(), *types.sources()]))
    return Tables("UMLS", concepts, relations, sources, skipped, tops=tops, assets=assets)


def _check_tables(release: Release) -> None:
    for table in ("MRCONSO", "MRREL"):
        if table not in release:
            raise InputError(f"{release.path} has no {table}.RRF. Give a release's META folder, or its zip file.")
    if folders := release.rivals.get("MRCONSO"):
        raise InputError(f"{release.path} holds two releases, in {min(folders)} and {max(folders)}. Give one of them.")


def _check_sources(release: Release, present: list[str], hierarchy: Choice, sources: Choice) -> None:
    for choice in (hierarchy, sources):
        if not choice.exclude and (absent := sorted(choice.names - {name.upper() for name in present})):
            raise InputError(f"The release has no source {absent[0]} in those languages. It has {', '.join(present)}.")
    titles = {name: title for name, title, current in release.rows("MRSAB", 3, 4, 21) if current != "N"}
    used = [titles.get(name, name) for name in present if hierarchy.admits(name) and name != "SRC"]
    log.info("The hierarchy comes from %s", "; ".join(used) if len(used) < 6 else f"{len(used)} sources")
