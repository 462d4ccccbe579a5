"""Settings for a process that is ours alone. The library never makes them in a caller's."""

import ctypes
import gc
import sys

# From glibc's malloc.h.
_TRIM_THRESHOLD, _MMAP_THRESHOLD = -1, -3


def favour_throughput() -> None:
    # A batch makes many small objects and no cycles, so looking for cycles often is wasted.
    gc.set_threshold(200_000)
    # By default each batch's arrays go back to the system, and the next batch faults them in again.
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_TRIM_THRESHOLD, 2**27)
        set_option(_MMAP_THRESHOLD, 2**25)
