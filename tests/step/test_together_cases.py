"""Small frames whose answers can be worked out by hand, each in all its mirror images."""

from dataclasses import dataclass, field

import numpy as np
import pytest

import swept

FALL = -0.5
FLOOR = ("box", (-200, -16, 400, 0))
TRAY = ("box", (0, -4, 40, 0))


def body(x, y, size=(10, 10), **options):
    return ("body", (x, y), size, options)


def ball(x, y):
    return body(x, y, (0, 0), radius=5)


@dataclass
class Case:
    shapes: list
    deltas: list  # of the first shapes
    position: list
    frames: int = 1
    up: tuple = (0, 1)
    options: dict = field(default_factory=dict)
    vectors: dict = field(default_factory=dict)  # fields of the last frame
    flags: dict = field(default_factory=dict)  # of every frame
    crushed: tuple = ()


CRATES = [
    body(0, 0),
    *(body(x, 0, pushable=True) for x in (12, 24, 36)),
    FLOOR,
    ("box", (50, 0, 60, 40)),
]
STACK = [TRAY, body(10, 0), body(10, 10), body(10, 20)]
STILL = [(0, FALL)] * 3
CASES = {
    "a body that cannot be pushed stays": Case(
        [body(0, 0), body(30, 0), FLOOR], [(30, FALL), (0, FALL)], [(20, 0), (30, 0)], frames=3
    ),
    "fast bodies meet where both motions put them": Case(
        [body(0, 0), body(30, 0), FLOOR],
        [(300, FALL), (-100, FALL)],
        [(15, 0), (25, 0)],
        frames=3,
        flags={"on_wall": [True, True]},
        vectors={"next_delta": [(0, 0), (0, 0)]},
    ),
    "a follower is not stopped by where its leader was": Case(
        [body(0, 0), body(10, 0), FLOOR],
        [(4, FALL)] * 2,
        [(4, 0), (14, 0)],
        flags={"on_wall": [False, False]},
        vectors={"next_delta": [(4, 0), (4, 0)]},
    ),
    "a faster follower ends against its leader": Case(
        [body(0, 0), body(12, 0), FLOOR],
        [(9, FALL), (3, FALL)],
        [(5, 0), (15, 0)],
        flags={"on_wall": [True, False]},
    ),
    "a push closes up a row of crates": Case(
        CRATES,
        [(5, FALL), *STILL],
        [(5, 0), (15, 0), (25, 0), (36, 0)],
        flags={"on_wall": [False] * 4},
        vectors={"carried": [(0, 0), (3, 0), (1, 0), (0, 0)]},
    ),
    "a row of crates against a wall stops the pusher": Case(
        CRATES,
        [(30, FALL), *STILL],
        [(10, 0), (20, 0), (30, 0), (40, 0)],
        frames=2,
        flags={"on_wall": [True, False, False, False]},
    ),
    "a stack rides a platform that goes down and across": Case(
        STACK,
        [(3, -4), *STILL],
        [(30, -44), (40, -40), (40, -30), (40, -20)],
        frames=10,
        flags={"on_floor": [False, True, True, True]},
        vectors={"carried": [(0, 0), *[(3, -4)] * 3]},
    ),
    "a stack rides a rising lift": Case(
        STACK,
        [(0, 2), *STILL],
        [(0, 56), (10, 60), (10, 70), (10, 80)],
        frames=30,
        flags={"on_floor": [False, True, True, True]},
    ),
    "a wall holds back the top of a stack": Case(
        [*STACK, ("box", (24, 20, 40, 40))],
        [(6, 0), *STILL],
        [(6, -4), (16, 0), (16, 10), (14, 20)],
    ),
    "a wall that holds back the foot of a stack holds back the rest": Case(
        [*STACK, ("box", (24, 1, 40, 9))], [(6, 0), *STILL], [(6, -4), (14, 0), (14, 10), (14, 20)]
    ),
    "a body astride two platforms rides the wider support only": Case(
        [("box", (-40, -6, 3, 0)), ("box", (3, -6, 50, 0)), body(0, 0, (10, 14))],
        [(1, 0), (2, 0), (0, FALL)],
        [(-39, -6), (5, -6), (2, 0)],
    ),
    "a press crushes a body and leaves it above the floor": Case(
        [("box", (-20, 20, 30, 30)), body(0, 0, (10, 14)), FLOOR],
        [(0, -9), (0, FALL)],
        [(-20, 11), (0, 0)],
        crushed=(1,),
        flags={"on_floor": [False, True]},
    ),
    "a lift crushes a whole stack against a ceiling": Case(
        [*STACK, ("box", (-50, 33, 90, 40))],
        [(0, 5), *STILL],
        [(0, 1), (10, 3), (10, 13), (10, 23)],
        crushed=(1, 2, 3),
    ),
    "a platform shoves a row of bodies that are not pushable": Case(
        [("box", (-10, 1, -1, 9)), body(0, 0), body(12, 0), body(24, 0), FLOOR],
        [(30, 0), *STILL],
        [(20, 1), (29, 0), (39, 0), (49, 0)],
    ),
    "a clinging body goes with its wall, once": Case(
        [("box", (10, 0, 26, 60)), body(0, 20, (10, 14))],
        [(-3, -4), (0, 0)],
        [(7, -4), (-3, 16)],
        options={"cling": [-1, 0]},
    ),
    "a ball goes round with a turning plank": Case(
        [("segment", (0, 0, 50, 0)), ball(25, 5)],
        [(0, 0)] * 2,
        [(0, 0), (17, 19)],
        options={"turn": [36.86989764584402, 0], "pivot": (0, 0)},
        vectors={"floor_normal": [(0, 0), (-0.6, 0.8)]},
    ),
    "a cue ball hands its motion on": Case(
        [ball(0, 0), ball(20, 0)],
        [(20, 0), (0, 0)],
        [(10, 0), (30, 0)],
        up=(0, 0),
        options={"response": "bounce"},
        vectors={"next_delta": [(0, 0), (20, 0)]},
    ),
}


