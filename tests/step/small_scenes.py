"""One frame of a few shapes of any kind, and the reference's rules that every such frame obeys."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

import swept

from .crush_judge import Frame, Motion, convex, separation
from .stage import FIELDS, overlapping

SIDE, TOP = (0, 1), (0, 0)
ROUNDING = 1e-9


@dataclass(frozen=True)
class Part:
    """A shape, which has a row if it has a delta. Its id is its place in the scene."""

    kind: str
    x: float
    y: float
    width: float = 0
    height: float = 0
    delta: tuple | None = None
    radius: float = 0
    response: str = "slide"
    turn: float = 0
    pivot: tuple = (0, 0)
    pushable: bool = False
    sensor: bool = False
    one_way: tuple | None = None
    category: int = 1
    mask: int = 3
    cling: int = -1
    ignore: int = -1

    def add_to(self, world):
        start, size = (self.x, self.y), (self.width, self.height)
        if self.kind == "body":
            id = world.add_body(
                start, size, radius=self.radius, pushable=self.pushable, mask=self.mask
            )
        else:
            add = world.add_box if self.kind == "wall" else world.add_segment
            id = add((*start, *np.add(start, size)))
        world.update(id, sensor=self.sensor, category=self.category)
        if self.one_way:
            world.update(id, one_way=self.one_way)

    @property
    def is_plain(self):
        """Whether it is a solid that sees all, and that all see."""
        return (self.sensor, self.one_way, self.mask, self.ignore) == (False, None, 3, -1)


body, wall, line = (partial(Part, kind) for kind in ("body", "wall", "line"))

# Enough to fill the bins of the broad phase. They overlap in pairs.
FAR_BODIES = [body(900 + 40 * (i // 2), 3 * (i % 2), 10, 10, (0, 0)) for i in range(30)]


class SmallScene:
    def __init__(self, up, *parts, **options):
        self.up, self.parts, self.options = up, parts, options
        self.rows = [id for id, part in enumerate(parts) if part.delta]
        self.bodies = [id for id, part in enumerate(parts) if part.kind == "body"]
        self.walkers = [(row, id) for row, id in enumerate(self.rows) if id in self.bodies]
        self.platforms = [id for id in self.rows if id not in self.bodies]

    def build(self):
        world = swept.World(up=self.up)
        for part in self.parts:
            part.add_to(world)
        return world

    def move(self, world, rows):
        names = "response", "turn", "pivot", "cling", "ignore"
        per_row = {name: [getattr(self.parts[id], name) for id in rows] for name in names}
        deltas = [self.parts[id].delta for id in rows]
        return world.move_together(rows, deltas, **per_row, **self.options)

    def play(self):
        self.before = self.build()
        self.after = self.before.copy()
        self.moves = self.move(self.after, self.rows)
        return self

    def broken_rules(self):
        self.play()
        return [(rule.__name__, fault) for rule in RULES for fault in rule(self)]

    @cached_property
    def is_plain(self):
        """Whether all the shapes are plain solids, and the bodies start clear of them."""
        parts_are_plain = all(part.is_plain for part in self.parts)
        return parts_are_plain and not overlapping(self.before, self.bodies)

    def gap(self, world, a, b):
        return separation(convex(world, a), convex(world, b))[0]

    def sees(self, a, b):
        part = self.parts[a]
        return a != b and b != part.ignore and part.mask & self.parts[b].category

    def listed(self, entries, row):
        return entries[entries[:, 0] == row, 1].tolist()

    def own_way(self, row, id):
        start = self.before.position_of(id)
        return self.moves.position[row] - start - self.moves.carried[row]


def far_bodies_and_the_order_of_rows_change_nothing(scene):
    """Nor does the order of a search, which is another for a wall that has ever been moved."""
    larger = SmallScene(scene.up, *scene.parts, *FAR_BODIES, **scene.options)
    world = larger.build()
    for id in range(0, len(scene.parts), 2):
        world.translate(id, (0, 0))
    moves, last = larger.move(world, larger.rows[::-1]), len(larger.rows) - 1
    for name in FIELDS:
        if (getattr(moves, name)[::-1][: len(scene.rows)] != getattr(scene.moves, name)).any():
            yield name
    if (world.position_of(scene.bodies) != scene.after.position_of(scene.bodies)).any():
        yield "idle bodies"
    for row in range(len(scene.rows)):
        if scene.listed(moves.contacts, last - row) != scene.listed(scene.moves.contacts, row):
            yield "contacts", row


def nothing_overlaps_crosses_or_is_crushed_with_room(scene):
    if not scene.is_plain:
        return
    parts = scene.parts
    motions = {
        id: Motion(parts[id].delta, parts[id].turn, parts[id].pivot) for id in scene.platforms
    }
    own = {id: np.hypot(*parts[id].delta) for _, id in scene.walkers}
    carried = {id: np.hypot(*scene.moves.carried[row]) for row, id in scene.walkers}
    frame = Frame(scene.before, scene.after, motions, set(scene.moves.crushed), own, carried)
    if any(part.response == "bounce" for part in parts):
        frame.own = dict.fromkeys(scene.bodies, 2 * (max(own.values(), default=0) + frame.travel))
    yield from frame.faults()


def a_body_that_is_held_back_has_a_contact(scene):
    turns = any(part.turn for part in scene.parts)
    if scene.is_plain and scene.up == TOP and not turns and not len(scene.moves.crushed):
        for row, id in scene.walkers:
            is_free = np.allclose(scene.own_way(row, id), scene.parts[id].delta, atol=ROUNDING)
            has_contact = scene.listed(scene.moves.contacts, row)
            if not is_free and not has_contact and scene.parts[id].response != "crowd":
                yield id


def a_crushed_body_makes_no_move_of_its_own(scene):
    """A ball may have flown until the platforms caught it."""
    for row, id in scene.walkers:
        has_moved = abs(scene.own_way(row, id)).max() > ROUNDING
        if id in scene.moves.crushed and has_moved and scene.parts[id].response != "bounce":
            yield id


def a_floor_is_touched_and_has_a_normal(scene):
    for row, id in scene.walkers:
        floor = int(scene.moves.floor_id[row])
        if not (floor >= 0) == scene.moves.on_floor[row] == scene.moves.floor_normal[row].any():
            yield id
        if floor >= 0 and scene.gap(scene.after, id, floor) > 0.01:
            yield id, floor


def a_body_that_could_not_fall_is_on_a_floor(scene):
    """It is a box that ends flat on another, by more than a corner."""
    if not scene.is_plain or scene.up == TOP:
        return
    bounds = scene.after.bounds_of(range(len(scene.parts)))
    boxes = [
        id for id, p in enumerate(scene.parts) if p.kind != "line" and not p.radius + p.turn**2
    ]
    for row, id in scene.walkers:
        part, (left, bottom, right, _) = scene.parts[id], bounds[id]
        if id in boxes and part.response != "bounce" and part.delta[1] <= 0:
            below = [
                b for b in bounds[boxes] if b[3] == bottom and left + 1 < b[2] and b[0] + 1 < right
            ]
            if below and not scene.moves.on_floor[row] and scene.moves.next_delta[row, 1] <= 0:
                yield id


def a_sensor_that_a_body_ends_in_is_sensed(scene):
    for row, id in scene.walkers:
        for other, part in enumerate(scene.parts):
            is_in = (
                part.sensor and scene.sees(id, other) and scene.gap(scene.after, id, other) < -0.01
            )
            if is_in and other not in scene.listed(scene.moves.sensed, row):
                yield id, other


def bounces_among_balls_and_walls_add_no_energy(scene):
    if scene.is_plain and all(scene.parts[id].response == "bounce" for id in scene.rows):
        before = sum(np.square(scene.parts[id].delta).sum() for id in scene.rows)
        if np.square(scene.moves.next_delta).sum() > before + ROUNDING:
            yield before


def a_walker_goes_no_further_than_its_delta(scene):
    if scene.is_plain and not scene.options.keys() & {"step_height", "nudge"}:
        for row, id in scene.walkers:
            part = scene.parts[id]
            too_far = np.hypot(*scene.own_way(row, id)) > np.hypot(*part.delta) + 0.01
            if too_far and part.response in ("slide", "stop"):
                yield id


RULES = (
    far_bodies_and_the_order_of_rows_change_nothing,
    nothing_overlaps_crosses_or_is_crushed_with_room,
    a_body_that_is_held_back_has_a_contact,
    a_crushed_body_makes_no_move_of_its_own,
    a_floor_is_touched_and_has_a_normal,
    a_body_that_could_not_fall_is_on_a_floor,
    a_sensor_that_a_body_ends_in_is_sensed,
    bounces_among_balls_and_walls_add_no_energy,
    a_walker_goes_no_further_than_its_delta,
)
