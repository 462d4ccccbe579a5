"""Biomedical word sense disambiguation and concept similarity. Start with `Vocabulary`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cypher.errors import HomeError as HomeError
    from cypher.errors import InputError as InputError
    from cypher.errors import QueryError as QueryError
    from cypher.errors import ServerError as ServerError
    from cypher.errors import StaleSnapshotWarning as StaleSnapshotWarning
    from cypher.errors import UnknownConceptError as UnknownConceptError
    from cypher.errors import WsdError as WsdError
    from wsd.concepts import Concept as Concept
    from wsd.concepts import ConceptPath as ConceptPath
    from wsd.documents import Document as Document
    from wsd.explanations import Explanation as Explanation
    from wsd.loading import load_cooccurrence as load_cooccurrence
    from wsd.loading import load_corpus as load_corpus
    from wsd.loading import load_counts as load_counts
    from wsd.loading import load_ids as load_ids
    from wsd.loading import load_lexicon as load_lexicon
    from wsd.loading import load_mesh as load_mesh
    from wsd.loading import load_obo as load_obo
    from wsd.loading import load_table as load_table
    from wsd.loading import load_umls as load_umls
    from wsd.loading import refresh as refresh
    from wsd.results import Candidate as Candidate
    from wsd.results import Mention as Mention
    from wsd.results import Result as Result
    from wsd.supervised.training import train as train
    from wsd.vocabulary import Vocabulary as Vocabulary

# Imported on first use, so that a short command does not wait for pandas, Numba and the driver.
_EXPORTS = {
    "cypher.errors": "HomeError InputError QueryError ServerError StaleSnapshotWarning UnknownConceptError WsdError",
    "wsd.concepts": "Concept ConceptPath",
    "wsd.documents": "Document",
    "wsd.explanations": "Explanation",
    "wsd.loading": "load_cooccurrence load_corpus load_counts load_ids "
    "load_lexicon load_mesh load_obo load_table load_umls refresh",
    "wsd.results": "Candidate Mention Result",
    "wsd.supervised.training": "train",
    "wsd.vocabulary": "Vocabulary",
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'wsd' has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name]), name)

    def __dir__() -> list[str]:
        return __all__
