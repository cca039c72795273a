"""Levels of real games, against facts that were read from their sources.

They cannot be shipped: set SWEPT_GAMES to the folder that holds them.
"""

import os
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from swept import Level, World, level_names, load_level

FOLDER = Path(os.environ.get("SWEPT_GAMES", ""))
if "SWEPT_GAMES" not in os.environ:
    pytest.skip("SWEPT_GAMES is not set", allow_module_level=True)


def gids(path, layer):
    """A layer's cells, read apart from the loader."""
    data = ElementTree.parse(path).find(f".//layer[@name='{layer}']/data")
    return [gid & 0x0FFF_FFFF for gid in map(int, data.text.split(",")) if gid]


def forms(level):
    shapes = map(level.world.shape, level.world.ids())
    return Counter("sensor" if s.sensor else "one-way" if s.one_way else "solid" for s in shapes)


@pytest.mark.parametrize("name", ["1", "2", "omni"])
def test_super_pirate_world(name):
    path = FOLDER / f"super-pirate-world/levels/{name}.tmx"
    crates = {"layer": "Objects", "name": ["barrel", "crate"]}
    palms = {"layer": "Objects", "name": ["palm_small", "palm_large"]}
    level = load_level(
        path, solid=["Terrain", "shell", crates], one_way={"up": ["Platforms", palms]}, strict=False
    )
    root = ElementTree.parse(path)
    everywhere = Counter(item.get("name") for item in root.iter("object"))
    objects = Counter(item.get("name") for item in root.find(".//objectgroup[@name='Objects']"))
    assert forms(level) == Counter(
        {
            "solid": len(gids(path, "Terrain"))
            + everywhere["shell"]
            + sum(objects[n] for n in crates["name"]),
            "one-way": len(gids(path, "Platforms")) + sum(objects[n] for n in palms["name"]),
        }
    )
    (player,), (_flag,) = level.find("player"), level.find("flag")
    assert level.world.move(player.box[:2], (34, 60), (0, 2000)).on_floor


def test_shooter():
    path = FOLDER / "shooter/level1_data.csv"
    level = load_level(path, tile_size=40, solid={"value": range(9)})
    assert (level.bounds, len(level.world)) == ((0, 0, 6000, 640), 320)
    grid = np.loadtxt(path, int, delimiter=",")
    assert Level.from_grid(grid, 40, solid={"value": range(9)}).find({}) == level.find({})
    assert len(level.find({"value": [17, 18, 19]})) == np.isin(grid, [17, 18, 19]).sum() > 0


def test_jelly_jumper():
    path = FOLDER / "jelly-jumper/level1.tmx"
    level = load_level(
        path,
        solid="ground",
        one_way={"up": {"layer": "ground", "oneway": True}},
        sensors=[{"spike": True}, {"ladder": True}],
        categories={2: {"spike": True}, 4: {"ladder": True}},
    )
    counts = [len(level.find(name)) for name in ("Player", "Coin", "MovingPlatform")]
    assert counts == [1, 63, 2]
    assert len(level.find("ground")) == len(gids(path, "ground"))
    assert set(forms(level)) == {"solid", "one-way", "sensor"}
    for bits, name in [(2, "spike"), (4, "ladder")]:
        assert {level.source(shape) for shape in level.world.ids(mask=bits)} == set(
            level.find({name: True})
        )
    assert level.properties == {"excalibur": True}
    assert len(level.find(lambda item: "Arrow keys" in item.properties.get("text", ""))) == 1


def test_stolen_crown():
    level = load_level(FOLDER / "stolen-crown/dungeon.tmx", solid="blocker")
    (start,) = level.find({"name": "start point", "state": "overworld"})
    goals = level.find(["portal", "treasurechest"])
    portals = {portal.box[:2] for portal in level.find("portal")}
    seen, todo = set(), [start.box[:2]]
    while todo:  # a walk from cell to cell, which a portal ends
        x, y = todo.pop()
        assert 0 < x < level.bounds[2]
        assert 0 < y < level.bounds[3]
        if (x, y) not in seen:
            seen.add((x, y))
            steps = [] if (x, y) in portals else [(16, 0), (-16, 0), (0, 16), (0, -16)]
            todo += [level.world.move((x, y), (16, 16), step).position for step in steps]
    walked = World([(x, y, x + 16, y + 16) for x, y in seen])
    assert [goal for goal in goals if not walked.query(goal.box)] == []
    assert (len(portals), len(goals)) == (7, 8)


def test_pyscroll():
    path = FOLDER / "pyscroll/stitched.world"
    level = load_level(path, solid={})
    assert (len(level.find({})), level.bounds) == (3703, (-320, -320, 640, 640))
    assert level_names(path) == [f"stitched{n}" for n in range(9)]
    assert level.source(level.world.query((330, -10, 331, -9))[0]).room == "stitched2"
