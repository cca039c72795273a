"""The bodies that are not boxes. A form fits one into a width and a height."""

from typing import NamedTuple


class Figure(NamedTuple):
    """As `move` takes it. `inset` leads from the min corner of its bounds to its position."""

    size: tuple = (0, 0)
    radius: float = 0
    hull: tuple | None = None
    inset: tuple = (0, 0)


def _rounded(w, h, radius):
    return Figure((w - 2 * radius, h - 2 * radius), radius, None, (radius, radius))


def _stretched(corners, w, h, radius):
    """`corners` reach from -1 to 1 on both axes."""
    hull = tuple((x * (w / 2 - radius), y * (h / 2 - radius)) for x, y in corners)
    return Figure((0, 0), radius, hull, (w / 2, h / 2))


def sharp_box(w, h):
    return Figure((w, h))


def circle(w, h):
    """The one form that may not fill the room that it is given."""
    return _rounded(min(w, h), min(w, h), min(w, h) / 2)


def capsule(w, h):
    return _rounded(w, h, min(w, h) / 2)


def rounded_box(w, h):
    return _rounded(w, h, min(w, h) / 4)


def hull(w, h):
    """It stands on a point, and has one upright side."""
    return _stretched(((-1, -0.5), (0.25, -1), (1, -0.25), (1, 0.5), (-0.5, 1)), w, h, 0)


def rounded_hull(w, h):
    return _stretched(((0, -1), (1, 1), (-1, 0.5)), w, h, min(w, h) / 4)


WITH_A_RADIUS = (circle, capsule, rounded_box)
FORMS = (*WITH_A_RADIUS, hull, rounded_hull)
