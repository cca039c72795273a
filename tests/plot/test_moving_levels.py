"""Tracks, keys and doors in pictures and animations."""

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from PIL import Image

from swept import Level, World, explore, load_level, plot
from tests.cli.commands import FERRY, PIT, with_objects
from tests.explore.rooms import HERO
from tests.plot.reading import SOLID, WHITE, colors_at, legend, marks

TRACKED, HAZARD, KEY = "#965ad2", "#e8710a", "#00a5b8"
SHUT_DOOR = "#4fc1ce"  # over white


@pytest.fixture(scope="module")
def hall():
    """The key is behind the start. Out of reach, a platform goes right and a saw goes left."""
    level = Level.from_text("." * 9 + "\n" + "." * 9 + "\n#########\n#k..S.D.E#\n##########")
    world = level.world
    world.add_box(level.find("D")[0].box)
    world.set_track(world.add_box((0, 0, 24, 8)), [(20, 6), (140, 6)], 1)
    world.set_track(saw := world.add_circle((0, 0), 6, sensor=True), [(140, 22), (20, 22)], 1)
    options = {"exits": "E", "locks": [("k", "D")], "avoid": world.shape(saw)}
    return level, explore(level, HERO, "S", **options)


def test_a_track_is_a_line_and_its_shapes_stand_out():
    world = World([(0, 20, 40, 24)])
    world.set_track(world.add_box((0, 0, 8, 4)), [(0, 0), (40, 0), (40, 10)], 5, loop="cycle")
    world.advance()
    ax = plot(world)
    assert legend(ax) == ["track", "solid", "on a track"]
    assert colors_at(ax, (7, 1), (-1, 1), (9, 22)) == [TRACKED, WHITE, SOLID]
    assert [leg.tolist() for leg in ax.collections[0].get_segments()][-1] == [[40, 10], [0, 0]]


def test_a_reach_shows_its_keys_doors_and_moving_hazards(hall):
    ax = plot(hall[1])
    assert {"track", "on a track", "hazard", "key", "door", "reached (2)"} <= set(legend(ax))
    assert marks(ax, "key") == [[24, 56]]
    assert colors_at(ax, (14, 4), (142, 20), (24, 56)) == [TRACKED, HAZARD, KEY]
    assert colors_at(ax, (104, 56)) != [SOLID]


def test_a_hazard_that_a_key_switches_off_is_drawn_as_a_door():
    level = Level.from_text("######\n#kSxE#\n######")
    shown = legend(plot(explore(level, HERO, "S", avoid="x", locks=[("k", "x")])))
    assert ("door" in shown, "hazard" in shown) == (True, False)


def test_an_object_that_a_track_was_read_from_is_not_drawn_again(tmp_path):
    (tmp_path / "a.tmx").write_text(with_objects(PIT, *FERRY))
    level = load_level(tmp_path / "a.tmx", solid="ferry")
    assert "pier (1)" in legend(plot(level))
    level.track_points(level.find("ferry")[0])
    assert "pier (1)" not in legend(plot(level))


def columns_of(picture, color):
    """The x of each pixel of a colour, above the legend."""
    pixels = np.asarray(picture.convert("RGB"), int)[: picture.height * 4 // 5]
    return np.nonzero(np.abs(pixels - np.multiply(to_rgb(color), 255)).sum(axis=2) < 20)[1]


def test_an_animation_moves_the_platforms_and_opens_the_door(hall, tmp_path):
    level, reach = hall
    reach.animate("E").save(tmp_path / "run.gif")
    assert level.world.frame == 0
    platform, saw, is_shut = [], [], []
    with Image.open(tmp_path / "run.gif") as picture:
        for frame in range(picture.n_frames):
            picture.seek(frame)
            platform.append(np.median(columns_of(picture, TRACKED)))
            saw.append(np.median(columns_of(picture, HAZARD)))
            is_shut.append(len(columns_of(picture, SHUT_DOOR)) > 500)
    assert (np.diff(platform) > 0).all()
    assert (np.diff(saw) < 0).all()
    key_frame = len(reach.path_to("k"))
    assert is_shut == [3 * frame < key_frame for frame in range(len(is_shut))]


def test_an_animation_of_a_world_with_y_up_is_the_right_way_round(tmp_path):
    world = World([(0, -16, 200, 0), (0, 60, 9, 70)], up=(0, 1))
    run = explore(world, HERO, (10, 0), walls=["left", "right"]).animate((30, 0, 40, 10))
    run.save(tmp_path / "run.gif", fps=10, dpi=40)
    with Image.open(tmp_path / "run.gif") as picture:
        assert (picture.info["duration"], picture.width) == (100, 320)
        pixels = np.asarray(picture.convert("RGB"), int)[: picture.height * 4 // 5]
    floor, hero = (
        np.nonzero(np.abs(pixels - np.multiply(to_rgb(color), 255)).sum(axis=2) < 20)[0].mean()
        for color in (SOLID, "#1f6fb5")
    )
    assert hero < floor
