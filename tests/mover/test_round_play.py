"""Random play with round bodies and shapes, judged by their true outlines and not their bounds."""

import math
from copy import copy

import numpy as np
import pytest

from tests.oracle import along, dot, is_within, minus, unit

from .forms import FORMS, WITH_A_RADIUS, sharp_box
from .play import any_options, cluttered_room, games, keys, odd_size
from .round_views import among, each, in_forms_and_worn
from .scenes import (
    IMAGES,
    MIRRORS,
    PLAIN,
    UP,
    Scene,
    any_size,
    clutter,
    flags,
    free_body,
    in_both_games,
    near,
    room,
    seeded,
    shuffled,
)
from .test_batch import assert_same
from .test_random_play import games as wild_games
from .test_random_play import inputs, rounding
from .test_symmetry import RESPONSES

WAYS = [(math.cos(math.tau * i / 24), math.sin(math.tau * i / 24)) for i in range(24)]


def shifted(body, delta):
    """A copy, moved by the World's `delta` through whatever is there."""
    twin = copy(body)
    twin.position = along(body.position, delta, 1)
    return twin


def touches(body, i, within):
    return is_within(within, body.scene.shapes[i], body.points, body.radius)


def has_room(body, spare):
    return not any(body.scene.shapes[i].solid for i in body.overlapping(spare))


@in_forms_and_worn
def test_a_floor_is_really_under_the_body_and_faces_as_it_says(view, scale):
    for rng, _, body in wild_games("round floor", view, scale, step_height=0):
        for delta in inputs(rng, body):
            move = body.move(*delta)
            if not move.on_floor:
                continue
            # A ceiling that fits but for rounding leaves a body some ulps into a one-way floor.
            one_way = body.scene.shapes[move.floor_id].one_way
            lift = 8 * math.ulp(max(map(abs, body.box))) if one_way else 0
            lifted = shifted(body, along((0, 0), move.floor_normal, lift))
            assert move.floor_id not in lifted.overlapping(), body.last
            assert touches(body, move.floor_id, 2 * body.tolerance), body.last
            tilt = math.degrees(math.acos(min(body.floor_normal[1], 1)))
            assert tilt <= body.options["max_slope"] + 2e-6, body.last
            if body.floor_normal != UP:  # Which is also what a body wedged between walls is told.
                pressed = shifted(body, along((0, 0), move.floor_normal, -4 * body.tolerance))
                assert pressed.overlapping(), body.last


@in_forms_and_worn
@in_both_games
def test_a_body_is_never_held_where_the_way_is_open(view, up, scale):
    options = {"one_way": 0, "stick": False, "step_height": 0}
    for rng, _, body in wild_games(f"round open {up}", view, scale, up, **options):
        for dx, dy in inputs(rng, body):
            delta = view.vector((dx, dy))
            end = pytest.approx(along(body.position, delta, 1), abs=rounding(view), rel=0)
            walks = dy <= 0 and body.attempt(0, 0).on_floor
            is_open = not walks and not body.in_the_way(delta)
            assert body.move(dx, dy).position == end or not is_open, body.last


@in_forms_and_worn
@in_both_games
def test_what_holds_a_body_still_is_touching_it(view, up, scale):
    for rng, _, body in wild_games(f"round held {up}", view, scale, up):
        for delta in inputs(rng, body):
            start, move = body.position, body.move(*delta)
            if move.position == start:
                assert all(touches(body, i, body.tolerance) for i, _ in move.contacts), body.last


@in_forms_and_worn
def test_stop_ends_at_the_first_contact(view, scale):
    hair = 1e-5 * view.unit
    for rng, _, body in wild_games("round stop", view, scale, one_way=0, response="stop"):
        for dx, dy in inputs(rng, body):
            start, delta = copy(body), view.vector((dx, dy))
            move = body.move(dx, dy)
            way, gone = unit(delta), minus(move.position, start.position)
            length = dot(gone, way)
            assert math.dist(gone, along((0, 0), way, length)) <= hair, body.last
            if length > hair and has_room(start, hair):
                assert not start.in_the_way(along((0, 0), way, length - hair)), body.last
            if length < math.hypot(*delta) - hair:
                assert start.in_the_way(along((0, 0), way, length + hair)), body.last
                assert move.contacts, body.last


@in_forms_and_worn
def test_a_fall_enters_no_one_way_floor_from_above(view, scale):
    landings = 0
    for game in range(2 * scale):
        rng = seeded("round one-way", view.name, game)
        scene = Scene(clutter(rng, 12, one_way=1), view)
        floors = {i for i, shape in enumerate(scene.shapes) if shape.one_way == scene.up}
        for _ in range(10):
            body = scene.body((rng.uniform(0, 110), 170), any_size(rng), response="stop")
            start, move = copy(body), body.move(0, -250)
            fallen = along(minus(move.position, start.position), scene.up, 1e-5 * view.unit)
            assert not floors & set(start.in_the_way(fallen)), body.last
            landings += bool(move.contacts)
    assert landings


@in_forms_and_worn
@in_both_games
def test_touching_lists_what_the_oracle_finds_against_the_body(view, up, scale):
    for rng, _, body in games("round touching", view, scale, up):
        for delta in keys(rng, body, 60):
            move, found = body.move(*delta), body.touching()
            ids = {i for i, _ in found}
            assert len(set(found)) == len(found), body.last
            assert move.floor_id is None or move.floor_id in ids, body.last
            for i, normal in found:
                assert math.hypot(*normal) == near(1), body.last
                assert touches(body, i, 2 * body.tolerance), body.last
            if body.radius:  # A sharp corner that meets only a corner is left out.
                against = body.overlapping(body.tolerance / 4)
                assert {i for i in against if body.scene.shapes[i].solid} <= ids, body.last


