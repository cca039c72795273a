"""Filling the pixels of a shape, whose coordinates are already those of the surface.

pygame takes time for the parts of a shape that are off the surface, and overflows on large
coordinates. So everything is clipped before pygame sees it.
"""

import math
from collections.abc import Sequence

import pygame
from pygame import Color, Rect, Surface

Point = tuple[float, float]

# Above this radius in pixels, a disc is drawn row by row.
_LARGEST_PYGAME_DISC = 256


def fill_shape(surface: Surface, color: Color, points: Sequence[Point], radius: float) -> None:
    """Any shape is its outline's inside, with a disc on each point and a band along each edge."""
    if len(points) == 1:
        _fill_disc(surface, color, points[0], max(radius, 1))
        return
    edges = [(a, b) for a, b in zip(_previous(points), points, strict=True) if a != b]
    ring = [end for _, end in edges]
    if len(ring) > 2:
        _fill_polygon(surface, color, ring)
    if radius or len(ring) == 2:
        # Even a sharp segment is two pixels wide, so that it shows among tiles.
        for start, end in edges:
            _fill_polygon(surface, color, _band(start, end, max(radius, 1)))
    if radius or not ring:
        for center in ring or points[:1]:
            _fill_disc(surface, color, center, max(radius, 1))


def draw_line(surface: Surface, color: Color, start: Point, end: Point) -> None:
    """A line one pixel wide."""
    if ends := _clipped([start, end], surface.get_clip()):
        pygame.draw.line(surface, color, min(ends), max(ends))


def _previous(ring: Sequence[Point]) -> list[Point]:
    return [*ring[-1:], *ring[:-1]]


def _band(start: Point, end: Point, half_width: float) -> list[Point]:
    (x0, y0), (x1, y1) = start, end
    stretch = half_width / math.hypot(x1 - x0, y1 - y0)
    x, y = (y0 - y1) * stretch, (x1 - x0) * stretch
    return [(x0 - x, y0 - y), (x1 - x, y1 - y), (x1 + x, y1 + y), (x0 + x, y0 + y)]


def _fill_polygon(surface: Surface, color: Color, ring: list[Point]) -> None:
    ring = _clipped(ring, surface.get_clip())
    if len(ring) > 2:
        # pygame fills the pixels at both ends of a span, so a ramp would stand out from its tiles.
        right, bottom = (max(axis) - 0.5 for axis in zip(*ring, strict=True))
        pygame.draw.polygon(surface, color, [(min(x, right), min(y, bottom)) for x, y in ring])


def _fill_disc(surface: Surface, color: Color, center: Point, radius: float) -> None:
    (x, y), view = center, surface.get_clip()
    if not view.left - radius < x < view.right + radius:
        return
    if not view.top - radius < y < view.bottom + radius:
        return
    if radius <= _LARGEST_PYGAME_DISC:
        pygame.draw.circle(surface, color, (round(x), round(y)), round(radius))
        return
    for row in range(view.top, view.bottom):
        half = math.sqrt(max(radius**2 - (row + 0.5 - y) ** 2, 0))
        left, right = round(max(x - half, view.left)), round(min(x + half, view.right))
        if left < right:
            pygame.draw.rect(surface, color, (left, row, right - left, 1))


def _clipped(ring: list[Point], view: Rect) -> list[Point]:
    """Sutherland-Hodgman clipping, to a box whose sides are just out of view."""
    outer = view.inflate(4, 4)
    sides = (0, -1, outer.left), (0, 1, outer.right), (1, -1, outer.top), (1, 1, outer.bottom)
    for axis, outward, limit in sides:
        if all((point[axis] - limit) * outward <= 0 for point in ring):
            continue
        kept: list[Point] = []
        for start, end in zip(_previous(ring), ring, strict=True):
            was_in, is_in = ((point[axis] - limit) * outward <= 0 for point in (start, end))
            if was_in != is_in:
                share = (limit - start[axis]) / (end[axis] - start[axis])
                across = start[1 - axis] + share * (end[1 - axis] - start[1 - axis])
                kept.append((across, limit) if axis else (limit, across))
            if is_in:
                kept.append(end)
        ring = kept
    return ring
