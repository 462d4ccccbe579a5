"""Where a home's Neo4j Browser is, and links into it."""

import getpass
import socket
from dataclasses import replace
from urllib.parse import quote, urlencode, urlsplit

from cypher.address import Address
from cypher.errors import InputError
from wsd.home import Home
from wsd.sync.access import connect, loaded_marker

# Neo4j's defaults.
BOLT_PORT = 7687
HTTP_PORT = 7474
HTTPS_PORT = 7473


def serve(home: Home, browser: str | None = None) -> Address:
    """The address of the home's graph and Browser. A local server is kept until it is stopped."""
    if browser:
        _check(browser)
    home.require_graph()
    with connect(home) as graph:
        loaded_marker(home, graph)
        address = home.own_server or home.local_server.keep()
    return replace(address, browser=browser or address.browser or usual_browser(address.uri))


def usual_browser(uri: str) -> str:
    """Bolt does not tell where Browser is, so assume the same host and Neo4j's default port."""
    scheme, port = ("https", HTTPS_PORT) if "+" in urlsplit(uri).scheme else ("http", HTTP_PORT)
    return f"{scheme}://{_host(uri)}:{port}/browser/"


def link(address: Address, query: str) -> str:
    """Fills in all of the sign-in form but the password, and leaves `query` in the editor."""
    bolt = urlsplit(address.uri)
    # Browser has no +ssc: there it is the web browser that decides which certificates to trust.
    scheme = bolt.scheme.replace("+ssc", "+s")
    dbms = f"{scheme}://{quote(address.username, safe='')}@{_host(address.uri)}:{bolt.port or BOLT_PORT}"
    fields = {"dbms": dbms, "db": address.database, "cmd": "edit", "arg": query}
    given = {name: value for name, value in fields.items() if value}
    return urlsplit(address.browser or "")._replace(query=urlencode(given, quote_via=quote), fragment="").geturl()


def ssh_forwarding(address: Address) -> str | None:
    """The command that brings this machine's loopback ports to another. None if the link needs none."""
    web = urlsplit(address.browser or "")
    ends = [(web, 443 if web.scheme == "https" else 80), (urlsplit(address.uri), BOLT_PORT)]
    forwards = [
        f"-L {end.port or default}:{_host(end.geturl())}:{end.port or default}"
        for end, default in ends
        if end.hostname in ("127.0.0.1", "localhost", "::1")
    ]
    return f"ssh -N {' '.join(forwards)} {_user()}@{socket.gethostname()}" if forwards else None


def _host(url: str) -> str:
    host = urlsplit(url).hostname or "localhost"
    return f"[{host}]" if ":" in host else host


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "USER"


def _check(browser: str) -> None:
    try:
        parts = urlsplit(browser)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError(f"{browser!r} is not a web address. Write it like http://host:7474/browser/.")
