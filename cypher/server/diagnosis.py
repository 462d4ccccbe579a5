"""Finding, in pages of Java's output, the line that says why a start failed."""

import re
from pathlib import Path

LONGEST_CAUSE = 300
# In order of preference. Of several matches the last is the deepest cause.
CAUSE_PATTERNS = [
    r"\b(OutOfMemoryError.*)",
    r"^Caused by: \S+: (.+)",
    r"^(?:Exception in thread \S+ )?[\w.$]+(?:Exception|Error): (.+)",
    r"\bERROR +(.+)",
    r"^(?!\s|\S+ \S+ (?:INFO|WARN) )(.+)",
]


def console_file(folder: Path) -> Path:
    return folder / "logs" / "console.log"


def log_file(folder: Path) -> Path:
    return folder / "logs" / "neo4j.log"


def why_it_ended(folder: Path) -> str:
    """A taken port is reported only in the log, and a bad setting only on the console."""
    return cause_in(_text(console_file(folder)) + "\n" + _text(log_file(folder)))


def why_the_database_is_closed(folder: Path) -> str:
    _earlier, found, failure = _text(folder / "logs" / "debug.log").rpartition(" ERROR ")
    return cause_in(found + failure if found else "")


def cause_in(output: str) -> str:
    for pattern in CAUSE_PATTERNS:
        if causes := re.findall(pattern, output, re.MULTILINE):
            return str(causes[-1]).strip().rstrip(".")[:LONGEST_CAUSE]
    return "it gave no reason, as when it is killed or the system runs out of memory"


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace") if file.is_file() else ""
