"""Runs every compiled function once, on a vocabulary of two concepts, which leaves the machine code on disk."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from cypher.edits import digests
from cypher.export import LISTS, NUMBERS, Export
from cypher.marker import GRAPH_FORMAT, Marker
from wsd.documents import Document
from wsd.engines.snapshot import SnapshotEngine
from wsd.options import Options
from wsd.pipeline import Pipeline
from wsd.results import Result
from wsd.snapshot import Snapshot
from wsd.snapshot.build import build_snapshot


def rehearse() -> list[Result]:
    names = ["Upper Part", "Lower Part"]
    columns: dict[str, object] = {"id": ["1", "2"], "name": names, "definition": names[::-1], "other": ""}
    columns |= {name: [[], []] for name in LISTS} | {"terms": [[name] for name in names]}
    concepts = pd.DataFrame(columns, dtype=object).assign(**dict.fromkeys(NUMBERS, 1.0))
    ancestors = pd.DataFrame({"concept": [0, 1, 1], "ancestor": [0, 0, 1], "steps": [0, 1, 0]}, dtype=np.int32)
    relations = pd.DataFrame({"source": [1], "target": [0], "note": [0]}, dtype=np.int32)
    graph = Export(Marker("", GRAPH_FORMAT), concepts, ancestors, relations.assign(type=pd.Categorical(["PAR"])), {})
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary, "snapshot")
        folder.mkdir()
        build_snapshot(graph, digests(graph), folder)
        text = "The upper part (UP) and the lower part."
        documents = [Document(text), Document(text, targets=("part",))]
        return list(Pipeline(SnapshotEngine(Snapshot(folder)), Options()).results(documents))


if __name__ == "__main__":
    rehearse()
