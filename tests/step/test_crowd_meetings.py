"""Frames in which one or two members of a crowd meet each other, a wall or another body."""

import numpy as np
import pytest

from .mirrors import Scene, in_every_mirror, near
from .stage import FORMS, add, overlapping, same_bits, top_down


def member_with_company(scene, corner, **options):
    """A member with nothing near it would slide, so this one has a body that it is masked from."""
    member = scene.body(corner, mask=1, **options)
    scene.body(np.add(corner, 4), span=(1, 1), category=2)
    return member


def move(scene, ids, deltas, response="crowd", **options):
    return scene.move(ids, deltas, response=response, may_overlap=True, **options)


# Two members


@pytest.mark.parametrize("form", FORMS)
def test_it_does_not_matter_which_of_two_members_was_added_first(form):
    rng = np.random.default_rng(0)
    for _ in range(150):
        corners = [(0, 0), (rng.uniform(9, 13), rng.uniform(-8, 8))]
        deltas = rng.uniform(-8, 8, (2, 2)) * (rng.random((2, 1)) < 0.8)
        masks = [3, rng.choice([3, 3, 2])]  # With 2, only the first avoids the other.
        ends = []
        for order in (0, 1), (1, 0):
            world = top_down()
            ids = {i: add(world, corners[i], form, category=1 + i, mask=masks[i]) for i in order}
            ends.append(world.move_together([ids[0], ids[1]], deltas, response="crowd").position)
        assert ends[0] == near(ends[1], 1e-5)


@in_every_mirror
def test_a_member_goes_round_one_that_is_masked_from_it_and_does_not_move_it(mirror):
    scene = Scene(mirror)
    blind, walker = scene.body((11, 0), mask=0), scene.body((0, 0))
    move(scene, [blind, walker], [(0, 0), (4, 0)])
    assert scene.corners(blind) == near((11, 0))
    assert 0 <= scene.corners(walker)[0] <= 1


@in_every_mirror
def test_idle_members_elsewhere_do_not_slow_two_that_brush_past_each_other(mirror):
    scene = Scene(mirror)
    ids = [scene.body(corner) for corner in [(0, 0), (10, 5), (100, 0)]]
    scene.body((110, 0))
    move(scene, ids, [(0, 0), (0, 2), (0, 0)])
    assert scene.corners(ids[1])[1] == near(7)


def test_members_on_one_spot_spread_along_both_axes():
    world = top_down()
    ids = [add(world, (0, 0), "circle") for _ in range(6)]
    for _ in range(10):
        moves = world.move_together(ids, (0, 0), response="crowd")
    assert np.ptp(moves.position, axis=0).min() > 10


@in_every_mirror
def test_a_sliding_row_keeps_its_own_next_delta_beside_a_crowd(mirror):
    scene = Scene(mirror)
    ids = [scene.body((0, 0)), scene.body((-11, 0))]
    moves = move(scene, ids, [(0, 0), (2, 0)], ["crowd", "slide"])
    assert scene.corners(ids) == near([(0, 0), (-10, 0)])
    assert moves.next_delta[1] == near((0, 0))


# A member and a body that is not in the crowd


@in_every_mirror
@pytest.mark.parametrize(
    ("corner", "delta", "end", "is_stopped"),
    [
        ((-14, 5), (8, 0), (-10, 5), True),
        ((-10, 5), (24, 0), (-10, 5), True),
        ((-14, 5), (3, 0), (-11, 5), False),
        ((-10, 5), (0, 3), (-10, 8), False),
        ((-14, -10), (8, 0), (-6, -10), False),
        ((-14, -11), (8, 0), (-6, -11), False),
    ],
    ids=[
        "reaches it",
        "presses on it",
        "stops short",
        "walks along it",
        "grazes its corner",
        "clears it",
    ],
)
def test_a_member_lists_a_body_only_if_that_stops_it(corner, delta, end, is_stopped, mirror):
    scene = Scene(mirror)
    guard, member = scene.body((0, 0), span=(10, 20)), scene.body(corner)
    moves = move(scene, [member, guard], [delta, (0, 0)], ["crowd", "slide"])
    assert scene.corners(member) == near(end)
    assert moves.on_wall == [is_stopped, False]
    assert moves.contacts[member] == ({guard: (-1, 0)} if is_stopped else {})
    assert moves.contacts[guard] == ({member: (1, 0)} if is_stopped else {})


@in_every_mirror
def test_an_idle_member_leaves_a_body_that_it_was_put_in(mirror):
    scene = Scene(mirror)
    member, guard = scene.body((6, 0)), scene.body((0, 0))
    for _ in range(6):
        move(scene, [member], [(0, 0)])
    assert not overlapping(scene.world, [member, guard])


@in_every_mirror
def test_a_body_that_a_member_is_in_is_no_wall_to_it(mirror):
    scene = Scene(mirror)
    member = scene.body((6, 0))
    scene.body((0, 0))
    moves = move(scene, [member], [(-4, 0)])
    assert moves.on_wall == [False]
    assert moves.contacts[member] == {}


