"""The islands that are solved by a shortcut give what the general worklist gives.

A sensor that moves activates every body near it, so a huge one forces the worklist.
"""

import numpy as np
import pytest

import swept

from .mirrors import near
from .stage import FORMS, add

SCENES = 80
FLAGS = "on_floor", "on_wall", "on_ceiling", "stuck", "floor_id", "crushed"
up_or_down = pytest.mark.parametrize("up", [1, -1])
whole_or_not = pytest.mark.parametrize("whole", [True, False], ids=["whole", "any"])


class Draft:
    """A seeded scene, which is drawn with y up. Whole numbers give ties."""

    def __init__(self, seed, up, whole):
        self.seed, self.up, self.whole = seed, up, whole
        self.rng = np.random.default_rng(seed)
        self.world = swept.World(up=(0, up))
        self.ids, self.deltas, self.rules, self.per_row = [], [], {}, {}

    def draw(self, low, high, size=None):
        if self.whole:
            return self.rng.integers(low, high, size, endpoint=True)
        return self.rng.uniform(low, high, size)

    def sometimes(self, chance):
        return self.rng.random() < chance

    def box(self, left, bottom, right, top, **options):
        low, high = sorted([bottom * self.up, top * self.up])
        self.world.add_box((left, low, right, high), **options)

    def body(self, corner, form, span, delta, idle=False, **options):
        x, y = corner
        id = add(self.world, (x, y if self.up > 0 else -y - span[1]), form, span, **options)
        if not idle:
            self.ids.append(id)
            self.deltas.append((delta[0], delta[1] * self.up))

    def any_row(self):
        return self.rng.integers(len(self.ids))

    def any_body(self):
        return self.ids[self.any_row()]

    def set_for_one_row(self, name, value, others):
        self.per_row[name] = [others] * len(self.ids)
        self.per_row[name][self.any_row()] = value

    def set_one_response(self, response):
        self.set_for_one_row("response", response, self.rules.get("response", "slide"))

    def change_one_delta(self, change):
        row = self.any_row()
        self.deltas[row] = change(*self.deltas[row])

    def shift_one_body(self, shift):
        body = self.any_body()
        self.world.update(body, position=np.add(self.world.position_of(body), shift))

    def list_far_bodies(self, count=24):
        """With this many rows, a step finds each near pair once and not from both sides."""
        for i in range(count):
            self.body((900 + 20 * i, 0), "box", (8, 8), (0, 0))
        for values in self.per_row.values():
            values += values[:1] * count

    def near_a_body(self):
        """A small box."""
        corner = self.world.bounds_of(self.any_body())[:2] + self.draw(-6, 8, 2)
        return (*corner, *corner + self.draw(1, 6, 2))


def contacts_of(moves):
    table = np.column_stack([moves.contacts, moves.contact_normals])
    return table[np.lexsort(table.round(6).T[::-1])]


def compare_with_worklist(draft, frames, **rules):
    """Gives the number of contacts between bodies."""
    world, ids, deltas, count = draft.world, draft.ids, draft.deltas, len(draft.ids)
    bodies = [id for id in world.ids().tolist() if world.shape(id).is_body]
    met = 0
    for frame in range(frames if ids else 0):
        twin = world.copy()
        sensor = twin.add_box((-500, -500, 500, 500), sensor=True)
        longer = {name: [*values, values[0]] for name, values in draft.per_row.items()}
        slow = twin.move_together([*ids, sensor], [*deltas, (1e-6, 0)], **rules | longer)
        quick = world.move_together(ids, deltas, **rules | draft.per_row)
        where = f"seed {draft.seed}, frame {frame}"
        for name, ours, theirs in (
            ("position", world.position_of(bodies), twin.position_of(bodies)),
            ("next_delta", quick.next_delta, slow.next_delta[:count]),
            ("floor_normal", quick.floor_normal, slow.floor_normal[:count]),
            ("carried", quick.carried, slow.carried[:count]),
            ("contacts", contacts_of(quick), contacts_of(slow)),
            ("sensed", quick.sensed, slow.sensed[slow.sensed[:, 1] != sensor]),
            *((flag, getattr(quick, flag), getattr(slow, flag)[:count]) for flag in FLAGS),
        ):
            assert ours.shape == theirs.shape, f"{where}: {name}"
            assert (abs(1.0 * ours - theirs) <= 1e-9).all(), f"{where}: {name}"
        met += np.isin(quick.contacts[:, 1], bodies).sum()
    return met


