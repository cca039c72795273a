"""A ball bounces off a platform, or a body that does not bounce, in that one's frame."""

import math

import numpy as np
import pytest

import swept

from .mirrors import Scene, in_every_mirror, near
from .stage import FALL, FORMS, add, fence, top_down

# The bat's speed, the ball's, the gap and the restitution; then the ball's end and its speed.
# They meet at t = gap / (bat - ball), and it leaves at bat + restitution * (bat - ball).
HITS = {
    "head on": (3, -1, 2, 1, 5, 7),
    "a still ball": (3, 0, 1.5, 1, 4.5, 6),
    "a ball that is caught up": (3, 1, 1, 1, 4, 5),
    "a ball that touches": (3, -1, 0, 1, 7, 7),
    "half the restitution": (3, -1, 2, 0.5, 4, 5),
    "no restitution": (3, -1, 2, 0, 3, 3),
    "a bat that recedes": (-2, -6, 2, 1, 0, 2),
    "a bat that recedes almost as fast": (-5, -6, 0.5, 1, -4.5, -4),
    "a bat that would jump over the ball": (60, -4, 16, 1, 108, 124),
}
MISSES = {
    "the ball outruns the bat": (3, 5, 1),
    "the bat outruns the ball": (-6, -5, 1),
    "both keep pace": (3, 3, 0.5),
    "it falls short": (3, -1, 4.5),
}
BATS = ["platform", "slide"]


def bat_and_ball(mirror, bat, gap, form="circle", **options):
    """The bat's face is at x = 0. It is a platform, or a body with that response."""
    scene = Scene(mirror)
    id = scene.box(-4, -40, 0, 40) if bat == "platform" else scene.body((-4, -40), span=(4, 80))
    ball = scene.body((gap, 0), form, **options)
    return scene, [id, ball], "bounce" if bat == "platform" else [bat, "bounce"]


@in_every_mirror
@pytest.mark.parametrize("bat", BATS)
@pytest.mark.parametrize("case", HITS)
def test_a_hit(mirror, bat, case):
    bat_speed, ball_speed, gap, restitution, end, speed = HITS[case]
    scene, ids, response = bat_and_ball(mirror, bat, gap)
    deltas = [(bat_speed, 0), (ball_speed, 0)]
    moves = scene.move(ids, deltas, response=response, restitution=restitution)
    assert moves.next_delta[1] == near((speed, 0))
    assert scene.corners(ids) == near([(bat_speed - 4, -40), (end, 0)])
    assert moves.contacts[ids[1]] == {ids[0]: (1, 0)}
    assert not moves.crushed


@in_every_mirror
@pytest.mark.parametrize("bat", BATS)
@pytest.mark.parametrize("case", MISSES)
def test_a_miss(mirror, bat, case):
    bat_speed, ball_speed, gap = MISSES[case]
    scene, ids, response = bat_and_ball(mirror, bat, gap)
    moves = scene.move(ids, [(bat_speed, 0), (ball_speed, 0)], response=response)
    assert moves.next_delta[1] == near((ball_speed, 0))
    assert scene.corners(ids) == near([(bat_speed - 4, -40), (gap + ball_speed, 0)])
    assert moves.contacts[ids[1]] == {}


@in_every_mirror
@pytest.mark.parametrize("bat", BATS)
@pytest.mark.parametrize("form", ["box", "circle"])
@pytest.mark.parametrize("pushable", [False, True])
def test_only_the_normal_part_of_the_speed_changes(mirror, bat, form, pushable):
    scene, ids, response = bat_and_ball(mirror, bat, 2, form, pushable=pushable)
    moves = scene.move(ids, [(3, 5), (-1, -2)], response=response)
    assert moves.next_delta[1] == near((7, -2))
    assert scene.corners(ids) == near([(-1, -35), (5, -2)])
    assert bat == "platform" or moves.next_delta[0] == near((3, 5))


@in_every_mirror
@pytest.mark.parametrize(("rest_speed", "end", "speed"), [(1, 3, 3), (0.5, 3.5, 4)])
def test_rest_speed_is_relative_too(mirror, rest_speed, end, speed):
    scene, ids, _ = bat_and_ball(mirror, "platform", 0.5)
    moves = scene.move(ids, [(3, 0), (2, 0)], response="bounce", rest_speed=rest_speed)
    assert moves.next_delta[1] == near((speed, 0))
    assert scene.corners(ids[1]) == near((end, 0))


@in_every_mirror
def test_a_ball_goes_from_a_bat_to_a_wall_and_back_within_a_frame(mirror):
    """It meets the bat at t = 1/4 and x = 1, and the wall at t = 3/4 and x = 7."""
    scene, ids, _ = bat_and_ball(mirror, "platform", 2)
    wall = scene.box(17, -40, 30, 40)
    moves = scene.move(ids, [(4, 0), (-4, 0)], response="bounce")
    assert scene.corners(ids[1]) == near((4, 0))
    assert moves.contacts[ids[1]] == {ids[0]: (1, 0), wall: (-1, 0)}
    assert not moves.crushed


@in_every_mirror
def test_a_walker_in_a_side_view_kicks_a_ball_and_keeps_its_speed(mirror):
    scene = Scene(mirror, up=(0, 1))
    scene.box(-99, -9, 99, 0)
    ids = [scene.body((-10, 0), span=(10, 20)), scene.body((1.5, 0), "circle")]
    moves = scene.move(ids, [(3, FALL), (0, FALL)], response=["slide", "bounce"], rest_speed=1)
    assert scene.corners(ids) == near([(-7, 0), (4.5, 0)])
    assert moves.next_delta == near([(3, 0), (6, 0)])


