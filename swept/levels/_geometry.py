"""The shapes that selected objects and cells put into a World."""

from collections.abc import Iterator
from typing import NamedTuple, TypedDict

import numpy as np

from swept._core import World
from swept.levels import _curves, _limits
from swept.levels._errors import LevelError, brief, within
from swept.levels._model import Floats, Indices, Layer, Outline, Point, Thing
from swept.levels._rules import RAMPS, SIDES, Role
from swept.levels._selection import Selection


class BuiltWorld(NamedTuple):
    """Entries are numbered through all layers in order. `owners[id]` is the entry behind a shape,
    and `hollow` lists the entries with a polygon that could not be filled.
    """

    world: World
    owners: Indices
    hollow: Indices


class _Batch(NamedTuple):
    """One shape for each of a layer's `entries`: boxes (N, 4), or else outlines (N, K, 2).

    A "round" outline is the one or two points that `radius` grows into a circle or a capsule.
    """

    kind: str
    coordinates: Floats
    entries: Indices
    radius: float = 0


class _ShapeOptions(TypedDict):
    category: int
    one_way: Point | None
    sensor: bool


def build(selections: list[Selection], budget: _limits.Budget) -> BuiltWorld:
    # Plan everything first: a level that is over a limit fails before the World grows.
    plan: list[tuple[_Batch, _ShapeOptions]] = []
    first_entry = 0
    for selection in selections:
        layer = selection.parts
        with within(_name_in_errors(layer)):
            for role, category, parts in _groups(selection):
                forms = _forms(role, category)
                for batch in _Planner(layer, budget, len(forms)).batches(role, parts):
                    entries = (selection.entries_of(batch.entries) + first_entry).astype(np.int32)
                    plan += [(batch._replace(entries=entries), options) for options in forms]
        first_entry += selection.layer.entry_count

    world = World(up=(0, -1))
    owners: list[Indices] = [np.zeros(0, np.int32)]
    hollow = owners.copy()
    for batch, options in plan:
        counts, unfilled = _add(world, batch, options)
        owners.append(batch.entries if counts is None else np.repeat(batch.entries, counts))
        hollow.append(batch.entries[unfilled])
    return BuiltWorld(world, np.concatenate(owners), np.unique(np.concatenate(hollow)))


def is_plain_box(thing: Thing, layer: Layer) -> bool:
    return not thing.shapes and (layer.cells is not None or thing.frame.is_box)


def _name_in_errors(layer: Layer) -> str:
    room = "" if layer.room is None else f"room {brief(layer.room)}: "
    return f"{room}layer {brief(layer.name)}"


def _forms(role: Role, category: int) -> list[_ShapeOptions]:
    """A shape is added for each one-way side, and as a sensor. If it is neither, it is solid."""
    solid = _ShapeOptions(category=category or 1, one_way=None, sensor=False)
    forms = [solid | {"one_way": side.toward} for flag, side in SIDES.items() if flag & role]
    if Role.SENSOR & role:
        forms.append(solid | {"sensor": True})
    return forms or [solid]


def _groups(selection: Selection) -> Iterator[tuple[Role, int, Indices]]:
    """The selected parts, by role and category."""
    roles, categories = selection.roles, selection.categories
    remaining = roles != 0
    while remaining.any():
        first = remaining.argmax()
        alike = (roles == roles[first]) & (categories == categories[first])
        remaining &= ~alike
        role = Role(int(roles[first]))
        yield role, int(categories[first]), _deduplicated(selection, role, np.flatnonzero(alike))


def _deduplicated(selection: Selection, role: Role, parts: Indices) -> Indices:
    """Stacked tiles with equal outlines share one shape, and a tile's parts share one ramp."""
    layer, is_ramp = selection.parts, any(flag & role for flag in RAMPS)
    if layer.cells is not None and layer.cells.nudges is not None:
        kinds: dict[object, int] = {}
        outlines = ([(s.kind, s.points) for s in thing.shapes] for thing in layer.things)
        by_thing = np.array([kinds.setdefault(is_ramp or (*o,), len(kinds)) for o in outlines])
        keys = np.column_stack([layer.boxes(parts), by_thing[layer.cells.things[parts]]])
        _, firsts = np.unique(keys, axis=0, return_index=True)
    elif is_ramp and selection.parents is not None:
        _, firsts = np.unique(selection.parents[parts], return_index=True)
    else:
        return parts
    return parts[np.sort(firsts)]


