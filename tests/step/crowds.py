"""Crowds of bodies, the ways that they steer, and an exact judge of each of their frames."""

import numpy as np

from .crush_judge import Fault, Frame, convex, separation
from .stage import add, exact_shape, overlapping, same_bits, top_down

SIZE = 12
WALK = 1.5
WALL = 16  # the thickness of the wall that has the door
# "In a throng it may be jostled at up to twice the speed of the bodies round it."
JOSTLE = 2
# It "may keep up to a tenth of its size from its neighbours."
MARGIN = 0.1


def step(world, ids, deltas, **options):
    return world.move_together(ids, deltas, **{"response": "crowd", **options})


def ranks(corner, columns, rows, pitch=SIZE + 2):
    return np.add(corner, pitch * np.indices((columns, rows)).reshape(2, -1).T, dtype=float)


def add_balls(world, centres, **options):
    return world.add_bodies(centres, (0, 0), radius=SIZE / 2, **options)


def add_mixed(world, corners, forms, sizes, **options):
    """Bodies that take the forms in turn, with seeded sizes from that range."""
    spans = np.random.default_rng(0).uniform(*sizes, len(corners))
    return np.array(
        [
            add(world, corner, forms[i % len(forms)], (span, span), **options)
            for i, (corner, span) in enumerate(zip(corners, spans, strict=True))
        ]
    )


def centres(world, ids):
    bounds = world.bounds_of(ids)
    return (bounds[..., :2] + bounds[..., 2:]) / 2


def lengths(vectors):
    return np.linalg.norm(vectors, axis=-1)


def toward(target, places, speed):
    """Deltas that head for the target, and do not overshoot it."""
    ways = np.subtract(target, places)
    return ways * (speed / np.maximum(lengths(ways), speed or 1))[:, None]


def judged_step(world, ids, deltas, response="crowd", **per_row):
    """One frame of bodies that start clear: its Moves, and the faults that the judge finds."""
    ids = np.asarray(ids)
    deltas = np.broadcast_to(np.asarray(deltas, float), (len(ids), 2))
    per_row["response"] = np.broadcast_to(response, len(ids))
    before, start = world.copy(), world.position_of(ids)
    moves = step(world, ids, deltas, **per_row)

    faults = [Fault("overlap", *pair) for pair in sorted(overlapping(world, ids))]
    faults += [Fault("crushed", id) for id in moves.crushed.tolist()]
    faults += [Fault("stuck", id) for id in ids[moves.stuck].tolist()]

    # A new position is rounded to the floats where it is, and so is each leg of a slide.
    rounding = 16 * np.spacing(np.abs([start, moves.position]).max())
    fastest = JOSTLE * lengths(deltas).max() + rounding
    own = moves.position - start - moves.carried
    faults += [Fault("too fast", id) for id in ids[lengths(own) > fastest].tolist()]
    misreported = (per_row["response"] == "crowd") & (lengths(own - moves.next_delta) > rounding)
    faults += [Fault("next_delta", id) for id in ids[misreported].tolist()]

    carried = dict(zip(ids.tolist(), lengths(moves.carried), strict=True))
    frame = Frame(before, world, {}, set(), dict.fromkeys(carried, fastest), carried)
    faults += [fault for fault in frame.crossings() if exact_shape(world, fault.other).solid]

    order = np.random.default_rng(len(ids)).permutation(len(ids))
    shuffled = {name: np.asarray(value)[order] for name, value in per_row.items()}
    if not same_bits(moves, step(before, ids[order], deltas[order], **shuffled, threads=2), order):
        faults.append(Fault("the order of ids matters", -1))
    return moves, faults


def gap(world, a, b):
    return separation(convex(world, a), convex(world, b))[0]


def gather(world, ids, target, frames, speed=WALK, **options):
    for _ in range(frames):
        moves = step(world, ids, toward(target, centres(world, ids), speed), **options)
    return moves


def doorway(width):
    return top_down((0, -1000, WALL, -width / 2), (0, width / 2, WALL, 1000))
