"""Seeded casts that aim at tangents, arrivals, resting contacts and the joins of edges and arcs."""

import math
import random

from tests.geometry.exact import corners, float_hull

DIRECTIONS = [(1, 0), (0, 1), (0.6, 0.8), (0.8, 0.6)]
SCALES = [1] * 8 + [0.1, 1.1, 2.0**-1074, 1e-320, 1e-300, 1e-160, 1e-80, 1e78, 1e97]
EXTREMES = [0, 0, 5e-324, 1e-310, 1e-200, 1e-30, 1, 3, 1e30, 9e99, 1e100]


def nudged(rng, value):
    for _ in range(rng.choice([0, 0, 0, 1, 2])):
        value = math.nextafter(value, rng.choice([-1e100, 1e100]))
    return value


def draw_core(rng, kind, number):
    if kind == "hull":
        return float_hull([(number(), number()) for _ in range(rng.randint(3, 6))])
    a, b = (number(), number()), (number(), number())
    if kind == "point":
        return [a]
    if kind == "segment":
        return list(dict.fromkeys([a, b]))
    b = rng.choice([b, b, b, a, (a[0], b[1]), (b[0], a[1])])
    return corners(bounds([a, b]))


def bounds(points):
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def draw_normal(rng, cores):
    """Often that of an edge, or one whose multiples of 5 are whole."""
    core = rng.choice(cores)
    i, style = rng.randrange(len(core)), rng.random()
    x, y = core[i][1] - core[i - 1][1], core[i - 1][0] - core[i][0]
    if style < 0.35 and (x or y):
        return x / math.hypot(x, y), y / math.hypot(x, y)
    x, y = rng.choice(DIRECTIONS) if style < 0.85 else (math.cos(style * 99), math.sin(style * 99))
    return x * rng.choice([-1, 1]), y * rng.choice([-1, 1])


def wild_cast(rng, kinds, radii):
    """Every number has a size of its own."""

    def number():
        return rng.choice(EXTREMES) * rng.choice([-1, 1, rng.uniform(-1, 1)])

    own, other = (
        (draw_core(rng, k, number), abs(number()) * r) for k, r in zip(kinds, radii, strict=True)
    )
    return own, (number(), number(), *rng.choice([(0, 0), (number(), number())])), other


def aimed_cast(rng, kinds, radii):
    whole = rng.random() < 0.6

    def number():
        return rng.randint(-8, 8) if whole else rng.uniform(-8, 8)

    own, other = (draw_core(rng, kind, number) for kind in kinds)
    radii = [r * (rng.choice([5, 5, 10, 2.5]) if whole else rng.uniform(0.1, 6)) for r in radii]
    nx, ny = draw_normal(rng, [own, other])
    a = min(own, key=lambda p: p[0] * nx + p[1] * ny)
    b = max(other, key=lambda p: p[0] * nx + p[1] * ny)
    # A shift of the own shape that makes it touch, or now and then puts it anywhere.
    reach, slide = sum(radii), rng.choice([0, 0, 5, -5, number()])
    touch = b[0] - a[0] + reach * nx - slide * ny, b[1] - a[1] + reach * ny + slide * nx
    if rng.random() < 0.15:
        touch = number(), number()
    speed = rng.choice([5, -5, 20, -20, 40])
    delta = rng.choice(
        [(-ny * speed, nx * speed)] * 2
        + [(-nx * speed, -ny * speed), (speed, 0), (0, speed), (speed * number(), 0)]
        + [(4 * number(), 4 * number())] * 3
    )
    far, when = (
        rng.choice([1] * 12 + [2.0**20, 2.0**-600, 0]),
        rng.choice([0, 0.5, 0.5, 1, 1, 0.25]),
    )
    if delta[0] * nx + delta[1] * ny > 0 and rng.random() < 0.8:
        far = -far
    delta = delta[0] * far, delta[1] * far
    scale = rng.choice(SCALES[:-1] if abs(far) > 1 else SCALES)
    home = rng.choice([0, 0, 0, 100])
    shift = [nudged(rng, touch[i] - when * delta[i] + home) for i in (0, 1)]
    drift = rng.choice([(0, 0), (0, 0), (number(), number())])

    def placed(core, by):
        points = [((x + by[0]) * scale, (y + by[1]) * scale) for x, y in core]
        return float_hull(points)

    motion = [
        nudged(rng, (delta[i] + drift[i]) * scale) if delta[i] else drift[i] * scale for i in (0, 1)
    ]
    return (
        (placed(own, shift), radii[0] * scale),
        (*motion, drift[0] * scale, drift[1] * scale),
        (placed(other, (home, home)), radii[1] * scale),
    )


def casts(seed, count, own_kinds, other_kinds, radii=((1, 0), (0, 1), (1, 1))):
    """Each is (own, motion, other). `radii` lists which of the two shapes may be round."""
    rng = random.Random(seed)
    for _ in range(count):
        draw = wild_cast if rng.random() < 0.1 else aimed_cast
        yield draw(rng, (rng.choice(own_kinds), rng.choice(other_kinds)), rng.choice(radii))
