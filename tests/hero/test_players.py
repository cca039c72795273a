"""A batch of heroes: each row against a Player of its own, and the batch's inputs and copies."""

import copy
import dataclasses
import math
import pickle
import random
import tracemalloc

import numpy as np
import pytest

import swept
from swept import Level, Players, TopDownHero, World, _core
from swept._hero._player import Reading
from tests.explore.rooms import BELT, ENEMY, EVERY_ABILITY, HERO, ICE, LADDER, SPRING, WATER

GHOST = 256
PLATFORMER = dataclasses.replace(
    HERO, **EVERY_ABILITY, wind=(0.03, 0), mask=swept.ALL & ~GHOST, max_slope=50
)
TOP_DOWN = TopDownHero(
    size=(10, 12),
    speed=2.1,
    acceleration=0.4,
    nudge=(2, 2),
    dash=(6, 4),
    wind=(0.05, 0),
    sense=ENEMY,
    mask=swept.ALL & ~GHOST,
    zones={ICE: {"acceleration": 0.05}, BELT: {"wind": (0, 1)}},
)
HEROES = {
    "plain": HERO,
    "every field": PLATFORMER,
    "capsule": dataclasses.replace(PLATFORMER, size=(0, 6), radius=5, crouch_size=(0, 1)),
    "top-down": TOP_DOWN,
    "ball": dataclasses.replace(TOP_DOWN, size=(0, 0), radius=5.5),
}
MOVE_FIELDS = ("position", "next_delta", "on_floor", "on_wall", "on_ceiling", "stuck")


def busy_room(rng, up):
    """A closed room of 240 by 160, with shapes of every kind and use. Most of them have tracks."""
    walls = [(-50, -50, 290, 0), (-50, 160, 290, 210), (-50, 0, 0, 160), (240, 0, 290, 160)]
    world = World(walls, up=(0, up))

    def place():
        return rng.choice([int, float])(rng.uniform(0, 240)), rng.randrange(0, 160, 4)

    uses = [{}] * 7 + [{"one_way": (0, up)}] * 2 + [{"category": c} for c in (ICE, ENEMY, GHOST)]
    uses += [{"category": c, "sensor": True} for c in (1, LADDER, LADDER, SPRING, WATER, BELT)]
    for use in uses:
        (x, y), width, height = place(), rng.choice([16, 30.5, 48]), rng.choice([4, 8, 40])
        box = x, y, x + width, y + height
        kind = rng.randrange(8)
        if kind == 0:
            ids = [world.add_polygon([(x, y), (x + width, y), (x, y + height)], **use)]
        elif kind == 1:
            ids = [world.add_box(box, radius=3, **use)]
        elif kind == 2:
            ids = [world.add_box(box, **use), world.add_circle((x, y), 7, **use)]
        else:
            ids = [world.add_box(box, **use)]
        if kind == 3:
            world.rotate(ids, 20, (x, y))
        if rng.random() < 0.75:
            points = [
                (x, y),
                *rng.choice([[(x, place()[1])], [(place()[0], y)], [place(), place()]]),
            ]
            points.append((points[-1][0], rng.choice([-4, 164])))
            timing = {"loop": rng.choice(["bounce", "cycle"]), "wait": rng.choice([0, 0, 9])}
            world.set_track(ids, points, rng.choice([0.3, 1, 1.7, 2, 9]), **timing)
    return world


def spawned(hero, world, rng):
    """A player alone in a copy of the world, and the place that it was given."""
    while True:
        place = rng.uniform(6, 220), rng.uniform(6, 140)
        try:
            return hero.spawn(world.copy(), place), place
        except ValueError:
            with pytest.raises(ValueError, match="no room"):
                hero.spawn_batch(world, [place])


def random_input(hero, rng):
    x, y = rng.choice([-1, 0, 0, 1, 0.4]), rng.choice([-1, 0, 0, 0, 1])
    dash = rng.random() < 0.1
    return (x, y, dash) if isinstance(hero, TopDownHero) else (x, rng.random() < 0.3, y, dash)


