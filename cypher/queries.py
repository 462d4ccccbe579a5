"""The text of the shipped queries."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def query(name: str) -> str:
    """The query in `NAME.cypher`, such as `query("paths/shortest")`."""
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
