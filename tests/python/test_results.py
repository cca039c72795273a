"""Results print well, compare by value, cannot be changed and survive pickling."""

import copy
import pickle

import numpy as np
import pytest

import swept
from tests.python.rows import FIELDS, HILL, arrays, assert_same_bits, batch, plain_arguments
from tests.strategies import FUNCTIONS

PROTOCOLS = range(pickle.HIGHEST_PROTOCOL + 1)
SCALARS = {
    "RayHit(t=0.25, t_exit=0.625, normal=(-1.0, 0.0), point=(4.0, 8.0), id=None)": lambda: (
        swept.segment_box((0, 10), (16, 2), (4, 3, 10, 9))
    ),
    "SweepHit(t=0.0, t_exit=0.5, normal=(1.0, 0.0), box=(10.0, 1.0, 14.0, 5.0), depth=2.0, "
    "id=None)": lambda: swept.box_box_sweep((8, 1, 12, 5), (4, 0), (0, 0, 10, 10)),
    "Step(position=(1.0, 3.0), hit=True, t=0.5, normal=(0.0, 1.0), index=0)": lambda: (
        swept.ground_step((1, 9), (0, -12), HILL)
    ),
    "Step(position=(1.0, 8.0), hit=False, t=1.0, normal=(0.0, 0.0), index=None)": lambda: (
        swept.ground_step((1, 9), (0, -1), HILL)
    ),
}

# Pickles as users may have saved them. Never rewrite these: a new format gets new ones.
STORED_SCALARS = (
    b"(lc__builtin__\ngetattr\np0\n(cswept\nRayHit\nV_restore\ntR(I1\n(F0.25\nF0.625\n(F-1.0\n"
    b"F0.0\nt(F4.0\nF8.0\ntNttRag0\n(cswept\nSweepHit\nV_restore\ntR(I1\n(F0.0\nF0.5\n(F1.0\n"
    b"F0.0\nt(F10.0\nF1.0\nF14.0\nF5.0\ntF2.0\nNttRag0\n(cswept\nStep\np1\nV_restore\ntR(I1\n"
    b"((F1.0\nF3.0\ntI01\nF0.5\n(F0.0\nF1.0\ntI0\nttRag0\n(g1\nV_restore\ntR(I1\n((F1.0\nF8.0\n"
    b"tI00\nF1.0\n(F0.0\nF0.0\ntNttRa."
)
STORED_GROUND = (
    b"c__builtin__\ngetattr\n(cswept\nGround\nV_restore\ntR(I1\n(l(F0.0\nF3.0\nta(F2.0\nF3.0\n"
    b"ta(F4.0\nF5.0\ntatR."
)
# The arrays are spelled as numpy.array(list), which loads in every version of numpy.
STORED_STEPS = (
    b"ccopy_reg\n_reconstructor\n(cswept\nSteps\nc__builtin__\nobject\nNtR(I1\n(dVposition\n"
    b"cnumpy\narray\np0\n((l(lF1.0\naF3.0\naatRsVhit\ng0\n((lI01\natRsVt\ng0\n((lF0.5\n"
    b"atRsVnormal\ng0\n((l(lF0.0\naF1.0\naatRsVindex\ng0\n((lI0\natRstb."
)


@pytest.fixture(params=SCALARS, ids=["RayHit", "SweepHit", "Step", "Step without a hit"])
def text(request):
    return request.param


def test_the_repr_shows_every_field_as_it_is(text):
    result = SCALARS[text]()
    assert repr(result) == text
    fields = eval(text, {type(result).__name__: dict})
    assert repr({field: getattr(result, field) for field in fields}) == repr(fields)


def test_results_compare_and_hash_by_value(text):
    result, twin = SCALARS[text](), SCALARS[text]()
    assert result == twin
    assert (result != twin) is False
    assert hash(result) == hash(twin)
    assert [result == make() for make in SCALARS.values()].count(True) == 1
    assert result != text
    with pytest.raises(TypeError):
        sorted([result, twin])


