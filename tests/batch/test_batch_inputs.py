"""Batches take any real dtype, layout and broadcast, and agree with scalar calls bit for bit."""

import random
from array import array
from fractions import Fraction

import numpy as np
import pytest

import swept
from tests.python.rows import (
    FIELDS,
    HILL,
    arrays,
    assert_same_bits,
    batch,
    check_batch_agrees,
    mapped,
    per_row,
    plain_arguments,
    query_at,
    rows_by_scalar_calls,
    seeded_queries,
)
from tests.strategies import FUNCTIONS, GROUND_FUNCTIONS

ROWS = 1100  # More than a block, and not a whole number of vectors.
DTYPES = ("i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "g")


@pytest.fixture(params=FUNCTIONS)
def name(request):
    return request.param


def check_form(name, change):
    """The answer is the same with `change` made to all the arrays, or to any one."""
    arguments = plain_arguments(name, ROWS)
    wanted = arrays(name, batch(name)(**arguments))
    changed = mapped(arguments, change)
    assert_same_bits(batch(name)(**changed), wanted)
    for argument in per_row(arguments):
        assert_same_bits(batch(name)(**arguments | {argument: changed[argument]}), wanted)


def test_every_row_count_agrees_with_scalar_calls(name, isa):
    arguments = plain_arguments(name, 600)
    wanted = rows_by_scalar_calls(name, [query_at(arguments, row) for row in range(600)])
    assert 0 < wanted["hit"].sum() < 600
    for count in [*range(20), 127, 128, 129, 255, 256, 257, 511, 512, 513, 600]:
        result = batch(name)(**mapped(arguments, lambda rows, count=count: rows[:count]))
        assert len(result) == count
        assert_same_bits(result, {field: rows[:count] for field, rows in wanted.items()})


@pytest.mark.parametrize("name", GROUND_FUNCTIONS)
def test_rows_that_share_options_and_ground_agree_with_scalar_calls(name, scale):
    rng = random.Random(0)
    defaults = {"size": (0.0, 0.0), "anchor": (0.5, 0.5)}
    for query in seeded_queries(name, 40 * scale, seed="shared"):
        query = defaults | query
        x, y = query["position"]
        step = abs(query["ground"][0][0] - query["ground"][-1][0]) / 4
        places = [(x + step * rng.randint(-2, 2), y + step * rng.randint(-2, 2)) for _ in range(21)]
        check_batch_agrees(name, [query | {"position": place} for place in places])


def test_every_real_dtype_in_either_byte_order(name):
    for dtype in DTYPES:
        for order in "<>":
            check_form(name, lambda rows, dtype=order + dtype: rows.astype(dtype))


@pytest.mark.parametrize("dtype", DTYPES)
def test_extremes_of_a_dtype_are_read_as_float64_reads_them(dtype):
    limits = np.iinfo(dtype) if dtype[0] in "iu" else np.finfo("f4" if dtype > "f4" else dtype)
    tiny = getattr(limits, "smallest_subnormal", 1)
    ends = np.array([[limits.min, limits.max], [tiny, limits.max - 1]], dtype)
    for stored in (ends, ends.astype(ends.dtype.newbyteorder())):
        misses = swept.segment_plane_batch((0, 0), stored, (0, 1e99), (0, 1))
        assert np.array_equal(misses.point, ends.astype(float))


def test_booleans_are_read_as_0_and_1():
    ends = np.array([[True, False], [False, True]])
    assert swept.segment_box_batch((0, 0), ends, (1, 0, 2, 1)).hit.tolist() == [True, False]


def unaligned(rows):
    copy = np.zeros(rows.nbytes + 1, np.uint8)[1:].view(float).reshape(rows.shape)
    copy[...] = rows
    return copy


def record_field(rows):
    records = np.zeros(len(rows), [("flag", "u1"), ("value", "f8", rows.shape[1:])])
    records["value"] = rows
    return records["value"]


def read_only(rows):
    rows = rows.copy()
    rows.flags.writeable = False
    return rows


LAYOUTS = {
    "fortran": np.asfortranarray,
    "every other row": lambda rows: np.repeat(rows, 2, axis=0)[::2],
    "every third column": lambda rows: np.repeat(rows, 3, axis=-1)[..., ::3],
    "rows backward": lambda rows: rows[::-1].copy()[::-1],
    "columns backward": lambda rows: rows[..., ::-1].copy()[..., ::-1],
    "strided swapped float32": lambda rows: np.repeat(rows.astype(">f4"), 2, axis=0)[::2],
    "unaligned": unaligned,
    "record field": record_field,
    "read-only": read_only,
    "lists": lambda rows: rows.tolist(),
    "list of arrays": list,
    "memoryview": memoryview,
    "objects": lambda rows: rows.astype(object),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout(name, layout):
    check_form(name, LAYOUTS[layout])


def test_lists_may_hold_any_real_numbers():
    starts = [(Fraction(1, 2), 0), [np.float32(0.5), False], array("d", [0.5, 0])]
    assert swept.segment_box_batch(starts, (2.5, 0), (1, -1, 2, 1)).t.tolist() == [0.25] * 3
    assert swept.segment_box_batch([(0, 0)], [(2**80, 0)], (2**79, -1, 2**81, 1)).t[0] == 0.5


def check_broadcast(name, arguments, shape):
    """Broadcasting gives what the same rows give when written out in full."""
    result = batch(name)(**arguments)
    full = dict(arguments)
    for argument in per_row(arguments):
        tail = () if argument == "dx" else np.shape(arguments[argument])[-1:]
        full[argument] = (
            np.broadcast_to(arguments[argument], shape + tail).reshape(-1, *tail).copy()
        )
    wanted = arrays(name, batch(name)(**full))
    assert_same_bits(result, {key: a.reshape(shape + a.shape[1:]) for key, a in wanted.items()})
    assert len(result) == (shape[0] if shape else 1)


def test_any_argument_may_be_one_for_all_or_the_only_one_with_rows(name, isa):
    arguments = plain_arguments(name, ROWS)
    one = query_at(arguments, 0)
    for argument in per_row(arguments):
        check_broadcast(name, arguments | {argument: one[argument]}, (ROWS,))
        check_broadcast(name, arguments | {argument: arguments[argument][:1]}, (ROWS,))
        check_broadcast(name, one | {argument: arguments[argument]}, (ROWS,))


@pytest.mark.parametrize("shape", [(700, 3), (3, 700), (37, 26), (1, 5), (5, 1), (0, 4), (4, 0)])
def test_all_pairs(name, isa, shape):
    across, down = plain_arguments(name, shape[1]), plain_arguments(name, shape[0], seed=1)
    for argument in per_row(across):
        check_broadcast(name, across | {argument: down[argument][:, None]}, shape)


def test_each_argument_on_an_axis_of_its_own(name):
    arguments = plain_arguments(name, 3)
    names = per_row(arguments)
    for axis, argument in enumerate(names):
        rows = arguments[argument]
        arguments[argument] = rows.reshape(3, *[1] * axis, *rows.shape[1:])
    check_broadcast(name, arguments, (3,) * len(names))


def test_transposed_leading_axes(name):
    def transposed(rows):
        return rows.reshape(4, 5, 6, *rows.shape[1:]).swapaxes(0, 2)

    check_broadcast(name, mapped(plain_arguments(name, 120), transposed), (6, 5, 4))


def test_no_leading_axis_is_one_row(name):
    check_broadcast(name, query_at(plain_arguments(name, 1), 0), ())


def test_an_empty_list_is_zero_rows(name):
    arguments = query_at(plain_arguments(name, 1), 0)
    result = batch(name)(**arguments | {per_row(arguments)[0]: []})
    assert len(result) == 0
    assert all(len(getattr(result, field)) == 0 for field in FIELDS[name])


def test_segments_may_not_be_mistaken_for_rows_of_points():
    """The last axis holds the coordinates, so in a batch a segment is four numbers."""
    segments = np.array([[1, -1, 1, 1], [3, -1, 3, 1]])
    assert swept.segment_segment_batch((0, 0), (4, 0), segments).t.tolist() == [0.25, 0.75]


def test_options_left_out_take_the_scalar_defaults():
    positions = [(1.0, 9.0), (3.0, 9.0), (8.0, 3.0)]
    for name, move in (("ground_step", {"delta": (1, -9)}), ("slope_move", {"dx": 4})):
        check_batch_agrees(name, [{"position": p, "ground": HILL, **move} for p in positions])
    sweep = {"delta": (9, 0), "other": (5, 0, 6, 9)}
    check_batch_agrees("box_box_sweep", [{"box": (*p, 9, 10), **sweep} for p in positions])