@in_every_mirror
@pytest.mark.parametrize("rise", [0, 3])
def test_a_ball_at_rest_on_a_platform_is_carried_along_it(mirror, rise):
    scene = Scene(mirror, up=(0, 1))
    ids, speed = [scene.box(-20, -4, 20, 0), scene.body((0, 0), "circle")], (0, rise)
    for frame in range(1, 21):
        deltas = [(2, rise), np.add(speed, (0, FALL))]
        speed = scene.move(
            ids, deltas, response="bounce", restitution=0.5, rest_speed=1
        ).next_delta[1]
        assert scene.corners(ids[1]) == near((2 * frame, rise * frame))


@in_every_mirror
def test_a_ball_that_falls_on_a_rising_lift(mirror):
    scene = Scene(mirror, up=(0, 1))
    ids = [scene.box(-20, -4, 20, 0), scene.body((0, 4), "circle")]
    moves = scene.move(ids, [(5, 2), (1, -6)], response="bounce", restitution=0.5, rest_speed=1)
    assert moves.next_delta[1] == near((1, 6))
    assert scene.corners(ids[1]) == near((1, 4))


@in_every_mirror
@pytest.mark.parametrize("arm", [30, 60])
@pytest.mark.parametrize("turn", [6, 20])
def test_a_flipper_sends_a_still_ball_off_at_twice_the_speed_of_the_point_that_hits(
    mirror, arm, turn
):
    """They touch half-way through the turn. The step turns in parts, hence the tolerance."""
    scene, half = Scene(mirror), math.radians(turn / 2)
    along, normal = np.array([(math.cos(half), math.sin(half)), (-math.sin(half), math.cos(half))])
    corner, speed = arm * along + 5 * normal - 5, 2 * arm * math.radians(turn)
    ids = [scene.segment((0, 0), (80, 0)), scene.body(corner, "circle")]
    moves = scene.move(ids, (0, 0), turn=[turn, 0], response="bounce")
    assert moves.next_delta[1] == near(speed * normal, 0.02 * speed)
    assert scene.corners(ids[1]) == near(corner + speed * normal / 2, 0.02 * speed)
    assert list(moves.contacts[ids[1]]) == [ids[0]]


@in_every_mirror
def test_a_flipper_that_turns_away_softens_a_bounce(mirror):
    """The ball comes at 8 to a point that recedes at 3, so it leaves at 2."""
    scene = Scene(mirror)
    ids = [scene.segment((0, 0), (400, 0)), scene.body((295, 2.5), "circle")]
    moves = scene.move(ids, [(0, 0), (0, -8)], turn=[-math.degrees(0.01), 0], response="bounce")
    assert moves.next_delta[1] == near((0, 2), 0.1)


@in_every_mirror
def test_a_wheel_that_spins_adds_nothing(mirror):
    scene = Scene(mirror)
    ids = [scene.circle((0, 0), 20), scene.body((22, -5), "circle")]
    moves = scene.move(ids, [(0, 0), (-4, 0)], turn=[30, 0], response="bounce")
    assert moves.next_delta[1] == near((4, 0), 1e-6)
    assert scene.corners(ids[1]) == near((22, -5), 1e-6)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("obstacle", ["box", "circle", "segment"])
def test_one_ball_bounces_off_a_moving_shape_as_move_does_off_a_still_one(form, obstacle, scale):
    rng, hits = np.random.default_rng(0), 0
    for _ in range(30 * scale):
        world = top_down()
        shape = {"box": [(-9, -9, 9, 9)], "circle": [(0, 0), 9], "segment": [(-9, -5, 9, 5)]}
        getattr(world, f"add_{obstacle}")(*shape[obstacle])
        angle, (aim, drift) = rng.uniform(0, 2 * np.pi), rng.uniform(-12, 12, (2, 2))
        start = 30 * np.array([np.cos(angle), np.sin(angle)])
        ball, delta = add(world, start - 4, form, (8, 10)), aim - start
        options = {"response": "bounce", "restitution": rng.choice([0.5, 1])}
        body = world.shape(ball)
        size = np.ptp(body.points, axis=0)
        still = world.move(
            world.position_of(ball), size, delta, radius=body.radius, ignore=ball, **options
        )
        moves = world.move_together([0, ball], [drift, delta + drift], **options)
        assert moves.position[1] - drift == near(still.position, 1e-6)
        assert moves.next_delta[1] - drift == near(still.next_delta, 1e-6)
        hits += bool(still.contacts)
    assert hits > 15 * scale


@pytest.mark.parametrize("form", ["box", "circle"])
@pytest.mark.parametrize("drift", [(3, 0), (-1.3, 2.7), (40, -25)])
def test_a_room_that_moves_steadily_bounces_as_one_that_stands_still(form, drift, scale):
    rng, world = np.random.default_rng(1), swept.World(up=(0, 0))
    fence(world, (0, 0, 60, 60))
    walls = world.ids()
    ids = [add(world, corner, form) for corner in np.mgrid[:3, :3].reshape(2, -1).T * 19 + 5]
    deltas = rng.normal(0, 3, (9, 2))
    for _ in range(25 * scale):
        drifting = np.vstack([np.zeros((4, 2)), deltas]) + drift
        moving = world.copy().move_together([*walls, *ids], drifting, response="bounce")
        still = world.move_together(ids, deltas, response="bounce")
        assert moving.position[4:] - drift == near(still.position, 1e-6)
        assert moving.next_delta[4:] - drift == near(still.next_delta, 1e-6)
        deltas = still.next_delta
