"""A hero in a game: each move frame by frame, and its life as a body."""

import copy
import dataclasses
import math
import pickle

import numpy as np
import pytest

import swept
from swept import Hero, Level, Player, TopDownHero, World, explore
from tests.explore.rooms import EVERY_MOVE, HERO, LADDER, SPRING, playground

IDLE, JUMP, RIGHT, LEFT = (0, False), (0, True), (1, False), (-1, False)
UP, DOWN = (0, False, 1), (0, False, -1)


def hero(**fields):
    return dataclasses.replace(HERO, **fields)


def room(*boxes):
    """The floor is y = 0, with y up."""
    return World([(-1e3, -16, 1e3, 0), *boxes], up=(0, 1))


def play(player, inputs):
    """The player's position after each frame."""
    return np.array([player.update(*buttons).position for buttons in inputs])


def rises(player, inputs):
    return np.diff([player.position[1], *play(player, inputs)[:, 1]]).tolist()


def test_a_tap_rises_at_least_min_jump_height():
    tap = [JUMP] + [IDLE] * 20
    peaks = [
        hero(min_jump_height=h).replay(room(), (0, 0), tap)[:, 1].max() for h in (0, 14, 15, 32)
    ]
    assert peaks == [7.5, 14, 19.5, 32]


def test_it_gathers_speed_at_its_own_rate_on_the_ground_and_in_the_air():
    player = hero(acceleration=0.5, air_acceleration=0.25).spawn(room(), (0, 0))
    speeds = [player.update(*keys).next_delta[0] for keys in [RIGHT] * 5 + [(-1, True)] * 3]
    assert speeds == [0.5, 1, 1.5, 2, 2, 1.5, 1.25, 1]
    player = hero(acceleration=0.5).spawn(room((20, 0, 30, 99)), (0, 50))
    assert play(player, [RIGHT] * 9 + [LEFT])[[0, 1, -2, -1], 0].tolist() == [0.5, 1.5, 8, 7.5]


@pytest.mark.parametrize("frames", [0, 1, 5])
def test_a_jump_works_for_just_so_long_after_a_ledge(frames):
    def jumps_after(wait):
        player = hero(coyote_frames=frames).spawn(World([(-50, -9, 2, 0)], up=(0, 1)), (0, 0))
        assert not player.update(1).on_floor
        return rises(player, [IDLE] * wait + [JUMP])[-1] > 0

    assert [jumps_after(wait) for wait in range(7)] == [wait < frames for wait in range(7)]
    jumper = hero(coyote_frames=frames).spawn(room(), (0, 0))
    assert rises(jumper, [JUMP, IDLE, JUMP]) == [7.5, -1, -2]


@pytest.mark.parametrize("frames", [0, 1, 3])
def test_a_press_is_remembered_for_just_so_long_before_landing(frames):
    def jumps(early):
        inputs = [IDLE] * 7  # It lands in the sixth frame.
        inputs[6 - early] = JUMP
        return rises(hero(buffer_frames=frames).spawn(room(), (0, 21)), inputs)[-1] > 0

    assert [jumps(early) for early in range(1, 6)] == [early <= frames for early in range(1, 6)]


def test_each_air_jump_needs_a_fresh_press_and_landing_gives_them_back():
    player = hero(air_jumps=2).spawn(room(), (0, 0))
    assert play(player, [JUMP] * 12)[:, 1].max() == 32
    assert rises(player, [IDLE, JUMP, IDLE, JUMP, IDLE, JUMP]) == [-5, 7.5, -1, 7.5, -1, -2]
    play(player, [IDLE] * 20)
    assert rises(player, [JUMP, IDLE, JUMP]) == [7.5, -1, 7.5]


def test_a_wall_slows_a_fall_which_then_goes_on_from_that_speed():
    player = hero(wall_slide=1.5).spawn(room((12, 0, 20, 200)), (0, 150))
    assert rises(player, [IDLE] * 3) == [-1, -1.5, -1.5]
    assert player.state == "wall"
    assert rises(player, [LEFT] * 3) == [-1.5, -2.5, -3.5]
    assert player.state == "fall"