def assert_same_moves(moves, alone):
    for name in (*MOVE_FIELDS, "floor_normal"):
        expected = np.array([getattr(move, name) for move in alone])
        assert getattr(moves, name).tobytes() == expected.tobytes(), name
    assert moves.floor_id.tolist() == [-1 if m.floor_id is None else m.floor_id for m in alone]
    contacts = [(row, *contact) for row, move in enumerate(alone) for contact in move.contacts]
    assert moves.contacts.tolist() == [[row, id] for row, id, _ in contacts]
    assert moves.contact_normals.tolist() == [list(normal) for *_, normal in contacts]
    assert moves.sensed.tolist() == [[row, id] for row, m in enumerate(alone) for id in m.sensed]


def assert_same_states(players, alone):
    states = [_core._read_player(player._handle, Reading.RECORD)[0] for player in alone]
    assert [state for _, state in _core._unpack_rows(players._rows)] == states
    for name in ("position", "velocity", "on_floor"):
        expected = np.array([getattr(player, name) for player in alone])
        assert getattr(players, name).tobytes() == expected.tobytes(), name


def play_side_by_side(hero, seed, frames, advances=(1,)):
    """Returns how many times a row was carried, and how many times one was crushed."""
    rng = random.Random(seed)
    world = busy_room(rng, up=rng.choice([1, -1]))
    alone, places = map(list, zip(*(spawned(hero, world, rng) for _ in range(12)), strict=True))
    players = hero.spawn_batch(world, places)
    inputs = [random_input(hero, rng) for _ in alone]
    carried = crushed = 0

    def sometimes_reset():
        if rng.random() < 0.05:
            row = rng.randrange(len(alone))
            alone[row], place = spawned(hero, world, rng)
            players.reset(row, place)

    for _ in range(frames):
        for _ in range(rng.choice(advances)):
            for each in (world, *(player._handle[0] for player in alone)):
                each.advance()
            sometimes_reset()
        inputs = [random_input(hero, rng) if rng.random() < 0.1 else held for held in inputs]
        moves = players.update(*zip(*inputs, strict=True))
        assert_same_moves(moves, [p.update(*held) for p, held in zip(alone, inputs, strict=True)])
        assert moves.crushed.tolist() == [row for row, p in enumerate(alone) if p.crushed]
        sometimes_reset()
        assert_same_states(players, alone)
        carried += moves.carried.any(axis=1).sum()
        crushed += len(moves.crushed)
    return carried, crushed


@pytest.mark.parametrize("name", HEROES)
def test_each_row_moves_as_a_player_would(name, scale):
    seeds = range(2 * scale)
    carried, crushed = np.sum([play_side_by_side(HEROES[name], s, 250) for s in seeds], axis=0)
    assert carried > 200
    assert crushed > 10


@pytest.mark.parametrize("name", HEROES)
def test_the_world_may_advance_any_number_of_times_between_updates(name, scale):
    for seed in range(1000, 1000 + scale):
        carried, _ = play_side_by_side(HEROES[name], seed, 150, advances=(0, 1, 2, 5))
        assert carried > 0


def test_every_field_is_played():
    for hero in (PLATFORMER, TOP_DOWN):
        unset = [f.name for f in dataclasses.fields(hero) if getattr(hero, f.name) == f.default]
        assert unset == ["radius"]


def test_threads_change_nothing():
    rng = random.Random(5)
    world = busy_room(rng, up=-1)
    places = [spawned(PLATFORMER, world, rng)[1] for _ in range(40)] * 20
    batches = {threads: PLATFORMER.spawn_batch(world, places) for threads in (1, 2, 4)}
    inputs, crushed = np.random.default_rng(5), 0
    for _ in range(20):
        world.advance()
        run, jump = inputs.uniform(-1, 1, len(places)), inputs.random(len(places)) < 0.2
        results = [players.update(run, jump, threads=n) for n, players in batches.items()]
        assert len({pickle.dumps(moves) for moves in results}) == 1
        crushed += len(results[0].crushed)
    assert crushed > 0


