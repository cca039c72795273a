"""What the search reaches, misses and reports as a leak."""

import dataclasses
import io
import os
import pickle
import signal
import sys

import numpy as np
import pygame
import pytest

from swept import Hero, Level, LevelError, Reach, explore
from swept._explore import _progress
from tests.explore import games
from tests.explore.rooms import HERO, assert_proved, explored, overlap

HIGH_COIN = """
    #######
    #..c..#
    #.....#
    #.....#
    #.....#
    #S...c#
    #######
"""
PIT = """
    ###########
    #.........#
    #.........#
    #S.......E#
    ###xx######
    ###########
"""


def test_a_coin_just_too_high_is_missed_until_the_level_is_mended():
    # The coin's underside is 50 above the head of the standing hero.
    level, reach = explored(HIGH_COIN, dataclasses.replace(HERO, jump_height=50))
    high, low = level.find("c")
    assert reach.missed([high, low]) == reach.missed("c") == [high]
    assert reach.path_to(high) is None

    stronger = dataclasses.replace(HERO, jump_height=50.001)
    assert_proved(level, stronger, explore(level, stronger, "S"), high)
    level, reach = explored(HIGH_COIN.replace("#.....#\n    #S", "#..-..#\n    #S"))
    assert reach.missed("c") == []
    assert_proved(level, HERO, reach, level.find("c")[0])


@pytest.mark.parametrize("gravity", [0.3, 0.4, 1])
def test_a_ledge_of_exactly_jump_height_is_within_reach(gravity):
    text = "......\n......\n.....c\n...###\nS..###\n######"
    for height, misses in ((32, 0), (31.999, 1)):
        hero = dataclasses.replace(HERO, jump_height=height, gravity=gravity)
        assert len(explored(text, hero)[1].missed("c")) == misses


def test_the_very_top_of_a_jump_is_kept_however_little_its_last_frame_adds():
    for height in (28.001, 29, 30, 31.5):
        hero = dataclasses.replace(HERO, jump_height=height)
        _, reach = explored("#..#\n#..#\n#..#\n#S.#\n####", hero)
        # The head starts at y = 50.
        assert reach.path_to((16, 0, 48, 50 - height + 1e-5)) == [(0, True)] * 8


def test_a_path_for_a_jump_of_one_height_works_where_letting_go_cuts_a_jump_short():
    speeds = {"size": (12, 14), "run_speed": 2, "jump_speed": 9, "gravity": 1, "fps": 1}
    text = "#......#\n#.....E#\n#....###\n#..#####\n#S.#####\n########"
    level, reach = explored(text, Hero.from_speeds(**speeds))
    variable = Hero.from_speeds(**speeds, min_jump_height=0)
    assert np.array_equal(
        variable.replay(level.world, reach.start, reach.path_to("E")), reach.trail("E")
    )


def test_a_very_slow_fall_gets_to_the_bottom():
    feather = dataclasses.replace(HERO, jump_height=0, max_fall=0.1)
    assert explored("#S#\n#.#\n#E#\n###", feather)[1].missed("E") == []


def test_the_longest_jump_is_found_and_no_longer_one():
    def crosses(gap):
        level = Level.from_text("S" + "." * 9 + "c\n" + "." * 11)
        level.world.add_boxes([(0, 16, 32, 32), (32 + gap, 16, 176, 32)])
        return not explore(level, HERO, "S").missed("c")

    # It takes off with 2 of its 12 pixels on the edge, rises for 8 frames, falls 27 pixels in
    # the next 7, and falls the last 5 at 6 a frame.
    longest = 10 + 2 * (8 + 7 + 5 / 6)
    assert crosses(longest - 0.01)
    assert not crosses(longest + 0.01)


@pytest.mark.parametrize(
    ("side", "row", "column"), [("left", 2, 0), ("right", 3, 6), ("top", 0, 3), ("bottom", 4, 4)]
)
def test_a_hole_is_one_leak_until_it_is_mended(side, row, column):
    rows = [list(line) for line in ["#######", "#.....#", "#..-..#", "#S....#", "#######"]]
    assert explored("\n".join(map("".join, rows)))[1].leaks == []
    rows[row][column] = "."
    level, reach = explored("\n".join(map("".join, rows)))

    (leak,) = reach.leaks
    assert leak.side == side
    assert np.abs(np.subtract(leak.position, (16 * column, 16 * row))).max() <= 22
    path = HERO.replay(level.world, reach.start, reach.path_to(leak))
    assert tuple(path[-1]) == leak.position
    assert [overlap(p, HERO.size, level.bounds) for p in path[-2:]] == [True, False]


