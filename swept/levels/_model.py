"""What every reader produces: layers of things, in pixels with y down."""

import functools
import unicodedata
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swept.levels import _limits

Point = tuple[float, float]
Box = tuple[float, float, float, float]
Properties = dict[str, Any]
Floats = NDArray[np.float64]
Indices = NDArray[np.integer[Any]]

ORIGIN: Point = (0.0, 0.0)

# Where a tile's own x and y axes point on screen, after its flips and rotation.
Axes = tuple[Point, Point]
UNTURNED: Axes = ((1.0, 0.0), (0.0, 1.0))


@functools.lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The key by which names are compared: case-folded, in Unicode normal form D."""
    return unicodedata.normalize("NFD", name).casefold()


def as_written(value: Any) -> Any:
    """A property's value, or a table of them, as the user sees it.

    The model stores an enum as a tuple of its written value and then its names, so that selectors
    can match any of them. No file can produce a tuple, so it is unambiguous.
    """
    if isinstance(value, dict):
        return {name: as_written(member) for name, member in value.items()}
    if isinstance(value, list):
        return [as_written(member) for member in value]
    return value[0] if isinstance(value, tuple) else value


class Label(NamedTuple):
    """The name, classes and properties of a collision shape, or an IntGrid cell's tile tags."""

    name: str
    types: tuple[str, ...]
    properties: Properties


NO_LABEL = Label("", (), {})


class Outline(NamedTuple):
    """A shape as the editor drew it.

    `points` are those of a "polygon", "polyline" or "point". For a "rectangle", "ellipse",
    "capsule" or "text" they are the corners of its frame, from its own top-left towards its own
    top-right, and `size` is the size of that frame before any scaling.
    """

    kind: str
    points: tuple[Point, ...]
    size: Point = (0.0, 0.0)
    label: Label = NO_LABEL

    @classmethod
    def framed(cls, kind: str, width: float, height: float) -> "Outline":
        corners = ((0.0, 0.0), (width, 0.0), (width, height), (0.0, height))
        return cls(kind, corners, (width, height))

    def mapped(self, move: Callable[[float, float], Point]) -> "Outline":
        return Outline(self.kind, tuple(move(x, y) for x, y in self.points), self.size, self.label)

    def shifted(self, dx: float, dy: float) -> "Outline":
        return self.mapped(lambda x, y: (x + dx, y + dy))

    @property
    def bounds(self) -> Box:
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def is_box(self) -> bool:
        if self.kind != "rectangle":
            return False
        (x0, y0), (x1, y1), _, (x3, y3) = self.points
        return (y0 == y1 and x0 == x3) or (x0 == x1 and y0 == y3)

    @property
    def is_marker(self) -> bool:
        """Points and text annotate a map; nothing collides with them."""
        return self.kind in ("point", "text")


class Tile(NamedTuple):
    """The definition of one value, from a tileset, an IntGrid layer or a table of numbers.

    `size` is that of a Tiled tile's image. `label` holds the further names and properties that
    a selector matches: those of one collision shape, or of the auto tiles on an IntGrid cell.
    """

    value: int | None
    type: str
    properties: Properties
    tags: tuple[str, ...] = ()
    tileset: str | None = None
    tile_id: int | None = None
    size: Point | None = None
    label: Label = NO_LABEL
    is_in_table: bool = False

    @property
    def can_flip(self) -> bool:
        """False for an IntGrid value: only the auto tiles that are drawn on it have flips."""
        return self.tileset is not None or self.is_in_table


NO_TILE = Tile(None, "", {})


class Thing(NamedTuple):
    """An object, or all the cells of a layer that hold one value with the same flips.

    `name`, `type`, `properties` and `tags` are its own; `tile` has what it inherits. An object's
    `frame` and `shapes` (its tile's collision shapes, or an entity's ellipse) are in the level's
    coordinates. For cells they are relative to the cell's top-left corner, and `frame` is where
    the tile is drawn. `anchor` is an object's place in the editor: its x and y in Tiled, or the
    top-left corner of its cell in LDtk.
    """

    frame: Outline
    properties: Properties
    source_id: int | str | None = None
    name: str = ""
    type: str = ""
    tags: tuple[str, ...] = ()
    tile: Tile = NO_TILE
    shapes: tuple[Outline, ...] = ()
    axes: Axes = UNTURNED
    visible: bool = True
    anchor: Point | None = None

    @property
    def parts(self) -> list["Thing"]:
        """What a selector picks singly: each collision shape if any has a label, else itself."""
        if all(shape.label == NO_LABEL for shape in self.shapes):
            return [self]
        return [
            self._replace(shapes=(shape,), tile=self.tile._replace(label=shape.label))
            for shape in self.shapes
        ]


