"""How often each library decides a circle's cast wrongly, judged on fractions."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np
from box2d import Box2D
from peers import EVERYTHING, Point, pymunk_level, textbook_circle_cast
from scenes import Floats

import swept

CASTS = 1000
# Its top right corner is aimed at. No coordinate is special in binary.
BLOCK = np.array([(-40.3, -50.7, 10.1, 3.3)])
FLOOR = np.array([(1.1 * i, -0.4, 1.1 * (i + 1), 0.7) for i in range(-40, 40)])

# From a start, a delta and a radius: where the circle is stopped, or None.
Cast = Callable[[Point, Point, float], Point | None]
# Whether a library gets one case wrong. The case depends on the generator alone.
Trial = Callable[[Cast, random.Random], bool]


def along(start: Point, delta: Point, t: float) -> Point:
    return start[0] + t * delta[0], start[1] + t * delta[1]


def with_swept(boxes: Floats) -> Cast:
    world = swept.World(boxes)

    def cast(start: Point, delta: Point, radius: float) -> Point | None:
        hit = world.sweep(start, delta, radius=radius)
        return hit and hit.box[:2]

    return cast


def with_textbook(boxes: Floats) -> Cast:
    def cast(start: Point, delta: Point, radius: float) -> Point | None:
        t = min(textbook_circle_cast(start, delta, radius, box) for box in boxes.tolist())
        return along(start, delta, t) if t <= 1 else None

    return cast


def with_pymunk(boxes: Floats) -> Cast:
    space = pymunk_level(boxes)

    def cast(start: Point, delta: Point, radius: float) -> Point | None:
        hits = space.segment_query(start, along(start, delta, 1), radius, EVERYTHING)
        times = [hit.alpha for hit in hits if hit.normal.dot(delta) < 0]
        return along(start, delta, min(times)) if times else None

    return cast


def with_box2d(boxes: Floats) -> Cast:
    world = Box2D(boxes, centre=(0, 0))

    def cast(start: Point, delta: Point, radius: float) -> Point | None:
        [t] = world.cast_circles(start, delta, radius, head_on_only=True).tolist()
        return along(start, delta, t) if t <= 1 else None

    return cast


LIBRARIES = {
    "swept": with_swept,
    "Textbook": with_textbook,
    "pymunk": with_pymunk,
    "Box2D": with_box2d,
}


def heading(angle: float) -> Point:
    return math.cos(angle), math.sin(angle)


def graze(by: float, cast: Cast, rng: random.Random) -> bool:
    """A path that passes the corner at the radius, give or take `by`."""
    corner, radius = tuple(BLOCK[0, 2:].tolist()), rng.uniform(2, 10)
    angle = rng.uniform(0.1, math.pi / 2 - 0.1)
    nearest = along(corner, heading(angle), radius + rng.choice([by, -by]))
    delta = along((0, 0), heading(angle + rng.choice([1, -1]) * math.pi / 2), rng.uniform(30, 60))
    start = along(nearest, delta, -rng.uniform(0.3, 0.7))
    x, y, dx, dy, cx, cy, r = map(Fraction, (*start, *delta, *corner, radius))
    hits = (dx * (cy - y) - dy * (cx - x)) ** 2 < r**2 * (dx**2 + dy**2)
    return hits != (cast(start, delta, radius) is not None)


def landing(depth: float, cast: Cast, rng: random.Random) -> bool:
    """A plain hit on the block's top or its corner must end no more than `depth` inside."""
    radius, angle = rng.uniform(2, 10), rng.uniform(0.2, math.pi / 2)
    left, top, right, bottom = BLOCK[0].tolist()
    target = right - rng.choice([0, rng.uniform(0, 30)]), bottom
    start = along(target, heading(angle), rng.uniform(60, 70))
    end = cast(start, along((0, 0), heading(angle), -80), radius)
    if end is None:
        return True
    x, y = map(Fraction, end)
    away = x - Fraction(min(max(end[0], left), right)), y - Fraction(min(max(end[1], top), bottom))
    return away[0] ** 2 + away[1] ** 2 < (Fraction(radius) - Fraction(depth)) ** 2


def seam(cast: Cast, rng: random.Random) -> bool:
    """Nothing may stop a level move from where the circle has landed on a level floor."""
    radius, start = rng.uniform(2, 10), (rng.uniform(-10, 10), rng.uniform(15, 30))
    rest = cast(start, (rng.uniform(-10, 10), -40), radius)
    return rest is None or cast(rest, (rng.choice([1, -1]) * 5, 0), radius) is not None


TRIALS: dict[str, tuple[Floats, Trial]] = {
    "Hit or miss, on a graze as close as floats can aim": (BLOCK, partial(graze, 0)),
    "Hit or miss, on a graze by 0.001 px": (BLOCK, partial(graze, 0.001)),
    "Hit or miss, on a graze by 0.25 px": (BLOCK, partial(graze, 0.25)),
    "Lands inside what it hit": (BLOCK, partial(landing, 0)),
    "Lands more than 0.001 px inside": (BLOCK, partial(landing, 0.001)),
    "Stopped by a seam, after its own landing": (FLOOR, seam),
}


@dataclass(frozen=True)
class Tally:
    """The wrong decisions of each library."""

    what: str
    wrong: list[int]
    heading = (f"Of {CASTS:,} casts", *LIBRARIES)

    def cells(self) -> list[str]:
        return [self.what, *(f"{count:,}" for count in self.wrong)]


def rows() -> Iterator[Tally]:
    for what, (boxes, trial) in TRIALS.items():
        casts = [prepare(boxes) for prepare in LIBRARIES.values()]
        yield Tally(what, [sum(trial(c, random.Random(i)) for i in range(CASTS)) for c in casts])
