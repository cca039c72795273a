"""add_tiles."""

import numpy as np
import pytest

import swept


def test_ids_are_shaped_like_the_grid():
    world = swept.World([(0, 0, 1, 1)])
    ids = world.add_tiles([[True, False, True], [False, True, False]], (16, 8), (100, -50))
    assert ids.tolist() == [[1, -1, 2], [-1, 3, -1]]
    assert world.bounds_of([2, 3]).tolist() == [[132, -50, 148, -42], [116, -42, 132, -34]]


def test_options_reach_every_tile():
    world = swept.World()
    world.add_tiles([[True, True]], 4, category=2, one_way=(0, -1))
    world.add_tiles([[True]], 4, (0, -8), sensor=True)
    assert world.raycast((5, -9), (5, 9)).id == 1
    assert world.raycast((1, -9), (1, 9)).id == 0
    assert world.raycast((1, 9), (1, -9)) is world.raycast((1, -9), (1, 9), mask=1) is None


@pytest.mark.parametrize("view", [np.transpose, np.flipud, lambda grid: grid[::2, ::-3]])
def test_any_strides(view):
    grid = view(np.random.default_rng(1).random((9, 14)) < 0.5)
    world = swept.World()
    ids = world.add_tiles(grid, 1)
    assert np.array_equal(ids >= 0, grid)
    assert np.array_equal(world.bounds_of(ids[grid])[:, 1::-1], np.argwhere(grid))


@pytest.mark.parametrize("shape", [(0, 0), (3, 0), (0, 3), (2, 2)])
def test_a_grid_with_no_tiles(shape):
    world = swept.World()
    assert np.array_equal(world.add_tiles(np.zeros(shape, bool), 16), np.full(shape, -1))
    assert world.add_box((0, 0, 1, 1)) == 0


@pytest.mark.parametrize(("size", "origin"), [(0.1, 0), (1 / 3, -7.7), (0.1, 1e9)])
def test_neighbours_share_their_edges_so_that_nothing_snags_or_leaks(size, origin):
    world = swept.World()
    boxes = world.bounds_of(world.add_tiles(np.ones((3, 200), bool), size, (origin, origin)))
    assert np.array_equal(boxes[:, 1:, 0], boxes[:, :-1, 2])
    assert np.array_equal(boxes[1:, :, 1], boxes[:-1, :, 3])
    assert boxes[0, :, 0].tolist() == [origin + column * size for column in range(200)]
    assert (boxes[..., 2] - boxes[..., 0] < size).any()

    top, seams = world.bounds[3], boxes[0, 1:, 0]
    assert world.sweep((origin, top, origin + size, top + size), (300 * size, 0)) is None
    on_seams = np.stack([seams, np.full(199, top)], axis=1)
    resting = np.hstack([np.add(on_seams, (-size, 0)), np.add(on_seams, (0, size))])
    for lean in (-size, 0, size):
        assert (world.sweep_batch(resting, (lean, -size)).normal == (0, 1)).all()
        step = np.array((lean, -size))
        assert (world.raycast_batch(on_seams - step, on_seams + step).normal == (0, 1)).all()
