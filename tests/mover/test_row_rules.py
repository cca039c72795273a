"""Each row of move_batch may have rules of its own."""

import math

import numpy as np
import pytest

import swept

from .scenes import UP, seeded
from .test_batch import assert_same, crowd

VALUES = {
    "response": ["slide", "stop", "bounce"],
    "max_slope": [0, 20, 45, 70, 90],
    "step_height": [0, 3, 40],
    "restitution": [0, 0.5, 1.25],
    "nudge": [(0, 0), (6, 0), (2, 7)],
    "rest_speed": [0, 5, 40],
}
ON_FLOOR = ((0, 2), (8, 8), (4, -4))
RESPONSES = ["slide", "stop", "bounce"]
ENDS = [[4, 0], [2, 0], [4, 2]]


@pytest.fixture
def world():
    return swept.World([(-99, -16, 400, 0)], up=UP)


def runs(rng, values, count):
    """Runs of equal values, since a slope that repeats is not converted again."""
    rows = []
    while len(rows) < count:
        rows += [rng.choice(values)] * rng.choice([1, 1, 2, 9])
    return rows[:count]


def one_by_one(world, bodies, rows, **shared):
    return [
        world.move(*body, **shared, **{name: values[i] for name, values in rows.items()})
        for i, body in enumerate(zip(*bodies, strict=True))
    ]


@pytest.mark.parametrize("name", VALUES)
def test_one_rule_for_each_row_gives_the_scalar_answers(name):
    rng = seeded("row rules", name)
    world, *bodies = crowd(rng, 700)
    shared = {"response": "bounce"} if name in ("restitution", "rest_speed") else {}
    rows = {name: runs(rng, VALUES[name], 700)}
    moves = world.move_batch(*bodies, **shared, **rows)
    assert_same(moves, one_by_one(world, bodies, rows, **shared))
    for value in VALUES[name]:
        alike = world.move_batch(*bodies, **shared, **{name: value})
        assert (alike.position != moves.position).any(), "the rule has no effect in this scene"


@pytest.mark.parametrize("up", [UP, (0, 0)])
@pytest.mark.parametrize("form", [list, np.array])
def test_every_option_for_each_row_gives_the_scalar_answers(up, form):
    rng = seeded("all row rules", up)
    world, *bodies = crowd(rng, 1100, up)
    others = {"drop_through": [False, True], "radius": [0, 2], "mask": [0, 1, 1], "ignore": [-1, 5]}
    rows = {name: runs(rng, values, 1100) for name, values in (VALUES | others).items()}
    singles = one_by_one(world, bodies, rows)
    for threads in (1, 3):
        given = {name: form(values) for name, values in rows.items()}
        assert_same(world.move_batch(*bodies, threads=threads, **given), singles)


def test_a_slope_that_never_changes_holds_in_every_block():
    world = swept.World(segments=[(-50, -100, 50, 100)], up=UP)
    moves = world.move_batch((-8, 1), (8, 8), (0, -4), max_slope=np.full(600, 70))
    assert moves.on_floor.all()
    assert not world.move((-8, 1), (8, 8), (0, -4)).on_floor


@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        iter,
        np.array,
        lambda words: np.array(words, object),
        lambda words: np.array(words[::-1], ">U9")[::-1],
        lambda words: list(np.array(words)),
    ],
)
def test_responses_in_any_container(world, form):
    assert world.move_batch(*ON_FLOOR, response=form(RESPONSES)).position.tolist() == ENDS


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_rules_in_a_data_frame(world, dtype):
    pd = pytest.importorskip("pandas")
    table = pd.DataFrame({"response": RESPONSES, "keeps": 0.5, "x": 1, "y": 2}, index=[7, 2, 0])
    moves = world.move_batch(
        *ON_FLOOR,
        response=table.response.astype(dtype),
        restitution=table.keeps,
        nudge=table[["x", "y"]],
    )
    assert moves.position.tolist() == [[4, 0], [2, 0], [4, 1]]


def test_rules_broadcast_against_each_other(world):
    moves = world.move_batch(*ON_FLOOR, response=[["stop"], ["bounce"]], restitution=[0, 0.5, 1])
    assert moves.position.tolist() == [[[2, 0]] * 3, [[4, 0], [4, 1], [4, 2]]]
    assert len(world.move_batch(*ON_FLOOR, response=[], nudge=[])) == 0


@pytest.mark.parametrize("pair", [(3, 0), [3.0, 0], np.array([3, 0]), (np.float32(3), 0), [(3, 0)]])
def test_one_nudge_serves_two_rows(pair):
    world = swept.World([(6, 20, 40, 30)], up=UP)
    moves = world.move_batch([(0, 10), (0, 11)], (8, 8), (0, 6), nudge=pair)
    assert moves.position.tolist() == [[-2, 16], [-2, 17]]


def test_a_rule_for_each_row_is_no_radius(world):
    """Only circles take an `up` that is off the axes."""
    with pytest.raises(ValueError, match=r"^up"):
        world.move_batch(*ON_FLOOR, up=(1, 1), step_height=[0, 1])


@pytest.mark.parametrize("call", ["move_batch", "move_together"])
@pytest.mark.parametrize(
    ("name", "values", "error", "message"),
    [
        ("response", ["stop", "reset"], ValueError, "row 1: expected 'slide', .* got 'reset'"),
        ("response", np.array([["stop", ""]]), ValueError, r"row \(0, 1\): expected 'slide'"),
        ("response", ["stop", None], TypeError, "row 1: expected 'slide', .* got None"),
        ("response", np.array([0, 1]), TypeError, "row 0: expected 'slide', .* got 0"),
        ("response", [b"stop", b"stop"], TypeError, "row 0: expected 'slide'"),
        ("response", [["stop"], "stop"], ValueError, "ragged"),
        ("response", np.ma.array(["stop", "stop"], mask=[0, 1]), ValueError, "masked"),
        ("response", {"stop"}, TypeError, "expected 'slide'"),
        ("response", RESPONSES, ValueError, "do not broadcast"),
        ("max_slope", [90, 90.5], ValueError, "row 1: 90.5 must be from 0 to 90"),
        ("max_slope", [-1, 0], ValueError, "row 0: -1.0 must be from 0 to 90"),
        ("max_slope", [0, math.nan], ValueError, "row 1: nan must be finite"),
        ("step_height", [0, -1], ValueError, "row 1: -1.0 must not be negative"),
        ("restitution", [1, "1"], TypeError, "row 1: expected a real number"),
        ("rest_speed", [math.inf, 0], ValueError, "row 0: inf must be finite"),
        ("nudge", [(0, 0), (1, -1)], ValueError, "row 1: .* negative"),
        ("nudge", [(0, 0), (1, 1, 1)], ValueError, "row 1: expected"),
        ("nudge", 3, TypeError, "expected"),
    ],
)
def test_a_bad_rule_names_its_row(world, call, name, values, error, message):
    starts = [(0, 2), (20, 2)]
    ids = world.add_bodies(starts, (8, 8))
    bodies = (starts, (8, 8)) if call == "move_batch" else (ids,)
    with pytest.raises(error, match=f"{name}.*{message}"):
        getattr(world, call)(*bodies, (4, -4), **{name: values})
    assert (world.position_of(ids) == starts).all()


@pytest.mark.parametrize("name", VALUES)
def test_a_scalar_move_takes_one_value(world, name):
    with pytest.raises((TypeError, ValueError), match=name):
        world.move(*ON_FLOOR, **{name: VALUES[name]})