def test_each_gap_is_a_leak_however_wide_or_near_the_next():
    text = "############\n#..........#\n#..........#\n#.....S....#\n#.#.####...#"
    _, reach = explored(text)
    assert [leak.side for leak in reach.leaks] == ["bottom"] * 3
    assert [gap.span for gap in reach._gaps] == [(16, 32), (48, 64), (128, 176)]


def test_an_open_sky_is_one_leak_and_the_hero_comes_down_from_it():
    _, reach = explored("#.......#.#\n#.......#.#\n#-..S..-#c#\n###########")
    assert reach.missed("c") == []
    assert {leak.side for leak in reach.leaks} == {"top"}
    _, reach = explored("#...........#\n#...........#\n#-....S....-#\n#############")
    assert [leak.side for leak in reach.leaks] == ["top"]


def test_paths_keep_out_of_what_kills():
    level, reach = explored(PIT, avoid="x")
    spikes = level.find("x")
    assert reach.missed(spikes) == spikes
    path = assert_proved(level, HERO, reach, level.find("E")[0])
    assert not any(overlap(p, HERO.size, item.box) for p in path for item in spikes)
    assert explored(PIT)[1].missed("x") == []
    assert explored(PIT, avoid=[(96, 0, 96, 96)])[1].missed("E") != []


def test_a_thin_hazard_is_not_passed_between_frames():
    shaft = "#S#\n" + "#.#\n" * 30 + "#E#\n###"
    hero = dataclasses.replace(HERO, size=(12, 2), max_fall=None)
    assert explored(shaft, hero)[1].missed("E") == []
    for y in range(400, 430, 6):
        assert explored(shaft, hero, avoid=(0, y, 48, y + 1))[1].missed("E") != []


def test_contact_counts_for_what_is_solid_or_has_no_area():
    level, reach = explored("#####\n#S..#\n#####\n#####")
    assert reach.missed(level.find(lambda cell: cell.cell in [(2, 0), (2, 2), (4, 1)])) == []
    assert len(reach.missed(lambda cell: cell.cell == (2, 3))) == 1
    point_on_floor, under_floor = (40, 32, 40, 32), (40, 32, 44, 36)
    assert reach.missed([point_on_floor, under_floor]) == [under_floor]
    walker, corridor = dataclasses.replace(HERO, jump_height=0), "#######\n#S...E#\n#######"
    assert explored(corridor, walker, avoid=lambda cell: cell.cell == (3, 0))[1].missed("E") == []
    assert explored(corridor, walker, avoid=lambda cell: cell.cell == (3, 2))[1].missed("E") != []


def test_slopes_are_walked_and_paths_are_the_shortest():
    level, reach = explored("########\n#.....E#\n#.../###\n#S./####\n########")
    walker = dataclasses.replace(HERO, jump_height=0)
    assert_proved(level, walker, explore(level, walker, "S"), level.find("E")[0])
    level, reach = explored("########\n#S....E#\n########")
    assert reach.path_to("E") == [(1, False)] * 34
    assert reach.path_to("S") == []
    assert reach.path_to(pygame.Rect(96, 16, 2, 2)) == reach.path_to((96, 16, 98, 18))


def every_position(level, hero, start):
    """The documented rule for this hero, with `world.move`, and no two states merged."""
    rises = [6, 5, 4, 3, 2, 1]
    assert (hero.jump_height, hero.gravity) == (sum(rises), 1)
    seen = set()
    todo = [(start, 0, True)]
    while todo:
        position, speed, on_floor = state = todo.pop()
        if state in seen:
            continue
        seen.add(state)
        falling = max(min(speed, 0) - 1, -hero.max_fall)
        held = speed - 1 if speed > 1 else rises[0] if on_floor else falling
        for rise in {falling, held}:
            for run in (-1, 0, 1):
                move = level.world.move(position, hero.size, (run * hero.run_speed, -rise))
                stopped = move.on_ceiling if rise > 0 else move.on_floor or on_floor
                todo.append((move.position, 0 if stopped else rise, move.on_floor))
    return {position for position, _, _ in seen}


def test_it_reaches_just_what_an_exhaustive_search_does(scale):
    rng = np.random.default_rng(5)
    hero = Hero(size=(12, 14), run_speed=4, jump_height=21, gravity=1, max_fall=5)
    marks = [(x, y, x + 4, y + 4) for x in range(6, 160, 16) for y in range(6, 112, 16)]
    for _ in range(min(8 * scale, 100)):
        cells = np.pad(
            rng.choice([".", "#", "-"], (5, 8), p=(0.7, 0.2, 0.1)), 1, constant_values="#"
        )
        cells[5, 1] = "S"
        level, reach = explored("\n".join(map("".join, cells)), hero)
        positions = every_position(level, hero, reach.start)
        beyond = [box for box in marks if not any(overlap(p, hero.size, box) for p in positions)]
        assert reach.missed(marks) == beyond


