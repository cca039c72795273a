"""Pictures, judged by their pixels where that is what matters."""

import io

import numpy as np
import pygame
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure

import swept
from swept import Ground, Level, World, load_level, plot
from tests.explore.rooms import HERO, explored, tiled_map
from tests.plot.reading import SOLID, WHITE, WITHIN_REACH, colors_at, legend, marks
from tests.python.fresh import run_fresh

ROOM = "#########\n#...c...#\n#.......#\n#.......#\n#.......#\n#S.....c#\n####.####"


@pytest.mark.parametrize(("up", "inverted"), [((0, 1), False), ((0, -1), True), (None, False)])
def test_a_world_is_drawn_in_place_and_the_right_way_up(up, inverted):
    world = World([(0, 0, 4, 2), (1, 1, 3, 2)], up=up)
    world.remove(world.add_polygon([(0, 6), (2, 6), (2, 8)]))
    world.add_polygon([(5, 0), (9, 0), (9, 4)])
    world.add_polygon([(5, 5), (5, 9), (9, 9), (6, 8)])
    ax = plot(world)
    assert plot(world, ax=ax) is ax
    assert (ax.yaxis_inverted(), ax.get_aspect(), legend(ax)) == (inverted, 1, ["solid"])
    assert colors_at(ax, (2, 1.5), (8, 1), (5.3, 8)) == [SOLID] * 3
    assert colors_at(ax, (2, 3), (6, 3), (7, 7), (1.5, 6.5)) == [WHITE] * 4


