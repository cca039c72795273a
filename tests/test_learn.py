"""docs/examples/learn.py keeps to Gymnasium's vector interface, and its heroes learn."""

import runpy
from types import SimpleNamespace

import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, NormalizeObservation, RecordEpisodeStatistics

import swept
from tests.explore.rooms import DOCS

learn = SimpleNamespace(**runpy.run_path(str(DOCS / "examples/learn.py")))
LEFT, STAND, RIGHT = 0, 1, 2


def corridor(**options):
    """Three heroes, with a pit to their left and the exit to their right."""
    level = swept.Level.from_text(["#.......#", "#..S..E.#", "#.#######"])
    return learn.LevelEnv(3, level, **options)


def random_run(env, seed, steps):
    env.action_space.seed(0)
    return [env.reset(seed=seed), *(env.step(env.action_space.sample()) for _ in range(steps))]


def test_results_have_the_spaces_shapes_and_dtypes_and_are_never_reused():
    env = corridor(max_steps=9)
    assert env.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    _, *steps = results = random_run(env, 0, 30)
    for observations, *_, infos in results:
        assert observations in env.observation_space
        assert observations[0] in env.single_observation_space
        assert observations.dtype == np.float32
        assert sorted(infos) == ["_is_success", "_position", "is_success", "position"]
        assert all(len(array) == 3 for array in infos.values())
    for _, *arrays, _ in steps:
        assert [(a.shape, a.dtype) for a in arrays] == [((3,), t) for t in (float, bool, bool)]
    arrays = [array for *first, infos in results[:3] for array in [*first, *infos.values()]]
    assert not any(np.shares_memory(a, b) for i, a in enumerate(arrays) for b in arrays[:i])


def test_observations_are_the_rays_of_the_heros_middle():
    env = corridor()
    observations, infos = env.reset(seed=0)
    middles = infos["position"] + (6, 7)
    assert observations[:, 4] == pytest.approx(7 / 64)  # down, to the floor
    assert observations[:, 8] == pytest.approx((middles[:, 0] - 16) / 64)  # left, to the wall
    assert observations[:, 12].tolist() == [1, 1, 1]  # up, to nothing
    assert env.step([STAND, STAND, STAND + 3])[0][:, 16].tolist() == [1, 1, 0]


def test_a_seed_repeats_a_run_with_its_restarts_and_moving_platforms():
    level = swept.Level.from_text(["#.......#", "#..S...E#", "#.......#", "#.......#"])
    level.world.set_track(level.world.add_box((16, 32, 96, 40)), [(56, 36), (70, 44)], 0.3)
    env = learn.LevelEnv(8, level, max_steps=9)
    first, again, other = (random_run(env, seed, 25) for seed in (1, 1, 2))
    np.testing.assert_equal(first, again)
    assert not np.array_equal(first[0][0], other[0][0])
    assert env.np_random_seed == 2

    before = env.reset()[1]["position"]
    for _ in range(5):
        after = env.step(np.full(8, STAND))[4]["position"]
    assert (after > before + 2).all()  # The platform has carried them along and down.


def test_episodes_end_and_restart_under_gymnasiums_wrappers():
    env = DictInfoToList(RecordEpisodeStatistics(NormalizeObservation(corridor(max_steps=12))))
    _, starts = env.reset(seed=0)
    steps = [env.step(np.array([LEFT, STAND, RIGHT])) for _ in range(13)]
    rewards, terminated, truncated = (np.array([step[i] for step in steps]) for i in (1, 2, 3))

    for hero, ending in enumerate(
        [(True, False, False), (False, True, False), (True, False, True)]
    ):
        last = np.flatnonzero(terminated[:, hero] | truncated[:, hero])[0]
        info, next_info = steps[last][4][hero], steps[last + 1][4][hero]
        assert (terminated[last, hero], truncated[last, hero], info["is_success"]) == ending
        assert info["episode"]["l"] == last + 1
        assert info["episode"]["r"] == pytest.approx(rewards[: last + 1, hero].sum())
        # The next step only restarts the hero.
        assert not any(array[last + 1, hero] for array in (rewards, terminated, truncated))
        assert next_info["position"] == pytest.approx((50, 18), abs=2)
    gap = 96 - (starts[2]["position"][0] + 12)
    assert info["episode"]["r"] == pytest.approx(gap + learn.EXIT_REWARD)
    assert truncated[:, 1].tolist() == [False] * 11 + [True, False]


def test_a_reset_mask_restarts_only_its_rows():
    env = corridor(max_steps=3)
    env.reset(seed=0)
    for _ in range(2):
        before = env.step([RIGHT] * 3)[4]["position"]
    after = env.reset(options={"reset_mask": np.array([False, True, False])})[1]["position"]
    assert (after == before).all(axis=1).tolist() == [True, False, True]
    assert env.step([STAND] * 3)[3].tolist() == [True, False, True]


@pytest.mark.parametrize("actions", [[0, 1], [0, 1, 6], [0, -1, 2], [0.5, 1, 2]])
def test_bad_actions_are_refused(actions):
    env = corridor()
    env.reset()
    with pytest.raises(ValueError, match="expected 3 integers from 0 to 5"):
        env.step(actions)


def test_the_heroes_learn_to_finish_the_level(scale):
    for seed in range(1 if scale == 1 else 10):
        first, *_, last = learn.evolve(learn.LevelEnv(256), seed, generations=8)
        assert first.finished.mean() < 0.01
        assert last.finished.mean() > 0.05
        assert np.nanmax(last.trails[:, last.finished, 0], axis=0).min() > 700
