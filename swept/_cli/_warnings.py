"""Warnings of `swept check`, about settings and slopes that are legal but seldom meant."""

import math
from collections.abc import Iterator
from itertools import pairwise

from swept._core import World
from swept._hero import Hero, TopDownHero

_MOST_LENGTHS_A_FRAME = 2
_NEARLY_A_FLOOR = 1  # in degrees
# A slope this much over the limit is still a floor, as in csrc/geometry/tolerances.h.
_ANGLE_TOLERANCE = 1e-6


def hero_warnings(hero: object, world: World) -> Iterator[str]:
    if isinstance(hero, Hero | TopDownHero):
        yield from _too_fast(hero)
    if isinstance(hero, Hero):
        yield from _nearly_floors(hero, world)


def _too_fast(hero: Hero | TopDownHero) -> Iterator[str]:
    if isinstance(hero, Hero):
        speed = max(hero.run_speed, math.sqrt(2 * hero.gravity * hero.jump_height))
    else:
        speed = hero.speed
    lengths = speed / (max(hero.size) + 2 * hero.radius)
    if lengths > _MOST_LENGTHS_A_FRAME:
        yield (
            f"the hero moves {lengths:.2g} times its own length in a frame; if its speeds are in "
            "pixels per second, give --fps 60, or the game's own rate"
        )


def _nearly_floors(hero: Hero, world: World) -> Iterator[str]:
    found = []
    for shape in map(world.shape, world.ids(mask=hero.mask).tolist()):
        if shape.sensor:
            continue
        # A closed outline runs so that, with y down, its upper sides go toward +x.
        for (x0, y0), (x1, y1) in pairwise([*shape.points, shape.points[0]]):
            angle = math.degrees(math.atan2(abs(y1 - y0), x1 - x0))
            if x1 > x0 and _ANGLE_TOLERANCE < angle - hero.max_slope <= _NEARLY_A_FLOOR:
                found.append((angle, x0, y0))
    if found:
        angle, x, y = max(found)
        yield (
            f"{len(found)} of the slopes {'is' if len(found) == 1 else 'are'} within a degree "
            f"above --max-slope {hero.max_slope:g}, and cannot be walked up; the steepest "
            f"is {angle:.2f} degrees, at ({x:.10g}, {y:.10g})"
        )
