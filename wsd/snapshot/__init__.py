"""The snapshot: a cache of the graph in memory-mapped arrays, so that bulk work needs no server."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from cypher.errors import HomeError
from cypher.marker import Marker
from wsd.arrays import Floats, Ints
from wsd.arrays.keys import KeyTable
from wsd.arrays.store import map_arrays
from wsd.arrays.strings import Strings
from wsd.knowledge import Citations, Kinds, Knowledge, Proposals
from wsd.text.term_index import TermIndex

SNAPSHOT_FORMAT = 3


class SemanticType(msgspec.Struct, frozen=True):
    id: str
    name: str
    tree_number: str
    definition: str
    abbreviation: str
    group: str
    group_name: str


class Summary(msgspec.Struct, frozen=True):
    marker: Marker
    fingerprint: str
    concepts: int
    relations: int
    #: Whether the priors come from counts.
    counted: bool
    #: The fingerprint of only what `Knowledge` is made from.
    wording: str
    #: The Semantic Network, if it was loaded, and the names of the types that concepts have.
    network: list[SemanticType]
    types_in_use: list[str]


class Concepts(NamedTuple):
    """A row a concept, in the order of their ids."""

    id: Strings
    name: Strings
    definition: Strings
    notes: Strings
    terms: Strings
    tree_numbers: Strings
    other_ids: Strings
    semantic_types: Strings
    min_depth: Floats
    #: How often the concept is to be expected, against the mean: by its count, else by its number of edges.
    log_prior: Floats


class Identifiers(NamedTuple):
    """Ids and CUIs, in capitals, and the concepts that each stands for."""

    table: KeyTable
    offsets: Ints
    concept: Ints


class Ancestors(NamedTuple):
    """Each concept's ancestors, itself included, with the fewest PAR steps to each."""

    offsets: Ints
    concept: Ints
    steps: Ints


class Specificity(NamedTuple):
    """A depth or an IC: what picks the least common subsumer."""

    value: Floats
    #: 0 for the most specific concept. Ties go to the lowest id, and NaN comes last.
    rank: Ints
    by_rank: Ints


SPECIFICITIES = ("max_depth", "ic_sanchez", "ic_seco", "ic_corpus")


class Snapshot:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self._map(folder)
        except (OSError, ValueError, EOFError, msgspec.DecodeError) as error:
            raise HomeError(f"The snapshot in {folder} is damaged. Run `wsd refresh`.") from error

    def _map(self, folder: Path) -> None:
        """Map everything at once, since a later load deletes the folder."""
        self.summary = msgspec.json.decode((folder / "summary.json").read_bytes(), type=Summary)
        self.marker = self.summary.marker
        self.concepts = map_arrays(Concepts, folder, "concepts")
        self.identifiers = map_arrays(Identifiers, folder, "identifiers")
        self.ancestors = map_arrays(Ancestors, folder, "ancestors")
        self.specificity = {name: map_arrays(Specificity, folder, name) for name in SPECIFICITIES}
        self.terms = map_arrays(TermIndex, folder, "terms")
        self.compounds = map_arrays(TermIndex, folder, "compounds")
        self.knowledge = map_arrays(Knowledge, folder, "knowledge")
        self.kinds = map_arrays(Kinds, folder, "kinds")
        self.proposals = map_arrays(Proposals, folder, "proposals")
        self._is_decoded = np.zeros(len(self), bool)
        has_citations = (folder / "citations.id.npy").exists()
        self.citations = map_arrays(Citations, folder, "citations") if has_citations else None

    def labels(self, rows: Ints) -> NDArray[np.object_]:
        """The ids and the names of some concepts. Each is decoded once and kept."""
        new = np.unique(rows[~self._is_decoded[rows]])
        self._decoded[:, new] = self.concepts.id.take(new), self.concepts.name.take(new)
        self._is_decoded[new] = True
        return self._decoded.take(rows, axis=1)

    @cached_property
    def _decoded(self) -> NDArray[np.object_]:
        return np.empty((2, len(self)), object)

    def __len__(self) -> int:
        return self.summary.concepts
