"""A dash, ledges, zones, wind, a stick and power-ups frame by frame, and what a player touches."""

import dataclasses
import gc
import math
import pickle
import weakref

import numpy as np
import pytest

from swept import Hero, TopDownHero, World, _core
from swept._hero._player import Reading
from swept._hero._settings import settings_of
from tests.explore.rooms import BELT, ENEMY, EVERY_ABILITY, HERO, ICE, LADDER, SPRING, WATER

IDLE, JUMP, RIGHT, DASH = (0,), (0, True), (1,), (0, False, 0, True)
WALKER = TopDownHero(size=(12, 12), speed=2)


def hero(**fields):
    return dataclasses.replace(HERO, **fields)


def walker(**fields):
    return dataclasses.replace(WALKER, **fields).spawn(World(), (0, 0))


def room(*boxes):
    """The floor is y = 0, with y up."""
    return World([(-1e3, -16, 1e3, 0), *boxes], up=(0, 1))


def steps(player, inputs):
    """How far the player goes in each frame."""
    path = [player.position] + [player.update(*buttons).position for buttons in inputs]
    return [tuple(step) for step in np.diff(path, axis=0).round(6).tolist()]


def test_fall_gravity_acts_from_the_peak_on():
    player = hero(jump_height=6, fall_gravity=2.5).spawn(room(), (0, 0))
    assert [y for _, y in steps(player, [JUMP] * 5)] == [3, 2, 1, -2.5, -3.5]


@pytest.mark.parametrize(("repeats", "jumps"), [(True, 4), (False, 1)])
def test_without_repeat_jump_each_jump_needs_a_fresh_press(repeats, jumps):
    player = hero(jump_height=6, repeat_jump=repeats).spawn(room(), (0, 0))
    assert steps(player, [JUMP] * 24).count((0, 3)) == jumps
    assert steps(player, [IDLE, JUMP])[1] == (0, 3)


def test_a_dash_goes_straight_and_then_falls_from_rest():
    player = hero(dash=(5, 3), acceleration=0.5).spawn(room(), (0, 500))
    steps(player, [(-1,)] * 4)
    assert steps(player, [DASH, (1, True), (1,)]) == [(-5, 0)] * 3
    assert (player.state, player.facing) == ("dash", -1)
    assert steps(player, [IDLE, DASH]) == [(0, -1), (0, -2)]  # It has only one.


@pytest.mark.parametrize("up", [1, -1])
def test_a_dash_follows_the_input_at_one_speed(up):
    for run, vertical, expected in [
        (0, 1, (0, 5)),
        (0.3, -0.4, (3, -4)),
        (-1, 1, (-3.535534, 3.535534)),
    ]:
        player = hero(dash=(5, 3)).spawn(World(up=(0, up)), (0, 0))
        assert steps(player, [(run, False, vertical, True)]) == [(expected[0], expected[1] * up)]


@pytest.mark.parametrize("rest", ["floor", "ladder", "ledge", "spring", None])
def test_the_dash_comes_back_on_a_floor_a_ladder_a_ledge_or_a_spring(rest):
    world = World(up=(0, 1))
    boxes = {"floor": (0, -9, 99, -3), "ledge": (27, -99, 99, 9)}
    if rest in boxes:
        world.add_box(boxes[rest])
    elif rest:
        world.add_box(
            (20, -20, 40, -1), sensor=True, category=LADDER if rest == "ladder" else SPRING
        )
    fields = {"ladders": LADDER, "climb_speed": 0.1, "springs": {SPRING: 99}, "ledge_grab": True}
    player = hero(dash=(5, 3), **fields).spawn(world, (0, 0))
    steps(player, [DASH] * 3 + [(int(rest == "ledge"), False, int(rest == "ladder"))] * 5)
    player.update(-1, False, 0, True)
    assert (player.state == "dash") == (rest is not None)


def test_a_held_dash_button_dashes_once():
    player = hero(dash=(5, 2)).spawn(room(), (0, 0))
    assert [x for x, _ in steps(player, [DASH] * 4 + [IDLE, DASH])] == [5, 5, 0, 0, 0, 5]


