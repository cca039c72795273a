"""Ids, edits and what a World says about itself."""

from types import SimpleNamespace

import numpy as np
import pytest

import swept
from tests.world.states import BOX, COMB, sample_world, state_of


def test_an_empty_world():
    world = swept.World()
    assert (len(world), world.bounds, world.up) == (0, None, None)
    assert world.raycast((0, 0), (1, 1)) is world.sweep(BOX, (1, 1)) is None
    assert (
        world.raycast_all((0, 0), (1, 1)) == world.sweep_all(BOX, (1, 1)) == world.query(BOX) == []
    )


def test_the_constructor_numbers_boxes_before_segments():
    world = swept.World(segments=[(5, 0), (5, 2), (7, 3)], boxes=[BOX], up=(0, -1))
    assert world.bounds_of([0, 1, 2]).tolist() == [[0, 0, 1, 1], [5, 0, 5, 2], [5, 2, 7, 3]]
    assert (world.bounds, world.up) == ((0, 0, 7, 3), (0, -1))
    assert repr(world) == "<World: 3 shapes, up=(0, -1)>"


def test_ids_are_never_used_again():
    world = swept.World([BOX] * 100)
    world.remove(range(100))
    assert (len(world), world.bounds) == (0, None)
    assert world.add_box(BOX) == 100
    assert world.add_boxes([BOX] * 2).tolist() == [101, 102]
    assert world.query(BOX) == [100, 101, 102]


def test_membership():
    world = sample_world()
    world.remove(1)
    assert all(id in world for id in (0, 4, np.int8(2)))
    assert not any(id in world for id in (1, 5, -1, 2**80, "0", None, 0.5))


@pytest.mark.parametrize(
    "make", [list, tuple, set, iter, np.array, lambda ids: np.array([ids], np.uint8)]
)
def test_ids_come_in_any_collection_and_a_repeat_counts_once(make):
    world = swept.World([BOX] * 3)
    world.translate(make([2, 0, 2]), (1, 0))
    assert world.bounds_of([0, 1, 2])[:, 0].tolist() == [1, 0, 1]
    world.remove(make([2, 0, 2]))
    assert state_of(world)[1:] == (1, [1])


def test_bounds_of_keeps_the_shape_of_ids():
    world = sample_world()
    assert world.bounds_of(3) == (30, 0, 46, 6)
    assert world.bounds_of([[2], [3]]).tolist() == [[[10, 0, 20, 5]], [[30, 0, 46, 6]]]


def test_a_changed_shape_keeps_its_options():
    world = swept.World()
    world.add_box(BOX, category=4, one_way=(0, 1), sensor=True)
    world.update_boxes(0, (4, 0, 6, 2))
    world.translate(0, (1, 0))
    down, up = ((6, 9), (6, -9)), ((6, -9), (6, 9))
    assert world.raycast(*down, mask=4, sensors=True).point == (6, 2)
    assert world.raycast(*down, mask=4) is None
    assert world.raycast(*down, mask=3, sensors=True) is None
    assert world.raycast(*up, mask=4, sensors=True) is None


def test_a_world_keeps_its_own_copy_of_the_arrays():
    boxes, points = np.array([BOX], float), np.array(COMB, float)
    world = swept.World(boxes)
    world.add_polygon(points)
    before = state_of(world)
    boxes += 5
    points += 5
    assert state_of(world) == before


def test_rectangles_are_read_by_attribute():
    rect = SimpleNamespace(left=2, right=4, top=1, bottom=-1)
    world = swept.World([rect])
    world.add_box(rect)
    world.update_boxes([0], [rect])
    assert world.bounds_of([0, 1]).tolist() == [[2, -1, 4, 1]] * 2
    assert world.query(rect) == [0, 1]
    assert world.sweep(rect, (0, 0)) == world.sweep((2, -1, 4, 1), (0, 0))


def test_winding_and_repeated_points_do_not_matter():
    answers = []
    for points in (COMB, COMB[::-1], [*COMB, COMB[0]], [p for p in COMB for _ in "12"]):
        world = swept.World()
        world.add_polygon(points)
        answers.append([world.raycast((x / 2, 9), (38, -1)) for x in range(50, 100)])
    assert all(answers[0])
    assert answers[1:] == answers[:1] * 3


@pytest.mark.parametrize("far", [(2.0**54, 0), (2.0**54, 2.0**54), (1e99, 0), (1e99, 1e99)])
def test_shapes_that_a_far_translation_crushes_can_still_be_queried_and_stored(far):
    world = sample_world()
    world.translate(range(5), far)
    world.translate(range(5), np.negative(far))
    twin = swept.World._restore(*world.__reduce__()[1])
    assert state_of(twin) == state_of(world)
    for x in range(-10, 50, 2):
        assert world.raycast_all((x, 9), (0, -1)) == twin.raycast_all((x, 9), (0, -1))
        assert world.sweep_all((x, 2, x + 2, 5), (-x, -4)) == twin.sweep_all(
            (x, 2, x + 2, 5), (-x, -4)
        )
