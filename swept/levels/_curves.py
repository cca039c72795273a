"""Ellipses and capsules: as round shapes where they are, and otherwise as polygons.

Only arithmetic that IEEE 754 defines is used, so that every platform gets the same bits. That rules
out `math.sin`, `math.hypot` and numpy's `@`, which may fuse a multiplication with an addition.
"""

import functools
import math

import numpy as np

from swept._core import _cos_sin
from swept.levels._model import Floats, Outline, Point

# The polygon lies inside the curve, and no part of the curve is farther from it than this.
TOLERANCE = 0.1
# Enough for that tolerance up to a radius of 20,000 pixels.
_MOST_STEPS_PER_QUARTER = 256


def core_of(outline: Outline) -> tuple[Floats, float] | None:
    """A circle's centre or a capsule's two, and the radius. None if it is stretched or flat."""
    corner, top_end, far_corner, side_end = points = np.array(outline.points)
    top, side = top_end - corner, side_end - corner
    own_width, own_height = map(abs, outline.size)
    # Turning and placing the frame has rounded its corners, by far less than this.
    rounding = 2**-44 * np.abs(points).max()
    width, height = (
        own if abs(length - own) <= rounding else length
        for own, length in ((own_width, _length(*top)), (own_height, _length(*side)))
    )
    if outline.kind == "ellipse":
        own_width = own_height = 1
    is_skewed = abs(top[0] * side[0] + top[1] * side[1]) > rounding * (width + height)
    is_stretched = abs(width * own_height - height * own_width) > rounding * (
        own_width + own_height
    )
    if is_skewed or is_stretched or min(width, height) <= rounding:
        return None
    centre, radius = (corner + far_corner) / 2, min(width, height) / 2
    if own_width == own_height:
        return centre[None], radius
    reach = (top / width if width > height else side / height) * (max(width, height) / 2 - radius)
    return np.array([centre - reach, centre + reach]), radius


def polygon_of(outline: Outline) -> Floats:
    """The vertices of an ellipse or capsule. They include the points where it meets its frame."""
    corner, top_end, _, side_end = outline.points
    top, side = np.subtract([top_end, side_end], corner)
    width, height = map(abs, outline.size)
    radii = (0.5, 0.5)  # of each rounded corner, as shares of the frame's sides
    if outline.kind == "capsule" and width and height:
        radii = (min(width, height) / width / 2, min(width, height) / height / 2)

    # An upper bound on the longest radius, even if scaling has skewed the frame.
    radius = _length(radii[0] * _length(*top), radii[1] * _length(*side))
    # A chord across the angle a lies radius * (1 - cos(a / 2)) <= radius * a**2 / 8 from its arc.
    needed = math.ceil(math.pi / 2 * math.sqrt(radius / (8 * TOLERANCE)))
    across, down = _rounded_square(radii, min(max(needed, 2), _MOST_STEPS_PER_QUARTER))
    vertices: Floats = across * top + down * side + corner
    return vertices


def _length(x: float, y: float) -> float:
    return math.sqrt(x * x + y * y)


@functools.lru_cache(maxsize=64)
def _rounded_square(radii: Point, steps: int) -> tuple[Floats, Floats]:
    """The x and y, each (K, 1), of a unit square whose corners are arcs of `steps` chords."""
    sines = np.array([_cos_sin(90 * step / steps)[1] for step in range(steps + 1)])
    x, y = (1 - sines[::-1]) * radii[0], (1 - sines) * radii[1]  # the top-left corner
    across = np.concatenate([x, 1 - x[::-1], 1 - x, x[::-1]])
    down = np.concatenate([y, y[::-1], 1 - y, 1 - y[::-1]])
    return across[:, None], down[:, None]