@pytest.mark.parametrize("up", [1, -1])
@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("form", [{}, {"size": (4, 6), "radius": 4}], ids=["box", "round"])
def test_it_hangs_with_its_top_level_with_the_ledge(up, side, form):
    for start in np.arange(1, 14, 1.7):
        world = World(up=(0, up))
        world.add_polygon(np.multiply([(8, -999), (99, -999), (99, 0), (8, 0)], (side, up)))
        climber = hero(ledge_grab=True, **form)
        player = climber.spawn(world, (0, (3 - start) * up) - np.divide(climber.size, 2))
        steps(player, [(side,)] * 20 + [IDLE] * 3)
        top = max(np.multiply(world.bounds_of(player.id)[1::2], up))
        if start > 10:  # Its top was already below the ledge.
            assert player.state == "fall"
            continue
        assert (player.state, player.facing, top) == ("hang", side, pytest.approx(0, abs=1e-9))
        saved = world.copy()
        for buttons, rise in [(JUMP, 7.5), ((0, False, -1), -1), ((-side,), -1)]:
            world.restore(saved)
            assert steps(player, [buttons])[0][1] == rise * up


def test_a_seam_in_a_wall_is_no_ledge_and_a_ledge_that_goes_drops_it():
    world = World([(12, y, 28, y + 16) for y in range(-320, 320, 16)], up=(0, 1))
    player = hero(ledge_grab=True).spawn(world, (0, 0))
    assert {(player.update(1), player.state)[1] for _ in range(30)} == {"fall"}
    ledge = world.add_box((-20, -250, 0, player.position[1] + 4))
    steps(player, [(-1,)] * 20)
    assert player.state == "hang"
    world.remove(ledge)
    assert steps(player, [IDLE]) == [(0, -1)]


def test_wind_moves_it_but_is_no_part_of_its_velocity():
    player = hero(wind=(0.5, 0)).spawn(room((20, 0, 30, 99)), (0, 0))
    assert steps(player, [IDLE, RIGHT, (-1,)]) == [(0.5, 0), (2.5, 0), (-1.5, 0)]
    player.update()
    assert (player.velocity, player.state) == ((0, 0), "idle")
    steps(player, [IDLE] * 20)
    assert (player.position, player.velocity, player.state) == ((8, 0), (0, 0), "idle")
    assert steps(walker(wind=(0, -1)), [(1, 0)]) == [(2, -1)]


@pytest.mark.parametrize("lift", [0.5, 1.5, 3, 7])
def test_a_wind_from_below_lifts_it_for_good_only_if_it_beats_max_fall(lift):
    player = hero(wind=(0, lift)).spawn(room(), (0, 0))
    assert set(steps(player, [IDLE] * 30)[15:]) == {(0, max(lift - HERO.max_fall, 0))}


def test_ice_and_a_belt_act_while_it_stands_on_them():
    world = room()
    world.add_box((0, 0, 500, 9), category=ICE)
    world.add_box((-500, 0, -100, 9), category=BELT)
    player = hero(zones={ICE: {"acceleration": 0.5}, BELT: {"wind": (-1, 0)}}).spawn(world, (9, 9))
    assert [x for x, _ in steps(player, [RIGHT] * 5 + [IDLE] * 2)] == [0.5, 1, 1.5, 2, 2, 1.5, 1]
    player.position, player.velocity = (-200, 9), (0, 0)
    assert [x for x, _ in steps(player, [IDLE, RIGHT, JUMP, JUMP])] == [-1, 1, -1, 0]


def test_in_water_it_sinks_slowly_and_swims_without_spending_its_air_jumps():
    world = room()
    world.add_box((-99, 0, 99, 200), sensor=True, category=WATER)
    water = {"gravity": 0.25, "max_fall": 1, "jump_height": 2.5, "air_jumps": math.inf}
    player = hero(air_jumps=1, zones={WATER: water}).spawn(world, (0, 220))
    assert steps(player, [IDLE] * 30)[-1] == (0, -1)
    strokes = [JUMP] * 4 + [IDLE]
    assert [y for _, y in steps(player, strokes * 3)] == [1, 0.75, 0.5, 0.25, -0.25] * 3
    player.position = (0, 300)
    assert steps(player, [JUMP]) == [(0, 7.5)]


