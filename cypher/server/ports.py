"""Free ports on the loopback interface."""

import random
import socket
import sys
from pathlib import Path
from typing import NamedTuple

from cypher.errors import ServerError
from cypher.files import whole_file

LOOPBACK = "127.0.0.1"
# Below the ports that systems lend to outgoing connections, so a stopped server's tend to stay free.
CANDIDATES = range(20_000, 32_000)


class Ports(NamedTuple):
    bolt: int
    http: int


def choose_ports(folder: Path) -> Ports:
    """Keep the folder's last ports while they are free: Browser files its saved queries by port."""
    memo = folder / "ports"
    try:
        bolt, http = map(int, memo.read_bytes().split())
    except (FileNotFoundError, ValueError):
        bolt = http = 0
    bolt = _free_port(preferred=bolt, other=http)
    http = _free_port(preferred=http, other=bolt)
    with whole_file(memo) as stream:
        stream.write(b"%d %d\n" % (bolt, http))
    return Ports(bolt, http)


def _free_port(preferred: int, other: int) -> int:
    # Not the module's generator: programs that seed it alike would all pick the same ports.
    for port in [preferred, *random.SystemRandom().sample(CANDIDATES, 100)]:
        if port in CANDIDATES and port != other and is_free(port):
            return port
    raise ServerError(f"Cannot open a port on {LOOPBACK} for Neo4j. Allow that, or set NEO4J_URI.")


def is_free(port: int) -> bool:
    with socket.socket() as probe:
        if sys.platform != "win32":  # as Neo4j does; on Windows this option would steal a port in use
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((LOOPBACK, port))
        except OSError:
            return False
    return True
