"""Random play in cluttered rooms. Each test holds every frame to one more promise."""

import math

import pytest

from tests.oracle import box_at, entry_time, minus, overlaps, padded

from .scenes import (
    UP,
    Scene,
    any_size,
    clutter,
    free_body,
    in_views,
    near,
    polygon,
    polyline,
    room,
    seeded,
    shuffled,
    tile_map,
)

WALLS = (-16, -16, 144, 144)
FRAMES = 60


def inputs(rng, body):
    """Mostly a player's keys and gravity; now and then something sudden."""
    run = fall = 0
    for _ in range(FRAMES):
        if rng.random() < 0.15:
            run = rng.choice([0, 2, -2, 4, -4, rng.uniform(-6, 6)])
        fall = rng.choice([4, rng.uniform(0, 9)]) if rng.random() < 0.08 else fall - 0.5
        speed = rng.choice([1] * 20 + [10, 1e3, 1e-3])
        yield run * speed, fall * speed
        fall = max(-12, min(body.next_delta[1], 12))


def games(name, view, scale, up=UP, one_way=0.15, **fixed):
    """Yields a generator, the drawn shapes and a body among them."""
    for game in range(2 * scale):
        rng = seeded(name, view.name, game)
        shapes = room(*WALLS)
        if game % 2:
            shapes += tile_map(rng, one_way)
        else:
            shapes += clutter(rng, rng.choice([8, 16, 28]), one_way=one_way)
        options = {
            "max_slope": rng.choice([45, 45, 45, 30, 60, 0, 90]),
            "step_height": rng.choice([0, 0, 4, rng.uniform(0, 10)]),
            "stick": rng.random() < 0.8,
        }
        yield rng, shapes, free_body(Scene(shapes, view, up), rng, any_size(rng), **options | fixed)


def rounding(view):
    """A bound on a few allowances, in the World's units."""
    return 64 * math.ulp(abs(view.offset) + 160 * view.unit)


def first_contact(scene, start, delta):
    """The exact time, or 1."""
    nearby = scene.overlapping(padded(start, 2 * max(map(abs, delta))))
    times = [entry_time(scene.shapes[i], start, delta) for i in nearby]
    return min((t for t in times if t is not None), default=1)


def assert_in_room(body):
    (x0, y0), (x1, y1) = body.scene.shapes[0].points[0], body.scene.shapes[2].points[0]
    assert min(x0, x1) <= body.box[0] < body.box[2] <= max(x0, x1), body.last
    assert min(y0, y1) <= body.box[1] < body.box[3] <= max(y0, y1), body.last


@in_views
@pytest.mark.parametrize("response", ["slide", "stop", "bounce"])
@pytest.mark.parametrize("up", [UP, (0, 0)], ids=["side", "top-down"])
def test_never_inside_and_never_out_of_the_room(view, scale, response, up):
    for rng, _, body in games(f"room {response} {up}", view, scale, up, response=response):
        for dx, dy in inputs(rng, body):
            boost = 10 ** rng.uniform(-320, 87) if rng.random() < 0.1 else 1
            body.move(dx * boost, dy * boost, restitution=rng.choice([1, 0.5, 0]))
            assert_in_room(body)


@in_views
@pytest.mark.parametrize("up", [UP, (0, 0)], ids=["side", "top-down"])
def test_a_jagged_cave_of_thin_walls_does_not_leak(view, scale, up):
    for game in range(2 * scale):
        rng = seeded("cave", view.name, up, game)
        count = rng.choice([5, 12, 40])
        reaches = [(math.tau * i / count, rng.uniform(24, 90)) for i in range(count)]
        corners = [(r * math.cos(angle), r * math.sin(angle)) for angle, r in reaches]
        cave = view.shape(polygon(*corners))
        scene = Scene(polyline(*corners, corners[0]), view, up)
        body = scene.body((-6, -6), any_size(rng), step_height=rng.choice([0, 5, 50]))
        for delta in inputs(rng, body):
            body.move(*delta, response=rng.choice(["slide"] * 6 + ["stop", "bounce"]))
            assert overlaps(cave, body.box), body.last  # It is in no wall, so wholly inside.


@in_views
@pytest.mark.parametrize("up", [UP, (0, 0)], ids=["side", "top-down"])
def test_the_order_of_the_shapes_does_not_matter(view, scale, up):
    fields = ("position", "next_delta", "on_floor", "on_wall", "on_ceiling", "floor_normal")
    for rng, shapes, body in games(f"order {up}", view, scale, up):
        other = Scene(shuffled(shapes, rng), view, up).world
        for delta in inputs(rng, body):
            body.move(*delta, response=rng.choice(["slide"] * 6 + ["stop", "bounce"]))
            arguments, options, move = body.last
            twin = other.move(*arguments, **options)
            for field in fields:
                assert getattr(twin, field) == getattr(move, field), body.last


@in_views
def test_a_body_on_a_floor_stays_put_and_any_other_falls(view, scale):
    for rng, _, body in games("rest", view, scale):
        for delta in inputs(rng, body):
            move = body.move(*delta)
            idle, pulled = body.attempt(0, 0), body.attempt(0, -0.5)
            assert (idle.position, idle.on_floor) == (move.position, move.on_floor), body.last
            if move.on_floor:
                # A body that is within the tolerance of its floor is pulled flush, once.
                assert pulled.on_floor, body.last
                assert math.dist(pulled.position, move.position) <= 8 * body.tolerance, body.last
                if delta[1] < 0:
                    assert pulled.position == move.position, body.last
                assert pulled.next_delta == (0, 0), body.last
            else:
                fell = view.drawn_direction(minus(pulled.position, move.position))[1] < 0
                slid_onto_a_floor = pulled.on_floor and pulled.position != move.position
                assert fell or slid_onto_a_floor, body.last