def test_a_change_of_gravity_keeps_the_speed():
    world = room()
    world.add_box((-99, 27, 99, 999), sensor=True, category=WATER)
    player = hero(zones={WATER: {"gravity": 0.5}}).spawn(world, (0, 0))
    assert [y for _, y in steps(player, [JUMP] * 5 + [IDLE])] == [7.5, 6.5, 6, 5.5, 5, -0.5]


def test_zones_add_up_and_the_higher_bit_wins_a_field():
    world = World()
    world.add_box((-99, -99, 99, 99), sensor=True, category=2)
    world.add_box((-99, -99, 99, 99), sensor=True, category=8)
    zones = {8: {"speed": 3}, 6: {"speed": 1, "wind": (0, 1)}}
    player = dataclasses.replace(WALKER, zones=zones, mask=1).spawn(world, (0, 0))
    assert steps(player, [(1, 0)]) == [(3, 1)]


def test_a_stick_scales_the_speed():
    world = room()
    world.add_box((-99, 0, 99, 99), sensor=True, category=LADDER)
    player = hero(ladders=LADDER, crouch_size=(12, 8)).spawn(world, (0, 0))
    assert steps(player, [(0.25,), (np.float32(-0.5), False, -0.1)]) == [(0.5, 0), (-1, 0)]
    assert (player.state, player.facing) == ("run", -1)
    assert steps(player, [(0, False, 0.75), (0, False, -0.25)]) == [(0, 1.5), (0, -0.5)]
    assert steps(walker(), [(0.3, -0.4), (0.75, 1), (1e-300, 0)]) == [
        (0.6, -0.8),
        (1.2, 1.6),
        (0, 0),
    ]


def test_a_top_down_hero_gathers_speed_and_dashes_the_way_that_it_faces():
    player = walker(acceleration=0.75, dash=(6, 2))
    assert [y for _, y in steps(player, [(0, -1)] * 4 + [(0, 0)])] == [-0.75, -1.5, -2, -2, -1.25]
    assert player.facing == (0, -1)
    assert steps(player, [(0, 0, True), (1, 0), (1, 0)]) == [(0, -6), (0, -6), (0.75, 0)]
    player.update(x=-1, dash=True)
    assert (player.state, player.velocity) == ("dash", (-6, 0))


def test_a_component_of_the_velocity_that_is_none_is_left_alone():
    player = HERO.spawn(room(), (0, 500))
    for run in (1, -1, 0):
        player.velocity = (None, -1)
        assert steps(player, [(run,)]) == [(2 * run, -2)]
    player = HERO.spawn(room(), (0, 0))
    player.update(*JUMP)
    player.velocity = (9, None)
    assert steps(player, [JUMP, IDLE]) == [(9, 6.5), (0, -1)]


@pytest.mark.parametrize("max_fall", [2, 6])
def test_a_lift_that_is_faster_than_max_fall_does_not_send_it_up_for_ever(max_fall):
    world = room()
    lift = world.add_box((0, 0, 20, 4))
    player = hero(max_fall=max_fall).spawn(world, (4, 4))
    for frame in range(200):
        world.move_together(lift, (0, 8))
        player.update(int(5 < frame < 25), frame == 5)
    assert (player.position[1], player.state) == (0, "idle")


