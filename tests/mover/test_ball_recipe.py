"""The manual's loop for a bouncing ball, run as it is printed."""

from pathlib import Path

import numpy as np
import pytest

import swept

MANUAL = Path(__file__).parents[2] / "docs" / "mover.md"
GRAVITY = 0.5


@pytest.fixture(scope="module")
def bounce():
    text = MANUAL.read_text(encoding="utf-8")
    start = text.index("def bounce(")
    names = {"np": np, "GRAVITY": GRAVITY}
    exec(text[start : text.index("\n\n\n", start)], names)
    return names["bounce"]


def play(bounce, world, position, velocity, frames, **ball):
    """Each frame's height, and the height that its energy would lift the ball to."""
    rows = []
    for _ in range(frames):
        position, velocity = bounce(world, position, velocity, radius=4, **ball)
        rows.append((position[1], position[1] + velocity @ velocity / (2 * GRAVITY)))
    return np.transpose(rows)


def floor():
    return swept.World([(-99, -13, 99, -4)], up=(0, 1))


@pytest.mark.parametrize("drop", [7.3, 60, 200])
def test_a_perfect_ball_comes_back_to_its_height(bounce, drop):
    heights, energies = play(bounce, floor(), (0, drop), (0, 0), 2000)
    assert energies == pytest.approx(drop)
    assert heights[-100:].max() == pytest.approx(drop, abs=GRAVITY / 8)


def test_it_keeps_its_energy_among_slopes_and_walls(bounce):
    bowl = [(-60, 300), (-60, 30), (-20, 0), (10, 0), (60, 20), (60, 300)]
    world = swept.World(segments=bowl, up=(0, 1))
    _, energies = play(bounce, world, (0, 60), (2, 0), 2000)
    assert energies == pytest.approx(64, rel=0.02)


def test_restitution_sets_the_height_of_the_next_bounce(bounce):
    heights, _ = play(bounce, floor(), (0, 200), (0, 0), 60, restitution=0.6)
    assert heights[30:].max() == pytest.approx(200 * 0.6**2, rel=0.05)


def test_a_ball_comes_to_rest_and_rolls_on(bounce):
    position, velocity = (-90, 60), (0.25, 0)
    ball = {"radius": 4, "restitution": 0.8, "rest_speed": 2 * GRAVITY}
    for _ in range(400):
        position, velocity = bounce(floor(), position, velocity, **ball)
    assert (position, tuple(velocity)) == (pytest.approx((10, 0)), (0.25, 0))
