"""Exits, links, walls, traps, true shapes, near misses and the user's own controller."""

import dataclasses
import math
import pickle
import traceback

import numpy as np
import pandas as pd
import pytest

from swept import Hero, Level, TopDownHero, Trap, explore, load_level
from tests.explore.rooms import (
    EVERY_MOVE,
    HERO,
    assert_replays,
    explored,
    furnished,
    played,
    playground,
)
from tests.levels import maps

PITS = """
    ################
    #..............#
    #..............#
    #S............E#
    ###.###.###.####
    ###.###.###.####
    ###.#######.####
    ###.#######.####
    ###.#######x####
    ################
"""


def test_nothing_behind_an_exit_is_reached_or_leaks():
    text = "#######\n#S.E.c.\n#######"
    _, reach = explored(text)
    assert (reach.missed("c"), len(reach.leaks)) == ([], 1)
    level, reach = explored(text, exits="E")
    assert (reach.missed(["c", "E"]), reach.leaks) == (level.find("c"), [])
    fast = dataclasses.replace(HERO, size=(2, 14), run_speed=9)
    assert explored(text, fast, exits=(60, 0, 60.5, 48))[1].missed("c") != []


def test_a_link_can_put_the_hero_at_its_other_end():
    text = "###########\n#S.a.c#b.E#\n###########"
    assert explored(text)[1].path_to("E") is None
    assert explored(text, links=[("b", "a")])[1].path_to("E") is None
    level, reach = explored(text, links=[("a", "b")])
    assert reach.missed(["c", "E"]) == []
    inputs, trail = reach.path_to("E"), reach.trail("E").tolist()
    warp = trail.index([114, 18])
    assert played(level, HERO, reach.start, inputs[:warp])[-1] == (38, 18)
    assert played(level, HERO, trail[warp], inputs[warp:]) == [*map(tuple, trail[warp:])]


def test_walls_keep_the_hero_in_but_give_it_nothing_to_climb():
    text = "c.......\n" + "........\n" * 5 + "..S....E\n########"
    assert {leak.side for leak in explored(text)[1].leaks} == {"left", "right"}
    climber = dataclasses.replace(HERO, wall_jump=(1, 30, 2))
    level, reach = explored(text, climber, walls=("left", "right"))
    assert (reach.leaks, reach.missed(["c", "E"])) == ([], level.find("c"))
    assert (reach.positions[:, 0].min(), reach.positions[:, 0].max()) == (0, 116)
    assert_replays(level, climber, reach, "E")
    assert explored(".S....E\n.......", walls="bottom")[1].missed("E") == []


def test_a_path_leans_on_a_wall_only_if_it_must():
    steady = dataclasses.replace(HERO, run_speed=5, acceleration=0.25)
    level, reach = explored("c....\n.....\n...S.\n#####", steady, walls=["left", "right"])
    for x in range(0, 80, 4):
        assert_replays(level, steady, reach, (x, 10, x + 4, 14))


def test_a_path_never_pushes_a_crate():
    level = Level.from_text("########\n#......#\n#......#\n#S....E#\n########")
    level.world.add_body((50, 48), (16, 16), pushable=True)
    assert_replays(level, HERO, explore(level, HERO, "S"), "E")


def test_only_the_pit_with_no_way_out_is_a_trap():
    level, reach = explored(PITS, avoid="x")
    (trap,) = reach.traps("E")
    assert trap.box == (48, 98, 64, 144)
    assert played(level, HERO, reach.start, trap.inputs)[-1] == trap.position
    assert (reach.path_to(trap), tuple(reach.trail(trap)[-1])) == (trap.inputs, trap.position)
    assert explore(level, HERO, trap.position).path_to("E") is None
    assert len(explored(PITS)[1].traps("E")) == 2
    assert explored(PITS, avoid="x", links=[((48, 130, 64, 144), "S")])[1].traps("E") == []
    assert explored(PITS, exits=[(48, 130, 64, 144), "x"])[1].traps("E") == []
    climber = dataclasses.replace(HERO, wall_jump=(2, 24, 2))
    assert explored(PITS, climber)[1].traps("E") == []


def test_a_trap_with_several_ways_in_is_one_and_a_leak_is_none():
    text = PITS.replace("###.#######x####", "###.........####")
    slow = dataclasses.replace(HERO, acceleration=0.25)
    for hero in HERO, slow:
        level, reach = explored(text, hero)
        (trap,) = reach.traps("E")
        assert (trap.box[0], trap.box[2]) == (48, 192)
        assert explore(level, hero, trap.position).path_to("E") is None
    assert explored(text.replace("###.........####", "............####"))[1].traps("E") == []