@pytest.mark.parametrize("side", [1, -1])
def test_a_wall_jump_leaves_at_its_speed_and_ignores_run_for_its_frames(side):
    wall = (12, 0, 20, 200) if side > 0 else (-8, 0, 0, 200)
    player = hero(wall_jump=(3, 21, 4)).spawn(room(wall), (0, 100))
    path = play(player, [(side, True)] + [(side, False)] * 5)
    assert (side * path[:, 0]).tolist() == [-3, -6, -9, -12, -10, -8]
    assert path[-1, 1] == 121
    assert max(rises(player, [(side, True)] * 12)) < 0  # The button was down before the wall.
    assert rises(player, [IDLE, JUMP])[-1] == 6


def test_down_crouches_until_there_is_room_to_stand():
    world = room((20, 10, 40, 30))
    player = hero(crouch_size=(12, 8)).spawn(world, (0, 0))
    play(player, [(1, False, -1)] * 8 + [RIGHT] * 4)
    assert (player.state, world.bounds_of(player.id)) == ("crouch", (24, 0, 36, 8))
    play(player, [RIGHT] * 9)
    assert (player.state, world.bounds_of(player.id)) == ("run", (42, 0, 54, 14))


@pytest.mark.parametrize("drops", [False, True])
def test_one_frame_of_down_drops_through_a_one_way_floor(drops):
    world = room()
    world.add_box((-50, 30, 50, 40), one_way=(0, 1))
    player = hero(drop_through=drops, crouch_size=(12, 8), coyote_frames=5).spawn(world, (0, 40))
    player.update(*DOWN)
    assert player.state == ("fall" if drops else "crouch")
    assert play(player, [JUMP] + [IDLE] * 20)[-1, 1] == (0 if drops else 40)


def test_a_ladder_is_climbed_to_its_top_and_down_again_through_its_platform():
    world = room()
    world.add_box((0, 0, 16, 50), sensor=True, category=LADDER)
    player = hero(ladders=LADDER, climb_speed=1.5).spawn(world, (2, 0))
    assert rises(player, [UP, UP, IDLE, DOWN]) == [1.5, 1.5, 0, -1.5]
    assert play(player, [UP] * 40)[-3:, 1].tolist() == [50, 50, 50]
    assert player.state == "climb"
    world.add_box((-50, 46, 50, 50), one_way=(0, 1))
    player.update(*UP)
    assert player.state == "idle"
    assert rises(player, [DOWN] * 6) == [-1.5] * 6
    assert rises(player, [(0, True, 1)] * 2) == [7.5, 6.5]
    play(player, [DOWN] * 60)
    assert (player.state, player.position) == ("idle", (2, 0))
    assert play(player, [UP] * 9 + [RIGHT] * 30)[-1, 1] == 0


@pytest.mark.parametrize("sensor", [False, True])
def test_a_spring_throws_it_exactly_so_high_whatever_is_pressed(sensor):
    world = room()
    world.add_box((-20, 0, 20, 10), sensor=sensor, category=SPRING | 1)
    player = hero(springs={SPRING: 78, 8: 200}).spawn(world, (0, 31))
    heights = play(player, [IDLE, JUMP] * 12)[:, 1]
    assert heights[heights.argmin() :].max() == heights.min() + 78


@pytest.mark.parametrize("degrees", [20, 44])
@pytest.mark.parametrize("speed", [2, 12, 40])
@pytest.mark.parametrize("start", [-13, 100])
def test_a_jump_leaves_the_floor_however_fast_it_runs_uphill(degrees, speed, start):
    world = room()
    world.add_polygon([(0, 0), (9000, 0), (9000, 9000 * math.tan(math.radians(degrees)))])
    player = hero(run_speed=speed, max_fall=None).spawn(world, (start, 400))
    while not player.update().on_floor:
        pass
    assert not player.update(1, True).on_floor