@in_every_mirror
def test_a_member_walks_through_a_sensor_body_and_senses_it(mirror):
    scene = Scene(mirror)
    member, coin = scene.body((0, 0)), scene.body((12, 4), span=(2, 2))
    scene.world.update(coin, sensor=True)
    assert move(scene, [member], [(8, 0)]).sensed[member] == [coin]
    assert scene.corners(member) == near((8, 0))


@in_every_mirror
def test_a_member_does_not_jostle_a_member_that_is_a_sensor(mirror):
    scene = Scene(mirror)
    coin, member = scene.body((0, 0)), scene.body((11, 0))
    scene.world.update(coin, sensor=True)
    move(scene, [coin, member], [(0, 0), (-4, 0)])
    assert scene.corners([coin, member]) == near([(0, 0), (7, 0)])


@in_every_mirror
def test_a_member_that_is_a_sensor_is_not_sensed_by_a_body_that_follows_it(mirror):
    scene = Scene(mirror)
    leader, follower = scene.body((10, 0)), scene.body((0, 0))
    scene.world.update(leader, sensor=True)
    moves = move(scene, [leader, follower], [(4, 0), (2, 0)], ["crowd", "slide"])
    assert moves.sensed[follower] == []


@in_every_mirror
def test_a_member_that_is_a_sensor_is_sensed_by_a_member_that_it_passes_over(mirror):
    scene = Scene(mirror)
    ghost, member = scene.body((-12, 0), mask=0), scene.body((0, 0))
    scene.world.update(ghost, sensor=True)
    assert move(scene, [ghost, member], [(30, 0), (0, 0)]).sensed[member] == [ghost]


# A member and the scenery


@in_every_mirror
def test_a_member_names_the_wall_that_stops_it(mirror):
    scene = Scene(mirror)
    member, wall = member_with_company(scene, (0, 0)), scene.box(12, -20, 20, 20)
    assert move(scene, [member], [(5, 0)]).contacts[member] == {wall: (-1, 0)}


@in_every_mirror
def test_a_member_that_is_wedged_lists_the_wall_that_it_presses_on(mirror):
    scene = Scene(mirror)
    wall, member = scene.box(10, -20, 20, 20), scene.body((0, 0))
    scene.body((-10, 0))
    moves = move(scene, [member], [(2, 0)])
    assert moves.contacts[member][wall] == (-1, 0)
    assert moves.on_wall == [True]


@in_every_mirror
def test_a_member_does_not_snag_on_a_corner_that_it_grazes(mirror):
    scene = Scene(mirror)
    member = member_with_company(scene, (0, 0))
    scene.box(15, -10, 35, 0)
    assert move(scene, [member], [(12, 0)]).on_wall == [False]
    assert scene.corners(member) == near((12, 0))


@in_every_mirror
@pytest.mark.parametrize("form", ["box", "rounded"])
def test_a_member_that_presses_on_tiles_does_not_snag_on_their_seams(form, mirror):
    scene = Scene(mirror)
    member = member_with_company(scene, (0, 0), form=form)
    for x in -16, 0, 16, 32:
        scene.box(x, -16, x + 16, 0)
    move(scene, [member], [(12, -24)])
    assert scene.corners(member) == near((12, 0))


@in_every_mirror
def test_a_member_passes_the_open_side_of_a_one_way_wall_from_beyond_its_corner(mirror):
    scene = Scene(mirror)
    member = member_with_company(scene, (4, 14))
    scene.box(0, 0, 2, 10, one_way=scene.flip((0, 1)))
    move(scene, [member], [(0, -12)])
    assert scene.corners(member) == near((4, 2))


@in_every_mirror
def test_a_member_that_is_put_in_a_wall_comes_out_as_with_slide(mirror):
    scene = Scene(mirror)
    member = member_with_company(scene, (0, 0))
    scene.box(-50, -20, 50, 3)
    scene.box(500, 0, 510, 10, sensor=True)
    move(scene, [member], [(2, 0)])
    assert scene.corners(member) == near((2, 3))


def test_the_history_of_the_walls_changes_no_bit():
    """A wall that has been changed is kept apart from the rest, and is found after them."""
    rng = np.random.default_rng(0)
    for _ in range(150):
        world = top_down()
        ids = [add(world, corner, rng.choice(FORMS)) for corner in [(0, 0), (-11, 0)]]
        ends = [(10, 0, 10, 5), (10, 5, 10, 10), (0, 10, 10, 10), (0, 0, 10, 0)]
        ends += [(8, 14, 14, 8), (8, -4, 14, 2), (11, -9, 11, 19), (-9, 11, 19, 11)]
        walls = world.add_segments(rng.permutation(ends)[:4])
        twin = world.copy()
        twin.update(walls[:2], category=2)
        twin.update(walls[:2], category=1)
        deltas = rng.integers(-2, 6, (2, 2))
        assert same_bits(*(w.move_together(ids, deltas, response="crowd") for w in (world, twin)))