def bouncing_pairs(draft):
    """Pairs that are aimed at each other, now and then near a third body, a wall or a sensor."""
    for x in 0, 60, 120:
        for side in 1, -1:
            form = draft.rng.choice(["circle", *FORMS])
            span = draft.draw(2, 8, 2)
            span = span[[0, 0]] if form == "circle" else span
            corner = x - side * draft.draw(5, 7), draft.draw(-3, 3)
            delta = side * draft.draw(0, 10), draft.draw(-3, 3)
            draft.body(corner, form, span, delta, idle=draft.sometimes(0.1))
        if draft.sometimes(0.3):
            corner, delta = (x + draft.draw(-8, 8), 12), draft.draw(-4, 4, 2)
            draft.body(corner, "circle", (4, 4), delta, idle=draft.sometimes(0.3))
        if draft.sometimes(0.3):
            draft.box(x - 20, -10, x + 20, -4, sensor=draft.sometimes(0.5))
    return {"response": "bounce", "restitution": draft.rng.choice([1, 0.5, 0.25])}


def falling_boxes(draft):
    """Each box is put on or over those before it."""
    draft.box(-50, -10, 100, 0)
    placed = [(-50, 100, 0)]
    if draft.sometimes(0.3):
        placed.append((0, 6, draft.draw(1, 6)))
        draft.box(0, 0, 6, placed[-1][2])
    if draft.sometimes(0.2):
        draft.box(8, 4, 12, 6, sensor=True)
    for _ in range(draft.rng.integers(2, 8)):
        x, span = draft.draw(0, 14), draft.draw(2, 8, 2)
        y = max(top for left, right, top in placed if left < x + span[0] and x < right)
        y += 0 if draft.sometimes(0.5) else draft.draw(0, 3)
        placed.append((x, x + span[0], y + span[1]))
        delta = 0, -draft.draw(0, 4)
        draft.body((x, y), "box", span, delta, draft.sometimes(0.15), pushable=draft.sometimes(0.5))
    return {}


def resting_balls(draft):
    """A column, and a ball on two others, with which whole numbers make 3-4-5 triangles."""
    draft.box(-100, -10, 100, 0)
    fall, y = (0, -draft.draw(1, 2) / 4), 0
    for _ in range(draft.rng.integers(2, 5)):
        radius = draft.draw(1, 4)
        span, idle = (2 * radius, 2 * radius), draft.sometimes(0.05)
        draft.body((-50 - radius, y), "circle", span, fall, idle)
        y += 2 * radius
    unit = draft.draw(1, 3)
    # The upper ball is clear of the ground, since the shortcut lists only the contacts it needs.
    radius = draft.rng.choice([1.5, 2, 2.5]) * unit
    # With fractions, rounding decides which side of a steep or even wedge counts as the floor.
    rise = draft.rng.choice([3, 4]) if draft.whole else 4
    upper, height = 5 * unit - radius, radius + rise * unit
    for side in 1, -1:
        own = radius if draft.whole else radius * draft.draw(1, 1.1)
        across = ((upper + own) ** 2 - (height - own) ** 2) ** 0.5
        draft.body((side * across - own, 0), "circle", (2 * own, 2 * own), fall)
        if draft.sometimes(0.7):
            left, right = sorted([side * (across + own), side * 30])
            draft.box(left, 0, right, 2 * own)
    draft.body((-upper, height - upper), "circle", (2 * upper, 2 * upper), fall)
    if draft.sometimes(0.2):
        draft.box(-60, 1, 0, 2, sensor=True)
    return {"response": "bounce", "restitution": 0.5, "rest_speed": 1}


@up_or_down
@whole_or_not
@pytest.mark.parametrize(
    ("build", "frames"), [(bouncing_pairs, 1), (falling_boxes, 3), (resting_balls, 1)]
)
def test_a_shortcut_agrees_with_the_worklist(build, frames, whole, up):
    met = 0
    for seed in range(SCENES):
        draft = Draft(seed, up, whole)
        rules = build(draft)
        met += compare_with_worklist(draft, frames, **rules)
    assert met > SCENES


