"""`Level`, and the functions that make one."""

import functools
import operator
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from swept import _pickles, _plot
from swept._core import Shape, World
from swept._plot._plot_data import LevelPlotData
from swept.levels import (
    _geometry,
    _limits,
    _listing,
    _outlines,
    _selection,
    _selectors,
    _stored,
    _summary,
    _tables,
    _text,
    _true_shapes,
)
from swept.levels._errors import LevelError, within
from swept.levels._model import ORIGIN, Box, Indices, Map, Point, as_written, union
from swept.levels._object import LevelObject, ShapeIds, level_objects
from swept.levels._open import open_file
from swept.levels._rooms import read_levels
from swept.levels._rules import Role, Rule, cell_size, make_rules
from swept.levels._selection import Roles
from swept.levels._selectors import Selector, Term
from swept.levels._track_points import Marker, TrackPath, read_track_path

_MOST_LINES_IN_ERROR = 40


def load_level(
    path: str | os.PathLike[str],
    *,
    solid: "Selector | None" = None,
    one_way: "Mapping[str, Selector] | None" = None,
    ramps: "Mapping[str, Selector] | None" = None,
    sensors: "Selector | None" = None,
    categories: "Mapping[int, Selector] | None" = None,
    shapes: "Sequence[tuple[Selector, ArrayLike]] | None" = None,
    level: str | int | Sequence[str | int] | None = None,
    tile_size: float | tuple[float, float] | None = None,
    legend: Mapping[str, str] | None = None,
    project: str | os.PathLike[str] | None = None,
    strict: bool = True,
) -> "Level":
    r"""Load an orthogonal Tiled map or world, levels of an LDtk project, a CSV or a drawing.

    `solid` selects what blocks from every side. Only a drawing does without it: for other files,
    leave it out and the error lists what the map has.

    `one_way` maps "up", "down", "left" or "right" to what blocks only on that side. `ramps` maps
    "/", "\\", "/ceiling" or "\\ceiling" to the rectangles and cells that stand for such a triangle.
    `sensors` selects what is added as a sensor. `categories` maps bits to the shapes that have
    them, and `shapes` gives outlines to tiles that have none.

    A selector is a name, a dict of fields or properties, a callable that takes a `LevelObject`, or
    a list of these. One that matches nothing raises, unless `strict` is false. `level` picks an
    LDtk level or a world's map by name or index, and a list joins several. A CSV needs `tile_size`.
    A drawing is read as by `Level.from_text`, with `legend`. `project` is the path of a Tiled
    project, in place of one that is found above the map.

    Raises `LevelError`, naming the file and the cause, for a level that cannot be loaded.
    """
    rules = make_rules(solid, one_way, ramps, sensors, categories, shapes)
    size = None if tile_size is None else cell_size(tile_size)
    legend = _text.checked_legend(legend)
    project_path = None if project is None else _as_path(project, "project")
    file_path, budget = _as_path(path), _limits.Budget()
    with within(str(file_path)):
        file = open_file(file_path, budget, size, legend, project_path)
        model = read_levels(file, level, file_path.stem)
        if isinstance(file, _text.Drawing):
            return Level._build_drawing(file, model, rules, strict, budget)
        return Level._build(model, rules, strict, budget)


def level_names(path: str | os.PathLike[str]) -> list[str]:
    """What `load_level` takes as `level`: LDtk's identifiers, or the stems of the maps' files."""
    file_path = _as_path(path)
    with within(str(file_path)):
        return open_file(file_path, _limits.Budget()).names


def _as_path(path: str | os.PathLike[str], argument: str = "path") -> Path:
    if not isinstance(path, str | bytes | os.PathLike):
        raise TypeError(f"{argument} must be a str or a path, got {type(path).__name__}")
    return Path(os.fsdecode(path))


def _selector_error(model: Map, problem: str) -> LevelError:
    listing = _listing.listing(model.layers, _MOST_LINES_IN_ERROR)
    return LevelError(f"{problem}. Layers, and selectors for what is in them:\n{listing}")


