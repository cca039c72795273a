"""Callers that misbehave get a clear error or the right answer, never a crash or a hang."""

import contextlib
import os
import pickle
import sys

import numpy as np
import pytest

import swept
from tests.python.fresh import run_fresh
from tests.python.rows import HILL, batch, plain_arguments
from tests.strategies import FUNCTIONS

posix_only = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and POSIX signals")


class Meddler:
    """A number that calls `action` whenever it is read."""

    def __init__(self, value, action):
        self.value, self.action = value, action

    def __float__(self):
        self.action()
        return float(self.value)


def fresh_floats(*values):
    """Floats that only their list owns, so that emptying the list frees them."""
    return [float(str(value)) for value in values]


def right_or_refused(call, wanted):
    with contextlib.suppress(ValueError, RuntimeError):
        assert call() == wanted


CHANGES = {
    "empties": list.clear,
    "shortens": lambda items: items and items.pop(),
    "grows": lambda items: items.extend(items[-1:] * 1000),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES.keys())
@pytest.mark.parametrize("function", [swept.segment_box, swept.segment_box_batch])
def test_a_number_that_changes_its_own_list(function, change):
    for place in range(4):
        box = fresh_floats(2, -1, 4, 1)
        box[place] = Meddler(box[place], lambda box=box: change(box))
        right_or_refused(lambda box=box: function((0, 0), (8, 0), box).t, 0.25)


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES.keys())
def test_a_number_that_changes_the_list_of_rows(change):
    def meddling(rows):
        rows = [fresh_floats(*row) for row in rows]
        rows[0][0] = Meddler(rows[0][0], lambda: change(rows))
        return rows

    right_or_refused(lambda: swept.ground_step((1, 9), (0, -12), meddling(HILL)).t, 0.5)
    right_or_refused(
        lambda: swept.ground_step((1, 9), (0, -12), swept.Ground(meddling(HILL))).t, 0.5
    )
    right_or_refused(lambda: swept.segment_segment((1, 9), (1, -3), meddling(HILL[:2])).t, 0.5)
    boxes = [(2, -1, 4, 1)] * 9
    right_or_refused(lambda: swept.segment_box_batch((0, 0), (8, 0), meddling(boxes)).t.max(), 0.25)
    right_or_refused(lambda: swept.from_xywh(meddling(boxes))[0, 2], 6)


def test_a_number_that_resizes_an_array_already_read():
    starts = np.zeros((100_000, 2))

    def shrink():
        with contextlib.suppress(BufferError, ValueError):
            starts.resize((1, 2))

    end = [Meddler(8, shrink), 0]
    assert (swept.segment_box_batch(starts, end, (2, -1, 4, 1)).t == 0.25).all()


def test_a_number_that_calls_the_library():
    inner = Meddler(8, lambda: swept.slope_move_batch([(0, 3)] * 9, 5, [(9, 9), (7, 7)]))
    assert swept.ground_step((1, 9), (0, -12), [(0, 3), (inner, 3)]).t == 0.5
    assert swept.segment_box_batch((0, 0), [(inner, 0)], (2, -1, 4, 1)).t == 0.25


@pytest.mark.parametrize("function", [swept.segment_box, swept.segment_box_batch])
def test_the_callers_own_exception_comes_through(function):
    def fail(*_):
        raise ZeroDivisionError

    class FailingRect:
        left = top = right = 0
        bottom = property(fail)

    with pytest.raises(ZeroDivisionError):
        function((0, 0), (Meddler(8, fail), 0), (2, -1, 4, 1))
    with pytest.raises(ZeroDivisionError):
        function((0, 0), (8, 0), FailingRect())
    with pytest.raises(ZeroDivisionError):
        swept.slope_move((0, 0), 1, HILL, stick=type("Undecided", (), {"__bool__": fail})())


def test_a_sequence_that_overstates_its_length():
    class Short:
        def __len__(self):
            return 4

        def __getitem__(self, index):
            return [2, -1][index]

    for function in (swept.segment_box, swept.segment_box_batch):
        with pytest.raises((ValueError, IndexError)):
            function((0, 0), (8, 0), Short())