def floor():
    return World([(-1000, -50, 1000, 0)], up=(0, 1))


def test_rows_see_no_player_and_nothing_sees_them():
    world = floor()
    player = HERO.spawn(world, (20, 0))
    players = HERO.spawn_batch(world, [(0, 0), (20, 0), (20, 0)])
    for _ in range(20):
        players.update([1, 0, 0])
        player.update(-1)
    assert players.position.tolist() == [[40, 0], [20, 0], [20, 0]]
    assert (player.position, len(world), len(players)) == ((-20, 0), 2, 3)


def test_other_bodies_are_in_the_way_and_stay_where_they_are():
    world = floor()
    crate = world.add_body((30, 10.5), (10, 10))
    world.set_track(world.add_box((-40, 0, 20, 10)), [(-10, 5), (60, 5)], 0.7)
    players, twin = HERO.spawn_batch(world, [(0, 10), (-30, 10)]), world.copy()
    player = HERO.spawn(twin, (0, 10))
    world.update(crate, pushable=True)
    for frame in range(60):
        world.advance()
        twin.advance()
        players.update(frame > 40)
        assert players.position[0].tolist() == list(player.update(frame > 40).position)
    assert (player.position, world.bounds_of(crate)[0]) == ((18, 10), 30)


def test_inputs_broadcast_and_out_is_refilled():
    players = HERO.spawn_batch(floor(), np.zeros((3, 2), np.float32))
    moves = players.update()
    assert players.update(np.array([1, 0, -1], np.int8), [True], out=moves) is moves
    assert moves.position.tolist() == [[2, 7.5], [0, 7.5], [-2, 7.5]]
    top_down = TopDownHero(size=(4, 4), speed=2).spawn_batch(World(), [(0, 0), (9, 9)])
    assert top_down.update(y=[1, -1]).position.tolist() == [[0, 2], [9, 7]]


def test_there_may_be_no_rows():
    players = HERO.spawn_batch(floor(), [])
    players.reset([], [])
    assert (len(players), players.update(1).position.shape) == (0, (0, 2))
    assert len(pickle.loads(pickle.dumps(players))) == 0


@pytest.mark.parametrize("rows", [[0, 2], (0, -1), np.uint8([0, 2]), [True, False, True]])
def test_reset_spawns_some_rows_anew(rows):
    players = HERO.spawn_batch(floor(), [(0, 0)] * 3)
    players.update(1, True)
    players.reset(rows, [(5, -1), (7, 9)])
    assert players.position.tolist() == [[5, 0], [2, 7.5], [7, 9]]
    assert players.velocity.tolist() == [[0, 0], [2, 7.5], [0, 0]]
    assert players.on_floor.tolist() == [True, False, False]
    players.reset(rows, (1, 0))
    assert players.position[:, 0].tolist() == [1, 2, 1]


def test_a_position_may_be_an_object_of_a_level():
    level = Level.from_text("S..S\n####")
    starts = level.find("S")
    players = HERO.spawn_batch(level.world, starts)
    expected = [list(HERO.spawn(level.world.copy(), start).position) for start in starts]
    assert players.position.tolist() == expected
    players.reset([0, 1], starts[1])
    assert players.position.tolist() == [expected[1]] * 2


