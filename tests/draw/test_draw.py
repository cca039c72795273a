"""`swept.draw`, judged by its pixels, with the world's own queries as the reference."""

import numpy as np
import pygame
import pytest

import swept
from swept import Level, World, draw
from swept._draw._painter import BLOCKING_SIDE, BODY, ONE_WAY, PUSHABLE, SOLID, TRACKED
from tests.python.fresh import run_fresh

SIZE = (120, 90)


def drawn(world, background="black", **view):
    surface = pygame.Surface(SIZE)
    surface.fill(background)
    draw(surface, world, **view)
    return surface


def covered(surface):
    return pygame.surfarray.array3d(surface).any(axis=2)


def assert_shows_what_queries_find(world, offset, scale):
    """Pixels within 2 of a shape's edge may go either way."""
    pixels = covered(drawn(world, offset=offset, scale=scale)).ravel()
    steps = np.array([1, -1 if world.up == (0, 1) else 1]) / scale
    centers = (np.indices(SIZE).reshape(2, -1).T + 0.5) * steps + offset

    def found(points, radius=0):
        return np.isin(np.arange(len(points)), world.query_batch(points, radius=radius)[:, 0])

    around = [(x / scale, y / scale) for x in (-1.5, 0, 1.5) for y in (-1.5, 0, 1.5)]
    inside = np.all([found(centers + shift) for shift in around], axis=0)
    outside = ~found(centers, 2.5 / scale)
    assert inside.any()
    assert outside.any()
    assert pixels[inside].all()
    assert not pixels[outside].any()


@pytest.mark.parametrize("options", [{}, {"sensor": True}, {"one_way": (0, 1)}], ids=str)
@pytest.mark.parametrize(("degrees", "up"), [(0, (0, -1)), (30, None), (90, (0, 1)), (200, (0, 1))])
def test_every_kind_of_shape_covers_what_a_query_finds(degrees, up, options):
    world = World(up=up)
    world.add_circle((-20, 20), 9, **options)
    world.add_segments([(0, 12, 20, 28), (30, 0, 30, 0)], radius=5, **options)
    world.add_boxes([(-30, -4, -15, 2), (-4, -6, -4, 2)], radius=4, **options)
    world.add_box((6, -4, 22, 4), **options)
    concave = [(-24, -32), (24, -32), (24, -16), (1, -16), (0, -29), (-9, -16)]
    world.add_polygon(concave, radius=3, **options)
    world.add_polygon([(28, 10), (40, 10), (40, 30)], **options)
    world.rotate(world.ids(), degrees, (0, 0))
    for scale in (1, 2.5):
        top = (45 if up == (0, 1) else -45) / scale
        assert_shows_what_queries_find(world, (-60 / scale, top), scale)


@pytest.mark.parametrize("size", [300, 1e6, 1e12])
@pytest.mark.parametrize("options", [{}, {"sensor": True}, {"one_way": (0, -1)}], ids=str)
def test_shapes_far_larger_than_the_view_are_clipped(size, options):
    for add in (
        lambda world: world.add_box((-size, 40, size, size), **options),
        lambda world: world.add_circle((60, 40 + size), size, **options),
        lambda world: world.add_polygon([(-size, -size), (size, size), (-size, size)], **options),
        lambda world: world.add_segment((-size, -size, size, size), radius=9, **options),
    ):
        add(world := World())
        assert_shows_what_queries_find(world, (0, 0), 1)


def test_tiles_have_exact_pixels_and_no_seams():
    world = World()
    world.add_tiles(np.ones((3, 5), bool), 7, (10, 20))
    expected = np.zeros(SIZE, bool)
    expected[10:45, 20:41] = True
    assert (covered(drawn(world)) == expected).all()
    pixels = covered(drawn(world, offset=(0.3, 9.6), scale=1.37))
    assert pixels.sum() == pixels.any(axis=0).sum() * pixels.any(axis=1).sum() > 1300


def test_shapes_with_no_area_still_show():
    world = World([(10, 10, 10, 10), (20, 10, 20, 30)], [(30, 10, 60, 40), (70, 10, 70, 10)])
    world.add_circle((80, 10), 0.01)
    world.add_segment((90, 10, 110, 10), sensor=True)
    pixels = covered(drawn(world))
    assert all(pixels[at] for at in [(10, 10), (20, 20), (45, 25), (70, 10), (80, 10), (100, 10)])