def test_the_start_may_be_a_position_an_object_or_a_selector():
    level = Level.from_text("#####\n#...#\n#S..#\n#####")
    for start in ("S", level.find("S"), level.find("S")[0], (18, 34), np.array([18, 35])):
        assert explore(level, HERO, start).start == (18, 34)
    wide = dataclasses.replace(HERO, size=(20, 14))
    assert explore(level, wide, "S").start == (16, 34)


@pytest.mark.parametrize(
    ("start", "avoid", "error", "message"),
    [
        ("player", None, LevelError, "start: 'player' matches nothing"),
        ("x", None, ValueError, "2 objects"),
        ((500, 0), None, ValueError, "outside the level"),
        ((120, 72), None, ValueError, "inside solid"),
        ((1, 2, 3), None, ValueError, "start"),
        (None, None, TypeError, "start"),
        ("S", "S", ValueError, "must avoid"),
        ("S", "lava", LevelError, "avoid: 'lava' matches nothing"),
        ("S", [(9, 9, 1, 1)], ValueError, "from_xywh"),
        ("S", 3, TypeError, "avoid"),
    ],
)
def test_a_bad_argument_is_explained(start, avoid, error, message):
    with pytest.raises(error, match=message):
        explore(Level.from_text(PIT + "    ###########"), HERO, start, avoid=avoid)


def test_a_misspelt_goal_or_a_wrong_kind_of_level_is_refused():
    _, reach = explored("#S#\n###")
    with pytest.raises(LevelError, match="'coin' matches nothing"):
        reach.missed("coin")
    with pytest.raises(TypeError, match="must be a Level"):
        explore("cave.tmx", HERO, (0, 0))


def test_a_reach_pickles_by_public_names():
    _, reach = explored("#....#\n#S..c#\n##.###")
    data = pickle.dumps(reach)
    copy = pickle.loads(data)
    assert b"_explore" not in data
    assert (copy.start, copy.leaks, repr(copy)) == (reach.start, reach.leaks, repr(reach))
    assert copy.path_to("c") == reach.path_to("c")
    assert copy.path_to(copy.leaks[0]) == reach.path_to(reach.leaks[0])
    with pytest.raises(ValueError, match="damaged"):
        Reach.__new__(Reach).__setstate__((1, {}))


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_long_search_shows_progress_on_a_terminal_alone(monkeypatch):
    monkeypatch.setattr("tqdm.tqdm.monitor_interval", 0)
    for quiet_seconds, stream, shows in (
        (0, Terminal, True),
        (0, io.StringIO, False),
        (1e9, Terminal, False),
    ):
        monkeypatch.setattr(_progress, "_QUIET_SECONDS", quiet_seconds)
        monkeypatch.setattr(sys, "stderr", stream())
        explored("#S..#\n#####")
        assert ("exploring" in sys.stderr.getvalue()) == shows


@pytest.mark.parametrize("is_moving", [False, True])
def test_ctrl_c_stops_a_search(monkeypatch, is_moving):
    level, frames = Level.from_text("#Sk" + "." * 3000 + "E#\n" + "#" * 3005), []
    if is_moving:
        level.world.set_track(level.world.add_box((0, 0, 8, 8)), [(99, 0), (999, 0)], 1)
    options = {"exits": "E", "locks": [("k", "E")]} if is_moving else {}

    def interrupt_soon(*_):
        frames.append(1)
        if len(frames) == 3:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(_progress.Progress, "show", interrupt_soon)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            explore(level, HERO, "S", **options)
    finally:
        signal.signal(signal.SIGINT, before)
    assert len(frames) == 3


@pytest.mark.skipif("SWEPT_LEVELS" not in os.environ, reason="SWEPT_LEVELS is not set")
def test_retux_can_be_finished_and_has_one_pit():
    level, hero, *_ = game = games.retux()
    reach = game.explore()
    coins = level.find({"cls": "coin"})
    missed = reach.missed(coins)
    assert (len(coins), len(missed)) == (40, 10)
    for item in [*level.find("level_end"), *(coin for coin in coins if coin not in missed)]:
        assert_proved(level, hero, reach, item)
    assert [gap.span for gap in reach._gaps if gap.leak.side == "bottom"] == [(1888, 2240)]
