"""pygame's and numpy's objects are read from their structs, with the meaning that they always have.

A subclass is never read that way, so an empty one gives the answer to compare with.
"""

import math
import random

import numpy as np
import pytest

import swept
from tests.python.fresh import run_fresh

REAL_DTYPES = [order + code for order in "<>" for code in "?bBhHiIlLqQefdg"]


@pytest.fixture
def pygame():
    return pytest.importorskip("pygame")


class PlainArray(np.ndarray):
    pass


def outcomes(value):
    """What calls make of it as a box, a point, a core, a segment and an (x, y, w, h)."""
    found = []
    for call in (
        lambda: swept.World([(0, 0, 1, 1)]).sweep((2, 2, 3, 3), value),
        lambda: swept.ground_step(value, (0, 0), []).position,
        lambda: swept.segment_box((-9, -7), (9, 8), value, radius=2),
        lambda: swept.segment_segment((-9, -7), (9, 8), value),
        lambda: swept.to_xywh(value),
        lambda: swept.from_xywh(value),
        lambda: swept.to_xywh([value, value]).tolist(),
    ):
        try:
            found.append(repr(call()))
        except (TypeError, ValueError) as error:
            found.append((type(error), str(error).rsplit("got", 1)[0]))
    return found


def test_the_installed_types_pass_their_trials(pygame):
    samples = pygame.Rect(0, 0, 1, 1), pygame.FRect(0, 0, 1, 1), pygame.Vector2(), np.zeros(4)
    for sample in samples:
        outcomes(sample)
    assert swept._core._trusted_types() == [type(sample) for sample in samples]


@pytest.mark.parametrize("name", ["Rect", "FRect", "Vector2"])
def test_pygame_structs_agree_with_attributes(pygame, name, scale):
    kind, rng = getattr(pygame, name), random.Random(name)
    plain = type("Plain", (kind,), {})
    odd = [0, -0.0, 1, -1, 2**24 + 1, 2**31 - 1, -(2**31)]
    odd += [] if name == "Rect" else [1e-45, 3e38, -3e38, 1e101, math.inf, math.nan]
    for _ in range(300 * scale):
        numbers = [
            rng.choice(odd) if rng.random() < 0.3 else rng.uniform(-3, 9)
            for _ in range(2 if name == "Vector2" else 4)
        ]
        assert outcomes(kind(numbers)) == outcomes(plain(numbers)), numbers


def test_a_subclass_keeps_what_it_overrides(pygame):
    class Inset(pygame.Rect):
        left = property(lambda self: self.x + 1)

    class Flipped(pygame.Vector2):
        def __getitem__(self, index):
            return -super().__getitem__(index)

    for kind, left in ((pygame.Rect, 2), (Inset, 3), (pygame.Rect, 2)):
        rect = kind(2, 0, 4, 4)
        sprite = type("Sprite", (), {"rect": rect})()
        assert swept.from_xywh(rect)[0] == swept.from_xywh([sprite])[0, 0] == left
    for kind, x in ((pygame.Vector2, 2), (Flipped, -2)):
        assert swept.ground_step(kind(2, 0), (0, 0), []).position[0] == x


def test_a_subclass_of_ndarray_keeps_what_it_overrides():
    class Doubled(np.ndarray):
        def __getitem__(self, index):
            return 2 * super().__getitem__(index)

    row = np.array([1.0, 2.0])
    for point, x in ((row, 1), (row, 1), (row.view(Doubled), 2)):
        assert swept.ground_step(point, (0, 0), []).position[0] == x


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("dtype", REAL_DTYPES)
def test_numpy_rows_agree_with_their_items(dtype, scale):
    rng, size = np.random.default_rng(3), np.dtype(dtype).itemsize
    for _ in range(12 * scale):
        count, step = rng.choice([1, 2, 2, 3, 4, 4, 4, 5]), rng.choice([-2, -1, 0, 1, 3])
        # The rows are not aligned, and have either small numbers or any bits.
        row = np.ndarray(count, dtype, bytearray(rng.bytes(999)), 499, (step * size,))
        if rng.random() < 0.5 or dtype[1] == "g":
            row[:] = np.sort(rng.uniform(0, 9, count))
        assert outcomes(row) == outcomes(row.view(PlainArray)), row


def test_every_float16_is_read_exactly():
    halves = np.arange(2**16, dtype=np.uint16).view(np.float16)
    points = halves[np.isfinite(halves)].reshape(-1, 2)
    assert np.array_equal(swept.ground_step_batch(points, (0, 0), []).position, points)


@pytest.mark.parametrize("dtype", ["c8", "m8[s]", "M8[s]", "S4", "U1", "f4,f4"])
def test_rows_of_other_dtypes_are_refused(dtype):
    swept.to_xywh(np.zeros(4))
    with pytest.raises((TypeError, ValueError), match="box"):
        swept.to_xywh(np.zeros(4, dtype))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_an_array_that_is_reshaped_after_it_was_opened():
    class Reshaper:
        def __float__(self):
            starts.shape = (1,) * 9 + starts.shape
            return 8.0

    out = swept.segment_box_batch(np.zeros((600, 2)), (0, 0), (2, -1, 4, 1))
    starts = out.point[::-1]
    hits = swept.segment_box_batch(starts, (Reshaper(), 0), (2, -1, 4, 1), out=out)
    assert (hits.t == 0.25).all()


def test_a_type_with_a_trusted_name_and_another_layout_is_read_the_general_way():
    code = """
        import collections, ctypes as c
        import swept

        class Spec(c.Structure):
            _fields_ = [("name", c.c_char_p), ("size", c.c_int), ("item_size", c.c_int),
                        ("flags", c.c_uint), ("slots", c.c_void_p)]

        make = c.pythonapi.PyType_FromSpecWithBases
        make.restype, make.argtypes = c.py_object, [c.POINTER(Spec), c.py_object]
        no_slots, immutable = (c.c_void_p * 2)(), 1 << 8
        specs = [
            Spec(name, 0, 0, immutable, c.addressof(no_slots))
            for name in (b"pygame.math.Vector2", b"numpy.ndarray")
        ]
        for spec in specs:
            kind = make(spec, (collections.deque,))
            print({swept.ground_step(kind((1, 2)), (0, 0), []).position for _ in range(3)})
        print(swept._core._trusted_types())
    """
    assert run_fresh(code).splitlines() == ["{(1.0, 2.0)}", "{(1.0, 2.0)}", "[]"]
