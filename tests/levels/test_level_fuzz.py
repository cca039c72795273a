from collections import Counter

from tests.levels.fuzz import run_case


def test_a_mutated_map_loads_soundly_or_raises_level_error(tmp_path):
    outcomes = Counter(run_case(seed, tmp_path) for seed in range(1200))
    assert min(outcomes["loaded"], outcomes["refused"]) > 200
