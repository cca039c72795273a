"""Small levels, and a judge of paths that shares no code with the search."""

import math
from pathlib import Path

import numpy as np

from swept import Hero, Level, explore

DOCS = Path(__file__).parents[2] / "docs"
HERO = Hero(size=(12, 14), run_speed=2, jump_height=32, gravity=1, max_fall=6)
LADDER, SPRING = 2, 4
WATER, ICE, BELT, ENEMY = 16, 32, 64, 128
EVERY_MOVE = {
    "min_jump_height": 8,
    "acceleration": 0.3,
    "air_acceleration": 0.2,
    "coyote_frames": 4,
    "buffer_frames": 4,
    "air_jumps": 1,
    "wall_slide": 1.5,
    "wall_jump": (2, 24, 6),
    "crouch_size": (12, 8),
    "drop_through": True,
    "ladders": LADDER,
    "climb_speed": 1.3,
    "springs": {SPRING: 60},
    "step_height": 3,
    "nudge": (2, 0),
}
EVERY_ABILITY = EVERY_MOVE | {
    "fall_gravity": 1.25,
    "repeat_jump": False,
    "dash": (5, 4),
    "ledge_grab": True,
    "sense": ENEMY,
    "zones": {
        WATER: {"gravity": 0.25, "max_fall": 1, "jump_height": 9, "air_jumps": math.inf},
        ICE: {"acceleration": 0.0625},
        BELT: {"wind": (0.75, 0)},
    },
}


def explored(text, hero=HERO, **options):
    level = Level.from_text(text)
    return level, explore(level, hero, "S", **options)


def overlap(position, size, box):
    (x, y), (width, height) = position, size
    return x < box[2] and box[0] < x + width and y < box[3] and box[1] < y + height


def assert_proved(level, hero, reach, item):
    """The inputs replay to the item, no sooner than their end, by frames that are legal."""
    path = hero.replay(level.world, reach.start, reach.path_to(item))
    touches = [overlap(position, hero.size, item.box) for position in path.tolist()]
    assert touches[-1]
    assert not any(touches[:-1])
    assert abs(path[1:, 0] - path[:-1, 0]).max() <= hero.run_speed + hero.max_fall
    return path


def tiled_map(text):
    """A drawing as a Tiled map: `#` in the layer Ground, `-` in Platforms, letters as objects."""
    rows = text.split()
    kinds = {"S": "start", "c": "coin", "E": "exit", "x": "spikes"}
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    layers = "".join(
        f'<layer name="{name}" {size}><data encoding="csv">'
        + ",".join(str(int(cell == mark)) for row in rows for cell in row)
        + "</data></layer>"
        for name, mark in (("Ground", "#"), ("Platforms", "-"))
    )
    places = [(x, y, c) for y, row in enumerate(rows) for x, c in enumerate(row) if c in kinds]
    objects = "".join(
        f'<object id="{n}" type="{kinds[c]}" x="{16 * x}" y="{16 * y}" width="16" height="16"/>'
        for n, (x, y, c) in enumerate(places, 1)
    )
    return (
        f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">'
        '<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="1"/>'
        f'{layers}<objectgroup name="Things">{objects}</objectgroup></map>'
    )


def furnished(text):
    """H is a ladder, B a spring, w water and f a fan, which are sensors. n is an enemy."""
    level = Level.from_text(text)
    for name, category in (("H", LADDER), ("B", SPRING), ("w", WATER), ("f", BELT), ("n", ENEMY)):
        for item in level.find(name):
            level.world.add_box(item.box, sensor=category != ENEMY, category=category)
    return level


def played(level, hero, start, inputs):
    """A game of its own, in which the inputs are given to a player. Gives each position."""
    player = hero.spawn(level.world.copy(), start)
    return [player.position] + [player.update(*buttons).position for buttons in inputs]


def assert_replays(level, hero, reach, goal):
    """The search, `replay` and a game agree on every frame, to the bit."""
    inputs, trail = reach.path_to(goal), reach.trail(goal)
    assert np.array(played(level, hero, reach.start, inputs)).tobytes() == trail.tobytes()
    assert hero.replay(level.world, reach.start, inputs).tobytes() == trail.tobytes()
    return trail


def playground():
    return furnished(
        r"""
        ####################
        #..................#
        #.....---.H........#
        #.........H....##..#
        #..##.....H....##..#
        #.........H../\....#
        #.S..B....H./##\...#
        ####################
        """
    )
