"""Drawing worlds, ground and the results of queries."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby, pairwise
from operator import countOf
from typing import Any

import numpy as np

from swept._batches import Floats, Ids, Moves, RayHits, Steps, SweepHits
from swept._core import Ground, Move, RayHit, Shape, Step, SweepHit, World
from swept._plot._canvas import OBJECTS, PATHS, SHAPES, Canvas
from swept._plot._plot_data import track_line
from swept._plot._round import grown_outline

RESULTS = (RayHit, RayHits, SweepHit, SweepHits, Step, Steps, Move, Moves)

_SOLID, _ONE_WAY, _ONE_WAY_FILL, _SENSOR = "#4d5560", "#b9770e", "#e6cfab", "#2a9d6f"
_MOVER, _CONTACT = "#1f6fb5", "#d1495b"
ON_A_TRACK = "on a track", "#965ad2"
_PATH_COLORS = ("#1b3a8c", "#8e44ad", "#00838f", "#c2571a")

# For each label, the colour of areas and that of lines.
_STYLES = {
    "solid": (_SOLID, _SOLID),
    "one-way": (_ONE_WAY_FILL, _ONE_WAY),
    "sensor": (f"{_SENSOR}59", _SENSOR),
}
# For each one-way side, the edge of a box that blocks, as columns of the box.
_BLOCKING_EDGE = {
    (1, 0): [2, 1, 2, 3],
    (-1, 0): [0, 1, 0, 3],
    (0, 1): [0, 3, 2, 3],
    (0, -1): [0, 1, 2, 1],
}


def draw_world(canvas: Canvas, world: World, without: Iterable[int] = ()) -> None:
    """Its tracks, and its shapes by their roles."""
    draw_tracks(canvas, world)
    ids = shown_ids(canvas, world)
    ids = ids[~np.isin(ids, list(without))]
    is_tracked = np.isin(ids, tracked_ids(world))
    draw_shapes(canvas, world, ids[~is_tracked])
    draw_shapes(canvas, world, ids[is_tracked], ON_A_TRACK)


def shown_ids(canvas: Canvas, world: World) -> Ids:
    return world.ids() if canvas.region is None else np.array(world.query(canvas.region), np.int64)


def tracked_ids(world: World) -> Ids:
    return np.array([shape for track in world._tracks() for shape in track["ids"]], np.int64)


def draw_tracks(canvas: Canvas, world: World) -> None:
    legs = [leg for track in world._tracks() for leg in pairwise(track_line(track))]
    style = {"color": ON_A_TRACK[1], "linewidth": 1, "linestyle": "--", "zorder": SHAPES}
    canvas.segments(np.reshape(legs, (-1, 4)), "track", **style)


def draw_shapes(
    canvas: Canvas, world: World, ids: Ids, standing_for: tuple[str, str] | None = None
) -> None:
    """`standing_for` is a label and a colour, in place of those of each shape's role."""
    by_style = _ids_by_style(world, ids)
    for role, (color, line_color) in _STYLES.items():
        label = role
        if standing_for:
            label, color, line_color = *standing_for, standing_for[1]
        # The outline hides seams between tiles, and shows shapes thinner than a pixel.
        fill: dict[str, Any] = {"color": color, "linewidth": 0.8, "snap": False, "zorder": SHAPES}
        for (is_sensor, side, kind), chosen in by_style.items():
            if role != ("sensor" if is_sensor else "one-way" if side else "solid"):
                continue
            if kind == "box":
                canvas.boxes(_joined(world.bounds_of(chosen)), label, **fill)
                continue
            if kind == "round":
                shapes = map(world.shape, chosen)
                canvas.outlines([grown_outline(s.points, s.radius) for s in shapes], label, **fill)
                continue
            outlines = [np.array(shape.points) for shape in map(world.shape, chosen)]
            if kind == "segment":
                lines = np.reshape(outlines, (-1, 4))
                canvas.segments(lines, label, color=line_color, linewidth=1.5, zorder=SHAPES)
            else:
                canvas.polygons(outlines, label, **fill)

    for (is_sensor, side, kind), chosen in by_style.items():
        if side and kind == "box" and not is_sensor:
            edges = _joined(world.bounds_of(chosen)[:, _BLOCKING_EDGE[side]])
            canvas.boxes(edges, None, color=_ONE_WAY, linewidth=1.5, zorder=SHAPES)


