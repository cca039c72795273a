"""The Move and Moves objects."""

import copy
import pickle

import numpy as np
import pytest

import swept

from .scenes import Scene, box

STORED_VERSION_1 = (
    b"c__builtin__\ngetattr\n(cswept\nMove\nV_restore\ntR(I1\n((F4.0\nF1.0\nt(F0.0\nF0.0\nt"
    b"I01\nI01\nI00\nI00\n(F0.0\nF1.0\ntI0\n((I0\n(F0.0\nF1.0\ntt(I1\n(F-1.0\nF0.0\nttt(I2\ntttR."
)


@pytest.fixture
def world():
    return Scene([box(0, 0, 10, 1), box(5, 1, 6, 9), box(2, 1, 3, 2, sensor=True)]).world


@pytest.fixture
def move(world):
    return world.move((0, 2), (1, 1), (8, -8))


def test_repr(move):
    assert repr(move) == (
        "Move(position=(4.0, 1.0), next_delta=(0.0, 0.0), on_floor=True, on_wall=True, "
        "on_ceiling=False, stuck=False, floor_normal=(0.0, 1.0), floor_id=0, "
        "contacts=((0, (0.0, 1.0)), (1, (-1.0, 0.0))), sensed=(2,))"
    )


def test_a_move_is_an_immutable_value(world, move):
    same, other = world.move((0, 2), (1, 1), (8, -8)), world.move((0, 2), (1, 1), (1, 0))
    assert (move == same, hash(move) == hash(same), move == other) == (True, True, False)
    with pytest.raises(AttributeError):
        move.on_floor = False
    with pytest.raises(TypeError):
        swept.Move()


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickle_and_copy(world, move, protocol):
    for original in (move, world.move((0, 5), (1, 1), (0, 0))):
        assert pickle.loads(pickle.dumps(original, protocol)) == original
        assert copy.deepcopy(original) == original


def test_a_stored_pickle_still_loads(move):
    assert pickle.loads(STORED_VERSION_1) == move


def test_a_pickle_from_a_later_version_is_refused():
    with pytest.raises(ValueError, match="version"):
        pickle.loads(STORED_VERSION_1.replace(b"R(I1\n", b"R(I99\n"))


def test_a_batch_pickles_prints_and_has_no_truth_value(world):
    moves = world.move_batch([(0, 2), (0, 30)], (1, 1), (8, -8))
    restored = pickle.loads(pickle.dumps(moves))
    for field in ("position", "floor_id", "contacts", "contact_normals", "sensed"):
        assert np.array_equal(getattr(restored, field), getattr(moves, field))
    assert repr(moves).startswith("<Moves: 2 rows, 1 on_floor")
    with pytest.raises((TypeError, ValueError), match="any"):
        bool(moves)
