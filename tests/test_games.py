"""Plays the games in docs/examples without a screen, through their own main loops.

A script is a generator: it yields the keys to hold for one frame, and looks at the game between.
"""

import runpy
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from pygame import K_DOWN, K_LEFT, K_RIGHT, K_UP, K_a, K_d, K_w

EXAMPLES = Path(__file__).parent.parent / "docs" / "examples"


@pytest.fixture
def play(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda rate: 0))

    def run(name, script):
        example = runpy.run_path(str(EXAMPLES / name))
        game = example["Game"]()
        frames = script(game)

        def get_pressed():
            keys = next(frames, None)
            if keys is None:
                pygame.event.post(pygame.event.Event(pygame.QUIT))
            return defaultdict(bool, dict.fromkeys(keys or (), True))

        monkeypatch.setattr(pygame.key, "get_pressed", get_pressed)
        example["play"](game)

    yield run
    pygame.quit()


def hold(frames, *keys):
    for _ in range(frames):
        yield keys


def until(done, *keys):
    for _ in range(400):
        if done():
            return
        yield keys
    pytest.fail("the script never reached its goal")


def is_drawn_at(game, size):
    centre = pygame.Vector2(game.position) + pygame.Vector2(size) / 2
    return pygame.display.get_surface().get_at(centre) == pygame.Color("royalblue")


def cross_the_hill(game):
    yield from until(lambda: game.on_floor)
    highest = game.position[1]
    while game.position[0] < 270:
        before = game.position
        yield (K_RIGHT,)
        assert game.on_floor
        assert game.position[0] >= before[0] + 2.5 * 0.7
        highest = min(highest, game.position[1])
    assert (highest, game.position[1]) == (112 - 24, 160 - 24)


def visit_the_ledge(game):
    yield (K_UP,)
    yield from until(lambda: game.on_floor)
    assert game.position[1] == 80 - 24
    yield from until(lambda: game.position[0] > 290, K_RIGHT)
    yield from hold(10, K_DOWN)
    yield from until(lambda: game.on_floor)
    assert game.position[1] == 160 - 24


def ride_the_ferry(game):
    yield from until(lambda: game.position[0] > 320, K_RIGHT)
    yield from until(lambda: game.frame % 200 == 195)
    yield from until(lambda: game.position[0] > 345, K_RIGHT)
    seat = game.position[0] - game.world.bounds_of(game.ferry)[0]
    yield from until(lambda: game.frame % 200 == 50)
    assert game.position[0] - game.world.bounds_of(game.ferry)[0] == pytest.approx(seat)
    yield (K_UP,)
    yield from until(lambda: game.position[0] > 425, K_RIGHT)
    yield from until(lambda: game.on_floor)
    yield from until(lambda: game.position[0] > 460, K_RIGHT)


def crawl_through_the_tunnel(game):
    yield from hold(40, K_RIGHT)
    assert game.position == (528 - 12, 160 - 24)
    yield from hold(10, K_RIGHT, K_DOWN)
    yield from hold(5)
    assert game.size == (12, 14)
    yield from hold(50, K_RIGHT)
    assert (game.position, game.size) == ((624 - 12, 160 - 24), (12, 24))


def test_the_platformer_can_be_won(play):
    def script(game):
        assert len(game.coins) == 5
        for stage in cross_the_hill, visit_the_ledge, ride_the_ferry, crawl_through_the_tunnel:
            yield from stage(game)
            assert is_drawn_at(game, game.size)
        assert pygame.display.get_caption()[0] == "You win!"

    play("platformer.py", script)


def test_a_fall_into_the_pit_starts_again(play):
    def script(game):
        yield from until(lambda: game.position[1] > 170, K_RIGHT)
        yield from until(lambda: game.position == game.start)

    play("platformer.py", script)


def test_the_platformer_gathers_speed_on_a_steep_slope(play):
    def script(game):
        game.world.add_segment((700, -1000, 1700, 200))
        game.position = (720, -1010)
        yield from hold(60)
        assert game.position[1] > -1010 + 250

    play("platformer.py", script)


def test_breakout_can_be_won_and_the_ball_is_never_inside_anything(play):
    def script(game):
        rng, aim, bumped = np.random.default_rng(1), 0, False
        bricks = len(game.bricks)
        for _ in range(20_000):
            if not game.bricks:
                break
            if game.velocity.y < 0:
                aim = rng.uniform(-25, 25)
            behind = game.position[0] + aim - game.paddle_x
            yield (K_RIGHT,) if behind > 3 else (K_LEFT,) if behind < -3 else ()
            assert len(game.world.query(game.position, radius=6)) == 0
            assert 16 <= game.position[0] <= 384
            assert game.position[1] >= 16
            bumped |= any(
                game.colors[i] == "orchid" for i in game.world.query(game.position, radius=9)
            )
        assert (bricks, game.misses, bumped) == (21, 0, True)
        assert pygame.display.get_surface().get_at(pygame.Vector2(game.position)) == pygame.Color(
            "black"
        )
        assert pygame.display.get_caption()[0] == "You win, with 0 balls lost"

    play("breakout.py", script)


def test_a_ball_that_passes_the_paddle_is_served_again(play):
    def script(game):
        yield from until(lambda: game.misses, K_LEFT)
        assert game.position == (47, 380)

    play("breakout.py", script)


def assert_no_overlap(game):
    ids = [game.player, *game.enemies]
    radii = [game.world.shape(id).radius for id in ids]
    assert len(game.world.query_batch(game.world.position_of(ids), radius=radii, ignore=ids)) == 0


def test_the_top_down_player_slides_round_the_pillar(play):
    def script(game):
        yield from until(lambda: game.position[0] > 245, K_d)
        assert game.position[1] == pytest.approx(100 - 9, abs=2)
        yield from hold(130, K_a, K_w)
        assert game.position == (19, 19)
        assert is_drawn_at(game, (0, 0))

    play("top_down.py", script)


def test_the_crowd_packs_round_an_idle_player_and_wins(play):
    def script(game):
        for _ in range(1000):
            yield ()
            assert_no_overlap(game)
        assert game.position == (60, 130)
        assert len(game.world.query(game.position, radius=60)) > 20
        assert pygame.display.get_caption()[0] == "You lose"

    play("top_down.py", script)


def test_the_twin_stick_game_can_be_won(play):
    def script(game):
        for _ in range(3000):
            if len(game.enemies) == 0:
                break
            ways = game.world.position_of(game.enemies) - game.position
            x, y = min(ways, key=np.linalg.norm)
            across = [K_RIGHT if x > 0 else K_LEFT] if abs(x) > 0.4 * abs(y) else []
            along = [K_DOWN if y > 0 else K_UP] if abs(y) > 0.4 * abs(x) else []
            yield across + along
            assert_no_overlap(game)
            assert ((game.bullets > 10) & (game.bullets < (470, 310))).all()
        yield from hold(2, K_RIGHT)
        assert pygame.display.get_caption()[0] == "You win!"

    play("top_down.py", script)