class _Planner:
    """Works out the shapes of one layer, each of which will be added `copies` times."""

    def __init__(self, layer: Layer, budget: _limits.Budget, copies: int) -> None:
        self._layer, self._budget, self._copies = layer, budget, copies

    def batches(self, role: Role, entries: Indices) -> Iterator[_Batch]:
        ramps = [ramp for flag, ramp in RAMPS.items() if flag & role]
        if len(ramps) > 1:
            keys = " and ".join(repr(ramp.key) for ramp in ramps)
            raise LevelError(f"ramps selects {self._describe(entries[0])} as both {keys}")
        if ramps:
            yield self._ramps(entries, ramps[0].toward)
            return
        plain = np.array([is_plain_box(thing, self._layer) for thing in self._layer.things])
        if not plain.all():
            is_plain = plain[self._layer.thing_indices()[entries]]
            yield from self._outlined(entries[~is_plain])
            entries = entries[is_plain]
        if len(entries):
            self._spend("box", len(entries), 0)
            yield _Batch("box", self._layer.boxes(entries), entries)

    def _ramps(self, entries: Indices, square_corner: Point) -> _Batch:
        if self._layer.cells is None:
            for entry in entries.tolist():
                if not self._layer.things[entry].frame.is_box:
                    raise LevelError(
                        f"ramps selects {self._describe(entry)}, which is not an upright "
                        "rectangle; as solid it would keep its own shape"
                    )
        self._spend("polygon", len(entries), 3)
        x, other_x = (2, 0) if square_corner[0] > 0 else (0, 2)
        y, other_y = (3, 1) if square_corner[1] > 0 else (1, 3)
        triangles = self._layer.boxes(entries)[:, [[other_x, y], [x, y], [x, other_y]]]
        return _Batch("polygon", triangles, entries)

    def _outlined(self, entries: Indices) -> Iterator[_Batch]:
        """The shapes of entries that have outlines of their own, for all uses of a tile at once."""
        if not len(entries):
            return
        indices = self._layer.thing_indices()[entries]
        order = np.argsort(indices, kind="stable")
        found, starts = np.unique(indices[order], return_index=True)
        for index, uses in zip(found.tolist(), np.split(entries[order], starts[1:]), strict=True):
            thing = self._layer.things[index]
            for outline in thing.shapes or (thing.frame,):
                if not outline.is_marker:
                    yield self._placed(outline, uses)

    def _placed(self, outline: Outline, entries: Indices) -> _Batch:
        radius = 0.0
        if outline.is_box:
            kind, points = "box", np.reshape(outline.bounds, (2, 2))
        elif outline.kind in ("ellipse", "capsule"):
            points, radius = _curves.core_of(outline) or (_curves.polygon_of(outline), 0.0)
            kind = "round" if radius else "polygon"
        else:
            kind = "polyline" if outline.kind == "polyline" else "polygon"
            points = np.array(outline.points)
        self._spend(kind, len(entries), len(points))
        placed = points[None]
        if (cells := self._layer.cells) is not None:
            corners = np.column_stack([cells.columns[entries], cells.rows[entries]]) * cells.size
            # The offset comes last, as in Layer.boxes, so that edges meet those of plain cells.
            placed = corners[:, None] + placed + cells.offset
            if cells.nudges is not None:
                placed += cells.nudges[entries, None]
        return _Batch(kind, placed.reshape(-1, 4) if kind == "box" else placed, entries, radius)

    def _spend(self, kind: str, count: int, points: int) -> None:
        count *= self._copies
        self._budget.spend(_limits.SHAPES, count * (points if kind == "polyline" else 1))
        if kind == "polygon":
            _limits.POLYGON_POINTS.check(points)
        if kind != "box":
            self._budget.spend(_limits.POINTS, count * points)

    def _describe(self, entry: int) -> str:
        if (cells := self._layer.cells) is not None:
            return f"the cell at column {cells.columns[entry]}, row {cells.rows[entry]}"
        thing = self._layer.things[entry]
        left, top, _, _ = thing.frame.bounds
        return f"the {thing.frame.kind} at ({left:g}, {top:g})"


def _add(world: World, batch: _Batch, options: _ShapeOptions) -> tuple[list[int] | None, list[int]]:
    """Returns how many shapes each row became (None for one each), and the rows left unfilled."""
    if batch.kind == "box":
        world.add_boxes(batch.coordinates, **options)
        return None, []
    if batch.kind == "round":
        if batch.coordinates.shape[1] == 1:
            world.add_circles(batch.coordinates[:, 0], batch.radius, **options)
        else:
            world.add_segments(batch.coordinates.reshape(-1, 4), radius=batch.radius, **options)
        return None, []
    if batch.kind == "polyline":
        segments = _segments(batch.coordinates)
        world.add_segments(segments.reshape(-1, 4), **options)
        return [segments.shape[1]] * len(segments), []
    counts, unfilled = [1] * len(batch.entries), []
    for row, points in enumerate(batch.coordinates):
        try:
            world.add_polygon(points, **options)
        except ValueError:
            # It crosses itself or has no area. Its edges still stop whatever comes from outside.
            edges = _segments(np.concatenate([points, points[:1]])[None])[0]
            counts[row] = len(world.add_segments(edges, **options))
            unfilled.append(row)
    return counts, unfilled


def _segments(polylines: Floats) -> Floats:
    """(N, K, 2) points as (N, K - 1, 4) segments. A lone point is a segment of no length."""
    if polylines.shape[1] == 1:
        return np.concatenate([polylines, polylines], axis=2)
    return np.concatenate([polylines[:, :-1], polylines[:, 1:]], axis=2)
