"""A body that starts inside solids."""

import math
from itertools import product

import pytest

from tests.oracle import box_at, entry_time, padded

from .scenes import (
    UP,
    Scene,
    any_size,
    box,
    clutter,
    in_mirrors,
    in_views,
    near,
    polygon,
    seeded,
    segment,
    tiles,
)

SIZE = (8, 8)


@in_views
@pytest.mark.parametrize(
    ("start", "end"),
    [
        ((9, 30), (9, 32)),
        ((9, -5), (9, -8)),
        ((29, 9), (32, 9)),
        ((-7, 9), (-8, 9)),
        ((25, 12), (32, 12)),
    ],
)
def test_the_shortest_way_out_of_all_the_tiles_is_taken(view, start, end):
    body = Scene(tiles(range(8), range(8), 4), view).body(start, SIZE)
    assert body.move(0, 0).contacts == ()
    assert body.at == near(end)


@pytest.mark.parametrize("up", [(0, 1), (0, -1)])
@pytest.mark.parametrize(
    ("obstacle", "way"), [((-1, -1, 1, 1), (0, 5)), ((-1, -9, 1, 9), (5, 0))], ids=["up", "+x"]
)
def test_ties_go_up_and_then_right(up, obstacle, way):
    move = Scene([box(*obstacle)], up=up).world.move((-4, -4), SIZE, (0, 0))
    assert move.position == (-4 + way[0], -4 + way[1] * up[1])


def test_a_tie_goes_down_before_sideways():
    scene = Scene([box(-1, -1, 1, 1), box(-9, 5, 9, 9)])
    assert scene.world.move((-4, -4), SIZE, (0, 0)).position == (-4, -9)


@in_views
def test_a_way_out_crosses_no_other_solid(view):
    body = Scene([box(-50, -50, 3, 50), segment(9, -50, 9, 50)], view).body((0, 0), SIZE)
    move = body.attempt(1, 1)
    assert (move.stuck, move.position, move.next_delta) == (True, body.position, (0, 0))


@in_mirrors
@pytest.mark.parametrize(("depth", "stuck"), [(8, False), (8.001, True)])
def test_a_way_out_is_no_longer_than_the_body(view, depth, stuck):
    body = Scene([box(-50, -50, 50, 0)], view).body((0, -depth), SIZE)
    assert body.attempt(0, 0).stuck == stuck


@in_views
def test_a_pair_of_moves_frees_a_body_from_a_corner(view):
    body = Scene([box(-50, -9, 50, 0), box(-9, 0, 0, 50)], view).body((-2, -3), SIZE)
    assert body.move(0, 0).on_floor
    assert body.at == near((0, 0))


@in_views
def test_the_move_goes_on_after_the_push(view):
    body = Scene([box(-50, -9, 50, 0)], view).body((0, -3), SIZE)
    assert body.move(5, -1).on_floor
    assert (body.at, body.next_delta) == (near((5, 0)), near((5, 0)))


def test_shapes_that_do_not_take_part_do_not_push():
    shapes = [box(0, 0, 9, 9, one_way=UP), box(0, 0, 9, 9, category=2), box(0, 0, 9, 9)]
    move = Scene(shapes).world.move((1, 7), SIZE, (0, 0), mask=1, ignore=2)
    assert (move.position, move.stuck) == ((1, 7), False)


def is_way_out(scene, start, size, shift, spare=0):
    """Whether `shift` frees a body, with room to spare, and meets no other solid."""
    first = box_at(start, size)
    if scene.solids_in(padded(box_at(box_at(start, shift)[2:], size), spare)):
        return False
    others = set(scene.solids_in(padded(first, max(size)))) - set(scene.solids_in(first))
    return all(entry_time(scene.shapes[i], first, shift) is None for i in others)


@in_views
def test_against_trying_every_way(view, scale):
    hair = 1e-6 * view.unit
    for game in range(scale):
        rng = seeded("push-out", view.name, game)
        scene = Scene(clutter(rng, 24), view)
        for _ in range(8):
            body = scene.body((rng.uniform(0, 110), rng.uniform(0, 110)), any_size(rng))
            start, (w, h) = body.position, body.size
            if not scene.solids_in(body.box):
                continue
            move = body.attempt(0, 0)
            dx, dy = move.position[0] - start[0], move.position[1] - start[1]
            shares = [i / 12 for i in range(-11, 12)]
            straight = [(k * w, 0) for k in shares] + [(0, k * h) for k in shares]
            found = [math.hypot(*s) for s in straight if is_way_out(scene, start, (w, h), s, hair)]
            case = game, start, (w, h), move
            if move.stuck:
                assert (dx, dy, found) == (0, 0, []), case
                for i, k in product(shares[::3], repeat=2):
                    assert not is_way_out(scene, start, (w, h), (i * w, k * h), hair), case
                continue
            assert not scene.solids_in(box_at(move.position, (w, h))), case
            assert max(abs(dx) - w, abs(dy) - h) <= hair, case
            if found:
                assert min(abs(dx), abs(dy)) <= hair, case
                assert math.hypot(dx, dy) <= min(found) + hair, case
            inner = start[0] + hair, start[1] + hair
            touched = set(scene.solids_in(body.box))
            for i in set(scene.solids_in(padded(body.box, w + h))) - touched:
                crossed = entry_time(
                    scene.shapes[i], box_at(inner, (w - 2 * hair, h - 2 * hair)), (dx, dy)
                )
                assert crossed is None or min(abs(dx), abs(dy)) > hair, case


@in_views
def test_a_pair_of_moves_may_be_as_long_as_the_body(view):
    body = Scene([polygon((0, 0), (0, 20), (-28, 0))], view).body((-27, 0.5), (11.5, 1.25))
    body.move(0, 0)
    assert body.at == near((-37.05, 1.75))


@in_mirrors
def test_a_pair_of_moves_does_not_cross_a_segment_that_the_body_touches(view):
    shapes = [box(-50, -50, 50, 0), box(-50, 0, 1, 50)]
    assert Scene(shapes, view).body((0, -8), SIZE).attempt(0, 0).stuck is False
    assert Scene([*shapes, segment(-50, 0, 50, 0)], view).body((0, -8), SIZE).attempt(0, 0).stuck
