"""The outline of a shape that has a radius."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from matplotlib.path import Path

from swept._batches import Floats

_Point = tuple[float, float]


def grown_outline(points: Sequence[_Point], radius: float) -> Path:
    """`points` run counter-clockwise. Where a concave outline crosses itself, it is filled."""
    ring = [p for p, after in zip(points, [*points[1:], points[0]], strict=True) if p != after]
    headings = [
        math.degrees(math.atan2(y1 - y0, x1 - x0))
        for (x0, y0), (x1, y1) in zip(ring, ring[1:] + ring[:1], strict=True)
    ]
    turns = [(after - headings[i - 1]) % 360 for i, after in enumerate(headings)]
    if not ring:
        ring, headings, turns = [points[0]], [0], [360]
    elif len(ring) == 2:
        turns = [180, 180]
    corners = [_corner(headings[i - 1] - 90, turn) for i, turn in enumerate(turns)]
    vertices = [p + radius * offsets for p, (offsets, _) in zip(ring, corners, strict=True)]
    codes = [code for _, part in corners for code in part]
    return Path(
        np.concatenate([*vertices, vertices[0][:1]]), [Path.MOVETO, *codes[1:], Path.CLOSEPOLY]
    )


@functools.lru_cache(maxsize=256)
def _corner(normal: float, turn: float) -> tuple[Floats, list[np.uint8]]:
    """The outline round a corner at (0, 0), for a radius of 1. Angles are anticlockwise degrees."""
    if 180 < turn < 360:  # It is concave, so the sides are joined through the corner itself.
        ends = np.exp(1j * np.radians([normal, normal + turn]))
        return np.insert(np.column_stack([ends.real, ends.imag]), 1, 0, axis=0), [Path.LINETO] * 3
    arc = np.asarray(Path.arc(normal, normal + turn).vertices)
    return arc, [Path.LINETO] + [Path.CURVE4] * (len(arc) - 1)
