"""Mirror images move alike, and two surfaces that are met at once are treated alike."""

import pytest

from .play import any_options, cluttered_room, games, keys
from .scenes import (
    IMAGES,
    MIRRORS,
    PLAIN,
    UP,
    Scene,
    flags,
    in_both_games,
    in_images,
    near,
    polygon,
    polyline,
    seeded,
    shuffled,
)

RESPONSES = ["slide"] * 4 + ["stop", "bounce"]


def even_vs(depth):
    """The same V, from different shapes in different orders."""
    sides = polyline((-40, depth), (0, 0), (40, depth))
    return sides, sides[::-1], [polygon((-40, depth), (0, 0), (40, depth), (40, -9), (-40, -9))]


@in_images
@in_both_games
@pytest.mark.parametrize("depth", [30, 10, 40, 100])
@pytest.mark.parametrize("restitution", [1, 0.5, 0])
def test_a_ball_dropped_dead_centre_into_an_even_v_comes_straight_back(
    view, up, depth, restitution
):
    bottom = depth / 20
    for shapes in even_vs(depth):
        body = Scene(shapes, view, up).body((-2, 12), (4, 4))
        body.move(0, -20, response="bounce", restitution=restitution)
        assert body.next_delta == near((0, 20 * restitution))
        assert body.at == near((-2, bottom + restitution * (8 + bottom)))


@in_images
@in_both_games
@pytest.mark.parametrize("depth", [30, 100])
@pytest.mark.parametrize("response", ["slide", "stop"])
@pytest.mark.parametrize("way", [-1, 1], ids=["pit", "roof"])
def test_a_body_that_goes_dead_centre_into_an_even_v_stops(view, up, depth, response, way):
    shapes = polyline((-40, -way * depth), (0, 0), (40, -way * depth))
    body = Scene(shapes, view, up).body((-2, -2 - 14 * way), (4, 4))
    body.move(0, 20 * way, response=response)
    assert body.at == near((-2, -2 - way * (2 + depth / 20)))
    assert body.next_delta == near((0, 0))


def with_exact_sums(pair):
    """Rounded so that position + size is exact, which gives the body an exact mirror image."""
    return tuple(round(value * 2**40) / 2**40 for value in pair)


def twins_of(shapes, views, up, rng):
    return [Scene(shapes, view, up) for view in views] + [Scene(shuffled(shapes, rng), PLAIN, up)]


def assert_twins_move_alike(body, twins, delta, response):
    """`body` is in the plain view. Ids settle ties between floors, so normals are left out."""
    start, move = body.position, body.move(*delta, response=response)
    for scene in twins:
        twin = scene.body(start, body.size, **body.options)
        assert flags(twin.move(*delta, response=response)) == flags(move), (body.last, twin.last)
        assert twin.at + twin.next_delta == near(body.at + body.next_delta), (body.last, twin.last)


@in_both_games
@pytest.mark.parametrize("batch", range(4))
def test_mirroring_turning_or_shuffling_changes_no_game(up, batch, scale):
    for rng, shapes, body in games(f"images {batch}", PLAIN, 3 * scale, up):
        twins = twins_of(shapes, IMAGES[1:], up, rng)
        body.size = with_exact_sums(body.size)
        for delta in keys(rng, body, 60):
            body.position = with_exact_sums(body.position)
            assert_twins_move_alike(body, twins, delta, rng.choice(RESPONSES))


@in_both_games
@pytest.mark.parametrize("batch", range(4))
def test_nor_does_it_change_a_move_on_whole_numbers_where_ties_abound(up, batch, scale):
    # With no `up` to turn, a corner that is met on both axes at once gives the y normal.
    views = IMAGES[1:] if up == UP else MIRRORS[1:]
    for game in range(2 * scale):
        rng = seeded("whole", up, batch, game)
        shapes = cluttered_room(rng)
        scene, twins = Scene(shapes, PLAIN, up), twins_of(shapes, views, up, rng)
        for _ in range(80):
            x, y, dx, dy = (4 * rng.randint(*span) for span in [(0, 30)] * 2 + [(-6, 6)] * 2)
            body = scene.body((x, y), rng.choice([(8, 8), (4, 12), (16, 16)]), **any_options(rng))
            if not scene.solids_in(body.box):
                assert_twins_move_alike(body, twins, (dx, dy), rng.choice(RESPONSES))
