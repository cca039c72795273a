"""Bad input raises, and the message names the argument and, in a batch, the first bad row."""

import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import swept
from swept import reference
from tests.python.rows import HILL, batch, per_row, plain_arguments, query_at, scalar
from tests.strategies import FUNCTIONS, GROUND_FUNCTIONS, LARGEST

BAD_NUMBERS = (math.nan, math.inf, -math.inf, math.nextafter(LARGEST, math.inf), -1e101)
NOT_NUMBERS = ("1", b"1", None, 1j, object())
ARGUMENTS = [
    (name, argument) for name in FUNCTIONS for argument in per_row(plain_arguments(name, 1))
]
SEQUENCES = [pair for pair in ARGUMENTS if pair[1] != "dx"]
BOXES = [pair for pair in ARGUMENTS if pair[1] in ("box", "other")]
SIZES = [pair for pair in ARGUMENTS if pair[1].endswith("size")]


def good(name):
    return query_at(plain_arguments(name, 1), 0)


def naming(argument, row=None):
    """So that "other_delta" does not pass for "delta", nor row 1234 for row 123."""
    return rf"\b{argument}\b" + ("" if row is None else rf".*\b{row}\b")


def with_each_part_replaced(value, bad):
    if not isinstance(value, list):
        return [bad]
    return [[*value[:i], bad, *value[i + 1 :]] for i in range(len(value))]


def all_refuse(name, change, error, match):
    """The scalar function, its batch twin and the reference."""
    for function in (scalar(name), batch(name), getattr(reference, name)):
        with pytest.raises(error, match=match):
            function(**good(name) | change)


@pytest.mark.parametrize(("name", "argument"), ARGUMENTS)
def test_nan_infinity_and_huge_numbers(name, argument):
    for bad in (*BAD_NUMBERS, 10**101, -(10**400), Fraction(10**400)):
        for value in with_each_part_replaced(good(name)[argument], bad):
            all_refuse(name, {argument: value}, ValueError, naming(argument))


@pytest.mark.parametrize(("name", "argument"), ARGUMENTS)
def test_a_batch_names_the_first_bad_row(name, argument, isa):
    arguments = plain_arguments(name, 1500)
    for row, bad in zip((0, 7, 255, 1234, 1499), BAD_NUMBERS, strict=True):
        for column in range(arguments[argument][0].size):
            rows = arguments[argument].copy()
            rows.reshape(1500, -1)[row:, column] = bad
            with pytest.raises(ValueError, match=naming(argument, row)):
                batch(name)(**arguments | {argument: rows})


@pytest.mark.parametrize(("name", "argument"), ARGUMENTS)
def test_one_bad_row_is_found_in_any_lane(name, argument, isa):
    for row in range(19):
        arguments = plain_arguments(name, 19)
        arguments[argument].reshape(19, -1)[row, -1] = np.nan
        with pytest.raises(ValueError, match=naming(argument, row)):
            batch(name)(**arguments)


@pytest.mark.parametrize(("name", "argument"), ARGUMENTS)
def test_what_is_not_a_real_number(name, argument):
    for bad in NOT_NUMBERS:
        for value in with_each_part_replaced(good(name)[argument], bad):
            all_refuse(name, {argument: value}, TypeError, naming(argument))


@pytest.mark.parametrize(("name", "argument"), SEQUENCES)
def test_what_is_not_a_sequence(name, argument):
    count = len(good(name)[argument])
    for bad in ("1234"[:count], b"1234"[:count], set(range(count)), object()):
        all_refuse(name, {argument: bad}, TypeError, naming(argument))
    for bad in (1.0, dict.fromkeys(range(count), 1)):
        for function in (scalar(name), batch(name)):
            with pytest.raises((TypeError, ValueError), match=naming(argument)):
                function(**good(name) | {argument: bad})


@pytest.mark.parametrize(("name", "argument"), ARGUMENTS)
def test_arrays_that_are_not_real(name, argument):
    for dtype in ("c16", "U3", "S3", "m8[s]"):
        value = np.array(good(name)[argument]).astype(int).astype(dtype)
        for function in (scalar(name), batch(name)):
            with pytest.raises(TypeError, match=naming(argument)):
                function(**good(name) | {argument: value})


@pytest.mark.parametrize(("name", "argument"), SEQUENCES)
def test_the_wrong_number_of_coordinates(name, argument):
    value = good(name)[argument]
    for bad in (value[:-1], [*value, 1], np.ones(5)):
        all_refuse(name, {argument: bad}, ValueError, naming(argument))
    for bad in (np.ones((3, 5)), np.ones((len(value), 7)), [value, value[:-1]]):
        with pytest.raises(ValueError, match=naming(argument)):
            batch(name)(**good(name) | {argument: bad})
    with pytest.raises(ValueError, match=naming(argument)):
        scalar(name)(**good(name) | {argument: np.ones((3, len(value)))})


@pytest.mark.parametrize(("name", "argument"), ARGUMENTS)
def test_rows_that_do_not_broadcast(name, argument):
    arguments = plain_arguments(name, 5)
    with pytest.raises(ValueError, match=naming(argument)):
        batch(name)(**arguments | {argument: arguments[argument][:3]})


