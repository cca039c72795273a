"""Drawing levels, their objects, and where a hero got to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from matplotlib.colors import to_rgba
from numpy.typing import NDArray

from swept._batches import Floats
from swept._core import World
from swept._plot._canvas import AREA, OBJECTS, Canvas, plain
from swept._plot._locks import draw_locks, lock_shapes
from swept._plot._plot_data import (
    DeadEndPlotData,
    LeakPlotData,
    LevelPlotData,
    ObjectPlotData,
    Point,
    ReachPlotData,
    TrapPlotData,
)
from swept._plot._shapes import draw_shapes, draw_world, shown_ids

_BOUNDS, _AREA, HERO = "#9aa3ad", "#cfe5f7", "#1f6fb5"
_REACHED, _MISSED, _LEAK = "#2a9d6f", "#d62839", "#b5179e"
_HAZARD, _TRAP = "#e8710a", "#6a1b9a"
_KIND_COLORS = ("#e0a800", "#2a9d6f", "#d1495b", "#1f6fb5", "#8e44ad", "#e8710a", "#17becf")
_OTHER_KINDS = "#8d99a6"
_LEAK_MARKERS = {"left": "<", "right": ">", "top": "^", "bottom": "v"}
_MOST_AREA_PIXELS = 2_000_000
_BLOCK = 1 << 18


def draw_level(canvas: Canvas, level: LevelPlotData, without: Iterable[int] = ()) -> None:
    canvas.title(level.name)
    frame = np.array([level.bounds])
    canvas.boxes(frame, None, facecolor="none", edgecolor=_BOUNDS, linewidth=0.8, zorder=AREA)
    draw_world(canvas, level.world, without)


def draw_objects(canvas: Canvas, objects: list[ObjectPlotData]) -> None:
    """A colour for each of the commonest kinds."""
    kinds: dict[str, list[ObjectPlotData]] = defaultdict(list)
    for item in objects:
        if canvas.shows(item.box):
            kinds[item.kind].append(item)
    ranked = sorted(kinds.items(), key=lambda kind: -len(kind[1]))
    for (name, items), color in zip(ranked, _KIND_COLORS, strict=False):
        _draw_group(canvas, items, plain(name), color)
    others = [item for _, items in ranked[len(_KIND_COLORS) :] for item in items]
    _draw_group(canvas, others, "other objects", _OTHER_KINDS)


def draw_reach(canvas: Canvas, reach: ReachPlotData, objects: list[ObjectPlotData]) -> None:
    (start,) = reach.boxes(slice(1))
    size = start[2:] - start[:2]
    covered, (left, right, top, bottom) = _coverage(reach, size.min() + 2 * reach.radius)
    image = np.zeros((*covered.shape, 4), np.uint8)
    image[covered] = np.multiply(to_rgba(_AREA), 255)
    # imshow fits the view to the image, so the earlier view is restored afterwards.
    ax = canvas.ax
    view, follows = ax.axis(), (ax.get_autoscalex_on(), ax.get_autoscaley_on())
    shown = ax.imshow(image, extent=(left, right, top, bottom), origin="lower", zorder=AREA)
    shown.sticky_edges.x.clear()
    shown.sticky_edges.y.clear()
    ax.set_xlim(view[:2], auto=follows[0])
    ax.set_ylim(view[2:], auto=follows[1])
    ax.fill([], [], color=_AREA, label="within reach")

    draw_hazards(canvas, reach.hazards, shown_ids(canvas, reach.hazards))
    draw_hazards(canvas, reach.level.world, reach.moving_hazards)
    draw_locks(canvas, reach.level.world, reach.locks)
    objects = [item for item in objects if canvas.shows(item.box)]
    missed = set(map(id, reach.missed([item.source for item in objects])))
    _draw_group(canvas, [o for o in objects if id(o.source) not in missed], "reached", _REACHED)
    _draw_group(canvas, [o for o in objects if id(o.source) in missed], "missed", _MISSED, "x")
    canvas.points(start[None, :2] + size / 2, "start", color=HERO, markersize=7)
    draw_leaks(canvas, reach.leaks, tuple(size))


def draw_hazards(canvas: Canvas, world: World, ids: Iterable[int]) -> None:
    present = np.array([shape for shape in ids if shape in world], np.int64)
    draw_shapes(canvas, world, present, ("hazard", _HAZARD))


def own_shapes(reach: ReachPlotData) -> list[int]:
    """The shapes of its level's world that a reach draws as hazards, keys or doors."""
    return reach.moving_hazards + lock_shapes(reach.locks)


