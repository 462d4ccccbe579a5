"""A plain Neo4j that stands in for a user's own server."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import trustme

from cypher.address import Address
from cypher.server import process
from cypher.server.install import cache_folder, install
from cypher.server.password import USERNAME, read_password
from cypher.server.ports import LOOPBACK, choose_ports
from cypher.server.process import launch, terminate
from cypher.server.readiness import await_ready
from cypher.server.release import PINNED, Release
from cypher.server.settings import DEFAULT

LATEST = Release(
    version="2026.08.1",
    lock=Path(__file__).with_name("neo4j-2026.08.1.lock"),
    main_class="org.neo4j.server.Neo4jCommunity",
    java_versions=(21, 25),
    # Without these it announces itself on the local network.
    required_settings={"server.fleet_discovery.enabled": "false", "dbms.fleet_manager.enabled": "false"},
)
RELEASES = {release.version: release for release in (PINNED, LATEST)}


def compile_java_lightly(patch) -> None:
    """Java's optimising compiler takes half of a short-lived server's CPU time, so do without it.

    Servers that a command starts, in another process, still run just as users' do.
    """
    spawn = process.spawn_detached

    def spawn_lightly(command, *others):
        return spawn([command[0], "-XX:TieredStopAtLevel=1", *command[1:]], *others)

    patch.setattr(process, "spawn_detached", spawn_lightly)


@contextmanager
def own_server(
    folder: Path, settings: Mapping[str, str] = {}, version: str = PINNED.version, tls: bool = False
) -> Iterator[Address]:
    """Run a server with no watcher on `folder`, which keeps its data, password and ports between runs.

    With `tls`, Bolt requires encryption, and the address's scheme is `bolt+ssc`.
    """
    folder = folder.resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    installation = install(RELEASES[version], cache_folder())
    ports = choose_ports(folder)
    server = launch(folder, installation, ports, DEFAULT, {**(require_tls(folder) if tls else {}), **settings})
    try:
        uri = f"{'bolt+ssc' if tls else 'bolt'}://{LOOPBACK}:{ports.bolt}"
        address = Address(uri, USERNAME, read_password(folder))
        await_ready(server.pid, folder, ports, address)
        yield address
    finally:
        terminate(server)


def require_tls(folder: Path) -> dict[str, str]:
    """Write a certificate that no authority vouches for, and return the settings that use it."""
    from cryptography.hazmat.primitives import serialization

    certificate = trustme.CA().issue_cert(LOOPBACK)
    key = serialization.load_pem_private_key(certificate.private_key_pem.bytes(), password=None)
    policy = folder / "certificates" / "bolt"
    policy.mkdir(parents=True, exist_ok=True)
    certificate.cert_chain_pems[0].write_to_path(policy / "public.crt")
    (policy / "private.key").write_bytes(  # Neo4j reads PKCS #8 only
        key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return {
        "server.bolt.tls_level": "REQUIRED",
        "dbms.ssl.policy.bolt.enabled": "true",
        "dbms.ssl.policy.bolt.base_directory": "certificates/bolt",
        "dbms.ssl.policy.bolt.client_auth": "NONE",
    }
