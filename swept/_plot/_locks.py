"""Drawing keys and doors. A key has the colour of its door."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np

from swept._batches import Floats
from swept._core import World
from swept._plot._canvas import OBJECTS, Canvas
from swept._plot._plot_data import LockPart, LockPlotData

_COLORS = ("#00a5b8", "#d6409f", "#7a9a01", "#8b5a2b", "#3d5afe", "#c62828")


def draw_locks(
    canvas: Canvas, world: World, locks: list[LockPlotData], is_open: Sequence[bool] | None = None
) -> None:
    """An open lock has no key, and its door is an outline unless another lock keeps it shut."""
    is_open = is_open or [False] * len(locks)
    shut = _shut_doors(locks, is_open)
    for lock, was_opened, color in zip(locks, is_open, cycle(_COLORS), strict=False):
        style = {"edgecolor": color, "linewidth": 1, "zorder": OBJECTS}
        if was_opened:
            opened = _boxes(world, [door for door in lock.doors if door not in shut])
            canvas.boxes(opened, None, facecolor="none", linestyle=":", **style)
            continue
        keys = _boxes(world, lock.keys)
        centres = (keys[:, :2] + keys[:, 2:]) / 2
        canvas.points(centres, "key", color=color, marker="D", markersize=7)
        canvas.boxes(_boxes(world, lock.doors), "door", facecolor=f"{color}b0", **style)


def lock_shapes(locks: list[LockPlotData]) -> list[int]:
    return [shape for lock in locks for part in lock.keys + lock.doors for shape in part.shape_ids]


def _shut_doors(locks: list[LockPlotData], is_open: Sequence[bool]) -> set[LockPart]:
    pairs = zip(locks, is_open, strict=True)
    return {door for lock, was_opened in pairs if not was_opened for door in lock.doors}


def _boxes(world: World, parts: list[LockPart]) -> Floats:
    boxes: list[list[float]] = []
    for part in parts:
        present = [shape for shape in part.shape_ids if shape in world]
        boxes += world.bounds_of(present).tolist() or [list(part.box)]
    return np.reshape(boxes, (-1, 4))