def test_a_list_that_contains_itself():
    endless = []
    endless.append(endless)
    for call in (
        swept.Ground,
        swept.from_xywh,
        lambda box: swept.segment_box_batch((0, 0), (1, 1), box),
    ):
        with pytest.raises((TypeError, ValueError)):
            call(endless)


@pytest.mark.parametrize("side", [2**24, 2**31, 2**40])
@pytest.mark.parametrize("name", ["segment_box", "ground_step"])
def test_a_broadcast_too_large_for_memory(name, side):
    if sys.maxsize < 2**32:
        pytest.skip("numpy cannot make these views")
    across = np.broadcast_to(np.zeros(2), (side, 2))
    with pytest.raises((MemoryError, ValueError)):
        batch(name)(across[:, None], across, (0, 0, 1, 1))


@posix_only
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_long_batch(threads):
    """Each row walks over 1,000 lines, so the whole call would take about a minute."""
    code = f"""
        import os, signal, threading
        import numpy as np
        import swept
        signal.signal(signal.SIGINT, signal.default_int_handler)
        ground = swept.Ground([(x, x % 2) for x in range(1001)])
        starts = np.zeros((1_000_000, 2))
        out = swept.slope_move_batch(starts, 0, [])
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            swept.slope_move_batch(starts, 1e5, ground, stick=True, out=out, threads={threads})
        except KeyboardInterrupt:
            print(out.hit.all(), swept.slope_move_batch(starts[:3], 1, ground).hit.all())
    """
    assert run_fresh(code) == "False True"


@posix_only
def test_a_fork_after_a_threaded_call():
    code = """
        import os, signal
        import numpy as np
        import swept
        def count():
            return swept.segment_box_batch(np.zeros((300_000, 2)), (8, 0), (2, -1, 4, 1), threads=3)
        count()
        child = os.fork()
        if child == 0:
            signal.alarm(60)
            os._exit(0 if count().hit.all() else 1)
        print(os.waitpid(child, 0)[1], count().hit.all())
    """
    assert run_fresh(code, OPENBLAS_NUM_THREADS="1") == "0 True"


def damaged(state):
    """Every way of dropping or replacing one item, at any depth."""
    if isinstance(state, bytes):
        yield from (state[:-1], state[:-8], state + b"\0", b"\xff" * len(state))
    if isinstance(state, dict):
        for key, item in state.items():
            yield {other: value for other, value in state.items() if other != key}
            for bad in (None, "x", -7, 10**30, float("nan"), (), *damaged(item)):
                yield state | {key: bad}
    if isinstance(state, tuple | list):
        for i, item in enumerate(state):
            yield type(state)([*state[:i], *state[i + 1 :]])
            for bad in (None, "x", -7, 10**30, float("nan"), (), *damaged(item)):
                yield type(state)([*state[:i], bad, *state[i + 1 :]])


@pytest.mark.parametrize(
    "make",
    [
        lambda: swept.segment_box((0, 0), (8, 0), (2, -1, 4, 1)),
        lambda: swept.box_box_sweep((0, 0, 1, 1), (8, 0), (2, -1, 4, 1)),
        lambda: swept.ground_step((1, 9), (0, -12), HILL),
        lambda: swept.Ground(HILL),
    ],
    ids=["RayHit", "SweepHit", "Step", "Ground"],
)
def test_a_damaged_pickle_is_refused_or_gives_a_usable_object(make):
    original = make()
    restore, state = original.__reduce__()
    refused = 0
    for bad in damaged(state):
        try:
            twin = restore(*bad)
        except (TypeError, ValueError, pickle.UnpicklingError):
            refused += 1
            continue
        assert repr(pickle.loads(pickle.dumps(twin))) == repr(twin)
        if isinstance(twin, swept.Ground):
            assert 0 <= swept.ground_step((1, 9), (0, -12), twin).t <= 1
    assert refused >= len(state)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_keywords_that_are_not_interned_strings(name):
    class Name(str):
        pass

    arguments = plain_arguments(name, 9)
    for rename in (Name, lambda key: "".join(list(key))):
        renamed = {rename(key): value for key, value in arguments.items()}
        assert np.array_equal(batch(name)(**renamed).t, batch(name)(**arguments).t)
