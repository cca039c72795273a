"""Exploring real levels, a player's frame, and plotting 100,000 tiles.

The levels are not shipped. reTux's second is read from $SWEPT_LEVELS/retux, and the others from
$SWEPT_GAMES. $SWEPT_BASELINE may name a folder with a build of version 0.1.0 to compare with. Rows
that lack their files are left out. Memory is measured on Linux only.
"""

import dataclasses
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import explore_moving
import numpy as np
from timing import Row, race

from swept import Hero, World

TILES = 100_000
FRAMES = 600
GAMES = {
    "Super Pirate World 1": ("super_pirate_world", "1"),
    "Super Pirate World 2": ("super_pirate_world", "2"),
    "Super Pirate World omni": ("super_pirate_world", "omni"),
    "the shooter": ("shooter",),
    "Jelly Jumper": ("jelly_jumper",),
    "the dungeon, top-down": ("stolen_crown",),
}


def load_game(name: str, *arguments: str) -> Any:
    sys.path.append(str(Path(__file__).parents[1]))
    from tests.explore import games

    return getattr(games, name)(*arguments)


def explore_retux() -> float:
    game = load_game("retux")
    start = time.perf_counter()
    assert len(game.explore().missed(game.goal)) == 10
    return time.perf_counter() - start


def with_every_move(hero: Hero) -> Hero:
    """What the game has of its own stays as it is."""
    width, height = hero.size
    return dataclasses.replace(
        hero,
        acceleration=hero.acceleration or hero.run_speed / 10,
        min_jump_height=hero.jump_height / 4,
        coyote_frames=6,
        buffer_frames=6,
        air_jumps=1,
        wall_slide=hero.wall_slide or 2,
        wall_jump=hero.wall_jump or (hero.run_speed, hero.jump_height, 10),
        crouch_size=(width, height / 2),
        drop_through=True,
        ladders=4,
        springs=hero.springs or {8: 200},
        step_height=4,
        nudge=(3, 0),
    )


def explore_game(name: str, *arguments: str) -> float:
    game = load_game(name, *arguments)
    if isinstance(game.hero, Hero):
        game = game._replace(hero=with_every_move(game.hero))
    start = time.perf_counter()
    assert game.explore().missed([game.goal]) == []
    return time.perf_counter() - start


def alone(*arguments: str, build: str | None = None) -> tuple[float, str]:
    """The time and the peak memory of a search in a process of its own, with Python's."""
    paths = {} if build is None else {"PYTHONPATH": build}
    command = [sys.executable, __file__, *arguments]
    seconds, peak = json.loads(subprocess.check_output(command, env=os.environ | paths))
    return seconds, f"{peak / 1e6:.0f} MB" if peak else "unknown memory"


def searches() -> Iterator[Row]:
    what, before = "`explore`, a reTux level of 8,000 x 960 px", None
    baseline = os.environ.get("SWEPT_BASELINE")
    if "SWEPT_LEVELS" in os.environ and baseline:
        turns = [(alone(), alone(build=baseline)) for _ in range(3)]
        (seconds, memory), (before, old_memory) = map(min, zip(*turns, strict=True))
        yield Row(f"{what}, in {memory}", seconds, f"ours in 0.1.0, in {old_memory}", before, 4)
    elif "SWEPT_LEVELS" in os.environ:
        seconds, memory = alone()
        yield Row(f"{what}, in {memory}", seconds)
    for title, arguments in GAMES.items() if "SWEPT_GAMES" in os.environ else ():
        seconds, memory = alone(*arguments)
        peer = "ours in 0.1.0 on reTux"
        yield Row(
            f"`explore` with every move, {title}, in {memory}", seconds, peer, before, within=10
        )


def play_frames() -> Iterator[Row]:
    """Both run to and fro and jump, in a room of 500 tiles."""
    cells = np.ones((10, 242), bool)
    cells[1:-1, 1:-1] = False
    runs = [1 - 2 * (frame // 50 % 2) for frame in range(FRAMES)]
    world = World(up=(0, 1))
    world.add_tiles(cells, 32)
    hero = Hero.from_speeds(
        size=(24, 30), run_speed=5, jump_speed=12, gravity=1, fps=1, min_jump_height=0
    )
    plain, full = hero.spawn(world.copy(), (64, 32)), with_every_move(hero).spawn(world, (64, 32))

    def ours(player: Any) -> None:
        for frame, run in enumerate(runs):
            player.update(run, frame % 40 < 12)

    calls = [lambda: ours(plain), lambda: ours(full)]
    if find_spec("arcade"):
        import arcade

        walls = arcade.SpriteList(use_spatial_hash=True)
        for row, column in np.argwhere(cells).tolist():
            walls.append(arcade.SpriteSolidColor(32, 32, 32 * column + 16, 32 * row + 16))
        sprite = arcade.SpriteSolidColor(24, 30, 76, 47)
        engine = arcade.PhysicsEnginePlatformer(sprite, walls=walls, gravity_constant=1)

        def theirs() -> None:
            for frame, run in enumerate(runs):
                sprite.change_x = 5 * run
                if frame % 40 == 0:
                    sprite.change_y = 12
                engine.update()

        calls.append(theirs)
    times = [seconds / FRAMES for seconds in race(*calls)]
    peer = times[2] if times[2:] else None
    for what, seconds in zip(("", ", with every move"), times, strict=False):
        yield Row(f"`Player.update`{what}", seconds, "arcade's platformer engine", peer)


def plot_tiles() -> Row:
    """From the world to a finished PNG, with half of the cells filled at random."""
    cells = np.random.default_rng(0).permutation(2 * TILES) < TILES
    world = World(up=(0, -1))
    world.add_tiles(cells.reshape(-1, 500), 16)
    assert World()._repr_png_(), "needs matplotlib"  # Its import is not part of the figure.
    start = time.perf_counter()
    world._repr_png_()
    return Row(f"`plot`, {TILES:,} tiles to a PNG", time.perf_counter() - start)


def rows() -> Iterator[Row]:
    yield from play_frames()
    yield from searches()
    yield from explore_moving.rows()
    yield plot_tiles()


if __name__ == "__main__":
    elapsed = explore_game(*sys.argv[1:]) if sys.argv[1:] else explore_retux()
    # Not getrusage, whose peak is inherited from the process that started this one.
    status = Path("/proc/self/status")
    kilobytes = re.findall(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else [0]
    print(json.dumps([elapsed, 1024 * int(kilobytes[0])]))
