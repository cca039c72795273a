"""A level as the search takes it: its world, its sides, and the triggers that end or move a run."""

import math
import sys
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from swept._batches import Floats
from swept._coordinates import is_coordinates, is_rect
from swept._core import World
from swept._explore._controllers import ControllerAdapter
from swept._explore._sides import box_sides, sides_of
from swept._explore._targets import add_triggers, box_of, gather, targets_of, world_of
from swept._hero import _fields
from swept._hero._player import without_players
from swept.levels import Level, LevelObject
from swept.levels._model import Box, Point

# The categories of triggers, as in csrc/explore/search_space.h.
HAZARD, EXIT, GOAL, LINK = 1, 2, 4, 8
# A wall extends this many times the level's size beyond it, so that no jump gets round its end.
_WALL_LENGTH = 64


class SearchSpace(NamedTuple):
    """Pickles store these names.

    The shapes of `world` with ids from `first_boundary` on are the walls, and `enclosure` is the
    box inside them. `link_targets` has, by the id of a link's trigger, where that link leads.
    """

    world: World
    first_boundary: int
    bounds: Box
    enclosure: Box
    triggers: World
    link_targets: Floats
    max_states: int
    avoided: list[LevelObject]


def bounds_of(level: Level | World) -> Box:
    if level.bounds is None:
        raise ValueError("the world has no shapes, so there is nothing to explore")
    return level.bounds


def make_search_space(
    level: Level | World,
    adapter: ControllerAdapter,
    avoid: Any,
    exits: Any,
    links: Any,
    walls: Any,
    max_states: Any,
) -> SearchSpace:
    if max_states is None:
        max_states = adapter.default_max_states
    if _fields.count(max_states, "max_states", 2**31 - 1) == 0:
        raise ValueError("max_states must be at least 1")
    world, bounds = without_players(world_of(level)), bounds_of(level)
    walled = [box_sides(adapter.up_y).index(side) for side in sides_of(walls, "walls")]
    ends = (-math.inf, -math.inf, math.inf, math.inf)
    enclosure: Any = tuple((bounds if index in walled else ends)[index] for index in range(4))
    boundaries = [world.add_box(_wall(bounds, index), category=2**32 - 1) for index in walled]

    triggers, link_targets = World(), []
    for entrances, target in _links(level, adapter, world, links):
        link_targets += [target] * len(add_triggers(triggers, entrances, adapter.span, LINK))
    hazards = [] if avoid is None else targets_of(level, avoid, "avoid")
    add_triggers(triggers, hazards, adapter.span, HAZARD)
    if exits is not None:
        add_triggers(triggers, targets_of(level, exits, "exits"), adapter.span, EXIT)
    return SearchSpace(
        world,
        min(boundaries, default=sys.maxsize),
        bounds,
        enclosure,
        triggers,
        np.array(link_targets, np.float64).reshape(-1, 2),
        int(max_states),
        [hazard.item for hazard in hazards if isinstance(hazard.item, LevelObject)],
    )


def _wall(bounds: Box, index: int) -> list[float]:
    """A box just outside the side `bounds[index]`."""
    length = _WALL_LENGTH * max(bounds[2] - bounds[0], bounds[3] - bounds[1])
    box = [bounds[0] - length, bounds[1] - length, bounds[2] + length, bounds[3] + length]
    box[(index + 2) % 4] = bounds[index]
    return box


def _links(
    level: Level | World, adapter: ControllerAdapter, world: World, links: Any
) -> Iterable[tuple[Any, Point]]:
    """For each position that a link leads to: the link's entrances, and that position."""
    expected = "links must be a list of (from, to) pairs"
    if not isinstance(links, Iterable) or isinstance(links, str):
        raise TypeError(f"{expected}, got {links!r}")
    for link in links:
        if not isinstance(link, tuple | list) or len(link) != 2:
            raise TypeError(f"{expected}, and one of them is {link!r}")
        entrances = targets_of(level, link[0], "links")
        for place in _places(level, adapter, link[1], "links"):
            yield entrances, _pushed_out(world, adapter, place, "links")


def _places(
    level: Level | World, adapter: ControllerAdapter, where: Any, argument: str
) -> list[Point]:
    if is_coordinates(where) and not is_rect(where) and (argument == "start" or len(where) == 2):
        return [_fields.as_pair(where, argument)]
    found = gather(level, where, argument)
    return [adapter.standing_in(box_of(item, argument).tolist()) for item in found]


def _pushed_out(world: World, adapter: ControllerAdapter, place: Point, argument: str) -> Point:
    options: dict[str, Any] = {"up": adapter.up, "radius": adapter.radius, "mask": adapter.mask}
    move = world.move(place, adapter.size, (0, 0), **options)
    if move.stuck:
        raise _misplaced(adapter, place, argument, "is inside solid ground, with no room nearby")
    return move.position


def _misplaced(adapter: ControllerAdapter, place: Point, argument: str, problem: str) -> ValueError:
    return ValueError(f"{argument}: a hero of size {adapter.size} at {place} {problem}")


def start_of(
    level: Level | World, adapter: ControllerAdapter, space: SearchSpace, start: Any
) -> Point:
    places = _places(level, adapter, start, "start")
    if len(places) != 1:
        raise ValueError(
            f"start must be one object or a position, and this is {len(places)} objects"
        )
    xmin, ymin, xmax, ymax = adapter.playable(space.bounds)
    x, y = position = _pushed_out(space.world, adapter, places[0], "start")
    core, radius = (x, y, x + adapter.size[0], y + adapter.size[1]), adapter.radius
    is_beside = not (xmin < core[2] + radius and x - radius < xmax)
    if is_beside or not (ymin < core[3] + radius and y - radius < ymax):
        problem = f"is outside the level's bounds {space.bounds}"
        raise _misplaced(adapter, places[0], "start", problem)
    if space.triggers.query(core, radius=radius, mask=HAZARD):
        raise _misplaced(adapter, places[0], "start", "touches something that it must avoid")
    return position
