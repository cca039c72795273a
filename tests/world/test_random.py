"""Random queries on changing worlds equal brute force."""

import random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.strategies import COARSE_GRIDS, EXACT_GRIDS, ROUNDED_GRIDS, Lens, any_lens
from tests.world.judge import judge_at_random
from tests.world.scenes import EDITS, Scene, add_one, random_shape

LENSES = {
    "whole numbers": (((1.0, 0.0), (16.0, 0.0), (1.0, 1e9)), ("none",)),
    "rounded grids": (((0.1, 0.0), (1 / 3, -0.7), (0.1, 1e9)), ("none",)),
    "near ties": (EXACT_GRIDS + ROUNDED_GRIDS, ("ulps", "tiny")),
    "few floats to a cell": (COARSE_GRIDS, ("none", "ulps", "uniform")),
    "mixed magnitudes": (EXACT_GRIDS + ROUNDED_GRIDS, ("none", "uniform", "wild")),
}
WORLDS, ROUNDS, QUERIES = 8, 5, 10


@pytest.mark.parametrize("name", LENSES)
def test_queries_on_changing_worlds(name, scale):
    """2,000 queries over all lenses, and 200,000 at full size."""
    answered = 0
    for seed in range(WORLDS * scale):
        rng = random.Random(f"{name} {seed}")
        lens = Lens(rng, *LENSES[name])
        scene = Scene(random_shape(lens) for _ in range(rng.choice((3, 8, 20))))
        for _ in range(ROUNDS):
            rng.choice((add_one, *EDITS))(scene, lens)
            scene.check()
            answered += sum(bool(judge_at_random(scene, lens)) for _ in range(QUERIES))
    assert 0.2 < answered / (WORLDS * scale * ROUNDS * QUERIES) < 0.9


class EditedWorld(RuleBasedStateMachine):
    seeds = st.integers(0, 2**32)

    @initialize(seed=seeds)
    def start(self, seed):
        self.scene, self.lens = Scene(), any_lens(random.Random(seed))

    @rule(edit=st.sampled_from(EDITS), seed=seeds, times=st.integers(1, 4))
    def edit(self, edit, seed, times):
        self.lens.rng.seed(seed)
        for _ in range(times):
            edit(self.scene, self.lens)

    @rule(seed=seeds)
    def ask(self, seed):
        self.lens.rng.seed(seed)
        for _ in range(3):
            judge_at_random(self.scene, self.lens)

    @invariant()
    def tree_and_ids_are_sound(self):
        self.scene.check()


def test_a_state_machine_of_edits(scale):
    EditedWorld.TestCase.settings = settings(max_examples=min(15 * scale, 400))
    EditedWorld.TestCase().runTest()
