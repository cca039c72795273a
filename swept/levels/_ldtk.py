"""LDtk projects into the model."""

import functools
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from swept.levels import _files, _grids, _limits
from swept.levels._errors import LevelError, brief, within
from swept.levels._model import (
    ORIGIN,
    UNTURNED,
    Axes,
    Cells,
    Indices,
    Label,
    Layer,
    Map,
    Outline,
    Point,
    Properties,
    Thing,
    Tile,
    box_at,
    distinct,
    filled_cells,
)
from swept.levels._placement import flipped_axes
from swept.levels._record import Record, plain_value
from swept.levels._rooms import LevelFile

_FLIP_X, _FLIP_Y, _FLIPS = 1, 2, 4
_LINEAR_LAYOUTS = {"LinearHorizontal": (1, 0), "LinearVertical": (0, 1)}
# Keys of the data.json of a "super simple export". The first is spelt as LDtk spells it.
_SIMPLIFIED = ("uniqueIdentifer", "customFields")

# The enum tags of the auto tiles on a cell, and the flips of the uppermost that has any.
_AutoTiles = tuple[tuple[str, ...], Axes]


def is_ldtk(root: Record) -> bool:
    return any(key in root for key in ("jsonVersion", "defs", "layerInstances", *_SIMPLIFIED))


class LdtkFile(LevelFile):
    """An LDtk project, with the levels of all its worlds in order."""

    def __init__(self, root: Record, path: Path, budget: _limits.Budget) -> None:
        if "layerInstances" in root or any(key in root for key in _SIMPLIFIED):
            what = "one level" if "layerInstances" in root else "the simplified export of a level"
            raise LevelError(
                f"this is {what} of an LDtk project, without the names of its values; "
                f"load the .ldtk file with level={brief(root.text('identifier', ''))}"
            )
        self._root, self._path, self._budget = root, path, budget
        self._levels = [
            (world, level)
            for world in (root, *root.records("worlds"))
            for level in world.records("levels")
        ]
        budget.spend(_limits.THINGS, len(self._levels))
        named = [(w.name("identifier"), level.text("identifier")) for w, level in self._levels]
        uses = Counter(name for _, name in named)
        self.names = [name if uses[name] == 1 else f"{world}/{name}" for world, name in named]

    def read(self, index: int, origin: Point) -> Map:
        level = self._levels[index][1]
        with within(f"level {brief(self.names[index])}"):
            if "layerInstances" not in level:
                level = self._external(level.text("externalRelPath"))
            self._budget.spend(_limits.PARTS, len(level.items("layerInstances")))
            layers = [self._reader.layer(one, origin) for one in level.records("layerInstances")]
            bounds = box_at(origin, *_size(level))
            return Map(self.names[index], bounds, layers, _fields(level, self._budget))

    def places(self, indices: list[int]) -> list[Point]:
        world = self._levels[indices[0]][0]
        for index in indices:
            if self._levels[index][0] is not world:
                names = f"{brief(self.names[indices[0]])} and {brief(self.names[index])}"
                raise LevelError(f"{names} are in different worlds, and cannot be joined")
        layout = world.text("worldLayout", "")
        if layout not in _LINEAR_LAYOUTS:
            levels = [self._levels[index][1] for index in indices]
            corners = [(level.number("worldX", 0), level.number("worldY", 0)) for level in levels]
            _check_depths([self.names[index] for index in indices], levels, corners)
            return corners
        # A linear layout gives only the order. Each level starts where the one before it ends.
        across, down = _LINEAR_LAYOUTS[layout]
        starts = [ORIGIN]
        for owner, level in self._levels[: max(indices)]:
            (x, y), (width, height) = starts[-1], _size(level) if owner is world else (0, 0)
            starts.append((x + across * width, y + down * height))
        return [starts[index] for index in indices]

    @functools.cached_property
    def _reader(self) -> "_Reader":
        return _Reader(self._root.record("defs"), self._budget)

    def _external(self, reference: str) -> Record:
        with within(f"level file {brief(reference)}"):
            data = _files.read(_files.locate(reference, self._path), self._budget)
            level = _files.parse(data, self._budget)
            if not isinstance(level, Record) or "layerInstances" not in level:
                raise LevelError("not an LDtk level")
            return level


