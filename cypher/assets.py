"""Binary data kept in the graph, so that any home can be rebuilt from Neo4j alone."""

import io
import secrets
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cypher.connection import Graph
from cypher.marker import Marker
from cypher.writer import Writer

PART_BYTES = 2**21

Asset = Mapping[str, NDArray[Any]]


def write_asset(writer: Writer, arrays: Asset) -> str:
    """Store `arrays` and return the key under which a commit can list them."""
    packed = io.BytesIO()
    np.savez_compressed(packed, allow_pickle=False, **arrays)
    key, content = secrets.token_hex(8), packed.getvalue()
    for part, start in enumerate(range(0, len(content), PART_BYTES)):
        writer.run("load/create_asset_part", key=key, part=part, bytes=content[start : start + PART_BYTES])
    return key


def read_asset(graph: Graph, marker: Marker, name: str) -> Asset:
    """The arrays that `marker` lists under `name`; empty if there are none."""
    parts = graph.read("export/asset", key=marker.assets[name]) if name in marker.assets else []
    return dict(np.load(io.BytesIO(b"".join(part["bytes"] for part in parts)))) if parts else {}
