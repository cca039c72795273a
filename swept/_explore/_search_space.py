"""A level as the search takes it: its world, its sides, and the triggers that end or move a run."""

import math
import sys
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Self

import numpy as np

from swept import _core
from swept._batches import Floats
from swept._coordinates import is_coordinates, is_rect
from swept._core import World
from swept._explore._controllers import ControllerAdapter
from swept._explore._locks import MOST_LOCKS, Lock, shapes_of_door
from swept._explore._sides import box_sides, sides_of
from swept._explore._targets import Target, gather, target_of, targets_of, title_of, world_of
from swept._explore._tracks import check_bodies_stay, ways_of
from swept._explore._triggers import (
    BARRIER,
    DOOR,
    EXIT,
    HAZARD,
    KEY,
    LINK,
    Role,
    Triggers,
    role_table,
)
from swept._hero import _fields
from swept._hero._player import without_players
from swept.levels import Level, LevelObject
from swept.levels._model import Box, Point

# A wall extends this many times the level's size beyond it, so that no jump gets round its end.
_WALL_LENGTH = 64


class SearchSpace(NamedTuple):
    """Pickles store these names.

    The shapes of `world` with ids from `first_boundary` on are the walls, and `enclosure` is the
    box inside them. `link_targets` has, by the id of a link's trigger, where that link leads.
    `world` is at the frame that the search starts from, with its doors shut.
    """

    world: World
    first_boundary: int
    bounds: Box
    enclosure: Box
    triggers: World
    link_targets: Floats
    max_states: int
    avoided: list[LevelObject]
    locks: list[Lock]
    roles: dict[int, Role]

    @property
    def moving_hazards(self) -> list[int]:
        """The ids of the tracked shapes of `world` that kill."""
        roles = (
            self.roles.get(trigger, Role()) for trigger in self.triggers.ids(mask=HAZARD).tolist()
        )
        return sorted({role.shape_id for role in roles} - {-1})

    def triggers_for_core(self) -> tuple[World, bytes, bytes]:
        roles = role_table(self.triggers, self.roles)
        return self.triggers, self.link_targets.tobytes(), roles.tobytes()

    def to_fields(self) -> dict[str, Any]:
        """For a pickle, which must not name a private class."""
        locks = [lock._asdict() for lock in self.locks]
        roles = {trigger: tuple(role) for trigger, role in self.roles.items()}
        return self._asdict() | {"locks": locks, "roles": roles}

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> Self:
        locks = [Lock(**lock) for lock in fields.get("locks", [])]
        roles = {trigger: Role(*role) for trigger, role in fields.get("roles", {}).items()}
        fields = fields | {"locks": locks, "roles": roles}
        return cls(**fields)


def bounds_of(level: Level | World) -> Box:
    """Those of a bare world take in the ways of its tracked shapes."""
    if level.bounds is None:
        raise ValueError("the world has no shapes, so there is nothing to explore")
    ways = ways_of(level).values() if isinstance(level, World) else ()
    xmins, ymins, xmaxs, ymaxs = zip(level.bounds, *ways, strict=True)
    return min(xmins), min(ymins), max(xmaxs), max(ymaxs)


def make_search_space(
    level: Level | World,
    adapter: ControllerAdapter,
    avoid: Any,
    exits: Any,
    links: Any,
    walls: Any,
    max_states: Any,
    locks: Any = (),
) -> SearchSpace:
    if max_states is None:
        max_states = adapter.default_max_states
    if _fields.count(max_states, "max_states", 2**31 - 1) == 0:
        raise ValueError("max_states must be at least 1")
    world, bounds = without_players(world_of(level)), bounds_of(level)
    if world._tracks() and not adapter.is_built_in:
        raise ValueError(
            "the world has tracks, which cannot carry a controller of your own. Use a Hero, or "
            "take them away with set_track(ids, None) and model them in the controller"
        )
    check_bodies_stay(world)
    pairs = _lock_pairs(level, locks)
    locks = [
        Lock(
            [key.item for key in keys],
            [door.item for door in doors],
            sorted({shape for door in doors for shape in shapes_of_door(world, door)}),
        )
        for keys, doors in pairs
    ]
    walled = [box_sides(adapter.up_y).index(side) for side in sides_of(walls, "walls")]
    ends = (-math.inf, -math.inf, math.inf, math.inf)
    enclosure: Any = tuple((bounds if index in walled else ends)[index] for index in range(4))
    boundaries = [world.add_box(_wall(bounds, index), category=2**32 - 1) for index in walled]

    triggers, link_targets = Triggers(world, locks, adapter.span), []
    hazards = [] if avoid is None else targets_of(level, avoid, "avoid")
    finishes = [] if exits is None else targets_of(level, exits, "exits")
    acting = [*hazards, *finishes, *(key for keys, _ in pairs for key in keys)]
    for entrances, ends in _pairs(links, "links", "from, to"):
        acting += (entrances := targets_of(level, entrances, "links"))
        for place in _places(level, adapter, ends, "links", triggers):
            target = _pushed_out(world, adapter, place, "links")
            link_targets += [target] * len(triggers.add(entrances, LINK))
    triggers.add(hazards, HAZARD)
    triggers.add(finishes, EXIT)
    _add_locks(triggers, world, adapter, pairs, acting)
    return SearchSpace(
        world,
        min(boundaries, default=sys.maxsize),
        bounds,
        enclosure,
        triggers.world,
        np.array(link_targets, np.float64).reshape(-1, 2),
        int(max_states),
        [hazard.item for hazard in hazards if isinstance(hazard.item, LevelObject)],
        locks,
        triggers.roles,
    )


