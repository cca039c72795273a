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


class ReachPlotData(NamedTuple):
    """`boxes` gives the hero's core in some of the states, of which the first is the start.

    `avoided` has the objects whose shapes are in `hazards`. `missed` picks, of some objects, those
    that were never touched.
    """

    level: LevelPlotData
    radius: float
    boxes: Callable[[slice], Floats]
    state_count: int
    leaks: list[LeakPlotData]
    hazards: World
    avoided: Container[object]
    missed: Callable[[list[Any]], list[Any]]


def track_line(track: dict[str, Any]) -> list[Point]:
    """The polyline of one of `World._tracks`, closed if it is a cycle."""
    points: list[Point] = track["points"]
    return points + points[:1] if track["loop"] == "cycle" else points
