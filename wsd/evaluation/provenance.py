"""What a result needs in order to be made again."""

import dataclasses
from importlib.metadata import version
from typing import Any

from wsd.options import Comparison
from wsd.snapshot import Snapshot


def provenance(snapshot: Snapshot, options: Comparison | None = None, **more: object) -> dict[str, Any]:
    return {
        "version": version("biowsd"),
        "vocabulary": snapshot.marker.name,
        "fingerprint": snapshot.summary.fingerprint,
        "options": (dataclasses.asdict(options) if options else {}) | more,
    }
