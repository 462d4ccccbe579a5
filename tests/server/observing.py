"""Driving and observing a local server from outside, as other commands and the system do."""

import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
from neo4j import GraphDatabase

from cypher.server.process import is_alive, servers_of

HOLD_A_LEASE = """
import pathlib, sys
from cypher.server import LocalServer
with LocalServer(pathlib.Path(sys.argv[1])).lease() as address:
    print(address.uri, flush=True)
    sys.stdin.read()
"""


@contextmanager
def leasing_command(folder, **options):
    """Another process, which prints the server's URI and holds a lease until the block ends."""
    arguments = [sys.executable, "-c", HOLD_A_LEASE, folder]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(arguments, text=True, **pipes, **options) as command:
        yield command


def connect(address):
    return GraphDatabase.driver(address.uri, auth=(address.username, address.password))


def ask(address, statement):
    with connect(address) as driver, driver.session() as session:
        return session.run(statement).values()


def java_of(server):
    (process,) = servers_of(server.folder)
    return process


def watchers_of(server):
    watchers = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if {"cypher.server.watcher", str(server.folder)} <= set(process.cmdline()):
                watchers.append(process)
    return watchers


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return bool(condition())


def ends(process):
    return eventually(lambda: not is_alive(process))
