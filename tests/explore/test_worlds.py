"""`explore` on a World that no Level made, with y down or up."""

import dataclasses
import pickle

import numpy as np
import pygame
import pytest

from swept import Level, TopDownHero, World, explore, plot
from tests.explore.rooms import EVERY_MOVE, HERO, explored, playground

PITS = """
    #..........#
    #..........#
    #S...---..E#
    ###.###.####
    ###.###.####
    ###.###.####
    #######.####
"""


def flipped(box):
    return box[0], -box[3], box[2], -box[1]


def upside_down(world):
    copy = World(up=(0, 1))
    for shape in map(world.shape, world.ids()):
        side = shape.one_way and (shape.one_way[0], -shape.one_way[1])
        options = {"one_way": side, "sensor": shape.sensor, "category": shape.category}
        if shape.kind == "box":
            copy.add_box(flipped(world.bounds_of(shape.id)), **options)
        else:
            copy.add_polygon(np.multiply(shape.points, (1, -1)), **options)
    return copy


def test_a_levels_world_is_explored_as_the_level_is():
    level, expected = explored(PITS, exits="E")
    finish = level.find("E")[0].box
    reach = explore(level.world, HERO, expected.start, exits=[finish])
    for found in (reach, pickle.loads(pickle.dumps(reach))):
        assert np.array_equal(found.positions, expected.positions)
        assert (found.leaks, found.traps(finish)) == (expected.leaks, expected.traps("E"))
        assert found.dead_ends([(48, 80, 64, 96)]) == [(48, 80, 64, 96)]


def test_with_y_up_the_bottom_is_still_where_the_hero_falls():
    level = Level.from_text(PITS)
    world, finish = upside_down(level.world), flipped(level.find("E")[0].box)
    reach = explore(world, HERO, pygame.Rect(16, -48, 16, 16), exits=[finish])
    assert reach.start == (18, -48)
    assert {leak.side for leak in reach.leaks} == {"top", "bottom"}
    assert all((leak.position[1] < -112) == (leak.side == "bottom") for leak in reach.leaks)
    assert [trap.box for trap in reach.traps(finish)] == [(48, -96, 64, -50)]
    assert np.array_equal(
        HERO.replay(world, reach.start, reach.path_to(finish)), reach.trail(finish)
    )
    walled = explore(world, HERO, reach.start, walls=["bottom", "top"])
    assert (walled.leaks, walled.positions[:, 1].min()) == ([], -112)


@pytest.mark.parametrize("fields", [{}, {"acceleration": 0.5}, EVERY_MOVE | {"air_jumps": 0}])
def test_a_hero_reaches_the_same_places_whichever_way_is_up(fields):
    level, hero = playground(), dataclasses.replace(HERO, run_speed=4, **fields)
    level.world.add_box((100, 40, 110, 50))
    marks = [(x, y, x + 16, y + 16) for x in range(16, 304, 16) for y in range(16, 112, 16)]
    down, world = explore(level, hero, "S"), upside_down(level.world)
    up = explore(world, hero, (down.start[0], -down.start[1] - 14))
    assert list(map(flipped, up.missed(list(map(flipped, marks))))) == down.missed(marks)


@pytest.mark.parametrize("up_y", [1, -1])
def test_a_path_never_gets_under_a_body_whichever_way_is_up(up_y):
    world = World([(0, -16, 99, 0) if up_y > 0 else (0, 0, 99, 16)], up=(0, up_y))
    world.add_body((40, 14 if up_y > 0 else -24), (10, 10))
    walker = dataclasses.replace(HERO, jump_height=0)
    reach = explore(world, walker, (0, 0 if up_y > 0 else -14), walls=["left", "right"])
    assert reach.positions[:, 0].max() == 28


def test_a_hero_that_starts_above_a_bare_floor_leaks_off_its_ends():
    reach = explore(World([(0, 0, 100, 16)], up=(0, -1)), HERO, (40, -14))
    assert [leak.side for leak in reach.leaks] == ["left", "right"]
    assert all(reach.path_to(leak) for leak in reach.leaks)
    assert all(gap.span[0] < gap.span[1] for gap in reach._gaps)


def test_a_players_body_is_no_part_of_the_bounds_and_later_changes_are_not_seen():
    world = World([(0, 0, 100, 16)], up=(0, -1))
    player = HERO.spawn(world, (500, 0))
    reach = explore(world, HERO, (40, -14), walls=["left", "right"])
    world.remove(world.ids())
    assert reach.positions[:, 0].max() == 88
    assert player.id not in world
    assert plot(reach).get_xlim()[1] > 100


def test_a_top_down_hero_needs_no_up():
    world = World([(0, 0, 16, 64), (48, 0, 64, 64), (0, 48, 64, 64)])
    assert [
        leak.side for leak in explore(world, TopDownHero(size=(8, 8), speed=2), (20, 20)).leaks
    ] == ["top"]


@pytest.mark.parametrize(
    ("world", "options", "error", "message"),
    [
        (World(up=(0, 1)), {}, ValueError, "no shapes"),
        (World([(0, 0, 99, 9)]), {}, ValueError, "needs a world with up"),
        (World([(0, 0, 99, 9)], up=(1, 0)), {}, ValueError, "needs a world with up"),
        (World([(0, 0, 99, 9)], up=(0, 1)), {"avoid": "x"}, TypeError, "avoid: 'x' is a selector"),
    ],
)
def test_what_a_world_lacks_is_explained(world, options, error, message):
    with pytest.raises(error, match=message):
        explore(world, HERO, (0, 9), **options)
