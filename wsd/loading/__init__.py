"""Loading vocabularies and what adds to them. Every load is all or nothing."""

from wsd.loading.additions import load_counts, load_ids
from wsd.loading.corpus import load_corpus
from wsd.loading.refreshing import refresh
from wsd.loading.report import LoadReport
from wsd.loading.vocabularies import load_mesh

__all__ = ["LoadReport", "load_corpus", "load_counts", "load_ids", "load_mesh", "refresh"]
