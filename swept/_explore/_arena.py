"""A level as the search takes it: its world, its sides, and the marks that end a run or move it."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from swept._batches import Floats
from swept._coordinates import is_coordinates, is_rect
from swept._core import World
from swept._explore._controllers import Seat
from swept._explore._leaks import SIDES
from swept._explore._targets import add_marks, box_of, gather, targets_of
from swept._hero import _fields
from swept._hero._player import without_players
from swept.levels import Level, LevelObject
from swept.levels._model import Box, Point

# The categories of marks, as in csrc/explore/arena.h.
HAZARD, EXIT, GOAL, LINK = 1, 2, 4, 8
# The walls of a level reach this many times its size beyond it.
_WALL_LENGTH = 64


class Arena(NamedTuple):
    """Pickles store these names.

    The shapes of `world` from `first_boundary` on are the walls, and `fence` is the box that they
    leave. `arrivals` has, by the id of a link's mark, where it leads.
    """

    world: World
    first_boundary: int
    bounds: Box
    fence: Box
    marks: World
    arrivals: Floats
    max_states: int
    avoided: list[LevelObject]


def lay_out(
    level: Level, seat: Seat, avoid: Any, exits: Any, links: Any, walls: Any, max_states: Any
) -> Arena:
    if max_states is None:
        max_states = seat.default_max_states
    if _fields.count(max_states, "max_states", 2**31 - 1) == 0:
        raise ValueError("max_states must be at least 1")
    world, sides = without_players(level.world), sides_of(walls, "walls")
    ends = (-math.inf, -math.inf, math.inf, math.inf)
    fence: Any = tuple(
        edge if side in sides else end
        for side, edge, end in zip(SIDES, level.bounds, ends, strict=True)
    )
    boundaries = [world.add_box(_wall(level.bounds, side), category=2**32 - 1) for side in sides]

    marks, arrivals = World(), []
    for entrances, arrival in _links(level, seat, world, links):
        arrivals += [arrival] * len(add_marks(marks, entrances, seat.span, LINK))
    hazards = [] if avoid is None else targets_of(level, avoid, "avoid")
    add_marks(marks, hazards, seat.span, HAZARD)
    add_marks(marks, [] if exits is None else targets_of(level, exits, "exits"), seat.span, EXIT)
    return Arena(
        world,
        min(boundaries, default=2**62),
        level.bounds,
        fence,
        marks,
        np.array(arrivals, np.float64).reshape(-1, 2),
        int(max_states),
        [hazard.item for hazard in hazards if isinstance(hazard.item, LevelObject)],
    )


def sides_of(sides: Any, argument: str) -> list[str]:
    given = list(sides) if isinstance(sides, Iterable) and not isinstance(sides, str) else [sides]
    if not all(isinstance(side, str) and side in SIDES for side in given):
        raise ValueError(f"{argument} takes any of {list(SIDES)}, got {sides!r}")
    return [side for side in SIDES if side in given]


def _wall(bounds: Box, side: str) -> list[float]:
    length = _WALL_LENGTH * max(bounds[2] - bounds[0], bounds[3] - bounds[1])
    box = [bounds[0] - length, bounds[1] - length, bounds[2] + length, bounds[3] + length]
    index = SIDES.index(side)
    box[(index + 2) % 4] = bounds[index]
    return box


def _links(level: Level, seat: Seat, world: World, links: Any) -> Iterable[tuple[Any, Point]]:
    """The targets that lead to each place."""
    expected = "links must be a list of (from, to) pairs"
    if not isinstance(links, Iterable) or isinstance(links, str):
        raise TypeError(f"{expected}, got {links!r}")
    for link in links:
        if not isinstance(link, tuple | list) or len(link) != 2:
            raise TypeError(f"{expected}, and one of them is {link!r}")
        entrances = targets_of(level, link[0], "links")
        for place in _places(level, seat, link[1], "links"):
            yield entrances, _freed(world, seat, place, "links")


def _places(level: Level, seat: Seat, where: Any, argument: str) -> list[Point]:
    if is_coordinates(where) and not is_rect(where) and (argument == "start" or len(where) == 2):
        return [_fields.as_pair(where, argument)]
    found = gather(level, where, argument)
    return [seat.standing_in(box_of(item, argument).tolist()) for item in found]


def _freed(world: World, seat: Seat, place: Point, argument: str) -> Point:
    move = world.move(place, seat.size, (0, 0), up=seat.up, radius=seat.radius, mask=seat.mask)
    if move.stuck:
        raise _misplaced(seat, place, argument, "is inside solid ground, with no room nearby")
    return move.position


def _misplaced(seat: Seat, place: Point, argument: str, problem: str) -> ValueError:
    return ValueError(f"{argument}: a hero of size {seat.size} at {place} {problem}")


def start_of(level: Level, seat: Seat, arena: Arena, start: Any) -> Point:
    places = _places(level, seat, start, "start")
    if len(places) != 1:
        raise ValueError(
            f"start must be one object or a position, and this is {len(places)} objects"
        )
    left, top, right, bottom = level.bounds
    x, y = position = _freed(arena.world, seat, places[0], "start")
    core, radius = (x, y, x + seat.size[0], y + seat.size[1]), seat.radius
    is_beside = not (left < core[2] + radius and x - radius < right)
    if is_beside or not (top - seat.sky(level.bounds) < core[3] + radius and y - radius < bottom):
        raise _misplaced(seat, places[0], "start", f"is outside the level's bounds {level.bounds}")
    if arena.marks.query(core, radius=radius, mask=HAZARD):
        raise _misplaced(seat, places[0], "start", "touches something that it must avoid")
    return position
