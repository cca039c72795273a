"""Scenes of bodies. Each can be played by `move_together` or by a peer, from the same start."""

import itertools
import math
from dataclasses import dataclass, replace

import numpy as np
import pymunk
from box2d import Box2D
from frames import Game
from numpy.typing import NDArray
from scenes import TILE, Floats, boxes_at

import swept

WIDTH, GRAVITY = 12, 0.5
FORMS = {"boxes": ((WIDTH, WIDTH), 0), "balls": ((0, 0), WIDTH / 2)}


def room(width: float, height: float) -> Floats:
    right, top = width + TILE, height + TILE
    floor, ceiling = (-TILE, -TILE, right, 0), (-TILE, height, right, top)
    return np.array([floor, ceiling, (-TILE, 0, 0, height), (width, 0, right, height)], float)


@dataclass(frozen=True)
class Layout:
    """A square room, the solid boxes in it and round it, and where its bodies start."""

    side: float
    solids: Floats
    positions: Floats
    size: tuple[float, float]
    radius: float

    def ours(
        self, up: tuple[float, float], **options: bool
    ) -> tuple[swept.World, NDArray[np.int64]]:
        world = swept.World(self.solids, up=up)
        return world, world.add_bodies(self.positions, self.size, radius=self.radius, **options)

    def without(self, box: Floats) -> "Layout":
        """With nothing in that box."""

        def outside(boxes: Floats) -> Floats:
            return ((boxes[:, 2:] <= box[:2]) | (boxes[:, :2] >= box[2:])).any(axis=1)

        bodies = boxes_at(self.positions - self.radius, WIDTH)
        solids, positions = self.solids[outside(self.solids)], self.positions[outside(bodies)]
        return replace(self, solids=solids, positions=positions)


