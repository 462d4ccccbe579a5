"""The Neo4j release that the local server runs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Release:
    version: str
    lock: Path
    main_class: str
    java_versions: tuple[int, ...]
    required_settings: Mapping[str, str] = field(default_factory=dict)


PINNED = Release(
    version="5.26.30",
    lock=Path(__file__).with_name("neo4j.lock"),
    main_class="org.neo4j.server.CommunityEntryPoint",
    java_versions=(17, 21),
)
