"""The commands, as a designer or a CI job runs them."""

import dataclasses
import json
import math
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from swept import Hero, _demo
from swept._cli import _task
from tests.cli.commands import FLAGS, GOOD, HIGH_COIN, SETTINGS
from tests.explore.rooms import DOCS, EVERY_ABILITY, tiled_map
from tests.levels import maps


def write_project(path, names):
    """An LDtk project of closed cells, one tile wider in each level."""
    levels = [
        {
            "identifier": name,
            "pxWid": 16 * width,
            "pxHei": 48,
            "layerInstances": [
                {
                    "__identifier": "Ground",
                    "__type": "IntGrid",
                    "__gridSize": 16,
                    "__cWid": width,
                    "__cHei": 3,
                    "layerDefUid": 1,
                    "intGridCsv": [1] * (width + 1) + [0] * (width - 2) + [1] * (width + 1),
                }
            ],
        }
        for width, name in enumerate(names, 3)
    ]
    defs = {"layers": [{"uid": 1, "intGridValues": [{"value": 1}]}]}
    Path(path).write_text(json.dumps({"jsonVersion": "1.5.3", "defs": defs, "levels": levels}))


def test_demo_help_and_version(swept, monkeypatch):
    monkeypatch.setattr(_demo, "run", lambda: print("ran"))
    assert swept("demo") == (0, "ran\n", "")
    assert swept("--version")[:2] == (0, f"swept {sys.modules['swept'].__version__}\n")
    assert "exit status" in swept("check --help")[1]
    assert swept("")[0] == 2


def test_what_info_lists_can_be_pasted_into_check(swept):
    status, out, _ = swept(f"info {shlex.quote(str(DOCS / 'examples/meadow.tmx'))}")
    assert status == 0
    assert re.search(r"'coin' +# 12 objects", out)
    Path("good.tmx").write_text(
        tiled_map(GOOD).replace(
            '"/></objectgroup>',
            '"><properties><property name="last" type="bool" value="true"/></properties>'
            "</object></objectgroup>",
        )
    )
    (selector,) = re.findall(r"\{'last.*\}", swept("info good.tmx")[1])
    for text in (selector, '{"last": true}'):
        assert (
            "1 of 1 goal reached" in swept(f"check good.tmx {FLAGS} --goal {shlex.quote(text)}")[1]
        )


def test_each_fault_fails_with_its_place_and_the_mended_level_passes(swept):
    assert swept("check good.tmx --config s.toml") == (
        0,
        "good.tmx: PASS: 2 of 2 goals reached, 0 leaks\n",
        "",
    )
    status, out, _ = swept("check h*.tmx good.tmx --config s.toml")
    assert status == 1
    assert out.splitlines() == [
        "high.tmx: FAIL: 1 of 2 goals reached, 0 leaks",
        "  missed 'coin' (id 1) in 'Things' at x 48 to 64, y 16 to 32, by 18 px; "
        "the hero came closest at (50, 50)",
        "holed.tmx: FAIL: 2 of 2 goals reached, 1 leak",
        "  leak through the right side at y 80 to 96; "
        "--allow-leaks right allows it, and --wall right keeps the hero in",
        "good.tmx: PASS: 2 of 2 goals reached, 0 leaks",
        "1 passed, 2 failed",
    ]


@pytest.mark.parametrize(
    ("line", "status"),
    [
        (f"good.tmx {FLAGS} --goal coin --one-way up=Platforms", 0),
        (f"good.tmx {FLAGS} --goal coin", 1),
        ("high.tmx --config s.toml --jump-height 51", 0),
        ("high.tmx --config s.toml --goal exit", 0),
        ("high.tmx --config s.toml --start 50,20 --exit exit --goal coin", 0),
        ("holed.tmx --config s.toml --allow-leaks right", 0),
        ("holed.tmx --config s.toml --allow-leaks left", 1),
        ("holed.tmx --config s.toml --goal coin --avoid exit", 0),
        (
            "good.tmx --config s.toml --avoid mud --goal gem --goal coin --ramp /=hill --no-strict",
            0,
        ),
    ],
)
def test_flags_stand_alone_or_replace_the_files_settings(swept, line, status):
    assert swept(f"check {line}")[::2] == (status, "")


