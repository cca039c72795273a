"""Rules that hold for every hero, each tried on seeded rooms and inputs over many frames."""

import copy
import dataclasses
import gc
import itertools
import math
import pickle

import numpy as np
import pytest

from swept import Hero, Level, TopDownHero, World, explore
from tests.explore.rooms import BELT, ENEMY, EVERY_ABILITY, HERO, ICE, LADDER, SPRING, WATER

FLOOR = (-1e4, -16, 1e4, 0)
MOVES = {
    "plain": {},
    "acceleration": {"acceleration": 0.25, "coyote_frames": 4, "buffer_frames": 4},
    "air_jumps": {"air_jumps": 2, "min_jump_height": 8, "repeat_jump": False},
    "walls": {"wall_slide": 1.5, "wall_jump": (2, 24, 6), "coyote_frames": 3},
    "crouch": {"crouch_size": (12, 8), "drop_through": True},
    "ladders": {"ladders": LADDER, "climb_speed": 1.25, "nudge": (2, 0)},
    "springs": {"springs": {SPRING: 45}, "fall_gravity": 1.5},
    "dash": {"dash": (5, 4)},
    "ledge_grab": {"ledge_grab": True},
    "zones": {"zones": EVERY_ABILITY["zones"], "sense": ENEMY},
    "all": EVERY_ABILITY,
}
# With round numbers a hero stops exactly at an edge, where a rounding decides what happens.
UNEVEN = {"run_speed": 2.0371, "jump_height": 33.217, "gravity": 0.9317, "max_fall": 6.0713}


@pytest.fixture
def scale(scale):
    """Each of these runs plays thousands of frames already."""
    return min(scale, 12)


def hero(**fields):
    return dataclasses.replace(HERO, **fields)