class _Reader:
    def __init__(self, definitions: Record, budget: _limits.Budget) -> None:
        self._budget = budget
        self._metadata = functools.cache(self._tile_metadata)
        self._layers, self._entities, self._tilesets = (
            {record.integer("uid"): record for record in definitions.records(kind)}
            for kind in ("layers", "entities", "tilesets")
        )

    def layer(self, record: Record, origin: Point) -> Layer:
        name = record.name("__identifier")
        with within(f"layer {brief(name)}"):
            offset = (
                origin[0] + record.number("__pxTotalOffsetX", record.number("pxOffsetX", 0)),
                origin[1] + record.number("__pxTotalOffsetY", record.number("pxOffsetY", 0)),
            )
            kind = record.text("__type")
            cells = grid = None
            if kind == "Entities":
                self._budget.spend(_limits.THINGS, len(record.items("entityInstances")))
                grid = record.number("__gridSize", 1), offset
                things = [self._entity(e, *grid) for e in record.records("entityInstances")]
            elif kind == "IntGrid":
                things, cells = self._int_grid(record, offset)
            elif kind in ("Tiles", "AutoLayer"):
                key = "gridTiles" if kind == "Tiles" else "autoLayerTiles"
                things, cells = self._tiles(record, key, offset)
            else:
                raise LevelError(f"unknown layer type {brief(kind)}")
            return Layer(
                (name,), things, cells, {}, visible=record.flag("visible", True), grid=grid
            )

    def _entity(self, record: Record, cell_size: float, offset: Point) -> Thing:
        name = record.text("__identifier")
        with within(f"entity {brief(name)}"):
            # Before LDtk 0.8, only the definition had the size and the pivot.
            definition = _definition(self._entities, record, "defUid")
            width, height = (
                (record if side in record else definition).number(side)
                for side in ("width", "height")
            )
            usual_pivot = [definition.number("pivotX", 0), definition.number("pivotY", 0)]
            across, down = record.pair("__pivot", usual_pivot)
            x, y = record.pair("px")
            frame = Outline.framed("rectangle", width, height)
            frame = frame.shifted(x - across * width + offset[0], y - down * height + offset[1])
            properties = _fields(record, self._budget)
            tags = plain_value(record.items("__tags"), self._budget)
            if not all(isinstance(tag, str) for tag in tags):
                raise LevelError(f"'__tags' must be a list of names, got {brief(tags)}")
            is_ellipse = definition.fields.get("renderMode") == "Ellipse"
            shapes = (frame._replace(kind="ellipse"),) if is_ellipse else ()
            iid = record.text("iid", "") or None
            column, row = record.pair("__grid", [0, 0])
            anchor = offset[0] + column * cell_size, offset[1] + row * cell_size
            return Thing(
                frame, properties, iid, name, name, tuple(tags), shapes=shapes, anchor=anchor
            )

    def _int_grid(self, record: Record, offset: Point) -> tuple[list[Thing], Cells]:
        columns, rows, values = filled_cells(self._int_values(record), self._budget)
        size = float(record.integer("__gridSize", least=1))
        variants, auto_tiles_by_cell = self._auto_tile_tags(record, columns, rows)
        codes = (
            values
            if len(variants) == 1
            else values.astype(np.int64) * len(variants) + auto_tiles_by_cell
        )
        found, indices = distinct(codes, self._budget)
        frame = Outline.framed("rectangle", size, size)
        names = self._value_names(_definition(self._layers, record, "layerDefUid"))
        things = []
        for code in found:
            value, variant = divmod(code, len(variants))
            (name, group), (tags, axes) = names.get(value, ("", "")), variants[variant]
            self._budget.spend(_limits.PROPERTIES, len(tags))
            tile = Tile(value, name, {}, (group,) if group else (), label=Label("", tags, {}))
            things.append(Thing(frame, {}, name=name, tile=tile, axes=axes))
        return things, Cells((size, size), offset, columns, rows, indices)

    def _auto_tile_tags(
        self, record: Record, columns: Indices, rows: Indices
    ) -> tuple[list[_AutoTiles], Indices]:
        """The distinct tags and flips of an IntGrid's auto tiles, and each cell's index among them.

        Index 0 is for a cell with no tagged tile.
        """
        variants: dict[_AutoTiles, int] = {((), UNTURNED): 0}
        tileset = _definition(self._tilesets, record, "__tilesetDefUid")
        if not any(tag.items("tileIds") for tag in tileset.records("enumTags")):
            return list(variants), np.zeros(0, np.int64)
        things, tiles = self._tiles(record, "autoLayerTiles", ORIGIN)
        by_place: dict[tuple[int, int], _AutoTiles] = {}
        places = zip(tiles.columns.tolist(), tiles.rows.tolist(), strict=True)
        for place, index in zip(places, tiles.things.tolist(), strict=True):
            if tags := things[index].tile.tags:
                below = by_place[place][0] if place in by_place else ()
                by_place[place] = tuple(dict.fromkeys(below + tags)), things[index].axes
        grid = np.zeros((record.integer("__cHei"), record.integer("__cWid")), np.int32)
        for (column, row), variant in by_place.items():
            if 0 <= row < grid.shape[0] and 0 <= column < grid.shape[1]:
                grid[row, column] = variants.setdefault(variant, len(variants))
        return list(variants), grid[rows, columns]

    def _int_values(self, record: Record) -> _grids.Grid:
        width, height = record.integer("__cWid", least=0), record.integer("__cHei", least=0)
        _grids.reserve([(width, height)], self._budget)
        if "intGridCsv" in record or "intGrid" not in record:
            return _grids.decode(record.raw("intGridCsv"), width, height)
        # Before LDtk 0.8, only the non-empty cells were listed, and values began at 0.
        grid = np.zeros(width * height, np.uint32)
        for cell in record.records("intGrid"):
            place, value = cell.integer("coordId", least=0), cell.integer("v", least=-1) + 1
            if place >= len(grid) or value >= 2**32:
                raise LevelError(f"{brief(cell.fields)} does not fit a {width} x {height} grid")
            grid[place] = value
        return grid.reshape(height, width)

    def _value_names(self, definition: Record) -> dict[int, tuple[str, str]]:
        """The name of each IntGrid value, and that of its group."""
        values = definition.records("intGridValues")
        groups = definition.records("intGridValuesGroups")
        self._budget.spend(_limits.PROPERTIES, len(values) + len(groups))
        group_names = {group.integer("uid"): group.text("identifier", "") for group in groups}
        return {
            value.integer("value", place): (
                value.text("identifier", ""),
                group_names.get(value.integer("groupUid", 0), ""),
            )
            for place, value in enumerate(values, start=1)
        }

    def _tiles(self, record: Record, key: str, offset: Point) -> tuple[list[Thing], Cells]:
        self._budget.spend(_limits.FILLED_CELLS, len(record.items(key)))
        tiles = record.records(key)
        size = float(record.integer("__gridSize", least=1))
        corners = np.array([tile.pair("px") for tile in tiles]).reshape(-1, 2)
        nearest = np.floor(corners / size + 0.5)  # A rule may nudge a tile off its cell.
        columns, rows = nearest.astype(np.int64).T
        codes = [tile.integer("t", -1) * _FLIPS + tile.integer("f", 0) % _FLIPS for tile in tiles]
        found, indices = distinct(np.array(codes, dtype=np.int64), self._budget)

        tileset = _definition(self._tilesets, record, "__tilesetDefUid")
        tags, properties = self._metadata(tileset)
        frame = Outline.framed("rectangle", size, size)
        things = []
        for code in found:
            tile_id, flips = divmod(code, _FLIPS)
            known = tile_id if tile_id >= 0 else None  # Tiles have had an id since LDtk 0.6.
            own_tags = tuple(tags.get(tile_id, ()))
            name = tileset.text("identifier", "")
            tile = Tile(known, "", properties.get(tile_id, {}), own_tags, name, known)
            axes = flipped_axes(bool(flips & _FLIP_X), bool(flips & _FLIP_Y))
            things.append(Thing(frame, {}, tile=tile, axes=axes))
        return things, Cells((size, size), offset, columns, rows, indices, corners - nearest * size)

    def _tile_metadata(self, tileset: Record) -> tuple[dict[int, list[str]], dict[int, Properties]]:
        """The enum tags and the custom data of a tileset's tiles, by tile id."""
        tags: dict[int, list[str]] = {}
        for tag in tileset.records("enumTags"):
            tile_ids, name = tag.items("tileIds"), tag.text("enumValueId")
            self._budget.spend(_limits.PROPERTIES, 1 + len(tile_ids))
            for tile_id in _grids.decode(tile_ids, len(tile_ids), 1)[0].tolist():
                tags.setdefault(tile_id, []).append(name)
        entries = tileset.records("customData")
        self._budget.spend(_limits.PROPERTIES, len(entries))
        return tags, {
            entry.integer("tileId"): {"customData": entry.text("data")} for entry in entries
        }


