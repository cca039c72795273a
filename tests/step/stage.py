"""Worlds of bodies, and an exact judge of each frame that is played in one."""

import numpy as np

import swept
from tests import oracle

FALL = -0.5
GROUND = (-1000, -16, 1000, 0)
FORMS = ("box", "circle", "capsule")
FIELDS = (
    "position",
    "next_delta",
    "on_floor",
    "on_wall",
    "on_ceiling",
    "stuck",
    "floor_id",
    "carried",
)


def side_view(*boxes):
    """With the ground, whose top is at 0, as shape 0."""
    return swept.World([GROUND, *boxes], up=(0, 1))


def top_down(*boxes):
    return swept.World(list(boxes) or None, up=(0, 0))


def add(world, corner, form="box", span=(10, 10), **options):
    """A body whose bounds have that min corner and span. A circle takes the width for both."""
    (x, y), (w, h) = corner, span
    radius = {"box": 0, "circle": w / 2, "capsule": min(w, h) / 2, "rounded": min(w, h) / 4}[form]
    size = (0, 0) if form == "circle" else (w - 2 * radius, h - 2 * radius)
    return world.add_body((x + radius, y + radius), size, radius=radius, **options)


def corners(world, ids):
    return world.bounds_of(ids)[..., :2]


def fence(world, box):
    """Walls with no thickness, which are the easiest to pass through."""
    for a, b in oracle.ring(oracle.corners_of(box)):
        world.add_segment((*a, *b))


def exact_shape(world, id):
    shape = world.shape(id)
    kind = (
        "polygon" if shape.kind == "box" and len({x for x, _ in shape.points}) > 2 else shape.kind
    )
    points = shape.points
    if kind == "box":
        bounds = oracle.bounds_of(points)
        points = bounds[:2], bounds[2:]
    return oracle.Shape(kind, points, shape.category, shape.one_way, shape.sensor, shape.radius)


def overlapping(world, bodies):
    """The pairs (body, shape) in which a body is in a solid, judged exactly."""
    ids = world.ids()
    bounds = world.bounds_of(ids)
    own = world.bounds_of(bodies)[:, None]
    near = ((own[..., :2] <= bounds[:, 2:]) & (bounds[:, :2] <= own[..., 2:])).all(axis=-1)
    shapes = {int(id): exact_shape(world, id) for id in ids[near.any(axis=0)]}
    found, seen = set(), set()
    for row, column in zip(*np.nonzero(near), strict=True):
        body, other = int(bodies[row]), int(ids[column])
        seen.add((body, other))
        if body == other or (other, body) in seen or not shapes[other].solid:
            continue
        if oracle.overlaps(shapes[other], shapes[body].bounds, shapes[body].radius):
            found.add((body, other))
    return found


def same_bits(a, b, order=slice(None)):
    """Whether `b` is `a` with its rows in that order."""
    rows = np.arange(len(a))[order]

    def by_row(entries, *more, rows=None):
        table = np.column_stack([entries, *more])
        if rows is not None:
            table[:, 0] = rows[entries[:, 0]]
        return table[np.argsort(table[:, 0], kind="stable")].tobytes()

    return (
        all(getattr(a, name)[order].tobytes() == getattr(b, name).tobytes() for name in FIELDS)
        and a.crushed.tolist() == b.crushed.tolist()
        and by_row(a.sensed) == by_row(b.sensed, rows=rows)
        and by_row(a.contacts, a.contact_normals)
        == by_row(b.contacts, b.contact_normals, rows=rows)
    )


class Game:
    """Plays frames in a world whose bodies start clear, and judges each."""

    def __init__(self, world, room=None, **options):
        self.world, self.room, self.options = world, room, options
        self.bodies = np.array([id for id in world.ids() if world.shape(id).is_body])
        self.rng = np.random.default_rng(0)
        self.frames = 0
        self.pressed = set()  # bodies that a platform has been left in

    def frame(self, ids, deltas, **per_row):
        world, ids = self.world, np.asarray(ids)
        deltas = np.broadcast_to(np.asarray(deltas, float), (len(ids), 2))
        is_body = np.isin(ids, self.bodies)
        before, twin = world.position_of(ids[is_body]), world.copy()
        moves = world.move_together(ids, deltas, **per_row, **self.options)
        self.frames += 1

        order = self.rng.permutation(len(ids))
        shuffled = {name: np.asarray(value)[order] for name, value in per_row.items()}
        again = twin.move_together(ids[order], deltas[order], **shuffled, **self.options, threads=2)
        assert same_bits(moves, again, order)
        assert (world.position_of(ids[is_body]) == moves.position[is_body]).all()

        # Only a platform that has crushed a body may be in it.
        faults = overlapping(world, self.bodies)
        excused = self.pressed | set(moves.crushed)
        assert {(a, b) for a, b in faults if a not in excused or b not in ids[~is_body]} == set()
        if self.room:
            bounds = world.bounds_of(self.bodies)
            assert (bounds[:, :2] > np.subtract(self.room[:2], 1e-9)).all()
            assert (bounds[:, 2:] < np.add(self.room[2:], 1e-9)).all()
        if self.options.get("response") != "bounce" and not self.pressed:
            own = np.hypot(*(moves.position[is_body] - before - moves.carried[is_body]).T)
            extra = self.options.get("step_height", 0) + sum(self.options.get("nudge", ()))
            assert (own <= np.hypot(*deltas[is_body].T) + 2 * extra + 1e-4).all()
        self.pressed = {a for a, _ in faults}
        return moves

    def play(self, frames, ids, deltas, **per_row):
        for _ in range(frames):
            moves = self.frame(ids, deltas, **per_row)
        return moves
