"""Handing freed memory back to the system, between the phases of a load."""

import ctypes
import platform

import pyarrow as pa


def release_freed_memory() -> None:
    """Arrow and glibc each keep what was freed for their own later use, which the next phase may never make."""
    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
