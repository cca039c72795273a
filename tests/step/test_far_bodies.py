"""Bodies that a frame cannot reach change no bit of it."""

import numpy as np
import pytest

import swept

from .stage import FALL, add, fence, same_bits

FIELDS = ("position", "next_delta", "carried", "on_floor", "on_wall", "floor_id")


def busy_room(up):
    """A lift, a blade and 20 bodies: the world, and their ids."""
    rng, world = np.random.default_rng(0), swept.World(up=up)
    fence(world, (0, -20, 110, 140))
    ids = [world.add_box((0, -8, 50, 0)), world.add_segment((55, 20, 105, 20))]
    for corner in np.mgrid[:5, :4].reshape(2, -1).T * (20, 18) + (5, 50):
        form, span = rng.choice(["box", "circle"]), rng.uniform(8, 16, 2)
        ids.append(add(world, corner, form, span, pushable=rng.random() < 0.6))
    return world, ids


def frames(world, ids, response, others=()):
    rng = np.random.default_rng(1)
    for _ in range(30):
        deltas = np.vstack([(0, 1), (0, 0), rng.normal((0, 6 * FALL), 2, (20, 2))])
        more = np.tile((3, 1), (len(others), 1))
        turn = [0, 4] + [0] * (20 + len(others))
        yield world.move_together([*ids, *others], [*deltas, *more], turn=turn, response=response)


def far_grid(world):
    return world.add_bodies(
        np.mgrid[:30, :30].reshape(2, -1).T * 12 + 1000, (10, 10), pushable=True
    )


IDLE = {
    "many": far_grid,
    "one huge": lambda world: world.add_bodies([(1e4, 1e4)], (1e6, 1e6)),
    "one tiny": lambda world: world.add_bodies([(-900, 0)], (0, 0), radius=1e-3),
    "overlapping": lambda world: world.add_bodies([(-900, 0)] * 50, (10, 10)),
    "near but masked": lambda world: world.add_bodies([(30, 90)] * 9, (10, 10), category=2, mask=0),
}


@pytest.mark.parametrize("up", [(0, 0), (0, 1)])
@pytest.mark.parametrize("response", ["slide", "bounce"])
@pytest.mark.parametrize("idle", IDLE)
def test_idle_bodies_change_nothing_and_stay_put(up, response, idle):
    world, ids = busy_room(up)
    world.update(ids[2:], mask=1)
    alone, others = world.copy(), IDLE[idle](world)
    start = world.position_of(others)
    assert all(map(same_bits, frames(alone, ids, response), frames(world, ids, response)))
    assert (world.position_of(others) == start).all()


@pytest.mark.parametrize("up", [(0, 0), (0, 1)])
@pytest.mark.parametrize("response", ["slide", "bounce"])
def test_far_bodies_that_move_in_the_same_call_change_nothing(up, response):
    world, ids = busy_room(up)
    alone, others = world.copy(), far_grid(world)[::7]
    for a, b in zip(
        frames(alone, ids, response), frames(world, ids, response, others), strict=True
    ):
        for name in FIELDS:
            assert getattr(a, name).tobytes() == getattr(b, name)[: len(ids)].tobytes(), name
        assert a.contacts.tolist() == b.contacts[b.contacts[:, 0] < len(ids)].tolist()
        assert a.crushed.tolist() == b.crushed.tolist()
