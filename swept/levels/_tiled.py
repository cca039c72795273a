"""Tiled maps into the model."""

import functools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from swept.levels import _grids, _limits, _project
from swept.levels._errors import LevelError, brief, within
from swept.levels._model import (
    Box,
    Cells,
    Indices,
    Layer,
    Map,
    Point,
    Properties,
    Thing,
    box_at,
    distinct,
    filled_cells,
    union,
)
from swept.levels._placement import GID_BITS
from swept.levels._properties import PropertyReader
from swept.levels._record import Record
from swept.levels._rooms import LevelFile
from swept.levels._tilesets import TilesetReader


class _Inherited(NamedTuple):
    """What a layer takes from the groups around it, together with its own."""

    path: tuple[str, ...]
    offset: Point
    properties: Properties
    types: tuple[str, ...]
    visible: bool


class ReaderCache:
    """The readers that the maps of one load share, so each project and tileset is read once."""

    def __init__(self, budget: _limits.Budget, project: Path | None) -> None:
        self.budget = budget
        self._of_named_project = None
        if project is not None:
            types = _project.read_named_project(project, budget)
            self._of_named_project = PropertyReader(types, budget)
        self._find_projects = functools.cache(_project.find_projects)
        self._properties = functools.cache(
            lambda projects: PropertyReader(_project.read_found_projects(projects, budget), budget)
        )
        self._tileset_reader = functools.cache(functools.partial(TilesetReader, budget))

    def of_map(self, path: Path, cell_size: Point) -> TilesetReader:
        return self._tileset_reader(cell_size, self.properties_beside(path))

    def properties_beside(self, path: Path) -> PropertyReader:
        folder = Path(os.path.abspath(path)).parent
        return self._of_named_project or self._properties(self._find_projects(folder))


class TiledFile(LevelFile):
    """A Tiled map: one level, named after its file."""

    def __init__(self, root: Record, path: Path, readers: ReaderCache) -> None:
        orientation = root.text("orientation", "orthogonal")
        if orientation != "orthogonal":
            raise LevelError(
                f"its orientation is {brief(orientation)}; only orthogonal maps can be loaded"
            )
        self.names = [path.stem]
        self._root, self._path, self._readers = root, path, readers

    def read(self, index: int, origin: Point) -> Map:
        return _Reader(self._root, self._path, self._readers).map(self.names[index], origin)


class _Reader:
    def __init__(self, root: Record, path: Path, readers: ReaderCache) -> None:
        self._root, self._path, self._budget = root, path, readers.budget
        self._infinite = root.flag("infinite")
        self._cell_size = (
            float(root.integer("tilewidth", least=1)),
            float(root.integer("tileheight", least=1)),
        )
        self._tileset_reader = readers.of_map(path, self._cell_size)
        self._gids = self._tileset_reader.gids(root.records("tilesets"), path)

    def map(self, name: str, origin: Point) -> Map:
        layers = list(self._layers(self._root, _Inherited((), origin, {}, (), True)))
        properties = self._tileset_reader.properties.with_defaults(self._root, "map")
        return Map(name, self._bounds(layers, origin), layers, properties)

    def _bounds(self, layers: list[Layer], origin: Point) -> Box:
        if self._infinite:  # Tiled does not update such a map's width and height.
            return _bounds_of_content(layers) or (*origin, *origin)
        width, height = self._root.integer("width", least=0), self._root.integer("height", least=0)
        return box_at(origin, width * self._cell_size[0], height * self._cell_size[1])

    def _layers(self, parent: Record, outer: _Inherited) -> Iterator[Layer]:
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
                    things = self._tileset_reader.objects(
                        record, self._path, self._gids, own.offset
                    )
                    yield self._layer(own, things, None)
                elif kind not in ("group", "imagelayer"):
                    raise LevelError(f"unknown layer type {brief(kind)}")
            if kind == "group":
                yield from self._layers(record, own)

    def _inherit(self, record: Record, name: str, outer: _Inherited) -> _Inherited:
        self._budget.spend(_limits.PROPERTIES, len(outer.properties))
        x, y = outer.offset
        layer_class = record.text("class", "")
        return _Inherited(
            (*outer.path, name),
            (x + record.number("offsetx", 0), y + record.number("offsety", 0)),
            outer.properties | self._tileset_reader.properties.with_defaults(record, "layer"),
            (*outer.types, layer_class) if layer_class else outer.types,
            outer.visible and record.flag("visible", True),
        )

    def _tile_layer(self, record: Record, own: _Inherited) -> Layer:
        columns, rows, gids = self._cells(record)
        found, indices = distinct(gids, self._budget)
        things = [self._tileset_reader.cell(self._gids.look_up(gid)) for gid in found]
        cells = Cells(self._cell_size, own.offset, columns, rows, indices)
        return self._layer(own, things, cells)

    def _layer(self, own: _Inherited, things: list[Thing], cells: Cells | None) -> Layer:
        self._budget.spend(_limits.PROPERTIES, len(own.properties) * len(things))
        return Layer(own.path, things, cells, own.properties, own.types, visible=own.visible)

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
        """The cells of a chunk or of a whole layer. In very old maps a layer has an x and y too."""
        encoding, compression = layer.text("encoding", ""), layer.text("compression", "")
        grid = _grids.decode(block.raw("data"), *self._size(block), encoding, compression)
        columns, rows, gids = filled_cells(grid, self._budget)
        if not (is_tile := (gids & GID_BITS) != 0).all():  # Flags alone are an empty cell.
            columns, rows, gids = columns[is_tile], rows[is_tile], gids[is_tile]
        x, y = block.integer("x", 0), block.integer("y", 0)
        if x or y:
            return columns.astype(np.int64) + x, rows.astype(np.int64) + y, gids
        return columns, rows, gids


def _bounds_of_content(layers: list[Layer]) -> Box | None:
    boxes = []
    for layer in layers:
        if layer.cells is None:
            boxes.append(layer.boxes(np.arange(layer.entry_count)))
        elif layer.entry_count:
            columns, rows = layer.cells.columns, layer.cells.rows
            outermost = [columns.argmin(), columns.argmax(), rows.argmin(), rows.argmax()]
            boxes.append(layer.boxes(np.array(outermost)))
    return union(np.concatenate(boxes)) if any(map(len, boxes)) else None
