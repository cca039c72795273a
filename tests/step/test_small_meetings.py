"""Frames of a few boxes in which the order of the moves decides the result."""

import pytest

from .frames import SIDE, TOP, Part, check_frame, crate, platform
from .mirrors import in_every_mirror

# Each has its `up`, its `rest_speed` and its parts.
FRAMES = {
    "a ball misses one that has been knocked out of its way": (
        TOP,
        0,
        crate((0, 0, 10, 10), (-1, -4), (-4, -4), "bounce"),
        Part((5, 10, 10, 10), (-3, 10), (-8, 0), "bounce", next_delta=(-8, 0)),
        crate((-11, 5, 10, 10), (-14, 5)),
    ),
    "an idle crate rides a bouncing body": (
        SIDE,
        4,
        crate((0, 0, 10, 10), (-4, 0), (-4, 0), "bounce"),
        crate((0, 10, 10, 10), (-4, 10)),
    ),
    "a bouncing body lifts its rider": (
        SIDE,
        4,
        Part((0, 0, 20, 10), (-4, 4), (-4, 4), "bounce"),
        Part((-5, 10, 20, 10), (-5, 14), (4, 0)),
    ),
    "a bouncing body lifts two riders": (
        SIDE,
        0,
        crate((0, 0, 10, 10), (0, 4), (0, 4), "bounce"),
        Part((5, 10, 10, 20), (5, 14), (0, 0), "stop"),
        crate((-5, 10, 10, 20), (-5, 14)),
    ),
    "two riders that touch both follow a body on a platform": (
        SIDE,
        0,
        platform((0, 0, 10, 20), (4, 0)),
        Part((0, 20, 10, 20), (4, 20)),
        crate((-5, 40, 10, 20), (-1, 40)),
        Part((5, 40, 10, 20), (9, 40), (0, 0)),
    ),
    "a rider keeps up with a stack that its platform pushes": (
        SIDE,
        0,
        platform((0, 0, 10, 10), (-8, 0)),
        Part((0, 10, 20, 20), (-8, 10), (0, 0)),
        Part((-10, 0, 10, 10), (-18, 0), (0, 0)),
        crate((-15, 10, 10, 10), (-23, 10)),
    ),
    "jumps add up": (
        SIDE,
        0,
        crate((0, 0, 20, 20), (0, 2), (0, 2)),
        Part((0, 20, 10, 10), (0, 26), (0, 4)),
    ),
    "the top of a tower follows two jumpers": (
        SIDE,
        0,
        crate((0, 0, 10, 10), (8, 2), (8, 2)),
        Part((-5, 10, 20, 20), (3, 14), (0, 2), "stop"),
        crate((-10, 30, 10, 20), (-6, 34), (-4, 0)),
    ),
    "a rider pushes a crate with all of its walk": (
        SIDE,
        0,
        Part((0, 0, 20, 20), (-2, 0), (-2, 0)),
        crate((0, 20, 10, 10), (-10, 20), (-8, 0)),
        crate((-22, 20, 20, 10), (-30, 20), (0, 0), "stop"),
    ),
    "a slow walker that is carried quickly holds nobody back": (
        SIDE,
        0,
        crate((0, 0, 10, 10), (4, -2), (4, -2)),
        Part((5, 10, 20, 20), (11, 10), (2, 2)),
        Part((-5, 11, 10, 10), (-1, 13), (4, 2), next_delta=(4, 2)),
    ),
    "a crate that walks ahead of its pusher goes no further than it is pushed": (
        SIDE,
        0,
        crate((0, 0, 20, 20), (-8, 0), (-4, 0)),
        crate((20, 0, 10, 20), (12, 0), (-8, 0)),
    ),
    "a body that stops does not follow a leader that it touches": (
        SIDE,
        0,
        Part((0, 0, 10, 20), (-2, 0), (-2, 0)),
        crate((10, 0, 10, 20), (10, 0), (-8, 0), "stop", flags={"on_wall": True}),
    ),
    "a body that has stopped stays so when its blocker has gone": (
        SIDE,
        0,
        crate((0, 0, 10, 10), (0, 4), (4, 4)),
        crate((10, 0, 10, 20), (10, 0), (-8, -4), "stop"),
        crate((-10, 5, 10, 10), (-10, 9), (8, 4)),
    ),
    "a body lands on one that is going down as the step ends": (
        SIDE,
        0,
        Part((0, 0, 10, 10), (8, -2), (8, -2), "stop"),
        crate((5, 12, 10, 10), (7, 8), (2, -4), next_delta=(2, 0), flags={"floor_id": 0}),
    ),
    "a slow ball rests against a loose one": (
        TOP,
        4,
        crate((0, 0, 20, 10), (0, 0), (0, 4), "bounce"),
        crate((-5, 10, 20, 10), (-5, 10)),
    ),
    "a slow ball takes the speed of one that it follows": (
        TOP,
        4,
        Part((0, 0, 20, 20), (-4, 2), (-4, 4), "bounce", next_delta=(-4, 2)),
        crate((-5, 20, 20, 10), (-13, 22), (-8, 2), "bounce"),
    ),
    "a slow ball under another is at a ceiling": (
        SIDE,
        4,
        Part((0, 0, 10, 10), (0, 0), (0, 4), "bounce", flags={"on_ceiling": True}),
        Part((5, 10, 10, 20), (3, 10), (-2, 0), "bounce"),
    ),
    "a jumper heads a ball": (
        SIDE,
        0,
        platform((0, 0, 20, 10), (0, 0)),
        Part((-5, 10, 10, 10), (-7, 14), (-2, 4)),
        Part((-5, 21, 10, 10), (-7, 27), (-2, 0), "bounce", next_delta=(-2, 8)),
    ),
    "a ball bounces out of a corner of two platforms": (
        TOP,
        0,
        platform((0, 0, 10, 10), (-4, 0)),
        Part((0, 10, 20, 20), (20, 14), (-4, -4), "bounce", next_delta=(20, 4)),
        platform((-20, 10, 20, 10), (8, 0)),
    ),
    "a lift strikes a ball at the very end of the step": (
        SIDE,
        0,
        platform((0, 0, 20, 10), (2, 2)),
        crate((0, 12, 10, 10), (0, 12), (0, 0), "bounce", next_delta=(0, 4)),
    ),
    "a bat knocks a ball out from under a body": (
        SIDE,
        4,
        platform((0, 0, 10, 10), (4, 0)),
        crate((12, 0, 10, 10), (14, -2), (0, -2), "bounce"),
        Part((12, 10, 10, 10), (12, 10), (0, 0)),
    ),
    "a ball that has bounced off a wall misses one that was in its first way": (
        TOP,
        0,
        platform((0, 0, 60, 10), (0, 0)),
        Part((-10, 0, 10, 20), (-34, 6), (24, 6), "bounce", next_delta=(-24, 6)),
        Part((-4, 22, 20, 10), (-4, 22), (0, 0), "bounce", next_delta=(0, 0)),
    ),
    "a body that lands on a walker is not carried for the time before": (
        SIDE,
        0,
        Part((0, 0, 10, 10), (-6, 0), (-6, 0)),
        Part((0, 11, 10, 10), (0, 10), (0, -6)),
    ),
    "a body that catches up at the very end takes the speed of its leader": (
        TOP,
        0,
        Part((0, 0, 10, 10), (-8, 0), (-8, 0), next_delta=(-4, 0), flags={"on_wall": True}),
        Part((-24, 0, 20, 10), (-28, 0), (-4, 0)),
    ),
    "a body that stops at a leader keeps none of its speed": (
        SIDE,
        0,
        Part((10, 0, 10, 20), (12, 0), (2, 0)),
        Part((0, 10, 10, 10), (0, 10), (8, 0), "stop", next_delta=(0, 0)),
    ),
    "a slow ball that falls on another shares its speed with it": (
        SIDE,
        4,
        Part((0, 0, 20, 10), (0, -0.5), (0, 0), "bounce", next_delta=(0, -1)),
        Part((0, 11, 20, 10), (0, 9.5), (0, -2), "bounce", next_delta=(0, -1)),
    ),
    "a slow ball that a walker would turn back comes to rest": (
        SIDE,
        4,
        Part((0, 0, 10, 10), (0.5, 0), (2, 0)),
        Part((11, 0, 20, 10), (10.5, 0), (-2, 0), "bounce", next_delta=(0, 0)),
    ),
    "a crate is pushed back by one that another follows": (
        TOP,
        0,
        Part((10, 0, 10, 20), (-14, 0), (-24, 0)),
        crate((0, 0, 10, 10), (-24, 0), (24, 0)),
        Part((22, -5, 10, 20), (-2, -5), (-24, 0), next_delta=(-24, 0)),
    ),
    "a jumper lifts a body into one that is falling": (
        SIDE,
        0,
        Part((0, 0, 10, 10), (0, 4), (0, 4), next_delta=(0, 4)),
        Part((3, 10, 20, 20), (3, 14)),
        Part((-7, 34, 20, 10), (-7, 34), (0, -2)),
    ),
    "bodies that stand flush with no floors stay where they are": (
        TOP,
        0,
        Part((0, 0, 10, 10), (0, 0), (0, 0), flags={"floor_id": -1}),
        Part((0, 10, 10, 20), (0, 10), (0, 0), flags={"floor_id": -1}),
    ),
    "slow balls that close faster than their rest speed trade speeds": (
        TOP,
        4,
        Part((0, 0, 10, 20), (-2, 0), (-4, 0), "bounce", next_delta=(2, 0)),
        Part((-24, 6, 20, 20), (-24, 6), (2, 0), "bounce", next_delta=(-4, 0)),
    ),
    "a bouncing body that lies on a platform and a walker rides neither": (
        SIDE,
        0,
        platform((0, 0, 60, 10), (-2, 0)),
        Part((61, 0, 10, 10), (65, 0), (4, 0)),
        Part((51, 10, 20, 10), (51, 10), (0, 0), "bounce"),
    ),
    "a jumper on a rising body lifts one that it reaches on the way": (
        SIDE,
        0,
        Part((-5, 10, 20, 20), (-5, 16), (0, 2), next_delta=(0, 2)),
        Part((1, 34, 10, 10), (1, 36)),
        Part((14, 0, 20, 10), (14, 4), (0, 4)),
    ),
    "a body that is lifted to just under another does not carry it off": (
        SIDE,
        0,
        platform((0, 0, 20, 20), (0, 0)),
        Part((-20, 10, 20, 10), (4, 22), (24, 0)),
        Part((-13, -10, 10, 20), (-13, 2), (0, 12)),
        Part((-25, 32, 10, 10), (-25, 32), (0, 0)),
    ),
    "a slow box slides past the corner of a wall": (
        TOP,
        4,
        platform((0, 0, 60, 10), (0, 0)),
        Part((-10, 5, 10, 20), (-10, 5), (2, 0), "bounce"),
        Part((-10, 25, 20, 10), (-12, 25), (-2, 0), "bounce", next_delta=(-2, 0)),
        platform((-30, 15, 20, 10), (0, 0)),
    ),
}


@in_every_mirror
@pytest.mark.parametrize("name", FRAMES)
def test_frame(name, mirror):
    check_frame(mirror, *FRAMES[name])
