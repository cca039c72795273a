"""Reading shapes back, changing their options, and ids of -1."""

import pickle

import numpy as np
import pygame
import pytest

import swept
from tests.world.states import BOX, COMB, sample_world, state_of

TRIANGLE = ((0, 0), (4, 0), (0, 3))


def test_ids_are_sorted_and_follow_the_mask():
    world = swept.World([BOX] * 6)
    world.add_box(BOX, category=6)
    world.remove([0, 1, 2, 4])
    assert world.ids().dtype == np.int64
    assert [world.ids(mask=m).tolist() for m in (swept.ALL, 2, ~2, 8)] == [
        [3, 5, 6],
        [6],
        [3, 5, 6],
        [],
    ]
    assert swept.World().ids().shape == (0,)


def test_a_shape_tells_everything_about_itself():
    world = swept.World()
    world.add_box((1, 2, 3, 5), category=2**32 - 1, one_way=(0, -1))
    world.add_segment((9, 8, 7, 6), sensor=True)
    assert [repr(world.shape(id)) for id in world.ids()] == [
        "Shape(id=0, kind='box', points=((1.0, 2.0), (3.0, 2.0), (3.0, 5.0), (1.0, 5.0)), "
        "radius=0.0, category=4294967295, one_way=(0.0, -1.0), sensor=False, is_body=False)",
        "Shape(id=1, kind='segment', points=((9.0, 8.0), (7.0, 6.0)), "
        "radius=0.0, category=1, one_way=None, sensor=True, is_body=False)",
    ]


@pytest.mark.parametrize("points", [COMB, [COMB[0], *COMB[:0:-1]], [*COMB, COMB[0]]])
def test_a_polygon_comes_back_with_its_inside_to_the_left(points):
    world = swept.World()
    shape = world.shape(world.add_polygon(points))
    assert (shape.kind, shape.points) == ("polygon", tuple(COMB))


def test_a_shape_is_a_value_that_outlives_changes():
    world = sample_world()
    shape = world.shape(3)
    assert {shape, world.copy().shape(3), pickle.loads(pickle.dumps(shape))} == {shape}
    world.translate(3, (1, 0))
    assert world.shape(3) != shape
    del world
    assert shape.points == tuple(COMB)
    with pytest.raises(AttributeError):
        shape.sensor = True
    with pytest.raises(TypeError):
        swept.Shape()


def test_pygame_draws_the_points_as_they_are():
    surface = pygame.Surface((9, 9))
    drawn = pygame.draw.polygon(surface, "red", swept.World([(1, 2, 4, 7)]).shape(0).points)
    assert drawn == pygame.Rect(1, 2, 4, 6)


@pytest.mark.parametrize(
    "change",
    [{}, {"category": 8}, {"one_way": None}, {"one_way": (-1, 0)}, {"sensor": False}],
    ids=str,
)
def test_an_update_keeps_what_is_left_out(change):
    options = {"category": 4, "one_way": (0, 1), "sensor": True}
    world, wanted = swept.World(), swept.World()
    world.add_boxes([BOX] * 2, **options)
    world.update(0, **dict.fromkeys(options, ...) | change)
    world.update([1, 1], **change)
    wanted.add_boxes([BOX] * 2, **options | change)
    assert state_of(world) == state_of(wanted)


def test_the_mover_sees_an_update():
    world = swept.World([(0, 0, 9, 1)], up=(0, 1))

    def fall(**options):
        move = world.move((1, 3), (1, 1), (0, -8), **options)
        return move.on_floor, move.sensed

    for _ in range(2):
        world.update(0, sensor=True)
        assert fall() == (False, (0,))
    world.update(0, sensor=False, one_way=(0, 1))
    assert (fall(), fall(drop_through=True)) == ((True, ()), (False, ()))
    world.update(0, one_way=None, category=2)
    assert (fall(drop_through=True), fall(mask=1)) == ((True, ()), (False, ()))


@pytest.mark.parametrize(
    "polygons",
    [[TRIANGLE, COMB], np.add([TRIANGLE], np.arange(40)[:, None, None]), [], np.zeros((0, 3, 2))],
    ids=["ragged", "array", "none", "empty array"],
)
def test_many_polygons_are_as_if_added_one_by_one(polygons):
    world, wanted = sample_world(), sample_world()
    ids = world.add_polygons(iter(polygons), category=2, one_way=(1, 0))
    assert ids.tolist() == [wanted.add_polygon(p, category=2, one_way=(1, 0)) for p in polygons]
    assert state_of(world) == state_of(wanted)
    assert world.add_polygons(polygons).shape == (len(polygons),)


def test_the_ids_of_tiles_can_be_passed_on():
    world = swept.World(up=(0, 1))
    ids = world.add_tiles([[False, True, False, True]], 16)
    world.translate(ids, [[(np.nan, 0), (1, 0), (7, 7), (2, 0)]])
    world.update(ids, category=2)
    assert world.carry(ids, (0, 1), (20, 16), (1, 1)) == ((20, 17), False)
    bounds = world.bounds_of(ids)
    gap = [np.nan] * 4
    np.testing.assert_array_equal(bounds, [[gap, [17, 1, 33, 17], gap, [50, 1, 66, 17]]])
    world.update_boxes(ids, bounds + 1)
    np.testing.assert_array_equal(world.bounds_of(ids), bounds + 1)
    assert world.query(world.bounds, ignore=ids) == []
    world.remove(ids)
    assert len(world) == 0


def test_a_lone_minus_one_is_nothing():
    world = sample_world()
    before = state_of(world)
    world.remove(-1)
    world.translate(-1, (1, 1))
    assert np.isnan(world.bounds_of(-1)).tolist() == [True] * 4
    assert state_of(world) == before
