"""On joined lines that run one way in x, the vector kernels give the bits of the exact path."""

import numpy as np
import pytest

import swept

ROWS, LINES = 67, 40
# A unit of length, and where the origin is.
LENSES = [(1, 0), (1, 0), (0.1, 0), (0.1, 0), (0.1, 1e6), (1 / 3, -7), (1e90, 0), (1e-140, 0)]
LENSES += [(1e-160, 0), (5e-324, 0), (1, 2**51)]


def pick(rng, *choices):
    """For each row, its value in one of the choices."""
    choices = np.array(np.broadcast_arrays(*choices))
    return choices[rng.integers(len(choices), size=ROWS), np.arange(ROWS)]


def nudged(rng, values):
    return values + np.spacing(values) * rng.choice([0] * 8 + [1, -1, 3, 9, -9, 20], values.shape)


def landscape(rng, unit, origin):
    """Floors, ramps, walls and repeated points, with some lines far longer than the others."""
    runs = rng.choice([0, 1, 1, 2, 2, 3, 8, 8, rng.choice([8, 500])], LINES)
    steps = np.column_stack([runs, rng.integers(-3, 4, LINES)]).astype(float)
    if rng.random() < 0.5:
        steps *= rng.uniform(0.5, 1.5, steps.shape)
    points = np.cumsum(steps, axis=0)
    return origin + unit * (points - points[LINES // 2])[:: rng.choice([1, -1])]


def spots(rng, points, line):
    """On or within a few floats of some lines, and often at their ends."""
    share = pick(rng, rng.random(ROWS), rng.random(ROWS), 0.5, 0)[:, None]
    line = np.clip(line, 0, LINES - 2)
    return nudged(rng, points[line] + share * (points[line + 1] - points[line]))


def assert_same(name, position, motion, ground, own, **shared):
    """A scalar call on plain lines uses no index. `own` has the options of each row."""
    indexed, lines = ground
    steps = getattr(swept, f"{name}_batch")(position, motion, indexed, **own, **shared)
    exact = [
        getattr(swept, name)(*row[:2], lines, **dict(zip(own, row[2:], strict=True)), **shared)
        for row in zip(*(rows.tolist() for rows in (position, motion, *own.values())), strict=True)
    ]
    wanted = [(*s.position, *s.normal, s.t, s.hit, s.index if s.hit else -1) for s in exact]
    found = np.column_stack([steps.position, steps.normal, steps.t, steps.hit, steps.index])
    differ = np.array(wanted).view(np.int64) != found.view(np.int64)
    assert np.argwhere(differ).tolist() == []
    return steps.position


@pytest.mark.parametrize("up", [(0, 1), (0, -1)], ids=str)
def test_a_batch_is_the_same_as_its_rows(isa, up, scale):
    for game in range(len(LENSES) * scale):
        rng = np.random.default_rng([game, up[1] + 1, *isa.encode()])
        unit, origin = LENSES[game % len(LENSES)]
        points = landscape(rng, unit, origin)
        lines = np.hstack([points[:-1], points[1:]]) if rng.random() < 0.2 else points
        ground = swept.Ground(lines), lines
        sizes = unit * rng.choice([0, 2, 12, 1.7, 1000.1], (2, ROWS, 2))
        own = {"size": sizes[0]} if rng.random() < 0.6 else {}
        offset = own.get("size", 0) / 2
        line = rng.integers(LINES, size=ROWS)
        lift = unit * pick(rng, 0, 1, rng.uniform(-1, 6, ROWS))[:, None] * up
        position = spots(rng, points, line) + lift - offset
        for frame in range(4):
            at = position + offset
            line = np.argmin(abs(at[:, :1] - points[:, 0]), axis=1)
            aim = spots(rng, points, line + rng.integers(-3, 3, ROWS)) - at
            aim *= rng.choice([1, 2, 1.3], (ROWS, 1))
            any_way = unit * rng.uniform(-6, 6, (ROWS, 2))
            fall = -unit * rng.choice([0.5, 4, 9], (ROWS, 1)) * up
            delta = pick(rng, aim, any_way, any_way * (1, 0), any_way * (1, 0) + fall, fall, fall)
            resized = {"new_size": pick(rng, *sizes)} if own and frame == 3 else {}
            options = {"up": up, "response": "reset" if rng.random() < 0.2 else "stop"}
            position = assert_same("ground_step", position, delta, ground, own | resized, **options)

            way = spots(rng, points, line + rng.integers(-2, 3, ROWS)) - (position + offset)
            to_spot = nudged(rng, np.sign(way[:, 0]) * np.hypot(*way.T))
            dx = pick(rng, way[:, 0], to_spot, any_way[:, 0], 4 * any_way[:, 1], delta[:, 0])
            options = {"up": up, "stick": frame % 2 == 1, "max_slope": rng.choice([90, 90, 45])}
            position = assert_same("slope_move", position, dx, ground, own, **options)
