"""For each move, a small level that cannot be finished without it."""

import dataclasses
import math

import pytest

from swept import TopDownHero, explore
from tests.explore.rooms import BELT, ENEMY, HERO, LADDER, SPRING, WATER, assert_replays, furnished

GAP = "#.........# #.........# #.........# #S.......E# ###...##### ###xxx##### ###########"
TOWER = "###### #....# #....# #...E# #..### #..### #..### #..### #{}### ######"
LEVELS = {
    "coyote_frames": ({"coyote_frames": 4}, GAP),
    "air_jumps": ({"air_jumps": 2}, TOWER.format("S.")),
    "wall_jump": ({"wall_jump": (2, 24, 5)}, TOWER.format("S.")),
    "ladders": ({"ladders": LADDER}, TOWER.format("S.").replace(".###", "H###")),
    "springs": ({"springs": {SPRING: 90}}, TOWER.format("SB")),
    "wall_slide": ({"wall_slide": 0.5}, "#S## " + "#.## " * 4 + "#..E #.## #x## ####"),
    "crouch_size": ({"crouch_size": (12, 14)}, "####### #..#..# #S...E# #######"),
    "drop_through": ({"drop_through": True}, "### #S# #-# #E# ###"),
    "step_height": ({"step_height": 16}, "##### #..E# #S.## #####"),
    "max_slope": ({"max_slope": 45}, "###### #....# #....# #...E# #S./## ######"),
    "mask": ({"mask": 1}, "##### #SDE# #####"),
    "nudge": ({"nudge": (4, 0)}, "##E## ##.## #S..# #####"),
    "min_jump_height": ({"min_jump_height": 0}, "#xxxxxx# #......# #......# #S.v..E# ########"),
    "acceleration": ({"acceleration": None}, "#.....# #.....# #.....# #S...E# ##..### ##xx###"),
    "fall_gravity": ({"fall_gravity": 0.2}, GAP),
    "dash": ({"dash": (6, 5)}, GAP),
    "wind": ({"wind": (1, 0)}, GAP),
    "ledge_grab": ({"ledge_grab": True}, "##### #...# #...# #..E# #.### #.### #S### #####"),
    "zones": (
        {
            "zones": {
                WATER: {"gravity": 0.25, "max_fall": 1, "jump_height": 9, "air_jumps": math.inf}
            }
        },
        TOWER.format("S.").replace("..###", "ww###"),
    ),
    "fan": ({"zones": {BELT: {"wind": (0, -7)}}}, TOWER.format("Sf").replace("..###", ".f###")),
    "sense": ({"sense": ENEMY}, "##### #SnE# #####"),
}
# What the hero has in place of the move, or needs for the level to be a test of that move alone.
WITHOUT = {
    "coyote_frames": {"run_speed": 2.2},
    "wall_slide": {"jump_height": 0, "size": (16, 15.5), "gravity": 1.3},
    "crouch_size": {"size": (12, 24)},
    "step_height": {"jump_height": 0},
    "ledge_grab": {"jump_height": 36},
    "max_slope": {"jump_height": 0, "max_slope": 30},
    "nudge": {"size": (16, 14), "run_speed": 32},
    "min_jump_height": {"jump_height": 48, "min_jump_height": 48, "run_speed": 3},
    "acceleration": {"acceleration": 0.01},
}


@pytest.mark.parametrize("name", LEVELS)
def test_the_goal_is_reached_with_the_move_and_missed_without(name):
    fields, text = LEVELS[name]
    level = furnished(text.replace(" ", "\n"))
    for door in level.find("D"):
        level.world.add_box(door.box, category=8)
    if name == "nudge":
        level.world.add_boxes([(16, 32, 28, 48), (52, 32, 64, 48)])
    avoid = level.find("x") + [(48, 58, 52, 64)] * len(level.find("v"))
    weak = dataclasses.replace(HERO, **WITHOUT.get(name, {}))
    assert explore(level, weak, "S", avoid=avoid).path_to("E") is None

    strong = dataclasses.replace(weak, **fields)
    reach = explore(level, strong, "S", avoid=avoid)
    assert_replays(level, strong, reach, "E")
    length = 3 if name in ("ladders", "crouch_size", "drop_through", "ledge_grab") else 2
    assert {len(buttons) for buttons in reach.path_to("E")} == {4 if name == "dash" else length}