def test_a_slide_down_a_steep_slope_gathers_speed():
    world = World(segments=[(0, 900, 450, 0)], up=(0, 1))
    for fields in {}, EVERY_MOVE:
        path = hero(max_fall=None, **fields).replay(world, (10, 880), [IDLE] * 20)
        assert (np.diff(path, 2, axis=0) * (1, -1) > 0).all()


def test_it_pushes_crates_and_stands_on_them():
    world = room((60, 0, 70, 50))
    crate = world.add_body((20, 0), (16, 16), pushable=True)
    player = HERO.spawn(world, (0, 0))
    play(player, [RIGHT] * 30)
    assert (player.position, world.position_of(crate)) == ((32, 0), (44, 0))
    play(player, [(1, True)] * 8 + [IDLE] * 9)
    assert player.update().floor_id == crate


@pytest.mark.parametrize("fields", [{}, {"acceleration": 0.1}])
def test_it_rides_a_platform_and_keeps_its_speed_in_a_jump(fields):
    world = World(up=(0, 1))
    ferry = world.add_box((-10, -4, 22, 0))
    player = hero(**fields).spawn(world, (0, 0))
    for buttons in [IDLE] * 3 + [JUMP] * 8 + [IDLE] * 12:
        world.move_together(ferry, (5, 0))
        player.update(*buttons)
        assert player.position[0] - world.bounds_of(ferry)[0] == 10
    assert player.on_floor
    world.move_together(ferry, (0, 3))
    assert rises(player, [JUMP]) == [7.5]  # The ferry has already lifted it in this frame.
    assert rises(player, [JUMP]) == [pytest.approx(6.5 + 3)]


def test_to_be_put_somewhere_gives_no_speed():
    world = room()
    player = HERO.spawn(world, (0, 0))
    world.update(player.id, position=(300, 0))
    assert play(player, [JUMP] * 5)[-1, 0] == 300


def test_position_and_velocity_can_be_set():
    player = hero(acceleration=1).spawn(room(), (0, 0))
    player.velocity = (6, 5)
    assert (player.velocity, player.state) == ((6, 5), "jump")
    assert np.diff(play(player, [IDLE] * 3), axis=0, prepend=0).tolist() == [[5, 4], [4, 3], [3, 2]]
    player.position = (100, 50)
    assert player.update().position == (102, 51)
    player.position, player.velocity = (0, 0), (0, 0)
    assert (player.on_floor, player.state) == (True, "idle")

    player = HERO.spawn(room(), (0, 0))
    player.update(*JUMP)
    player.velocity = (9, player.velocity[1])
    assert play(player, [JUMP, JUMP, IDLE]).tolist() == [[9, 14], [9, 19.5], [9, 18.5]]


def mashing(frames, seed=0):
    rng = np.random.default_rng(seed)
    held = np.column_stack([rng.integers(low, 2, frames) for low in (-1, 0, -1)])
    return np.repeat(held, rng.integers(1, 14, frames), axis=0)[:frames].tolist()


@pytest.mark.parametrize("form", [{}, {"size": (0, 4), "radius": 5, "crouch_size": (0, 0)}])
def test_a_long_game_with_every_move_never_overlaps_and_replays(form, scale):
    level, everything = playground(), hero(**EVERY_MOVE | form)
    world, inputs = level.world, mashing(6000 * scale)
    world.add_body((120, 96), (14, 16), pushable=True)
    world.add_box((64, 100, 100, 103), category=8, one_way=(0, -1))
    player = everything.spawn(world, level.find("S")[0])
    expected = everything.replay(world, player.position, inputs)
    states = set()
    for buttons, position in zip(inputs, expected[1:].tolist(), strict=True):
        move = player.update(*buttons)
        assert move.position == player.position == tuple(position)
        assert not move.stuck
        body = world.shape(player.id)
        core = (*np.min(body.points, axis=0), *np.max(body.points, axis=0))
        inside = world.query(core, radius=body.radius, mask=1, ignore=player.id)
        assert all(world.shape(shape).one_way for shape in inside)
        states.add(player.state)
    assert states == {"idle", "run", "jump", "fall", "wall", "climb", "crouch"}


