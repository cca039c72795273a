"""The judge of the torture finds each kind of fault in frames that are made up for it."""

import numpy as np
import pytest

from .stage import add, top_down

pytest.importorskip("scipy")

from .crush_judge import Frame, Motion

PISTON = (-10, -50, 0, 50)
PUSH = {0: Motion((4, 0))}


def made_up(world, platforms=None, shifts=None, crushed=(), own=None):
    """A frame that ends with the bodies shifted by so much."""
    after, platforms = world.copy(), platforms or {}
    for id, motion in platforms.items():
        if motion.turn:
            after.rotate(id, motion.turn, motion.pivot)
        after.translate(id, motion.delta)
    for id, shift in (shifts or {}).items():
        after.update(id, position=np.add(world.position_of(id), shift))
    return Frame(world, after, platforms, set(crushed), own or {}, dict.fromkeys(own or {}, 0))


def faults(*arguments, **options):
    return {(fault.kind, fault.body) for fault in made_up(*arguments, **options).faults()}


@pytest.mark.parametrize("form", ["box", "circle", "capsule"])
@pytest.mark.parametrize("wall", [21, 24.01])
def test_a_row_is_crushed_only_if_the_wall_leaves_no_room(form, wall):
    world = top_down(PISTON, (wall, -50, 40, 50))
    a, b = add(world, (0, 0), form), add(world, (10, 0), form)
    found = faults(world, PUSH, {a: (1, 0), b: (1, 0)}, crushed=[a, b])
    assert found == ({("crushed with room", a), ("crushed with room", b)} if wall > 24 else set())


def test_a_crush_in_open_space_has_room_and_no_chain():
    world = top_down(PISTON)
    id = add(world, (0, 0))
    assert faults(world, PUSH, {id: (4, 0)}) == set()
    assert faults(world, PUSH, crushed=[id]) == {
        ("crushed with no chain", id),
        ("crushed with room", id),
    }


def test_balls_that_can_roll_apart_have_room():
    world = top_down(PISTON, (18, -50, 40, 50))
    a, b = add(world, (0, 0), "circle"), add(world, (8, 6), "circle")
    frame = made_up(world, PUSH, crushed=[a, b])
    assert {fault.kind for fault in frame.faults()} == {"crushed with room"}
    low, high = frame.find_room({a, b})
    assert np.hypot(*(high - low)) >= 10
    assert 9 <= min(low[0], high[0]) <= max(low[0], high[0]) <= 13

    world.add_boxes([(0, -9, 18, 0), (0, 17, 18, 30)])
    assert faults(world, PUSH, crushed=[a, b]) == set()


def test_a_box_is_not_expected_to_dodge_a_corner():
    world = top_down((-10, 11, -1, 20), (-50, -9, 50, 0))
    id = add(world, (0, 0))
    assert faults(world, {0: Motion((3, -3))}, crushed=[id]) == set()


def test_a_real_crush_does_not_excuse_a_false_one():
    world = top_down(PISTON, (10, -50, 40, -35))
    real, false = add(world, (0, -48)), add(world, (0, 30))
    assert {body for _, body in faults(world, PUSH, crushed=[real, false])} == {false}


def test_a_body_that_only_leans_on_a_chain_is_not_on_it():
    world = top_down((-10, -5, 0, 5), (40, -5, 50, 5))
    beam, idle = add(world, (0, 0), span=(40, 10)), add(world, (15, 10))
    assert faults(world, PUSH, crushed=[beam]) == set()
    assert faults(world, PUSH, crushed=[beam, idle]) == {("crushed with no chain", idle)}


@pytest.mark.parametrize(("ceiling", "has_room"), [(10.5, False), (30, True)])
def test_room_beside_a_blade_that_turns(ceiling, has_room):
    world = top_down((-60, -4, 60, 0), (-90, ceiling, 90, 60))
    id = add(world, (40, 0))
    found = faults(world, {0: Motion(turn=4)}, crushed=[id])
    assert (("crushed with room", id) in found) == has_room
    assert has_room or not found


def test_a_body_may_be_in_a_platform_only_if_it_is_crushed():
    world = top_down(PISTON)
    id = add(world, (0, 0))
    assert faults(world, PUSH, {id: (np.nextafter(4, 0), 0)}) == {("inside a platform", id)}


def test_a_cage_may_be_too_small_by_rounding_and_no_more():
    world = top_down(PISTON, (10, -50, 20, 50))
    id = add(world, (0, 0))
    assert faults(world, {0: Motion((2e-15, 0))}) == set()
    assert faults(world, {0: Motion((1e-9, 0))}) == {("inside a platform", id)}


def test_even_a_crushed_body_may_not_be_in_a_wall_or_a_body():
    world = top_down(PISTON, (20, -50, 40, 50))
    a, b = add(world, (0, 0)), add(world, (10, 0))
    assert faults(world, PUSH, {a: (1e-9, 0)}, crushed=[a, b]) == {("overlap", a)}
    assert faults(world, PUSH, {b: (1e-9, 0)}, crushed=[a, b]) == {("overlap", b)}


@pytest.mark.parametrize("form", ["box", "circle"])
@pytest.mark.parametrize("motion", [Motion((30, 0)), Motion(turn=-30, pivot=(0, -45))])
def test_a_body_that_a_platform_leaves_behind_has_crossed(form, motion):
    world = top_down()
    wall = world.add_segment((0, -45, 0, 50))
    id = add(world, (1, 0), form)
    assert faults(world, {wall: motion}) == {("crossing", id)}


@pytest.mark.parametrize("form", ["box", "circle"])
def test_a_body_that_ends_beyond_a_wall_or_a_body_has_crossed(form):
    world = top_down((11, -50, 12, 50))
    id = add(world, (0, 0), form)
    assert faults(world, shifts={id: (13, 0)}, own={id: 13}) == {("crossing", id)}

    world = top_down()
    a, b = add(world, (0, 0), form), add(world, (11, 0), form)
    assert faults(world, shifts={a: (11, 0), b: (-11, 0)}, own={a: 11, b: 11}) == {("crossing", a)}
    assert faults(world, shifts={a: (22, 0)}) == {("crossing", a)}


def test_going_round_a_corner_is_no_crossing():
    world = top_down((0, 0, 50, 50))
    id = add(world, (-10, 30))
    assert faults(world, shifts={id: (20, 20)}, own={id: 40}) == set()
    assert faults(world, shifts={id: (20, 20)}, own={id: 29}) == {("crossing", id)}
