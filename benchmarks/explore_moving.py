"""Exploring a level with ten tracks or six keys, beside the same level with none."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from timing import Row, race

from swept import Hero, Level, Reach, explore

HERO = Hero(size=(12, 14), run_speed=2, jump_height=40, gravity=0.4, max_fall=6)
# Ten of these stand side by side. Each can be crossed with nothing moving, so that the searches
# which are compared cover the same ground.
ROOM = """
    ####################
    ....................
    ....................
    ....................
    ...---..............
    ....................
    .##.................
    ....................
    ....--..............
    ....................
    ######.........#####
    ######.........#####
    #######.......######
    ####################
"""
ROOMS, ROOM_WIDTH = 10, 320
START, FINISH = (20, 140), (3200, 150, 3208, 160)
# A box in a room, the way that it goes, and its options: a ferry, a lift, a saw and a press.
MOVERS: list[tuple[tuple[int, ...], tuple[int, int], dict[str, Any]]] = [
    ((100, 160, 132, 168), (104, 0), {}),
    ((256, 144, 288, 152), (0, -96), {"one_way": (0, -1)}),
    ((116, 196, 128, 208), (90, 0), {"sensor": True}),
    ((272, 80, 304, 112), (0, 48), {}),
]


def make_level() -> Level:
    rows = ["#" + ROOMS * row + "#" for row in ROOM.split()]
    return Level.from_text(rows)


def with_movers(moves: bool) -> Callable[[], Reach]:
    level, saws = make_level(), []
    for room in range(ROOMS):
        box, way, options = MOVERS[room % len(MOVERS)]
        corners = np.reshape(box, (2, 2)) + np.array([16 + room * ROOM_WIDTH, 0])
        shape = level.world.add_box(corners.ravel(), **options)
        if moves:
            centre = corners.mean(axis=0)
            level.world.set_track(shape, [centre, centre + way], 0.8 + 0.07 * room, wait=10)
        saws += [level.world.shape(shape)] if "sensor" in options else []
    return partial(explore, level, HERO, START, avoid=saws)


def with_keys(is_locked: bool) -> Callable[[], Reach]:
    """Each key is in a room of its own, and may be passed by. The doors are all at the far end."""
    level, locks = make_level(), []
    for index in range(6 if is_locked else 0):
        x, door = 80 + index * ROOM_WIDTH, 16 + ROOMS * ROOM_WIDTH - 24 * (index + 2)
        shape = level.world.shape(level.world.add_box((door, 16, door + 8, 208)))
        locks.append(((x, 52, x + 8, 60), shape))
    return partial(explore, level, HERO, START, locks=locks)


def rows() -> Iterator[Row]:
    for what, peer, make_search, within in (
        ("ten tracks of different periods", "the same level standing still", with_movers, 15),
        ("six keys in any order", "the same level with none", with_keys, 20),
    ):
        searches = make_search(True), make_search(False)
        tracemalloc.start()  # It sees the core's allocations too.
        assert not any(search().missed([FINISH]) for search in searches)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        ours, plain = race(*searches, seconds=0)
        yield Row(f"`explore`, {what}, in {peak / 1e6:.0f} MB", ours, peer, plain, within=within)