def _pairs(pairs: Any, argument: str, members: str) -> list[tuple[Any, Any]]:
    expected = f"{argument} must be a list of ({members}) pairs"
    if not isinstance(pairs, Iterable) or isinstance(pairs, str | Mapping):
        raise TypeError(f"{expected}, got {pairs!r}")
    pairs = list(pairs)
    for pair in pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise TypeError(f"{expected}, and one of them is {pair!r}")
    return [(first, second) for first, second in pairs]


def _lock_pairs(level: Level | World, locks: Any) -> list[tuple[list[Target], list[Target]]]:
    pairs = _pairs(locks, "locks", "key, door")
    if len(pairs) > MOST_LOCKS:
        raise ValueError(
            f"locks has {len(pairs)} pairs, and {MOST_LOCKS} is the most; doors that share a key "
            "can share a pair"
        )
    return [(targets_of(level, k, "locks"), targets_of(level, d, "locks")) for k, d in pairs]


def _add_locks(
    triggers: Triggers,
    world: World,
    adapter: ControllerAdapter,
    pairs: list[tuple[list[Target], list[Target]]],
    acting: list[Target],
) -> None:
    """`acting` are the hazards, exits, links and keys, which can be doors without having shapes."""
    acting_boxes = {tuple(target.box.tolist()) for target in acting} if pairs else set()
    for index, (keys, doors) in enumerate(pairs):
        triggers.add(keys, KEY, opens=1 << index)
        for door in doors:
            shapes = [world.shape(shape) for shape in shapes_of_door(world, door)]
            if not shapes and tuple(door.box.tolist()) not in acting_boxes:
                raise ValueError(
                    f"locks: the door {title_of(door.item)} has no shapes, and is no exit or link, "
                    "so it would shut nothing; make it solid, or give it in exits"
                )
            triggers.add([door._replace(is_solid=True)], DOOR)
            # A controller with a level of its own would otherwise walk through a shut door.
            solids = [shape for shape in shapes if not shape.sensor and shape.one_way is None]
            if solids and not adapter.is_built_in:
                triggers.add([door._replace(shapes=solids, is_solid=False)], BARRIER)


def _wall(bounds: Box, index: int) -> list[float]:
    """A box just outside the side `bounds[index]`."""
    length = _WALL_LENGTH * max(bounds[2] - bounds[0], bounds[3] - bounds[1])
    box = [bounds[0] - length, bounds[1] - length, bounds[2] + length, bounds[3] + length]
    box[(index + 2) % 4] = bounds[index]
    return box


def _places(
    level: Level | World,
    adapter: ControllerAdapter,
    where: Any,
    argument: str,
    triggers: Triggers | None = None,
) -> list[Point]:
    """With `triggers`, what is on a track is refused."""
    if is_coordinates(where) and not is_rect(where) and (argument == "start" or len(where) == 2):
        return [_fields.as_pair(where, argument)]
    targets = [target_of(item, argument) for item in gather(level, where, argument)]
    for target in targets:
        if triggers and triggers.moving_shapes(target):
            raise ValueError(
                f"{argument}: {title_of(target.item)} is on a track, and a link must lead to a "
                "place that stays still"
            )
    return [adapter.standing_in(target.box.tolist()) for target in targets]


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
    triggers = space.triggers_for_core()
    if _core._touch_triggers(triggers, space.world, None, core, radius, 0)[0] & HAZARD:
        raise _misplaced(adapter, places[0], "start", "touches something that it must avoid")
    return position
