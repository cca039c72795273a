"""Shipped games with their own constants, for the tests and the benchmarks.

Their levels are not part of the project: SWEPT_GAMES names the folder that holds them.
"""

import dataclasses
import os
from pathlib import Path
from typing import Any, NamedTuple

import swept
from swept import Hero, Level, explore, load_level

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


def nuclear_blaze(number):
    """A jump of 50 stands for its pull-up, and a wall above a ladder is a one-way hatch."""
    path, name = "nuclear-blaze/world.ldtk", f"Level_{number}"
    ladders = {item.cell for item in load(path, level=name, solid="walls").find("ladder")}

    def is_hatch(item):
        return item.name == "walls" and (item.cell[0], item.cell[1] + 1) in ladders

    def is_locked(item):
        return bool(item.properties.get("requiredItem"))

    level = load(
        path,
        level=name,
        solid=["walls", is_locked],
        one_way={"up": ["oneWay", is_hatch]},
        sensors="ladder",
        categories={LADDER: "ladder"},
        strict=False,
    )
    hero = Hero(
        size=(6, 10),
        run_speed=2.67,
        jump_height=50,
        min_jump_height=50,
        gravity=1.2,
        max_fall=4.4,
        ladders=LADDER,
    )
    items = {item.properties["type"]: item for item in level.find("Item")}
    locks = [(items[door.properties["requiredItem"]], door) for door in level.find(is_locked)]
    return Game(level, hero, "Hero", "Exit", {"walls": SIDES, "exits": "Exit", "locks": locks})


def retux():
    """Its level is in the folder that SWEPT_LEVELS names."""
    level = load_level(
        Path(os.environ["SWEPT_LEVELS"], "retux/levels/retux-02.json"),
        solid=["solid", {"cls": ["brick", "coinbrick", "itemblock", "infoblock"]}],
        one_way={"up": "solid_top", "down": "solid_bottom", "right": "solid_right"},
        ramps={"/": "slope_topleft"},
    )
    hero = Hero(size=(14, 28), run_speed=4, jump_height=140, gravity=0.4, max_fall=8)
    return Game(level, hero, {"cls": "player"}, [{"cls": "coin"}, "level_end"], {})


def shooter(jump_height=81):
    level = load("shooter/level1_data.csv", tile_size=40, solid={"value": range(9)})
    hero = Hero(size=(46, 59), run_speed=5, jump_height=jump_height, gravity=0.75)
    options = {"walls": SIDES, "avoid": {"value": [9, 10]}}
    return Game(level, hero, {"value": 15}, {"value": 20}, options)


def stolen_crown():
    level = load("stolen-crown/dungeon.tmx", solid="blocker")
    start = {"name": "start point", "state": "overworld"}
    goals = ["portal", "treasurechest"]
    hero = swept.TopDownHero(size=(16, 16), speed=2)  # The benchmarks' baseline lacks this name.
    return Game(level, hero, start, goals, {"exits": "portal"})
