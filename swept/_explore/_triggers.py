"""The triggers of a search: the shapes that tell what a hero touches, and their roles."""

from typing import NamedTuple

import numpy as np

from swept._batches import Ids
from swept._core import World
from swept._explore._locks import DoorIndex, Lock
from swept._explore._targets import Target, add_triggers, contact_slack, target_of
from swept._explore._tracks import ways_of
from swept.levels._model import Point

# The categories of triggers, as in csrc/explore/search_space.h.
HAZARD, EXIT, GOAL, LINK, KEY, DOOR, BARRIER = 1, 2, 4, 8, 16, 32, 64


class Role(NamedTuple):
    """As TriggerRole in csrc/explore/search_space.h. Pickles store these in this order."""

    opens: int = 0
    locks: int = 0
    shape_id: int = -1
    slack: float = 0


_ROLE = np.dtype(list(zip(Role._fields, ("u8", "u8", "i8", "f8"), strict=True)))


def role_table(triggers: World, roles: dict[int, Role]) -> np.ndarray:
    """A record for each trigger, by its id."""
    table = np.zeros(len(triggers), _ROLE)
    table["shape_id"] = -1
    table[list(roles)] = list(roles.values())
    return table


class Triggers:
    """Adds triggers for the targets in a level, which may be doors and may be on tracks.

    `roles` has the role of each trigger that is not a plain one, by its id.
    """

    def __init__(self, level: World, locks: list[Lock], span: Point | None) -> None:
        self.world = World()
        self.roles: dict[int, Role] = {}
        self._level, self._span, self._ways = level, span, ways_of(level)
        self._by_bounds = {level.bounds_of(shape): shape for shape in self._ways}
        self.doors = DoorIndex([target_of(door, "locks") for door in lock.doors] for lock in locks)

    def starting_with(self, world: World, roles: dict[int, Role]) -> None:
        self.world, self.roles = world.copy(), roles.copy()

    def moving_shapes(self, target: Target) -> list[int]:
        """The shapes of a target, if any is on a track. A box may be the bounds of such a shape."""
        if target.shape_ids:
            is_moving = any(shape in self._ways for shape in target.shape_ids)
            return [shape for shape in target.shape_ids if is_moving and shape in self._level]
        shape = self._by_bounds.get(tuple(target.box.tolist()))
        return [] if shape is None else [shape]

    def add(self, targets: list[Target], category: int, opens: int = 0) -> Ids:
        """Returns, for each new trigger in order, the index of its target."""
        first = len(self.world)
        moving = [self.moving_shapes(target) if self._ways else [] for target in targets]
        still = np.flatnonzero([not shapes for shapes in moving])
        added = add_triggers(self.world, [targets[i] for i in still], self._span, category)
        rows = [(index, -1, 0.0) for index in still[added].tolist()]
        for index, shapes in enumerate(moving):
            rows += [(index, shape, self._add_way(shape, category)) for shape in shapes]
        locks = [self.doors.locks_of(target) for target in targets]
        for trigger, (index, shape, slack) in enumerate(rows, first):
            if opens or locks[index] or shape >= 0:
                self.roles[trigger] = Role(opens, locks[index], shape, slack)
        return np.array([row[0] for row in rows], np.int64)

    def _add_way(self, shape_id: int, category: int) -> float:
        """Adds the box that a shape stays in. Returns the gap at which a hero touches the shape."""
        shape = self._level.shape(shape_id)
        way = np.array(self._ways.get(shape_id) or self._level.bounds_of(shape_id))
        slack = contact_slack(way, self._span)
        self.world.add_box(way + 2 * slack * np.array([-1, -1, 1, 1]), category=category)
        is_flat = shape.radius == 0 and (
            shape.kind == "segment" or not np.ptp(shape.points, 0).all()
        )
        return slack if is_flat or not shape.sensor else 0
