"""Plays the games in docs/examples without a screen, through their own main loops.

A script is a generator: it yields the keys to hold for one frame, and looks at the game between.
"""

import itertools
import runpy
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from pygame import K_DOWN, K_LEFT, K_RIGHT, K_SPACE, K_UP, K_a, K_d, K_s, K_x

EXAMPLES = Path(__file__).parent.parent / "docs" / "examples"


@pytest.fixture
def play(monkeypatch):
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda rate: 1000 / 60))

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


def is_drawn_at(game, size, camera=0):
    centre = pygame.Vector2(game.position) - (camera, 0) + pygame.Vector2(size) / 2
    return pygame.display.get_surface().get_at(centre) == pygame.Color("royalblue")


def x_of(game):
    return game.player.position[0]


def stop_at(game, x):
    yield from until(lambda: x_of(game) > x - 9, K_RIGHT)
    yield from until(lambda: game.player.velocity[0] == 0)


def climb_the_ladder_and_drop_through_the_ledge(game):
    yield from stop_at(game, 50)
    yield from until(lambda: game.player.position[1] == 48 - 24, K_UP)
    assert game.player.state == "climb"
    yield from stop_at(game, 76)
    assert (game.player.state, game.player.position[1]) == ("idle", 48 - 24)
    yield (K_DOWN,)
    yield from until(lambda: game.player.on_floor)
    assert game.player.position[1] == 160 - 24


def cross_the_hill_and_push_the_crates(game):
    while x_of(game) < 262:
        yield (K_RIGHT,)
        assert game.player.on_floor
    crates = game.world.position_of(game.crates)[:, 0]
    assert crates == pytest.approx([x_of(game) + 12, x_of(game) + 28])


def bounce_on_the_spring(game):
    yield from hold(15, K_SPACE)
    yield from until(lambda: x_of(game) > 313, K_RIGHT)
    yield from until(lambda: game.player.position[1] < 32)


def ride_the_plank(game):
    yield from until(lambda: x_of(game) > 408, K_RIGHT)
    yield from until(lambda: game.player.on_floor)
    heights = set()
    for _ in range(250):
        yield ()
        assert game.player.on_floor
        heights.add(round(game.player.position[1]))
    assert len(heights) > 2
    yield from hold(16, K_SPACE)
    yield from until(lambda: game.player.on_floor)
    yield from until(lambda: x_of(game) > 445, K_RIGHT)
    yield from hold(16, K_RIGHT, K_SPACE)
    yield from until(lambda: game.player.state == "hang", K_RIGHT)
    yield (K_DOWN,)
    yield from until(lambda: game.player.on_floor, K_RIGHT)


def crawl_through_the_tunnel(game):
    yield from hold(20, K_RIGHT)
    assert game.player.position == (496 - 12, 160 - 24)
    yield from hold(12, K_RIGHT, K_DOWN)
    yield from hold(5)
    assert game.player.state == "crouch"
    yield from hold(70, K_RIGHT)
    assert game.player.position == (624 - 12, 160 - 24)


def jump_up_the_shaft(game):
    yield from hold(14, K_SPACE)
    for key in [K_LEFT, K_RIGHT] * 3:
        yield ()
        yield (key, K_SPACE)
        yield from hold(12, key)


def enter_the_second_half(game):
    yield from until(lambda: game.player.on_floor, K_RIGHT)
    yield from until(lambda: x_of(game) > 690, K_RIGHT)
    assert 640 < game.checkpoint[0] < 672
    yield from until(lambda: game.player.on_floor)


def skid_on_the_ice_and_ride_the_belt(game):
    yield from until(lambda: game.player.velocity[0] > 1.5, K_RIGHT)
    yield from hold(8)
    assert game.player.velocity[0] > 1
    yield from until(lambda: x_of(game) > 795, K_RIGHT)
    yield from hold(12)
    before = x_of(game)
    yield from hold(5)
    assert (x_of(game), game.player.state) == (pytest.approx(before - 5), "idle")


def jump_the_enemy_and_swim(game):
    def gap():
        return game.world.bounds_of(game.enemy)[0] - x_of(game)

    yield from until(lambda: gap() < 36, K_RIGHT)
    yield from hold(20, K_RIGHT, K_SPACE)
    yield from until(lambda: x_of(game) > 925, K_RIGHT)
    yield from until(lambda: game.player.on_floor)
    assert game.player.position[1] == 160 - 24
    while x_of(game) < 976:
        yield (K_RIGHT,)
        yield from hold(8, K_RIGHT, K_SPACE)
    yield from until(lambda: game.player.on_floor)


