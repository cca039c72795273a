"""What a picture shows of a level or a search, as plain data.

`levels` and `_explore` import this package, so it cannot import their types. Instead, each of those
has a method `_sketch` that returns one of these.
"""

from collections.abc import Callable, Container
from typing import Any, NamedTuple

from swept._batches import Floats
from swept._core import World

Point = tuple[float, float]
Box = tuple[float, float, float, float]


class ObjectSketch(NamedTuple):
    """`source` is the object itself, for a reach to judge."""

    kind: str
    box: Box
    source: object


class LevelSketch(NamedTuple):
    """`objects` are those that the world does not already show."""

    name: str
    bounds: Box
    world: World
    objects: list[ObjectSketch]


class LeakSketch(NamedTuple):
    position: Point
    side: str


class TrapSketch(NamedTuple):
    box: Box


class ReachSketch(NamedTuple):
    """`boxes` gives the hero's core in some of the states, of which the first is the start.

    `avoided` has the objects behind `hazards`. `missed` picks the objects that were never touched.
    """

    level: LevelSketch
    radius: float
    boxes: Callable[[slice], Floats]
    state_count: int
    leaks: list[LeakSketch]
    hazards: World
    avoided: Container[object]
    missed: Callable[[list[Any]], list[Any]]
