"""Single frames that reach the step's rarest cases, each held to all the rules of small_scenes.py.

A random search found them, and cut each down to the shapes that matter.
"""

import pytest

pytest.importorskip("scipy")

from .small_scenes import SIDE, TOP, SmallScene, body, line, wall

SCENES = [
    SmallScene(TOP, wall(0, 0, 60, 10, (5.6, 0)), body(1, 5, delta=(5.6, 0), radius=5)),
    SmallScene(TOP, wall(0, 0, 20, 10, (0, 0), turn=-3, pivot=(20, 0)), body(-3, 0, 10, 20)),
    SmallScene(
        SIDE, body(5, 33, 20, 10, (8, -2)), body(0, 43, 10, 10), line(-10, 53, 10, -10, (8, 0))
    ),
    SmallScene(
        SIDE, wall(-12, -10, 30, 60, (2, 0)), line(24, -10, 7, 60, (-1, 0)), body(18, 0, 6, 11)
    ),
    SmallScene(
        TOP, body(-12, 0, 10, 20, (-2, 0), pushable=True), body(-2, 0, 10, 10, (-8, 0), cling=0)
    ),
    SmallScene(
        SIDE, body(-14, 0, 10, 10, (6, 3)), body(-14, 10, 20, 10), body(5, 2, 20, 10, sensor=True)
    ),
    SmallScene(
        SIDE,
        wall(0, 0, 20, 20, (1, 3)),
        body(20, 6, 10, 10, (-1, 0), response="bounce"),
        rest_speed=4,
    ),
    SmallScene(
        SIDE,
        wall(0, 0, 2, 10, (8, 0)),
        body(15, 15, delta=(-8, 4), radius=5, one_way=(-1, 0), cling=0),
    ),
    SmallScene(
        SIDE,
        line(0, 0, 10, 20),
        body(-10, 0, 10, 10, (0, 0)),
        body(-14.6, 10.8, 20, 20, (2, -4), pushable=True),
    ),
    SmallScene(
        SIDE,
        line(-40, 29, 140, -5),
        wall(-10, -12, 70, 20, (0, 4)),
        body(3, 8, 8, 6),
        body(6, 16, 8, 10, (0, -2)),
    ),
    SmallScene(
        TOP,
        line(11, -2, 1, 60, (4, 2)),
        line(23, -10, 9, 60, (-2, 0)),
        body(17, 6, radius=6),
        body(14, 18, radius=3),
    ),
    SmallScene(
        SIDE,
        body(21, 15, 20, 20, (-8, 4)),
        body(21, 35, 20, 20, (-8, -4)),
        body(11, 55, 10, 10, (-4, -2), response="bounce"),
    ),
    SmallScene(
        SIDE,
        wall(0, 0, 20, 10),
        body(-32, -5, 20, 10, (12, 12)),
        body(-26, 5, 20, 20, (-12, 0)),
        body(-36, 0, 10, 20, (0, -12)),
    ),
    SmallScene(
        TOP,
        wall(61, 21, 10, 10, (0, 3), turn=-3, pivot=(66, 21)),
        body(61, 17, 10, 10),
        body(51, 21, 10, 10, (3, 3), one_way=(1, 0)),
    ),
    SmallScene(
        SIDE,
        body(0, 10, 20, 20, (-3, -1)),
        body(6, 30, 10, 10, (6, 1), response="bounce", one_way=(1, 0)),
        body(0, 5, 20, 10, (6, 0)),
    ),
    SmallScene(
        SIDE,
        wall(0, 0, 60, 20, (0, 0), turn=25),
        body(11, 20, 10, 10, (0, 0), response="bounce"),
        body(11, 30, 10, 20, pushable=True),
    ),
    SmallScene(
        TOP,
        body(0, 0, 10, 10, (0, 0), response="crowd"),
        body(-10, 10, 20, 10, (2, 0)),
        body(-10, 20, 10, 20, (2, -4), response="crowd"),
    ),
    SmallScene(
        SIDE,
        body(10, 0, 10, 20, (0, -8)),
        body(10, 20, 10, 20, (17, -8)),
        body(20, 10, 10, 20, (-17, -8)),
        body(10, -10, 10, 10, (17, 0)),
    ),
    SmallScene(
        TOP,
        wall(0, 0, 60, 10, (5.6, 0)),
        body(1, 5, delta=(5.6, 0), radius=5, response="crowd"),
        body(-5, 13, delta=(2.8, -1.4), radius=5),
    ),
    SmallScene(
        TOP,
        line(0, 0, 20, 20, (4, 0)),
        body(-12, -10, 10, 10),
        body(0, -10, 20, 10, (0, 8), response="crowd"),
        wall(-10, 0, 20, 10, (-8, 0)),
    ),
    SmallScene(
        SIDE,
        wall(0, 0, 20, 10, (-2, -2), turn=-10, pivot=(20, 0)),
        body(10, 10, 20, 10, (-8, 0), response="bounce"),
        body(5, 20, 10, 10, (-4, -4)),
    ),
    SmallScene(
        SIDE,
        wall(0, 0, 20, 10, (-4, 0), turn=25, pivot=(10, 0)),
        body(0, 11, 20, 10, (4, 0)),
        wall(-10, 23, 20, 10, (8, -2), turn=-3, pivot=(10, 23)),
    ),
    SmallScene(
        TOP,
        wall(0, 0, 20, 10, (-4, 0)),
        wall(0, 10, 20, 10, (-2, 4)),
        body(-10, 24, 20, 10, (0, 2)),
        body(20, 10, 10, 10, (-8, -2), response="bounce"),
    ),
    SmallScene(
        TOP,
        line(-40, 0, 140, 0),
        line(35, -20, 0, 80),
        line(12.1, -6, 13, 60, (8, 2)),
        body(19.9, 16.1, radius=3),
        body(20.8, 6, radius=6),
        body(29, 14.8, radius=6),
    ),
    SmallScene(
        TOP,
        wall(0, 0, 10, 20, (4, 0)),
        body(11, 0, 10, 10, (-4, 2)),
        body(22, 5, 10, 10),
        wall(22, 15, 2, 20),
        wall(1, 21, 20, 20, (-2, -4)),
        body(11, 10, 10, 10, (-2, 4)),
    ),
    SmallScene(
        TOP,
        line(-40, 0, 140, 0),
        line(26, -20, 0, 80),
        line(12, -10, 0, 60, (2, 0)),
        body(19.6, 16.34, radius=6),
        body(18.99, 3.02, 4, 0, radius=3),
        body(15.01, 8.58, radius=3),
    ),
    SmallScene(
        SIDE,
        wall(0, 0, 20, 20, (2, -4), turn=3),
        body(10, 27, delta=(8, 0), radius=5),
        body(10, 25, delta=(2, 2), radius=5),
        wall(0, 22, 20, 20, (0, 0), turn=-10, pivot=(20, 22)),
    ),
    SmallScene(
        SIDE,
        line(-40, 24, 140, 0),
        wall(-9, -13, 70, 20, (1, 7)),
        body(4.380113, 10, delta=(2, -2), radius=3),
        body(8.337493, 20.509894, radius=3),
        body(8.337493, 14.509894, radius=3),
    ),
    SmallScene(
        SIDE,
        body(0, 10, 10, 10, (-12, -6)),
        body(0, 22, 10, 10, (0, -6), response="bounce"),
        body(-10, 20, 10, 20, (12, -6)),
        line(20, -5, 2, 10, (-24, 12)),
        body(0, 32, 20, 20, (-12, 12)),
    ),
    SmallScene(
        SIDE,
        wall(0, 0, 60, 10),
        body(25, 10, 10, 10, (4, 0)),
        body(25, 20, 10, 10, (-8, 0), response="bounce"),
        body(15, 10, 10, 10, (4, -4), response="bounce"),
        body(31, 31, 10, 10, (0, -2)),
    ),
    SmallScene(
        TOP,
        wall(0, 0, 60, 20, (2, 0)),
        wall(60, 0, 20, 10, (-8, 4), turn=10, pivot=(70, 0)),
        body(0, 22, 20, 10, (0, 4), response="bounce"),
        wall(0, 32, 10, 10, (2, 0), turn=10, pivot=(10, 32)),
    ),
    SmallScene(
        TOP,
        wall(0, 0, 60, 20, (-12, -6)),
        body(-20, 6, 20, 10, (12, 0), response="bounce"),
        wall(-30, 16, 20, 10),
        body(-10, 18, 10, 10, (-6, -6)),
        wall(-41, 1, 20, 10, (0, -12), turn=-10, pivot=(-41, 1)),
    ),
    SmallScene(
        SIDE,
        line(0, 0, 20, 20, (-5.6, 0), turn=25, pivot=(10, 0)),
        body(-5, 5, delta=(-5.6, 0), radius=5),
        body(1, 13, delta=(2.8, 0), radius=5),
        body(-20, 0, 10, 10, (-1.4, 1.4)),
        body(-10, 10, 10, 20, (0, 0)),
    ),
    SmallScene(
        SIDE,
        line(-40, 24, 140, 0),
        wall(-9, -13, 70, 20, (1, 7)),
        body(17, 11, delta=(-3, -2), radius=4),
        body(4.380113, 10, delta=(2, -2), radius=3),
        body(8.337493, 20.509894, radius=3),
        body(8.337493, 14.509894, radius=3),
    ),
    SmallScene(
        TOP,
        wall(1.4, 2.8, 60, 20, (1.4, 2.8)),
        body(25, 22.8, 10, 20, (-1.4, 0)),
        body(15, 22.8, 10, 10, (-2.8, 1.4), response="crowd"),
        body(15, 32.8, 10, 10, (1.4, -1.4)),
        wall(16.4, 42.8, 10, 10, (1.4, 2.8), pivot=(15, 40)),
    ),
    SmallScene(
        SIDE,
        line(-40, 0, 140, 0),
        line(0, 1, 6.861085796986059, 32.27887082421559, (0, 0), turn=-4, pivot=(0, 1)),
        body(7.014871165368012, 9.953702374981907, delta=(-3, -2), radius=5),
        body(10.970376604647676, 3, delta=(0, -2), radius=3),
    ),
    SmallScene(
        SIDE,
        line(-40, 0, 140, 0),
        line(0, 1, 22.923726225, 23.738213411, (0, 0), turn=-4, pivot=(0, 1)),
        body(26, 5.067099775, delta=(2, -2), radius=5),
        body(18.271669099, 3, delta=(0, -2), radius=3),
        body(16.391260164, 10.775864083, delta=(-3, -2), radius=5),
    ),
    SmallScene(
        SIDE,
        line(-40, 0, 140, 0),
        line(0, 1, 22.229067854687916, 23.018873610836835, (0, 0), turn=-4, pivot=(0, 1)),
        line(24, -10, 9, 60, (-1, 0)),
        body(19.511002444987774, 0.07334963325183376, 6, 10),
        body(13.169425420135449, 6.0000000000000036, delta=(-3, -2), radius=6),
    ),
    SmallScene(
        SIDE,
        body(5, 5, radius=5, pushable=True, sensor=True),
        body(10, 5, 10, 10, (-24, 12), response="bounce"),
        body(-10, 0, 10, 20, (12, 0), response="bounce"),
    ),
    SmallScene(
        SIDE,
        line(0, 0, 10, 10),
        body(12, 5, 10, 10, (8, 0), pushable=True),
        body(5, -11, 10, 10, (0, 8), pushable=True),
        body(29, 10, delta=(-8, 4), radius=5),
    ),
    SmallScene(
        SIDE,
        body(0, 0, 10, 10),
        body(-5, -10, 20, 10),
        body(0, 12, 10, 10, (0, -3)),
        body(-10, -20, 10, 10, (0, 3)),
    ),
    SmallScene(
        TOP,
        body(0, 0, 20, 10, (1, 0), response="bounce"),
        body(5, -10, 10, 10, (-2, 0)),
        body(-17, -10, 20, 10, (4, 0)),
        line(0, 20, 10, -10, (0, -1)),
        wall(-12, -20, 10, 10),
    ),
    SmallScene(SIDE, line(0, 10, 20, -10), body(-10, 0, 10, 10), body(0, 15, 10, 10, (0, -12))),
    SmallScene(
        SIDE,
        wall(0, 0, 20, 10, (-4, 0), turn=25),
        body(-5, 15, 20, 10, (1, 2)),
        wall(10, 25, 10, 10),
        body(-10, -5, 10, 20, (0, -2), response="bounce"),
    ),
    SmallScene(SIDE, body(-25, 6, 20, 10, (-1, 0), cling=1), body(-10, 16, 20, 10, (0, -2))),
    SmallScene(SIDE, line(-20, 0, 20, 10), body(0, 0, 10, 10), body(-10, 15, 10, 10, (0, -12))),
    SmallScene(
        SIDE,
        body(0, 0, 20, 10, (-8, -2), response="stop"),
        line(0, 10, 20, 10, (4, 0)),
        body(5, -20, 10, 20, (2, -2)),
        body(22, 10, 10, 10, (-8, 0), response="bounce"),
        rest_speed=4,
    ),
]