def _check_depths(names: list[str], levels: list[Record], corners: list[Point]) -> None:
    """Levels of different depths may share a place, and joining them would mix their walls."""
    depths = np.array([level.integer("worldDepth", 0) for level in levels])
    if (depths == depths[0]).all():
        return
    _limits.PARTS.check(len(levels))
    starts = np.array(corners)
    ends = starts + [_size(level) for level in levels]
    for place, name in enumerate(names):
        overlaps = (np.maximum(starts, starts[place]) < np.minimum(ends, ends[place])).all(axis=1)
        if len(others := np.flatnonzero(overlaps & (depths != depths[place]))):
            raise LevelError(
                f"{brief(name)} and {brief(names[others[0]])} overlap at different depths, and "
                f"cannot be joined; join the levels of one depth:\n{_by_depth(names, depths)}"
            )


def _by_depth(names: list[str], depths: Indices) -> str:
    groups: dict[int, list[str]] = defaultdict(list)
    for name, depth in zip(names, depths.tolist(), strict=True):
        groups[depth].append(brief(name))
    return "\n".join(f"  depth {depth}: [{', '.join(groups[depth])}]" for depth in sorted(groups))


def _size(level: Record) -> Point:
    return level.integer("pxWid", least=0), level.integer("pxHei", least=0)


def _fields(owner: Record, budget: _limits.Budget) -> Properties:
    """The custom fields of an entity or a level."""
    return {
        field.text("__identifier"): plain_value(field.fields.get("__value"), budget)
        for field in owner.records("fieldInstances")
    }


def _definition(definitions: dict[int, Record], user: Record, key: str) -> Record:
    """The definition that `user` names under `key`, or an empty one."""
    return definitions.get(user.integer(key, -1), Record({}))
