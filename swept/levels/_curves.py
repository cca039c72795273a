"""Ellipses and capsules as polygons."""

import math

import numpy as np

from swept.levels._model import Floats, Outline

# The polygon lies inside the curve, and no part of the curve is farther from it than this.
TOLERANCE = 0.1
# Enough for that tolerance up to a radius of 20,000 pixels.
_MOST_STEPS_PER_QUARTER = 256


def polygon_of(outline: Outline) -> Floats:
    """The vertices of an ellipse or capsule. They include the points where it meets its frame."""
    corner, along_top, _, along_side = np.array(outline.points)
    sides = np.array([along_top - corner, along_side - corner])

    # The radii of each rounded corner, as shares of the frame's sides.
    width, height = map(abs, outline.size)
    radii = np.array([0.5, 0.5])
    if outline.kind == "capsule" and width and height:
        radii *= (min(width, height) / width, min(width, height) / height)

    longest_radius = float(np.linalg.norm(sides * radii[:, None], ord=2))
    arc = (1 - _quarter_circle(longest_radius)) * radii  # about the top-left corner
    x, y = arc.T
    shares = np.concatenate(
        [arc, np.c_[1 - x, y][::-1], np.c_[1 - x, 1 - y], np.c_[x, 1 - y][::-1]]
    )
    vertices: Floats = corner + shares[:, :1] * sides[0] + shares[:, 1:] * sides[1]
    return vertices


def _quarter_circle(radius: float) -> Floats:
    """Unit vectors from exactly (1, 0) to exactly (0, 1), close enough together for `radius`."""
    # A chord across the angle a lies radius * (1 - cos(a / 2)) <= radius * a**2 / 8 from its arc.
    needed = math.ceil(math.pi / 2 * math.sqrt(radius / (8 * TOLERANCE)))
    steps = min(max(needed, 2), _MOST_STEPS_PER_QUARTER)
    sines = np.array([math.sin(math.pi / 2 * step / steps) for step in range(steps)] + [1.0])
    return np.column_stack([sines[::-1], sines])