def test_either_up_plays_the_mirrored_game():
    boxes = np.array([(-64, -16, 64, 0), (-80, 0, -64, 500), (64, 0, 80, 500), (0, 10, 32, 24)])
    paths = []
    for up in (1, -1):
        world = World(boxes if up > 0 else boxes[:, [0, 3, 2, 1]] * (1, -1, 1, -1), up=(0, up))
        world.add_box((-40, min(0, 64 * up), -24, max(0, 64 * up)), sensor=True, category=LADDER)
        binary = {"acceleration": 0.25, "air_acceleration": 0.125, "climb_speed": 1.25}
        player = hero(**EVERY_MOVE | binary).spawn(world, (-20, min(0, 14 * up)))
        feet = []
        for buttons in mashing(2000):
            player.update(*buttons)
            box = world.bounds_of(player.id)
            feet.append((box[0], box[1] if up > 0 else -box[3]))
        paths.append(feet)
    assert paths[0] == paths[1]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])
def test_a_copy_made_in_any_frame_plays_on_alike(clone):
    level, inputs = playground(), mashing(900)
    player = hero(**EVERY_MOVE).spawn(level.world, level.find("S")[0])
    for start in range(0, 900, 15):
        world, twin = clone((level.world, player))
        assert (twin.state, twin.velocity) == (player.state, player.velocity)
        part = inputs[start : start + 15]
        assert play(twin, part).tobytes() == play(player, part).tobytes()
        assert world.position_of(twin.id) == player.position
    assert b"_hero" not in pickle.dumps(player)


def test_a_copy_of_a_player_follows_its_world_back():
    world, inputs = playground().world, mashing(200)
    player = hero(**EVERY_MOVE).spawn(world, (40, 60))
    play(player, inputs[:70])
    saved, earlier = world.copy(), copy.copy(player)
    predicted = play(player, inputs[70:])
    world.restore(saved)
    assert play(earlier, inputs[70:]).tobytes() == predicted.tobytes()


def test_the_check_does_not_meet_the_games_own_player():
    level = Level.from_text("######\n#S..E#\n######")
    player = HERO.spawn(level.world, level.find("S")[0])
    player.position = (40, 18)
    reach = explore(level, HERO, "S")
    path = HERO.replay(level.world, reach.start, reach.path_to("E"))
    assert (path[-1].tolist(), player.position) == ([54, 18], (40, 18))


def test_a_top_down_player_has_one_speed_in_all_directions():
    world = World([(30, -99, 40, 99)], up=(0, -1))
    player = TopDownHero(size=(0, 0), radius=5, speed=2).spawn(world, (0, 0))
    assert isinstance(player, Player)
    assert player.update(y=1).position == (0, 2)
    assert math.hypot(*player.update(-1, -1).next_delta) == pytest.approx(2)
    assert (player.state, player.on_floor) == ("run", False)
    assert play(player, [(1, 0)] * 20)[-1, 0] == 25
    assert player.state == "idle"
    player.velocity = (-7, 0)
    twin = pickle.loads(pickle.dumps(player))
    assert play(twin, [(0, 0)] * 2)[:, 0].tolist() == [18, 18]
    with pytest.raises(ValueError, match="y must be a number from -1 to 1"):
        player.update(0, 2)


@pytest.mark.parametrize(
    ("fields", "height"),
    [({}, 190), ({"min_jump_height": 0}, 19), ({"min_jump_height": 50}, 54)],
)
def test_a_tap_gives_the_whole_jump_of_from_speeds_unless_a_minimum_is_given(fields, height):
    speeds = {"run_speed": 5, "jump_speed": 20, "gravity": 1, "fps": 1}
    hero = Hero.from_speeds(size=(12, 14), **speeds, **fields)
    player = hero.spawn(World([(-99, -16, 99, 0)], up=(0, 1)), (0, 0))
    assert max(player.update(0, frame == 0).position[1] for frame in range(50)) == height


