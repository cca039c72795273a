"""`--setup`: a function of the user's that prepares each level."""

import re
from pathlib import Path

import pytest

from tests.cli.commands import DOOR, FLAGS, HALL, PIT, box, with_objects

CHECK = f"check a.tmx {FLAGS} --setup game:prepare"


@pytest.fixture
def check(swept, write_module):
    def run(body, flags="", drawing=HALL, objects=(), line=CHECK):
        Path("a.tmx").write_text(with_objects(drawing, *objects))
        write_module(f"def prepare(level):\n    {body}")
        status, out, err = swept(f"{line} {flags}")
        return status, out + err

    return run


def test_it_may_add_a_platform_with_a_track(check):
    ferry = "level.world.set_track(level.world.add_box((0, 0, 32, 4)), [(64, 50), (192, 50)], 2)"
    flags = "--exit exit --avoid spikes --run-speed 2 --jump-height 16"
    assert check("pass", flags, PIT)[0] == 1
    assert check(ferry, flags, PIT) == (
        0,
        "a.tmx: PASS: 1 of 1 goal reached, 0 leaks, with 1 track\n",
    )


def test_what_it_returns_is_added_to_the_settings(check):
    wall = [box("fire", 88, 16, 8, 32)]
    assert (
        check("return {'avoid': (16, 16, 20, 20)}", "--exit exit --avoid fire", objects=wall)[0]
        == 1
    )
    status, said = check("return {'avoid': level.find('fire')}", "--exit exit", objects=wall)
    assert (status, "not selected" in said) == (1, False)
    link = "return {'links': [((16, 16, 20, 48), (98, 34))]}"
    assert check(link, "--exit exit --avoid fire", objects=wall)[0] == 0
    lock = "return {'locks': [((100, 40, 108, 48), 'door')]}"
    status, said = check(lock, "--exit exit --solid door", objects=[DOOR])
    assert (status, "never touches 'key' in 'setup' at x 100 to 108" in said) == (1, True)
    assert "raise --max-states" in check("return {'max_states': 3}")[1]
    assert check("return {'walls': 'left'}", "--wall right", "#### .SE. ####")[0] == 0


def test_the_exits_that_it_returns_must_be_reached(check):
    assert check("return {'exits': 'exit'}") == (0, "a.tmx: PASS: 1 of 1 goal reached, 0 leaks\n")
    status, said = check("return {'exits': [(0, -9, 9, -1)]}", "--exit exit")
    assert (status, "1 of 2 goals" in said, "missed 'exit' in 'setup'" in said) == (1, True, True)


def test_a_generator_that_it_returns_is_not_used_up(check):
    wall, flags = [box("fire", 88, 16, 8, 32)], "--exit exit"
    assert check("return {'avoid': [iter(level.find('fire'))]}", flags, objects=wall)[0] == 1
    lock = "return {'locks': zip([iter(level.find('start'))], ['fire'])}"
    assert check(lock, f"{flags} --solid fire", objects=wall)[0] == 0


def test_it_may_give_the_start(check):
    line = CHECK.replace("--start start", "")
    assert '"start": [\n        20.0' in check("return {'start': (20, 34)}", "--json", line=line)[1]
    status, said = check("pass", line=line)
    assert (status, "missing --start" in said) == (2, True)


def test_its_module_may_be_beside_the_settings_file(swept, write_module):
    Path("maps").mkdir()
    Path("maps/s.toml").write_text('setup = "game:prepare"')
    write_module("def prepare(level):\n    return {'exits': 'exit'}", "maps")
    assert "1 of 1 goal" in swept(f"check good.tmx {FLAGS} --config maps/s.toml")[1]


@pytest.mark.parametrize(
    ("body", "flags", "message"),
    [
        ("return level", "", "setup must return None or a dict"),
        ("return {'exit': 'exit'}", "", "'exit' in what setup returned; did you mean 'exits'?"),
        ("return {'locks': ('key', 'door')}", "", "setup's locks must be a list of pairs"),
        ("return {'avoid': 'lava'}", "", "setup's avoid: 'lava' matches nothing"),
        ("return {'walls': 'up'}", "", "setup's walls"),
        ("pass", "--setup game", "setup must be MODULE:NAME, such as game:prepare"),
        ("pass", "--setup game:other", "setup: game has no 'other'"),
        ("pass", "--setup gone:prepare", "setup: there is no module 'gone'"),
        ("pass\nsize = 3", "--setup game:size", "must be a function that takes a level"),
        ("pass\ndef f(): pass", "--setup game:f", "must be a function that takes a level"),
    ],
    ids=range(10),
)
def test_a_bad_setup_is_explained(check, body, flags, message):
    status, said = check(body, flags)
    assert (status, said.count("\n")) == (2, 1)
    assert message in said


def test_a_fault_in_it_is_shown_with_its_traceback(check):
    status, said = check("level.find('x')[0]")
    assert status == 2
    assert re.search(r'Traceback.*game\.py", line 2, in prepare.*IndexError', said, re.DOTALL)
