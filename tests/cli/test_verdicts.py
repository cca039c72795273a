"""What PASS means: each rule of `swept check`, on a level and on its mirror image."""

import json
import re
from pathlib import Path

import pytest

from tests.cli.commands import FLAGS
from tests.explore.rooms import tiled_map

ROOM = "######### #.......# #.......# #S.....E# "
SHAFT = "###.##### " * 3
COIN_IN_A_PIT = ROOM + SHAFT + "###c##### #########"
COIN_OVER_SPIKES = ROOM + SHAFT + "###c##### ###.##### ###x##### #########"


@pytest.fixture(params=["as drawn", "mirrored"])
def check(request, swept):
    """Checks a drawing. The sides in the flags and in the output are those of the drawing."""

    def swapped(text):
        if request.param == "as drawn":
            return text
        return "right".join(part.replace("right", "left") for part in text.split("left"))

    def run(drawing, flags, edit=lambda text: text):
        rows = [row if request.param == "as drawn" else row[::-1] for row in drawing.split()]
        Path("a.tmx").write_text(edit(tiled_map(" ".join(rows))))
        status, out, err = swept(f"check a.tmx {FLAGS} {swapped(flags)}")
        return status, swapped(out + err)

    return run


@pytest.mark.parametrize("more", ["", "--no-traps"])
def test_a_goal_that_only_death_follows_is_a_dead_end(check, more):
    status, said = check(COIN_OVER_SPIKES, f"--goal coin --exit exit --avoid spikes {more}")
    assert status == 1
    assert "2 of 2 goals reached, 0 leaks, 1 dead end\n  dead end: after 'coin' (id 3)" in said
    assert said.endswith("there is no way to an exit\n")
    assert check(COIN_OVER_SPIKES, f"--exit exit --avoid spikes {more}")[0] == 0


def test_a_goal_that_only_an_allowed_leak_follows_is_a_dead_end(check):
    status, said = check(ROOM + SHAFT + "###c#####", "--goal coin --exit exit --allow-leaks bottom")
    assert (status, "1 dead end" in said) == (1, True)


def test_a_goal_over_spikes_is_fine_if_some_run_takes_it_and_lives(check):
    drawing = ROOM.replace("S..", "S.c") + "###x##### #########"
    assert check(drawing, "--goal coin --exit exit --avoid spikes")[0] == 0


def test_a_second_exit_or_a_link_mends_a_dead_end(check):
    assert check(COIN_OVER_SPIKES.replace("x", "E"), "--goal coin --exit exit")[0] == 0
    flags = "--goal coin --exit exit --avoid spikes --link coin start"
    assert check(COIN_OVER_SPIKES, flags)[0] == 0


@pytest.mark.parametrize("goals", ["--goal coin --goal exit", "--goal exit --goal coin"])
def test_with_no_exit_every_goal_must_stay_within_reach(check, goals):
    status, said = check(COIN_IN_A_PIT, goals)
    assert (status, said.count("trap at"), "name it with --exit" in said) == (1, 1, True)
    assert "with no way to 'exit'" in said
    assert check(COIN_IN_A_PIT, f"{goals} --no-traps")[0] == 0
    status, said = check(COIN_OVER_SPIKES, f"{goals} --avoid spikes")
    assert (status, "no way to 'exit'" in said, "--exit" in said) == (1, True, True)


def test_naming_the_exit_passes_a_level_that_ends_after_a_drop(check):
    drawing = "######### #S.c....# " + SHAFT + "###E##### #########"
    assert check(drawing, "--goal coin --goal exit")[0] == 1
    assert check(drawing, "--goal coin --exit exit")[0] == 0


def test_a_trap_is_listed_once_with_every_goal_that_it_cuts_off(check):
    drawing = ROOM.replace("S.", "Sc") + SHAFT + "#########"
    (level,) = json.loads(check(drawing, "--goal coin --goal exit --json")[1])["levels"]
    assert [trap["out_of_reach"] for trap in level["traps"]] == [["coin", "exit"]]


@pytest.mark.parametrize("strictness", ["", "--no-strict"])
@pytest.mark.parametrize(
    "flags",
    [
        *("--exit exti", "--exit exit --exit exti", "--goal exit --exit exti"),
        *("--goal exti", "--goal exti --goal gem", "--goal exti --exit exit"),
    ],
)
def test_a_check_with_no_exit_or_goal_to_find_is_an_error(check, flags, strictness):
    status, said = check(ROOM + "#########", f"{flags} {strictness}")
    assert (status, "'exti' matches nothing (did you mean 'exit'?)" in said) == (2, True)


