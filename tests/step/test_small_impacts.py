"""Frames of a few boxes in which the time of an impact, or who takes part in it, decides."""

import pytest

from .frames import SIDE, TOP, Part, check_frame, crate, platform
from .mirrors import in_every_mirror

# Each has its `up`, its `rest_speed` and its parts.
FRAMES = {
    "a walker strikes a ball after a sixth of the step": (
        TOP,
        0,
        Part(
            (0, 0, 10, 10),
            (0, -10),
            (0, 0),
            "bounce",
            next_delta=(0, -12),
            meets={1},
            flags={"on_wall": True},
        ),
        Part((0, 11, 10, 10), (0, 5), (0, -6), meets={0}),
    ),
    "a ball bounces off the underside of a walker": (
        SIDE,
        0,
        Part(
            (0, 0, 20, 20), (0, 2), (0, 6), "bounce", next_delta=(0, -6), flags={"on_ceiling": True}
        ),
        Part((0, 24, 20, 20), (-8, 24), (-8, 0)),
    ),
    "a slow walker moves a resting ball at its own speed": (
        TOP,
        4,
        Part((0, 0, 10, 20), (0, 4), (0, 4), next_delta=(0, 4)),
        Part((0, 20, 10, 10), (0, 24), (0, 0), "bounce", next_delta=(0, 4)),
    ),
    "a resting ball is moved by a slow walker that was added after it": (
        TOP,
        4,
        Part((0, 20, 10, 10), (0, 24), (0, 0), "bounce", next_delta=(0, 4)),
        Part((0, 0, 10, 20), (0, 4), (0, 4), next_delta=(0, 4)),
    ),
    "a ball does not bounce off the rider that it lifts": (
        SIDE,
        0,
        Part((12, 10, 10, 10), (36, 16), (24, 0)),
        Part((0, 0, 20, 10), (0, 6), (0, 6), "bounce", next_delta=(0, 6)),
    ),
    "a rider is not held back by a body that its support takes it away from": (
        SIDE,
        0,
        Part((0, 0, 10, 10), (-8, 0), (-8, 0)),
        Part((10, 10, 20, 20), (10, 12), (0, 2)),
        Part((-10, 10, 20, 20), (-14, 10), (4, 0), next_delta=(4, 0), meets=set()),
    ),
    "a follower ends against a leader that a third has held up": (
        TOP,
        0,
        Part((11, -5, 20, 10), (35, -5), (24, 0)),
        Part((16, 7, 10, 10), (10, 5), (-6, -6)),
        Part((11, 17, 20, 10), (11, 15), (0, -12)),
    ),
    "a crate is not pushed through the body that has held it up": (
        TOP,
        0,
        Part((11, -5, 20, 10), (35, -5), (24, 0)),
        crate((16, 7, 10, 10), (10, 5), (-6, -6)),
        Part((11, 17, 20, 10), (11, 15), (0, -12)),
    ),
    "two that a falling body holds up for as long lose the same distance": (
        SIDE,
        0,
        Part((6, 10, 10, 10), (5, 10), (-12, 0)),
        Part((6, 22, 20, 10), (5, 22), (-12, 0)),
        Part((-15, 20, 20, 10), (-15, 8), (0, -12)),
    ),
    "a body passes one that was blocked before it could get in the way": (
        TOP,
        0,
        Part((0, 0, 20, 20), (0, 0), (0, 4)),
        Part((0, 20, 10, 10), (0, 20)),
        Part((10, 24, 10, 10), (10, 22), (0, -2), next_delta=(0, -2), meets=set()),
    ),
    "a ball bounces sideways off a rider, and misses the body under it": (
        SIDE,
        0,
        Part((-10, 0, 10, 10), (-2, 2), (8, 2)),
        Part((-10, 10, 10, 10), (-2, 12)),
        Part((6, 14, 20, 10), (26 / 3, 10), (-4, -4), "bounce", next_delta=(4, -4), meets={1}),
    ),
    "a crate that walks into its pusher is carried only after they meet": (
        SIDE,
        0,
        crate((-10, 0, 20, 10), (-12, 0), (8, 0), carried=(-10 / 3, 0)),
        Part((12, 0, 20, 20), (8, 0), (-4, 0)),
    ),
    "a crate does not push another against the way that it walks": (
        SIDE,
        0,
        Part((14, 0, 10, 10), (14, 0)),
        crate((14, 10, 10, 10), (38 / 3, 10), (-2, 0)),
        crate((0, 16, 10, 20), (8 / 3, 16), (4, 0)),
    ),
    "a body that holds a rider back is not pushed by it": (
        SIDE,
        0,
        platform((0, 0, 10, 10), (24, 6)),
        Part((0, 10, 20, 10), (12, 16)),
        Part((32, 20, 20, 10), (32, 20), (0, 0)),
    ),
    "a ball is not struck by a platform that only passes it, while another recedes": (
        TOP,
        0,
        platform((0, 0, 2, 10), (0, 6)),
        Part((-10, 10, 10, 20), (-10, 10), (0, 0), "bounce", next_delta=(0, 0), meets=set()),
        platform((-20, 10, 10, 10), (-12, 0)),
    ),
    "a bat strikes a ball off the body that it lies on": (
        SIDE,
        0,
        platform((0, 0, 10, 10), (-8, 0)),
        Part((-12, -10, 10, 10), (-12, -10)),
        Part((-10, 0, 10, 20), (-26, 0), (0, 0), "bounce", next_delta=(-16, 0)),
    ),
    "a platform carries one ball while it strikes another": (
        SIDE,
        0,
        platform((0, 0, 20, 10), (-8, 0)),
        Part((-12, 5, 10, 20), (-24, 5), (0, 0), "bounce", next_delta=(-16, 0)),
        Part((6, 10, 10, 20), (-2, 10), (0, 0), "bounce"),
    ),
    "a walker stops at a platform, and does not bounce off the ball on it": (
        SIDE,
        0,
        platform((0, 0, 60, 10), (0, -2)),
        Part((-12, 6, 10, 10), (-10, 6), (4, 0), next_delta=(0, 0)),
        Part((0, 10, 10, 10), (0, 10), (0, 0), "bounce"),
    ),
    "a thin platform pushes a body until it slips past its corner": (
        TOP,
        0,
        platform((-5, 32, 2, 10), (24, -12)),
        Part((10, 33, 10, 10), (15, 33)),
    ),
    "a lift raises a body to another, and then both, by just enough": (
        SIDE,
        0,
        platform((0, 0, 10, 10), (0, 6)),
        Part((0, 10, 20, 10), (0, 16)),
        Part((10, 22, 10, 10), (10, 26)),
    ),
    "a rider goes down with its support while a wall holds it back": (
        SIDE,
        0,
        Part((14, 0, 10, 10), (6, -2), (-8, -2)),
        Part((14, 10, 10, 10), (10, 8)),
        Part((0, 16, 10, 20), (0, 16)),
    ),
}


@in_every_mirror
@pytest.mark.parametrize("name", FRAMES)
def test_frame(name, mirror):
    check_frame(mirror, *FRAMES[name])
