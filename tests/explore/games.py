"""Shipped games with their own constants, for the tests and the benchmarks.

Their levels are not part of the project: SWEPT_GAMES names the folder that holds them.
"""

import dataclasses
import os
from pathlib import Path
from typing import Any, NamedTuple

from swept import Hero, Level, TopDownHero, explore, load_level

SIDES = ("left", "right")
LADDER, GREEN_PAD, RED_PAD = 4, 8, 16


class Game(NamedTuple):
    level: Level
    hero: Any
    start: Any
    goal: Any
    options: dict

    def explore(self):
        return explore(self.level, self.hero, self.start, **self.options)


def load(path, **options):
    return load_level(Path(os.environ["SWEPT_GAMES"], path), **options)


def super_pirate_world(name):
    crates = {"layer": "Objects", "name": ["barrel", "crate"]}
    palms = {"layer": "Objects", "name": ["palm_small", "palm_large"]}
    level = load(
        f"super-pirate-world/levels/{name}.tmx",
        solid=["Terrain", "shell", crates],
        one_way={"up": ["Platforms", palms]},
        strict=False,
    )
    hero = Hero.from_speeds(
        size=(34, 60),
        run_speed=200,
        jump_speed=900,
        gravity=1300,
        wall_slide=130,
        drop_through=True,
    )
    hero = dataclasses.replace(hero, wall_jump=(hero.run_speed, hero.jump_height, 24))
    bottom = level.bounds[3]
    return Game(level, hero, "player", "flag", {"walls": SIDES, "avoid": (0, bottom, 1e4, 1e4)})


def jelly_jumper():
    """The speed and the lock of its wall jump are guesses. Its moving platforms are left out."""
    level = load(
        "jelly-jumper/level1.tmx",
        solid="ground",
        one_way={"up": {"layer": "ground", "oneway": True}},
        sensors=[{"ladder": True}, {"type": "Bouncepad"}],
        categories={
            LADDER: {"ladder": True},
            GREEN_PAD: {"type": "Bouncepad"},
            RED_PAD: lambda item: item.properties.get("type") == "red",
        },
    )
    hero = Hero.from_speeds(
        size=(12, 12),
        run_speed=210,
        acceleration=300,
        jump_speed=360,
        gravity=725,
        min_jump_height=0,
        max_fall=270,
        wall_slide=80,
        ladders=LADDER,
        climb_speed=75,
        springs={GREEN_PAD: 500**2 / 1450, RED_PAD: 700**2 / 1450},
    )
    hero = dataclasses.replace(hero, wall_jump=(1.5, hero.jump_height, 8))
    finish = next(item for item in level.objects if item.properties.get("text") == "You Win!")
    return Game(level, hero, "Player", finish, {"walls": SIDES, "avoid": {"spike": True}})


def shooter(jump_height=81):
    level = load("shooter/level1_data.csv", tile_size=40, solid={"value": range(9)})
    hero = Hero(size=(46, 59), run_speed=5, jump_height=jump_height, gravity=0.75)
    options = {"walls": SIDES, "avoid": {"value": [9, 10]}}
    return Game(level, hero, {"value": 15}, {"value": 20}, options)


def stolen_crown():
    level = load("stolen-crown/dungeon.tmx", solid="blocker")
    start = {"name": "start point", "state": "overworld"}
    goals = ["portal", "treasurechest"]
    return Game(level, TopDownHero(size=(16, 16), speed=2), start, goals, {"exits": "portal"})