class Level:
    """A level's collision world and its objects, in pixels with y down.

    `load_level`, `Level.from_grid` and `Level.from_text` make one.
    """

    _model: Map
    _roles: list[Roles]
    _built: _geometry.BuiltWorld

    def __init__(self) -> None:
        raise TypeError("make a Level with load_level(path, solid=...) or Level.from_text(text)")

    @classmethod
    def from_grid(
        cls,
        grid: "ArrayLike | Sequence[Sequence[float | str | None]]",
        tile_size: float | tuple[float, float],
        *,
        solid: "Selector | None" = None,
        one_way: "Mapping[str, Selector] | None" = None,
        ramps: "Mapping[str, Selector] | None" = None,
        sensors: "Selector | None" = None,
        categories: "Mapping[int, Selector] | None" = None,
        shapes: "Sequence[tuple[Selector, ArrayLike]] | None" = None,
        strict: bool = True,
    ) -> Self:
        """A level from an array or a list of rows of whole numbers, with the top row first.

        Each number is a cell with that `value`, and -1 is empty. The options are those of
        `load_level`, so `solid={"value": range(9)}` makes the numbers 0 to 8 solid.
        """
        rules = make_rules(solid, one_way, ramps, sensors, categories, shapes)
        size, budget = cell_size(tile_size), _limits.Budget()
        model = _tables.as_map("grid", _tables.from_grid(grid, budget), size, budget)
        return cls._build(model, rules, strict, budget)

    @classmethod
    def from_text(
        cls,
        text: str | Sequence[Sequence[str]],
        tile_size: float | tuple[float, float] = 16,
        *,
        legend: Mapping[str, str] | None = None,
        sensors: "Selector | None" = None,
        categories: "Mapping[int, Selector] | None" = None,
        strict: bool = True,
    ) -> Self:
        """A level from a drawing: `#` is solid, `/` and `\\` are ramps, `-` is a one-way platform,
        a letter is an object of that name, and `.` or a space is empty.

        `legend` maps other characters to one of those marks, or to an object's name. `text` may be
        a list of rows. Text that starts with a line break, as a triple-quoted block does, loses
        that break and its common indentation. The other options are those of `load_level`.

        Examples:
            >>> level = swept.Level.from_text(["#S.#", "####"])
            >>> level.find("S")[0].box
            (16.0, 0.0, 32.0, 16.0)
        """
        rules, budget = make_rules(sensors=sensors, categories=categories), _limits.Budget()
        legend = _text.checked_legend(legend)
        drawing = _text.Drawing(text, "text", cell_size(tile_size), legend, budget)
        return cls._build_drawing(drawing, drawing.read(0, ORIGIN), rules, strict, budget)

    @classmethod
    def _build_drawing(
        cls,
        drawing: _text.Drawing,
        model: Map,
        rules: list[Rule],
        strict: bool,
        budget: _limits.Budget,
    ) -> Self:
        level = cls._build(model, drawing.rules() + rules, strict, budget)
        if all(np.isin(roles, (0, Role.SENSOR)).all() for roles in level._roles):
            drawing.warn_of_walls([item.name for item in level.objects if not item.shape_ids])
        return level

    @classmethod
    def _build(cls, model: Map, rules: list[Rule], strict: bool, budget: _limits.Budget) -> Self:
        def on_no_match(argument: str, term: Term) -> None:
            if strict:
                hint = _listing.suggestion(model.layers, term)
                problem = f"{argument}: {term!r} matches nothing{hint}; strict=False allows that"
                raise _selector_error(model, problem)

        if not any(rule.role is Role.SOLID for rule in rules):
            raise _selector_error(
                model, "say what is solid with solid=..., or solid=[] for nothing"
            )
        layers = _outlines.apply_outlines(model.layers, rules, on_no_match, budget)
        selections = _selection.select(layers, rules, on_no_match, budget)
        level = cls.__new__(cls)
        level._model = model._replace(layers=layers, properties=as_written(model.properties))
        level._roles = [selection.roles_by_entry() for selection in selections]
        level._built = _geometry.build(selections, budget)
        return level

    @property
    def world(self) -> World:
        """The selected shapes, with `up=(0, -1)`. It may be changed like any other World."""
        return self._built.world

    @property
    def bounds(self) -> Box:
        """The level's rectangle; for an infinite Tiled map, that of its cells and objects."""
        return self._model.bounds

    @property
    def properties(self) -> dict[str, Any]:
        """The map's own properties, or an LDtk level's fields. Joined rooms have their world's."""
        return self._model.properties

    @functools.cached_property
    def objects(self) -> list[LevelObject]:
        """Every object and entity, selected or not, in the file's order. `find` gives cells too."""
        return [
            found
            for index, layer in enumerate(self._model.layers)
            if layer.cells is None
            for found in self._objects_of(index, np.arange(layer.entry_count))
        ]

    def find(self, selector: "Selector") -> list[LevelObject]:
        """The objects and cells that `selector` picks, layer by layer. There may be none."""
        terms = _selectors.terms(selector, "selector")
        found: list[LevelObject] = []
        for index, layer in enumerate(self._model.layers):
            picked = np.zeros(layer.entry_count, np.bool_)
            for term in terms:
                picked |= _selectors.picked(term, layer, self._shape_ids_in(index))
            found += self._objects_of(index, np.flatnonzero(picked))
        return found

    def source(self, shape_id: SupportsIndex) -> LevelObject:
        """The object or cell behind a shape of `world`; KeyError if the map did not make it."""
        owners = self._built.owners
        if not 0 <= operator.index(shape_id) < len(owners):
            raise KeyError(f"shape {shape_id} does not come from this level's map")
        entry = owners[operator.index(shape_id)]
        index = int(np.searchsorted(self._first_entries, entry, side="right")) - 1
        return next(self._objects_of(index, np.array([entry - self._first_entries[index]])))

    def track_points(self, obj: LevelObject, path: str = "path") -> list[Point]:
        """The points for `world.set_track` that the property `path` of `obj` describes.

        A property that refers to a Tiled polyline or polygon, by id or by name, gives its vertices.
        One that holds LDtk points, or refers to points, gives a track from where `obj` is now. Each
        point is then a place for the object itself: for its x and y in Tiled, or its cell in LDtk.

        Raises `LevelError` if the property is missing or refers to nothing.
        """
        return self._track_path(obj, path).points

    def _track_path(self, obj: LevelObject, path: str) -> TrackPath:
        if not isinstance(obj, LevelObject):
            raise TypeError(f"obj must be one LevelObject, from level.find, got {obj!r}")
        if not isinstance(path, str):
            raise TypeError(f"path must be the name of a property, got {path!r}")
        x0, y0, x1, y1 = union(self.world.bounds_of(obj.shape_ids)) if obj.shape_ids else obj.box
        with within(obj._title()):
            found = read_track_path(self._model.layers, obj, path, ((x0 + x1) / 2, (y0 + y1) / 2))
        self._track_markers.update(found.markers)
        return found

    @functools.cached_property
    def _track_markers(self) -> set[Marker]:
        """The objects that tracks were read from. Pictures and reports do not list them again."""
        return set()

    def summary(self) -> str:
        """A line for each layer: how much of it is solid, one-way, a ramp, or left out."""
        hollow = np.diff(np.searchsorted(self._built.hollow, self._first_entries)).tolist()
        return _summary.summarize(self._model.layers, self._roles, hollow)

    def _listing(self, most_lines: int | None = None) -> str:
        """What can be selected, as `swept info` prints it."""
        return _listing.listing(self._model.layers, most_lines)

    def _true_shapes(
        self, objects: list[LevelObject], term: Term | None
    ) -> dict[LevelObject, list[Shape]]:
        """The shapes of the objects that `term` picked. A plain box may have no entry."""
        shapes: dict[LevelObject, list[Shape]] = {}
        for index, layer in enumerate(self._model.layers):
            wanted = [o for o in objects if o.layer == layer.name and o.room == layer.room]
            objects_of = functools.partial(self._objects_of, index)
            shapes |= _true_shapes.true_shapes(layer, self._roles[index], objects_of, wanted, term)
        return shapes

    @functools.cached_property
    def _first_entries(self) -> Indices:
        """The number of each layer's first entry, and then the total."""
        return np.cumsum([0, *(layer.entry_count for layer in self._model.layers)])

    @functools.cached_property
    def _shapes_by_owner(self) -> tuple[Indices, Indices]:
        ids = np.argsort(self._built.owners, kind="stable")
        return ids, self._built.owners[ids]

    def _objects_of(self, layer_index: int, entries: Indices) -> Iterator[LevelObject]:
        layer = self._model.layers[layer_index]
        return level_objects(layer, entries, self._shape_ids_in(layer_index))

    def _shape_ids_in(self, layer_index: int) -> ShapeIds:
        def shape_ids(entries: Indices) -> list[tuple[int, ...]]:
            ids, owners = self._shapes_by_owner
            numbers = (entries + self._first_entries[layer_index]).astype(owners.dtype)
            starts, ends = np.searchsorted(owners, [numbers, numbers + 1]).tolist()
            return [tuple(ids[a:b].tolist()) for a, b in zip(starts, ends, strict=True)]

        return shape_ids

    def __repr__(self) -> str:
        left, top, right, bottom = self.bounds
        objects = sum(layer.entry_count for layer in self._model.layers if layer.cells is None)
        return (
            f"<Level {self._model.name!r}: {right - left:g} x {bottom - top:g} pixels, "
            f"{len(self.world)} shapes, {objects} objects>"
        )

    def _repr_png_(self) -> bytes | None:
        return _plot.png_of(self)

    def _plot_data(self) -> LevelPlotData:
        loose = [
            item._plot_data()
            for item in self.objects
            if not item.shape_ids and (item.layer, item.box) not in self._track_markers
        ]
        return LevelPlotData(self._model.name, self.bounds, self.world, loose)

    def __getstate__(self) -> _pickles.State:
        """Selectors are not kept, only what they chose, so a lambda can be among them."""
        layers = [_stored.flatten(layer) for layer in self._model.layers]
        fields = self._model._asdict() | self._built._asdict()
        return _pickles.pack("Level", fields | {"layers": layers, "roles": self._roles})

    def __setstate__(self, state: _pickles.State) -> None:
        known = ("roles", *Map._fields, *_geometry.BuiltWorld._fields)
        with _pickles.restoring("Level", state, known) as fields:
            self._roles = fields.pop("roles")
            self._built = _geometry.BuiltWorld(*map(fields.pop, _geometry.BuiltWorld._fields))
            fields["layers"] = [_stored.restore(layer) for layer in fields["layers"]]
            self._model = Map(**{"properties": {}, **fields})
