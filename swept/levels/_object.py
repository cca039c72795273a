"""How an object or a cell of the model is shown to the user."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from swept import _pickles
from swept._plot._plot_data import ObjectPlotData
from swept.levels._errors import brief
from swept.levels._model import Box, Indices, Layer, Point, Properties, Thing, as_written

_BLOCK = 65_536

# Gives the shape ids of some entries of a layer. Callers pass None before the world is built.
ShapeIds = Callable[[Indices], list[tuple[int, ...]]]


@dataclass(frozen=True, repr=False)
class LevelObject:
    """An object of a level, or one cell of a tile or IntGrid layer.

    `source_id` is the editor's id, where it has one. `box` is `(xmin, ymin, xmax, ymax)`, and
    `shape_ids` are its shapes in the level's world. `cell` is a cell's `(column, row)`. `value`
    is the number in a grid, a Tiled gid without its flags or an LDtk tile id; `tileset` and
    `tile_id` name a tile as the editor shows it. `room` is set in a level that joins several.
    `points` are the vertices of a polyline or polygon, in the level's coordinates. `visible` is
    false if the object, its layer or a group above it is hidden.
    """

    source_id: int | str | None
    name: str
    type: str
    layer: str
    box: Box
    properties: dict[str, Any] = field(hash=False)
    shape_ids: tuple[int, ...] = ()
    cell: tuple[int, int] | None = None
    value: int | None = None
    tileset: str | None = None
    tile_id: int | None = None
    room: str | None = None
    points: tuple[Point, ...] | None = None
    visible: bool = True

    def __repr__(self) -> str:
        shown = (
            f"{name}={value!r}"
            for name, value in vars(self).items()
            if value not in (None, "", (), {}) and value is not True
        )
        return f"LevelObject({', '.join(shown)})"

    def _title(self) -> str:
        """What an error calls it."""
        place = f"at {self.box[:2]}" if self.source_id is None else f"(id {self.source_id})"
        return f"{brief(self.name or self.type or self.layer)} {place}"

    def _plot_data(self) -> ObjectPlotData:
        return ObjectPlotData(self.type or self.name or self.layer or "object", self.box, self)

    def __getstate__(self) -> _pickles.State:
        return _pickles.pack("LevelObject", vars(self))

    def __setstate__(self, state: _pickles.State) -> None:
        with _pickles.restoring("LevelObject", state, self.__dataclass_fields__) as fields:
            vars(self).update(vars(LevelObject(**fields)))


def level_objects(
    layer: Layer, entries: Indices, shape_ids: ShapeIds | None
) -> Iterator[LevelObject]:
    """`entries` of `layer` as LevelObjects, made a block at a time since they may be millions."""
    indices = layer.thing_indices()
    properties: dict[int, Properties] = {}
    for start in range(0, len(entries), _BLOCK):
        block = entries[start : start + _BLOCK]
        cells: list[tuple[int, int]] | list[None] = [None] * len(block)
        if layer.cells is not None:
            columns, rows = layer.cells.columns[block].tolist(), layer.cells.rows[block].tolist()
            cells = list(zip(columns, rows, strict=True))
        boxes = layer.boxes(block).tolist()
        ids = shape_ids(block) if shape_ids else [()] * len(block)
        for place, index in enumerate(indices[block].tolist()):
            thing = layer.things[index]
            if index not in properties:
                properties[index] = as_written(_properties_of(thing, layer))
            yield LevelObject(
                thing.source_id,
                thing.name,
                thing.type or thing.tile.type,
                layer.name,
                tuple(boxes[place]),
                properties[index].copy(),
                ids[place],
                cells[place],
                thing.tile.value,
                thing.tile.tileset,
                thing.tile.tile_id,
                layer.room,
                thing.frame.points if thing.frame.kind in ("polygon", "polyline") else None,
                thing.visible and layer.visible,
            )


def _properties_of(thing: Thing, layer: Layer) -> Properties:
    """Every property that a dict selector sees, with the same precedence.

    A selector judges each collision shape alone, and the shapes may disagree. A value that some
    shape inherits is then kept, because it describes the whole tile. Otherwise the first wins.
    """
    inherited = layer.properties | thing.tile.properties
    labels = [shape.label.properties for shape in thing.shapes]
    of_shapes = {name: value for label in reversed(labels) for name, value in label.items()}
    overrides = {
        name: value
        for name, value in of_shapes.items()
        if name not in inherited or all(name in label for label in labels)
    }
    return inherited | overrides | thing.properties