def hair(draft):
    """A length near the mover's tolerance."""
    return draft.rng.choice([-1, 1]) * 10 ** draft.rng.uniform(-7, -4)


def mask_one_body(draft):
    draft.world.update(draft.any_body(), category=2)
    draft.world.update(draft.any_body(), mask=1)


def drop_through_a_floor(draft):
    draft.world.update(0, one_way=(0, draft.up))
    draft.set_for_one_row("drop_through", True, False)


def add_far_bodies(world):
    """With this many, a step looks idle bodies up only as it meets them."""
    world.add_bodies([(900 + 2 * i, 0) for i in range(50)], (1, 1))


# Each of these may make a shortcut wrong, and it must then leave the island to the worklist.
EXCEPTIONS = {
    "no floors": lambda d: d.rules.update(up=(0, 0)),
    "mask": mask_one_body,
    "ignore": lambda d: d.set_for_one_row("ignore", d.any_body(), -1),
    "cling": lambda d: d.set_for_one_row("cling", d.any_body(), -1),
    "sensor body": lambda d: d.world.update(d.any_body(), sensor=True),
    "one-way body": lambda d: d.world.update(d.any_body(), one_way=(0, d.rng.choice([1, -1]))),
    "stop": lambda d: d.set_one_response("stop"),
    "slide": lambda d: d.set_one_response("slide"),
    "bounce": lambda d: d.set_one_response("bounce"),
    "still": lambda d: d.change_one_delta(lambda x, y: (0, 0)),
    "reversed": lambda d: d.change_one_delta(lambda x, y: (-x, -y)),
    "fast": lambda d: d.change_one_delta(lambda x, y: (8 * x, 8 * y)),
    "sideways": lambda d: d.change_one_delta(lambda x, y: (x + d.draw(-2, 2) / 4, y)),
    "overlap": lambda d: d.shift_one_body(d.draw(-2, 2, 2)),
    "a hair to the side": lambda d: d.shift_one_body((hair(d), 0)),
    "a hair higher": lambda d: d.shift_one_body((0, hair(d))),
    "a hair faster": lambda d: d.change_one_delta(lambda x, y: (x, y + hair(d))),
    "wall": lambda d: d.world.add_box(d.near_a_body()),
    "slope": lambda d: d.world.add_segment(d.near_a_body()),
    "one-way floor": lambda d: d.world.add_box(d.near_a_body(), one_way=(0, d.up)),
    "idle ball": lambda d: add(d.world, d.near_a_body()[:2], "circle", (4, 4)),
    "drop through": drop_through_a_floor,
}