# A platform presses a body toward something, and the bodies can only just get away.
SCENES_WITH_ROOM = [
    SmallScene(
        TOP,
        wall(0, 0, 100, 10, (2, 0), turn=25),
        body(0, 23, delta=(-4, 0), radius=5, response="crowd"),
        body(17, 12, 20, 10),
        line(22, 22, 10, 20),
    ),
    SmallScene(SIDE, line(0, 0, 20, 10), body(11, 13, radius=5), line(6, 18, 20, 10, (8, -4))),
    SmallScene(
        SIDE,
        wall(0, 0, 60, 10, (4, 2)),
        wall(72, 10, 2, 20, (-2, -2)),
        body(62, 10, 10, 10, (-4, -4)),
    ),
    SmallScene(
        SIDE,
        wall(0, 0, 60, 10, (12, -6)),
        body(60, 0, 10, 20, (12, 0)),
        body(72, 16, 10, 10),
        wall(77, 27, 20, 20, (6, -12)),
    ),
    SmallScene(
        SIDE,
        line(13, -24, 2, 60, (3, -2)),
        line(30, -10, 6, 60, (-2, 0)),
        body(20, 11, 4, 0, (0, -2), radius=5, response="bounce"),
    ),
    SmallScene(
        SIDE,
        wall(0, 0, 60, 20, (0, 0)),
        body(20, 21, 20, 10, (-8, 0), response="bounce"),
        wall(0, 31, 20, 10, (2, -2)),
        nudge=(5, 5),
    ),
    SmallScene(
        TOP,
        wall(0, 0, 20, 10, (2, 4)),
        body(10, 10, 20, 20, (-8, 2), response="bounce"),
        line(10, 32, 20, 10, (-2, -2)),
        rest_speed=4,
    ),
    SmallScene(
        SIDE,
        wall(0, 0, 20, 10, (12, 12)),
        body(20, 0, 10, 10, (12, -6)),
        line(30, 0, 2, 20, (-6, -6)),
        wall(10, 10, 10, 10, (12, -12)),
    ),
    SmallScene(
        SIDE,
        line(0, 20, 2, -20, (0, 6), turn=-3, pivot=(1, 0)),
        body(2, 0, 20, 10),
        wall(23, -10, 20, 20, (-12, -6), turn=-3, pivot=(23, -10)),
    ),
    SmallScene(
        SIDE,
        line(0, 0, 2, 20, (-1.4, 0)),
        body(-10, 0, 10, 20, (-5.6, 0), response="bounce"),
        wall(-31, 6, 20, 10),
        wall(-21, 20, 10, 20, (5.6, 0)),
    ),
    SmallScene(
        SIDE,
        wall(0, 0, 20, 10, (-4, 4), turn=25, pivot=(10, 0)),
        body(5, 12, 20, 20, (0, 4)),
        line(11, 44, 20, -10, (-4, 2), turn=25, pivot=(31, 34)),
    ),
    SmallScene(
        SIDE,
        wall(-10, 0, 10, 10, (8, 0), turn=25, pivot=(-5, 0)),
        body(-5, 11, 10, 10, (8, 0)),
        wall(-25, 21, 20, 20, (8, -2), turn=3, pivot=(-5, 21)),
    ),
    SmallScene(
        SIDE,
        line(-40, 26, 140, 0),
        wall(-10, -20, 70, 20, (0, 7)),
        body(12, 17, 0, 4, (-3, -2), radius=4),
        body(7, 5, 4, 0, (2, -2), radius=4, response="bounce"),
    ),
    SmallScene(
        SIDE,
        wall(0, 0, 20, 10, (-4, 4), turn=25, pivot=(10, 0)),
        body(5, 12, 20, 20, (0, 4)),
        line(11, 44, 20, -10, (-4, 2), turn=25, pivot=(31, 34)),
        body(0, 34, 10, 10),
    ),
    SmallScene(
        SIDE,
        line(-40, 0, 140, 0),
        wall(-16, 10, 30, 60, (2, 0)),
        line(31, -10, 8, 60, (-1, 0)),
        body(19, 5, 0, 4, (-3, -2), radius=5),
        body(28, 4, delta=(0, -2), radius=4),
    ),
    SmallScene(
        TOP,
        line(-40, 0, 140, 0),
        line(42, -20, 0, 80),
        line(0, 1, 30, 7, (0, 0), turn=-9, pivot=(0, 1)),
        body(34, 5, radius=5),
        body(22, 3, radius=3),
        body(39, 12, radius=3),
    ),
    SmallScene(
        SIDE,
        wall(0, 0, 20, 10, (-17, -8)),
        body(-12, -10, 10, 10, pushable=True),
        body(-2, -10, 10, 10, (8, 0), response="bounce"),
        body(10, -20, 10, 10, (-4, 4), response="bounce"),
    ),
]


@pytest.mark.parametrize("number", range(len(SCENES)))
def test_a_frame_breaks_no_rule(number):
    assert SCENES[number].broken_rules() == []


@pytest.mark.parametrize("number", range(len(SCENES_WITH_ROOM)))
def test_bodies_that_have_room_are_not_crushed(number):
    """The rules confirm that the places which they get to are legal."""
    scene = SCENES_WITH_ROOM[number]
    assert scene.broken_rules() == []
    assert scene.is_plain
    assert not len(scene.moves.crushed)
