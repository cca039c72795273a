"""add_polygon accepts exactly the simple polygons, however many edges they have."""

import math
import random

import pytest

import swept
from tests.oracle import is_simple, ring

SIDE = 24
TEETH = [(x, 2 * (x % 2)) for x in range(3, SIDE - 2)]
COG = [  # It has edges enough for the sweep line.
    *TEETH,
    *((SIDE - y, x) for x, y in TEETH),
    *((SIDE - x, SIDE - y) for x, y in TEETH),
    *((y, SIDE - x) for x, y in TEETH),
]


def is_accepted(points):
    try:
        swept.World().add_polygon(points)
    except ValueError as error:
        if "crosses or touches itself" not in str(error):
            raise
        return False
    return True


def with_a_new_vertex(rng, points):
    """On a small grid, so that it often lies on an edge, on another vertex or in line."""
    i = rng.randrange(len(points))
    x, y = points[i]
    reach = rng.choice([1, 2, 2, 4, SIDE])
    vertex = tuple(rng.randint(max(0, v - reach), min(SIDE, v + reach)) for v in (x, y))
    return [*points[:i], vertex, *points[i + (rng.random() < 0.2) :]]


@pytest.mark.parametrize("unit", [1, 0.1, 2**-600, 1e80], ids=str)
def test_a_polygon_that_grows_on_a_crowded_grid_agrees_with_brute_force(unit, scale):
    verdicts = []
    for game in range(scale):
        rng = random.Random(f"{unit} {game}")
        cells = COG
        for _ in range(120):
            trial = with_a_new_vertex(rng, cells)
            points = [(x * unit, y * unit) for x, y in trial]
            verdicts.append(is_simple(points))
            for sx, sy in (1, 1), (1, -1), (-1, 1), (-1, -1):
                image = [(sx * x, sy * y) for x, y in points]
                assert is_accepted(image) == verdicts[-1], image
                assert is_accepted([point[::-1] for point in image]) == verdicts[-1], image
            if verdicts[-1]:
                cells = trial
    assert 0.2 < sum(verdicts) / len(verdicts) < 0.8


def cut_up(points):
    """The same outline in edges enough for the sweep line."""
    return [
        (a[0] + (b[0] - a[0]) * i / 32, a[1] + (b[1] - a[1]) * i / 32)
        for a, b in ring(points)
        for i in range(32)
    ]


def test_cutting_the_edges_of_a_small_polygon_changes_no_verdict(scale):
    rng = random.Random(2)
    for _ in range(300 * scale):
        points = [(rng.randrange(5), rng.randrange(5)) for _ in range(rng.randint(3, 8))]
        assert is_accepted(points) == is_accepted(cut_up(points)) == is_simple(points), points


def test_two_spikes_that_touch_tip_to_tip_are_refused():
    def waisted(gap):
        return cut_up([(-4, -2), (4, -2), (gap, 0), (4, 2), (-4, 2), (0, 0)])

    assert is_accepted(waisted(5e-324))
    assert not is_accepted(waisted(0))


def test_one_fault_is_found_in_a_star_of_thirty_thousand_points():
    turns = [(math.tau * i / 30_000, 1000 if i % 2 else 1) for i in range(30_000)]
    star = [(reach * math.cos(turn), reach * math.sin(turn)) for turn, reach in turns]
    assert is_accepted(star)
    star[12_345], star[12_347] = star[12_347], star[12_345]
    assert not is_accepted(star)