def _style_key(shape: Shape) -> tuple[bool, Any, str]:
    """`sensor`, `one_way`, and the kind of mark that draws it."""
    kind: str = "round" if shape.radius or shape.kind == "circle" else shape.kind
    if kind == "box":
        a, b, c, _ = shape.points
        if (a[0] != b[0] and a[1] != b[1]) or (b[0] != c[0] and b[1] != c[1]):
            kind = "polygon"  # It is turned.
    return shape.sensor, shape.one_way, kind


def _ids_by_style(world: World, ids: Ids) -> dict[tuple[bool, Any, str], Ids]:
    """Groups by `_style_key`. Neighbouring ids mostly share one, so whole runs are sliced."""
    keys = map(_style_key, map(world.shape, ids.tolist()))
    runs, start = defaultdict(list), 0
    for key, run in groupby(keys):
        end = start + countOf(run, key)
        runs[key].append(ids[start:end])
        start = end
    return {key: np.concatenate(parts) for key, parts in runs.items()}


def _joined(boxes: Floats) -> Floats:
    """Each run of boxes that make up a row, as one box. Tiles are then far quicker to draw."""
    left, top, right, bottom = boxes.T
    goes_on = (left[1:] == right[:-1]) & (top[1:] == top[:-1]) & (bottom[1:] == bottom[:-1])
    runs: Floats = boxes[np.append(True, ~goes_on)]
    runs[:, 2] = right[np.append(~goes_on, True)]
    return runs


def draw_ground(canvas: Canvas, ground: Ground) -> None:
    rows = np.array(ground._rows(), np.float64)
    if rows.shape[1:] == (2,):
        rows = np.hstack([rows[:-1], rows[1:]])
    canvas.segments(rows, "ground", color=_SOLID, linewidth=2, capstyle="round", zorder=SHAPES)


def draw_result(canvas: Canvas, result: Any) -> None:
    """One of `RESULTS`. Casts that missed are left out; a step or move always has a position."""
    normals = np.reshape(
        result.floor_normal if isinstance(result, Move | Moves) else result.normal, (-1, 2)
    )
    if isinstance(result, Step | Steps | Move | Moves):
        points = np.reshape(result.position, (-1, 2))
        canvas.points(points, "position", color=_MOVER)
    else:
        hit = np.ravel(getattr(result, "hit", True))
        normals = normals[hit]
        if isinstance(result, RayHit | RayHits):
            points = np.reshape(result.point, (-1, 2))[hit]
        else:
            boxes = np.reshape(result.box, (-1, 4))[hit]
            canvas.boxes(boxes, "box at contact", **_tinted(_MOVER, 0.3))
            points = _leading_points(boxes, normals)
        canvas.points(points, "contact", color=_CONTACT)
    canvas.arrows(points, normals, "normal", _CONTACT)


def _leading_points(boxes: Floats, normals: Floats) -> Floats:
    """The middle of the side, or against a slope the corner, with which each box touches."""
    low, high = boxes[:, :2], boxes[:, 2:]
    return np.where(normals > 0, low, np.where(normals < 0, high, (low + high) / 2))


def draw_coordinates(canvas: Canvas, array: Floats) -> None:
    """A point, a path, a box or boxes, by the array's shape."""
    if array.shape[-1] == 4:
        canvas.boxes(array.reshape(-1, 4), "box", **_tinted(_MOVER, 0), linestyle="--")
    elif array.size == 2:
        canvas.points(array.reshape(1, 2), "point", color=_MOVER)
    else:
        drawn = sum(line.get_label() == "path" for line in canvas.ax.lines)
        color = _PATH_COLORS[drawn % len(_PATH_COLORS)]
        canvas.ax.plot(*array.T, color=color, linewidth=1.3, label="path", zorder=PATHS)


def _tinted(color: str, alpha: float) -> dict[str, Any]:
    return {"edgecolor": color, "facecolor": f"{color}{round(255 * alpha):02x}", "zorder": OBJECTS}
