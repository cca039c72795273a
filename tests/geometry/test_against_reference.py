"""The compiled functions decide as exact arithmetic does, and keep the guarantees."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import swept
from tests.geometry.judge import judge
from tests.python.rows import check_batch_agrees, scalar, seeded_queries
from tests.strategies import (
    FUNCTIONS,
    GROUND_FUNCTIONS,
    PAIR_FUNCTIONS,
    queries,
    queries_of_any_floats,
)

# Ten thousand in all, and so a million under --thorough.
MIX = dict.fromkeys(PAIR_FUNCTIONS, 2200) | {"ground_step": 700, "slope_move": 500}
# Enough to fill the widest vector twice and leave a tail.
LANE_FILLING_ROWS = 19


def check_every_way(name, query):
    judge(name, query, scalar(name)(**query))
    check_batch_agrees(name, [query] * LANE_FILLING_ROWS)


@pytest.mark.parametrize("name", FUNCTIONS)
@given(data=st.data())
def test_queries_aimed_at_ties(name, data):
    check_every_way(name, data.draw(queries(name)))


@pytest.mark.parametrize("name", [*PAIR_FUNCTIONS, "ground_step"])
@given(data=st.data())
def test_queries_of_any_floats(name, data):
    check_every_way(name, data.draw(queries_of_any_floats(name)))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_mixed_queries(name, scale):
    for seed in range(scale):
        mixed = seeded_queries(name, MIX[name], seed)
        results = [scalar(name)(**query) for query in mixed]
        for query, result in zip(mixed, results, strict=True):
            judge(name, query, result)
        assert 0.1 < sum(map(bool, results)) / len(results) < 0.9, "too few hits or misses"
        if name in PAIR_FUNCTIONS:
            check_batch_agrees(name, mixed)


@pytest.mark.parametrize("name", GROUND_FUNCTIONS)
def test_a_prepared_ground_gives_the_same_answers(name, scale):
    for query in seeded_queries(name, 500 * scale):
        prepared = query | {"ground": swept.Ground(query["ground"])}
        assert scalar(name)(**prepared) == scalar(name)(**query), query
