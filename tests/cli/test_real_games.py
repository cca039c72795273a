"""Shipped levels with moving platforms, proved through the command, with their paths replayed.

The levels are not part of the project: SWEPT_GAMES names the folder that holds them.
"""

import json
import os
import shlex
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pygame
import pytest

from swept._cli._task import Task
from tests.cli.commands import task_of

if "SWEPT_GAMES" not in os.environ:
    pytest.skip("SWEPT_GAMES is not set", allow_module_level=True)

# Resolved now, since each test runs in a folder of its own.
FOLDER = Path(os.environ["SWEPT_GAMES"]).resolve()

# The speed and the lock of the wall jump are guesses. Its saws and enemies are left out.
JELLY_JUMPER = """\
solid = ["ground", "MovingPlatform"]
one_way.up = {layer = "ground", oneway = true}
ladders = {ladder = true}
springs.172 = {class = "Bouncepad", properties = {type = "green"}}
springs.338 = {class = "Bouncepad", properties = {type = "red"}}
start = "Player"
exits = {text = "You Win!"}
avoid = {spike = true}
walls = ["left", "right"]
allow_leaks = ["top", "bottom"]

[hero]
fps = 60
size = [12, 12]
run_speed = 210
acceleration = 300
jump_speed = 360
min_jump_height = 0
gravity = 725
max_fall = 270
wall_slide = 80
wall_jump = [90, 89, 8]
climb_speed = 75

[[tracks]]
what = "MovingPlatform"
path = "path"
speed = "speed"
"""
PIRATE_SETTINGS = """\
solid = ["Terrain", "shell", {layer = "Objects", name = ["barrel", "crate"]}]
one_way.up = ["Platforms", {layer = "Objects", name = ["palm_small", "palm_large"]}]
strict = false
start = "player"
exits = "flag"
walls = ["left", "right"]
allow_leaks = ["top", "bottom"]
setup = "game:prepare"

[hero]
fps = 60
size = [34, 60]
run_speed = 200
jump_speed = 900
gravity = 1300
wall_slide = 130
wall_jump = [200, 311, 24]
drop_through = true
"""
# The game takes its sizes from images, which are not with the levels. So a platform is taken to be
# 96 by 16, and a saw 64 across. The spiked balls, which swing, are left out.
PIRATE_SETUP = """
    def prepare(level):
        world, saws = level.world, []
        for rail in level.find("Moving Objects"):
            if rail.name == "spike":
                continue
            left, top, right, bottom = rail.box
            x, y = (left + right) / 2, (top + bottom) / 2
            is_wide = right - left > bottom - top
            ends = [(left, y), (right, y)] if is_wide else [(x, top), (x, bottom)]
            if rail.properties["platform"]:
                shape = world.add_box((0, 0, 96, 16), one_way=(0, -1))
            else:
                saws.append(shape := world.add_circle((0, 0), 32, sensor=True))
            world.set_track(shape, ends, rail.properties["speed"] / 60)
        return {"avoid": [world.shape(saw) for saw in saws]}
"""
SHOOTER = """\
tile_size = 40
solid = {value = [0, 1, 2, 3, 4, 5, 6, 7, 8]}
start = {value = 15}
exits = {value = 20}
avoid = {value = [9, 10]}
walls = ["left", "right"]
hero = {size = [46, 59], run_speed = 5, jump_height = 81, gravity = 0.75}
"""


def map_path(path):
    return str(FOLDER / path)


@pytest.fixture
def prove(swept, monkeypatch):
    """Checks a map, and gives the level's report with the search that the command made."""
    searches, explore = [], Task.explore

    def keep(task):
        searches.append((task, explore(task)))
        return searches[-1][1]

    def run(path, settings):
        Path("game.toml").write_text(settings)
        path = shlex.quote(map_path(path))
        _, out, err = swept(f"check {path} --config game.toml --json")
        assert err == ""
        return json.loads(out)["levels"][0], *searches[-1]

    monkeypatch.setattr(Task, "explore", keep)
    return run


def replayed(task, reach, goal):
    """Plays a path in the plain loop of a game. Gives the ids that the player touched."""
    world = task.level.world.copy()
    player, touched = task.hero.spawn(world, reach.start), set()
    positions = [player.position]
    for buttons in reach.path_to(goal):
        world.advance()
        positions.append(player.update(*buttons).position)
        touched.update(player.touching)
        assert not player.crushed
    assert np.array(positions).tobytes() == reach.trail(goal).tobytes()
    return touched


@pytest.fixture
def _thorough(scale):
    if scale == 1:
        pytest.skip("a whole search of a large level; --thorough runs it")


def tracked_ids(task):
    return {shape for track in task.level.world._tracks() for shape in track["ids"]}


def test_jelly_jumpers_platforms_go_straight_to_their_points(tmp_path):
    (tmp_path / "game.toml").write_text(JELLY_JUMPER)
    task = task_of(map_path("jelly-jumper/level1.tmx"), str(tmp_path / "game.toml"))
    tracks = [(track["points"], track["speed"]) for track in task.level.world._tracks()]
    assert tracks == [([(584, 376), (584, 424)], 25 / 60), ([(1800, 328), (1800, 232)], 25 / 60)]


@pytest.mark.usefixtures("_thorough")
def test_jelly_jumper_is_proved_from_a_settings_file_alone(prove):
    report, task, reach = prove("jelly-jumper/level1.tmx", JELLY_JUMPER)
    assert (report["status"], report["tracks"]) == ("pass", 2)
    replayed(task, reach, task.selection.exits)
    for platform in task.level.find("MovingPlatform"):
        assert set(platform.shape_ids) <= replayed(task, reach, platform)


@pytest.mark.usefixtures("_thorough")
@pytest.mark.parametrize(("name", "tracks"), [("1", 2), ("2", 3), ("omni", 5)])
def test_super_pirate_world_is_proved_through_setup(prove, write_module, name, tracks):
    write_module(PIRATE_SETUP)
    report, task, reach = prove(f"super-pirate-world/levels/{name}.tmx", PIRATE_SETTINGS)
    assert (report["status"], report["tracks"]) == ("pass", tracks)
    shapes = list(map(task.level.world.shape, tracked_ids(task)))
    saws = {shape.id for shape in shapes if shape.sensor}
    assert saws
    assert not saws & replayed(task, reach, "flag")
    for platform in (shape for shape in shapes if not shape.sensor):
        assert not saws & replayed(task, reach, platform)


def test_show_arrives_in_the_shooter(swept, monkeypatch):
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda rate: None))
    Path("game.toml").write_text(SHOOTER)
    level = shlex.quote(map_path("shooter/level1_data.csv"))
    status, out, _ = swept(f"play {level} --config game.toml --show \"{{'value': 20}}\"")
    assert (status, "arrived at {'value': 20}; finished in" in out) == (0, True)