@pytest.mark.parametrize("exception", EXCEPTIONS)
@pytest.mark.parametrize("build", [bouncing_pairs, falling_boxes, resting_balls])
def test_a_shortcut_knows_its_exceptions(build, exception):
    for seed in range(SCENES // 2):
        draft = Draft(seed, up=1 if seed % 2 else -1, whole=seed % 4 > 0)
        draft.rules = build(draft)
        if draft.ids:
            EXCEPTIONS[exception](draft)
        if seed % 3 == 0:
            add_far_bodies(draft.world)
        elif seed % 3 == 1:
            draft.list_far_bodies()
        if build is bouncing_pairs and seed % 5 < 2:
            draft.rules["up"] = (0, 0)
        compare_with_worklist(draft, 1, **draft.rules)


def test_two_boxes_that_catch_up_with_a_falling_one_both_end_on_it():
    world = swept.World(up=(0, 1))
    ids = world.add_bodies([(0, 0), (0, 5), (6, 5)], [(10, 4), (4, 4), (4, 4)])
    sensor = world.add_box((-50, -50, 50, 50), sensor=True)
    moves = world.move_together([*ids, sensor], [(0, -1), (0, -3), (0, -4), (1, 0)])
    assert moves.position[:3].tolist() == [[0, -1], [0, 3], [6, 3]]


HAIR = 1e-6
# Boxes over the ground, each as x, y, width, height and its fall.
STACKS = {
    "on two that are as wide": [(0, 0, 6, 4, 1), (6, 0, 6, 4, 1), (3, 5, 6, 4, 2)],
    "on two that are as wide, the other way": [(6, 0, 6, 4, 1), (0, 0, 6, 4, 1), (3, 5, 6, 4, 2)],
    "on one that falls level with a narrower": [(0, 0, 4, 4, 0), (4, 2, 8, 4, 2), (2, 7, 8, 4, 6)],
    "on one that falls level with a wider": [(0, 2, 4, 4, 2), (4, 0, 8, 4, 0), (2, 7, 8, 4, 6)],
    "on two that are nearly level": [(0, 0, 4, 4 + HAIR, 1), (4, 0, 8, 4, 1), (2, 5, 8, 4, 2)],
    "on the very edge of one": [(0, 0, 4, 4, 1), (4 - HAIR, 5, 4, 4, 2)],
    "to just above one": [(0, 0, 4, 4, 1), (0, 5, 4, 4, 1 - HAIR)],
    "on a falling one, before a third": [(0, 5, 6, 4, 1), (0, 9.25, 6, 4, 3), (0, 14, 6, 4, 4)],
    "on a falling one, then a lower": [(0, 0, 4, 4, 0), (4, 2, 4, 4, 1), (0, 6.5, 8, 4, 9)],
}


@up_or_down
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("name", STACKS)
def test_a_box_lands(name, order, up):
    draft = Draft(0, up, whole=True)
    draft.box(-50, -10, 50, 0)
    for x, y, width, height, fall in STACKS[name][::order]:
        draft.body((x, y), "box", (width, height), (0, -fall))
    compare_with_worklist(draft, 1)


def test_a_box_that_lands_on_a_falling_one_stays_on_it_when_a_third_catches_up():
    world = swept.World(up=(0, 1))
    ids = world.add_bodies([(0, 0), (0, 4.25), (0, 9)], (6, 4))
    sensor = world.add_box((-50, -50, 50, 50), sensor=True)
    moves = world.move_together([*ids, sensor], [(0, -1), (0, -3), (0, -4), (1, 0)])
    assert moves.position[:3].tolist() == [[0, -1], [0, 3], [0, 7]]
    assert moves.floor_id[:3].tolist() == [-1, *ids[:2]]


def test_a_box_that_is_put_in_a_ceiling_and_stands_on_another_comes_out_sideways():
    world = swept.World([(-50, -10, 50, 0), (-50, 19, 3, 30)], up=(0, 1))
    ids = world.add_bodies([(0, 0), (0, 10)], (10, 10))
    assert world.move_together(ids, (0, -1)).position.tolist() == [[0, 0], [3, 10]]


def test_a_box_that_clings_to_the_side_of_a_falling_one_falls_with_it():
    world = swept.World(up=(0, 1))
    ids = world.add_bodies([(0, 0), (10, 0)], (10, 10))
    moves = world.move_together(ids, [(0, -3), (0, 0)], cling=[-1, ids[0]])
    assert moves.position.tolist() == [[0, -3], [10, -3]]


def test_a_slow_ball_that_presses_up_at_another_is_still_on_its_floor():
    world = swept.World([(-50, -10, 50, 0)], up=(0, 1))
    ids = world.add_bodies([(0, 5), (0, 15)], (0, 0), radius=5)
    moves = world.move_together(ids, [(0, 0.5), (0, -0.5)], response="bounce", rest_speed=1)
    assert moves.floor_id.tolist() == [0, ids[0]]


def knock_on(world, places, speeds):
    """Balls of width 10 on a line. The first is at 0, and strikes the second, at 12, at once."""
    ids = world.add_bodies([(x, 0) for x in (0, 12, *places)], (0, 0), radius=5)
    deltas = [(speed, 0) for speed in (20, 0, *speeds)]
    moves = world.move_together(ids[: len(deltas)], deltas, response="bounce")
    return moves.position[:, 0]


@pytest.mark.parametrize("far_bodies", [False, True])
def test_a_ball_that_is_knocked_on_bounces_off_an_idle_one(far_bodies):
    """It has 18 to go, of which 14 take it there."""
    world = swept.World(up=(0, 0))
    if far_bodies:
        add_far_bodies(world)
    assert knock_on(world, [36], []) == near([2, 22])


def test_two_balls_that_are_knocked_on_bounce_off_each_other():
    """Each has 18 to go, of which 14 take it to the other."""
    assert knock_on(swept.World(up=(0, 0)), [50, 62], [0, -20]) == near([2, 22, 40, 60])


def test_a_ball_that_is_knocked_on_meets_one_that_has_come_back_from_a_wall():
    """They meet after 0.9 of the step, at 28 and 38, and trade speeds of 20 and -10."""
    world = swept.World([(51, -50, 60, 50)], up=(0, 0))
    assert knock_on(world, [45], [10]) == near([2, 27, 40])


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("far_rows", [0, 24])
@pytest.mark.parametrize(
    ("upper", "lower"), [({"mask": 1}, {"category": 2}), ({}, {"sensor": True})]
)
def test_a_box_falls_through_one_that_does_not_stop_it(upper, lower, far_rows, order):
    draft = Draft(0, 1, whole=True)
    for y, fall in [(0, 0), (5, 3)][::order]:
        draft.body((0, y), "box", (4, 4), (0, -fall))
    below, above = draft.ids[::order]
    draft.world.update(above, **upper)
    draft.world.update(below, **lower)
    draft.list_far_bodies(far_rows)
    draft.world.move_together(draft.ids, draft.deltas)
    assert draft.world.position_of(above) == (0, 2)


def test_a_box_that_slides_off_a_steep_slope_is_stopped_by_the_box_beside_it():
    world = swept.World(up=(0, 1))
    world.add_segment((-10, 20, 10, -20))
    ids = world.add_bodies([(0, 0), (5, -5)], [(4, 4), (4, 40)])
    assert world.move_together(ids, [(0, -10), (0, 0)]).position == near([(1, -2), (5, -5)])


def test_a_box_that_walks_over_a_bump_is_stopped_by_a_body_above_it():
    world = swept.World([(-50, -10, 50, 0), (14, 0, 16, 3)], up=(0, 1))
    ids = world.add_bodies([(0, 0), (10, 12)], (10, 10))
    moves = world.move_together(ids, [(30, 0), (0, 0)], step_height=3)
    assert moves.position == near([(4, 0), (10, 12)])


def test_of_many_fast_balls_whose_ways_all_cross_none_passes_through_another():
    """They fly side by side along a diagonal, past many still ones, and one comes the other way."""
    for target in 0, 50, 99:
        world = swept.World(up=(0, 0))
        starts = [(3 * i, 0) for i in range(100)] + [(3 * target + 2000, 2000)]
        ids = world.add_bodies(starts, (0, 0), radius=0.5)
        still = world.add_bodies([(1500 + 3 * (i % 30), 3 * (i // 30)) for i in range(900)], (1, 1))
        deltas = np.array([(2000, 2000)] * 100 + [(-2000, -2000)] + [(0, 0)] * 900)
        moves = world.move_together([*ids, *still], deltas, response="bounce")
        assert moves.next_delta[[target, 100]] == near(deltas[[100, target]], 1e-5)


@pytest.mark.parametrize("order", [1, -1])
def test_a_ball_that_rests_on_a_seam_has_the_lower_id_for_its_floor(order):
    world = swept.World([(-9, -9, 0, 0), (0, -9, 9, 0)][::order], up=(0, 1))
    ids = world.add_bodies([(0, 5), (0, 15)], (0, 0), radius=5)
    moves = world.move_together(ids, (0, -0.5), response="bounce", rest_speed=1)
    assert moves.floor_id.tolist() == [0, ids[0]]


@up_or_down
@pytest.mark.parametrize("normals", [[(4, 3), (-4, 3)], [(3, 4), (-12, -5)], [(3, 4), (-1, 0)]])
def test_a_ball_that_is_wedged_between_two_posts_rests_as_in_the_worklist(normals, up):
    """The sides are both steep, or a floor and an overhang, or a floor and a wall."""
    draft = Draft(0, up, whole=True)
    for normal in normals:
        draft.world.add_circle(np.multiply(normal, (-130, -130 * up)) / np.hypot(*normal), 65)
    draft.body((-65, -65), "circle", (130, 130), (0, -0.5))
    draft.body((-1, 65), "circle", (2, 2), (0, -0.5))
    compare_with_worklist(draft, 1, response="bounce", rest_speed=1)
