"""A broadcast or converted input is never expanded whole."""

import tracemalloc

import numpy as np
import pytest

import swept
from tests.python.rows import FIELDS, batch, mapped, per_row, plain_arguments
from tests.strategies import FUNCTIONS

ROWS = 160_000  # One argument in float64 is at least 1.28 MB.
A_FEW_BLOCKS = 500_000


def peak_bytes(call):
    tracemalloc.start()
    try:
        result = call()
        return tracemalloc.get_traced_memory()[1], result
    finally:
        tracemalloc.stop()


def converted(name):
    return mapped(plain_arguments(name, ROWS), lambda rows: rows.astype(">i2")[::-1])


def all_pairs(name):
    arguments = plain_arguments(name, int(ROWS**0.5))
    first = per_row(arguments)[0]
    return arguments | {first: arguments[first][:, None]}


def half_floats(name):
    return mapped(plain_arguments(name, ROWS), lambda rows: rows.astype("f2"))


def stretched(name):
    def stretch(rows):
        return np.broadcast_to(rows.astype("g"), (ROWS, *rows.shape[1:]))

    return mapped(plain_arguments(name, 1), stretch)


@pytest.mark.parametrize("form", [converted, all_pairs, half_floats, stretched])
@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_call_needs_little_beyond_its_result(name, form):
    arguments = form(name)
    batch(name)(**plain_arguments(name, 1))  # The first batch of all imports modules.
    peak, result = peak_bytes(lambda: batch(name)(**arguments, threads=2))
    assert peak - sum(getattr(result, field).nbytes for field in FIELDS[name]) < A_FEW_BLOCKS


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_call_with_out_needs_little(name):
    arguments = converted(name)
    out = batch(name)(**arguments)
    assert peak_bytes(lambda: batch(name)(**arguments, out=out, threads=2))[0] < A_FEW_BLOCKS


def test_these_measures_see_what_the_c_allocates():
    points = np.column_stack([np.arange(50_000.0), np.zeros(50_000)])
    assert peak_bytes(lambda: swept.Ground(points))[0] > points.nbytes