def last_is(value):
    return [0] * 599 + [value]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda p: p.update(last_is(1.5)), ValueError, r"run.*599.*1.5 must be from -1 to 1"),
        (lambda p: p.update(vertical=last_is(math.nan)), ValueError, "vertical.*599.*finite"),
        (lambda p: p.update(1, last_is(2)), ValueError, "jump.*599.*must be true or false"),
        (lambda p: p.update(dash="yes"), TypeError, "dash"),
        (lambda p: p.update([1, 1]), ValueError, r"run: .*each of the 600 rows, got shape \(2,\)"),
        (lambda p: p.update(np.ones((600, 1))), ValueError, r"got shape \(600, 1\)"),
        (lambda p: p.update(1, threads=0), ValueError, "threads"),
        (lambda p: p.update(1, out=floor().advance()), ValueError, "out"),
        (lambda p: p.reset([1, 600], (9, 0)), IndexError, "600 is out of range for 600"),
        (lambda p: p.reset([True], (9, 0)), ValueError, r"mask of shape \(600,\)"),
        (lambda p: p.reset([0.5], (9, 0)), TypeError, "integers or a boolean mask"),
        (lambda p: p.reset([[1]], (9, 0)), ValueError, "one axis"),
        (lambda p: p.reset([1, 2, 3], [(9, 0)] * 2), ValueError, "each of the 3 rows"),
        (lambda p: p.reset([1, 2], [(9, 0), (0, -35)]), ValueError, "positions.*1.*no room"),
        (lambda p: p.reset([1, 2], [(9, 0), (1e90, 0)]), ValueError, "size is lost"),
        (lambda p: p.reset(1, (math.inf, 0)), ValueError, "positions.*finite"),
        (lambda p: p.reset(1, [[(9, 0)]]), ValueError, r"shape \(N, 2\)"),
        (lambda p: p.position.fill(1), ValueError, "read-only"),
    ],
)
def test_an_error_changes_no_row(call, error, message):
    players = HERO.spawn_batch(floor(), [(0, 50)] * 600)
    before = pickle.dumps(players)
    with pytest.raises(error, match=message):
        call(players)
    assert pickle.dumps(players) == before


def test_a_row_that_would_go_too_far_out_changes_no_row():
    players = TopDownHero(size=(1e-6, 1e-6), speed=1e12).spawn_batch(World(), [(0, 0), (5, 5)])
    with pytest.raises(ValueError, match="size is lost"):
        players.update([1e-12, 1])
    assert players.position.tolist() == [[0, 0], [5, 5]]


def test_it_needs_a_world_that_suits_the_hero():
    with pytest.raises(ValueError, match="needs a world with up"):
        HERO.spawn_batch(World(), [(0, 0)])
    with pytest.raises(TypeError, match="spawn_batch"):
        Players()


@pytest.mark.parametrize("hero", [PLATFORMER, TOP_DOWN], ids=["platformer", "top-down"])
def test_copies_and_pickles_go_on_alike(hero):
    rng = random.Random(2)
    world = busy_room(rng, up=1)
    players = hero.spawn_batch(world, [spawned(hero, world, rng)[1] for _ in range(8)])

    def play(world, players):
        for frame in range(60):
            players.update(1, frame % 20 < 9)
            world.advance()
        return players.position.tobytes()

    play(world, players)
    saved, shallow = world.copy(), copy.copy(players)
    clones = [copy.deepcopy((world, players)), pickle.loads(pickle.dumps((world, players)))]
    expected = play(world, players)
    world.restore(saved)
    assert [play(*clone) for clone in [*clones, (world, shallow)]] == [expected] * 3


@pytest.mark.parametrize(
    "damage", [{"frames": [-1]}, {"frames": []}, {"states": {}}, {"hero": 1}, {"world": None}]
)
def test_a_damaged_pickle_is_refused(damage):
    restore, ((version, fields),) = HERO.spawn_batch(floor(), [(0, 0)]).__reduce__()
    with pytest.raises(ValueError, match="damaged"):
        restore((version, fields | damage))


def test_a_hero_takes_under_a_kilobyte_even_during_an_update():
    world, count = floor(), 5000
    world.set_track(world.add_box((0, 50, 9, 59)), [(0, 50), (99, 50)], 1)
    HERO.spawn_batch(world, [(0, 0)]).update()
    tracemalloc.start()
    try:
        players = HERO.spawn_batch(world, np.zeros((count, 2)))
        world.advance()
        players.update(1)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 1000 * count
