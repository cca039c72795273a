"""Batches of casts and moves on one thread, beside Box2D's in a C loop and Embree's packets.

Casts start clear, in no order, and go up to 32 px (short) or 2,000 px (long) on each axis. Bodies
are 12 px wide. Name some levels or rows to run only those: `python casts.py hills Long`.
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import embree
import numpy as np
from box2d import Box2D
from scenes import Floats, boxes_at, casts, corners_of, hill, pentagons, tiles
from timing import Row, Run, race

import swept

SHAPES, QUERIES = 100_000, 20_000
SIZE, RADIUS, HEIGHT = 12.0, 6.0, 8.0
REACHES = {"Short": 32, "Long": 2000}
LEVELS = "tiles", "hills", "pentagons", "500 tiles"
# How many times as fast as Box2D each is to be, on the first three levels.
AIMS = {
    "Short ray": (10, 4, 4),
    "Short box": (10, 4, 3),
    "Short circle": (5, 3, 2),
    "Long ray": (4, 4, 2),
    "Long box": (3, 3, 1.5),
    "Long circle": (2, 2, 1.5),
    "A box's move": (20, 10, 6),
    "A capsule's move": (4, 3, 2),
}


@dataclass
class Level:
    world: swept.World
    peer: Box2D
    edges: Floats

    def clear_casts(self, reach: float) -> tuple[Floats, Floats]:
        """A ray, a circle or a box that is centred on one of these starts overlaps nothing."""
        start, delta = casts(self.edges, 4 * QUERIES, reach)
        blocked = self.world.query_batch(boxes_at(start - SIZE / 2, SIZE))[:, 0]
        return tuple(np.delete(rows, blocked, axis=0)[:QUERIES] for rows in (start, delta))


def make_level(name: str) -> Level:
    world = swept.World(up=(0, -1))
    if name == "hills":
        points = hill(SHAPES)
        edges = np.hstack([points[:-1], points[1:]])
        world.add_segments(edges)
        return Level(world, Box2D(outlines=edges.reshape(-1, 2, 2)), edges)
    if name == "pentagons":
        outlines = pentagons(SHAPES)
        world.add_polygons(outlines)
    else:
        boxes = tiles(SHAPES if name == "tiles" else 500)
        outlines = corners_of(boxes)
        world.add_boxes(boxes)
    edges = np.concatenate([outlines, np.roll(outlines, -1, axis=1)], axis=2).reshape(-1, 4)
    return Level(world, Box2D(outlines=outlines), edges)


def batch(call: Callable[..., object], *arguments: object, **options: object) -> Run:
    run = partial(call, *arguments, threads=1, **options)
    return partial(run, out=run())


def cast_runs(level: Level, length: str, body: str) -> dict[str, Run]:
    world, peer = level.world, level.peer
    start, delta = level.clear_casts(REACHES[length])
    corner = start - SIZE / 2
    if body == "ray":
        ours = batch(world.raycast_batch, start, start + delta)
        theirs = partial(peer.cast_rays, start, delta)
    elif body == "box":
        ours = batch(world.sweep_batch, boxes_at(corner, SIZE), delta)
        theirs = partial(peer.cast_boxes, corner, delta, SIZE)
    else:
        ours = batch(world.sweep_batch, start, delta, radius=RADIUS)
        theirs = partial(peer.cast_circles, start, delta, RADIUS)
    runs = {"swept": ours, "Box2D cast": theirs}
    if embree.PREFIX and body == "ray":
        runs["Embree packets"] = partial(embree.Embree(level.edges).cast_rays, start, delta)
    hits = ours().hit
    for name in list(runs)[1:]:
        agreeing = np.mean(np.isfinite(runs[name]()) == hits)
        assert agreeing > 0.99, f"{name} is not doing the same work: {agreeing:.1%} of hits agree"
    return runs


def move_runs(level: Level, capsule: bool) -> dict[str, Run]:
    """Bodies that stand on a floor take a step under gravity. Box2D's mover is always a capsule."""
    rng = np.random.default_rng(0)
    start, _ = level.clear_casts(0)
    step = np.column_stack([rng.uniform(-3, 3, QUERIES), np.full(QUERIES, 0.5)])

    def standing(size: tuple[float, float], radius: float) -> Floats:
        landed = level.world.move_batch(start, size, (0, 1e4), radius=radius, response="stop")
        return rng.choice(landed.position[landed.on_floor], QUERIES)

    size, radius = ((0, HEIGHT), RADIUS) if capsule else ((SIZE, SIZE), 0)
    settled = level.peer.move_capsules(standing((0, HEIGHT), RADIUS), (0, 0.5), HEIGHT, RADIUS)
    return {
        "swept": batch(level.world.move_batch, standing(size, radius), size, step, radius=radius),
        "Box2D mover": partial(level.peer.move_capsules, settled, step, HEIGHT, RADIUS),
    }


def runs_of(level: Level, what: str) -> dict[str, Run]:
    return (
        move_runs(level, "capsule" in what) if "move" in what else cast_runs(level, *what.split())
    )


def rows(*words: str) -> Iterator[Row]:
    for name in [name for name in LEVELS if name in words] or LEVELS:
        level = make_level(name)
        for what in [what for what in AIMS if set(what.split()) & set(words)] or AIMS:
            runs = runs_of(level, what)
            ours, *others = (time / QUERIES for time in race(*runs.values()))
            aim = dict(zip(LEVELS, AIMS[what], strict=False)).get(name)
            for peer, theirs in zip(list(runs)[1:], others, strict=True):
                yield Row(f"{what}, {name}", ours, peer, theirs, aim if "Box2D" in peer else None)


if __name__ == "__main__":
    for row in rows(*sys.argv[1:]):
        print(*row.cells(), sep=" | ", flush=True)