def random_room(rng, jitter=0.0):
    """A closed room with y up, with every kind of shape that a hero knows. Gives it and a start.

    With `jitter`, no two shapes line up, so that no outcome hangs on a rounding.
    """
    world = World(up=(0, 1))
    world.add_boxes(
        [(-99, -99, 291, 0), (-99, 128, 291, 230), (-99, 0, 0, 128), (192, 0, 291, 128)]
    )
    options = {
        "#": {},
        "-": {"one_way": (0, 1)},
        "H": {"sensor": True, "category": LADDER},
        "B": {"sensor": True, "category": SPRING},
        "b": {"category": SPRING},
        "~": {"sensor": True, "category": WATER},
        "_": {"category": ICE},
        ">": {"category": BELT},
        "x": {"category": ENEMY},
    }
    marks = rng.choice([*"###--HHHBb~~_>x/"], 22)
    for mark, cell in zip(
        marks, rng.choice(np.setdiff1d(range(60), (0, 12)), 22, replace=False), strict=True
    ):
        x, y = np.array([cell % 12, cell // 12]) * 16 + rng.uniform(0, jitter, 2)
        if mark == "/":
            world.add_polygon([(x, y), (x + 20, y), (x + 20, y + 11)])
        else:
            width, height = np.add((16, 32 if mark in "H~" else 16), rng.uniform(0, jitter, 2))
            world.add_box((x, y, x + width, y + height), **options[mark])
    return world, (2 - rng.uniform(0, jitter) / 2, 0)


def mashing(rng, frames):
    """Random inputs, each held for a while."""
    held = [
        (
            int(rng.integers(-1, 2)),
            rng.random() < 0.5,
            int(rng.choice([0, 0, 1, -1])),
            rng.random() < 0.2,
        )
        for _ in range(frames)
    ]
    return [buttons for buttons in held for _ in range(rng.integers(1, 14))][:frames]


def watch(player, buttons):
    move = player.update(*buttons)
    members = ("velocity", "state", "facing", "touching", "entered", "left", "crushed", "hero")
    return move, *(getattr(player, name) for name in members)


def is_on_a_corner(world, player):
    """Whether it has walked back to the very edge of a floor, where a rounding decides."""
    left, feet, right, _ = world.bounds_of(player.id)
    floors = world.query((left - 1, feet - 1e-6, right + 1, feet), ignore=player.id)
    edges = (world.bounds_of(floor) for floor in floors)
    return any(
        min(abs(left - x1), abs(right - x0)) + abs(top - feet) < 1e-6 for x0, _, x1, top in edges
    )


def is_level_with_a_ceiling(world, player):
    """Whether its top just reaches a shape's underside, which is another such tie."""
    left, _, right, top = world.bounds_of(player.id)
    above = world.query((left, top, right, top + 1e-3), ignore=player.id)
    return any(abs(world.bounds_of(shape)[1] - top) < 1e-3 for shape in above)


@pytest.mark.parametrize("name", MOVES)
def test_a_scene_that_moves_steadily_plays_as_it_does_at_rest(name, scale):
    rng, rooms, frames, ties = np.random.default_rng(list(name.encode())), 6 * scale, 0, 0
    for _ in range(rooms):
        still, start = random_room(rng, jitter=0.9)
        moving, velocity = still.copy(), rng.uniform(-9, 9, 2)
        shapes = moving.ids()
        players = [hero(**MOVES[name] | UNEVEN).spawn(world, start) for world in (still, moving)]
        for frame, buttons in enumerate([(0,), *mashing(rng, 250)], 1):
            moving.move_together(shapes, velocity)
            at_rest, carried = (player.update(*buttons).position for player in players)
            is_alike = math.dist(np.subtract(carried, frame * velocity), at_rest) < 1e-6
            if is_alike and is_on_a_corner(still, players[0]):
                break
            # Feet that are level with a ladder's top overlap it or not by a rounding.
            differences = {*players[0].touching} ^ {*players[1].touching}
            if not (is_alike and differences <= {*still.ids(mask=LADDER)}):
                assert is_level_with_a_ceiling(still, players[0])
                ties += 1
                break
            assert players[0].state == players[1].state
            frames += 1
    assert frames > 0.8 * 250 * rooms
    assert ties <= 0.02 * rooms


def flickers(states):
    """Whether it goes back and forth between states that each last for a frame or two."""
    runs = [(state, len(list(group))) for state, group in itertools.groupby(states)][:-1]
    return any(
        max(length for _, length in window) <= 2 and len({state for state, _ in window}) == 2
        for window in zip(*(runs[i:] for i in range(5)), strict=False)
    )


@pytest.mark.parametrize("name", MOVES)
@pytest.mark.parametrize("form", [{}, {"size": (4, 10), "radius": 4}], ids=["box", "round"])
def test_no_steady_input_makes_the_state_flicker(name, form, scale):
    rng, fields = np.random.default_rng(list(name.encode())), MOVES[name] | form
    if form and "crouch_size" in fields:
        fields["crouch_size"] = (4, 2)
    for room in range(4 * scale):
        world, start = random_room(rng, jitter=room % 2 * 3)
        # A jump that repeats under a low ceiling really does come and go.
        player = hero(**fields | {"repeat_jump": False}).spawn(world, np.add(start, 4 * bool(form)))
        for buttons in list(dict.fromkeys(mashing(rng, 400)))[:30]:
            states, bounces = [], False
            for _ in range(40):
                player.update(*buttons)
                states.append(player.state)
                bounces |= any(world.shape(i).category == SPRING for i in player.touching)
            assert bounces or not flickers(states), f"{buttons}: {states}"


def test_a_velocity_that_is_set_is_used_in_the_next_frame(scale):
    rng = np.random.default_rng(1)
    for name in list(MOVES) * scale:
        world = World(up=(0, 1))
        world.add_box((-1e5, -1e5, 1e5, 1e5), sensor=True, category=LADDER)
        fields = MOVES[name] | {
            "acceleration": None,
            "air_acceleration": None,
            "fall_gravity": None,
        }
        player = hero(**fields).spawn(world, (0, 0))
        for run, _, vertical, dash in mashing(rng, 200):
            player.update(run, False, vertical, dash)
            x, y = rng.uniform(-20, 20, 2)
            for _ in range(3):
                before, player.velocity = player.position, (x, y)
                moved = np.subtract(player.update(run, False, vertical, dash).position, before)
                expected = (x, max(y - HERO.gravity, min(y, -HERO.max_fall)))
                assert moved.tolist() == pytest.approx(expected, abs=1e-5)


def peak(world, fields, inputs, throw=0):
    player = hero(**fields).spawn(world.copy(), (0, 0))
    player.velocity = (0, throw)
    return max(player.update(*buttons).position[1] for buttons in inputs)


def test_no_jump_or_spring_weakens_a_throw(scale):
    rng = np.random.default_rng(2)
    fields = {"air_jumps": 3, "wall_jump": (0, 20, 1), "springs": {SPRING: 25}, "buffer_frames": 3}
    for _ in range(60 * scale):
        throw = rng.uniform(6, 20)
        plain = peak(World([FLOOR], up=(0, 1)), {}, [(0,)] * 30, throw)
        world = World([FLOOR], up=(0, 1))
        for y in rng.uniform(15, plain, rng.integers(3)):
            world.add_box((0, y, 9, y + 3), sensor=True, category=SPRING)
        if rng.random() < 0.5:
            world.add_box((12, 0, 20, 999))
        presses = [(0, rng.random() < 0.3) for _ in range(30)]
        assert peak(world, fields, presses, throw) >= plain - 1e-9


def test_a_spring_that_is_met_in_a_jump_throws_from_there():
    world = World([FLOOR], up=(0, 1))
    world.add_box((0, 36, 9, 37), sensor=True, category=SPRING)
    assert peak(world, {"springs": {SPRING: 32}}, [(0, True)] * 20) == 24 + 32


@pytest.mark.parametrize("frames", [0, 1, 4])
@pytest.mark.parametrize("place", ["wall", "ladder", "ledge", "shove"])
def test_coyote_time_serves_every_jump(place, frames):
    def jumps_after(wait):
        world = World(up=(0, 1))
        fields = {"coyote_frames": frames}
        if place == "wall":
            world.add_box((12, -500, 20, 500))
            fields["wall_jump"] = (2, 20, 3)
        elif place == "ladder":
            world.add_box((11, -500, 20, 500), sensor=True, category=LADDER)
            fields["ladders"] = LADDER
        elif place == "ledge":
            world.add_box((12, -500, 20, 13.5))
            fields["ledge_grab"] = True
        else:
            world.add_box((11, -9, 50, 0))
        player = hero(**fields).spawn(world, (0, 0))
        player.update(*{"ladder": (0, False, 1), "shove": (0,)}.get(place, (1,)))
        assert player.state == {"wall": "wall", "ladder": "climb", "ledge": "hang"}.get(
            place, "idle"
        )
        if place == "shove":
            world.move_together(world.add_box((12, 1, 20, 9)), (-3, 0))
        else:
            player.update(-1)
        for _ in range(wait):
            player.update()
        return player.update(0, True).next_delta[1] > 0

    assert [jumps_after(wait) for wait in range(6)] == [wait < frames for wait in range(6)]


def test_an_early_press_jumps_at_the_first_wall_ledge_or_floor(scale):
    rng = np.random.default_rng(5)
    for fields in (
        [{"wall_jump": (2, 20, 3)}, {"ledge_grab": True}, {"repeat_jump": False}] * 20 * scale
    ):
        frames, gap = int(rng.integers(6)), rng.uniform(12.5, 13.9)
        fall = 20 if "repeat_jump" in fields else 400
        wall = (12 + gap, -500, 99, 40 if "wall_jump" in fields else -18)
        world = World([wall, (-99, -516, 99, -fall)], up=(0, 1))
        player = hero(buffer_frames=frames, **fields).spawn(world, (0, 0))
        awaited = "wall" if "wall_jump" in fields else "hang" if "ledge_grab" in fields else "run"
        saved = world.copy()
        arrival = [(player.update(1), player.state)[1] for _ in range(40)].index(awaited) + 1
        for early in range(min(arrival, 7)):
            world.restore(saved)
            for frame in range(arrival + 1):
                player.update(1, frame >= arrival - early)
            assert (player.state == "jump") == (early <= frames)


def test_a_ladder_passes_a_floor_only_if_it_goes_on_below(scale):
    rng = np.random.default_rng(6)
    for _ in range(80 * scale):
        thickness, speed = rng.choice([1, 4, 16]), rng.uniform(0.5, 9)
        world = World([(-99, -216, 99, -200)], up=(0, 1))
        world.add_box((-50, -thickness, 50, 0), one_way=(0, 1))
        world.add_box((0, 0, 16, 64), sensor=True, category=LADDER)
        gap = rng.choice([-thickness / 2, 0, 12, 15, 40])
        world.add_box((0, -200, 16, -thickness - gap), sensor=True, category=LADDER)
        player = hero(ladders=LADDER, climb_speed=speed).spawn(world, (2, rng.uniform(10, 40)))
        states = [(player.update(0, False, -1), player.state)[1] for _ in range(500)]
        assert player.position[1] == (-200 if gap < HERO.size[1] else 0)
        assert [state for state, _ in itertools.groupby(states)] == ["climb", "idle"]
        for _ in range(600):
            player.update(0, False, 1)
        assert player.position[1] == pytest.approx(64)


@pytest.mark.parametrize("x", [-4, -3, -0.5, 2, 6.5, 7.5])
def test_nudge_helps_it_into_a_hatch_from_above(x):
    world = World([FLOOR, (-99, 48, 0, 64), (16, 48, 99, 64)], up=(0, 1))
    world.add_box((0, 0, 16, 64), sensor=True, category=LADDER)
    world.add_box((0, 60, 16, 64), one_way=(0, 1))
    player = hero(ladders=LADDER, nudge=(3, 0)).spawn(world, (x, 64))
    for _ in range(10):
        player.update(0, False, -1)
    assert player.position == ((min(max(x, 0), 4), 44) if -3 <= x <= 7 else (x, 64))


@pytest.mark.parametrize("up", [(0, 1), (0, -1), (1, 0), (-1, 0)])
@pytest.mark.parametrize("kind", ["body", "platform"])
def test_a_top_down_hero_rides_nothing(up, kind, scale):
    rng = np.random.default_rng(7)
    for side in [(0, 12), (0, -12), (12, 0), (-12, 0)] * scale:
        world = World(up=up)
        player = TopDownHero(size=(12, 12), speed=2).spawn(world, (0, 0))
        box = (*side, *np.add(side, 12))
        other = world.add_body(side, (12, 12)) if kind == "body" else world.add_box(box)
        for step in rng.uniform(-1, 1, 30):
            world.move_together(other, (0, step) if side[0] else (step, 0))
            assert player.update().position == (0, 0)


def busy_game(rng):
    world, start = random_room(rng)
    movers = [world.add_box((60, 84, 90, 88)), world.add_body((100, 100), (8, 8), category=ENEMY)]
    players = [hero(**EVERY_ABILITY).spawn(world, start), HERO.spawn(world, (150, 112))]
    return world, movers, players


def play_busily(world, movers, players, script):
    seen = []
    for frame, buttons in script:
        if frame % 50 == 25:
            players[0].hero = hero(**EVERY_ABILITY, run_speed=2 + frame % 3)
        seen += [watch(players[0], buttons), watch(players[1], (-buttons[0], buttons[3]))]
        # The shapes move last, so that what they did to the players is saved too.
        world.move_together(movers, [(math.sin(frame / 9), -math.sin(frame / 20)), (1, -2)])
    return seen


def test_the_world_alone_holds_all_that_rollback_needs(scale):
    rng = np.random.default_rng(8)
    for _ in range(3 * scale):
        game = world, _, _ = busy_game(rng)
        script = list(enumerate(mashing(rng, 300)))
        for first in range(0, 300, 20):
            part, saved = script[first : first + 20], world.copy()
            twins = copy.deepcopy(game), pickle.loads(pickle.dumps(game))
            assert len({pickle.dumps(each) for each in (world, saved, twins[0][0])}) == 1
            assert twins[1][0].__reduce__()[1] == world.__reduce__()[1]
            predicted = play_busily(*game, part)
            assert [play_busily(*twin, part) for twin in twins] == [predicted] * 2
            world.restore(pickle.loads(pickle.dumps(saved)) if first % 40 else saved)
            assert play_busily(*game, part) == predicted
            world._validate()


@pytest.mark.parametrize("successor", ["crate", "player"])
def test_a_player_whose_body_is_gone_raises_though_its_id_is_in_use(successor):
    world = World([FLOOR], up=(0, 1))
    before = world.copy()
    player = HERO.spawn(world, (0, 0))
    during = world.copy()
    world.restore(before)
    taken = (
        world.add_body((50, 0), (9, 9)) if successor == "crate" else HERO.spawn(world, (50, 0)).id
    )
    assert taken == player.id
    for name in ("position", "velocity", "state", "hero", "touching", "crushed", "facing"):
        with pytest.raises(ValueError, match="no longer in its world"):
            getattr(player, name)
    with pytest.raises(ValueError, match="no longer in its world"):
        player.update()
    assert repr(player) == f"<Player {taken}: removed>"
    world.restore(during)
    assert player.update(1).position == (2, 0)


def test_the_search_leaves_out_a_player_that_no_object_refers_to():
    level = Level.from_text("######\n#S..E#\n######")
    HERO.spawn(level.world, (40, 18))
    gc.collect()
    for twin in (level, pickle.loads(pickle.dumps(level)), copy.deepcopy(level)):
        assert explore(twin, HERO, "S").path_to("E")


def test_spawn_finds_the_room_that_the_search_does_or_raises(scale):
    rng, outcomes = np.random.default_rng(9), set()
    still = Hero(size=(12, 14), run_speed=40, jump_height=0, gravity=40)
    for _ in range(3 * scale):
        world, _ = random_room(rng)
        for place in rng.uniform((-60, -60), (180, 110), (25, 2)):
            game = world.copy()
            try:
                start = explore(world, still, place).start
            except ValueError:
                with pytest.raises(ValueError, match="no room nearby"):
                    still.spawn(game, place)
                assert len(game) == len(world)
                outcomes.add("refused")
            else:
                assert still.spawn(game, place).position == start
                outcomes.add("kept" if start == tuple(place) else "moved")
    assert outcomes == {"refused", "kept", "moved"}


@pytest.mark.parametrize("count", [2, 3, 6])
def test_heroes_that_are_spawned_on_one_spot_get_free(count):
    level = Level.from_text("############\n#S.........#\n############")
    players = [HERO.spawn(level.world, level.find("S")[0]) for _ in range(count)]
    for _ in range(120):
        for player in players:
            player.update(1)
    assert sorted(player.position[0] for player in players) == pytest.approx(
        [164 - 12 * place for place in reversed(range(count))]
    )