def test_a_one_way_door_traps_a_top_down_hero():
    level = furnished("########\n#E.S...#\n#......#\n########")
    hero = TopDownHero(size=(10, 10), speed=2)
    assert explore(level, hero, "S").traps("E") == []
    level.world.add_segment((80, 16, 80, 48), one_way=(1, 0))
    (trap,) = explore(level, hero, "S").traps("E")
    assert trap.box == (80, 16, 112, 48)


def test_a_pickled_reach_keeps_its_hazards_links_and_world():
    level, reach = explored(PITS, avoid="x")
    traps = reach.traps("E")
    level.world.remove(level.world.ids())
    twin = pickle.loads(pickle.dumps(reach))
    assert twin.traps("E") == reach.traps("E") == traps
    assert pickle.loads(pickle.dumps(traps)) == traps
    assert isinstance(traps[0], Trap)
    assert twin.table("E") == reach.table("E")


def shaped_level(tmp_path, shapes, things=""):
    """A corridor of 32 px cells whose middle cell has these collision shapes."""
    tile = f'<tile id="1" type="spikes"><objectgroup>{shapes}</objectgroup></tile>'
    (tmp_path / "a.tmx").write_text(
        '<map orientation="orthogonal" width="5" height="3" tilewidth="32" tileheight="32">'
        f'<tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="2">{tile}'
        '</tileset><layer name="cells" width="5" height="3"><data encoding="csv">'
        f"1,1,1,1,1,1,0,2,0,1,1,1,1,1,1</data></layer>{maps.object_layer(things)}</map>"
    )
    return load_level(tmp_path / "a.tmx", solid=[{"tile_id": 0}, "floor"], strict=False)


FAR_END = (120, 32, 128, 64)


def test_a_hazard_kills_by_its_collision_shapes(tmp_path):
    level = shaped_level(tmp_path, '<object x="0" y="0" width="32" height="6"/>')
    for avoid in "spikes", level.find("spikes"):
        assert explore(level, HERO, (40, 50), avoid=avoid).missed([FAR_END]) == []
    tall = dataclasses.replace(HERO, size=(12, 27))
    assert explore(level, tall, (40, 37), avoid="spikes").missed([FAR_END]) != []


def test_a_selector_picks_one_of_a_tiles_shapes_to_avoid(tmp_path):
    level = shaped_level(
        tmp_path,
        '<object type="thorn" x="0" y="0" width="32" height="4"/>'
        '<object type="floor" x="0" y="28" width="32" height="4"/>',
    )
    stepper = dataclasses.replace(HERO, step_height=4)
    assert explore(level, stepper, (40, 50), avoid="thorn").missed([FAR_END]) == []
    assert explore(level, stepper, (40, 50), avoid="floor").missed([FAR_END]) != []


@pytest.mark.parametrize(
    ("form", "distance"),
    [
        ('x="100" y="32"><polygon points="0,0 60,0 60,60"/>', 0),
        ('x="120" y="20"><polygon points="0,0 40,0 40,40"/>', 22 / math.sqrt(2)),
        ('x="122" y="22" width="30" height="30"><ellipse/>', math.hypot(9, 13) - 15),
    ],
)
def test_a_goal_is_touched_by_its_outline_and_not_its_bounds(tmp_path, form, distance):
    level = shaped_level(tmp_path, "", f'<object name="exit" {form}</object>')
    walker = dataclasses.replace(HERO, jump_height=0)
    reach = explore(level, walker, (40, 50))
    assert reach.missed([level.find("exit")[0].box]) == []
    assert (reach.path_to("exit") is None) == (distance > 0)
    assert reach.closest("exit")[0] == pytest.approx(distance)


def test_a_solid_ramp_kills_on_contact_with_its_slope_alone():
    level = Level.from_text("#######\n#.....#\n#S./.E#\n#######")
    flat = dataclasses.replace(HERO, jump_height=0)
    reach = explore(level, flat, "S", avoid="/")
    assert reach.positions[:, 0].max() == 34
    # Its corner passes through the empty half of the ramp's cell.
    assert explore(level, HERO, "S", avoid="/").missed([(49, 33, 50, 34)]) == []