def test_a_ladder_and_a_ledge_that_move_carry_it():
    world = room()
    ladder = world.add_box((0, 0, 16, 64), sensor=True, category=LADDER)
    ledge = world.add_box((112, 0, 140, 60))
    climber = hero(ladders=LADDER, ledge_grab=True)
    players = climber.spawn(world, (2, 0)), climber.spawn(world, (100, 50))
    for _ in range(5):
        players[0].update(0, False, 1)
        players[1].update(1)
    shift = np.zeros(2)
    for frame in range(60):
        shift += (delta := (9 * math.sin(frame / 3), 1 + 3 * math.sin(frame / 5)))
        world.move_together([ladder, ledge], delta)
        places = [
            np.subtract(player.update().position, shift).round(6).tolist() for player in players
        ]
        assert places == [[2, 10], [100, 46]]
    assert [player.state for player in players] == ["climb", "hang"]


@pytest.mark.parametrize("wall_slide", [None, 1.5])
def test_it_drops_through_a_lift_that_sinks_in_a_shaft(wall_slide):
    world = World([(-16, -999, 0, 999)], up=(0, 1))
    lift = world.add_box((0, -4, 40, 0), one_way=(0, 1))
    player = hero(gravity=0.4, drop_through=True, wall_slide=wall_slide).spawn(world, (0, 0))
    for frame in range(40):
        world.move_together(lift, (0, -1))
        player.update(-1, False, -(frame > 3))
        assert player.on_floor == (frame <= 3)


def test_it_keeps_hold_of_a_ledge_that_rocks():
    world = World(up=(0, 1))
    ledge = world.add_box((12, -40, 100, 13.5))
    player = hero(ledge_grab=True).spawn(world, (0, 0))
    for frame in range(400):
        player.update(1)
        assert player.state == "hang"
        world.move_together(ledge, (0, 0), turn=0.15 * math.cos(frame / 30))


def test_a_crouch_survives_a_kerb_but_not_a_cliff():
    player = hero(crouch_size=(12, 8)).spawn(room((-99, 0, 20, 90), (20, 0, 50, 85)), (0, 90))
    states = [(player.update(1, False, -1), player.state)[1] for _ in range(30)]
    assert states == ["crouch"] * 25 + ["fall"] * 5


def test_down_crouches_where_it_cannot_drop():
    world = World([(-99, -16, 0, 0)], up=(0, 1))
    world.add_box((0, -4, 32, 0), one_way=(0, 1))
    player = hero(crouch_size=(12, 8), drop_through=True).spawn(world, (-4, 0))
    assert {(player.update(0, False, -1), player.state)[1] for _ in range(6)} == {"crouch"}


def test_touching_has_all_that_it_met_whoever_moved():
    world = World([(-99, -16, 6, 0), (6, -16, 99, 0), (-9, 0, 0, 50)], up=(0, 1))
    flag = world.add_box((13, 0, 15, 30), sensor=True)
    bullet = world.add_body((90, 5), (2, 2), category=ENEMY, mask=0)
    ball = world.add_body((2, 30), (4, 4))
    player = hero(sense=ENEMY).spawn(world, (0, 0))
    assert player.touching == ()
    player.update()
    assert (player.touching, player.entered, player.left) == ((0, 1, 2), (0, 1, 2), ())
    world.move_together(bullet, (-200, 0))
    world.move_together(ball, (0, -30), response="bounce")
    assert player.update(1).sensed == (flag, bullet)
    assert (player.entered, player.left) == ((flag, bullet, ball), (2,))
    player.update(1)
    assert (player.touching, player.entered, player.left) == ((0, 1, flag), (), (bullet, ball))


@pytest.mark.parametrize("response", ["slide", "bounce", "stop", "crowd"])
@pytest.mark.parametrize("form", [{"size": (5, 5)}, {"size": (0, 0), "radius": 3}], ids=str)
def test_it_touches_every_body_that_ran_into_it(response, form):
    rng, met = np.random.default_rng(0), 0
    world = World(
        segments=[(-30, -30, 40, -30), (40, -30, 40, 40), (40, 40, -30, 40), (-30, 40, -30, -30)],
        up=(0, 0),
    )
    player = WALKER.spawn(world, (0, 0))
    bodies = world.add_bodies([(-20, 0), (3, 20), (25, 5)], **form)
    for _ in range(300):
        moves = world.move_together(bodies, rng.uniform(-9, 9, (3, 2)), response=response)
        player.update()
        rows = [row for row, other in moves.contacts if other == player.id]
        assert {*bodies[rows]} <= {*player.touching}
        met += len(rows)
    assert met > 10


