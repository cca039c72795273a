"""For each move, a small level that cannot be finished without it."""

import dataclasses

import pytest

from swept import TopDownHero, explore
from tests.checking.rooms import HERO, LADDER, SPRING, assert_replays, furnished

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
}
# What the hero has in place of the move, or needs for the level to be a test of that move alone.
WITHOUT = {
    "coyote_frames": {"run_speed": 2.2},
    "wall_slide": {"jump_height": 0, "size": (16, 15.5), "gravity": 1.3},
    "crouch_size": {"size": (12, 24)},
    "step_height": {"jump_height": 0},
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
    uses_vertical = name in ("ladders", "crouch_size", "drop_through")
    assert {len(buttons) for buttons in reach.path_to("E")} == {3 if uses_vertical else 2}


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
