"""The environment that Java and the watcher run in."""

import os
import sys

# These would override the heap size or the class path, or open a debugger's port.
JAVA_OVERRIDES = {"CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"}


def child_environment() -> dict[str, str]:
    """The caller's environment, less what is meant for the user's own Neo4j or Java."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("NEO4J_") and name not in JAVA_OVERRIDES
    }
    if sys.platform == "linux" and sys.getfilesystemencoding() == "utf-8":
        environment["LC_ALL"] = "C.UTF-8"  # in the C locale Java cannot open a path that is not ASCII
    return environment
