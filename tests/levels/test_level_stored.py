"""Pickles that earlier releases wrote keep opening.

The files in stored/ name numpy's modules as version 1.24 does, which later versions read too.
The levels are those of `samples`. Add files for a new version, and never write these again.
"""

import pickle
from pathlib import Path

import pytest

from swept import Hero, LevelObject, TopDownHero, explore
from tests.levels.maps import blocking_sides, square_corner


@pytest.fixture(params=["as stored", "stored again"])
def stored(request):
    def load(name, version=1):
        thing = pickle.loads(
            (Path(__file__).parent / f"stored/{name}.v{version}.pickle").read_bytes()
        )
        return thing if request.param == "as stored" else pickle.loads(pickle.dumps(thing))

    return load


def test_a_tiled_level(stored):
    level = stored("tiled_level")
    assert repr(level) == "<Level 'level': 64 x 48 pixels, 14 shapes, 7 objects>"
    assert level.summary().splitlines() == [
        "ground: 7 cells: 6 solid, 1 one-way left",
        "arrière/packed: 7 cells: 1 one-way left, 6 left out (2 slope, ...)",
        "arrière/things: 7 objects: 6 solid, 1 selected but left out "
        "(points and text have no shape)",
    ]
    assert level.source(1) == LevelObject(
        None, "", "slope", "ground", (48, 0, 64, 16), {}, (1,), (3, 0), 2, "forêt", 1
    )
    assert (level.properties, level.source(1).room) == ({}, None)
    assert level.world.bounds_of(1) == (48, 1, 64, 17)
    with pytest.raises(KeyError):  # It was removed before the level was stored.
        level.world.bounds_of(0)
    (plank,) = level.find({"layer": "ground", "thin": True})
    assert "left" in blocking_sides(level, level.world.bounds_of(plank.shape_ids[0]))
    assert level.find({"lives": 3}) == [stored("level_object")]
    assert level.world.move((50, 20), (8, 8), (0, 30)).position == (50, 24)


def test_an_ldtk_level(stored):
    level = stored("ldtk_level")
    assert (level.bounds, len(level.world)) == ((0, 0, 24, 16), 5)
    assert [(item.source_id, item.properties) for item in level.find("exit")] == [
        ("a1", {"keys": ["red", "blue"]})
    ]
    assert [cell.box for cell in level.find("stone")] == [(18, 8, 26, 16)]
    assert square_corner(level, level.find("Slope")[0].box) == "bottom-left"


def test_an_object(stored):
    start = stored("level_object")
    assert (start.source_id, start.name, start.type) == (1, "départ", "start")
    assert (start.layer, start.shape_ids, start.cell) == ("things", (8,), None)
    assert start.properties == {"lives": 3, "speed": 1.5}
    assert start.box == pytest.approx((-2.5, 2, 10.428203, 16.392305))


def test_a_hero(stored):
    assert stored("hero") == Hero(
        size=(12, 14), run_speed=8, jump_height=20, gravity=4, max_fall=12
    )


def test_a_top_down_hero(stored):
    assert stored("top_down_hero") == TopDownHero(size=(4, 6), speed=2, radius=1)


@pytest.mark.parametrize("version", [1, 2])
def test_a_player_in_mid_jump(stored, version):
    player = stored("player", version)
    assert (player.position, player.velocity, player.state) == ((1.5, 28.5), (0.7, 5.5), "jump")
    assert player.update(1, True).position == (2.4, 33)


def test_a_reach_with_hazards_exits_and_walls(stored):
    reach = stored("reach", 3)
    assert repr(reach) == "<Reach from (18.0, 18.0): 56 states, 0 leaks>"
    assert reach.path_to("E") == [(1, False, 0), (1, True, 0), (1, False, 0)]
    assert [trap.box for trap in reach.traps("E")] == [(32, 46, 48, 80)]


def test_a_reach_of_a_world_with_y_up(stored):
    reach, pit = stored("reach", 4), (32, -48, 48, -40)
    assert repr(reach) == "<Reach from (0.0, 0.0): 388 states, 2 leaks>"
    assert reach.path_to((56, 0, 64, 8)) == [
        (1, True),
        (1, True),
        (1, True),
        (1, False),
        (1, False),
        (1, False),
    ]
    assert reach.dead_ends([pit]) == [pit]


@pytest.mark.parametrize("version", [1, 2])
def test_a_reach(stored, version):
    reach, hero = stored("reach", version), stored("hero")
    assert reach.closest(reach.missed("c"))[0] > 0
    with pytest.raises(ValueError, match="explore again"):  # It did not store its hazards.
        reach.traps("c")
    assert repr(reach) == "<Reach from (18.0, 50.0): 137 states, 1 leak>"
    assert reach.leaks == [((34, 86), "bottom")]
    assert [coin.box for coin in reach.missed("c")] == [(64, 0, 80, 16)]
    assert reach.path_to("c") == [(1, True), (1, True), (1, False)]
    path = hero.replay(reach._level.world, reach.start, reach.path_to(reach.leaks[0]))
    assert tuple(path[-1]) == (34, 86)
    assert explore(reach._level, hero, "S").missed("c") == reach.missed("c")


@pytest.mark.parametrize("name", ["tiled_level", "level_object", "hero", "reach"])
def test_a_field_from_a_newer_release_is_refused_and_not_lost(stored, name):
    thing = stored(name)
    version, fields = thing.__getstate__()
    with pytest.raises(ValueError, match=r"unknown field 'wings'.*newer swept"):
        object.__new__(type(thing)).__setstate__((version, fields | {"wings": 2}))


def test_players_on_a_lift(stored):
    world, players = stored("players")
    world.advance()
    assert (world.frame, world.bounds) == (4, (0, 6, 40, 14))
    assert players.update(1, [False, True]).position.tolist() == [[2, 14], [18, 25.909090876579285]]