def lay_out(count: int, form: str, cover: float, obstacles: str = "") -> Layout:
    """Bodies that cover that share of a room, each in a cell of the tile grid.

    The `obstacles` are "tiles" on a tenth of the cells, or "pillars" of 2 by 2 cells in every 10.
    """
    size, radius = FORMS[form]
    area = np.pi * radius**2 if radius else WIDTH**2
    columns = math.ceil((count * area / cover) ** 0.5 / TILE)
    rng = np.random.default_rng(1)
    cells = np.column_stack(np.divmod(rng.permutation(columns**2), columns))
    taken, solids = np.zeros(len(cells), bool), np.empty((0, 4))
    if obstacles == "tiles":
        taken[: len(cells) // 10] = True
        solids = boxes_at(TILE * cells[taken], TILE)
    elif obstacles == "pillars":
        taken = (cells % 10 // 2 == 2).all(axis=1)
        solids = boxes_at(TILE * cells[(cells % 10 == 4).all(axis=1)], 2 * TILE)
    corners = TILE * cells[~taken][:count] + rng.uniform(0, TILE - WIDTH, (count, 2))
    side = TILE * columns
    return Layout(side, np.vstack([room(side, side), solids]), corners + radius, size, radius)


class Bouncing:
    """Bodies that cover a tenth of a room with tiles in it, at about 2.5 px a frame."""

    def __init__(self, count: int, form: str) -> None:
        self.layout = lay_out(count, form, 0.1, "tiles")

    def speeds(self, count: int) -> Floats:
        return np.random.default_rng(2).normal(0, 2, (count, 2))

    def ours(self) -> Game:
        world, ids = self.layout.ours((0, 0))
        moves = world.move_together(ids, self.speeds(len(ids)), response="bounce")
        return Game(
            lambda: world.move_together(
                ids, moves.next_delta, response="bounce", out=moves, threads=1
            )
        )

    def box2d(self) -> Game:
        at, scene = self.layout, Box2D(self.layout.solids)
        scene.add_bodies(at.positions, at.size, self.speeds(len(at.positions)), radius=at.radius)
        return Game(scene.step)

    def with_one_more(self, width: float, speed: float, clearing: float) -> Game:
        """With one more box of that width and speed, which starts in a clearing in the middle.

        A fast body would heat up all the others, so the game holds each to its speed.
        """
        middle = np.full(2, self.layout.side / 2)
        layout = self.layout.without(np.concatenate([middle - clearing / 2, middle + clearing / 2]))
        world, ids = layout.ours((0, 0))
        ids = np.append(ids, world.add_body(middle - width / 2, (width, width)))
        deltas = self.speeds(len(ids))
        speeds = np.append(np.hypot(*deltas[:-1].T), speed)[:, None]
        moves = world.move_together(ids, (0, 0))

        def steer() -> None:
            lengths = np.hypot(*moves.next_delta.T)[:, None]
            np.divide(moves.next_delta, lengths, out=deltas, where=lengths > 0)
            deltas[:] *= speeds / np.hypot(*deltas.T)[:, None]

        return Game(
            lambda: world.move_together(ids, deltas, response="bounce", out=moves, threads=1), steer
        )


class Horde:
    """Balls that chase a player among pillars. The player is the first, and runs in a circle."""

    def __init__(self, count: int) -> None:
        self.layout = lay_out(count + 1, "balls", 0.25, "pillars")
        nearest = np.hypot(*(self.layout.positions - self.layout.side / 2).T).argmin()
        self.layout.positions[[0, nearest]] = self.layout.positions[[nearest, 0]]

    def steering(self, positions: Floats, frame: int) -> Floats:
        way = positions[0] - positions
        way[0] = 2 * math.cos(frame / 40), 2 * math.sin(frame / 40)
        way[1:] *= 1.5 / np.hypot(*way[1:].T)[:, None]
        return way

    def ours(self) -> Game:
        world, ids = self.layout.ours((0, 0), pushable=True)
        world.update(ids[0], pushable=False)
        responses = ["slide"] + ["crowd"] * (len(ids) - 1)
        moves, deltas = world.move_together(ids, (0, 0)), np.zeros((len(ids), 2))
        frames = itertools.count()

        def steer() -> None:
            deltas[:] = self.steering(moves.position, next(frames))

        return Game(
            lambda: world.move_together(ids, deltas, response=responses, out=moves, threads=1),
            steer,
        )

    def box2d(self) -> Game:
        at, scene, frames = self.layout, Box2D(self.layout.solids), itertools.count()
        ids = scene.add_bodies(at.positions, at.size, (0, 0), radius=at.radius, restitution=0)
        return Game(
            scene.step,
            lambda: scene.set_deltas(ids, self.steering(scene.position_of(ids), next(frames))),
        )


class Crates:
    """Crates that cover two fifths of a room, and fall into a heap."""

    def __init__(self, count: int) -> None:
        self.layout = lay_out(count, "boxes", 0.4)
        # The top crates fall three fifths of the room's height.
        self.falling_frames = math.ceil((1.2 * self.layout.side / GRAVITY) ** 0.5)

    def ours(self) -> Game:
        world, ids = self.layout.ours((0, 1), pushable=True)
        moves, fall = world.move_together(ids, (0, 0)), np.tile((0, -GRAVITY), (len(ids), 1))
        # Box2D's step adds gravity, so that is timed here too.
        return Game(lambda: world.move_together(ids, moves.next_delta + fall, out=moves, threads=1))

    def box2d(self) -> Game:
        scene = Box2D(self.layout.solids, gravity=(0, -GRAVITY))
        scene.add_bodies(self.layout.positions, self.layout.size, (0, 0), restitution=0)
        return Game(scene.step).after(1)


class BallPit:
    """Balls that fall into a pile about as wide as it is deep, with no friction."""

    RESTITUTION = 0.6

    def __init__(self, count: int) -> None:
        columns = math.ceil(count**0.5)
        cells = np.column_stack(np.divmod(np.arange(count), columns))[:, ::-1]
        self.centres = 14 * cells + np.random.default_rng(1).uniform(6, 8, (count, 2))
        self.solids = room(14 * columns, 100 * columns)

    def ours(self) -> Game:
        world = swept.World(self.solids, up=(0, 1))
        ids = world.add_bodies(self.centres, (0, 0), radius=WIDTH / 2)
        moves, fall = world.move_together(ids, (0, 0)), np.tile((0, -GRAVITY), (len(ids), 1))
        rules = {"response": "bounce", "restitution": self.RESTITUTION, "rest_speed": 2 * GRAVITY}
        return Game(
            lambda: world.move_together(ids, moves.next_delta + fall, out=moves, threads=1, **rules)
        )

    def pymunk(self) -> Game:
        """With its default solver, in steps of a sixtieth of a second."""
        space = pymunk.Space()
        space.gravity = 0, -GRAVITY * 60**2
        for x0, y0, x1, y1 in self.solids.tolist():
            space.add(pymunk.Poly(space.static_body, [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]))
        for centre in self.centres.tolist():
            body = pymunk.Body(1, math.inf)
            body.position = centre
            space.add(body, pymunk.Circle(body, WIDTH / 2))
        for shape in space.shapes:
            shape.elasticity = self.RESTITUTION**0.5  # It multiplies those of the two shapes.
        return Game(lambda: space.step(1 / 60))
