"""Locks: pairs of a key and a door. A set of them is an int, with a bit for each pair."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from swept._core import World
from swept._explore._targets import Target, target_of, title_of
from swept._plot._plot_data import LockPart, LockPlotData
from swept.levels import LevelObject

MOST_LOCKS = 64  # as in csrc/explore/controller.h


class Lock(NamedTuple):
    """The objects, shapes or boxes of a pair, and the ids of its doors' shapes.

    Pickles store these names.
    """

    keys: list[Any]
    doors: list[Any]
    door_ids: list[int]

    def title(self) -> str:
        return f"the key {title_of(self.keys[0])}" if self.keys else "a lock with no key"

    def plot_data(self, world: World) -> LockPlotData:
        keys, doors = ([target_of(item, "locks") for item in items] for items in self[:2])
        return LockPlotData(
            [LockPart(tuple(key.box), key.shape_ids) for key in keys],
            [LockPart(tuple(door.box), tuple(shapes_of_door(world, door))) for door in doors],
        )


def shapes_of_door(world: World, door: Target) -> list[int]:
    """A box stands for the shapes inside it, and an object with no shapes for those of its box."""
    if door.shape_ids:
        return [shape for shape in door.shape_ids if shape in world]
    ids = np.array(world.query(door.box, radius=1), np.int64)
    bounds = world.bounds_of(ids)
    if isinstance(door.item, LevelObject):
        return list(ids[(bounds == door.box).all(axis=1)].tolist())
    is_inside = (bounds[:, :2] >= door.box[:2]) & (bounds[:, 2:] <= door.box[2:])
    return list(ids[is_inside.all(axis=1)].tolist())


def locks_by_shape(locks: Sequence[Lock]) -> dict[int, int]:
    """For the id of each shape of a door, the locks that must be open for it to be gone."""
    by_shape: dict[int, int] = defaultdict(int)
    for index, lock in enumerate(locks):
        for shape in lock.door_ids:
            by_shape[shape] |= 1 << index
    return dict(by_shape)


def gone_shapes(locks: Sequence[Lock], open_locks: int) -> list[int]:
    return [shape for shape, bits in locks_by_shape(locks).items() if not bits & ~open_locks]


class DoorIndex:
    """Tells which targets are doors. Two objects are one if they are equal, and any others are if
    their boxes are.
    """

    def __init__(self, doors: Iterable[Iterable[Target]]) -> None:
        self._by_box: dict[bytes, list[tuple[Any, int]]] = defaultdict(list)
        for index, targets in enumerate(doors):
            for door in targets:
                self._by_box[(door.box + 0.0).tobytes()].append((door.item, 1 << index))

    def locks_of(self, target: Target) -> int:
        """Those that it is a door of."""
        locks = 0
        for item, bit in self._by_box.get((target.box + 0.0).tobytes(), ()):
            are_objects = isinstance(item, LevelObject) and isinstance(target.item, LevelObject)
            if not are_objects or item == target.item:
                locks |= bit
        return locks
