"""`--lock` and `--margin`."""

import json
import re
from pathlib import Path

import pytest

from tests.cli.commands import DOOR, FLAGS, HALL, KEY, SETTINGS, box, with_objects

KEY_BEHIND_THE_DOOR = box("key", 100, 40, 8, 8)


@pytest.fixture
def check(swept):
    def run(flags, *objects, drawing=HALL):
        Path("a.tmx").write_text(with_objects(drawing, *objects))
        status, out, err = swept(f"check a.tmx {FLAGS} --exit exit {flags}")
        return status, out + err

    return run


@pytest.mark.parametrize("solid", ["", "--solid door"])
def test_a_door_blocks_until_its_key_is_taken(check, solid):
    flags = f"{solid} --lock key door"
    assert check(flags, KEY, DOOR) == (
        0,
        "a.tmx: PASS: 1 of 1 goal reached, 0 leaks, with 1 lock\n",
    )
    status, said = check(flags, KEY_BEHIND_THE_DOOR, DOOR)
    assert status == 1
    assert (
        "locked: 'door' in 'Things' at x 88 to 96, y 16 to 48 never opens, because the hero never "
        "touches 'key' in 'Things' at x 100 to 108, y 40 to 48\n"
    ) in said


def test_an_exit_that_is_a_door_is_not_solid_and_stays_locked_without_its_key(check):
    assert check("--lock key exit", KEY)[0] == 0
    status, said = check("--lock key exit", box("key", 0, 0, 8, 8))
    assert (status, "x 112 to 128, y 32 to 48, which stays locked\n" in said) == (1, True)
    (level,) = json.loads(check("--lock key exit --json", box("key", 0, 0, 8, 8))[1])["levels"]
    ((lock,), (missed,)) = level["locks"], level["missed"]
    assert (lock["opens"], lock["keys"][0]["type"], missed["locked"]) == (False, "key", True)


def test_a_hazard_that_is_a_door_is_switched_off(check):
    assert check("--avoid door", KEY, DOOR)[0] == 1
    assert check("--avoid door --lock key door", KEY, DOOR)[0] == 0


def test_a_door_that_is_a_goal_still_blocks(check):
    assert check("--goal door --lock key door", KEY, DOOR)[0] == 0
    assert "0 of 2 goals" in check("--goal door --lock key door", KEY_BEHIND_THE_DOOR, DOOR)[1]


def test_a_drop_past_the_key_is_a_trap(check):
    drawing = "######### #..S....# ####.#### ####.#### ####.#### #......E# #########"
    objects = box("key", 16, 24, 8, 8), box("door", 96, 80, 8, 16)
    status, said = check("--lock key door", *objects, drawing=drawing)
    assert (status, "1 of 1 goal reached, 0 leaks, 1 trap, with 1 lock" in said) == (1, True)


def test_a_key_that_matches_nothing_is_an_error_or_leaves_its_door_shut(check):
    status, said = check("--lock key door", DOOR)
    assert (status, "locks: 'key' matches nothing" in said) == (2, True)
    status, said = check("--lock key door --no-strict", DOOR)
    assert (status, "has no key to find" in said, "nothing: locks 'key'" in said) == (1, True, True)
    assert check("--lock key door --no-strict")[0] == 0


def test_locks_in_the_settings_file(check):
    Path("s.toml").write_text('locks = [["key", "door"]]\n' + SETTINGS, encoding="utf-8")
    assert check("--config s.toml --goal exit", KEY_BEHIND_THE_DOOR, DOOR)[0] == 1
    Path("s.toml").write_text('locks = ["key", "door"]\n' + SETTINGS, encoding="utf-8")
    status, said = check("--config s.toml")
    assert (status, "locks must be a list of [key, door] pairs" in said) == (2, True)


def test_margin_gives_the_jump_for_each_missed_goal_and_for_the_exit(check):
    drawing = "##### #c..# " + "#...# " * 4 + "#..E# #S.## #####"
    status, said = check("--goal coin --goal sky --margin", box("sky", 0, -99), drawing=drawing)
    needs = dict(
        re.findall(r"margin: '(\w+)'.* needs a jump_height of (\S+); the hero has 32", said)
    )
    assert status == 1
    assert 82 <= float(needs["coin"]) <= 83
    assert 2 <= float(needs["exit"]) <= 16.2
    assert re.search("margin: 'sky'.* is out of reach with four times the jump_height of 32", said)
    assert "margin" not in check("")[1]


def test_margin_needs_a_hero_that_jumps(swept):
    line = "check good.tmx --solid Ground --start start --top-down --size 8 8 --speed 2 --margin"
    status, _, err = swept(line)
    assert (status, "--margin is about jump_height" in err) == (2, True)
