"""Bad input to move, move_batch, resize and carry."""

import math

import pytest

import swept

BODY = {"position": (0, 1), "size": (1, 1)}
CALLS = {
    "move": BODY | {"delta": (1, 0)},
    "move_batch": BODY | {"delta": (1, 0)},
    "resize": BODY | {"new_size": (1, 2)},
    "carry": BODY | {"ids": [0], "delta": (1, 0)},
}
FLOOR = (0, 0, 9, 1)
BAD_VECTORS = [
    ((math.nan, 1), ValueError),
    ((1, math.inf), ValueError),
    ((1e101, 1), ValueError),
    ((1, 2, 3), ValueError),
    (None, TypeError),
    (("1", "2"), TypeError),
]


@pytest.fixture
def world():
    world = swept.World([FLOOR], up=(0, 1))
    yield world
    assert world.bounds_of(0) == FLOOR


@pytest.mark.parametrize("call", CALLS)
def test_up_is_never_guessed(call):
    with pytest.raises(ValueError, match=r"up=\(0, 1\)"):
        getattr(swept.World([FLOOR]), call)(**CALLS[call])


@pytest.mark.parametrize(
    ("call", "name"), [(call, name) for call in CALLS for name in CALLS[call] if name != "ids"]
)
def test_a_bad_or_missing_vector_is_named(world, call, name):
    for value, error in BAD_VECTORS:
        with pytest.raises(error, match=name):
            getattr(world, call)(**CALLS[call] | {name: value})
    with pytest.raises(TypeError, match=name):
        getattr(world, call)(**{key: value for key, value in CALLS[call].items() if key != name})


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("size", [(0, 1), (1, -1), (1, 1e-30)])
def test_a_body_needs_a_size(world, call, size):
    with pytest.raises(ValueError, match="size"):
        getattr(world, call)(**CALLS[call] | {"size": size})


@pytest.mark.parametrize("call", ["move", "move_batch"])
@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("response", "reset", ValueError),
        ("response", 1, TypeError),
        ("max_slope", -1, ValueError),
        ("max_slope", 90.1, ValueError),
        ("max_slope", math.nan, ValueError),
        ("step_height", -1, ValueError),
        ("step_height", math.inf, ValueError),
        ("restitution", -0.1, ValueError),
        ("restitution", "1", TypeError),
        ("stick", "no", TypeError),
        ("drop_through", "no", TypeError),
        ("mask", 1.5, TypeError),
        ("ignore", 1.5, TypeError),
        ("gravity", 1, TypeError),
    ],
)
def test_a_bad_option_is_named(world, call, name, value, error):
    with pytest.raises(error, match=name):
        getattr(world, call)(**CALLS[call], **{name: value})


def test_options_are_keywords(world):
    with pytest.raises(TypeError):
        world.move((0, 1), (1, 1), (1, 0), "stop")


def test_a_bad_anchor_is_named(world):
    with pytest.raises(ValueError, match="anchor"):
        world.resize(**CALLS["resize"], anchor=(math.nan, 0))


@pytest.mark.parametrize("call", ["move_batch", "carry"])
def test_the_first_bad_row_is_named(world, call):
    with pytest.raises(ValueError, match="position, row 1"):
        getattr(world, call)(**CALLS[call] | {"position": [(0, 1), (math.nan, 1), (math.inf, 1)]})


def test_a_carry_of_an_unknown_id_moves_nothing(world):
    with pytest.raises(KeyError):
        world.carry([0, 7], (1, 0), **BODY)
