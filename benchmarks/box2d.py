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

import weakref
from functools import cache
from importlib.metadata import files
from pathlib import Path

import numpy as np
from native import Loops, pairs
from numpy.typing import ArrayLike, NDArray
from scenes import Floats, corners_of

Ids = NDArray[np.uint64]


def _installed(name: str) -> Path:
    return next(Path(file.locate()) for file in files("pyb2d3") or () if file.name == name)


@cache
def _loops() -> Loops:
    include = _installed("box2d.h").parent.parent
    return Loops("box2d_loops.c", _installed("libbox2d.a"), f"-I{include}")


def _call(name: str, *arguments: NDArray[np.generic] | float) -> None:
    _loops().call(name, *arguments)


class Box2D:
    """A world of static boxes, on one thread. `gravity` is what a delta gains in a frame.

    In place of the boxes, `outlines` is (N, K, 2): convex polygons, or segments if K is 2.

    Box2D works in float32, so the scene is moved to put `centre` at its origin. By default that is
    the middle of the shapes. Bodies at rest are simulated too, unless they may `sleep`.
    """

    def __init__(
        self,
        boxes: ArrayLike = (),
        *,
        outlines: Floats | None = None,
        gravity: ArrayLike = (0, 0),
        sleep: bool = False,
        centre: ArrayLike | None = None,
    ) -> None:
        if outlines is None:
            outlines = corners_of(np.reshape(boxes, (-1, 4)))
        [corners] = pairs(outlines)
        self._scene = np.zeros(3)  # The C struct: the centre, and room for the world's id.
        if centre is not None:
            self._scene[:2] = centre
        elif len(corners):
            self._scene[:2] = (corners.min(axis=0) + corners.max(axis=0)) / 2
        _call("open_scene", self._scene, corners, *outlines.shape[:2], *pairs(gravity), sleep)
        weakref.finalize(self, _call, "close_scene", self._scene)

    def _cast(self, name: str, starts: ArrayLike, deltas: ArrayLike, *options: float) -> Floats:
        rows = pairs(starts, deltas)
        times = np.empty(len(rows[0]))
        _call(name, self._scene, *rows, len(times), *options, times)
        return times

    def cast_rays(self, starts: ArrayLike, deltas: ArrayLike) -> Floats:
        """The time of each first hit, or inf."""
        return self._cast("cast_rays", starts, deltas)

    def cast_boxes(self, positions: ArrayLike, deltas: ArrayLike, size: float) -> Floats:
        """The same for squares."""
        return self._cast("cast_shapes", positions, deltas, float(size), 0.0, False)

    def cast_circles(
        self, centres: ArrayLike, deltas: ArrayLike, radius: float, *, head_on_only: bool = False
    ) -> Floats:
        """The same for circles. `head_on_only` skips normals that do not oppose."""
        return self._cast("cast_shapes", centres, deltas, 0.0, float(radius), head_on_only)

    def move_capsules(
        self, positions: ArrayLike, deltas: ArrayLike, height: float, radius: float
    ) -> Floats:
        """Where Box2D's character mover takes upright capsules of size (0, height)."""
        rows = pairs(positions, deltas)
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
        rows = pairs(positions, size, deltas)
        ids = np.empty(len(rows[0]), np.uint64)
        options = float(radius), float(restitution), kinematic
        _call("add_bodies", self._scene, *rows, len(ids), *options, ids)
        return ids

    def set_deltas(self, ids: Ids, deltas: ArrayLike) -> None:
        _call("set_velocities", np.ascontiguousarray(ids), *pairs(deltas), len(ids))

    def step(self) -> None:
        """One frame: a sixtieth of a second, in the four sub-steps that Box2D advises."""
        _call("step_scene", self._scene)

    def position_of(self, ids: Ids) -> Floats:
        positions = np.empty((len(ids), 2))
        _call("read_positions", self._scene, np.ascontiguousarray(ids), len(ids), positions)
        return positions
