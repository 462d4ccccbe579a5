"""Loading vocabularies and what adds to them. Every load is all or nothing."""

from wsd.loading.additions import load_cooccurrence as load_cooccurrence
from wsd.loading.additions import load_counts as load_counts
from wsd.loading.additions import load_ids as load_ids
from wsd.loading.additions import load_lexicon as load_lexicon
from wsd.loading.corpus import load_corpus as load_corpus
from wsd.loading.refreshing import refresh as refresh
from wsd.loading.vocabularies import load_mesh as load_mesh
from wsd.loading.vocabularies import load_obo as load_obo
from wsd.loading.vocabularies import load_table as load_table
from wsd.loading.vocabularies import load_umls as load_umls
