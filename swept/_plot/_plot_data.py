"""What a picture shows of a level or a search, as plain data.

`levels` and `_explore` import this package, so it cannot import their types. Instead, each of those
has a method `_plot_data` that returns one of these.
"""

from collections.abc import Callable, Container
from typing import Any, NamedTuple

from swept._batches import Floats
from swept._core import World

Point = tuple[float, float]
Box = tuple[float, float, float, float]


class ObjectPlotData(NamedTuple):
    """`source` is the object itself, so that a reach can say whether it was missed."""

    kind: str
    box: Box
    source: object


class LevelPlotData(NamedTuple):
    """`objects` are those that the world does not already show."""

    name: str
    bounds: Box
    world: World
    objects: list[ObjectPlotData]


class LeakPlotData(NamedTuple):
    position: Point
    side: str


class TrapPlotData(NamedTuple):
    box: Box


class DeadEndPlotData(NamedTuple):
    box: Box


class LockPart(NamedTuple):
    """A key or a door. If it has shapes in the world, it is wherever they are."""

    box: Box
    shape_ids: tuple[int, ...]


class LockPlotData(NamedTuple):
    keys: list[LockPart]
    doors: list[LockPart]


class RunPlotData(NamedTuple):
    """`boxes` has the hero's core in each frame. `world` is as it was at the start.

    `opening_frames` has, for each lock, the frame at whose end it opens, or None.
    """

    world: World
    boxes: Floats
    opening_frames: list[int | None]


class ReachPlotData(NamedTuple):
    """`boxes` gives the hero's core in some of the states, of which the first is the start.

    `hazards` has the shapes that kill and never change, and `moving_hazards` the ids of the tracked
    ones in the level's world. `explained` has the objects that those or the locks already show.
    `missed` picks, of some objects, those that were never touched.
    """

    level: LevelPlotData
    radius: float
    boxes: Callable[[slice], Floats]
    state_count: int
    leaks: list[LeakPlotData]
    hazards: World
    explained: Container[object]
    missed: Callable[[list[Any]], list[Any]]
    locks: list[LockPlotData]
    moving_hazards: list[int]


def track_line(track: dict[str, Any]) -> list[Point]:
    """The polyline of one of `World._tracks`, closed if it is a cycle."""
    points: list[Point] = track["points"]
    return points + points[:1] if track["loop"] == "cycle" else points
