"""nudge, rest_speed, up and touching: their errors, their defaults and their batches."""

import math

import pytest

import swept

from .scenes import PLAYER, UP, seeded
from .test_batch import assert_same, crowd

ARGUMENTS = (0, 1), PLAYER, (1, 0)
BAD_PAIRS = [
    ((math.nan, 0), ValueError),
    ((0, math.inf), ValueError),
    ((0, 1, 0), ValueError),
    (("0", "1"), TypeError),
]


@pytest.fixture
def world():
    return swept.World([(0, 0, 9, 1)], up=UP)


@pytest.mark.parametrize("call", ["move", "move_batch"])
@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        *((name, *bad) for name in ("nudge", "up") for bad in BAD_PAIRS),
        ("nudge", (-1, 0), ValueError),
        ("nudge", (0, -1), ValueError),
        ("nudge", (1e101, 0), ValueError),
        ("up", (1, 1), ValueError),
        ("up", (0.6, 0.8), ValueError),
        ("rest_speed", -1, ValueError),
        ("rest_speed", math.nan, ValueError),
        ("rest_speed", math.inf, ValueError),
        ("rest_speed", "2", TypeError),
    ],
    ids=str,
)
def test_a_bad_option_is_named(world, call, name, value, error):
    with pytest.raises(error, match=rf"^(?!.*unexpected keyword).*\b{name}\b"):
        getattr(world, call)(*ARGUMENTS, **{name: value})


@pytest.mark.parametrize("up", [(1, 1), (0.6, 0.8)], ids=str)
def test_a_world_s_up_is_along_an_axis(up):
    with pytest.raises(ValueError, match="up"):
        swept.World(up=up)


@pytest.mark.parametrize("call", ["move", "move_batch"])
def test_up_must_come_from_the_world_or_the_call(call):
    move = getattr(swept.World([(0, 0, 9, 1)]), call)
    assert move(*ARGUMENTS, up=UP).on_floor
    with pytest.raises(ValueError, match=r"up=\(0, 1\)"):
        move(*ARGUMENTS, up=None)


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        *((name, *bad) for name in ("position", "size") for bad in BAD_PAIRS),
        ("size", (0, 1), ValueError),
        ("size", (1, -1), ValueError),
        ("mask", 1.5, TypeError),
        ("ignore", 1.5, TypeError),
    ],
    ids=str,
)
def test_a_bad_argument_of_touching_is_named(world, name, value, error):
    with pytest.raises(error, match=name):
        world.touching(**{"position": (0, 1), "size": PLAYER, name: value})


@pytest.mark.parametrize("response", ["slide", "bounce"])
def test_the_defaults_change_nothing(response):
    world, *bodies = crowd(seeded("defaults"), 200)
    moves = world.move_batch(*bodies, response=response, nudge=(0, 0), rest_speed=0, up=None)
    assert_same(moves, [world.move(*row, response=response) for row in zip(*bodies, strict=True)])


@pytest.mark.parametrize(
    ("common", "option"),
    [
        ({}, {"nudge": (3, 3)}),
        ({"up": (0, 0)}, {"nudge": (4, 2)}),
        ({"response": "bounce"}, {"rest_speed": 10}),
        ({"step_height": 4}, {"up": (1, 0)}),
        ({"drop_through": True}, {"up": (-1, 0)}),
        ({}, {"up": (0, -1)}),
        ({}, {"up": (0, 0)}),
    ],
    ids=str,
)
def test_a_batch_gives_the_scalar_answers(common, option):
    world, *bodies = crowd(seeded("options", option), 2500)
    rows = list(zip(*(column.tolist() for column in bodies), strict=True))
    singles = [world.move(*row, **common, **option) for row in rows]
    assert singles != [world.move(*row, **common) for row in rows]
    for threads in (1, 3):
        assert_same(world.move_batch(*bodies, **common, **option, threads=threads), singles)
