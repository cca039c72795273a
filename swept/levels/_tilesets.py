"""Tiled's tilesets, templates and objects, which refer to one another across files."""

import bisect
import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from xml.etree.ElementTree import Element

from swept.levels import _files, _limits, _tmx
from swept.levels._errors import LevelError, brief, within
from swept.levels._model import (
    NO_TILE,
    ORIGIN,
    UNTURNED,
    Label,
    Outline,
    Point,
    Properties,
    Thing,
    Tile,
)
from swept.levels._placement import GID_BITS, Placement, TileImage, isometric, place_tile
from swept.levels._properties import PropertyReader, read_type
from swept.levels._record import Record

_Loaded = TypeVar("_Loaded")

# Where a tile object's x and y lie in its frame, as shares of its width and height.
_ALIGNMENTS = {
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
    "unspecified": (0.0, 1.0),
}


class _TileDefinition(NamedTuple):
    type: str
    properties: Properties
    image: TileImage


class Tileset(NamedTuple):
    name: str
    alignment: Point
    fills_grid: bool
    tiles: dict[int, _TileDefinition]
    default_tile: _TileDefinition


class TileUse(NamedTuple):
    """A gid, with its flags, looked up in the tilesets of the file that holds it."""

    gid: int
    tile: Tile
    image: TileImage
    tileset: Tileset


class Gids:
    """The numbering of tiles in one map or template."""

    def __init__(self, tilesets: dict[int, Tileset]) -> None:
        self._tilesets = tilesets
        self._firsts = sorted(tilesets)

    def look_up(self, gid: int) -> TileUse:
        value = gid & GID_BITS
        place = bisect.bisect_right(self._firsts, value)
        if place == 0 or gid >= 2**32:
            raise LevelError(f"no tileset holds the tile with gid {gid}")
        first = self._firsts[place - 1]
        tileset = self._tilesets[first]
        found = tileset.tiles.get(value - first, tileset.default_tile)
        tile = Tile(
            value, found.type, found.properties, (), tileset.name, value - first, found.image.size
        )
        return TileUse(gid, tile, found.image, tileset)


class _Object(NamedTuple):
    """An object without its position: what a template holds, and an instance overrides."""

    properties: Properties
    name: str = ""
    type: str = ""
    size: Point = (0.0, 0.0)
    rotation: float = 0.0
    kind: str = "rectangle"
    points: tuple[Point, ...] = ()
    use: TileUse | None = None
    visible: bool = True


_NO_TEMPLATE = _Object({})


