"""A listed body's contacts have the bodies and platforms that ran into it.

Each normal points at the body whose contact it is.
"""

import pytest

from .mirrors import Scene, in_every_mirror, side_scene
from .stage import FALL, FORMS, add, top_down


@in_every_mirror
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("response", ["slide", "stop"])
@pytest.mark.parametrize("gap", [0, 2])
def test_a_still_body_learns_what_walked_into_it(mirror, form, response, gap):
    scene = Scene(mirror)
    still, walker = ids = [scene.body((0, 0), form), scene.body((10 + gap, 0), form)]
    moves = scene.move(ids, [(0, 0), (-3, 0)], response=response)
    assert moves.contacts == {still: {walker: (-1, 0)}, walker: {still: (1, 0)}}
    assert moves.on_wall == [False, True]
    assert moves.next_delta[0].tolist() == [0, 0]


@in_every_mirror
def test_the_normals_of_two_balls_are_opposite(mirror):
    scene = Scene(mirror)
    still, walker = ids = [scene.body((0, 0), "circle"), scene.body((10, 6), "circle")]
    moves = scene.move(ids, [(0, 0), (-3, 0)], response="stop")
    assert moves.contacts == {still: {walker: (-0.8, -0.6)}, walker: {still: (0.8, 0.6)}}


@in_every_mirror
@pytest.mark.parametrize("response", ["slide", "stop", "bounce"])
def test_two_that_meet_head_on_list_each_other_once(mirror, response):
    scene = Scene(mirror)
    left, right = ids = [scene.body((0, 0)), scene.body((14, 0))]
    moves = scene.move(ids, [(3, 0), (-3, 0)], response=response)
    assert moves.contacts == {left: {right: (-1, 0)}, right: {left: (1, 0)}}


@in_every_mirror
def test_a_leader_learns_of_a_follower_that_catches_up(mirror):
    scene = Scene(mirror)
    follower, leader = ids = [scene.body((0, 0)), scene.body((12, 0))]
    moves = scene.move(ids, [(9, 0), (3, 0)])
    assert moves.contacts == {follower: {leader: (-1, 0)}, leader: {follower: (1, 0)}}
    assert moves.on_wall == [True, False]
    assert moves.next_delta[1].tolist() == [3, 0]


@in_every_mirror
@pytest.mark.parametrize(
    ("corner", "deltas"),
    [((14, 0), [(0, 0), (-3, 0)]), ((10, 0), [(0, 0), (3, 0)]), ((20, 10), [(0, 0), (-40, 0)])],
    ids=["falls short", "walks away", "grazes"],
)
def test_a_body_that_hits_nothing_is_no_contact(mirror, corner, deltas):
    scene = Scene(mirror)
    ids = [scene.body((0, 0)), scene.body(corner)]
    assert scene.move(ids, deltas).contacts == {id: {} for id in ids}


@in_every_mirror
def test_a_body_that_is_hit_from_all_sides_lists_them_all(mirror):
    scene, normals = Scene(mirror), [(1, 0), (-1, 0), (0, 1), (0, -1)]
    still = scene.body((0, 0), "circle")
    ids = [scene.body((-12 * x, -12 * y), "circle") for x, y in normals]
    moves = scene.move([still, *ids], [(0, 0), *((3 * x, 3 * y) for x, y in normals)])
    assert moves.contacts[still] == dict(zip(ids, normals, strict=True))


@in_every_mirror
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("speed", [3, 50])
def test_a_body_learns_of_the_platform_that_shoves_it(mirror, form, speed):
    scene = Scene(mirror)
    wall, body = ids = [scene.box(-4, -40, 0, 40), scene.body((1, 0), form)]
    moves = scene.move(ids, [(speed, 0), (0, 0)])
    assert moves.contacts[body] == {wall: (1, 0)}
    assert not moves.on_wall[1]


@in_every_mirror
def test_a_body_learns_of_a_blade_that_turns_into_it(mirror):
    scene = Scene(mirror)
    blade, ball = ids = [scene.segment((0, 0), (80, 0)), scene.body((45, 1), "circle")]
    contacts = scene.move(ids, (0, 0), turn=[3, 0]).contacts[ball]
    assert contacts == {blade: pytest.approx((0, 1), abs=0.06)}


@in_every_mirror
@pytest.mark.parametrize("by_platform", [False, True])
def test_each_crate_in_a_chain_learns_what_pushed_it(mirror, by_platform):
    scene = Scene(mirror)
    pusher = scene.box(0, 0, 10, 10) if by_platform else scene.body((0, 0))
    first, unlisted, last = (scene.body((x, 0), pushable=True) for x in (11, 22, 33))
    moves = scene.move([pusher, first, last], [(5, 0), (0, 0), (0, 0)])
    assert moves.contacts[first][pusher] == (1, 0)
    assert moves.contacts[last] == {unlisted: (1, 0)}
    assert not any(moves.on_wall)


@in_every_mirror
@pytest.mark.parametrize("height", [0, 2], ids=["stands", "lands"])
def test_a_body_learns_of_its_rider(mirror, height):
    scene = side_scene(mirror)
    base, rider = ids = [scene.body((0, 0)), scene.body((3, 10 + height))]
    moves = scene.move(ids, [(0, FALL), (0, -3)])
    assert moves.contacts == {base: {0: (0, 1), rider: (0, -1)}, rider: {base: (0, 1)}}
    assert moves.on_ceiling == moves.on_wall == [False, False]


@in_every_mirror
def test_a_body_learns_of_a_ball_that_bounces_off_it(mirror):
    scene = Scene(mirror)
    still, ball = ids = [scene.body((0, 0)), scene.body((12, 0), "circle")]
    moves = scene.move(ids, [(0, 0), (-8, 0)], response=["slide", "bounce"])
    assert moves.contacts == {still: {ball: (-1, 0)}, ball: {still: (1, 0)}}
    assert not moves.on_wall[0]


def test_contacts_stay_in_order_of_row():
    world = top_down()
    ids = [add(world, (x, 0)) for x in (0, 100, 112, 12)]
    moves = world.move_together(ids, [(0, 0), (3, 0), (0, 0), (-3, 0)])
    assert moves.contacts.tolist() == [[0, 3], [1, 2], [2, 1], [3, 0]]


def test_bodies_that_are_masked_from_each_other_make_no_contact():
    world = top_down()
    ids = [add(world, (x, 0), category=2, mask=1) for x in (0, 12)]
    assert not len(world.move_together(ids, [(0, 0), (-8, 0)]).contacts)