def test_results_that_differ_in_one_field_are_unequal():
    first, second = (swept.segment_box((0, 0), (8, 0), (2, -1, far, 1)) for far in (4, 5))
    assert first != second
    first, second = (
        swept.ground_step((0, 1), (0, -2), [(9, 9, 9, 9)] * n + [(-1, 0, 1, 0)]) for n in (0, 1)
    )
    assert first != second


def test_the_sign_of_a_zero_changes_neither_equality_nor_hash():
    first, second = (swept.segment_box((zero, zero), (1, 1), (0, 0, 1, 1)) for zero in (0.0, -0.0))
    assert len({first, second}) == 1


def test_results_cannot_be_changed_made_or_unpacked(text):
    result = SCALARS[text]()
    for change in (
        lambda: setattr(result, "t", 0),
        lambda: delattr(result, "t"),
        lambda: setattr(result, "note", 0),
    ):
        with pytest.raises(AttributeError):
            change()
    with pytest.raises(TypeError):
        type(result)()
    with pytest.raises(TypeError):
        iter(result)


def test_a_hit_is_true_even_at_0_and_a_step_when_it_hit():
    assert [bool(make()) for make in SCALARS.values()] == [True, True, True, False]


def test_scalar_results_pickle_and_copy(text):
    result = SCALARS[text]()
    twins = [pickle.loads(pickle.dumps(result, protocol)) for protocol in PROTOCOLS]
    for twin in (*twins, copy.copy(result), copy.deepcopy(result)):
        assert twin == result
        assert repr(twin) == text


def test_scalar_results_stored_in_format_version_1_still_load():
    assert [repr(result) for result in pickle.loads(STORED_SCALARS)] == list(SCALARS)


def test_a_ground_stored_in_format_version_1_still_loads():
    assert swept.ground_step((3, 9), (0, -10), pickle.loads(STORED_GROUND)).index == 1


def test_a_batch_result_stored_in_format_version_1_still_loads():
    wanted = arrays("ground_step", swept.ground_step_batch([(1, 9)], (0, -12), HILL))
    assert_same_bits(pickle.loads(STORED_STEPS), wanted)


@pytest.mark.parametrize(
    "stored", [STORED_SCALARS, STORED_GROUND, STORED_STEPS], ids=["scalars", "Ground", "Steps"]
)
def test_a_later_format_version_is_refused_by_number(stored):
    with pytest.raises(ValueError, match="version 99"):
        pickle.loads(stored.replace(b"(I1\n", b"(I99\n", 1))


@pytest.mark.parametrize("name", FUNCTIONS)
class TestBatchResults:
    def test_types_of_the_result_and_its_arrays(self, name):
        result = batch(name)(**plain_arguments(name, 5))
        kinds = {
            "box_box_sweep": swept.SweepHits,
            "ground_step": swept.Steps,
            "slope_move": swept.Steps,
        }
        assert type(result) is kinds.get(name, swept.RayHits)
        for field in FIELDS[name]:
            assert getattr(result, field).dtype == {"hit": bool, "index": np.int64}.get(
                field, float
            )
        assert not hasattr(result, "id")

    @pytest.mark.parametrize("rows", [0, 1, 5])
    def test_the_truth_value_raises_and_says_what_to_use(self, name, rows):
        result = batch(name)(**plain_arguments(name, rows))
        with pytest.raises((TypeError, ValueError), match=r"\.hit\.any\(\)"):
            bool(result)

    def test_the_repr_is_short_and_names_the_fields(self, name):
        result = batch(name)(**plain_arguments(name, 12_345))
        text = repr(result)
        assert type(result).__name__ in text
        assert all(field in text for field in FIELDS[name])
        assert len(text) < 2000

    def test_pickles_and_deep_copies_have_the_same_bits(self, name):
        result = batch(name)(**plain_arguments(name, 50))
        twins = [pickle.loads(pickle.dumps(result, protocol)) for protocol in PROTOCOLS]
        for twin in (*twins, copy.deepcopy(result)):
            assert type(twin) is type(result)
            assert_same_bits(twin, arrays(name, result))
            assert not np.shares_memory(twin.t, result.t)
