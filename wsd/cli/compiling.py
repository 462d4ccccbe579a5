"""Having Numba compile while a command waits for Neo4j, so that the next command does not have to."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def compiling_meanwhile() -> Iterator[None]:
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-P", "-m", "wsd.rehearsal"]
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet) as rehearsal:
        try:
            yield
        except BaseException:
            rehearsal.terminate()
            raise
