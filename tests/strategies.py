"""Queries aimed at ties and extremes, for the six functions.

Each maker takes a `random.Random` and returns keyword arguments. A seeded run gives it a plain
generator; `queries` gives it one that hypothesis controls, so that a failure shrinks.

Uniform random floats almost never tie, and ties are where collision code goes wrong. So a query is
drawn on a small grid, where grazes, resting contact and exact arrival are common. A `Lens` then
maps the grid to floats that keep those ties, or miss them by a rounding error.
"""

import math
from itertools import pairwise

from hypothesis import strategies as st

from swept.reference._scene import Mirror

LARGEST = 1e100
TINY = (0.0, -0.0, 5e-324, -5e-324, 1e-310, -2.5e-308, 1e-200, -1e-160, 1e-30, -1e-17)

# Pairs of (grid step, offset).
EXACT_GRIDS = ((1.0, 0.0), (16.0, 0.0), (0.25, 1e6), (2.0**300, 0.0), (2.0**-600, 0.0))
ROUNDED_GRIDS = ((0.1, 0.0), (1 / 3, -0.7), (0.1, 1e6), (1e90, 0.0), (1e-160, 0.0))
COARSE_GRIDS = ((5e-324, 0.0), (1e-310, 0.0), (1.0, 2.0**52), (1e75, 1e90))


def nudged(value, ulps):
    for _ in range(abs(ulps)):
        value = math.nextafter(value, math.copysign(math.inf, ulps))
    return value


class Lens:
    """Turns small whole numbers into the floats of one query."""

    def __init__(self, rng, grids, noises):
        self.rng = rng
        self.step, self.offset = rng.choice(grids)
        self.noise = rng.choice(noises)

    def _blur(self, value):
        rng = self.rng
        if self.noise == "uniform":
            return value + self.step * rng.uniform(-0.5, 0.5)
        if self.noise == "none" or rng.randrange(3):
            return value
        if self.noise == "ulps":
            return nudged(value, rng.choice((-1, 1, -2, 2)))
        if self.noise == "tiny":
            return value or rng.choice(TINY)
        return rng.uniform(-1, 1) * 10.0 ** rng.randint(-320, 99)

    def place(self, cells):
        return self._blur(self.offset + cells * self.step)

    def distance(self, cells):
        return self._blur(cells * self.step)

    def point(self):
        return self.place(self.rng.randint(-3, 3)), self.place(self.rng.randint(-3, 3))

    def vector(self, reach=6):
        """A third of its parts are still."""
        rng = self.rng
        cells = [rng.randint(-reach, reach) if rng.randrange(3) else 0 for _ in "xy"]
        return self.distance(cells[0]), self.distance(cells[1])

    def size(self):
        return tuple(abs(self.distance(self.rng.randint(0, 4))) for _ in "xy")

    def box(self):
        (x0, y0), (x1, y1) = self.point(), self.point()
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def any_lens(rng):
    noises = ("none", "none", "none", "ulps", "tiny", "uniform", "wild")
    return Lens(rng, EXACT_GRIDS + ROUNDED_GRIDS + COARSE_GRIDS, noises)


def untied_or_exact_lens(rng):
    """Floats that tie exactly or are nowhere near it, so that the resting allowance is idle."""
    if rng.randrange(3):
        return Lens(rng, EXACT_GRIDS, ("none",))
    return Lens(rng, EXACT_GRIDS + ROUNDED_GRIDS, ("uniform",))


def _path(lens):
    start = lens.point()
    return {"start": start, "end": lens.point() if lens.rng.randrange(16) else start}


def segment_plane_query(rng):
    lens = any_lens(rng)
    normal = any_lens(rng).vector(3)
    return _path(lens) | {"origin": lens.point(), "normal": normal if any(normal) else (0.0, 1.0)}


def segment_segment_query(rng):
    lens = any_lens(rng)
    if rng.randrange(6):
        return _path(lens) | {"segment": lens.point() + lens.point()}
    run, rise = rng.randint(-1, 2), rng.randint(-1, 2)
    steps = [rng.randint(-3, 3) for _ in range(4)]
    start, end, a, b = [(lens.place(run * k), lens.place(rise * k)) for k in steps]
    return {"start": start, "end": end, "segment": a + b}


def segment_box_query(rng):
    lens = any_lens(rng)
    return _path(lens) | {"box": lens.box()}


def box_box_sweep_query(rng):
    lens = any_lens(rng)
    box, other = lens.box(), lens.box()
    delta = lens.vector()
    if rng.randrange(3) == 0:  # Aim a corner of the mover at a corner of the other.
        stretch = rng.choice((1, 2, 3))
        corners = [(other[rng.choice(axis)], box[rng.choice(axis)]) for axis in ((0, 2), (1, 3))]
        delta = tuple((target - source) * stretch for target, source in corners)
    other_delta = (0.0, 0.0) if rng.randrange(3) else lens.vector(3)
    return {"box": box, "delta": delta, "other": other, "other_delta": other_delta}


