"""Spreading files over a Dask cluster whose workers share this machine's paths."""

import logging
import secrets
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError
from importlib import import_module

from cypher.errors import InputError, WsdError
from cypher.progress import log
from wsd.bulk.parts import Outcome, Part

_CONNECT_SECONDS = 10


def on_cluster(address: str, write: Callable[[Part], Outcome], parts: list[Part]) -> Generator[Outcome]:
    """The scheduler gives a dead worker's files to the others."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InputError('--scheduler needs the dask extra. Run `pip install ".[dask]"` in a clone.') from None
    # Dask logs tracebacks for the faults that are put into one line below.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}. Check the address, as tcp://HOST:8786.") from error
    with client:
        if not client.nthreads():
            log.warning("Waiting for a worker to join %s.", address)
        run = secrets.token_hex(8)
        futures = distributed.as_completed(
            client.map(write, parts, key=[("wsd", run, at) for at in range(len(parts))]), loop=client.loop
        )
        for future in futures:
            try:
                yield future.result()
            except distributed.KilledWorker:
                yield Outcome(
                    failure=f"{parts[future.key[2]].file}: each worker that took it died. Give them more memory."
                )
            except (CancelledError, ImportError, RuntimeError) as error:
                raise WsdError(
                    f"The cluster at {address} gave up ({type(error).__name__}). See that it runs and has this "
                    "version of biowsd, then run this again to resume."
                ) from error
            future.release()