class TilesetReader:
    """Reads the objects and tilesets of maps with one cell size, and each linked file once."""

    def __init__(
        self, budget: _limits.Budget, cell_size: Point, properties: PropertyReader
    ) -> None:
        self.properties = properties
        self._budget = budget
        self._cell_size = cell_size
        self._by_reference: dict[tuple[str, Path, str], Any] = {}
        self._by_file: dict[tuple[str, str], Any] = {}
        self._being_read: list[str] = []

    def gids(self, entries: list[Record], holder: Path) -> Gids:
        tilesets = {}
        for entry in entries:
            self._budget.spend(_limits.PARTS)
            if "source" in entry:
                tileset = self._linked("tileset", entry.text("source"), holder, self._tileset)
            else:
                with within(f"tileset {brief(entry.text('name', ''))}"):
                    tileset = self._tileset(entry, holder)
            first = entry.integer("firstgid", least=1)
            # Tiled gives an empty tileset's firstgid to the next one too, so the later wins.
            tilesets[first] = tileset
        return Gids(tilesets)

    def cell(self, use: TileUse) -> Thing:
        """A tile as it stands in a cell of a tile layer."""
        target = self._cell_size if use.tileset.fills_grid else use.image.size
        placed = self._place(use, target, (0.0, self._cell_size[1]))
        defaults = self.properties.defaults(use.tile.type, "tile")
        tile = use.tile._replace(properties=defaults | use.tile.properties)
        return Thing(placed.frame, {}, tile=tile, shapes=placed.shapes, axes=placed.axes)

    def objects(
        self, group: Record, holder: Path, gids: Gids, offset: Point, grid: Point | None = None
    ) -> list[Thing]:
        """`grid` is the size of a cell, if the objects were drawn on an isometric grid."""
        self._budget.spend(_limits.THINGS, len(group.items("objects")))
        things = []
        for record in group.records("objects"):
            source_id = record.integer("id") if "id" in record else None
            with within("an object" if source_id is None else f"object {source_id}"):
                found = self._object(record, holder, gids)
                placed, at = self._outlines(found), (record.number("x", 0), record.number("y", 0))
                properties, tile = self._with_defaults(found)
            if grid is not None:
                project = functools.partial(isometric, grid)
                placed, at = Placement(placed.frame.mapped(project)), project(*at)
            placed = placed.rotated(found.rotation).shifted(*at)
            if offset != ORIGIN:
                placed = placed.shifted(*offset)
            things.append(
                Thing(
                    placed.frame,
                    properties,
                    source_id,
                    found.name,
                    found.type,
                    tile=tile,
                    shapes=placed.shapes,
                    axes=placed.axes if found.use else UNTURNED,
                    visible=found.visible,
                    anchor=(at[0] + offset[0], at[1] + offset[1]),
                )
            )
        return things

    def _with_defaults(self, found: _Object) -> tuple[Properties, Tile]:
        """An object's properties and its tile. The defaults of its class rank below the tile's."""
        if found.use is None:
            return self.properties.defaults(found.type, "object") | found.properties, NO_TILE
        tile = found.use.tile
        defaults = self.properties.defaults(found.type or tile.type, "object", "tile")
        return found.properties, tile._replace(properties=defaults | tile.properties)

    def _object(self, record: Record, holder: Path, gids: Gids) -> _Object:
        base = _NO_TEMPLATE
        if reference := record.text("template", ""):
            base = self._linked("template", reference, holder, self._template)
            self._budget.spend(_limits.PROPERTIES, len(base.properties))
        kind, points = self._shape(record) or (base.kind, base.points)
        gid = record.integer("gid", 0, least=0)
        size = record.number("width", 0), record.number("height", 0)
        if reference and min(size) <= 0:  # Tiled overrides a template's size whole or not at all.
            size = base.size
        text = {"text": record.record("text").text("text", "")} if "text" in record else {}
        return _Object(
            base.properties | text | self.properties.own(record),
            record.text("name", "") or base.name,
            read_type(record) or base.type,
            size,
            record.number("rotation", base.rotation),
            kind,
            points,
            gids.look_up(gid) if gid else base.use,
            record.flag("visible", base.visible),
        )

    def _shape(self, record: Record) -> tuple[str, tuple[Point, ...]] | None:
        for kind in ("polygon", "polyline"):
            if kind in record:
                _limits.POINTS.check(len(record.items(kind)))
                points = tuple((p.number("x"), p.number("y")) for p in record.records(kind))
                return (kind, points) if points else ("point", ((0.0, 0.0),))
        if record.flag("point"):
            return "point", ((0.0, 0.0),)
        for kind in ("ellipse", "capsule"):
            if record.flag(kind):
                return kind, ()
        return ("text", ()) if "text" in record else None

    def _outlines(self, found: _Object) -> Placement:
        """An object's outlines relative to its x and y, before rotation."""
        if found.use:
            own_width, own_height = found.use.image.size
            width, height = found.size[0] or own_width, found.size[1] or own_height
            across, down = found.use.tileset.alignment
            return self._place(found.use, (width, height), (-across * width, (1 - down) * height))
        if found.points:
            self._budget.spend(_limits.POINTS, len(found.points))
            return Placement(Outline(found.kind, found.points))
        return Placement(Outline.framed(found.kind, *found.size))

    def _place(self, use: TileUse, target: Point, bottom_left: Point) -> Placement:
        self._budget.spend(_limits.THINGS, max(len(use.image.shapes) - 1, 0))
        self._budget.spend(_limits.POINTS, sum(len(shape.points) for shape in use.image.shapes))
        labelled = sum(len(shape.label.properties) for shape in use.image.shapes)
        self._budget.spend(_limits.PROPERTIES, len(use.tile.properties) + labelled)
        return place_tile(use.image, use.gid, target, bottom_left)

    def _template(self, record: Record, holder: Path) -> _Object:
        # A template numbers its tile by its own tileset, which the map need not list.
        gids = self.gids([record.record("tileset")] if "tileset" in record else [], holder)
        return self._object(Record(record.raw("object")), holder, gids)

    def _tileset(self, record: Record, holder: Path) -> Tileset:
        alignment = record.text("objectalignment", "unspecified")
        if alignment not in _ALIGNMENTS:
            raise LevelError(f"unknown 'objectalignment' {brief(alignment)}")
        offset = record.record("tileoffset")
        usual = TileImage(
            _size(record, "tilewidth", "tileheight", self._cell_size),
            (),
            (offset.number("x", 0), offset.number("y", 0)),
            record.text("fillmode", "") == "preserve-aspect-fit",
        )
        grid = None
        if record.record("grid").text("orientation", "") == "isometric":
            grid = _size(record.record("grid"), "width", "height", usual.size)
        tiles = {}
        for tile in self._tile_records(record):
            tile_id = tile.integer("id", least=0)
            with within(f"tile {tile_id}"):
                tiles[tile_id] = self._tile(tile, usual, grid, holder)
        return Tileset(
            record.text("name", ""),
            _ALIGNMENTS[alignment],
            record.text("tilerendersize", "") == "grid",
            tiles,
            _TileDefinition("", {}, usual),
        )

    def _tile_records(self, tileset: Record) -> list[Record]:
        if isinstance(tileset.fields.get("tiles"), list):
            self._budget.spend(_limits.THINGS, len(tileset.items("tiles")))
            return tileset.records("tiles")
        # Before Tiled 1.2, JSON kept tiles by id, and their properties in a second table.
        tiles, properties = tileset.record("tiles"), tileset.record("tileproperties")
        ids = tiles.fields | properties.fields
        self._budget.spend(_limits.THINGS, len(ids))
        return [
            Record(tiles.record(key).fields | {"id": key, "properties": properties.fields.get(key)})
            for key in ids
        ]

    def _tile(
        self, record: Record, usual: TileImage, grid: Point | None, holder: Path
    ) -> _TileDefinition:
        image_size = _size(record, "imagewidth", "imageheight", usual.size)
        size = _size(record, "width", "height", image_size)
        # On an isometric grid, shapes start from the top of a diamond at the foot of the image.
        origin = ORIGIN if grid is None else (grid[0] / 2, size[1] - grid[1])
        group = record.record("objectgroup")
        collision_objects = self.objects(group, holder, Gids({}), origin, grid)
        shapes = tuple(_labelled(thing) for thing in collision_objects if not thing.frame.is_marker)
        # Before Tiled 1.1, the group of shapes could have properties, which are now the tile's.
        properties = self.properties.own(group) | self.properties.own(record)
        return _TileDefinition(
            read_type(record), properties, usual._replace(size=size, shapes=shapes)
        )

    def _linked(
        self, kind: str, reference: str, holder: Path, read: Callable[[Record, Path], _Loaded]
    ) -> _Loaded:
        key = (kind, holder, reference)
        if key not in self._by_reference:
            with within(f"{kind} {brief(reference)}"):
                self._budget.spend(_limits.PARTS)
                path = _files.locate(reference, holder)
                self._by_reference[key] = self._file(kind, path, read)
        loaded: _Loaded = self._by_reference[key]
        return loaded

    def _file(self, kind: str, path: Path, read: Callable[[Record, Path], object]) -> object:
        real = os.path.realpath(path)
        if real in self._being_read:
            raise LevelError("a template cycle: this file leads back to itself")
        if (kind, real) not in self._by_file:
            self._being_read.append(real)
            _limits.NESTING.check(len(self._being_read))
            self._by_file[kind, real] = read(parse_tiled(kind, path, self._budget), path)
            self._being_read.pop()
        return self._by_file[kind, real]