def _ground(lens):
    """Terrain with walls, a polyline that goes anywhere, or loose segments; and its vertices."""
    rng = lens.rng
    kind = rng.choice(("terrain", "terrain", "scribble", "segments"))
    if kind == "terrain":
        x, xs = -3, [lens.place(-3)]
        for _ in range(rng.randint(1, 5)):
            run = rng.randint(0, 2)
            x += run
            xs.append(lens.place(x) if run else xs[-1])
        points = [(x, lens.place(rng.randint(-2, 2))) for x in xs][:: rng.choice((1, -1))]
    else:
        points = [lens.point() for _ in range(rng.randint(2, 5))]
    if kind != "segments":
        return points, points
    segments = [a + b for a, b in pairwise(points) if rng.randrange(4)]
    return [*segments, lens.point() + lens.point()], points


def _without_doubling_back(ground, *, walls_only):
    """Cut short until no two lines share a stretch, where an anchor is on both sides at once."""
    lines = Mirror(1, 1).lines(ground)
    if walls_only:
        lines = [line for line in lines if line.is_vertical]
    for i, two in enumerate(lines):
        for one in lines[:i]:
            shared = {
                end for end in (one.a, one.b, two.a, two.b) if one.spans(end) and two.spans(end)
            }
            if len(shared) > 1 and one.height_of(two.a) == one.height_of(two.b) == 0:
                return ground[: two.number + (len(ground[0]) == 2)]
    return ground


def _object_on_ground(lens, *, near_misses):
    """An object whose anchor is often at a vertex, or in line with one."""
    rng = lens.rng
    ground, vertices = _ground(lens)
    free, vertex = lens.point(), rng.choice(vertices)
    x, y = (rng.choice((free, free, vertex))[axis] for axis in (0, 1))
    query = {"position": (x, y), "ground": ground, "up": (0, rng.choice((1, -1)))}
    if rng.randrange(3) == 0:
        size, anchor = (
            lens.size(),
            (rng.choice((0.5, 0.0, 1.0)), rng.choice((0.0, 0.5, 1.0, -0.25))),
        )
        corner = x - anchor[0] * size[0], y - anchor[1] * size[1]
        lands = (corner[0] + anchor[0] * size[0], corner[1] + anchor[1] * size[1]) == (x, y)
        if lands or near_misses:
            query |= {"position": corner, "size": size, "anchor": anchor}
    return query


def ground_step_query(rng):
    lens = any_lens(rng)
    query = _object_on_ground(lens, near_misses=True)
    query["ground"] = _without_doubling_back(query["ground"], walls_only=True)
    # Growing by far more than the scene's size can leave no float position for the anchor.
    if lens.noise != "wild" and rng.randrange(5) == 0:
        query["new_size"] = tuple(min(side, 5 * lens.step) for side in lens.size())
    return query | {"delta": lens.vector(), "response": rng.choice(("stop", "stop", "reset"))}


def slope_move_query(rng):
    lens = untied_or_exact_lens(rng)
    query = _object_on_ground(lens, near_misses=False)
    query["ground"] = _without_doubling_back(query["ground"], walls_only=False)
    return query | {
        "dx": lens.distance(rng.randint(-8, 8)),
        "max_slope": rng.choice((90, 90, 45, 60, 30, 0)),
        "stick": rng.choice((False, True)),
        "response": rng.choice(("slide", "slide", "slide", "reset")),
    }


MAKERS = {
    "segment_plane": segment_plane_query,
    "segment_segment": segment_segment_query,
    "segment_box": segment_box_query,
    "box_box_sweep": box_box_sweep_query,
    "ground_step": ground_step_query,
    "slope_move": slope_move_query,
}
FUNCTIONS = tuple(MAKERS)
PAIR_FUNCTIONS = FUNCTIONS[:4]
GROUND_FUNCTIONS = FUNCTIONS[4:]


def queries(name):
    """Hypothesis strategy for the keyword arguments of the function `name`."""
    return st.randoms(use_true_random=False).map(MAKERS[name])


numbers = st.floats(-LARGEST, LARGEST) | st.sampled_from((*TINY, 1.0, 1e6, 1e90, LARGEST, -LARGEST))
points = st.tuples(numbers, numbers)
segments = st.tuples(numbers, numbers, numbers, numbers)
boxes = segments.map(lambda s: (min(s[0::2]), min(s[1::2]), max(s[0::2]), max(s[1::2])))

_ANY_FLOATS = {
    "segment_plane": {
        "start": points,
        "end": points,
        "origin": points,
        "normal": points.filter(any),
    },
    "segment_segment": {"start": points, "end": points, "segment": segments},
    "segment_box": {"start": points, "end": points, "box": boxes},
    "box_box_sweep": {"box": boxes, "delta": points, "other": boxes, "other_delta": points},
    "ground_step": {
        "position": points,
        "delta": points,
        "ground": st.lists(points, min_size=2, max_size=4),
    },
}


def queries_of_any_floats(name):
    """Hypothesis strategy in which every coordinate is any legal float, whatever the others are."""
    return st.fixed_dictionaries(_ANY_FLOATS[name])
