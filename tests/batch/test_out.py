"""`out=` refills an earlier result, even one that shares memory with an input."""

import pickle

import numpy as np
import pytest

import swept
from tests.python.rows import (
    FIELDS,
    HILL,
    arrays,
    assert_same_bits,
    batch,
    per_row,
    plain_arguments,
)
from tests.strategies import FUNCTIONS

ROWS = 3000


@pytest.fixture(params=FUNCTIONS)
def name(request):
    return request.param


def earlier_result(name, rows=ROWS):
    return batch(name)(**plain_arguments(name, rows, seed=1))


def test_out_is_refilled_in_place_and_returned(name, isa):
    arguments, out = plain_arguments(name, ROWS), earlier_result(name)
    held = {field: getattr(out, field) for field in FIELDS[name]}
    assert batch(name)(**arguments, out=out) is out
    assert all(getattr(out, field) is held[field] for field in held)
    assert_same_bits(out, arrays(name, batch(name)(**arguments)))


def test_an_unpickled_result_serves_as_out(name):
    arguments = plain_arguments(name, ROWS)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        out = pickle.loads(pickle.dumps(earlier_result(name), protocol))
        assert_same_bits(batch(name)(**arguments, out=out), arrays(name, batch(name)(**arguments)))


VIEWS = {
    "itself": lambda rows: rows,
    "backward": lambda rows: rows[::-1],
    "first row": lambda rows: rows[0],
    "last row": lambda rows: rows[-1:],
}


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("view", VIEWS)
def test_any_input_may_be_a_view_of_any_field_of_out(name, view, threads):
    arguments = plain_arguments(name, ROWS)
    for argument in per_row(arguments):
        for field in FIELDS[name]:
            out = earlier_result(name)
            memory = getattr(out, field)
            if memory.shape != arguments[argument].shape or memory.dtype != float:
                continue
            memory[...] = arguments[argument]
            shared = VIEWS[view](memory)
            wanted = arrays(name, batch(name)(**arguments | {argument: shared.copy()}))
            batch(name)(**arguments | {argument: shared}, out=out, threads=threads)
            assert_same_bits(out, wanted)


def test_a_simulation_may_run_in_one_result():
    start = np.column_stack([np.linspace(0, 12, ROWS), np.full(ROWS, 9.0)])
    fresh, reused = (swept.ground_step_batch(start, (0, 0), HILL) for _ in range(2))
    for _ in range(20):
        fresh = swept.ground_step_batch(fresh.position, (0.01, -0.5), HILL)
        swept.ground_step_batch(reused.position, (0.01, -0.5), HILL, out=reused)
    assert fresh.hit.mean() > 0.9
    assert_same_bits(reused, arrays("ground_step", fresh))


@pytest.mark.parametrize("threads", [1, 2])
def test_an_error_in_the_last_row_leaves_a_shared_input_as_it_was(name, threads):
    arguments, out = plain_arguments(name, 50_000), earlier_result(name, 50_000)
    shared, bad = per_row(arguments)[:2]
    memory = next(getattr(out, f) for f in ("point", "box", "position") if f in FIELDS[name])
    before = memory.copy()
    arguments[bad][-1] = np.nan
    with pytest.raises(ValueError, match=bad):
        batch(name)(**arguments | {shared: memory}, out=out, threads=threads)
    assert np.array_equal(memory, before)


def test_inputs_are_never_written_to(name, isa):
    arguments = plain_arguments(name, ROWS)
    batch(name)(**arguments)
    for argument, original in plain_arguments(name, ROWS).items():
        assert np.array_equal(arguments[argument], original)


@pytest.mark.parametrize("rows", [0, ROWS - 1, ROWS + 1])
def test_out_of_another_length_is_refused(name, rows):
    with pytest.raises(ValueError, match="out"):
        batch(name)(**plain_arguments(name, ROWS), out=earlier_result(name, rows))


def test_out_of_another_type_is_refused(name):
    another = earlier_result("segment_box" if name == "box_box_sweep" else "box_box_sweep")
    for out in (another, np.zeros((ROWS, 4)), (), "out"):
        with pytest.raises(TypeError, match="out"):
            batch(name)(**plain_arguments(name, ROWS), out=out)


def test_a_read_only_out_is_refused_and_left_alone(name):
    for field in FIELDS[name]:
        out = earlier_result(name)
        before = arrays(name, out)
        getattr(out, field).flags.writeable = False
        with pytest.raises(ValueError, match="out"):
            batch(name)(**plain_arguments(name, ROWS), out=out)
        assert_same_bits(out, before)


@pytest.mark.parametrize("change", ["shrunk", "retyped", "swapped", "strided", "not an array"])
def test_out_with_a_tampered_field_is_refused_or_filled_rightly(name, change):
    arguments, out = plain_arguments(name, ROWS), earlier_result(name)
    tampered = {
        "shrunk": out.t[:10].copy(),
        "retyped": out.t.astype("f4"),
        "swapped": out.t.astype(out.t.dtype.newbyteorder()),
        "strided": np.zeros(2 * ROWS)[::2],
        "not an array": None,
    }[change]
    object.__setattr__(out, "t", tampered)
    try:
        batch(name)(**arguments, out=out)
    except (TypeError, ValueError) as error:
        refusal = str(error)
    else:
        assert_same_bits(out, arrays(name, batch(name)(**arguments)))
        return
    assert "out" in refusal