# Platforms


@in_every_mirror
def test_a_crushed_member_stays_in_its_press(mirror):
    scene = Scene(mirror)
    piston, member = scene.box(-20, -50, 0, 50), scene.body((0, 0))
    scene.box(10, -50, 30, 50)
    scene.body((2, 15), span=(8, 8))
    moves = move(scene, [piston, member], [(2, 0), (0, 4)])
    assert moves.crushed == [member]
    assert scene.corners(member) == near((0, 0))


@in_every_mirror
@pytest.mark.parametrize("others", ["none", "idle", "marching"])
@pytest.mark.parametrize("guard_is", ["idle", "walking", "a member"])
def test_a_member_that_is_pushed_far_stops_at_a_body_there(guard_is, others, mirror):
    scene = Scene(mirror)
    piston, member = scene.box(-20, 0, 0, 10), scene.body((0, 0))
    scene.body((-11.5, 11.5))  # a neighbour at the start
    guard = scene.body((73, 0))
    rows = {piston: ((60, 0), "slide"), member: ((9, 0), "crowd")}
    if guard_is != "idle":
        rows[guard] = ((0, -1), "slide") if guard_is == "walking" else ((0, 0), "crowd")
    for i in range(40 * (others != "none")):
        far = scene.body((30 * i, 200))
        if others == "marching":
            rows[far] = (9, 0), "crowd"
    deltas, responses = zip(*rows.values(), strict=True)
    scene.move(list(rows), deltas, response=responses)
    assert 60 < scene.corners(member)[0] <= scene.corners(guard)[0] - 10
    assert scene.corners(guard)[1] == near(-(guard_is == "walking"))


@in_every_mirror
def test_a_rank_that_is_pushed_a_little_does_not_walk_into_the_rank_that_comes_at_it(mirror):
    scene = Scene(mirror)
    piston = scene.box(-20, -10, 0, 300)
    ids = [scene.body((x, 14 * i), span=(12, 12)) for x in (0, 18) for i in range(16)]
    moves = scene.move(
        [piston, *ids], [(3.5, 0)] + [(1.5, 0)] * 16 + [(-1.5, 0)] * 16, response="crowd"
    )
    assert moves.carried[1:17] == near([(3.5, 0)] * 16)


@in_every_mirror
def test_a_body_still_makes_its_move_when_a_member_comes_out_of_a_wall_beside_it(mirror):
    scene = Scene(mirror)
    member, walker = member_with_company(scene, (0, 0)), scene.body((11, 14))
    scene.box(-90, -90, 90, 6)
    move(scene, [member, walker], [(2, 0), (3, 0)], ["crowd", "slide"])
    assert scene.corners([member, walker]) == near([(2, 6), (14, 14)])


@in_every_mirror
def test_a_member_is_stopped_by_a_slope_beside_a_corner_that_it_passes(mirror):
    scene = Scene(mirror)
    member = member_with_company(scene, (0, 0))
    scene.box(-10, 10, 10, 30)
    scene.segment((-21, 10), (-1, 0))
    move(scene, [member], [(-8, 0)])
    assert scene.corners(member) == near((-1, 0))


@in_every_mirror
def test_a_member_lists_both_walls_that_it_presses_on(mirror):
    scene = Scene(mirror)
    member = member_with_company(scene, (0, 0))
    walls = scene.box(10, -5, 20, 5), scene.box(10, 5, 20, 15)
    assert move(scene, [member], [(4, 0)]).contacts[member] == dict.fromkeys(walls, (-1, 0))


@in_every_mirror
def test_a_member_that_is_a_sensor_lists_the_wall_that_it_slid_along(mirror):
    """It moves with the crowd, and only then is it found by the one that must slide past it."""
    scene = Scene(mirror)
    wall, member, other = scene.box(10, -5, 20, 50), scene.body((0, 0)), scene.body((0, -14))
    scene.world.update(member, sensor=True)
    moves = move(scene, [member, other], [(4, 2), (0, 0)])
    assert moves.on_wall[0]
    assert wall in moves.contacts[member]


@in_every_mirror
def test_a_member_that_is_put_in_a_wall_and_a_body_makes_only_the_way_out_of_the_wall(mirror):
    scene = Scene(mirror)
    member = scene.body((14, 6), span=(20, 20))
    scene.box(18, 1, 38, 11)
    scene.body((12, 6), span=(10, 20))
    move(scene, [member], [(0, 0)])
    assert scene.corners(member) == near((14, 11))


@in_every_mirror
def test_a_body_makes_its_move_when_a_member_that_is_in_a_wall_looks_past_it(mirror):
    scene = Scene(mirror)
    scene.segment((0, 0), (20, 20))
    scene.body((20, -5), span=(20, 10))
    walker, member = scene.body((-10, 20)), scene.body((10, 1))
    move(scene, [walker, member], [(-2, 0), (0, 0)], ["slide", "crowd"])
    assert scene.corners(walker) == near((-12, 20))
