"""The demo: a sample vocabulary in a home of its own, and sentences to resolve with it."""

from pathlib import Path

from cypher.progress import log
from loader.sources import describe
from wsd.home import Home, HomeLike, default_folder

SAMPLE = Path(__file__).with_name("sample.tsv")
SENTENCES = Path(__file__).with_name("sentences.jsonl")


def demo_home(within: HomeLike = None) -> Home:
    """The demo's home, with the sample loaded. It ignores NEO4J_URI."""
    parent = within.folder if isinstance(within, Home) else Path(within or default_folder())
    Home(parent, local_only=True).create()
    home = Home(parent / "demo", local_only=True)
    if not _holds_sample(home):
        from wsd.demo.sample import read_sample
        from wsd.loading.generation import load_tables

        log.info("%s", load_tables(read_sample, home, replace=True))
    return home


def _holds_sample(home: Home) -> bool:
    from wsd.snapshot import Snapshot
    from wsd.sync.freshness import answering

    if not home.state().current:
        return False
    return describe("sample", SAMPLE) in Snapshot(home.snapshots / answering(home).folder).marker.sources