def build(case, flip):
    world = swept.World(up=tuple(flip * case.up))
    for kind, place, *more in case.shapes:
        ends = np.reshape(place, (-1, 2)) * flip
        if kind == "body":
            size, options = more
            world.add_body(np.minimum(ends[0], ends[0] + flip * size), size, **options)
        elif kind == "box":
            world.add_box((*ends.min(axis=0), *ends.max(axis=0)))
        else:
            world.add_segment(ends)
    return world


@pytest.mark.parametrize("flip", [(1, 1), (-1, 1), (1, -1), (-1, -1)])
@pytest.mark.parametrize("name", CASES)
def test_case(name, flip):
    case, flip = CASES[name], np.array(flip)
    world, ids = build(case, flip), np.arange(len(case.deltas))
    options = dict(case.options)
    if "turn" in options:
        options["turn"] = np.multiply(options["turn"], flip.prod())
    for _ in range(case.frames):
        moves = world.move_together(ids, flip * case.deltas, **options)
        assert tuple(moves.crushed) == case.crushed
        for flag, expected in case.flags.items():
            assert getattr(moves, flag).tolist() == expected
    # A mirror makes the far corner the min corner.
    sizes = np.diff(world.bounds_of(ids).reshape(-1, 2, 2), axis=1)[:, 0]
    sizes -= [[2 * world.shape(id).radius] for id in ids]
    assert flip * moves.position - (flip < 0) * sizes == pytest.approx(
        np.array(case.position), abs=1e-9
    )
    for vector, expected in case.vectors.items():
        assert flip * getattr(moves, vector) == pytest.approx(np.array(expected), abs=1e-9)


@pytest.mark.parametrize("up", [1, -1])
def test_carry_does_not_crush_in_a_gap_that_widens(up):
    boxes = (
        [(-20, -6, 30, 0), (-20, 15, 30, 30)] if up > 0 else [(-20, 0, 30, 6), (-20, -30, 30, -15)]
    )
    world, y = swept.World(boxes, up=(0, up)), min(0, 14 * up)
    assert world.carry([0, 1], [(0, 2 * up), (0, 3 * up)], (0, y), (10, 14)) == (
        (0, y + 2 * up),
        False,
    )
