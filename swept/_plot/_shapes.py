"""Drawing worlds, ground and the results of queries."""

from typing import Any

import numpy as np

from swept._batches import Floats, Moves, RayHits, Steps, SweepHits
from swept._core import Ground, Move, RayHit, Step, SweepHit, World
from swept._plot._canvas import OBJECTS, PATHS, SHAPES, Canvas

RESULTS = (RayHit, RayHits, SweepHit, SweepHits, Step, Steps, Move, Moves)

_SOLID, _ONE_WAY, _ONE_WAY_FILL, _SENSOR = "#4d5560", "#b9770e", "#e6cfab", "#2a9d6f"
_MOVER, _CONTACT = "#1f6fb5", "#d1495b"
_PATH_COLORS = ("#1b3a8c", "#8e44ad", "#00838f", "#c2571a")

# Of the first of the _tables.
_KIND, _ONE_WAY_SIDE, _IS_SENSOR, _POINT_COUNT, _COORDINATES = 1, 3, 4, 5, slice(6, 10)
_BOX, _SEGMENT, _POLYGON = range(3)
# For each one-way code (+x, -x, +y, -y): the edge of a box that blocks, as columns of the box.
_BLOCKING_EDGE = np.array([[0, 0, 0, 0], [2, 1, 2, 3], [0, 1, 0, 3], [0, 3, 2, 3], [0, 1, 2, 1]])


def _tables(world: World) -> tuple[Floats, Floats]:
    """A row for each shape, and the vertices of all the polygons."""
    kinds, rows = ["box", "segment", "polygon"], []
    sides: list[object] = [None, (1, 0), (-1, 0), (0, 1), (0, -1)]
    points: list[tuple[float, float]] = []
    for shape in map(world.shape, world.ids()):
        kind, side = kinds.index(shape.kind), sides.index(shape.one_way)
        ends = (*shape.points[0], *shape.points[2 if kind == _BOX else 1])
        rows.append((shape.id, kind, shape.category, side, shape.sensor, len(shape.points), *ends))
        if kind == _POLYGON:
            points.extend(shape.points)
    return np.reshape(rows, (-1, 10)), np.reshape(points, (-1, 2))


def draw_world(canvas: Canvas, world: World) -> None:
    table, points = _tables(world)
    kinds, coordinates = table[:, _KIND], table[:, _COORDINATES]
    counts = np.where(kinds == _POLYGON, table[:, _POINT_COUNT], 0).astype(np.intp)
    ends = np.cumsum(counts)
    is_sensor = table[:, _IS_SENSOR] != 0
    is_one_way = (table[:, _ONE_WAY_SIDE] != 0) & ~is_sensor

    for label, chosen, color, line_color in (
        ("solid", ~is_sensor & ~is_one_way, _SOLID, _SOLID),
        ("one-way", is_one_way, _ONE_WAY_FILL, _ONE_WAY),
        ("sensor", is_sensor, f"{_SENSOR}59", _SENSOR),
    ):
        # The outline hides seams between tiles, and shows shapes thinner than a pixel.
        fill: dict[str, Any] = {"color": color, "linewidth": 0.8, "snap": False, "zorder": SHAPES}
        rings = [
            points[ends[row] - counts[row] : ends[row]]
            for row in np.flatnonzero(chosen & (kinds == _POLYGON))
        ]
        canvas.boxes(coordinates[chosen & (kinds == _BOX)], label, **fill)
        canvas.polygons(rings, label, **fill)
        lines = coordinates[chosen & (kinds == _SEGMENT)]
        canvas.segments(lines, label, color=line_color, linewidth=1.5, zorder=SHAPES)

    platforms = table[is_one_way & (kinds == _BOX)]
    columns = _BLOCKING_EDGE[platforms[:, _ONE_WAY_SIDE].astype(np.intp)]
    edges = np.take_along_axis(platforms[:, _COORDINATES], columns, axis=1)
    canvas.boxes(edges, None, color=_ONE_WAY, linewidth=1.5, zorder=SHAPES)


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
