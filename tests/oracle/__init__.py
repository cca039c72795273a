"""The exact geometry that the tests judge the library by. It is brute force, on fractions.

Everything is points and a radius. Two convex things meet where the origin meets their Minkowski
difference, which is built outright as a convex hull. The library never builds one, so the two
share no logic. Floats are only ever compared; what is computed is an int or a Fraction.
"""

from .casts import (
    INSIDE,
    entry_time,
    query,
    ray_contact,
    raycast_all,
    sweep_all,
    sweep_contact,
    taking_part,
    way_out,
)
from .convex import lies_on, side
from .shapes import Shape, is_simple, is_within, overlaps, overlaps_hull, strictly_contains
from .vectors import (
    AXES,
    along,
    apart,
    bounds_of,
    box_at,
    boxes_overlap,
    corners_of,
    dot,
    exact,
    minus,
    padded,
    ring,
    unit,
)

__all__ = [
    "AXES",
    "INSIDE",
    "Shape",
    "along",
    "apart",
    "bounds_of",
    "box_at",
    "boxes_overlap",
    "corners_of",
    "dot",
    "entry_time",
    "exact",
    "is_simple",
    "is_within",
    "lies_on",
    "minus",
    "overlaps",
    "overlaps_hull",
    "padded",
    "query",
    "ray_contact",
    "raycast_all",
    "ring",
    "side",
    "strictly_contains",
    "sweep_all",
    "sweep_contact",
    "taking_part",
    "unit",
    "way_out",
]
