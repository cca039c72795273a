"""What a frame of input does."""

import dataclasses
import pickle

import numpy as np
import pytest

from swept import Hero, World
from tests.explore.rooms import HERO

HOLD, IDLE, RIGHT = (0, True), (0, False), (1, False)


def floor(*more, up=(0, 1)):
    return World([(-1e4, -16, 1e4, 0), *more], up=up)


@pytest.mark.parametrize("height", [0, 0.25, 1, 21, 32, 47.5, 140])
@pytest.mark.parametrize("gravity", [0.1, 0.4, 1, 3.7])
def test_a_held_jump_peaks_at_jump_height_and_slows_by_gravity(height, gravity):
    hero = dataclasses.replace(HERO, jump_height=height, gravity=gravity)
    ys = hero.replay(floor(), (0, 0), [HOLD] * 60)[:, 1]
    assert ys.max() == height
    rises = np.diff(ys[: ys.argmax() + 1])
    assert np.diff(rises) == pytest.approx(-gravity, abs=1e-5)
    assert height == 0 or 0 < rises[-1] <= gravity + 1e-5


@pytest.mark.parametrize("ground", [-1000, 82, 4082, 100_000.5])
def test_the_peak_is_exact_wherever_the_floor_is(ground):
    world = World([(-99, ground - 16, 99, ground)], up=(0, 1))
    for gravity in (0.1, 0.3, 0.35, 0.7):
        hero = dataclasses.replace(HERO, gravity=gravity)
        assert hero.replay(world, (0, ground), [HOLD] * 30)[:, 1].max() == ground + 32


def test_letting_go_ends_the_rise_and_the_fall_has_a_top_speed():
    ys = HERO.replay(floor(), (0, 0), [HOLD, HOLD, IDLE, HOLD, HOLD])[:, 1]
    assert np.diff(ys).tolist() == [7.5, 6.5, -1, -2, -3]
    drop = [IDLE] * 8
    assert np.diff(HERO.replay(floor(), (0, 500), drop)[-4:, 1]).tolist() == [-6, -6, -6]
    free = dataclasses.replace(HERO, max_fall=None)
    assert np.diff(free.replay(floor(), (0, 500), drop)[-4:, 1]).tolist() == [-6, -7, -8]


def test_a_ceiling_ends_the_rise_and_a_floor_the_fall():
    ys = HERO.replay(floor((-50, 24, 50, 30)), (0, 0), [HOLD] * 7)[:, 1]
    assert ys.tolist() == [0, 7.5, 10, 9, 7, 4, 0, 7.5]
    ledge = World([(0, -16, 4, 0)], up=(0, 1))
    path = HERO.replay(ledge, (0, 20), [IDLE] * 10 + [RIGHT] * 4)
    assert path[-4:].tolist() == [[2, 0], [4, 0], [6, -1], [8, -3]]


def test_rising_flush_with_a_one_way_platform_is_no_second_jump():
    world = floor()
    world.add_box((-50, 10, 50, 14), one_way=(0, 1))
    assert HERO.replay(world, (0, 0), [HOLD] * 12)[:, 1].max() == 32


def test_either_up_gives_the_mirrored_path():
    inputs = [(1, True)] * 12 + [(-1, False)] * 12
    y_up = HERO.replay(floor(), (0, 0), inputs)
    y_down = HERO.replay(World([(-99, 0, 99, 16)], up=(0, -1)), (0, -14), np.array(inputs))
    assert np.array_equal(y_down, y_up * (1, -1) - (0, 14))
    assert HERO.replay(floor(), (3, 4), []).tolist() == [[3, 4]]


@pytest.mark.parametrize(
    ("field", "value", "error"),
    [
        ("size", 12, ValueError),
        ("size", (12, 0), ValueError),
        ("size", "ab", TypeError),
        ("run_speed", -1, ValueError),
        ("run_speed", "2", TypeError),
        ("run_speed", True, TypeError),
        ("jump_height", float("nan"), ValueError),
        ("jump_height", 10**400, ValueError),
        ("gravity", 0, ValueError),
        ("gravity", 1e-9, ValueError),
        ("max_fall", float("inf"), ValueError),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_field_is_named(field, value, error):
    with pytest.raises(error, match=field):
        dataclasses.replace(HERO, **{field: value})


@pytest.mark.parametrize(
    ("world", "start", "inputs", "error", "message"),
    [
        (None, (0, 0), [], TypeError, "level.world"),
        (World(), (0, 0), [], ValueError, "up="),
        (World(up=(0, 0)), (0, 0), [], ValueError, "up="),
        (floor(), (0, np.nan), [], ValueError, "start"),
        (floor(), (0, 0), None, TypeError, "path_to"),
        (floor(), (0, 0), [1, 0], ValueError, "pair for each frame"),
        (floor(), (0, 0), [IDLE, (1,)], ValueError, "pair for each frame"),
        (floor(), (0, 0), [("1", "0")], TypeError, "numbers"),
        (floor(), (0, 0), [IDLE, (1.5, 0)], ValueError, r"inputs\[1\]"),
    ],
)
def test_a_bad_replay_is_explained(world, start, inputs, error, message):
    with pytest.raises(error, match=message):
        HERO.replay(world, start, inputs)


def test_a_hero_is_a_value_and_pickles_by_its_public_name():
    assert hash(dataclasses.replace(HERO, size=np.array([12, 14]))) == hash(HERO)
    data = pickle.dumps(HERO)
    assert pickle.loads(data) == HERO
    assert b"_explore" not in data
    with pytest.raises(dataclasses.FrozenInstanceError):
        HERO.gravity = 2
    with pytest.raises(ValueError, match="format version 2"):
        Hero.__new__(Hero).__setstate__((2, {}))
    with pytest.raises(ValueError, match="damaged"):
        Hero.__new__(Hero).__setstate__((1, {"gravity": 1}))
