"""`up` for one call, and sideways. The turned views hold the other tests to a sideways World."""

import pickle

import pytest

import swept
from tests.oracle import AXES

from .play import games, keys
from .scenes import (
    IMAGES,
    PLAYER,
    TOP_DOWN,
    UP,
    Scene,
    add_shape,
    box,
    flags,
    in_both_games,
    in_images,
    in_views,
    near,
    room,
)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("given_to", ["world", "call"])
def test_with_a_sideways_up_a_wall_is_the_floor(way, given_to):
    up = way, 0
    wall, x, end = ((-16, -99, 0, 99), 5, 0) if way > 0 else ((0, -99, 16, 99), -19, -14)
    world = swept.World([wall], up=up if given_to == "world" else UP)
    move = world.move((x, 0), (14, 10), (-9 * way, 3), up=up if given_to == "call" else None)
    assert (move.position, move.next_delta) == ((end, 3), (0, 3))
    assert (flags(move), move.floor_normal, move.floor_id) == ((True, False, False), up, 0)


@pytest.mark.parametrize("up", [*AXES, TOP_DOWN], ids=str)
def test_a_world_keeps_its_up(up):
    world = swept.World([(0, 0, 9, 9)], up=up)
    world.move((0, 20), PLAYER, (0, -30), up=(0, -1))
    assert world.up == world.copy().up == pickle.loads(pickle.dumps(world)).up == up


@in_views
def test_gravity_can_flip_between_frames(view):
    body = Scene(room(0, 0, 100, 100), view).standing(20, 1, PLAYER)
    assert not body.move(0, 0, up=(0, -1)).on_floor
    move = body.move(5, 200, up=(0, -1))
    assert (flags(move), move.floor_id, body.floor_normal) == ((True, False, False), 2, (0, -1))
    assert body.at == near((25, 86))
    assert flags(body.move(0, 1)) == (False, False, True)
    assert flags(body.move(0, 1, up=TOP_DOWN)) == (False, True, False)


@in_images
def test_drop_through_follows_the_up_of_the_call(view):
    body = Scene([box(-40, 14, 40, 18, one_way=(0, -1))], view).body((0, 0), PLAYER)
    assert body.move(0, 1, drop_through=True).on_ceiling
    assert body.move(0, 1, up=(0, -1)).on_floor
    assert not body.move(0, 1, up=(0, -1), drop_through=True).on_floor
    assert body.at == (0, 1)


@pytest.mark.parametrize("view", IMAGES[::2] + IMAGES[-1:], ids=lambda view: view.name)
@in_both_games
@pytest.mark.parametrize("other", [None, (0, -1), (1, 0), TOP_DOWN], ids=str)
def test_the_up_of_a_call_gives_the_bits_of_a_world_with_that_up(view, up, other, scale):
    for rng, _, body in games("up", view, scale, up):
        world = swept.World(up=other)
        for shape in body.scene.shapes:
            add_shape(world, shape)
        for delta in keys(rng, body, 60):
            body.move(*delta, drop_through=rng.random() < 0.05)
            arguments, options, move = body.last
            assert world.move(*arguments, **options, up=body.scene.up) == move, body.last