def test_json_reports_every_level_even_beside_a_bad_one(swept):
    status, out, err = swept("check gone.tmx high.tmx holed.tmx --config s.toml --json")
    report = json.loads(out)
    gone, high, holed = report["levels"]
    assert (status, report["status"], gone["status"]) == (2, "error", "error")
    assert err == f"swept: {gone['error']}\n"
    assert (high["status"], high["goals"], high["start"]) == ("fail", 2, [18, 82])
    assert [(goal["type"], goal["box"]) for goal in high["missed"]] == [("coin", [48, 16, 64, 32])]
    assert [(leak["side"], leak["span"]) for leak in holed["leaks"]] == [("right", [80, 96])]


def test_every_level_of_a_project_is_checked_unless_some_are_named(swept):
    write_project("game.ldtk", ["Cave", "0", "Sky"])
    for levels, expected in (("", ["Cave", "0", "Sky"]), ("--level 0 --level 2", ["0", "Sky"])):
        out = swept(f"check game.ldtk {FLAGS} --start 16,16 --json {levels}")[1]
        assert [level["level"] for level in json.loads(out)["levels"]] == expected
        assert (
            re.findall(r"^game.ldtk '(\w+)'", swept(f"info game.ldtk {levels}")[1], re.M)
            == expected
        )
    assert swept("info game.ldtk --level Sea")[0] == 2


def test_info_tells_a_layers_class_from_an_objects_type(swept):
    Path("a.tmx").write_text(tiled_map(GOOD).replace('name="Things"', 'name="Things" class="coin"'))
    lines = [" ".join(line.split()) for line in swept("info a.tmx")[1].splitlines()]
    assert [line for line in lines if "coin" in line] == [
        "{'type': 'coin'} # 1 object",
        "'coin' # 3 objects, as the layer's class",
    ]


def test_info_gives_a_screenful_unless_asked_for_all(swept):
    things = [f'<object name="n{n}">{maps.properties(rank=n)}</object>' for n in range(1000)]
    layers = maps.object_layer(*things), maps.tile_layer([[*range(1, 501), 500]])
    Path("big.tmx").write_text(maps.tmx(*layers))
    brief, whole = swept("info big.tmx")[1], swept("info big.tmx --all")[1]
    assert len(brief.splitlines()) <= 40 < 2500 < len(whole.splitlines())
    assert re.search(r"\{'tileset': 'tiles', 'tile_id': 499\} +# 2 cells", brief)
    assert "'n0'" in brief
    assert "--all" in brief
    assert "--all" not in whole

    write_project("game.ldtk", [f"L{n}" for n in range(30)])
    assert len(swept("info game.ldtk")[1].splitlines()) <= 40
    assert "more of its levels" in swept("info game.ldtk")[1]
    assert "'L29'" in swept("info game.ldtk --all")[1]


def test_info_lists_every_kind_of_object_before_any_tile_id(swept):
    kinds = [f"kind{n}" for n in range(60)]
    things = [f'<object type="{kind}" gid="1"/>' for kind in [*kinds * 2, "start", "exit"]]
    tiles = maps.tile_layer([[*range(1, 60)]])
    for count in (5, 122):
        Path("a.tmx").write_text(maps.tmx(tiles, maps.object_layer(*things[-count:])))
        before_tiles, _, rest = swept("info a.tmx")[1].partition("tile_id")
        assert all(repr(kind) in before_tiles for kind in [*kinds, "start", "exit"][-count:])
        assert bool(rest) == (count == 5)