@pytest.mark.parametrize("side", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_a_one_way_box_has_its_blocking_side_marked(side):
    world = World()
    world.add_box((-1, -1, 1, 1), one_way=side)
    world.add_segment((3, 3, 4, 4), sensor=True)
    ax = plot(world)
    assert legend(ax) == ["one-way", "sensor"]
    assert (ax.collections[-1].get_paths()[0].vertices @ side == 1).all()


@pytest.mark.parametrize("degrees", [0, 30, 90, 200])
def test_round_and_turned_shapes_cover_what_a_query_finds(degrees):
    world = World()
    world.add_circle((-20, 20), 9)
    world.add_segments([(0, 12, 20, 28), (30, 0, 30, 0)], radius=5)
    world.add_boxes([(-30, -4, -15, 2), (-4, -6, -4, 2)], radius=4)
    world.add_box((6, -4, 22, 4))
    world.add_polygon([(-24, -32), (24, -32), (24, -16), (1, -16), (0, -29), (-9, -16)], radius=3)
    world.rotate(world.ids(), degrees, (0, 0))
    ax = plot(world)
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    bounds = world.bounds_of(world.ids())
    assert (bounds[:, :2] > (left, bottom)).all()
    assert (bounds[:, 2:] < (right, top)).all()
    points = np.random.default_rng(1).uniform(
        (left + 1, bottom + 1), (right - 1, top - 1), (2000, 2)
    )
    around = np.array([(x, y) for x in (-0.4, 0, 0.4) for y in (-0.4, 0, 0.4)])
    for point, color in zip(points, colors_at(ax, *points), strict=True):
        filled = {bool(world.query((*near, *near))) for near in point + around}
        assert len(filled) == 2 or color == (SOLID if True in filled else WHITE), point


def test_many_tiles_are_a_few_artists():
    world = World()
    world.add_tiles(np.ones((50, 100), bool), 1)
    ax = plot(world)
    assert len(ax.get_children()) < 20
    assert colors_at(ax, (0.7, 0.7), (50, 25), (99.3, 49.3)) == [SOLID] * 3


def test_tiles_that_do_not_make_up_a_row_stay_apart():
    boxes = [(0, 0, 2, 2), (2, 0, 4, 2), (6, 0, 8, 2), (8, 0, 10, 4), (10, 2, 12, 4)]
    ax = plot(World(boxes))
    assert colors_at(ax, (1, 1), (3, 1), (7, 1), (9, 3), (11, 3)) == [SOLID] * 5
    assert colors_at(ax, (5, 1), (7, 3), (11, 1)) == [WHITE] * 3


@pytest.mark.parametrize("region", [(0, 40, 100, 100), pygame.Rect(0, 40, 100, 60)])
def test_a_region_is_the_view_and_only_what_it_holds_is_drawn(region):
    level, reach = explored(ROOM)
    level.world.add_box((120, 50, 130, 60), sensor=True)
    ax = plot(level, region=region)
    assert (ax.axis(), legend(ax)) == ((0, 100, 100, 40), ["solid", "S (1)"])
    assert colors_at(ax, (8, 60), (40, 60)) == [SOLID, WHITE]
    assert not any("missed" in name for name in legend(plot(reach, region=region)))
    assert plot(World(up=(0, 1)), region=region).axis() == (0, 100, 40, 100)


@pytest.mark.parametrize("region", ["top", (0, 0), (5, 5, 1, 9), (0, 0, np.inf, 1)])
def test_a_bad_region_is_explained(region):
    with pytest.raises((TypeError, ValueError), match="region must be a box"):
        plot(World(), region=region)
    assert pyplot.get_fignums() == []


def test_hits_show_their_contacts_and_normals_and_misses_nothing():
    world = World([(4, 0, 6, 4)], up=(0, 1))
    sweep, miss = world.sweep((0, 1, 2, 2), (9, 0)), world.raycast((0, 9), (1, 9))
    ax = plot(world, sweep, miss, world.raycast_batch((5, 9), [(5, 0), (20, 9)]))
    assert marks(ax, "contact") == [[4, 1.5], [5, 4]]
    arrows = [item for item in ax.collections if hasattr(item, "U")]
    assert [(*item.U, *item.V) for item in arrows] == [(-1, 0), (0, 1)]
    assert legend(ax) == ["solid", "box at contact", "contact", "normal"]


def test_ground_steps_moves_paths_and_boxes():
    hill = Ground([(0, 0), (4, 2), (8, 0)])
    world = World([(0, -2, 8, -1)], up=(0, 1))
    steps = swept.ground_step_batch([(2, 5), (20, 5)], (0, -9), hill)
    move = world.move((1, 0), (1, 1), (0, -5))
    ax = plot(hill, Ground([(0, 5, 1, 5)]), [steps, move], [(0, 3), (1, 4)], (7, 7))
    assert marks(ax, "position") == [[2, 1], [20, -4], [1, -1]]
    assert (marks(ax, "path"), marks(ax, "point")) == ([[0, 3], [1, 4]], [[7, 7]])
    assert [len(item.get_segments()) for item in ax.collections[:2]] == [2, 1]
    assert plot([pygame.Rect(10, 20, 3, 4)]).dataLim.extents.tolist() == [10, 20, 13, 24]


def test_a_reach_shows_its_area_what_it_missed_and_its_leaks():
    level, reach = explored(ROOM)
    ax = plot(level, reach, level.find("c"))
    assert ax.yaxis_inverted()
    assert legend(ax) == ["solid", "within reach", "reached (1)", "missed (1)", "start", "leak"]
    assert marks(ax, "missed (1)") == [[72, 24]]
    assert 64 < marks(ax, "leak")[0][0] < 80
    # A jump takes the hero's head up to y = 50.
    assert colors_at(ax, (40, 52), (40, 48), (8, 60)) == [WITHIN_REACH, WHITE, SOLID]


def test_names_from_a_map_are_plain_text(tmp_path):
    names = [r"$\nonsense{$", "_hidden", "two&#10;lines", "&#x6D1E;" * 99]
    text = tiled_map("cccc ####")
    for name in names:
        text = text.replace('type="coin"', f'type="{name}"', 1)
    path = tmp_path / "$^$.tmx"
    path.write_text(text)
    level = load_level(path, solid="Ground")
    assert level._repr_png_()
    shown = legend(plot(level))
    assert shown[1:4] == [r"\$\nonsense{\$ (1)", " _hidden (1)", "two lines (1)"]
    assert len(shown[4]) < 50


def test_notebook_pictures_leave_no_figure_open():
    level, reach = explored(ROOM)
    for thing in (level, level.world, reach, World(), Level.from_text(".")):
        assert pyplot.imread(io.BytesIO(thing._repr_png_())).std() > 0
    assert pyplot.get_fignums() == []


def test_a_reach_respects_the_view_of_given_axes():
    ax = Figure().add_subplot(xlim=(0, 50), ylim=(0, 60))
    plot(explored(ROOM)[1], ax=ax)
    assert ax.axis() == (0, 50, 60, 0)


@pytest.mark.parametrize(
    ("thing", "error", "message"),
    [
        ("level.tmx", TypeError, "level.tmx"),
        (np.zeros((3, 3)), ValueError, r"shape \(3, 3\)"),
        ([(0, 0), (1, 2, 3)], ValueError, "a path"),
        ((0, np.nan), ValueError, "NaN"),
        ([World(up=(0, 1)), World(up=(0, -1))], ValueError, "opposite"),
    ],
)
def test_what_cannot_be_drawn_is_explained_and_opens_no_figure(thing, error, message):
    with pytest.raises(error, match=message):
        plot(thing)
    assert pyplot.get_fignums() == []


def test_without_matplotlib_only_plotting_fails():
    code = """
        import sys
        sys.modules["matplotlib"] = None
        from swept import *
        import swept.cli
        assert World()._repr_png_() is Level.from_text("#")._repr_png_() is None
        try:
            plot(World())
        except ImportError as error:
            print(error)
    """
    assert run_fresh(code) == "plotting needs matplotlib: pip install matplotlib"


def test_hazards_are_drawn_as_hazards_and_not_as_missed_goals():
    _, reach = explored("#######\n#.....#\n#Scx..#\n#######", avoid=["x", (20, 17, 26, 19)])
    ax = plot(reach)
    assert "hazard" in legend(ax)
    assert not any(label.startswith("missed") for label in legend(ax))
    assert colors_at(ax, (56, 40), (23, 18)) == ["#e8710a"] * 2


def test_a_trap_is_drawn_where_it_is():
    _, reach = explored("#####\n#...#\n#S.E#\n" + "##.##\n" * 4 + "#####")
    before = colors_at(plot(reach), (40, 100), (24, 24))
    ax = plot(reach, reach.traps("E"))
    after = colors_at(ax, (40, 100), (24, 24))
    assert "trap (1)" in legend(ax)
    assert (after[0] != before[0], after[1]) == (True, before[1])


def test_inputs_in_place_of_a_path_get_a_message_that_names_trail():
    for hero in HERO, swept.TopDownHero(size=(8, 8), speed=2):
        level, reach = explored(ROOM, hero)
        with pytest.raises(TypeError, match=r"reach\.trail"):
            plot(level, reach.path_to("c"))
        assert "path" in legend(plot(level, reach.trail("c"), [(0, 0), (1, 1)]))


def test_an_animation_follows_the_path_and_is_saved(tmp_path):
    from PIL import Image

    level, reach = explored("#####\n#..c#\n#S..#\n#####\n#x..#")
    run = reach.animate("c")
    run.save(tmp_path / "run.gif")
    middles = []
    with Image.open(tmp_path / "run.gif") as picture:
        for frame in (0, picture.n_frames - 1):
            picture.seek(frame)
            distance = np.abs(np.asarray(picture.convert("RGB"), int) - (0x1F, 0x6F, 0xB5)).sum(2)
            middles.append(np.argwhere(distance < 12).mean(axis=0))
    (y0, x0), (y1, x1) = middles
    assert (x1 > x0, y1 < y0) == (True, True)
    assert "<script" in run._repr_html_()
    with pytest.raises(ValueError, match="not reached"):
        reach.animate(level.find("x"))