def test_closest_and_table_say_by_how_much():
    level, reach = explored("#######\n#..c..#\n" + "#.....#\n" * 3 + "#S...c#\n#######")
    high, low = level.find("c")
    distance, (x, y) = reach.closest(high)
    assert (distance, y) == (18, 50)
    assert 36 <= x <= 64
    assert reach.closest(low) == reach.closest("c") == (0, tuple(reach.trail(low)[-1]))
    assert reach.trail(high) is None
    assert reach.closest((0, 0, 10, 42))[0] == 10
    table = pd.DataFrame(reach.table("c"))
    assert table[["name", "x", "y", "reached"]].values.tolist() == [
        ["c", 48, 16, False],
        ["c", 80, 80, True],
    ]
    assert (table.missed_by[0], table.frames[1]) == (18, len(reach.path_to(low)))
    assert reach.positions.shape[1] == 2
    with pytest.raises(ValueError, match="read-only"):
        reach.positions[0] = 0


class Burglar:
    """It walks by cells, and needs the key to pass the door. A state is (x, y, has_key)."""

    size, inputs = (16, 16), ("north", "south", "west", "east")

    def __init__(self, level):
        self.cells = {item.box[:2]: item.name or "#" for item in level.find({})}

    def start(self, position):
        return (*position, False)

    def step(self, state, way):
        x, y, has_key = state
        dx, dy = {"north": (0, -16), "south": (0, 16), "west": (-16, 0), "east": (16, 0)}[way]
        cell = self.cells.get((x + dx, y + dy))
        if cell == "#" or (cell == "D" and not has_key) or (cell == "v" and way != "south"):
            return state
        return None if cell == "x" else (x + dx, y + dy, has_key or cell == "k")

    def box(self, state):
        return state[0], state[1], state[0] + 16, state[1] + 16


VAULT = "#####\n#k.S#\n###v#\n#ED.#\n#####"


def test_a_controller_carries_keys_in_its_state_and_can_be_trapped_without_them():
    level = Level.from_text(VAULT)
    reach = explore(level, Burglar(level), "S")
    assert reach.path_to("E") == ["west"] * 2 + ["east"] * 2 + ["south"] * 2 + ["west"] * 2
    assert reach.traps("E") == [Trap((48, 48), (48, 48, 64, 64), ["south", "south"])]
    assert pickle.loads(pickle.dumps(reach)).traps("E") == reach.traps("E")
    level = Level.from_text(VAULT.replace("D.#", "D.x"))
    assert explore(level, Burglar(level), "S").traps("E") == []


def test_a_controller_leaks_unless_the_side_is_a_wall():
    level = Level.from_text("#.#\n#S.\n###")
    assert [leak.side for leak in explore(level, Burglar(level), "S").leaks] == ["top", "right"]
    assert explore(level, Burglar(level), "S", walls=["top", "right"]).leaks == []


class Ageing(Burglar):
    def start(self, position):
        return (*position, False, 0)

    def step(self, state, way):
        return (*super().step(state[:3], way), state[3] + 1)


def test_a_key_merges_states_and_max_states_says_when_one_is_needed():
    level = Level.from_text(VAULT)
    with pytest.raises(RuntimeError, match=r"max_states=500; .*key\(state\)"):
        explore(level, Ageing(level), "S", max_states=500)
    keyed = Ageing(level)
    keyed.key = lambda state: state[:3]
    assert len(explore(level, keyed, "S").path_to("E")) == 8
    with pytest.raises(RuntimeError, match=r"max_states=50; .*pixels per frame"):
        explored(PITS, max_states=50)


@pytest.mark.parametrize("method", ["start", "step", "box", "key"])
@pytest.mark.parametrize("error", [ZeroDivisionError, StopIteration, KeyboardInterrupt])
def test_an_exception_in_a_controller_comes_with_its_traceback(method, error):
    def faulty(*_):
        raise error("mine")

    level = Level.from_text(VAULT)
    burglar = Burglar(level)
    setattr(burglar, method, faulty)
    with pytest.raises(error, match="mine") as caught:
        explore(level, burglar, "S")
    assert traceback.extract_tb(caught.value.__traceback__)[-1].name == "faulty"


@pytest.mark.parametrize(
    ("member", "value", "error", "message"),
    [
        ("step", None, TypeError, r"lacks step\(\)"),
        ("size", 16, ValueError, "controller's size"),
        ("inputs", [], ValueError, "at least one"),
        ("inputs", 4, TypeError, "inputs must be a list"),
        ("inputs", range(70_000), ValueError, "70000 inputs"),
        ("start", lambda position: None, ValueError, "dies at once"),
        ("start", list, TypeError, "unhashable"),
        ("box", lambda state: state[:2], ValueError, r"box\(state\)"),
        ("box", lambda state: (0, 0, math.nan, 1), ValueError, r"box\(state\)"),
    ],
)
def test_a_faulty_controller_is_explained(member, value, error, message):
    level = Level.from_text(VAULT)
    burglar = Burglar(level)
    setattr(burglar, member, value)
    with pytest.raises(error, match=message):
        explore(level, burglar, "S")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"exits": "door"}, ValueError, "exits: 'door' matches nothing"),
        ({"links": ("S", "E")}, TypeError, r"\(from, to\) pairs"),
        ({"links": [("S", "door")]}, ValueError, "links: 'door' matches nothing"),
        ({"links": [("S", (84, 125))]}, ValueError, "links: .* inside solid"),
        ({"walls": ["up"]}, ValueError, "walls takes any of"),
        ({"max_states": 0}, ValueError, "max_states"),
        ({"max_states": "many"}, TypeError, "max_states"),
    ],
)
def test_a_bad_option_is_named(options, error, message):
    with pytest.raises(error, match=message):
        explored(PITS, **options)


