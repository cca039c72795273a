"""Levels that shipped can be finished, with each game's own constants."""

import dataclasses
import os

import pytest

from tests.explore import games
from tests.explore.playing import replayed
from tests.explore.rooms import assert_replays

if "SWEPT_GAMES" not in os.environ:
    pytest.skip("SWEPT_GAMES is not set", allow_module_level=True)


@pytest.mark.parametrize("name", ["1", "2", "omni"])
def test_super_pirate_world_is_finished_with_no_false_leak(name):
    game = games.super_pirate_world(name)
    reach = game.explore()
    assert_replays(game.level, game.hero, reach, "flag")
    # The game has an open sky, and the hero does jump out of it.
    for leak in reach.leaks:
        assert leak.side == "top"
        assert reach.trail(leak)[-1, 1] <= -60
    if name == "2":
        assert (reach.leaks, reach.traps("flag")) == ([], [])
        plain = game._replace(hero=dataclasses.replace(game.hero, wall_jump=None))
        assert plain.explore().path_to("flag") is None


class Soldier:
    """The shooter keeps whole pixels, so each move is rounded up the screen."""

    size, inputs = (46, 59), [(run, jump) for jump in (False, True) for run in (0, 1, -1)]

    def __init__(self, level):
        self.world = level.world

    def start(self, position):
        return int(position[0]), int(position[1]), 0.0, False

    def step(self, state, buttons):
        (x, y, fall, on_floor), (run, jump) = state, buttons
        fall = min((-11 if jump and on_floor else fall) + 0.75, 20)
        x, _ = self.world.move((x, y), self.size, (5 * run, 0)).position
        move = self.world.move((x, y), self.size, (0, fall))
        stopped = move.on_ceiling or (move.on_floor and fall >= 0)
        return x, move.position[1] // 1, 0.0 if stopped else fall, move.on_floor

    def box(self, state):
        return state[0], state[1], state[0] + 46, state[1] + 59

    def key(self, state):
        x, y, fall, on_floor = state
        return x // 5, y // (1 if on_floor else 20), fall, on_floor


def test_the_shooter_is_finished_by_a_controller_of_its_own():
    game = games.shooter()
    soldier = Soldier(game.level)
    reach = game._replace(hero=soldier).explore()
    state, heights = soldier.start(reach.start), []
    for buttons, position in zip(reach.path_to(game.goal), reach.trail(game.goal)[1:], strict=True):
        state = soldier.step(state, buttons)
        assert state[:2] == tuple(position)
    state = soldier.step(soldier.start(reach.start), (0, False))
    for _ in range(16):
        heights.append((state := soldier.step(state, (0, True)))[1])
    assert reach.start[1] - min(heights) == 81


def test_the_shooter_needs_the_pixels_that_its_rounding_gives():
    assert games.shooter(81).explore().path_to({"value": 20}) is not None
    reach = games.shooter(75.25).explore()
    assert reach.path_to({"value": 20}) is None
    assert reach.closest({"value": 20})[0] > 1000


def test_needs_finds_the_jump_that_the_shooter_takes():
    game = games.shooter(75.25)
    assert 80 <= game.explore().needs(game.goal, "jump_height") <= 80.8


@pytest.mark.parametrize("number", [5, 6, 7])
def test_nuclear_blaze_is_finished_by_way_of_its_keys(number):
    game = games.nuclear_blaze(number)
    locks, reach = game.options["locks"], game.explore()
    pairs = [(key.box, list(door.shape_ids)) for key, door in locks]
    played = replayed(game.level.world, game.hero, reach, "Exit", pairs)
    assert played.touches(game.level.find("Exit")[0].box)
    assert played.held
    keyless = game.options | {"locks": [([], door) for _, door in locks]}
    assert game._replace(options=keyless).explore().path_to("Exit") is None


def test_the_dungeon_is_walked_top_down():
    game = games.stolen_crown()
    reach = game.explore()
    goals = game.level.find(game.goal)
    assert (len(goals), reach.leaks, reach.traps("portal")) == (8, [], [])
    for goal in goals:
        assert_replays(game.level, game.hero, reach, goal)


def test_jelly_jumper_is_finished_and_only_the_coins_along_its_top_are_missed():
    game = games.jelly_jumper()
    reach = game.explore()
    assert_replays(game.level, game.hero, reach, game.goal)
    missed = reach.missed("Coin")
    assert len(missed) == 47
    assert all(coin.box[3] < 64 for coin in missed)
