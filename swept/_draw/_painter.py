"""Which shapes are in view, where they land on the surface, and how each role looks."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np
import pygame
from pygame import Color, Rect, Surface

from swept._core import Shape, World
from swept._draw._raster import Point, draw_line, fill_shape
from swept._plot._plot_data import track_line

# These show on black and on white alike.
SOLID, BODY, PUSHABLE = Color("slategray"), Color("royalblue"), Color("chocolate")
SENSOR = Color(30, 190, 110, 130)
ONE_WAY, BLOCKING_SIDE = Color("tan"), Color(150, 85, 10)
TRACKED, TRACKED_SENSOR, TRACKED_ONE_WAY = (
    Color(150, 90, 210),
    Color(150, 90, 210, 130),
    Color("plum"),
)
_STILL_COLORS = SOLID, SENSOR, ONE_WAY
_TRACKED_COLORS = TRACKED, TRACKED_SENSOR, TRACKED_ONE_WAY
_SIDE_PIXELS = 2


class Painter:
    """A view of a world on a surface. `offset` is the world's point at the top-left corner.

    `region` is the box of the world that is in view.
    """

    def __init__(self, surface: Surface, offset: Point, scale: float, is_y_up: bool) -> None:
        self._surface, self._offset = surface, offset
        self._scale = scale, -scale if is_y_up else scale
        view = _padded(surface.get_clip())
        self._view = np.array([view.topleft, view.bottomright])
        self.region = np.sort(self._view / self._scale + offset, axis=0).clip(-1e100, 1e100).ravel()

    def world(self, world: World) -> None:
        """Tracks go under the level, sensors over it, and bodies over all."""
        tracks = world._tracks(self.region)
        for track in tracks:
            for start, end in pairwise(self._placed(track_line(track))):
                draw_line(self._surface, TRACKED, start, end)
        tracked = {shape for track in tracks for shape in track["ids"]}
        in_view = self._with_rects(world, world.query(self.region))
        for shape, rect in sorted(in_view, key=lambda pair: (pair[0].is_body, pair[0].sensor)):
            solid, sensor, one_way = _TRACKED_COLORS if shape.id in tracked else _STILL_COLORS
            if shape.is_body:
                self._paint(shape, rect, PUSHABLE if shape.pushable else BODY)
            elif shape.sensor:
                self._paint(shape, rect, sensor)
            elif shape.one_way:
                self._one_way(shape, rect, shape.one_way, one_way)
            else:
                self._paint(shape, rect, solid)

    def shapes(self, world: World, ids: list[int], color: Color) -> None:
        """Some shapes in one colour, which may be translucent."""
        for shape, rect in self._with_rects(world, ids) if ids else ():
            self._paint(shape, rect, color)

    def _paint(self, shape: Shape, rect: Rect, color: Color) -> None:
        if color.a == 255:
            self._fill(self._surface, shape, rect, color)
        else:  # pygame blends only when it blits.
            self._surface.blit(self._layer(shape, rect, color), _padded(rect))

    def _with_rects(self, world: World, ids: list[int]) -> Iterator[tuple[Shape, Rect]]:
        """Each shape, with the pixels of its bounds that are in view."""
        corners = (world.bounds_of(ids).reshape(-1, 2, 2) - self._offset) * self._scale
        pixels = np.floor(np.sort(corners, axis=1) + 0.5).clip(*self._view).astype(int)
        lows, highs = pixels[:, 0], pixels[:, 1]
        rects = np.hstack([lows, np.maximum(highs - lows, 1)]).tolist()
        return zip(map(world.shape, ids), map(Rect, rects), strict=True)

    def _placed(self, points: Iterable[Point], origin: Point = (0, 0)) -> list[Point]:
        """In pixels from `origin`."""
        (x0, y0), (across, down), (left, top) = self._offset, self._scale, origin
        return [((x - x0) * across - left, (y - y0) * down - top) for x, y in points]

    def _one_way(self, shape: Shape, rect: Rect, side: Point, color: Color) -> None:
        """The blocking side is what a copy that is shifted away from that side leaves uncovered."""
        shift = -_SIDE_PIXELS * np.sign(np.multiply(side, self._scale)).astype(int)
        area = _padded(rect)
        edge, inside = (self._layer(shape, rect, each) for each in (BLOCKING_SIDE, color))
        if shape.kind == "segment" and not shape.radius:  # It has no inside, so it gets a shadow.
            self._surface.blit(inside, area.move(*shift))
        else:  # This keeps the edge's alpha. Each channel of `color` is at least the edge's.
            edge.blit(inside, shift.tolist(), special_flags=pygame.BLEND_RGB_MAX)
        self._surface.blit(edge, area)

    def _layer(self, shape: Shape, rect: Rect, color: Color) -> Surface:
        """The shape alone, on a transparent surface that stands for `_padded(rect)`."""
        area = _padded(rect)
        layer = Surface(area.size, pygame.SRCALPHA)
        self._fill(layer, shape, rect, color, area.topleft)
        return layer

    def _fill(
        self, surface: Surface, shape: Shape, rect: Rect, color: Color, origin: Point = (0, 0)
    ) -> None:
        if _is_upright_box(shape):
            pygame.draw.rect(surface, color, rect.move(-origin[0], -origin[1]))
        else:
            radius = shape.radius * self._scale[0]
            fill_shape(surface, color, self._placed(shape.points, origin), radius)


def _padded(rect: Rect) -> Rect:
    """With room for what is drawn wider than it is, such as a segment."""
    return rect.inflate(4 * _SIDE_PIXELS, 4 * _SIDE_PIXELS)


def _is_upright_box(shape: Shape) -> bool:
    if shape.kind != "box" or shape.radius:
        return False
    (x0, y0), (x1, y1), (x2, y2), _ = shape.points
    return (y0 == y1 and x1 == x2) or (x0 == x1 and y1 == y2)