def dash_over_the_pit_and_grab_the_ledge(game):
    yield from until(lambda: x_of(game) > 1020, K_RIGHT)
    yield from hold(18, K_RIGHT, K_SPACE)
    yield from hold(8, K_RIGHT, K_x)
    assert game.player.state == "dash"
    yield from until(lambda: x_of(game) == 1216 - 12 and game.player.on_floor, K_RIGHT)
    yield from until(lambda: game.player.state == "hang", K_RIGHT, K_SPACE)
    yield ()
    yield from hold(30, K_RIGHT, K_SPACE)


def test_the_platformer_can_be_won(play):
    def script(game):
        for stage, coins_left in (
            (climb_the_ladder_and_drop_through_the_ledge, 6),
            (cross_the_hill_and_push_the_crates, 5),
            (bounce_on_the_spring, 4),
            (ride_the_plank, 3),
            (crawl_through_the_tunnel, 2),
            (jump_up_the_shaft, 1),
            (enter_the_second_half, 1),
            (skid_on_the_ice_and_ride_the_belt, 1),
            (jump_the_enemy_and_swim, 1),
            (dash_over_the_pit_and_grab_the_ledge, 0),
        ):
            yield from stage(game)
            assert is_drawn_at(game.player, (12, 24), game.camera)
            assert len(game.world.ids(mask=2)) == coins_left
        assert pygame.display.get_caption()[0] == "You win!"

    play("platformer.py", script)


def test_a_fall_into_the_pit_starts_again(play):
    def script(game):
        game.player.position = (370, 100)
        yield from until(lambda: game.player.position[1] > 165)
        yield from until(lambda: game.player.position == game.checkpoint)

    play("platformer.py", script)


def test_the_enemy_sends_a_hero_that_stands_still_back(play):
    def script(game):
        game.player.position = (895, 104)
        yield from hold(3)
        assert x_of(game) == 895
        yield from until(lambda: game.player.position == game.checkpoint)

    play("platformer.py", script)


def test_a_stick_plays_the_platformer_at_one_speed_whatever_the_frame_rate(play, monkeypatch):
    pad = SimpleNamespace(get_axis=[0.4, 0.1].__getitem__, get_button=lambda button: False)
    times = itertools.cycle([4, 50, 7, 4, 35])  # milliseconds
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda _: next(times)))
    monkeypatch.setattr(pygame.joystick, "get_count", lambda: 1)
    monkeypatch.setattr(pygame.joystick, "Joystick", lambda number: pad)

    def script(game):
        yield from hold(5 * 5 + 1)
        assert (game.frame, game.player.velocity) == (30, (1, 0))

    play("platformer.py", script)


def test_the_platformer_gathers_speed_on_a_steep_slope(play):
    def script(game):
        game.world.add_polygon([(1700, -1000), (2700, 200), (1700, 200)])
        game.player.position = (1720, -1010)
        yield from hold(75)  # Its top falling speed is reached after 20.
        assert game.player.position[1] > -1010 + 250

    play("platformer.py", script)


def follow(game, offset=0):
    """The keys that keep the paddle of breakout under the ball."""
    behind = game.position[0] + offset - game.paddle_center.x
    return (K_RIGHT,) if behind > 3 else (K_LEFT,) if behind < -3 else ()


def test_breakout_can_be_won_and_the_ball_is_never_inside_anything(play):
    def script(game):
        rng, aim, bumped = np.random.default_rng(1), 0, False
        world, bricks, shapes = game.world, game.bricks_left, len(game.world)
        for _ in range(20_000):
            if not game.bricks_left:
                break
            if game.velocity.y < 0:
                aim = rng.uniform(-25, 25)
            yield follow(game, aim)
            assert len(world.query(game.position, radius=6, ignore=game.ball)) == 0
            assert 16 <= game.position[0] <= 384
            assert game.position[1] >= 16
            near = world.query(game.position, radius=9, ignore=game.ball)
            bumped |= any(world.shape(shape).kind == "circle" for shape in near)
        assert (bricks, shapes - len(world), game.misses, bumped) == (21, 21, 0, True)
        assert is_drawn_at(game, (0, 0))
        assert pygame.display.get_caption()[0] == "You win, with 0 balls lost"

    play("breakout.py", script)


