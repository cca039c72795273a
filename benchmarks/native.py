"""Building and calling the C loops that drive a peer, so that no Python is in its times."""

import ctypes
import os
import shlex
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scenes import Floats


class Loops:
    """A C file of this folder, built with more `arguments` for the compiler."""

    def __init__(self, source: str, *arguments: str | Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            library = Path(folder, source).with_suffix(".so")
            compiler = (
                *shlex.split(os.environ.get("CC", "cc")),
                "-O3",
                "-DNDEBUG",
                "-shared",
                "-fPIC",
            )
            inputs = Path(__file__).with_name(source), *arguments, "-lm"
            subprocess.run([*compiler, *inputs, "-o", library], check=True)
            self._library = ctypes.CDLL(str(library))

    def call(self, name: str, *arguments: NDArray[np.generic] | float) -> None:
        """Arrays go as pointers, floats as doubles, and ints and bools as they are."""

        def passed(value: NDArray[np.generic] | float) -> object:
            if isinstance(value, np.ndarray):
                return value.ctypes
            return ctypes.c_double(value) if isinstance(value, float) else value

        getattr(self._library, name)(*map(passed, arguments))


def pairs(*arrays: ArrayLike) -> list[Floats]:
    """Each as (N, 2), broadcast together."""
    shaped = (np.asarray(array, float).reshape(-1, 2) for array in arrays)
    return [np.ascontiguousarray(array) for array in np.broadcast_arrays(*shaped)]