@pytest.mark.parametrize("jump_height", [0, 32])
def test_a_hero_with_next_to_no_gravity_is_sent_to_top_down_hero(jump_height):
    with pytest.raises(ValueError, match="TopDownHero"):
        explored(PITS, Hero(size=(12, 14), run_speed=2, jump_height=jump_height, gravity=1e-9))


def test_paths_to_anywhere_replay_for_heroes_of_any_form_among_slopes_and_bodies(scale):
    rng = np.random.default_rng(1)
    for number in range(min(6 * scale, 120)):
        cells = rng.choice([*".#-/\\HB"], (4, 6), p=(0.66, 0.12, 0.05, 0.05, 0.05, 0.04, 0.03))
        cells = np.pad(cells, 1, constant_values="#")
        cells[1:3, 1:3] = [".", "."], ["S", "."]
        level = furnished("\n".join(map("".join, cells)))
        level.world.add_body((80, 44), (10, 10), pushable=number % 2)
        level.world.add_circle((60, 70), 7)
        fields = {name: value for name, value in EVERY_MOVE.items() if rng.random() < 0.6}
        if number % 3 == 1:
            fields |= {"size": (0, 3), "radius": 5, "crouch_size": (0, 0)}
        hero = dataclasses.replace(HERO, **fields)
        if number % 6 == 5:
            hero = TopDownHero(size=(4, 4), radius=3, speed=2.3, nudge=(2, 2))
        reach = explore(level, hero, "S")
        assert reach.leaks == []
        for state in rng.integers(0, len(reach.positions), 150):
            trail = reach.positions[reach._states.ancestry(state)]
            path = played(level, hero, reach.start, reach._inputs_to(state))
            assert np.array(path).tobytes() == trail.tobytes()


def test_a_call_always_finds_the_same_paths():
    level, hero = playground(), dataclasses.replace(HERO, wall_jump=(2, 24, 6), ladders=2)
    assert np.array_equal(*(explore(level, hero, "S").positions for _ in range(2)))


HALL = "\n".join(["#" * 12, *["#" + "." * 10 + "#"] * 7, "#S" + "." * 9 + "#", "#" * 12])


def test_an_air_jump_out_of_open_air_stops_at_the_ceiling():
    level = Level.from_text(HALL)
    hero = Hero(size=(12, 14), run_speed=2, jump_height=104, gravity=2, air_jumps=1)
    assert explore(level, hero, "S").positions[:, 1].min() == 16


@pytest.mark.parametrize(("air_jumps", "acceleration", "width"), [(3, None, 6), (2, 1, 5)])
def test_a_state_with_air_jumps_left_is_not_merged_with_one_that_has_spent_them(
    air_jumps, acceleration, width
):
    """The spikes take every air jump to cross, and runs that jump too soon get everywhere first."""
    air = "#" + "." * (width + 2) + "#"
    level = Level.from_text(["#" * len(air), air, air, f"#S{'.' * width}E#", f"##{'x' * width}##"])
    hero = dataclasses.replace(
        HERO, jump_height=20, max_fall=None, air_jumps=air_jumps, acceleration=acceleration
    )
    assert_replays(level, hero, explore(level, hero, "S", avoid="x"), "E")
    weaker = dataclasses.replace(hero, air_jumps=air_jumps - 1)
    assert explore(level, weaker, "S", avoid="x").path_to("E") is None


def test_a_mark_is_touched_however_little_of_it_is_within_reach():
    hero = Hero(size=(12, 14), run_speed=2, jump_height=200, gravity=2)
    reach = explore(Level.from_text(HALL), hero, "S")

    def marks(inset):
        low, right, floor = 16 + inset, 176 - inset, 144 - inset
        return [(0, 60, low, 70), (right, 60, 190, 70), (60, 0, 70, low), (60, floor, 70, 150)]

    assert reach.missed(marks(1e-9)) == []
    assert reach.missed(marks(0)) == marks(0)