def test_roles_are_told_apart_and_a_body_shows_in_front():
    world = World()
    world.add_body((0, 0), (10, 10))
    world.add_body((20, 0), (10, 10), pushable=True)
    world.add_box((0, 0, 70, 10), sensor=True)
    world.add_box((40, 0, 50, 20))
    surface = drawn(world, "white")
    assert [surface.get_at(at) for at in [(5, 5), (25, 5), (45, 15)]] == [BODY, PUSHABLE, SOLID]
    over_solid, over_nothing = surface.get_at((45, 5)), surface.get_at((60, 5))
    assert over_solid != over_nothing
    assert all(color.g > color.r + 60 for color in (over_solid, over_nothing))


@pytest.mark.parametrize("up", [(0, -1), (0, 1)])
@pytest.mark.parametrize("side", [(1, 0), (-1, 0), (0, 1), (0, -1)])
@pytest.mark.parametrize("kind", ["box", "circle", "segment"])
def test_the_side_that_blocks_is_marked(kind, side, up):
    world, (x, y) = World(up=up), side
    if kind == "box":
        world.add_box((-20, -20, 20, 20), one_way=side)
    elif kind == "circle":
        world.add_circle((0, 0), 20, one_way=side)
    else:
        world.add_segment((20 * y, 20 * x, -20 * y, -20 * x), one_way=side)
    surface = drawn(world, offset=(-60, 45 * up[1]))
    inward = [tuple(surface.get_at((60 + n * x, 45 - n * y * up[1]))) for n in range(30, -30, -1)]
    colors = [color for color in inward if color != (0, 0, 0, 255)]
    assert colors[:2] == [tuple(BLOCKING_SIDE)] * 2
    assert set(colors[2:]) == {tuple(ONE_WAY)}


def test_tracks_and_their_shapes_are_told_apart():
    world = World()
    for x, options in ((20, {}), (50, {"one_way": (0, -1)}), (80, {"sensor": True})):
        shape = world.add_box((0, 0, 20, 10), **options)
        world.set_track(shape, [(x, 10), (x, 1e9), (x + 9, 1e9)], 20)
        world.add_box((x - 10, 70, x + 10, 80), **options)
    world.set_track(world.add_box((0, 0, 1, 1)), [(100, 5), (115, 5), (100, 40)], 1, loop="cycle")
    world.advance()
    surface = drawn(world)
    assert len({tuple(surface.get_at((x, y))) for x in (15, 45, 75) for y in (30, 75)}) == 6
    assert [surface.get_at(at) for at in [(15, 30), (20, 10), (80, 89), (100, 30)]] == [TRACKED] * 4
    assert not covered(surface)[15, 10]


def test_only_the_shapes_in_view_are_read(monkeypatch):
    world, read = World(), []
    world.add_tiles(np.ones((300, 300), bool), 30)
    monkeypatch.setattr(pygame.draw, "rect", lambda *arguments: read.append(arguments))
    drawn(world, offset=(3015, 3015))
    assert len(read) == 5 * 4
    drawn(world, offset=(-1e100, 0))
    drawn(World())
    assert len(read) == 5 * 4


def test_the_clip_of_the_surface_is_kept():
    surface = pygame.Surface(SIZE)
    surface.set_clip((10, 10, 20, 30))
    world = World([(-5, -5, 500, 500)])
    world.add_circle((0, 0), 900, sensor=True)
    draw(surface, world, offset=pygame.Vector2(1, 1))
    assert (covered(surface).sum(), surface.get_clip()) == (600, (10, 10, 20, 30))


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"surface": World()}, TypeError, "surface must be a pygame Surface"),
        ({"world": Level.from_text("#")}, TypeError, "pass level.world"),
        ({"offset": (0, np.nan)}, ValueError, "offset must be two finite numbers"),
        ({"offset": 3}, ValueError, "offset must be two"),
        ({"scale": 0}, ValueError, "scale must be positive"),
        ({"scale": (1, 2)}, TypeError, "scale must be a number"),
    ],
)
def test_bad_arguments_are_explained(arguments, error, message):
    with pytest.raises(error, match=message):
        swept.draw(**{"surface": pygame.Surface(SIZE), "world": World()} | arguments)


def test_without_pygame_the_error_names_the_extra():
    code = """
        import sys
        sys.modules["pygame"] = None
        from swept import *
        try:
            draw(None, World())
        except ImportError as error:
            print(error)
    """
    assert run_fresh(code).startswith("swept.draw needs pygame, which the extra swept[play]")
