"""Circles and capsules among 100,000 tiles, beside Box2D's in a C loop."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from box2d import Box2D
from scenes import Floats, casts, tiles
from timing import Row, race

import swept

SHAPES, QUERIES = 100_000, 20_000
RADIUS, HEIGHT = 6.0, 8.0


def circle_casts(what: str, world: swept.World, peer: Box2D, start: Floats, delta: Floats) -> Row:
    cast = partial(world.sweep_batch, start, delta, radius=RADIUS, threads=1)
    times = race(partial(cast, out=cast()), partial(peer.cast_circles, start, delta, RADIUS))
    ours, theirs = (time / len(start) for time in times)
    return Row(f"`sweep_batch`, circles {what}", ours, "Box2D cast", theirs, faster=5)


def capsule_moves(world: swept.World, peer: Box2D, start: Floats) -> Row:
    """Each mover starts where its own last move left the capsule standing."""
    rng = np.random.default_rng(0)
    move = partial(world.move_batch, size=(0, HEIGHT), radius=RADIUS, threads=1)
    landed = move(start, delta=(0, 1e4))
    position = rng.choice(landed.position[landed.on_floor], QUERIES)
    settled = peer.move_capsules(position, (0, 0.5), HEIGHT, RADIUS)
    step = np.column_stack([rng.uniform(-3, 3, QUERIES), np.full(QUERIES, 0.5)])
    times = race(
        partial(move, position, delta=step, out=move(position, delta=step)),
        partial(peer.move_capsules, settled, step, HEIGHT, RADIUS),
    )
    ours, theirs = (time / QUERIES for time in times)
    return Row("`move_batch`, capsules", ours, "Box2D mover", theirs, faster=4)


def rows() -> Iterator[Row]:
    boxes = tiles(SHAPES)
    world, peer = swept.World(boxes, up=(0, -1)), Box2D(boxes)
    start, delta = casts(boxes, QUERIES, 32)
    clear = np.ones(QUERIES, bool)
    clear[world.query_batch(start, radius=RADIUS)[:, 0]] = False
    yield circle_casts("that start clear", world, peer, start[clear], delta[clear])
    yield circle_casts("that start anywhere", world, peer, start, delta)
    yield capsule_moves(world, peer, start)