def test_from_speeds_jumps_as_the_games_own_loop_does():
    made = Hero.from_speeds(
        size=(12, 14),
        run_speed=150,
        jump_speed=330,
        gravity=675,
        fps=30,
        acceleration=450,
        wall_jump=(90, 40, 5),
        coyote_frames=3,
        min_jump_height=math.inf,
    )
    assert (made.run_speed, made.acceleration, made.wall_jump) == (5, 0.5, (3, 40, 5))
    assert (made.jump_height, made.min_jump_height, made.coyote_frames) == (75.25, 75.25, 3)
    assert rises(made.spawn(room(), (0, 0)), [JUMP] * 14) == [11 - 0.75 * n for n in range(1, 15)]


@pytest.mark.parametrize(
    ("field", "value", "error"),
    [
        ("min_jump_height", 33, ValueError),
        ("acceleration", 0, ValueError),
        ("air_acceleration", "fast", TypeError),
        ("coyote_frames", 0.1, ValueError),
        ("buffer_frames", -1, ValueError),
        ("air_jumps", True, TypeError),
        ("wall_slide", math.nan, ValueError),
        ("wall_jump", 3, TypeError),
        ("wall_jump", (3, 20), ValueError),
        ("wall_jump", (3, 20, 0.4), ValueError),
        ("wall_jump", (3, 1e12, 4), ValueError),
        ("crouch_size", (12, 20), ValueError),
        ("crouch_size", 8, ValueError),
        ("drop_through", "yes", TypeError),
        ("ladders", "H", TypeError),
        ("ladders", 2**32, ValueError),
        ("climb_speed", -1, ValueError),
        ("springs", [4, 80], TypeError),
        ("springs", {0: 80}, ValueError),
        ("springs", {4: -1}, ValueError),
        ("radius", -1, ValueError),
        ("step_height", math.inf, ValueError),
        ("max_slope", 91, ValueError),
        ("nudge", (1, -1), ValueError),
        ("mask", 1.5, TypeError),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_field_that_makes_no_sense_is_named(field, value, error):
    with pytest.raises(error, match=field):
        hero(**{field: value})


def test_misuse_is_explained_and_changes_nothing():
    world = room()
    player = HERO.spawn(world, (0, 0))
    for action, error, message in [
        (lambda: player.update(1.5), ValueError, "run must be a number from -1 to 1"),
        (lambda: player.update(jump="yes"), TypeError, "jump must be true or false"),
        (lambda: player.update(vertical=None), TypeError, "vertical"),
        (lambda: setattr(player, "velocity", (1, math.nan)), ValueError, "velocity"),
        (lambda: setattr(player, "position", (1e90, 0)), ValueError, "position"),
        (lambda: HERO.spawn(World(up=(0, 0)), (0, 0)), ValueError, "TopDownHero"),
        (lambda: HERO.spawn(world, "S"), TypeError, "position"),
        (lambda: TopDownHero(size=(1, 1), speed=0), ValueError, "speed"),
        (
            lambda: Hero.from_speeds(size=(1, 1), run_speed=1, jump_speed=1, gravity=1, fps=0),
            ValueError,
            "fps",
        ),
        (swept.Player, TypeError, "spawn"),
    ]:
        with pytest.raises(error, match=message):
            action()
    assert (player.position, player.velocity, len(world)) == ((0, 0), (0, 0), 2)
    player.velocity = (1e90, 0)
    with pytest.raises(ValueError, match="lost in rounding"):
        player.update()
    assert player.position == (0, 0)
    world.remove(player.id)
    with pytest.raises(ValueError, match="no longer in its world"):
        player.update()


def test_a_hero_with_every_field_is_still_a_value():
    everything = hero(**EVERY_MOVE)
    twin = pickle.loads(pickle.dumps(everything))
    assert (twin, hash(twin)) == (everything, hash(everything))
    assert eval(repr(everything)) == everything
    assert repr(TopDownHero(size=(1, 2), speed=3)) == "TopDownHero(size=(1.0, 2.0), speed=3.0)"
