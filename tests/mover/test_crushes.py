"""One body among moving walls is crushed only if it has no room, and is never left behind one."""

import math
from itertools import pairwise

import pytest

import swept
from tests.oracle import Shape, box_at, corners_of, overlaps_hull

from .scenes import TOP_DOWN, seeded
from .squeeze import Form, Wall, separation, sure_end


def polar(length, angle):
    return length * math.cos(angle), length * math.sin(angle)


def facing(angle, distance, half_length, **motion):
    """A wall that is square to a direction from the origin."""
    (x, y), (dx, dy) = polar(distance, angle), polar(half_length, angle + math.pi / 2)
    return Wall((x - dx, y - dy), (x + dx, y + dy), **motion)


def jittered(rng, delta, by):
    return delta[0] + rng.uniform(-by, by), delta[1] + rng.uniform(-by, by)


def hopper(rng):
    """Two or three walls that each move in their own way, and one of which may stand still."""
    angle, speed = rng.uniform(0, 7), rng.choice([4, 12])
    walls = []
    for _ in range(rng.choice([2, 3])):
        delta = jittered(rng, polar(-speed, angle), speed / 2)
        walls.append(facing(angle, rng.uniform(5, 8), 120, delta=delta))
        angle += rng.choice([rng.uniform(2.5, 2.95), rng.uniform(0.2, 2.5)])
    return [walls[0]._replace(delta=(0, 0)), *walls[1:]] if rng.random() < 0.4 else walls


def turning_hopper(rng):
    """The same about an axis that is not the body's centre, which a delta makes up for."""
    return [wall._replace(turn=rng.uniform(-6, 6)) for wall in hopper(rng)]


def cage(rng):
    """Up to thirty walls round the body, which go the same way but for a little."""
    count, way = rng.choice([5, 14, 30]), polar(rng.uniform(5, 25), rng.uniform(0, 7))
    return [
        facing(math.tau * i / count, rng.uniform(7.5, 9), 15, delta=jittered(rng, way, 2))
        for i in range(count)
    ]


def chain(rng, side, angle, **motion):
    """A bent wall that leads away on one side of the x axis, and is then turned by `angle`."""
    points, heading = [(-15, side * 5)], side * 0.15
    for _ in range(14):
        dx, dy = polar(rng.uniform(3, 9), heading)
        points.append((points[-1][0] + dx, points[-1][1] + dy))
        heading = side * rng.uniform(0.05, 0.7)
    c, s = polar(1, angle)
    points = [(c * x - s * y, s * x + c * y) for x, y in points]
    return [Wall(a, b, **motion) for a, b in pairwise(points)]


def bent_press(rng):
    angle = rng.uniform(0, 7)
    delta = polar(rng.uniform(5, 30), angle - math.pi / 2 + rng.uniform(-0.5, 0.5))
    return chain(rng, 1, angle, delta=delta) + chain(rng, -1, angle)


def bent_ramp(rng):
    """A straight wall pushes the body over hills."""
    points = [(-10, -6), (7, -6)]
    for _ in range(12):
        dx, dy = polar(rng.uniform(2, 8), rng.uniform(-0.4, 1.2))
        points.append((points[-1][0] + dx, points[-1][1] + dy))
    pusher = facing(math.pi + rng.uniform(-0.3, 0.3), 7, 150, delta=(rng.uniform(10, 40), 0))
    return [pusher, *(Wall(a, b) for a, b in pairwise(points))]


def rollers(rng):
    """Discs and short bars, of which some move."""
    walls = []
    for _ in range(8):
        angle = rng.uniform(0, 7)
        centre = polar(rng.uniform(10, 25), angle)
        delta = (
            jittered(rng, polar(-rng.uniform(4, 20), angle), 4) if rng.random() < 0.6 else (0, 0)
        )
        if rng.random() < 0.5:
            walls.append(Wall(centre, centre, delta, radius=rng.uniform(2, 6)))
        else:
            walls.append(Wall(centre, jittered(rng, centre, 12), delta))
    return walls


def run(form, walls, offset):
    """Plays the frame at an offset. Returns the body's centre, and whether it was crushed."""
    world = swept.World(up=TOP_DOWN)
    for wall in walls:
        a, b = ((x + offset, y + offset) for x, y in (wall.a, wall.b))
        if wall.radius:
            world.add_circle(a, wall.radius)
        else:
            world.add_segment((*a, *b))
    moving = [i for i, wall in enumerate(walls) if wall.travel]
    deltas, turns = [walls[i].delta for i in moving], [walls[i].turn for i in moving]
    position, size = tuple(offset - h for h in form.half), tuple(2 * h for h in form.half)
    if any(turns):
        body = world.add_body(position, size, radius=form.radius)
        moves = world.move_together(moving, deltas, turn=turns, pivot=(offset, offset))
        position, crushed = world.position_of(body), body in moves.crushed
    else:
        position, crushed = world.carry(moving, deltas, position, size, radius=form.radius)

    points = list(dict.fromkeys(corners_of(box_at(position, size))))
    for i in set(range(len(walls))) - set(moving if crushed else ()):
        shape = world.shape(i)
        exact = Shape(shape.kind, tuple(map(tuple, shape.points)), radius=shape.radius)
        assert not overlaps_hull(exact, points, form.radius), f"it ends in wall {i}"
    return tuple(p + h - offset for p, h in zip(position, form.half, strict=True)), crushed


def draw(scene, ball, game):
    rng = seeded("crushes", scene.__name__, ball, game)
    form = Form(radius=rng.uniform(3, 5)) if ball else Form((rng.uniform(2, 4), rng.uniform(2, 4)))
    while True:
        walls = scene(rng)
        gaps = [separation(form, (0, 0), wall.a, wall.b, wall.radius)[0] for wall in walls]
        if min(gaps) > 0.2 and any(wall.travel for wall in walls):
            return form, walls, rng.choice([0, 0, 1e3, -1e6])


SCENES = hopper, turning_hopper, cage, bent_press, bent_ramp, rollers


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("ball", [False, True], ids=["box", "ball"])
def test_a_body_that_has_room_ends_where_small_steps_would_take_it(scene, ball, scale):
    judged = 0
    for game in range(8 * scale):
        form, walls, offset = draw(scene, ball, game)
        centre, crushed = run(form, walls, offset)
        if end := sure_end(form, walls):
            judged += 1
            assert not crushed, game
            assert math.dist(centre, end) < 2, game
    assert judged >= scale
