"""What the caller passed, checked and sorted before anything is drawn."""

import reprlib
from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from swept._batches import Floats
from swept._coordinates import is_coordinates, is_rect
from swept._core import Ground, World, from_xywh
from swept._plot import _levels, _shapes
from swept._plot._canvas import Canvas
from swept._plot._plot_data import (
    Box,
    DeadEndPlotData,
    LeakPlotData,
    LevelPlotData,
    ObjectPlotData,
    ReachPlotData,
    TrapPlotData,
)

# The size of the drawing on a new figure, in inches. A square one has sides of about _SIDE.
_SIDE, _WIDEST, _TALLEST, _NARROWEST = 6.0, 16.0, 9.0, 5.0
_MARGIN_FOR_TICKS, _MARGIN_FOR_TITLE_AND_LEGEND = 0.7, 1.3


class Scene:
    def __init__(self, things: Iterable[object], region: object = None) -> None:
        self._region = None if region is None else _as_region(region)
        self._levels: list[LevelPlotData] = []
        self._reaches: list[ReachPlotData] = []
        self._worlds: list[World] = []
        self._grounds: list[Ground] = []
        self._objects: list[ObjectPlotData] = []
        self._leaks: list[LeakPlotData] = []
        self._traps: list[TrapPlotData] = []
        self._dead_ends: list[DeadEndPlotData] = []
        self._results: list[object] = []
        self._arrays: list[Floats] = []
        for thing in things:
            self._add(thing)
        levels = self._levels + [reach.level for reach in self._reaches]
        self._levels = list({id(level.world): level for level in levels}.values())  # each once

        worlds = self._worlds + [level.world for level in self._levels]
        downs = {world.up[1] < 0 for world in worlds if world.up is not None and world.up[1]}
        if len(downs) > 1:
            raise ValueError("these worlds have opposite `up`, so one would be upside down")
        self._y_down = downs.pop() if downs else None

    def _add(self, thing: Any) -> None:
        if hasattr(type(thing), "_plot_data"):
            thing = thing._plot_data()
        groups: list[tuple[Any, list[Any]]] = [
            (LevelPlotData, self._levels),
            (ReachPlotData, self._reaches),
            (World, self._worlds),
            (Ground, self._grounds),
            (ObjectPlotData, self._objects),
            (LeakPlotData, self._leaks),
            (TrapPlotData, self._traps),
            (DeadEndPlotData, self._dead_ends),
            (_shapes.RESULTS, self._results),
        ]
        for kind, group in groups:
            if isinstance(thing, kind):
                group.append(thing)
                return
        if _is_inputs(thing):
            raise TypeError(
                "plot got inputs, as path_to gives; for the positions, pass reach.trail(obj)"
            )
        if is_rect(thing):
            self._arrays.append(np.array(from_xywh(thing)))
        elif isinstance(thing, np.ndarray) or _is_table(thing):
            self._arrays.append(_as_coordinates(thing))
        elif isinstance(thing, list | tuple):
            for member in thing:
                self._add(member)
        elif thing is not None:
            raise TypeError(
                "plot draws worlds, levels, objects, ground, hits, points, paths, boxes and "
                f"reaches, got {reprlib.repr(thing)}"
            )

    def draw(self, ax: Axes) -> Axes:
        canvas = self._draw_marks(ax)
        canvas.finish(self._y_down)
        return ax

    def fill(self, figure: Figure) -> Axes:
        """Draw on an empty figure, and give it the drawing's proportions."""
        ax = figure.add_subplot()
        canvas = self._draw_marks(ax)
        shown = ax.dataLim if self._region is None else Bbox.from_extents(*self._region)
        across, down = np.abs(shown.size)
        aspect = across / down if 0 < across < np.inf and down > 0 else 1.5
        width = np.clip(_SIDE * aspect**0.6, _NARROWEST, _WIDEST)
        height = min(width / aspect, _TALLEST)
        if aspect > 2:  # The default margins, a share of each side, would be wide and thin.
            ax.margins(0.03 / aspect + 0.003, 0.05)
        figure.set_size_inches(width + _MARGIN_FOR_TICKS, height + _MARGIN_FOR_TITLE_AND_LEGEND)
        figure.set_layout_engine("compressed")
        canvas.finish(self._y_down)
        return ax

    def _draw_marks(self, ax: Axes) -> Canvas:
        canvas = Canvas(ax, self._region)
        for level in self._levels:
            reaches = [reach for reach in self._reaches if reach.level.world is level.world]
            _levels.draw_level(canvas, level, chain.from_iterable(map(_levels.own_shapes, reaches)))
        for world in self._worlds:
            _shapes.draw_world(canvas, world)
        for ground in self._grounds:
            _shapes.draw_ground(canvas, ground)
        for reach in self._reaches:
            objects = _levels.unexplained(reach, self._objects or reach.level.objects)
            _levels.draw_reach(canvas, reach, objects)
        if not self._reaches:
            loose = (item for level in self._levels for item in level.objects)
            _levels.draw_objects(canvas, self._objects or list(loose))
        _levels.draw_leaks(canvas, self._leaks)
        _levels.draw_traps(canvas, self._traps)
        _levels.draw_dead_ends(canvas, self._dead_ends)
        for array in self._arrays:
            _shapes.draw_coordinates(canvas, array)
        for result in self._results:
            _shapes.draw_result(canvas, result)
        return canvas


def _as_region(region: Any) -> Box:
    expected = f"region must be a box (xmin, ymin, xmax, ymax), got {reprlib.repr(region)}"
    box = from_xywh(region) if is_rect(region) else region
    if not is_coordinates(box):
        raise TypeError(expected)
    if len(box) != 4:
        raise ValueError(expected)
    left, top, right, bottom = map(float, box)
    if not (-1e100 <= left < right <= 1e100 and -1e100 <= top < bottom <= 1e100):
        raise ValueError(f"{expected}; it must be finite and have an area")
    return left, top, right, bottom


def _is_inputs(thing: object) -> bool:
    """Whether it looks like the result of `path_to`, which could be mistaken for points."""
    if not isinstance(thing, list) or not thing or not all(type(row) is tuple for row in thing):
        return False
    cells = [cell for row in thing for cell in row]
    is_buttons = all(type(cell) in (int, bool) and abs(cell) <= 1 for cell in cells)
    return is_buttons and (bool in map(type, cells) or len(set(thing)) < len(thing) / 2)


def _is_table(thing: object) -> bool:
    """Numbers, or rows of them."""
    if not isinstance(thing, list | tuple) or not thing:
        return is_coordinates(thing)
    return is_coordinates(thing) or all(is_coordinates(row) and not is_rect(row) for row in thing)


def _as_coordinates(thing: Any) -> Floats:
    expected = "plot takes a point, a path (N, 2), a box or boxes (N, 4)"
    try:
        array = np.array(thing if isinstance(thing, np.ndarray) else list(thing), np.float64)
    except ValueError:
        raise ValueError(f"{expected}, got {reprlib.repr(thing)}") from None
    if array.ndim not in (1, 2) or array.shape[-1] not in (2, 4):
        raise ValueError(f"{expected}, got shape {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError(f"{expected}, got NaN or infinity")
    return array
