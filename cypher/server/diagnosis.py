"""Finding, in pages of Java's output, the line that says why a start failed."""

import re
from pathlib import Path

LONGEST_CAUSE = 300
# In order of preference. Of several matches the last is the deepest cause.
CAUSE_PATTERNS = [
    r"^Caused by: \S+: (.+)",
    r"^Error occurred during initialization of VM\s+(.+)",
    r"\bERROR +(.+)",
    r"^(?!\s)(?!Run with|Error: )(.+)",
    r"^Error: (.+)",
]


def console_file(folder: Path) -> Path:
    return folder / "logs" / "console.log"


def log_file(folder: Path) -> Path:
    return folder / "logs" / "neo4j.log"


def cause_of_failure(folder: Path) -> str:
    """A taken port is reported only in the log, and a bad setting only on the console."""
    files = [file for file in (console_file(folder), log_file(folder)) if file.is_file()]
    return cause_in("\n".join(file.read_text(encoding="utf-8", errors="replace") for file in files))


def cause_in(output: str) -> str:
    without_notices = re.sub(r"^\S+ \S+ (INFO|WARN) .*", "", output, flags=re.MULTILINE)
    for pattern in CAUSE_PATTERNS:
        if causes := re.findall(pattern, without_notices, re.MULTILINE):
            return str(causes[-1]).strip().rstrip(".")[:LONGEST_CAUSE]
    return "it ended without giving a reason, as it does when the system runs out of memory"