@pytest.mark.parametrize(
    "flag",
    [
        *("--solid ", "--one-way up=", "--ramp /=", "--sensor ", "--ladder ", "--spring 9="),
        *("--category 2=", "--avoid ", "--goal exit --goal ", "--link start ", "--link lava "),
    ],
)
def test_any_other_selector_that_matches_nothing_is_named(check, flag):
    status, said = check(ROOM + "#########", f"--exit exit --no-strict {flag}lava")
    assert status == 0
    assert "'lava'" in said.partition("matched nothing:")[2]


def test_a_jump_above_the_top_is_listed_and_passes(check):
    status, said = check("S.....E #######", "--exit exit --wall left --wall right")
    assert status == 0
    assert re.search(r"leak through the top side .* \(allowed: the hero comes down inside\)", said)


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ("", 1),
        ("--allow-leaks left", 1),
        ("--allow-leaks right", 0),
        ("--allow-leaks top", 0),
        ("--wall right", 0),
    ],
)
def test_a_jump_over_a_side_wall_is_a_leak(check, flags, status):
    result = check("#.S.E..# ########", f"--goal exit --wall left {flags}")
    assert result[0] == status
    assert ("off the right; --allow-leaks top allows it, and --wall right" in result[1]) == status


def test_a_hero_that_cannot_come_down_again_has_leaked(check):
    flags = "--one-way up=Platforms --wall left --wall right --no-traps --goal exit"
    status, said = check("#----# #S..E# ######", flags)
    assert (status, "--allow-leaks top allows it" in said) == (1, True)
    assert check("#--.-# #S..E# ######", flags)[0] == 0


def test_the_sky_is_no_way_out_of_a_trap(check):
    # The hero can jump above the top from beyond the one-way door, and cannot get back over it.
    door = '<object type="door" x="48" y="-200" width="16" height="216"/></objectgroup>'
    flags = "--exit exit --wall left --wall right --one-way right=door"
    status, said = check(
        "E.S.... #######", flags, lambda text: text.replace("</objectgroup>", door)
    )
    assert (status, "1 trap" in said) == (1, True)


@pytest.mark.parametrize(
    ("side", "drawing"), [("left", "#### .S.# ####"), ("bottom", "#### #S.# ##.#")]
)
def test_any_other_leak_fails_and_names_the_setting_that_allows_it(check, side, drawing):
    status, said = check(drawing, "")
    assert (status, f"--allow-leaks {side} allows it" in said) == (1, True)
    assert check(drawing, f"--allow-leaks {side}")[0] == 0


def test_one_line_names_what_nothing_selected(check):
    drawing = "######## #..-...# #Sc.x.E# ########"
    status, said = check(drawing, "--exit exit")
    assert status == 0
    assert said.splitlines()[1:] == [
        "  not selected: layer 'Platforms'; 'coin', 'spikes' in 'Things'"
    ]
    everything = "--exit exit --goal coin --sensor spikes --one-way up=Platforms"
    assert check(drawing, everything)[1].splitlines()[1:] == []


def test_the_values_of_a_grid_that_nothing_selected_are_named(swept):
    Path("a.csv").write_text("0,0,0,0,0\n0,1,9,7,0\n0,0,0,0,0\n")
    flags = FLAGS.replace("Ground", "'{\"value\": 0}'").replace("t start", "t '{\"value\": 1}'")
    out = swept(f"check a.csv --tile-size 16 {flags}")[1]
    assert "not selected: value 7, value 9 in 'grid'" in out


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ('name="Ground"', 'name="Ground" visible="0"', "layer 'Ground'"),
        ('type="exit"', 'type="exit" visible="0"', "'exit' in 'Things'"),
        ('name="Things"', 'name="Things" visible="0"', "layer 'Things' ('exit', 'start')"),
        ('name="Platforms"', 'name="Platforms" visible="0"', ""),
    ],
)
def test_what_is_hidden_is_named_if_it_is_used(swept, old, new, line):
    Path("a.tmx").write_text(tiled_map("##### #S-E# #####").replace(old, new))
    status, out, _ = swept(f"check a.tmx {FLAGS} --exit exit")
    assert (status, out.partition("hidden, but used: ")[2].strip()) == (0, line)


def test_jump_speed_gives_a_jump_that_cannot_be_cut_short(swept):
    Path("a.tmx").write_text(tiled_map("####### #xxxxx# #.....# #.....# #S.#.E# #######"))
    hero = FLAGS.replace("--jump-height 32", "--jump-speed 12")
    line = f"check a.tmx {hero} --avoid spikes --exit exit"
    assert (swept(line)[0], swept(f"{line} --min-jump-height 0")[0]) == (1, 0)
