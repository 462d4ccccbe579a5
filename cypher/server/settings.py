"""Neo4j's settings: on loopback alone, and silent towards the outside."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from cypher.files import whole_file
from cypher.server.ports import LOOPBACK, Ports


@dataclass(frozen=True)
class Memory:
    heap_mb: int = 1024
    page_cache_mb: int = 512

    def at_least(self, other: "Memory") -> "Memory":
        return Memory(max(self.heap_mb, other.heap_mb), max(self.page_cache_mb, other.page_cache_mb))


DEFAULT = Memory()
STYLE = Path(__file__).parents[1] / "browser" / "style.grass"


def write_settings(folder: Path, ports: Ports, memory: Memory, extra: Mapping[str, str]) -> None:
    settings = {
        "server.default_listen_address": LOOPBACK,
        "server.default_advertised_address": LOOPBACK,
        "server.bolt.listen_address": f":{ports.bolt}",
        "server.bolt.advertised_address": f":{ports.bolt}",
        "server.http.listen_address": f":{ports.http}",
        "server.http.advertised_address": f":{ports.http}",
        "server.http_enabled_modules": "BROWSER",
        "server.directories.import": "import",
        "server.memory.pagecache.size": f"{memory.page_cache_mb}m",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "db.tx_log.preallocate": "false",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "dbms.security.http_static_content_security_policy_header": _browser_policy(ports),
        # The style sheet is JSON, because Browser splits this value at semicolons.
        "browser.post_connect_cmd": f"style {json.dumps(json.loads(STYLE.read_bytes()))}",
        # Cuts a stop from 10 s to 0.3 s.
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
        **extra,
    }
    lines = ["# Written afresh at every start.", *(f"{key}={value}" for key, value in settings.items())]
    (folder / "conf").mkdir(exist_ok=True)
    with whole_file(folder / "conf" / "neo4j.conf", mode=0o600) as stream:
        stream.write("\n".join(lines).encode() + b"\n")


def _browser_policy(ports: Ports) -> str:
    """Browser loads third parties' scripts and fonts even with telemetry off. Only this stops it."""
    bolt = f"{LOOPBACK}:{ports.bolt}"
    return (
        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; font-src 'self' data:; "
        f"base-uri 'none'; object-src 'none'; frame-ancestors 'none'; connect-src 'self' ws://{bolt} http://{bolt}"
    )