@in_forms_and_worn
def test_a_free_flight_senses_what_the_oracle_does(view, scale):
    for game in range(scale):
        rng = seeded("round flight", view.name, game)
        scene = Scene(clutter(rng, 30, sensor=1), view)
        for _ in range(6):
            body = free_body(scene, rng, any_size(rng))
            delta = rng.uniform(-60, 60), rng.uniform(-60, 60)
            expected = body.in_the_way(view.vector(delta))
            assert sorted(body.move(*delta).sensed) == expected, body.last


@among(each(FORMS) + each(FORMS[::-1], wears=True))
def test_a_push_out_is_no_longer_than_any_other_way_out(view, scale):
    hair = 1e-5 * view.unit
    for game in range(scale):
        rng = seeded("round push-out", view.name, game)
        scene = Scene(clutter(rng, 16), view)
        for _ in range(8):
            body = scene.body((rng.uniform(0, 110), rng.uniform(0, 110)), any_size(rng))
            inside, move = set(body.solids()), body.attempt(0, 0)
            case, shift = (game, body.position, move), minus(move.position, body.position)
            if not inside:
                assert shift == (0, 0), case
                continue
            if move.stuck:
                assert shift == (0, 0), case
            else:
                assert not shifted(body, shift).solids(), case
                assert math.hypot(*shift) <= math.hypot(*body.extent) + hair, case
            if not body.radius:
                continue  # Only a round body is promised the shortest way.
            length = min(body.extent) if move.stuck else math.hypot(*shift)
            for way in WAYS:
                rival = along((0, 0), way, min(length, *body.extent) * rng.choice([0.999, 0.7]))
                if length > 1000 * hair and has_room(shifted(body, rival), hair):
                    assert set(body.in_the_way(rival)) - inside, (case, rival)


@among(each(WITH_A_RADIUS) + each((sharp_box, *WITH_A_RADIUS), wears=True))
def test_resize_finds_room_where_there_is_any_and_shifts_as_little_as_it_must(view, scale):
    hair = 1e-5 * view.unit
    for game in range(scale):
        rng = seeded("round resize", view.name, game)
        scene = Scene(clutter(rng, 30), view)
        for _ in range(6):
            old = free_body(scene, rng, any_size(rng))
            new = copy(old)
            new.size = view.size([rng.choice([8, rng.uniform(1, 20)]) for _ in "wh"])
            slack, anchor = minus(old.size, new.size), [rng.choice([0, 0.5, 1]) for _ in "xy"]
            end = scene.world.resize(
                old.position, old.size, new.size, anchor=anchor, **old.keywords
            )
            case = game, old.position, old.size, new.size, anchor, end
            wanted = np.multiply(anchor, slack)
            shift = end and minus(end, old.position)
            best = math.dist(shift, wanted) if end else math.inf
            for shares in np.ndindex(5, 5):
                rival = (np.multiply(shares, slack) / 4).tolist()
                if math.dist(rival, wanted) < best - hair:
                    assert not has_room(shifted(new, rival), hair), (case, rival)
            if end:
                new.position = end
                assert not new.solids(), case
                for part, most in zip(shift, slack, strict=True):
                    assert min(0, most) - hair <= part <= max(0, most) + hair, case


@in_both_games
@among(each(FORMS, [PLAIN]) + each((sharp_box, *FORMS), [PLAIN], wears=True))
def test_mirroring_turning_or_shuffling_changes_no_move(view, up, scale):
    # With no `up` to turn, a corner that is met on both axes at once gives the y normal.
    images = IMAGES[1:] if up == UP else MIRRORS[1:]
    images = [image._replace(form=view.form, wears=view.wears) for image in images]
    for game in range(scale):
        rng = seeded("round images", view.name, up, game)
        shapes, size, options = cluttered_room(rng), odd_size(rng), any_options(rng)
        size = tuple(round(side * 2**20) / 2**20 for side in size)
        body = free_body(Scene(shapes, view, up), rng, size, **options)
        scenes = [Scene(shapes, image, up) for image in images]
        scenes.append(Scene(shuffled(shapes, rng), view, up))
        for delta in keys(rng, body, 40):
            # On this grid the body has an exact mirror image.
            start = tuple(round(value * 2**40) / 2**40 for value in body.at)
            body.position, response = body.scene.body(start, size).position, rng.choice(RESPONSES)
            move = body.move(*delta, response=response)
            for twin in (scene.body(start, size, **options) for scene in scenes):
                assert flags(twin.move(*delta, response=response)) == flags(move), twin.last
                assert twin.at + twin.next_delta == near(body.at + body.next_delta), twin.last


@among(each((sharp_box, *FORMS), MIRRORS, wears=True))
@pytest.mark.parametrize("response", ["slide", "bounce"])
def test_a_batch_gives_the_bits_of_the_scalar_call(view, response, isa):
    rng = seeded("round batch", view.name, response)
    scene = Scene(room(-16, -16, 144, 144) + clutter(rng, 24, one_way=0.2, sensor=0.3), view)
    bodies = [
        scene.body((rng.uniform(0, 120), rng.uniform(0, 120)), any_size(rng)) for _ in range(99)
    ]
    for body in bodies[::2]:
        body.position = body.attempt(0, -200).position
    rows = [(b.position, b.size, (rng.uniform(-30, 30), rng.uniform(-9, 9))) for b in bodies]
    radii = [body.radius for body in bodies]
    options = {"hull": bodies[0].hull, "response": response, "step_height": 3}
    singles = [
        scene.world.move(*row, radius=r, **options) for row, r in zip(rows, radii, strict=True)
    ]
    moves = scene.world.move_batch(*map(np.array, zip(*rows, strict=True)), radius=radii, **options)
    assert_same(moves, singles)
