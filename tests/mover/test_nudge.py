"""Corner correction."""

import math

import pytest

from .play import games, keys
from .scenes import (
    PLAYER,
    TOP_DOWN,
    UP,
    Scene,
    box,
    flags,
    in_both_games,
    in_images,
    in_views,
    near,
    polygon,
    polyline,
    segment,
    split,
)

BLOCK = box(8, 20, 40, 36)
BLOCKS = {
    "box": [BLOCK],
    "tiles": [box(x, 20, x + 1, 36) for x in range(8, 40)],
    "polygon": [polygon((8, 20), (40, 20), (40, 36), (8, 36))],
    "segments": polyline((8, 36), (8, 20), (40, 20)),
    "shelf": [segment(8, 20, 40, 20)],
}
each_block = pytest.mark.parametrize("block", BLOCKS.values(), ids=BLOCKS)
CLEAR, BUMPED = (False, False, False), (False, False, True)


def doorway(width):
    return [box(20, -160, 36, 0), box(20, width, 36, 160)]


@in_views
@each_block
@pytest.mark.parametrize("x", [0, -1.9, 0.9])
def test_a_jump_is_nudged_round_a_corner_and_gains_no_height(view, block, x):
    body = Scene(block, view).body((x, 0), PLAYER)
    move = body.move(0, 10, nudge=(3, 0))
    assert (body.at, body.next_delta) == (near((-2, 10)), near((0, 10)))
    assert (flags(move), move.contacts) == (CLEAR, ())


@in_views
@each_block
@pytest.mark.parametrize(("x", "nudge"), [(2, (3, 0)), (1.1, (3, 0)), (0, (0, 3)), (0, (0, 0))])
def test_a_corner_too_wide_for_the_nudge_blocks(view, block, x, nudge):
    body = Scene(block, view).body((x, 0), PLAYER)
    assert flags(body.move(0, 10, nudge=nudge)) == BUMPED
    assert (body.at, body.next_delta) == (near((x, 6)), (0, 0))


@in_images
def test_a_shift_of_exactly_the_nudge_is_taken(view):
    body = Scene([BLOCK], view).body((1, 0), PLAYER)
    assert (flags(body.move(0, 10, nudge=(3, 0))), body.at) == (CLEAR, (-2, 10))


@in_views
@pytest.mark.parametrize(("post", "end"), [(3, 4), (6, -4)])
def test_of_two_ways_round_the_shorter_is_taken(view, post, end):
    body = Scene([box(post, 20, post + 1, 36)], view).body((0, 0), PLAYER)
    body.move(0, 10, nudge=(8, 0))
    assert body.at == near((end, 10))


@in_views
def test_a_move_that_stops_short_of_the_corner_is_not_nudged(view):
    body = Scene([BLOCK], view).body((0, 0), PLAYER)
    body.move(0, 5.9, nudge=(3, 0))
    assert body.at == near((0, 5.9))


@in_views
def test_a_seam_in_a_ceiling_is_no_corner(view):
    body = Scene([box(-40, 20, 8, 36), BLOCK], view).body((0, 0), PLAYER)
    assert (flags(body.move(0, 10, nudge=(3, 0))), body.at) == (BUMPED, near((0, 6)))


@in_views
@pytest.mark.parametrize("width", [1, 16])
def test_a_seam_in_a_steep_wall_is_no_corner(view, width):
    ends = []
    for pieces in (1, 16):
        scene = Scene(polyline(*split((0, 64), (width, 0), pieces)), view)
        body = scene.body((width / 16, 60), PLAYER, nudge=(width / 12, 0))
        assert body.move(0, -20).on_wall
        ends.append(body.at)
    assert ends[1] == near(ends[0])


@in_views
def test_the_shift_goes_with_delta_for_nothing_and_never_against_it(view):
    scene = Scene([BLOCK], view)
    away, toward = (scene.body((0, 0), PLAYER, nudge=(3, 0)) for _ in range(2))
    assert (flags(away.move(-0.5, 10)), away.at) == (CLEAR, near((-2.2, 10)))
    assert (flags(toward.move(0.5, 10)), toward.at) == (BUMPED, near((0.5, 6)))
    assert away.next_delta == near((-0.5, 10))