def test_a_drawing_is_read_with_its_legend_and_needs_no_solid(swept):
    Path("a.txt").write_text("=======\n=@.$.E=\n=======\n")
    hero = FLAGS.removeprefix("--solid Ground")
    legend = "--legend ==# --legend @=start --legend $=coin"
    passed = (0, "a.txt: PASS: 2 of 2 goals reached, 0 leaks\n", "")
    assert swept(f"check a.txt {hero} {legend} --goal coin --exit E") == passed
    Path("a.toml").write_text('[legend]\n"=" = "#"\n"@" = "start"\n"$" = "#"\n')
    assert swept(f"check a.txt {hero} --config a.toml --exit E")[0] == 1
    assert swept(f"check a.txt {hero} --config a.toml --legend $=c --goal c --exit E") == passed
    assert re.search(
        r"x 0 to 56.*'coin' +# 1 o", swept(f"info a.txt {legend} --tile-size 8")[1], re.S
    )
    for line in ("info a.txt", f"check a.txt {hero}", "info a.txt --legend coin"):
        status, _, err = swept(line)
        assert (status, "--legend" in err) == (2, True)
    Path("b.txt").write_text("WWW\nWSW\nWWW\n")
    assert "b.txt: warning: this level has no shapes" in swept(f"check b.txt {hero} --start S")[2]


def test_a_project_that_is_not_above_the_map_is_named_by_a_flag_or_from_the_settings_file(swept):
    member = {"name": "prize", "type": "bool", "value": True}
    coin = {"name": "coin", "type": "class", "useAs": ["object"], "members": [member]}
    Path("editor").mkdir()
    Path("editor/game.tiled-project").write_text(json.dumps({"propertyTypes": [coin]}))
    Path("editor/s.toml").write_text('project = "game.tiled-project"\n' + SETTINGS, "utf-8")
    check, flag = "check good.tmx --goal \"{'prize': True}\"", "--project editor/game.tiled-project"
    assert swept(f"{check} --config s.toml")[0] == 2
    assert swept(f"{check} --config s.toml {flag}")[0] == 0
    assert swept(f"{check} --config editor/s.toml")[0] == 0
    assert "{'prize': True}" in swept(f"info good.tmx {flag}")[1]


def test_no_control_character_from_a_map_is_printed(swept):
    name = "a\x1b[2J\x9b\x07\r\nb\u202e"
    things = [{"id": 1, "type": name, "x": 900}, {"id": 2, "name": name + "2", "visible": False}]
    layer = {"type": "objectgroup", "name": name + "3", "objects": things, "visible": False}
    size = {"width": 2, "height": 2, "tilewidth": 16, "tileheight": 16}
    content = {"type": "map", "orientation": "orthogonal", "layers": [layer], **size}
    Path("a.tmj").write_text(json.dumps(content))
    Path("b.tmj").write_text(json.dumps(content | {"tilesets": [{"firstgid": 1, "source": name}]}))
    Path("c.world").write_text(json.dumps({"maps": [{"fileName": name}]}))
    write_project("d.ldtk", [name, name + "2"])
    check = f"{FLAGS} --start 16,16 --no-strict --goal \"{{'source_id': 1}}\""
    for file in ("a.tmj", "b.tmj", "c.world", "d.ldtk"):
        for line in (f"info {file}", f"check {file} {check}", f"check {file} {check} --json"):
            said = "".join(swept(line)[1:])
            assert "[2J" in said
            assert said.replace("\n", "").isprintable()
            assert "\nb" not in said


def test_a_csv_is_checked_with_its_sensors_and_shapes(swept):
    Path("a.csv").write_text("0,0,0,0,0\n0,,1,,0\n0,8,1,9,0\n0,0,0,0,0\n")
    assert "needs --tile-size" in swept("info a.csv")[2]
    assert "a.csv: x 0 to 80, y 0 to 96" in swept("info a.csv --tile-size 16,24")[1]
    settings = (
        "tile_size = 16\nsolid = {value = [0, 1]}\nstart = {value = 8}\ngoals = {value = 9}\n"
    )
    hero = SETTINGS[SETTINGS.index("[hero]") :]
    Path("s.toml").write_text(settings + hero)
    assert swept("check a.csv --config s.toml")[::2] == (1, "")
    assert swept("check a.csv --config s.toml --sensor \"{'value': 1}\"")[::2] == (0, "")
    mat = "shapes = [[{value = 1}, [[0, 15], [16, 15]]]]\n"
    Path("s.toml").write_text(settings + mat + hero)
    assert swept("check a.csv --config s.toml")[::2] == (0, "")


