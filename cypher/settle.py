"""The work that follows a commit or a failure. Any part of it may be cut short and done again."""

from cypher.batches import concept_ids
from cypher.marker import STAGED
from cypher.writer import Writer

SWEEP_NODES = 5_000
SWEEP_EDGES = 50_000


def settle(writer: Writer) -> None:
    """Put committed values in place, move the :Concept label, and delete what is not the vocabulary."""
    marker = writer.marker
    for name in (*marker.staged, *marker.staging):
        keep = name in marker.staged
        _on_all(writer, marker.generation, "load/unstage", prefix=STAGED, property=name, keep=keep)
    if not marker.labelled:
        for generation in marker.abandoned:
            _on_all(writer, generation, "load/unlabel")
        _on_all(writer, marker.generation, "load/label")
    for generation in marker.abandoned:
        writer.run_until_done("load/sweep", generation=generation, most_nodes=SWEEP_NODES, most_edges=SWEEP_EDGES)
    writer.run_until_done("load/sweep_assets", keep=list(marker.assets.values()))
    if not marker.settled:
        writer.set_marker(staged=(), staging=(), labelled=True, abandoned=())


def _on_all(writer: Writer, generation: int | None, name: str, /, **parameters: object) -> None:
    ids = concept_ids(writer.graph, generation)
    writer.run_in_batches(
        name, "Finishing", len(ids), lambda part: {"generation": generation, "ids": ids[part], **parameters}
    )
