"""Named tuples of arrays, nested at will, as a folder of .npy files."""

from pathlib import Path
from typing import Any, TypeVar, cast, get_type_hints

import numpy as np

from cypher.files import require_space, whole_file

T = TypeVar("T")


def save_arrays(value: Any, folder: Path, name: str) -> None:
    if isinstance(value, np.ndarray):
        require_space(folder, value.nbytes)
        with whole_file(folder / f"{name}.npy") as stream:
            np.save(stream, value, allow_pickle=False)
    else:
        for field, part in value._asdict().items():
            save_arrays(part, folder, f"{name}.{field}")


def map_arrays(kind: type[T], folder: Path, name: str) -> T:
    if hasattr(kind, "_fields"):
        parts = get_type_hints(kind)
        return kind(**{field: map_arrays(part, folder, f"{name}.{field}") for field, part in parts.items()})
    # Copy-on-write arrays count as writable, so Numba compiles once for mapped and fresh arrays alike.
    return cast("T", np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c")))