def parse_tiled(kind: str, path: Path, budget: _limits.Budget) -> Record:
    """The root of a linked file, which must be a map, tileset or template as `kind` says."""
    root = _files.parse(_files.read(path, budget), budget)
    record = _tmx.as_json(root, budget) if isinstance(root, Element) else root
    if (found := file_kind(record)) != kind:
        raise LevelError(f"expected a Tiled {kind}, found {describe_kind(found)}")
    return record


def file_kind(record: Record) -> str | None:
    """What sort of Tiled file this is. JSON from before Tiled 1.0 does not say."""
    if record.fields.get("type") in ("map", "tileset", "template", "world"):
        return record.text("type")
    kind_by_key = {"layers": "map", "object": "template", "tilewidth": "tileset"}
    kind_by_key |= {"maps": "world", "patterns": "world"}
    return next((kind for key, kind in kind_by_key.items() if key in record), None)


def describe_kind(kind: str | None) -> str:
    return f"a Tiled {kind}" if kind else "some other JSON"


def _labelled(shape: Thing) -> Outline:
    label = Label(shape.name, (shape.type,) if shape.type else (), shape.properties)
    return shape.frame._replace(label=label)


def _size(record: Record, width: str, height: str, otherwise: Point) -> Point:
    return (
        float(record.integer(width, 0, least=0)) or otherwise[0],
        float(record.integer(height, 0, least=0)) or otherwise[1],
    )
