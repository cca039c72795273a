"""A judge of crushes that shares no code with the library.

It plays a frame in many small steps. After each, it moves the body to the nearest place that is on
the right side of every wall near it, which is a quadratic program in two variables.
"""

import math
from itertools import combinations
from typing import NamedTuple

STEP = 0.2  # The furthest that a wall goes in one step.
SHARPEST = math.sin(math.radians(11))  # Well clear of the 7 degrees at which a press crushes.


class Wall(NamedTuple):
    """A segment, grown by a radius. It turns about the origin, and then goes by `delta`."""

    a: tuple
    b: tuple
    delta: tuple = (0, 0)
    turn: float = 0
    radius: float = 0

    def at(self, time):
        c, s = math.cos(math.radians(self.turn * time)), math.sin(math.radians(self.turn * time))
        dx, dy = self.delta[0] * time, self.delta[1] * time
        return [(c * x - s * y + dx, s * x + c * y + dy) for x, y in (self.a, self.b)]

    @property
    def travel(self):
        arm = max(math.hypot(*self.a), math.hypot(*self.b))
        return math.hypot(*self.delta) + arm * abs(math.radians(self.turn))


class Form(NamedTuple):
    """A box by its half sides, or a ball by its radius."""

    half: tuple = (0, 0)
    radius: float = 0

    def grown(self, by):
        if self.radius:
            return Form(radius=self.radius + by)
        return Form((self.half[0] + by, self.half[1] + by))


def separation(form, centre, a, b, radius):
    """The gap between a body and a wall, and the normal toward the body."""
    (x, y), (ex, ey) = centre, (b[0] - a[0], b[1] - a[1])
    if form.radius or a == b:
        share = ((x - a[0]) * ex + (y - a[1]) * ey) / (ex * ex + ey * ey or 1)
        share = min(max(share, 0), 1)
        away = x - a[0] - share * ex, y - a[1] - share * ey
        nx, ny = (
            math.copysign(max(abs(d) - h, 0), d) for d, h in zip(away, form.half, strict=True)
        )
        length = math.hypot(nx, ny) or 1e-300
        return length - form.radius - radius, nx / length, ny / length
    length = math.hypot(ex, ey)
    axes = (1, 0), (0, 1), (ey / length, -ex / length)
    return max(
        (
            min(nx * (x - p[0]) + ny * (y - p[1]) for p in (a, b))
            - abs(nx) * form.half[0]
            - abs(ny) * form.half[1],
            nx,
            ny,
        )
        for ax, ay in axes
        for nx, ny in ((ax, ay), (-ax, -ay))
    )


def least_shift(planes):
    """The shortest (x, y) with gap + n . (x, y) >= 0 for all, or None if a press holds the body."""
    options = [((0, 0), 1)] + [((-gap * nx, -gap * ny), 1) for gap, nx, ny in planes]
    for (g, ax, ay), (h, bx, by) in combinations(planes, 2):
        if abs(cross := ax * by - ay * bx) > 1e-9:
            opening = abs(cross) if ax * bx + ay * by < 0 else 1
            options.append((((h * ay - g * by) / cross, (g * bx - h * ax) / cross), opening))
    for (x, y), opening in sorted(options, key=lambda option: math.hypot(*option[0])):
        if all(gap + nx * x + ny * y > -1e-9 for gap, nx, ny in planes):
            return (x, y) if opening > SHARPEST else None
    return None


def play(form, walls):
    """Where a body that starts at the origin ends, or None if it may be crushed."""
    x = y = 0
    steps = max(math.ceil(max(wall.travel for wall in walls) / STEP), 8)
    for step in range(1, steps + 1):
        placed = [(*wall.at(step / steps), wall.radius) for wall in walls]
        for _ in range(8):
            planes = [separation(form, (x, y), *wall) for wall in placed]
            if min(planes)[0] > -1e-6:
                break
            shift = least_shift([plane for plane in planes if plane[0] < STEP])
            if shift is None:
                return None
            x, y = x + shift[0], y + shift[1]
        else:
            return None
    return x, y


def sure_end(form, walls):
    """Where the body ends, if it has room and that does not hang on a hair. Otherwise None."""
    larger = play(form.grown(0.15), walls)
    smaller = larger and play(form.grown(-0.15), walls)
    if not smaller or math.dist(larger, smaller) > 2:
        return None
    return (larger[0] + smaller[0]) / 2, (larger[1] + smaller[1]) / 2
