"""Shapes that follow tracks: where they are, what they do to bodies, and their life in a world."""

import copy
import itertools
import math
import pickle
import random

import numpy as np
import pytest

from swept import Hero, TopDownHero, World

HERO = Hero(size=(8, 12), run_speed=2, jump_height=30, gravity=0.5)
SQUARE = [(0, 0), (6, 0), (6, 6), (0, 6)]


def centre(world, ids=0):
    boxes = world.bounds_of(np.atleast_1d(ids))
    return tuple((boxes[:, :2].min(axis=0) + boxes[:, 2:].max(axis=0)) / 2)


def centres(world, frames, ids=0):
    places = [centre(world, ids)]
    for _ in range(frames):
        world.advance()
        places.append(centre(world, ids))
    world._validate()
    return places


def tracked(points, speed, **options):
    world = World([(10, 10, 14, 12)], up=(0, 1))
    world.set_track(0, points, speed, **options)
    return world


def walked(points, speed, loop, wait, time):
    """Where a walker is after a time, who goes from point to point."""
    stops = points + points[-2:0:-1] if loop == "bounce" else points
    legs = list(itertools.pairwise([*stops, stops[0]]))
    time %= sum(wait + math.dist(*leg) / speed for leg in legs)
    for start, end in itertools.cycle(legs):
        time, duration = time - wait, math.dist(start, end) / speed
        if time <= duration:
            return np.add(start, np.subtract(end, start) * max(time, 0) / duration)
        time -= duration


def test_it_goes_there_and_back_and_turns_within_a_frame():
    assert [x for x, _ in centres(tracked([(0, 0), (10, 0)], 3), 8)] == [0, 3, 6, 9, 8, 5, 2, 1, 4]


def test_it_rests_at_each_point():
    places = centres(tracked([(0, 0), (0, 4)], 2, wait=2), 11)
    assert [y for _, y in places] == [0, 0, 0, 2, 4, 4, 4, 2, 0, 0, 0, 2]


def test_a_cycle_is_the_same_whether_or_not_its_polyline_is_closed():
    places = centres(tracked(SQUARE, 6, loop="cycle", wait=1), 9)
    assert places == [point for point in [*SQUARE, (0, 0)] for _ in range(2)]
    assert centres(tracked([*SQUARE, (0, 0)], 6, loop="cycle", wait=1), 9) == places


@pytest.mark.parametrize("seed", range(20))
def test_it_is_where_a_walker_would_be(seed):
    rng = random.Random(seed)
    points = [(rng.uniform(-50, 50), rng.uniform(-50, 50)) for _ in range(rng.randint(2, 6))]
    speed, loop = rng.choice([0.7, 3, 41.5, 900]), rng.choice(["bounce", "cycle"])
    wait, phase = rng.choice([0, 0, 3, 1.5]), rng.choice([0, 7, 33.25])
    places = centres(tracked(points, speed, loop=loop, wait=wait, phase=phase), 60)
    expected = [walked(points, speed, loop, wait, phase + frame) for frame in range(61)]
    np.testing.assert_allclose(places, expected, rtol=0, atol=1e-9)


def test_a_negative_phase_is_behind():
    assert centre(tracked(SQUARE, 2, loop="cycle", phase=-1)) == (0, 2)


def test_a_track_starts_in_the_frame_in_which_it_is_set():
    world = World([(0, 0, 2, 2)], up=(0, 1))
    assert (world.frame, len(world.advance()), world.frame) == (0, 0, 1)
    world.set_track(0, [(5, 5), (9, 5)], 1)
    assert centres(world, 2) == [(5, 5), (6, 5), (7, 5)]


def mixed_world():
    """Shapes of each kind, one of them turned, on two tracks of awkward numbers."""
    world = World([(0.1, 0.2, 4.3, 1.7)], up=(0, 1))
    world.add_circle((7.7, 3.1), 1.3)
    world.add_polygon([(0, 5), (3.3, 5.1), (1, 9)])
    world.rotate(world.add_box((20, 20, 30, 22)), 33, (21, 21))
    world.set_track([3, 0], [(0.1, 1e-3), (-70.7, 13), (5, 1e3 / 7)], 1.7, wait=2.5, phase=1 / 3)
    world.advance()
    world.set_track([1, 2], [(1e-9, 0), (0.3, -40.9)], 0.9, loop="cycle")
    return world


def vertices(world):
    return [world.shape(id).points for id in range(4)]


def test_a_place_is_a_function_of_the_frame():
    world, posed = mixed_world(), mixed_world()
    for _ in range(500):
        world.advance()
        posed._set_frame(10**9)
        posed._set_frame(world.frame)
        assert vertices(posed) == vertices(world)