def test_rooms_are_checked_as_one_level(swept):
    Path("west.tmx").write_text(tiled_map("### #S. ###"))
    Path("east.tmx").write_text(tiled_map("#### .E#c ####"))
    rooms = [{"fileName": "west.tmx"}, {"fileName": "east.tmx", "x": 48}]
    Path("all.world").write_text(json.dumps({"maps": rooms}))
    assert swept(f"check all.world {FLAGS} --goal exit --goal coin")[1].splitlines() == [
        "all.world: FAIL: 1 of 2 goals reached, 0 leaks",
        "  missed 'coin' (id 2) in 'Things' of 'east' at x 96 to 112, y 16 to 32, by 16 px; "
        "the hero came closest at (68, 18)",
    ]
    assert "1 leak" in swept(f"check all.world {FLAGS} --level west")[1]
    assert re.search(r"'Ground' +# 16 cells", swept("info all.world")[1])
    write_project("game.ldtk", ["Cave", "Sky"])
    assert "{'room': 'Sky'}" in swept("info game.ldtk --join")[1]


def test_plot_writes_a_picture_for_each_level(swept):
    swept("check high.tmx --config s.toml --plot one.SVG")
    assert "missed (1)" in Path("one.SVG").read_text(encoding="utf-8")
    swept("check good.tmx ./good.tmx --config s.toml --plot out.png")
    assert sorted(path.name for path in Path().glob("*.png")) == ["out-good-2.png", "out-good.png"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("info gone.tmx", "gone.tmx: no such file"),
        ("info s.toml", "neither XML nor"),
        (
            "check good.tmx --solid Ground --gravity 1",
            "missing --size, --run-speed, --jump-height, --start",
        ),
        (f"check good.tmx {FLAGS.removeprefix('--solid Ground')}", "with --solid"),
        ("check good.tmx --config gone.toml", "gone.toml: cannot be read"),
        ("check good.tmx --config s.toml --goal coins", "did you mean 'coin'?"),
        ("check good.tmx --config s.toml --solid Walls", "--no-strict allows"),
        ("check good.tmx --config s.toml --start Things", "good.tmx: start must be one object"),
        ("check good.tmx --config s.toml --start hero --no-strict", "'hero' matches nothing"),
        ("check good.tmx --config s.toml --gravity nan", "gravity must be positive"),
        ("check good.tmx --config s.toml --one-way Platforms", "up=NAME"),
        ("check good.tmx --config s.toml --one-way top=Platforms", "its keys are"),
        ("check good.tmx --config s.toml --goal {coin", "write a dict as"),
        ("check good.tmx --config s.toml --goal {1,2}", "goals"),
        ("check good.tmx --config s.toml --plot good.tmx", "must end in"),
        ("check good.tmx --config s.toml --plot gone/a.png", "no folder"),
    ],
)
def test_bad_input_exits_with_2_and_its_cause(swept, line, message):
    status, out, err = swept(line)
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("goals", "goal", "did you mean 'goals'?"),
        ("run_speed", "Run-Speed", "did you mean 'run_speed'?"),
        ("[hero]", "", "belongs under [hero]"),
        ("gravity = 1", "gravity = 1\navoid = 'x'", "move it above"),
        ("gravity = 1", "gravity = 0,4", "line 10"),
        ("gravity = 1", "gravity = '1'", "gravity must be a number"),
        ("one_way.up", "one_way", "must be a table"),
        ('start = "start"', "start = 5", "start must be"),
        ('start = "start"', "start = [1, 2, 3]", "start must be"),
        ("solid", "strict = 'no'\nsolid", "true or false"),
        ("solid", "levels = 1.5\nsolid", "levels must be"),
        ("solid", "allow_leaks = 'down'\nsolid", "bottom"),
    ],
)
def test_a_bad_setting_is_named_with_its_file(swept, old, new, message):
    Path("s.toml").write_text(SETTINGS.replace(old, new), encoding="utf-8")
    status, _, err = swept("check good.tmx --config s.toml")
    assert status == 2
    assert err.startswith("swept: s.toml")
    assert message in err


