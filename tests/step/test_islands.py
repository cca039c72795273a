"""The islands that are solved by a shortcut give what the general worklist gives.

A sensor that moves activates every body near it, so a huge one forces the worklist.
"""

import numpy as np
import pytest

import swept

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
        self.ids, self.deltas = [], []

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
        slow = twin.move_together([*ids, sensor], [*deltas, (1e-6, 0)], **rules)
        quick = world.move_together(ids, deltas, **rules)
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


def test_two_boxes_that_catch_up_with_a_falling_one_both_end_on_it():
    world = swept.World(up=(0, 1))
    ids = world.add_bodies([(0, 0), (0, 5), (6, 5)], [(10, 4), (4, 4), (4, 4)])
    sensor = world.add_box((-50, -50, 50, 50), sensor=True)
    moves = world.move_together([*ids, sensor], [(0, -1), (0, -3), (0, -4), (1, 0)])
    assert moves.position[:3].tolist() == [[0, -1], [0, 3], [6, 3]]