def test_without_repeat_jump_a_path_lets_go_between_its_jumps():
    """It makes no place reachable, so the test is that a path needs its fresh presses."""
    level = furnished("###### #....# #...E# #...## #..### #S#### ######".replace(" ", "\n"))
    hero = dataclasses.replace(HERO, jump_height=18, min_jump_height=18, run_speed=8)
    strict = dataclasses.replace(hero, repeat_jump=False)
    assert_replays(level, strict, explore(level, strict, "S"), "E")
    reach = explore(level, hero, "S")
    held = [(run, True) for run, _ in reach.path_to("E")]
    heights = [each.replay(level.world, reach.start, held)[:, 1].min() for each in (hero, strict)]
    assert heights[0] < heights[1] == reach.start[1] - 18


@pytest.mark.parametrize(
    ("weak", "fields"),
    [
        ({"wind": (-2, 0)}, {"dash": (6, 4)}),
        ({"wind": (-2, 0)}, {"wind": (-1, 0)}),
        ({"wind": (-2, 0)}, {"zones": {WATER: {"speed": 3}}}),
        ({"zones": {WATER: {"speed": 0.1, "wind": (-0.2, 0)}}}, {"acceleration": 0.0625}),
        ({"mask": ENEMY | 1}, {"sense": ENEMY}),
    ],
    ids=["dash", "wind", "zones", "acceleration", "sense"],
)
def test_a_top_down_goal_is_reached_with_the_field_and_missed_without(weak, fields):
    row = {"zones": "SwwwwE", "acceleration": "S...wE", "sense": "S.n..E"}.get(*fields, "S....E")
    level = furnished(f"########\n#{row}#\n########")
    level.world.add_box((16, 16, 32, 32), sensor=True, category=WATER if "zones" in fields else 8)
    hero = TopDownHero(size=(4, 12), speed=2, **weak)
    assert explore(level, hero, "S").path_to("E") is None
    hero = dataclasses.replace(hero, **fields)
    assert_replays(level, hero, explore(level, hero, "S"), "E")


def test_a_round_hero_passes_between_corners_that_stop_a_box():
    box = TopDownHero(size=(12, 12), speed=2)
    ball = TopDownHero(size=(0, 0), radius=6, speed=2)
    corridor = furnished("######\n#S...#\n#....#\n#....#\n#...E#\n######")
    corridor.world.add_boxes([(16, 48, 40, 52), (50, 36, 80, 38), (16, 52, 40, 80)])
    assert explore(corridor, box, "S").path_to("E") is None
    assert_replays(corridor, ball, explore(corridor, ball, "S"), "E")


def test_a_top_down_hero_finds_corridors_that_it_fits_exactly():
    level = furnished("#######\n#S....#\n#.....#\n###.###\n#E..###\n#######")
    for speed in (1, 2, 3.2):
        hero = TopDownHero(size=(16, 16), speed=speed, nudge=(4, 4) if speed > 3 else (0, 0))
        reach = explore(level, hero, "S")
        assert_replays(level, hero, reach, "E")
        assert set(reach.path_to("E")) <= {(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)}


def test_a_ledge_that_takes_every_air_jump_is_reached():
    """It is 112 up, and each of four jumps is 32. A state with a jump to spare must be kept."""
    level = furnished("\n".join(["#####", "#..E#", *["#..##"] * 6, "#S.##", "#####"]))
    hero = dataclasses.replace(HERO, air_jumps=3)
    assert_replays(level, hero, explore(level, hero, "S"), "E")
