"""Settings for a process that is ours alone. The library never makes them in a caller's."""

import atexit
import ctypes
import gc
import os
import sys

# From glibc's malloc.h.
_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3


def favour_throughput() -> None:
    # A batch makes many small objects and no cycles, so looking for cycles often is wasted.
    gc.set_threshold(200_000)
    # Nor is it worth 0.2 s to take Numba's objects apart at the end.
    atexit.register(gc.freeze)
    # OpenBLAS's idle threads spin for 0.1 s when it loads, on the cores where other jobs are starting.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    # By default each batch's arrays go back to the system, and the next batch faults them in again.
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_TRIM_THRESHOLD, 2**27)
        set_option(_MMAP_THRESHOLD, 2**25)