def unexplained(reach: ReachPlotData, objects: list[ObjectPlotData]) -> list[ObjectPlotData]:
    return [item for item in objects if item.source not in reach.explained]


def draw_traps(canvas: Canvas, traps: list[TrapPlotData]) -> None:
    boxes = np.reshape([trap.box for trap in traps], (-1, 4))
    style = {"edgecolor": _TRAP, "facecolor": to_rgba(_TRAP, 0.25), "hatch": "///"}
    canvas.boxes(boxes, f"trap ({len(traps)})", zorder=OBJECTS, **style)


def draw_dead_ends(canvas: Canvas, dead_ends: list[DeadEndPlotData]) -> None:
    boxes = np.reshape([goal.box for goal in dead_ends], (-1, 4))
    style = {"marker": "X", "markersize": 8, "color": _TRAP}
    canvas.points((boxes[:, :2] + boxes[:, 2:]) / 2, f"dead end ({len(dead_ends)})", **style)


def draw_leaks(canvas: Canvas, leaks: list[LeakPlotData], size: Point = (0, 0)) -> None:
    for side, marker in _LEAK_MARKERS.items():
        places = np.reshape([leak.position for leak in leaks if leak.side == side], (-1, 2))
        style = {"marker": marker, "markersize": 9, "color": _LEAK}
        canvas.points(places + np.divide(size, 2), "leak", **style)


def _draw_group(
    canvas: Canvas, objects: list[ObjectPlotData], name: str, color: str, marker: str | None = None
) -> None:
    """With a marker, each object stands out at any scale. Without, only points get one."""
    if not objects:
        return
    boxes = np.array([item.box for item in objects], np.float64)
    label = f"{name} ({len(objects)})"
    is_point = (boxes[:, :2] == boxes[:, 2:]).all(axis=1)
    style = {"edgecolor": color, "facecolor": to_rgba(color, 0.45), "linewidth": 0.8}
    canvas.boxes(boxes[~is_point], None if marker else label, zorder=OBJECTS, **style)
    marked = boxes if marker else boxes[is_point]
    centres = (marked[:, :2] + marked[:, 2:]) / 2
    canvas.points(centres, label, color=color, marker=marker or "o")


def _coverage(reach: ReachPlotData, side: float) -> tuple[NDArray[np.bool_], list[float]]:
    """The pixels that the hero's box covered at some time, and their extent as imshow takes it."""

    def blocks() -> Iterator[Floats]:
        for start in range(0, reach.state_count, _BLOCK):
            yield reach.boxes(slice(start, start + _BLOCK)) + reach.radius * np.array(
                [-1, -1, 1, 1]
            )

    ends = np.array([(block.min(axis=0)[:2], block.max(axis=0)[2:]) for block in blocks()])
    low = ends.min(axis=(0, 1))
    span = ends.max(axis=(0, 1)) - low
    pixel = max(side / 16, np.sqrt(span.prod() / _MOST_AREA_PIXELS), span.max() / 16_000, 1e-300)
    wide, high = np.round(span / pixel).astype(int) + 2
    # Each box adds 1 at two of its corners and -1 at the others, so that cumulative sums along
    # both axes count the boxes over each pixel.
    changes = np.zeros(high * wide, np.int64)
    for block in blocks():
        x0, y0, x1, y1 = np.round((block - np.tile(low, 2)) / pixel).astype(np.intp).T
        x1, y1 = np.maximum(x1, x0 + 1), np.maximum(y1, y0 + 1)
        for sign, (xa, xb) in ((1, (x0, x1)), (-1, (x1, x0))):
            places = np.concatenate([y0 * wide + xa, y1 * wide + xb])
            changes += sign * np.bincount(places, minlength=len(changes))
    covered = changes.reshape(high, wide).cumsum(axis=0).cumsum(axis=1)[:-1, :-1] > 0
    right, bottom = low + pixel * np.array(covered.shape[::-1])
    return covered, [low[0], right, low[1], bottom]
