"""A body is crushed only on a chain from a platform to something that cannot give way."""

import numpy as np
import pytest

import swept

from .mirrors import Scene, in_every_mirror, near, side_scene
from .stage import FALL, FORMS, overlapping

HEAPS = {
    "a ball that falls behind another": ("circle", [(24, 0), (10, 16)]),
    "a pyramid": ("circle", [(10, 0), (26, 0), (18, 14)]),
    "crates": ("box", [(46, 32), (26, 0), (80, 0), (26, 32), (40, 16), (70, 48)]),
    "bricks": ("box", [(4, 0), (21, 0), (38, 0), (12, 16), (30, 16), (20, 32)]),
}


@in_every_mirror
@pytest.mark.parametrize("speed", [2, 25])
@pytest.mark.parametrize("heap", HEAPS)
def test_a_wall_sweeps_up_a_heap_and_crushes_none(mirror, heap, speed):
    scene, (form, corners) = side_scene(mirror), HEAPS[heap]
    wall = scene.box(-20, -500, 0, 500)
    ids = [scene.body(corner, form, (16, 16), pushable=True) for corner in corners]
    for frame in range(1, 100 // speed + 1):
        assert not scene.move([wall, *ids], [(speed, 0)] + [(0, -4)] * len(ids)).crushed
        assert scene.corners(ids)[:, 0].min() >= speed * frame - 1e-9


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(("across", "speed"), [(10, 2), (25, 40)])
def test_a_limit_on_work_leaves_no_ball_behind_a_wall(across, speed, side):
    world = swept.World(up=(0, 0))
    wall = world.add_segment((0, -5000, 0, 5000))
    grid = np.mgrid[:across, :across].reshape(2, -1).T * 15 + 8
    starts = (grid + np.random.default_rng(0).uniform(0, 3, grid.shape)) * (side, 1)
    ids = world.add_bodies(starts, (0, 0), radius=6)
    for frame in range(1, 20 * across // speed + 1):
        assert not len(world.move_together(wall, (side * speed, 0)).crushed)
        assert (side * world.position_of(ids)[:, 0]).min() >= speed * frame + 6
    assert not overlapping(world, ids)


@pytest.mark.parametrize("turn", [1, -1, 6])
@pytest.mark.parametrize(("size", "radius"), [((12, 12), 0), ((0, 0), 6)])
def test_a_drum_keeps_its_bodies_and_crushes_none(size, radius, turn):
    world = swept.World(up=(0, 1))
    drum = world.add_segments([(-100, -100), (100, -100), (100, 100), (-100, 100), (-100, -100)])
    starts = np.mgrid[:4, :3].reshape(2, -1).T * 19 - 40.0
    ids, deltas = world.add_bodies(starts, size, radius=radius, pushable=True), np.zeros((16, 2))
    for frame in range(1, 400 // abs(turn) + 1):
        deltas[:4] = deltas[4:, 0] = 0
        deltas[4:, 1] += FALL
        moves = world.move_together([*drum, *ids], deltas, turn=turn, pivot=(0, 0))
        assert not len(moves.crushed)
        deltas = moves.next_delta
        in_drum = (moves.position[4:] @ (1, 1j)) * np.exp(-1j * np.radians(turn * frame))
        assert max(abs(in_drum.real).max(), abs(in_drum.imag).max()) < 100 + 1e-6
    assert not overlapping(world, ids)


@in_every_mirror
@pytest.mark.parametrize("form", FORMS)
def test_a_row_that_fits_exactly_is_crushed_only_by_the_next_push(mirror, form):
    scene = Scene(mirror)
    piston = scene.box(-10, -50, 0, 50)
    scene.box(40, -50, 50, 50)
    ids = [scene.body((x, 0), form) for x in (2, 15, 27)]
    assert not scene.move([piston], (10, 0)).crushed
    assert scene.corners(ids) == near([(10, 0), (20, 0), (30, 0)])
    assert len(scene.world.copy().move_together(piston, scene.flip((2**-20, 0))).crushed)
    assert scene.move([piston], (1, 0)).crushed == ids


@in_every_mirror
def test_bodies_beside_a_chain_are_not_crushed(mirror):
    scene = side_scene(mirror)
    piston = scene.box(-10, 0, 0, 90)
    scene.box(32, 0, 50, 8)
    chain = [scene.body((x, 0)) for x in (0, 10, 20)]
    rider, shoved = scene.body((14, 10)), scene.body((1, 50))
    assert scene.move([piston], (5, 0)).crushed == chain
    assert scene.corners([*chain, rider, shoved]) == near(
        [(2, 0), (12, 0), (22, 0), (16, 10), (5, 50)]
    )


@in_every_mirror
@pytest.mark.parametrize("up", [(0, 0), (0, 1)])
def test_a_ball_is_squeezed_up_from_between_two_others(mirror, up):
    """Its centre is 8 from each neighbour's on x and 6 on y, and then 6 and 8."""
    scene = Scene(mirror, up)
    piston = scene.box(-10, -50, 0, 50)
    scene.box(-50, -9, 50, 0)
    scene.box(26, -50, 40, 50)
    ids = [scene.body(corner, "circle") for corner in [(0, 0), (8, 6), (16, 0)]]
    for _ in range(4):
        assert not scene.move([piston], (1, 0)).crushed
    assert scene.corners(ids)[1, 1] >= 8 - 1e-9


@in_every_mirror
@pytest.mark.parametrize("form", ["box", "circle"])
@pytest.mark.parametrize("count", [1, 3])
def test_a_press_that_is_aslant_squeezes_a_row_out(mirror, form, count):
    scene = side_scene(mirror)
    press = scene.segment((-40, 0), (160, 100))
    ids = [scene.body((10 * i, 0), form) for i in range(count)]
    for _ in range(10):
        assert not scene.move([press], (0, -2)).crushed
    # The press now meets the ground at the origin, with a slope of a half.
    least = 20 if form == "box" else 5 * (2 + 5**0.5) - 5
    assert scene.corners(ids)[0, 0] >= least - 1e-9


@in_every_mirror
def test_bodies_never_crush_each_other(mirror):
    scene = Scene(mirror)
    far_platform = scene.box(0, 90, 10, 99)
    scene.box(20, -50, 30, 50)
    ids = [scene.body((0, 0)), scene.body((10, 0), pushable=True)]
    assert not scene.move([far_platform, *ids], [(9, 0), (50, 0), (0, 0)]).crushed
    assert scene.corners(ids) == near([(0, 0), (10, 0)])
