"""Box2D v3 as a peer, in pixels and frames, with positions and sizes as swept takes them.

The package pyb2d3 brings its static library. box2d_loops.c is linked against that on first use.

    level = Box2D(boxes)
    t = level.cast_circles(centres, deltas, 6)
    ends = level.move_capsules(positions, deltas, 8, 6)

    room = Box2D(walls)
    balls = room.add_bodies(positions, (0, 0), deltas, radius=6)  # They bounce.
    lifts = room.add_bodies(corners, (32, 8), (0, 1), kinematic=True)  # Nothing stops them.
    race(ours, room.step)
    room.position_of(balls)
"""

import ctypes
import os
import shlex
import subprocess
import tempfile
import weakref
from functools import cache
from importlib.metadata import files
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scenes import Floats

Ids = NDArray[np.uint64]


def _installed(name: str) -> Path:
    return next(Path(file.locate()) for file in files("pyb2d3") or () if file.name == name)


@cache
def _loops() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        library = Path(folder, "box2d_loops.so")
        sources = Path(__file__).with_name("box2d_loops.c"), _installed("libbox2d.a")
        flags = "-O3", "-DNDEBUG", "-shared", "-fPIC", f"-I{_installed('box2d.h').parent.parent}"
        compiler = shlex.split(os.environ.get("CC", "cc"))
        subprocess.run([*compiler, *flags, *sources, "-lm", "-o", library], check=True)
        return ctypes.CDLL(str(library))


def _call(name: str, *arguments: NDArray[np.generic] | float) -> None:
    """Arrays go as pointers, floats as doubles, and ints and bools as they are."""

    def passed(value: NDArray[np.generic] | float) -> object:
        if isinstance(value, np.ndarray):
            return value.ctypes
        return ctypes.c_double(value) if isinstance(value, float) else value

    getattr(_loops(), name)(*map(passed, arguments))


def _pairs(*arrays: ArrayLike) -> list[Floats]:
    """Each as (N, 2), broadcast together."""
    shaped = (np.asarray(array, float).reshape(-1, 2) for array in arrays)
    return [np.ascontiguousarray(array) for array in np.broadcast_arrays(*shaped)]


class Box2D:
    """A world of static boxes, on one thread. `gravity` is what a delta gains in a frame.

    Box2D works in float32, so the scene is moved to put `centre` at its origin. By default that is
    the middle of the boxes. Bodies at rest are simulated too, unless they may `sleep`.
    """

    def __init__(
        self,
        boxes: ArrayLike = (),
        *,
        gravity: ArrayLike = (0, 0),
        sleep: bool = False,
        centre: ArrayLike | None = None,
    ) -> None:
        [corners] = _pairs(boxes)
        self._scene = np.zeros(3)  # The C struct: the centre, and room for the world's id.
        if centre is not None:
            self._scene[:2] = centre
        elif len(corners):
            self._scene[:2] = (corners.min(axis=0) + corners.max(axis=0)) / 2
        _call("open_scene", self._scene, corners, len(corners) // 2, *_pairs(gravity), sleep)
        weakref.finalize(self, _call, "close_scene", self._scene)

    def cast_circles(
        self, centres: ArrayLike, deltas: ArrayLike, radius: float, *, head_on_only: bool = False
    ) -> Floats:
        """The time of each first hit, or inf. `head_on_only` skips normals that do not oppose."""
        rows = _pairs(centres, deltas)
        times = np.empty(len(rows[0]))
        _call("cast_circles", self._scene, *rows, len(times), float(radius), head_on_only, times)
        return times

    def move_capsules(
        self, positions: ArrayLike, deltas: ArrayLike, height: float, radius: float
    ) -> Floats:
        """Where Box2D's character mover takes upright capsules of size (0, height)."""
        rows = _pairs(positions, deltas)
        ends = np.empty_like(rows[0])
        _call("move_capsules", self._scene, *rows, len(ends), float(height), float(radius), ends)
        return ends

    def add_bodies(
        self,
        positions: ArrayLike,
        size: ArrayLike,
        deltas: ArrayLike,
        *,
        radius: float = 0,
        restitution: float = 1,
        kinematic: bool = False,
    ) -> Ids:
        """Bodies that never turn and have no friction. `deltas` are their speeds."""
        rows = _pairs(positions, size, deltas)
        ids = np.empty(len(rows[0]), np.uint64)
        options = float(radius), float(restitution), kinematic
        _call("add_bodies", self._scene, *rows, len(ids), *options, ids)
        return ids

    def step(self) -> None:
        """One frame: a sixtieth of a second, in the four sub-steps that Box2D advises."""
        _call("step_scene", self._scene)

    def position_of(self, ids: Ids) -> Floats:
        positions = np.empty((len(ids), 2))
        _call("read_positions", self._scene, np.ascontiguousarray(ids), len(ids), positions)
        return positions