@pytest.mark.parametrize(("keys", "speed"), [((), 6), ((K_UP,), 0.99 * (6 + 2 * 3))])
def test_a_paddle_that_swings_gives_the_ball_its_speed(play, keys, speed):
    def script(game):
        game.world.update(game.ball, position=(200, 374))
        game.velocity = pygame.Vector2(0, 6)
        yield from until(lambda: game.velocity.y < 0, *keys)
        assert tuple(game.velocity) == pytest.approx((0, -speed))

    play("breakout.py", script)


def test_a_ball_that_passes_the_paddle_is_served_again(play):
    def script(game):
        yield from until(lambda: game.misses, K_LEFT)
        assert game.position == (47, 360)

    play("breakout.py", script)


def assert_no_overlap(game):
    ids = [game.player, *game.enemies]
    places, radii = game.world.position_of(ids), [8] + [4] * len(game.enemies)
    assert len(game.world.query_batch(places, radius=radii, mask=~4, ignore=ids)) == 0


def keep_enemies(game, rows):
    """A smaller horde makes for a quicker test."""
    kept = game.enemies[rows]
    game.world.remove(np.setdiff1d(game.enemies, kept))
    game.enemies = kept


def test_the_whole_horde_pours_through_the_doors(play):
    def script(game):
        assert len(game.enemies) == 2000
        assert_no_overlap(game)
        for _ in range(4):
            yield from hold(40)
            assert_no_overlap(game)
        x, y = game.world.position_of(game.enemies).T
        passed, _ = np.histogram(y[x < 560], [0, 120, 320, 520, 640])
        assert passed.min() > 10
        assert passed.sum() > 150

    play("top_down.py", script)


def test_the_top_down_player_slides_round_the_pillar(play):
    def script(game):
        keep_enemies(game, [-1])
        game.world.update(game.player, position=(300, 300))
        yield from until(lambda: game.position[0] > 402, K_d)
        assert game.position[1] == pytest.approx(250 - 8, abs=2)
        assert is_drawn_at(game, (0, 0))

    play("top_down.py", script)


def test_only_the_player_takes_pickups(play):
    def script(game):
        keep_enemies(game, [0])
        game.world.update(game.enemies, position=(60, 60))
        yield from until(lambda: game.barrels == 5, K_a)
        assert (game.health, len(game.world.ids(mask=4))) == (100, 6)
        yield (K_UP,)
        assert len(game.bullets) == 5
        game.world.update(game.player, position=(60, 540))
        yield from until(lambda: game.health == 150, K_s)
        assert len(game.world.ids(mask=4)) == 5

    play("top_down.py", script)


def test_a_wall_gives_cover_from_bullets(play):
    def script(game):
        keep_enemies(game, [0])
        game.world.update(game.enemies, position=(228, 320))
        yield from hold(20, K_RIGHT)
        assert len(game.enemies) == 1
        assert 150 < game.bullets[:, 0].max() < 208

    play("top_down.py", script)


def test_every_enemy_finds_its_way_to_an_idle_player_who_loses(play):
    def script(game):
        keep_enemies(game, slice(None, None, 41))
        game.health = 1000
        for _ in range(1000):  # Nothing is drawn, to save time.
            game.update(defaultdict(bool))
        assert_no_overlap(game)
        assert game.position == (150, 320)
        assert set(game.world.query(game.position, radius=50)) == {game.player, *game.enemies}
        game.health = 5
        yield from until(lambda: game.health <= 0)
        assert pygame.display.get_caption()[0] == "You lose"

    play("top_down.py", script)


def test_the_twin_stick_game_can_be_won(play, scale):
    def script(game):
        keep_enemies(game, slice(None, None, 20 if scale == 1 else 1))
        yield from hold(45, K_a)
        for _ in range(10_000):
            if len(game.enemies) == 0:
                break
            ways = game.world.position_of(game.enemies) - game.position
            x, y = ways[np.hypot(*ways.T).argmin()]
            across = [K_RIGHT if x > 0 else K_LEFT] if abs(x) > 0.4 * abs(y) else []
            along = [K_DOWN if y > 0 else K_UP] if abs(y) > 0.4 * abs(x) else []
            game.update(defaultdict(bool, dict.fromkeys(across + along, True)))
            assert_no_overlap(game)
            assert ((game.bullets > 8) & (game.bullets < (952, 632))).all()
        yield from hold(2, K_RIGHT)
        assert pygame.display.get_caption()[0] == "You win!"

    play("top_down.py", script)