def test_each_lap_of_a_whole_number_of_frames_has_the_same_bits():
    world = tracked([(0, 0), (10, 0)], 0.1, phase=0.3)
    lap = centres(world, 200)
    world._set_frame(200 * 10**12)
    assert centres(world, 200) == lap


def test_shapes_on_one_track_keep_their_places_round_their_joint_centre():
    world = World([(0, 0, 4, 2), (10, 0, 12, 8)], up=(0, 1))
    world.set_track([0, 1, 1, -1], [(100, 100), (100, 0)], 5)
    moves = world.advance()
    assert world.bounds_of([0, 1]).tolist() == [[94, 91, 98, 93], [104, 91, 106, 99]]
    assert moves.position.tolist() == [[94, 91], [104, 91]]
    assert moves.next_delta.tolist() == [[0, -5], [0, -5]]


@pytest.mark.parametrize("seed", range(6))
def test_it_carries_pushes_and_crushes_as_move_together_does(seed):
    rng = random.Random(seed)
    world = World([(-200, -10, 200, 0), (60, 0, 70, 99), (0, 0, 30, 8), (0, 0, 9, 30)], up=(0, 1))
    world.set_track(2, [(-20, 30), (-20, 4), (20, 4)], rng.choice([1, 2.5]), wait=3)
    world.set_track(3, [(-60, 15), (55, 15)], 2)
    bodies = [world.add_body((x, rng.choice([0, 34])), (6, 6)) for x in range(-34, 50, 9)]
    twin, crushed = world.copy(), set()
    twin.set_track([2, 3], None)
    for _ in range(70):
        moves = world.advance()
        expected = twin.move_together([2, 3], moves.next_delta)
        assert moves.crushed.tolist() == expected.crushed.tolist()
        assert world.bounds_of(bodies).tolist() == twin.bounds_of(bodies).tolist()
        crushed.update(moves.crushed)
    assert crushed


def test_a_player_rides_a_lift_without_a_flicker():
    world = World([(0, 0, 40, 8)], up=(0, 1))
    world.set_track(0, [(20, 4), (90.3, 57.1), (-30, 80)], 1.7, wait=4)
    player = HERO.spawn(world, (10, 8))
    for _ in range(600):
        world.advance()
        player.update()
        left, _, _, top = world.bounds_of(0)
        assert (player.state, player.position) == ("idle", (pytest.approx(left + 10), top))


def test_a_replay_rides_the_tracks_of_a_copy():
    world = World([(0, 0, 40, 8)], up=(0, 1))
    world.set_track(0, [(20, 4), (20, 99)], 3)
    assert HERO.replay(world, (0, 8), [(1, False)] * 2).tolist() == [[0, 8], [2, 11], [4, 14]]
    assert world.frame == 0


def test_a_fast_sensor_is_sensed_and_a_press_crushes():
    world = World([(-99, -8, 99, 0), (-10, 20, 30, 30)], up=(0, 1))
    saw = world.add_circle((0, 0), 2, sensor=True)
    world.set_track(saw, [(-50, 6), (500, 6)], 100)
    world.set_track(1, [(0, 25), (0, 5)], 5)
    player = HERO.spawn(world, (0, 0))
    world.advance()
    assert (player.update().sensed, player.crushed) == ((saw,), False)
    assert world.advance().crushed.tolist() == [player.id]
    assert (player.update().sensed, player.crushed) == ((), True)


def restored(world):
    other = tracked(SQUARE, 1)
    other.restore(world)
    return other


@pytest.mark.parametrize(
    "clone", [World.copy, copy.deepcopy, restored, lambda world: pickle.loads(pickle.dumps(world))]
)
def test_a_clone_goes_on_alike_and_apart(clone):
    world = mixed_world()
    centres(world, 17)
    twin = clone(world)
    assert twin._tracks() == world._tracks()
    centres(world, 90)
    assert twin.frame == 18
    world.remove(world.add_box((0, 0, 1, 1)))
    expected = vertices(world)
    del world
    centres(twin, 90)
    assert vertices(twin) == expected


def test_a_pickle_keeps_the_frame_of_a_world_without_tracks():
    world = World()
    world.advance()
    assert pickle.loads(pickle.dumps(world)).frame == 1


