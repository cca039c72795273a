"""A hero's run through a level, as a matplotlib animation."""

import math
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.patches import PathPatch

from swept._plot import _levels, _shapes
from swept._plot._blitting import BlittedFigure, GifWriter
from swept._plot._canvas import MARKS, PATHS, Canvas, corners
from swept._plot._locks import draw_locks, lock_shapes
from swept._plot._plot_data import Box, ReachPlotData, RunPlotData
from swept._plot._round import grown_outline

# The game is taken to run at 60 frames a second. Every third is drawn, and fewer of a long run.
_PICTURES_PER_SECOND, _LEAST_STRIDE, _MOST_PICTURES = 20, 3, 240
# In lengths of the hero: the largest level that is shown whole, and the view in any larger one.
_LARGEST_WHOLE, _VIEW = np.array([72, 40]), np.array([48, 27])
_INCHES, _DOTS_PER_INCH = np.array([8, 4.5]), 80
_LEAST_WIDTH = 4  # in inches


class RunAnimation(FuncAnimation):
    def __init__(self, reach: ReachPlotData, run: RunPlotData) -> None:
        self._reach, self._run, boxes = reach, run, run.boxes
        self._world = run.world.copy()
        self._boxes, self._radius = boxes, reach.radius
        self._middles = (boxes[:, :2] + boxes[:, 2:]) / 2
        bounds = np.reshape(reach.level.bounds, (2, 2))
        side = (boxes[0, 2:] - boxes[0, :2]).max() + 2 * reach.radius
        self._bounds = bounds + np.array([[-side], [side]])
        size = self._bounds[1] - self._bounds[0]
        self._view = (
            size if (size <= _LARGEST_WHOLE * side).all() else np.minimum(_VIEW * side, size)
        )

        inches = self._view * (_INCHES / self._view).min()
        figure = BlittedFigure((max(inches[0], _LEAST_WIDTH), inches[1]), _DOTS_PER_INCH)
        self._ax = figure.axes[0]
        self._changing: list[Any] = []
        own = _levels.own_shapes(reach)
        tracked = _shapes.tracked_ids(run.world)
        self._platforms = np.setdiff1d(tracked, own)
        self._moving_hazards = np.setdiff1d(reach.moving_hazards, lock_shapes(reach.locks))
        # Only what the view ever takes in is drawn, which matters in a large level.
        views = np.array([self._view_at(frame) for frame in range(len(boxes))])
        canvas = Canvas(self._ax, (*views[:, :2].min(axis=0), *views[:, 2:].max(axis=0)))
        _levels.draw_level(canvas, reach.level._replace(world=run.world), [*own, *tracked])
        _levels.draw_hazards(canvas, reach.hazards, _shapes.shown_ids(canvas, reach.hazards))
        _levels.draw_objects(canvas, _levels.unexplained(reach, reach.level.objects))
        self._draw_changing(Canvas(self._ax, None), 0)  # All of it, so that the legend is whole.
        (self._trail,) = self._ax.plot(
            [], [], color=_levels.HERO, linewidth=1, zorder=PATHS, label="path"
        )
        canvas.finish(run.world.up is None or run.world.up[1] <= 0)
        self._hero = PathPatch(self._outline(0), color=_levels.HERO, zorder=MARKS)
        self._ax.add_artist(self._hero)
        self._show(0)
        figure.make_room_for_captions()

        last = len(boxes) - 1
        stride = max(_LEAST_STRIDE, math.ceil(last / _MOST_PICTURES))
        frames = [*range(0, last, stride), last]
        super().__init__(figure, self._show, frames, interval=1000 // _PICTURES_PER_SECOND)

    def _outline(self, frame: int) -> Any:
        ring = corners(self._boxes[frame : frame + 1])[0].tolist()
        return grown_outline(list(dict.fromkeys(map(tuple, ring))), self._radius)

    def _view_at(self, frame: int) -> Box:
        middle = self._middles[frame]
        low = np.clip(middle - self._view / 2, self._bounds[0], self._bounds[1] - self._view)
        (left, top), (right, bottom) = low, low + self._view
        return left, top, right, bottom

    def _draw_changing(self, canvas: Canvas, frame: int) -> None:
        """Draws what is on tracks, the keys and the doors, in place of the last picture's."""
        for artist in self._changing:
            artist.remove()
        still = set(self._ax.get_children())
        world, reach = self._world, self._reach
        world._set_frame(self._run.world.frame + frame)
        is_open = [at is not None and at <= frame for at in self._run.opening_frames]
        shown = _shapes.shown_ids(canvas, world)
        _shapes.draw_shapes(
            canvas, world, np.intersect1d(shown, self._platforms), _shapes.ON_A_TRACK
        )
        _levels.draw_hazards(canvas, world, np.intersect1d(shown, self._moving_hazards))
        draw_locks(canvas, world, reach.locks, is_open)
        self._changing = [artist for artist in self._ax.get_children() if artist not in still]

    def _show(self, frame: int) -> list[Any]:
        left, top, right, bottom = view = self._view_at(frame)
        self._draw_changing(Canvas(self._ax, view), frame)
        self._hero.set_path(self._outline(frame))
        self._trail.set_data(*self._middles[: frame + 1].T)
        self._ax.set(
            xlim=(left, right), ylim=(bottom, top) if self._ax.yaxis_inverted() else (top, bottom)
        )
        return [self._hero, self._trail, *self._changing]

    def save(
        self, filename: Any, writer: Any = None, fps: Any = None, *args: Any, **options: Any
    ) -> None:
        """A GIF needs nothing but matplotlib. A video needs ffmpeg."""
        if writer is None and Path(filename).suffix.lower() == ".gif":
            writer, fps = GifWriter(fps or _PICTURES_PER_SECOND), None
        super().save(filename, writer, fps, *args, **options)

    def _repr_html_(self) -> str:
        return self.to_jshtml()

    def __del__(self) -> None:
        """Matplotlib would warn of an animation that was never shown, which is harmless."""