def test_what_it_senses_never_blocks_it_and_is_not_missed_at_speed():
    world = room()
    spikes = world.add_box((30, 0, 31, 9), category=ENEMY)
    player = hero(sense=ENEMY, run_speed=60).spawn(world, (0, 0))
    move = player.update(1)
    assert (move.position, move.sensed, player.touching) == ((60, 0), (spikes,), (0, spikes))


def test_it_senses_what_a_lift_carries_it_through():
    world = World(up=(0, 1))
    lift, coin = world.add_box((-9, -4, 30, 0)), world.add_box((0, 30, 4, 34), sensor=True)
    player = HERO.spawn(world, (0, 0))
    world.move_together(lift, (0, 60))
    assert (player.update().sensed, player.touching) == ((coin,), (lift, coin))


def test_crushed_lasts_for_the_frame():
    world = room()
    press = world.add_box((-20, 20, 40, 30))
    player = HERO.spawn(world, (0, 0))
    crushed = []
    for drop in (5, 5, -20, 0):
        world.move_together(press, (0, -drop))
        player.update()
        crushed.append(player.crushed)
    assert crushed == [False, True, False, False]


@pytest.mark.parametrize("form", [{"size": (16, 28)}, {"size": (4, 16), "radius": 6}])
def test_a_power_up_keeps_its_feet_and_its_speed_or_raises(form):
    world = room((100, 20, 200, 30))
    small = hero(acceleration=0.25)
    large = dataclasses.replace(small, mask=3, **form)
    player = small.spawn(world, (0, 0))
    steps(player, [RIGHT] * 8)
    saved = world.copy()
    player.hero = large
    assert (world.bounds_of(player.id), player.velocity) == ((7, 0, 23, 28), (2, 0))
    assert (player.hero, world.shape(player.id).mask) == (large, 3)
    assert steps(player, [RIGHT]) == [(2, 0)]
    world._validate()
    world.restore(saved)
    player.position = (150, 0)
    with pytest.raises(ValueError, match="no room"):
        player.hero = large
    assert (player.hero, world.bounds_of(player.id)) == (small, (150, 0, 162, 14))
    with pytest.raises(TypeError, match="must be a Hero"):
        player.hero = WALKER


def test_a_power_up_in_a_jump_goes_on_from_its_speed():
    player = HERO.spawn(room(), (0, 0))
    player.update(*JUMP)
    player.hero = hero(gravity=0.5)
    assert steps(player, [JUMP] * 2) == [(0, 7), (0, 6.5)]


def test_spawn_gives_the_body_its_category_and_data():
    class Sprite:
        pass

    world, sprite = room(), Sprite()
    sprite.player = HERO.spawn(world, (0, 0), category=8, data=sprite)
    assert (world.shape(sprite.player.id).category, world.data_of(sprite.player.id)) == (8, sprite)
    alive = weakref.ref(sprite)
    del world, sprite
    gc.collect()
    assert alive() is None


def test_a_world_lets_go_of_the_hero_of_a_player_that_is_removed():
    world, passing = room(), hero(run_speed=3)
    alive = weakref.ref(passing)
    world.remove(passing.spawn(world, (0, 0)).id)
    del passing
    assert alive() is None


def test_from_speeds_converts_the_fields_of_zones_too():
    zones = {WATER: {"gravity": 100, "max_fall": 20, "jump_height": 70}, BELT: {"wind": (-10, 0)}}
    speeds = {"run_speed": 20, "jump_speed": 80, "gravity": 100, "fall_gravity": 200}
    made = Hero.from_speeds(size=(9, 9), **speeds, dash=(50, 4), wind=(0, 5), zones=zones, fps=10)
    assert (made.fall_gravity, made.dash, made.wind) == (2, (5, 4), (0, 0.5))
    water = {"gravity": 1, "max_fall": 2, "jump_height": 70, "min_jump_height": 70}
    assert made.zones == {WATER: water, BELT: {"wind": (-1, 0)}}
    assert "min_jump_height" not in zones[WATER]