class Cells(NamedTuple):
    """The non-empty cells of a layer, as parallel arrays. `things` indexes the layer's things.

    `nudges` are the (N, 2) pixel offsets of LDtk's tiles from their cells. Only those tiles have
    offsets, and only they can share a cell.
    """

    size: Point
    offset: Point
    columns: Indices
    rows: Indices
    things: Indices
    nudges: Floats | None = None


class Layer(NamedTuple):
    """A layer's *entries* are its objects or, where it has `cells`, its non-empty cells.

    `path` is the names of its groups and then its own. `types`, `properties` and `visible` take
    the groups into account. `room` is set in a level that joins several. `grid` is the cell size
    and the origin by which an LDtk layer's entities give points.
    """

    path: tuple[str, ...]
    things: list[Thing]
    cells: Cells | None
    properties: Properties
    types: tuple[str, ...] = ()
    room: str | None = None
    visible: bool = True
    grid: tuple[float, Point] | None = None

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def full_name(self) -> str:
        return "/".join(self.path)

    @property
    def entry_count(self) -> int:
        return len(self.things if self.cells is None else self.cells.things)

    def thing_indices(self) -> Indices:
        """For each entry, the index of its thing."""
        return np.arange(len(self.things)) if self.cells is None else self.cells.things

    def boxes(self, entries: Indices) -> Floats:
        """The grid cell, or the bounds of the frame, of each of `entries`."""
        if self.cells is None:
            bounds = [self.things[entry].frame.bounds for entry in entries.tolist()]
            return np.array(bounds, dtype=np.float64).reshape(-1, 4)
        boxes = np.empty((len(entries), 4))
        for axis, places in enumerate((self.cells.columns, self.cells.rows)):
            # One formula for both edges, so that neighbours share theirs exactly.
            place = places[entries].astype(np.float64)
            size, offset = self.cells.size[axis], self.cells.offset[axis]
            boxes[:, axis] = place * size + offset
            boxes[:, axis + 2] = (place + 1) * size + offset
        if self.cells.nudges is not None:
            boxes += np.tile(self.cells.nudges[entries], 2)
        return boxes


class Map(NamedTuple):
    name: str
    bounds: Box
    layers: list[Layer]
    properties: Properties


def box_at(origin: Point, width: float, height: float) -> Box:
    return *origin, origin[0] + width, origin[1] + height


def union(boxes: Floats) -> Box:
    (left, top), (right, bottom) = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
    return float(left), float(top), float(right), float(bottom)


def filled_cells(
    grid: Indices, budget: _limits.Budget, empty: int = 0
) -> tuple[Indices, Indices, Indices]:
    """The columns, rows and values of a grid's non-empty cells, in reading order."""
    filled = grid.ravel() != empty
    budget.spend(_limits.FILLED_CELLS, int(np.count_nonzero(filled)))
    places = np.flatnonzero(filled)
    rows, columns = np.divmod(places.astype(np.uint32), np.uint32(max(grid.shape[1], 1)))
    return columns.view(np.int32), rows.view(np.int32), grid.ravel()[places]


def distinct(values: Indices, budget: _limits.Budget) -> tuple[list[int], Indices]:
    """The different values in order, and for each element its index among them."""
    if not len(values):
        return [], np.zeros(0, np.int32)
    if values.min() >= 0 and values.max() < len(values):  # Counting is quicker than sorting.
        is_found = np.bincount(values.astype(np.intp, copy=False)) != 0
        budget.spend(_limits.THINGS, int(np.count_nonzero(is_found)))
        return np.flatnonzero(is_found).tolist(), (np.cumsum(is_found, dtype=np.int32) - 1)[values]
    ordered = np.sort(values)
    found = np.append(ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]])
    budget.spend(_limits.THINGS, len(found))
    return found.tolist(), np.searchsorted(found, values).astype(np.int32)