@pytest.mark.parametrize(
    ("encoding", "newline", "status"),
    [
        ("utf-8-sig", "\r\n", 1),
        ("utf-16", "\r\n", 2),
        ("utf-16-le", "\n", 2),
        ("utf-8", "\r", 1),
        ("cp1252", "\n", 2),
    ],
)
def test_settings_as_people_save_them(swept, encoding, newline, status):
    Path("s.toml").write_text(SETTINGS, encoding=encoding, newline=newline)
    result = swept("check high.tmx --config s.toml")
    assert result[0] == status
    assert ("1 of 2 goals" if status == 1 else "save the file as UTF-8") in result[status]


def test_ctrl_c_ends_the_command_without_a_traceback(swept, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(_task, "explore", interrupted)
    assert swept("check good.tmx --config s.toml") == (130, "", "swept: interrupted\n")


def test_as_a_process_with_a_console_that_lacks_a_names_letters(tmp_path, monkeypatch):
    path = tmp_path / "map.tmx"
    path.write_text(tiled_map(HIGH_COIN).replace("coin", "pi&#232;ce"))
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [sys.executable, "-m", "swept", "check", path, *FLAGS.split(), "--goal", "Things"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (1, "")
    assert r"missed 'pi\xe8ce'" in done.stdout


def test_the_commands_in_the_docs_print_what_they_show(swept, monkeypatch):
    monkeypatch.chdir(DOCS)
    page = Path("checking.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\$ swept (.*)\n((?:[^$`].*\n)+)", page, re.MULTILINE)
    assert examples
    for line, shown in examples:
        assert swept(line)[1] == shown


TOWER = "###### #....# #....# #...E# #.c### #.c### #.c### #.c### #Sc### ######"
PIT = "####### #.....# #.....# #S...E# ###.### ###.### ###.### ###c### #######"
CONTROLLERS = """
class Walker:
    size, inputs = (12, 14), (-4, 4)
    def __init__(self, level): self.world = level.world
    def start(self, position): return position
    def step(self, state, run): return self.world.move(state, self.size, (run, 9)).position
    def box(self, state): return (*state, state[0] + 12, state[1] + 14)

class Faulty(Walker):
    def step(self, state, run): raise ValueError("my own fault")
"""


@pytest.mark.parametrize(
    ("flags", "status"),
    [
        ("", 1),
        ("--air-jumps 2", 0),
        ("--wall-jump 4 30 3 --wall-slide 2", 0),
        ("--ladder coin --climb-speed 2", 0),
        ("--sensor coin --category 6=coin --ladders 0x4", 0),
        ("--spring 40=coin", 0),
        ("--link coin exit", 0),
        ("--top-down --size 12 12 --speed 2", 2),
    ],
)
def test_each_way_up_a_tower_has_its_flag(swept, flags, status):
    Path("a.tmx").write_text(tiled_map(TOWER))
    assert swept(f"check a.tmx {FLAGS} --exit exit {flags}")[0] == status


def test_every_field_of_a_hero_is_a_flag_and_a_setting(swept, monkeypatch):
    heroes, real = [], _task.explore
    monkeypatch.setattr(_task, "explore", lambda *a, **k: heroes.append(a[1]) or real(*a, **k))
    fields = EVERY_ABILITY | {"max_fall": 6, "radius": 0.5, "max_slope": 30, "mask": 3}
    fields |= {"wind": (0.5, 0), "zones": {16: {"dash": (1, 2), "air_jumps": math.inf}}}
    expected = Hero(size=(12, 14), run_speed=4, jump_height=32, gravity=1, **fields)
    assert len(fields) + 4 == len(dataclasses.fields(Hero))
    springs, _ = fields.pop("springs"), fields.pop("zones")
    lines = "".join(f"{name} = {json.dumps(value)}\n" for name, value in fields.items())
    tables = "springs = {4 = 60}\nzones.16 = {dash = [1, 2], air_jumps = inf}\n"
    Path("all.toml").write_text(SETTINGS + lines + tables, encoding="utf-8")
    swept("check good.tmx --config all.toml --no-traps --max-states 1")
    flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in fields.items())
    flags = re.sub(r"[(),]|True", "", flags).replace("--repeat-jump False", "--no-repeat-jump")
    zone = shlex.quote('16={"dash": [1, 2], "air_jumps": Infinity}')
    swept(f"check good.tmx {FLAGS} {flags} --zone {zone} --max-states 1")
    assert heroes[0] == expected == dataclasses.replace(heroes[1], springs=springs)


def test_a_trap_fails_a_level_unless_traps_are_off(swept):
    Path("a.tmx").write_text(tiled_map(PIT))
    status, out, _ = swept(f"check a.tmx {FLAGS} --exit exit --goal coin --plot a.svg")
    heading, trap, _ = out.splitlines()
    assert (status, heading) == (
        1,
        "a.tmx: FAIL: 2 of 2 goals reached, 0 leaks, 1 trap, 1 dead end",
    )
    assert trap.startswith("  trap at x 48 to 64, y 82 to 128, entered in ")
    picture = Path("a.svg").read_text(encoding="utf-8")
    assert ("trap (1)" in picture, "dead end (1)" in picture) == (True, True)
    (trap,) = json.loads(swept(f"check a.tmx {FLAGS} --goal exit --json")[1])["levels"][0]["traps"]
    assert (trap["box"], len(trap["inputs"][0])) == ([48, 82, 64, 128], 2)
    assert swept(f"check a.tmx {FLAGS} --goal exit --no-traps")[0] == 0
    assert swept(f"check a.tmx {FLAGS} --goal exit --avoid coin")[0] == 0


def test_the_options_of_a_search_are_settings_too(swept):
    task = 'exits = "exit"\nwalls = ["right"]\nlinks = [["start", "coin"]]\ntraps = false\n'
    Path("a.toml").write_text(task + SETTINGS.replace("one_way.up", "springs.9"), encoding="utf-8")
    assert swept("check holed.tmx --config a.toml")[::2] == (0, "")
    assert swept("check holed.tmx --config s.toml --wall right")[::2] == (0, "")
    status, _, err = swept("check good.tmx --config s.toml --max-states 10")
    assert (status, "raise --max-states" in err) == (2, True)


def test_top_down_and_a_controller_of_ones_own(swept, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.delitem(sys.modules, "mine", raising=False)
    Path("mine.py").write_text(CONTROLLERS)
    check = "check high.tmx --solid Ground --start start --goal exit --goal coin"
    assert swept(f"{check} --top-down --size 12 12 --speed 120 --fps 60")[::2] == (0, "")
    assert "1 of 2 goals" in swept(f"{check} --controller mine:Walker")[1]
    status, _, err = swept(f"{check} --controller mine:Faulty")
    assert status == 2
    assert re.search(r'Traceback.*mine\.py", line \d+, in step.*my own fault', err, re.DOTALL)
    for name, message in {"mine": "MODULE:NAME", "mine:X": "no 'X'", "gone:X": "no module"}.items():
        status, _, err = swept(f"{check} --controller {name}")
        assert (status, message in err, "Traceback" in err) == (2, True, False)
    assert "--gravity cannot go with" in swept(f"{check} --controller mine:Walker --gravity 1")[2]


def test_speeds_in_seconds_get_a_warning_that_names_fps(swept):
    hero = "--size 14 28 --run-speed 100 --jump-height 260 --gravity 9.8"
    assert "--fps" in swept(f"check good.tmx {FLAGS} {hero}")[2]
    seconds = "--run-speed 240 --jump-speed 510 --gravity 3600 --fps 60 --size 12 14"
    check = f"check high.tmx --solid Ground --start start --goal coin {seconds} --json"
    status, out, err = swept(check)
    (level,) = json.loads(out)["levels"]
    assert (status, err, level["warnings"], level["missed"][0]["missed_by"]) == (1, "", [], 18)


def test_a_slope_just_too_steep_gets_a_warning(swept):
    def warnings(height):
        ramp = (
            f'<object type="hill" x="40" y="96"><polygon points="0,0 32,0 32,-{height}"/></object>'
        )
        Path("a.tmx").write_text(tiled_map(GOOD).replace("</objectgroup>", ramp + "</objectgroup>"))
        return swept(f"check a.tmx {FLAGS} --solid hill")[2]

    assert "within a degree above --max-slope 45" in warnings(32.5)
    assert warnings(32) == warnings(34) == ""
