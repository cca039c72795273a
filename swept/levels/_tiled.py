"""Tiled maps into the model."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from swept.levels import _grids, _limits
from swept.levels._errors import LevelError, brief, within
from swept.levels._model import (
    Box,
    Cells,
    Indices,
    Layer,
    Map,
    Point,
    Properties,
    distinct,
    filled_cells,
)
from swept.levels._placement import GID_BITS
from swept.levels._properties import read_properties
from swept.levels._record import Record
from swept.levels._tilesets import Library


class _Inherited(NamedTuple):
    """What a layer takes from the groups around it, together with its own."""

    path: tuple[str, ...]
    offset: Point
    properties: Properties
    types: tuple[str, ...]


class TiledFile:
    """A Tiled map: one level, named after its file."""

    def __init__(self, root: Record, path: Path, budget: _limits.Budget) -> None:
        orientation = root.text("orientation", "orthogonal")
        if orientation != "orthogonal":
            raise LevelError(
                f"its orientation is {brief(orientation)}; only orthogonal maps can be loaded"
            )
        self.names = [path.stem]
        self._root, self._path, self._budget = root, path, budget

    def read(self, index: int) -> Map:
        reader = _Reader(self._root, self._path, self._budget)
        layers = list(reader.layers(self._root, _Inherited((), (0.0, 0.0), {}, ())))
        return Map(self.names[index], reader.bounds(layers), layers)


class _Reader:
    def __init__(self, root: Record, path: Path, budget: _limits.Budget) -> None:
        self._root, self._path, self._budget = root, path, budget
        self._infinite = root.flag("infinite")
        self._cell_size = (
            float(root.integer("tilewidth", least=1)),
            float(root.integer("tileheight", least=1)),
        )
        self._library = Library(budget, self._cell_size)
        self._gids = self._library.gids(root.records("tilesets"), path)

    def bounds(self, layers: list[Layer]) -> Box:
        if self._infinite:  # Its width and height mean nothing.
            return _bounds_of_content(layers)
        width, height = self._root.integer("width", least=0), self._root.integer("height", least=0)
        return 0.0, 0.0, width * self._cell_size[0], height * self._cell_size[1]

    def layers(self, parent: Record, outer: _Inherited) -> Iterator[Layer]:
        _limits.NESTING.check(len(outer.path))
        self._budget.spend(_limits.PARTS, len(parent.items("layers")))
        for record in parent.records("layers"):
            name = record.name("name")
            with within(f"layer {brief(name)}"):
                own = self._inherit(record, name, outer)
                kind = record.text("type")
                if kind == "tilelayer":
                    yield self._tile_layer(record, own)
                elif kind == "objectgroup":
                    things = self._library.objects(record, self._path, self._gids, own.offset)
                    yield Layer(own.path, things, None, own.properties, own.types)
                elif kind not in ("group", "imagelayer"):
                    raise LevelError(f"unknown layer type {brief(kind)}")
            if kind == "group":
                yield from self.layers(record, own)

    def _inherit(self, record: Record, name: str, outer: _Inherited) -> _Inherited:
        self._budget.spend(_limits.PROPERTIES, len(outer.properties))
        x, y = outer.offset
        layer_class = record.text("class", "")
        return _Inherited(
            (*outer.path, name),
            (x + record.number("offsetx", 0), y + record.number("offsety", 0)),
            outer.properties | read_properties(record, self._budget),
            (*outer.types, layer_class) if layer_class else outer.types,
        )

    def _tile_layer(self, record: Record, own: _Inherited) -> Layer:
        columns, rows, gids = self._cells(record)
        found, indices = distinct(gids, self._budget)
        things = [self._library.cell(self._gids.look_up(gid)) for gid in found]
        cells = Cells(self._cell_size, own.offset, columns, rows, indices)
        return Layer(own.path, things, cells, own.properties, own.types)

    def _cells(self, layer: Record) -> tuple[Indices, Indices, Indices]:
        """The columns, rows and gids of the non-empty cells, in reading order."""
        if "chunks" not in layer and (layer.fields.get("data") or not self._infinite):
            _grids.reserve([self._size(layer)], self._budget)
            return self._block(layer, layer)
        chunks = layer.records("chunks")
        _grids.reserve(map(self._size, chunks), self._budget)
        blocks = [self._block(chunk, layer) for chunk in chunks]
        if not blocks:
            return np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, np.uint32)
        columns, rows, gids = (np.concatenate(part) for part in zip(*blocks, strict=True))
        order = np.lexsort((columns, rows))
        return columns[order], rows[order], gids[order]

    def _size(self, block: Record) -> tuple[int, int]:
        sized = block if "width" in block or "height" in block else self._root
        return sized.integer("width", least=0), sized.integer("height", least=0)

    def _block(self, block: Record, layer: Record) -> tuple[Indices, Indices, Indices]:
        """The cells of a chunk, or of a whole layer, whose x and y very old maps could set too."""
        encoding, compression = layer.text("encoding", ""), layer.text("compression", "")
        grid = _grids.decode(block.raw("data"), *self._size(block), encoding, compression)
        columns, rows, gids = filled_cells(grid, self._budget)
        if not (is_tile := (gids & GID_BITS) != 0).all():  # Flags alone are an empty cell.
            columns, rows, gids = columns[is_tile], rows[is_tile], gids[is_tile]
        x, y = block.integer("x", 0), block.integer("y", 0)
        if x or y:
            return columns.astype(np.int64) + x, rows.astype(np.int64) + y, gids
        return columns, rows, gids


def _bounds_of_content(layers: list[Layer]) -> Box:
    boxes = []
    for layer in layers:
        if layer.cells is None:
            boxes.append(layer.boxes(np.arange(layer.entry_count)))
        elif layer.entry_count:
            columns, rows = layer.cells.columns, layer.cells.rows
            outermost = [columns.argmin(), columns.argmax(), rows.argmin(), rows.argmax()]
            boxes.append(layer.boxes(np.array(outermost)))
    if not any(len(part) for part in boxes):
        return 0.0, 0.0, 0.0, 0.0
    every = np.concatenate(boxes)
    (left, top), (right, bottom) = every[:, :2].min(axis=0), every[:, 2:].max(axis=0)
    return float(left), float(top), float(right), float(bottom)