@in_views
@pytest.mark.parametrize("one_way", [None, (1, 0)], ids=["solid", "one-way"])
def test_a_thin_wall_in_the_way_of_the_shift_forbids_it(view, one_way):
    body = Scene([BLOCK, segment(-1, -40, -1, 40, one_way=one_way)], view).body((0, 0), PLAYER)
    assert (flags(body.move(0, 10, nudge=(30, 0))), body.at) == (BUMPED, near((0, 6)))


@in_views
def test_the_shift_senses_what_it_passes(view):
    body = Scene([BLOCK, box(-1.5, 6.5, -1, 7, sensor=True)], view).body((0, 0), PLAYER)
    assert body.move(0, 10, nudge=(3, 0)).sensed == (1,)


@in_views
@pytest.mark.parametrize("one_way", [None, UP], ids=["solid", "one-way"])
def test_the_shift_never_goes_down_through_a_floor(view, one_way):
    scene = Scene([box(-99, -9, 99, 0, one_way=one_way), box(20, 13, 40, 30)], view)
    body = scene.standing(0, 1, PLAYER, nudge=(0, 3))
    assert (flags(body.play(10, 2)[-1]), body.at) == ((True, True, False), near((10, 0)))


@in_views
@pytest.mark.parametrize(
    ("dy", "end"), [(0, (18, 2)), (-0.5, (10, -0.5))], ids=["level", "falling"]
)
def test_a_dash_is_lifted_onto_a_ledge_unless_it_is_falling(view, dy, end):
    body = Scene([box(20, -40, 60, 2)], view).body((0, 0), PLAYER)
    assert body.move(18, dy, nudge=(0, 3)).on_wall == (dy < 0)
    assert body.at == near(end)


@in_images
@pytest.mark.parametrize("y", [3, 0.1, -3])
@pytest.mark.parametrize(("width", "enters"), [(16, True), (15.999, False)])
def test_a_body_is_nudged_into_a_doorway_of_its_own_width(view, y, width, enters):
    body = Scene(doorway(width), view, TOP_DOWN).body((0, y), (16, 16))
    assert body.move(8, 0, nudge=(0, 3)).on_wall != enters
    assert body.at == near((8, 0) if enters else (4, y))


@in_images
@in_both_games
@pytest.mark.parametrize("nudge", [(0, 0.5), (0.5, 0), (3, 3)], ids=str)
@pytest.mark.parametrize(("y", "dy"), [(30, -7), (-30, 7), (30, -100)])
def test_with_any_nudge_a_slide_along_a_wall_enters_a_gap_that_fits(view, up, nudge, y, dy):
    scene = Scene(doorway(16), view, up)
    nudged, plain = scene.body((4, y), (16, 16), nudge=nudge), scene.body((4, y), (16, 16))
    frames = 1 + math.ceil(50 / abs(dy))
    nudged.run(frames, 2, dy)
    plain.run(frames, 2, dy)
    assert (nudged.x > 4.5, nudged.y) == (True, 0)
    assert plain.at == (4, y + frames * dy)


@in_images
@in_both_games
@pytest.mark.parametrize(("width", "push"), [(15.999, 2), (16, 0)], ids=["narrow", "no push"])
def test_a_slide_passes_a_gap_that_is_too_narrow_or_not_pushed_at(view, up, width, push):
    body = Scene(doorway(width), view, up).body((4, 30), (16, 16), nudge=(3, 3))
    body.run(8, push, -7)
    assert body.at == (4, -26)


@in_views
@in_both_games
def test_in_play_a_nudge_changes_only_a_blocked_move_and_leaks_through_no_wall(view, up, scale):
    for rng, _, body in games("nudged", view, 2 * scale, up):
        nudge = rng.choice([(3, 0), (0, 3), (3, 3), (40, 40)])
        for delta in keys(rng, body, 100):
            plain, move = body.attempt(*delta), body.move(*delta, nudge=nudge)
            assert plain.contacts or move == plain, body.last
            assert -16.001 < min(body.at) <= max(body.at) < 144, body.last
