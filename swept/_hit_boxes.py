"""The hit boxes of arcade's sprites, read without importing arcade."""

from typing import Any


def hit_polygon(sprite: Any) -> list[Any] | None:
    """The points of its hit box, or None if it has none or that is the same as its bounds."""
    if hasattr(sprite, "get_adjusted_hit_box"):  # arcade 2.6
        points = list(sprite.get_adjusted_hit_box())
    elif hasattr(sprite.hit_box, "get_adjusted_points"):  # arcade 3
        points = list(sprite.hit_box.get_adjusted_points())
    else:
        return None
    return None if _fills_its_bounds(points) else points


def _fills_its_bounds(points: list[Any]) -> bool:
    """Whether every edge lies along a side of the bounds, however many points a side has."""
    if not points:  # a transparent image
        return True
    xs, ys = zip(*points, strict=True)
    x_sides, y_sides = (min(xs), max(xs)), (min(ys), max(ys))
    return all(
        (x0 == x1 and x0 in x_sides) or (y0 == y1 and y0 in y_sides)
        for (x0, y0), (x1, y1) in zip(points, points[1:] + points[:1], strict=True)
    )
