"""The server's password: generated once, and readable by its owner alone."""

import secrets
import subprocess
from pathlib import Path

from cypher.errors import ServerError
from cypher.files import whole_file
from cypher.server.diagnosis import cause_in
from cypher.server.environment import child_environment
from cypher.server.install import Installation

USERNAME = "neo4j"


def password_file(folder: Path) -> Path:
    return folder / "password"


def read_password(folder: Path) -> str:
    try:
        return password_file(folder).read_text(encoding="utf-8").strip()
    except FileNotFoundError:
        raise ServerError(
            f"Neo4j's password file {password_file(folder)} is missing. Restore it, or start a new home."
        ) from None


def ensure_password(folder: Path, installation: Installation) -> None:
    """Give a server that has never run its password. Neo4j takes one only before its first start."""
    if (folder / "data" / "databases" / "system").exists():
        return
    password = secrets.token_hex(16)  # hex, because "-" and "#" mean something in an argument file
    with whole_file(password_file(folder), mode=0o600) as stream:
        stream.write(password.encode())
    # An argument file keeps the password out of the process list.
    arguments = folder / "password.arguments"
    with whole_file(arguments, mode=0o600) as stream:
        stream.write(f"org.neo4j.cli.AdminTool dbms set-initial-password {password}".encode())
    try:
        outcome = subprocess.run(
            [installation.java, "-Xmx128m", "-cp", installation.jars / "*", f"@{arguments.name}"],
            cwd=folder,
            env={**child_environment(), "NEO4J_HOME": str(folder), "NEO4J_CONF": str(folder / "conf")},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
    finally:
        arguments.unlink(missing_ok=True)
    if outcome.returncode:
        cause = cause_in(outcome.stdout.decode(errors="replace")).replace(password, "...")
        raise ServerError(f"Cannot set Neo4j's password in {folder}: {cause}. Fix that and try again.")
