"""The Semantic Network: the types, their tree, and their groups."""

import numpy as np

from cypher.assets import Asset
from loader.umls.files import Release


def read_network(release: Release) -> Asset:
    """A row for each type; empty if the release has no SRDEF."""
    types = [row[1:] for row in release.rows("SRDEF", 0, 1, 2, 3, 4, 8) if row[0] == "STY"]
    if not types:
        return {}
    groups = {id: (code, name) for code, name, id in release.rows("SEMGROUPS", 0, 1, 2)}
    rows = [(*row, *groups.get(row[0], ("", ""))) for row in sorted(types)]
    names = ("id", "name", "tree_number", "definition", "abbreviation", "group", "group_name")
    return {name: np.array(column, str) for name, column in zip(names, zip(*rows, strict=True), strict=True)}
