"""Any thread count gives the same bits, and a batch lets other Python threads run."""

import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import swept
from tests.python.fresh import run_fresh
from tests.python.rows import (
    HILL,
    arrays,
    assert_same_bits,
    batch,
    mapped,
    per_row,
    plain_arguments,
)
from tests.python.side_by_side import side_by_side
from tests.strategies import FUNCTIONS, PAIR_FUNCTIONS


@pytest.fixture(params=FUNCTIONS)
def name(request):
    return request.param


def many_rows(name):
    return plain_arguments(name, 150_001 if name in PAIR_FUNCTIONS else 20_001)


def test_every_thread_count_gives_the_same_bits(name):
    arguments = mapped(many_rows(name), lambda rows: rows * 0.1 + 0.3)
    wanted = arrays(name, batch(name)(**arguments, threads=1))
    for threads in (None, 2, 3, np.int64(7), 10_000):
        assert_same_bits(batch(name)(**arguments, threads=threads), wanted)


def test_threads_share_a_converted_broadcast_on_every_instruction_set(isa):
    arguments = mapped(plain_arguments("box_box_sweep", 401), lambda rows: rows.astype(">f4"))
    arguments["box"] = arguments["box"][:, None]
    wanted = arrays("box_box_sweep", swept.box_box_sweep_batch(**arguments, threads=1))
    assert_same_bits(swept.box_box_sweep_batch(**arguments, threads=3), wanted)


def test_more_threads_than_rows(name):
    arguments = plain_arguments(name, 3)
    assert_same_bits(batch(name)(**arguments, threads=8), arrays(name, batch(name)(**arguments)))


def test_the_first_bad_row_is_named_whichever_thread_finds_one_first(name):
    arguments = many_rows(name)
    first, second = per_row(arguments)[:2]
    middle = len(arguments[first]) // 2
    arguments[second][middle - 7] = np.inf
    arguments[first][middle - 6 :] = np.nan
    for threads in (1, 2, 5):
        with pytest.raises(ValueError, match=rf"{second}.*\b{middle - 7}\b"):
            batch(name)(**arguments, threads=threads)


def test_python_threads_may_share_inputs_and_a_ground():
    arguments = plain_arguments("slope_move", 5000) | {"ground": swept.Ground(HILL)}
    wanted = arrays("slope_move", swept.slope_move_batch(**arguments))
    with ThreadPoolExecutor(4) as pool:
        for result in pool.map(lambda _: swept.slope_move_batch(**arguments), range(16)):
            assert_same_bits(result, wanted)


def test_the_gil_is_released(name):
    """With forced switches put off, the other thread can run only if a call lets go of the GIL."""
    arguments = many_rows(name)
    out = batch(name)(**arguments)
    go, ran = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: go.wait() and ran.set())
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        go.set()
        for _ in range(500):
            if not ran.is_set():
                batch(name)(**arguments, out=out, threads=1)
        assert ran.is_set()
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_each_thread_keeps_its_own_scalar_results(scale):
    ground = swept.Ground(HILL)

    def job(x):
        def check():
            ray = swept.segment_box((0, 0), (64, 0), (x, -1, 99, 1))
            sweep = swept.box_box_sweep((-1, 0, 0, 1), (64, 0), (x, -1, 99, 1))
            assert ray.t == sweep.t == x / 64
            assert swept.ground_step((x, 9), (0, -12), ground).position[0] == x

        return check

    side_by_side(job(1), job(2), job(3), rounds=3000 * scale)


def test_a_list_that_another_thread_refills_is_read_whole(scale):
    box = [2.0, -1.0, 3.0, 1.0]

    def refill():
        for x in (2, 4):
            box[:] = [x + 0.0, -1.0, x + 1.0, 1.0]  # New floats, so the old ones are freed.

    def read():
        hit = swept.segment_box((0, 0), (8, 0), box)
        assert (hit.t, hit.t_exit) in {(0.25, 0.375), (0.5, 0.625)}

    side_by_side(refill, read, rounds=10_000 * scale)


def test_threads_may_race_to_make_the_first_batch():
    code = """
        import swept
        from concurrent.futures import ThreadPoolExecutor
        def cast(x):
            return swept.segment_box_batch([(0, 0)], (8, 0), (x, -1, 9, 1)).t[0] * 8
        with ThreadPoolExecutor(4) as pool:
            print(*pool.map(cast, range(4)))
    """
    assert run_fresh(code) == "0.0 1.0 2.0 3.0"


@pytest.mark.skipif(
    not sysconfig.get_config_var("Py_GIL_DISABLED") or sys.version_info < (3, 14),
    reason="needs free-threaded CPython",
)
def test_importing_leaves_the_gil_off():
    assert run_fresh("import sys, swept; print(sys._is_gil_enabled())") == "False"