@pytest.mark.parametrize("inverted", [(5, 0, 4, 1), (0, 5e-324, 1, 0)])
@pytest.mark.parametrize(("name", "argument"), BOXES)
def test_an_inverted_box_points_to_from_xywh(name, argument, inverted, isa):
    all_refuse(name, {argument: inverted}, ValueError, naming(argument) + ".*from_xywh")
    arguments = plain_arguments(name, 40)
    arguments[argument][[21, 30]] = inverted
    with pytest.raises(ValueError, match=naming(argument, 21)):
        batch(name)(**arguments)


@pytest.mark.parametrize("negative", [(-1, 1), (1, -5e-324)])
@pytest.mark.parametrize(("name", "argument"), SIZES)
def test_a_negative_size(name, argument, negative):
    all_refuse(name, {argument: negative}, ValueError, naming(argument))
    arguments = plain_arguments(name, 40)
    arguments[argument][[21, 30]] = negative
    with pytest.raises(ValueError, match=naming(argument, 21)):
        batch(name)(**arguments)


def test_a_plane_needs_a_normal(isa):
    all_refuse("segment_plane", {"normal": (0, -0.0)}, ValueError, naming("normal"))
    arguments = plain_arguments("segment_plane", 40)
    arguments["normal"][21] = 0
    with pytest.raises(ValueError, match=naming("normal", 21)):
        swept.segment_plane_batch(**arguments)


@pytest.mark.parametrize("name", GROUND_FUNCTIONS)
@pytest.mark.parametrize(
    ("argument", "value", "error"),
    [
        *[("up", up, ValueError) for up in [(1, 0), (0, 0), (0, 2), (0, math.nan), (0, 1, 0)]],
        ("up", "up", TypeError),
        ("response", "bounce", ValueError),
        ("response", "reset\0", ValueError),
        ("response", 1, TypeError),
        ("ground", None, TypeError),
        ("ground", "hill", TypeError),
        ("ground", (0, 0, 1), ValueError),
        ("ground", [(0, 0)], ValueError),
        ("ground", np.zeros((4, 3)), ValueError),
        ("ground", [(0, 0), (1, 1, 2, 2)], ValueError),
        ("ground", [(0, 0), (1, math.nan)], ValueError),
        ("ground", [(0, 0, 1, 1e101)], ValueError),
        ("ground", [(0, 0), (1, "1")], TypeError),
    ],
)
def test_a_bad_option_or_ground(name, argument, value, error):
    all_refuse(name, {argument: value}, error, naming(argument))


def test_each_ground_function_has_its_own_responses():
    all_refuse("ground_step", {"response": "slide"}, ValueError, "response.*stop.*reset")
    all_refuse("slope_move", {"response": "stop"}, ValueError, "response.*slide.*reset")


@pytest.mark.parametrize("name", GROUND_FUNCTIONS)
def test_an_anchor_too_far_from_its_object(name):
    all_refuse(name, {"size": (1e60, 1), "anchor": (1e60, 0)}, ValueError, naming("anchor"))


def test_a_bad_max_slope():
    for value in (-1, 90.001, math.nan):
        all_refuse("slope_move", {"max_slope": value}, ValueError, "max_slope")
    all_refuse("slope_move", {"max_slope": "45"}, TypeError, "max_slope")


def test_a_ground_names_its_first_bad_row():
    with pytest.raises(ValueError, match=naming("ground", len(HILL))):
        swept.Ground([*HILL, (math.inf, 0), (math.nan, 0)])


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_bad_thread_count(name):
    for threads, error in ((0, ValueError), (-1, ValueError), (1.5, TypeError), ("2", TypeError)):
        with pytest.raises(error, match="threads"):
            batch(name)(**good(name), threads=threads)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_missing_unknown_and_repeated_arguments(name):
    query = good(name)
    first = next(iter(query))
    for function in (scalar(name), batch(name)):
        with pytest.raises(TypeError, match=naming(first)):
            function(**{key: value for key, value in query.items() if key != first})
        with pytest.raises(TypeError, match="epsilon"):
            function(**query, epsilon=1e-9)
        with pytest.raises(TypeError, match=naming(first)):
            function(query[first], **query)
        with pytest.raises(TypeError, match=name):
            function(*[(0, 0)] * 9)


@pytest.mark.parametrize("name", GROUND_FUNCTIONS)
def test_options_are_keyword_only(name):
    with pytest.raises(TypeError, match=name):
        scalar(name)(*list(good(name).values())[:4])


@pytest.mark.parametrize(
    "number", [2, 2.0, Fraction(2), Decimal(2), np.float16(2), np.uint8(2), np.array(2.0)], ids=repr
)
def test_any_real_number_will_do(number):
    assert swept.segment_box((0, 0), (8, 0), (number, -1, 4, 1)).t == 0.25


@pytest.mark.parametrize(
    "end",
    [[8, 9], range(8, 10), np.array([8, 9], ">i2"), np.arange(8.0, 10, 0.5)[::2]],
    ids=["list", "range", "swapped", "strided"],
)
def test_any_sequence_will_do(end):
    assert swept.segment_box((0, 0), end, (2, 0, 4, 9)).point == (2, 2.25)


def test_a_segment_may_be_two_points():
    for segment in ([(2, -1), (2, 1)], np.array([(2, -1), (2, 1)])):
        assert swept.segment_segment((0, 0), (8, 0), segment).t == 0.25


def test_the_largest_and_smallest_numbers_are_legal(isa):
    query = (-LARGEST, 0), (LARGEST, 5e-324), (0, -5e-324, LARGEST, LARGEST)
    assert swept.segment_box(*query).t == 0.5
    with np.errstate(all="raise"):
        assert swept.segment_box_batch(*query).t == 0.5