@pytest.mark.parametrize(
    ("field", "value", "error"),
    [
        ("fall_gravity", 0, ValueError),
        ("repeat_jump", None, TypeError),
        ("dash", 5, TypeError),
        ("dash", (5, 0), ValueError),
        ("dash", (0, 5), ValueError),
        ("dash", (5, 2, 1), ValueError),
        ("ledge_grab", "yes", TypeError),
        ("wind", (1, math.inf), ValueError),
        ("wind", None, TypeError),
        ("air_jumps", -math.inf, ValueError),
        ("sense", "enemy", TypeError),
        ("zones", [2], TypeError),
        ("zones", {0: {}}, ValueError),
        ("zones", {2: 0.5}, TypeError),
        ("zones", {2: {"gravity": -1}}, ValueError),
        ("zones", {2: {"speed": 1}}, ValueError),
        *(("zones", {2: {name: 1}}, ValueError) for name in ("size", "radius", "mask", "sense")),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_field_that_makes_no_sense_is_named(field, value, error):
    with pytest.raises(error, match=field):
        hero(**{field: value})


def test_every_field_has_its_row_and_a_hero_with_all_is_a_value():
    for kind in (Hero, TopDownHero):
        assert settings_of(kind).keys() == {field.name for field in dataclasses.fields(kind)}
    everything = hero(**EVERY_ABILITY)
    twin = pickle.loads(pickle.dumps(everything))
    assert (twin, hash(twin)) == (everything, hash(everything))


def changed(value):
    if isinstance(value, tuple):
        return (-value[0] - 3, *value[1:]) if len(value) == 2 else (*value[:3], 9.0, *value[4:])
    return not value if isinstance(value, bool) else value + 1 if value < 3 else 0


def test_each_member_of_the_state_is_in_the_searchs_key_or_marked_as_left_out():
    """A member is in the key if changing it changes the cell or the rank of some state."""
    roles, in_key = _core._Hero.state_roles(), set()
    world = World(up=(0, 1))
    world.add_box((500, 0, 600, 9), sensor=True, category=WATER)

    def key(subject, state):
        return _core._key_of_state(subject._compiled(), world, tuple(state.values()))

    gliding = dataclasses.replace(WALKER, acceleration=0.5)
    situations = [{}, {"mode": 3}, {"mode": 4}, {"hold_coyote_left": 1}, {"velocity": (1, 0)}]
    for subject in (hero(**EVERY_ABILITY), gliding):
        handle = subject.spawn(world.copy(), (0, 0))._handle
        spawned = dict(zip(roles, _core._read_player(handle, Reading.RECORD)[0], strict=True))
        for state in (spawned | situation for situation in situations):
            in_key |= {
                name
                for name, value in state.items()
                if key(subject, state | {name: changed(value)}) != key(subject, state)
            }
    assert in_key == {name for name, role in roles.items() if role != "LEFT_OUT"}


@pytest.mark.parametrize(
    "damage",
    [
        {"id": 0},
        {"hero": "Mario"},
        {"serial": -1},
        {"age": 2**70},
        {"carried": (math.nan, 0)},
        {"touching": ("floor",)},
        {"wings": 2},
        {"state": {"mode": 9}},
        {"state": {"run": math.inf}},
        {"state": {"lock_left": -1}},
        {"state": {"trajectory": (9, 0, 0, 0, 0, 0, True)}},
        {"state": {"wings": 2}},
    ],
    ids=str,
)
def test_a_world_whose_stored_player_is_damaged_is_refused(damage):
    world = room()
    HERO.spawn(world, (0, 0))
    restore, (version, fields) = world.__reduce__()
    assert len(restore(version, fields)) == 2
    fields["players"]["players"][0] |= damage
    with pytest.raises(ValueError, match=r"swept\.World is damaged"):
        restore(version, fields)
