"""Frames of `move_together`, beside Box2D's step. Each time is for one body in one frame."""

from collections.abc import Callable, Iterator

import numpy as np
from box2d import Box2D
from scenes import Floats
from timing import Row, Run, race

import swept

WIDTH = 12
FORMS = {"boxes": ((WIDTH, WIDTH), 0), "balls": ((0, 0), WIDTH / 2)}


def room(side: float) -> list[tuple[float, float, float, float]]:
    far = side + 16
    return [(-16, -16, far, 0), (-16, side, far, far), (-16, 0, 0, side), (side, 0, far, side)]


def scattered(count: int, cover: float, radius: float) -> tuple[float, Floats]:
    """The side of a room that so many bodies cover that share of, and their positions in it."""
    area = np.pi * radius**2 if radius else WIDTH**2
    pitch, columns = (area / cover) ** 0.5, int(np.ceil(count**0.5))
    rng = np.random.default_rng(1)
    cells = np.column_stack(np.divmod(rng.permutation(columns**2)[:count], columns))
    return pitch * columns, pitch * cells + rng.uniform(0, pitch - WIDTH, (count, 2)) + radius


def settled(frame: Run, frames: int) -> Run:
    for _ in range(frames):
        frame()
    return frame


def bouncing(count: int, form: str) -> tuple[Run, Callable[[], Run]]:
    """Our frame, and a way to make Box2D's. The speeds are about 2.5 in a frame."""
    size, radius = FORMS[form]
    side, positions = scattered(count, 0.1, radius)
    deltas = np.random.default_rng(2).normal(0, 2, (count, 2))
    world = swept.World(room(side), up=(0, 0))
    ids = world.add_bodies(positions, size, radius=radius)
    moves = world.move_together(ids, deltas, response="bounce")

    def frame() -> None:
        world.move_together(ids, moves.next_delta, response="bounce", out=moves, threads=1)

    def peer() -> Run:
        scene = Box2D(room(side))
        scene.add_bodies(positions, size, deltas, radius=radius)
        return settled(scene.step, 30)

    return settled(frame, 30), peer


def crowd(count: int, form: str) -> Run:
    """Packed tight around the point that they all walk toward."""
    size, radius = FORMS[form]
    side, positions = scattered(count, 0.5, radius)
    world = swept.World(room(side), up=(0, 0))
    ids = world.add_bodies(positions, size, radius=radius)

    def frame() -> None:
        way = side / 2 - world.position_of(ids)
        world.move_together(ids, 1.5 * way / np.hypot(*way.T)[:, None], threads=1)

    return settled(frame, 100)


def pile(count: int) -> tuple[Run, Run]:
    """Crates that have fallen into a heap. Neither side lets them sleep."""
    size, _ = FORMS["boxes"]
    side, positions = scattered(count, 0.5, 0)
    world = swept.World(room(side), up=(0, 1))
    ids = world.add_bodies(positions, size, pushable=True)
    moves = world.move_together(ids, (0, 0))
    scene = Box2D(room(side), gravity=(0, -0.5))
    scene.add_bodies(positions, size, (0, 0), restitution=0)

    def frame() -> None:
        world.move_together(ids, np.add(moves.next_delta, (0, -0.5)), out=moves, threads=1)

    return settled(frame, 100), settled(scene.step, 100)


def rows() -> Iterator[Row]:
    count, step = 10_000, "Box2D's step"
    for form in FORMS:
        frame, peer = bouncing(count, form)
        ours, theirs = race(frame, peer())
        what = f"10,000 bouncing {form} that cover a tenth of their room"
        yield Row(what, ours / count, step, theirs / count, faster=3)
    many, few = race(bouncing(10 * count, "boxes")[0], bouncing(count, "boxes")[0])
    yield Row("100,000 bouncing boxes", many / (10 * count), "ours with 10,000", few / count)
    for form in FORMS:
        yield Row(f"A tight crowd of 1,000 {form}", race(crowd(1000, form))[0] / 1000)
    ours, theirs = race(*pile(1000))
    yield Row("A pile of 1,000 crates", ours / 1000, step, theirs / 1000)