@in_views
def test_a_floor_is_really_under_the_body(view, scale):
    for rng, _, body in games("floor", view, scale):
        for delta in inputs(rng, body):
            move = body.move(*delta)
            if move.on_floor:
                floor = body.scene.shapes[move.floor_id]
                assert overlaps(floor, padded(body.box, rounding(view) + body.tolerance)), body.last
                assert not overlaps(floor, body.box), body.last
                tilt = math.degrees(math.acos(body.floor_normal[1]))
                assert tilt <= body.options["max_slope"] + 2e-6, body.last


@in_views
def test_a_move_gains_no_distance_and_no_height_from_walls(view, scale):
    for rng, _, body in games("gain", view, scale, step_height=0):
        level = math.cos(math.radians(body.options["max_slope"] + 2e-6))
        for dx, dy in inputs(rng, body):
            before = body.at
            # A body that falls to within the tolerance of a floor is set down on it.
            set_down = body.tolerance / view.unit if body.move(dx, dy).on_floor else 0
            ends = before, (before[0], before[1] - set_down)
            way = min(math.dist(end, body.at) for end in ends)
            assert way <= abs(dx) + abs(dy) + 1e-5, body.last
            if not any(normal[1] >= level for _, normal in body.contacts):
                assert body.y - before[1] <= max(dy, 0) + 1e-5, body.last


@in_views
def test_only_a_wall_or_a_ceiling_holds_up_a_run(view, scale):
    for rng, _, body in games("run", view, scale):
        share = math.cos(math.radians(body.options["max_slope"]))
        for dx, dy in inputs(rng, body):
            before = body.x
            move = body.move(dx, dy)
            if not move.on_wall and not move.on_ceiling:
                way = (body.x - before) * math.copysign(1, dx)
                assert share * abs(dx) - 1e-5 <= way <= abs(dx) + 1e-5, body.last
                assert view.drawn_direction(move.next_delta)[0] == dx * view.unit, body.last


@in_views
@pytest.mark.parametrize("up", [UP, (0, 0)], ids=["side", "top-down"])
def test_a_body_is_never_held_where_the_way_is_open(view, scale, up):
    for rng, _, body in games(f"open {up}", view, scale, up, one_way=0, stick=False, step_height=0):
        for dx, dy in inputs(rng, body):
            start, delta = body.box, view.vector((dx, dy))
            walks = dy <= 0 and body.attempt(0, 0).on_floor
            move = body.move(dx, dy)
            if not walks and first_contact(body.scene, start, delta) == 1:
                assert move.position == pytest.approx(
                    box_at(start, delta)[2:], abs=rounding(view), rel=0
                ), body.last


@in_views
def test_upright_walls_take_nothing_from_a_jump_or_a_fall(view, scale):
    for rng, _, body in games("upright", view, scale, step_height=0):
        for dx, dy in inputs(rng, body):
            y, was_on_floor = body.y, body.attempt(0, 0).on_floor
            body.move(dx, dy)
            if (dy > 0 or not was_on_floor) and all(normal[1] == 0 for _, normal in body.contacts):
                assert (body.y, body.next_delta[1]) == near((y + dy, dy)), body.last


@in_views
@pytest.mark.parametrize("up", [UP, (0, 0)], ids=["side", "top-down"])
def test_what_holds_a_body_still_is_touching_it(view, scale, up):
    for rng, _, body in games(f"held {up}", view, scale, up):
        for delta in inputs(rng, body):
            start = body.position
            move = body.move(*delta)
            if move.position == start:
                around = body.scene.overlapping(padded(body.box, rounding(view)))
                assert {i for i, _ in move.contacts} <= set(around), body.last


@in_views
def test_stop_ends_at_the_first_contact(view, scale):
    for rng, _, body in games("stop", view, scale, one_way=0, response="stop"):
        for dx, dy in inputs(rng, body):
            start, delta = body.box, view.vector((dx, dy))
            move = body.move(dx, dy)
            t = first_contact(body.scene, start, delta)
            end = start[0] + t * delta[0], start[1] + t * delta[1]
            assert move.position == pytest.approx(end, abs=1e-5 * view.unit, rel=0), body.last
            assert t == 1 or move.contacts, body.last
            # A second contact is another surface that it met at the same time.
            around = body.scene.overlapping(padded(body.box, rounding(view) + body.tolerance))
            normals = {normal for _, normal in move.contacts}
            assert len(normals) == len(move.contacts) <= 2, body.last
            assert {i for i, _ in move.contacts} <= set(around), body.last


@in_views
def test_nothing_falls_into_a_one_way_box_from_above(view, scale):
    for rng, _, body in games("one-way", view, scale, one_way=0.6):
        boxes = [s for s in body.scene.shapes if s.kind == "box" and s.one_way == body.scene.up]
        for dx, dy in inputs(rng, body):
            start = view.axes(body.box[:2]) + view.axes(body.box[2:])
            body.move(dx, dy)
            end = view.axes(body.box[:2]) + view.axes(body.box[2:])
            for (x0, y0), (x1, y1) in (map(view.axes, shape.points) for shape in boxes):
                reach = (abs(dx) + abs(dy)) * view.unit
                if x0 < start[2] - reach and start[0] + reach < x1:
                    was, now = (
                        b[1] >= y1 if view.mirror[1] > 0 else b[3] <= y0 for b in (start, end)
                    )
                    assert now or not was, body.last