@pytest.mark.parametrize(
    "damage",
    [{"speed": 0}, {"ids": [7]}, {"origins": [(math.nan, 0, 0, 0)]}, {"origins": []}, {"more": 1}],
)
def test_a_damaged_track_in_a_pickle_is_refused(damage):
    restore, (version, fields) = tracked(SQUARE, 1).__reduce__()
    fields["tracks"]["tracks"][0].update(damage)
    with pytest.raises(ValueError, match="damaged"):
        restore(version, fields)


def test_a_track_is_replaced_taken_away_or_removed_with_its_shape():
    world = World([(0, 0, 2, 2), (4, 0, 6, 2), (8, 0, 10, 2)], up=(0, 1))
    world.set_track([0, 1, 2], [(5, 1), (5, 99)], 1)
    world.advance()
    world.set_track(0, None)
    world.remove(2)
    assert centres(world, 1, 1) == [(5, 2), (5, 3)]
    assert centre(world, 0) == (1, 2)
    world.set_track(1, [(0, 0), (9, 0)], 2)
    world.update(1, category=4, sensor=True)
    assert centres(world, 1, 1) == [(0, 0), (2, 0)]
    assert [track["ids"] for track in world._tracks()] == [[1]]


def test_a_picture_is_given_only_the_tracks_that_come_into_it():
    world = tracked([(0, 0), (50, 0)], 1)
    assert [len(world._tracks((x, 0, 99, 9))) for x in (51, 53)] == [1, 0]


def test_other_shapes_can_follow_a_track_from_where_they_are():
    world, other = tracked(SQUARE, 2), World([(50, 50, 52, 52)])
    world.advance()
    other._set_frame(world.frame)
    other._add_track(**{**world._tracks()[0], "ids": [0], "origins": None})
    assert centres(other, 3) == [(51, 51), (53, 51), (55, 51), (55, 53)]


@pytest.mark.parametrize(
    "edit",
    [
        lambda world: world.translate(0, (1, 0)),
        lambda world: world.rotate(0, 10, (0, 0)),
        lambda world: world.update_boxes(0, (0, 0, 1, 1)),
        lambda world: world.move_together(0, (1, 0)),
        lambda world: world.move_together(0, (0, 0), turn=1),
        lambda world: world.carry(0, (1, 0), (50, 50), (1, 1)),
    ],
)
def test_only_advance_moves_a_tracked_shape(edit):
    world = tracked(SQUARE, 1)
    with pytest.raises(ValueError, match=r"shape 0 follows a track.*set_track\(0, None\)"):
        edit(world)
    world.move_together(0, (0, 0))
    assert centres(world, 1) == [(0, 0), (1, 0)]
    world.set_track(0, None)
    edit(world)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"speed": None}, TypeError, "speed: a track needs one"),
        ({"speed": 0}, ValueError, "speed: must be above 0"),
        ({"speed": -1}, ValueError, "speed: must be above 0"),
        ({"speed": math.inf}, ValueError, "speed"),
        ({"points": [(1, 2)]}, ValueError, "two or more points"),
        ({"points": (1, 2)}, ValueError, "two or more points"),
        ({"points": []}, ValueError, "two or more points"),
        ({"points": [(1, 2), (1, 2)]}, ValueError, "no length"),
        ({"points": [(1, 2), (math.nan, 2)]}, ValueError, "points"),
        ({"ids": [0, 2], "points": [(0, 0), (1e100, 0)]}, ValueError, "beyond 1e100"),
        ({"ids": [0, 1]}, ValueError, "shape 1 is a body"),
        ({"ids": [0, 9]}, KeyError, "9"),
        ({"loop": "pingpong"}, ValueError, "loop.*bounce.*cycle"),
        ({"wait": -1}, ValueError, "wait"),
        ({"phase": math.nan}, ValueError, "phase"),
    ],
)
def test_a_bad_track_is_refused_and_changes_nothing(arguments, error, message):
    world = tracked(SQUARE, 1)
    world.add_body((50, 50), (1, 1))
    world.add_box((1e99, 0, 9e99, 1))
    with pytest.raises(error, match=message):
        world.set_track(**{"ids": 0, "points": [(7, 7), (9, 9)], "speed": 2, **arguments})
    assert centres(world, 1) == [(0, 0), (1, 0)]


def test_a_world_needs_up_only_for_bodies_that_may_ride():
    world = World([(0, 0, 4, 4)])
    world.set_track(0, [(2, 2), (50, 2)], 3)
    player = TopDownHero(size=(4, 4), speed=1).spawn(world, (5, 0))
    world.advance()
    assert player.update().position == (7, 0)
    world.add_body((0, 9), (1, 1))
    with pytest.raises(ValueError, match="advance needs to know which way is up"):
        world.advance()
    assert world.frame == 1
