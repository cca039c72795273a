"""Bodies as shapes: they keep what they were given, and every query sees them."""

import math
import pickle
import random

import numpy as np
import pytest

from swept import World


def test_a_body_is_a_box_from_its_position_to_the_rounded_sum():
    world = World([(5, 0, 6, 1)], up=(0, 1))
    body = world.add_body((0.1, 0.2), (0.2, 0.7), category=4)
    assert world.position_of(body) == (0.1, 0.2)
    assert world.bounds_of(body) == (0.1, 0.2, 0.1 + 0.2, 0.2 + 0.7)
    shape = world.shape(body)
    assert (shape.kind, shape.is_body, shape.category) == ("box", True, 4)
    assert not world.shape(0).is_body
    assert world.raycast((-1, 0.5), (9, 0.5)).id == body
    assert world.move((0, 3), (1, 1), (0, -9)).floor_id == body


def test_the_size_survives_any_number_of_moves():
    rng = random.Random(1)
    world = World()
    body = world.add_body((0.1, 0.2), (0.3, 0.7))
    x, y = 0.1, 0.2
    for _ in range(200):
        dx, dy = rng.uniform(-1e4, 1e4), rng.uniform(-1, 1)
        world.translate(body, (dx, dy))
        x, y = x + dx, y + dy
        assert world.bounds_of(body) == (x, y, x + 0.3, y + 0.7)
    world.update(body, position=(0, 0))
    assert world.bounds_of(body) == (0, 0, 0.3, 0.7)


def test_many_bodies_take_one_size_or_one_each():
    world = World()
    assert world.add_bodies([(0, 0), (5, 5)], (1, 2)).tolist() == [0, 1]
    assert world.add_bodies([(0, 0), (5, 5)], [(1, 2), (3, 4)]).tolist() == [2, 3]
    assert world.add_bodies(np.zeros((0, 2)), (1, 1)).tolist() == []
    assert world.bounds_of([1, 3]).tolist() == [[5, 5, 6, 7], [5, 5, 8, 9]]
    np.testing.assert_array_equal(world.position_of([1, -1]), [[5, 5], [math.nan] * 2])


def test_a_round_body_keeps_its_radius_through_every_change():
    world = World()
    ball, pill = world.add_bodies([(0, 0), (9, 0)], [(0, 0), (0, 2)], radius=[1, 0.5])
    assert [world.shape(id).kind for id in (ball, pill)] == ["circle", "box"]
    world.translate(ball, (1, 1))
    world.update(pill, position=(20, 0))
    for each in (world, world.copy(), pickle.loads(pickle.dumps(world))):
        assert each.position_of([ball, pill]).tolist() == [[1, 1], [20, 0]]
        assert each.bounds_of([ball, pill]).tolist() == [[0, 0, 2, 2], [19.5, -0.5, 20.5, 2.5]]
        assert each.query((0, 0, 0.25, 0.25)) == []
        assert each.shape(ball).points == ((1, 1),)
    world.update([ball, pill], size=[(1, 1), (0, 0)])
    assert [world.shape(id).kind for id in (ball, pill)] == ["box", "circle"]
    assert world.bounds_of([ball, pill]).tolist() == [[0, 0, 3, 3], [19.5, -0.5, 20.5, 0.5]]
    world._validate()


def test_update_changes_only_what_it_is_given_and_skips_minus_one():
    world = World()
    world.add_bodies([(0, 0), (5, 5)], (1, 2))
    nothing = (math.nan, math.nan)
    world.update([1, -1, 0], position=[(7, 7), nothing, (2, 2)], size=[(3, 3), nothing, (4, 4)])
    assert world.bounds_of([0, 1]).tolist() == [[2, 2, 6, 6], [7, 7, 10, 10]]
    world.update([-1, 0], size=[nothing, (1, 1)], category=2)
    world.update(1, mask=6, pushable=True)
    assert world.bounds_of([0, 1]).tolist() == [[2, 2, 3, 3], [7, 7, 10, 10]]
    assert world.ids(mask=2).tolist() == [0]


def test_update_boxes_gives_a_body_a_position_and_a_size():
    rng = random.Random(2)
    world = World()
    body = world.add_body((0, 0), (1, 1))
    for _ in range(300):
        x, y = rng.uniform(-9, 9), rng.uniform(-9, 9)
        box = (x, y, x + rng.uniform(1, 30), y + rng.uniform(1, 30))
        world.update_boxes(body, box)
        assert world.position_of(body) == (x, y)
        assert world.bounds_of(body) == box


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        (lambda w: w.add_body((0, 0), (0, 1)), ValueError, "size"),
        (lambda w: w.add_body((1e30, 0), (1, 1)), ValueError, "size"),
        (lambda w: w.add_body((1e100, 1e100), (1e100, 1e100)), ValueError, "1e100"),
        (lambda w: w.add_bodies([(0, 0), (1, 1)], [(1, 1), (1, 0)]), ValueError, "size"),
        (lambda w: w.add_bodies([(0, 0)] * 3, [(1, 1)] * 2), ValueError, "each of the 3"),
        (lambda w: w.position_of([1, 0]), ValueError, "shape 0 is not a body"),
        (lambda w: w.position_of(9), KeyError, "9"),
        (lambda w: w.update([1, 0], position=(3, 3)), ValueError, "shape 0 is not a body"),
        (lambda w: w.update([1, 0], pushable=True, category=2), ValueError, "not a body"),
        (lambda w: w.update([1, 1], position=[(3, 3), (4, 4)]), ValueError, "repeated"),
        (lambda w: w.update([1, 2], position=[(3, 3), (1e30, 4)]), ValueError, "position"),
        (lambda w: w.update(1, size=(1, 0), sensor=True), ValueError, "size"),
        (lambda w: w.update(1, position=None), TypeError, "position"),
        (lambda w: w.update_boxes([0, 1], (2, 2, 2, 3)), ValueError, "boxes"),
        (lambda w: w.rotate([0, 1], 90, (0, 0)), ValueError, "bodies stay upright"),
        (lambda w: w.translate([0, 1], (1e30, 0)), ValueError, "body 1"),
    ],
)
def test_a_bad_call_changes_nothing(change, error, words):
    world = World([(0, 0, 1, 1)])
    world.add_bodies([(2, 2), (4, 4)], (1, 1))
    before = pickle.dumps(world)
    with pytest.raises(error, match=words):
        change(world)
    assert pickle.dumps(world) == before


@pytest.mark.parametrize("clone", [World.copy, lambda world: pickle.loads(pickle.dumps(world))])
def test_copies_and_pickles_keep_all_of_a_body(clone):
    world = World([(0, 0, 1, 1)])
    body = world.add_body((1000.1, 0.2), (0.3, 0.7), category=2, mask=5, pushable=True)
    other = clone(world)
    fields = other.__reduce__()[1][-1]
    assert np.frombuffer(fields["mask"], "<f8")[body] == 5
    assert np.frombuffer(fields["pushable"], "<f8")[body] == 1
    assert other.shape(body) == world.shape(body)
    other.update(body, position=(0, 0))
    assert other.bounds_of(body) == (0, 0, 0.3, 0.7)
    assert world.position_of(body) == (1000.1, 0.2)
