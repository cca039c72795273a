"""arcade's sprites are added to a World as their hit boxes.

Each test runs on stand-ins with the interfaces of arcade 2.6 and 3, and on arcade itself where that
is installed.
"""

import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import swept

# The hit boxes that arcade gives to its own tiles of 128 pixels. A ramp starts with a lip.
BLOCK = [(-64, -64), (64, -64), (64, 64), (-64, 64)]
RAMP_UP = [(-64, -64), (64, -64), (64, 64), (63, 64), (-64, -63)]
RAMP_DOWN = [(-64, -64), (64, -64), (64, -63), (-63, 64), (-64, 64)]
IMAGES = {"grassMid": BLOCK, "grassHill_right": RAMP_UP, "grassHill_left": RAMP_DOWN}


def side(extreme, axis):
    def get(sprite):
        return extreme((point[axis] for point in sprite._placed()), default=sprite.position[axis])

    def put(sprite, value):
        sprite.position[axis] += value - get(sprite)

    return property(get, put)


class StandIn:
    left, right, bottom, top = side(min, 0), side(max, 0), side(min, 1), side(max, 1)

    def __init__(self, outline, x, y, scale=1):
        self._points = [(scale * px, scale * py) for px, py in IMAGES.get(str(outline), outline)]
        self.position = [x, y]

    def _placed(self):
        return [(self.position[0] + x, self.position[1] + y) for x, y in self._points]


class Sprite2(StandIn):
    hit_box = property(lambda self: self._points)

    def get_adjusted_hit_box(self):
        return [list(point) for point in self._placed()]


class Sprite3(StandIn):
    hit_box = property(lambda self: SimpleNamespace(get_adjusted_points=self._placed))


@pytest.fixture(params=["like 2.6", "like 3", "arcade"])
def library(request):
    """`sprite` takes the name of one of arcade's images, or the points of a hit box."""
    if request.param != "arcade":
        return SimpleNamespace(sprite=Sprite3 if "3" in request.param else Sprite2, group=list)
    pytest.importorskip("pyglet").options["shadow_window"] = False  # There may be no display.
    arcade = pytest.importorskip("arcade")

    def sprite(outline, x, y, scale=1):
        image = outline if isinstance(outline, str) else "grassMid"
        made = arcade.Sprite(f":resources:images/tiles/{image}.png", scale, center_x=x, center_y=y)
        if image is not outline:
            is_3 = hasattr(arcade, "hitbox") and hasattr(arcade.hitbox, "HitBox")
            made.hit_box = arcade.hitbox.HitBox(outline, (x, y)) if is_3 else outline
        return made

    def group(sprites):
        made = arcade.SpriteList()
        made.extend(sprites)
        return made

    return SimpleNamespace(sprite=sprite, group=group)


pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")  # from arcade's imports


@pytest.mark.parametrize("scale", [0.5, 1])
@pytest.mark.parametrize("direction", [1, -1])
def test_the_manuals_recipe_walks_over_a_hill(library, direction, scale):
    manual = (Path(__file__).parents[2] / "docs/hero.md").read_text(encoding="utf-8")
    recipe = re.search(r"### From arcade.*?```py\n(.*?)```", manual, re.DOTALL)[1]
    setup, frame = recipe.split("# In on_update")
    tile = 128 * scale
    floor = [library.sprite("grassMid", tile * n, -tile / 2, scale) for n in range(-4, 5)]
    names = ["grassHill_right", "grassMid", "grassHill_left"]
    hill = [library.sprite(name, tile * n, tile / 2, scale) for n, name in enumerate(names, -1)]
    sprite = library.sprite("grassMid", -3 * tile * direction, 16, 0.25)
    game = {"swept": swept, "sprite": sprite, "walls": library.group(floor + hill)}
    game |= {"MOVEMENT_SPEED": 5, "JUMP_SPEED": 20, "GRAVITY": 1, "jump_held": False}
    game |= {"right_held": direction > 0, "left_held": direction < 0}
    exec(setup, game)
    heights = []
    for _ in range(int(6 * tile / 5)):
        exec("#" + frame, game)
        heights.append(sprite.bottom)
        assert game["player"].state == "run"
    assert (max(heights), heights[-1]) == (tile, 0)
    assert sprite.position[0] * direction > 2 * tile


def test_a_hit_box_is_one_polygon_however_the_sprite_is_added(library):
    sprites = [library.sprite(name, 200 * n, 64) for n, name in enumerate(IMAGES)]
    one_by_one = swept.World()
    assert [one_by_one.add_box(sprite) for sprite in sprites] == [0, 1, 2]
    holders = [library.group(sprites), iter(sprites), [sprites], np.array(sprites, object)]
    for world in (one_by_one, *map(swept.World, holders)):
        shapes = [world.shape(id) for id in world.ids()]
        assert [shape.kind for shape in shapes] == ["box", "polygon", "polygon"]
        assert set(shapes[2].points) == {(x + 400, y + 64) for x, y in RAMP_DOWN}
    assert swept.World(sprites[1]).shape(0).points == one_by_one.shape(1).points


def test_a_hit_box_gets_the_options_of_its_row(library):
    world, rows = swept.World(), [(0, 0, 1, 1), library.sprite(RAMP_UP, 0, 0), (2, 2, 3, 3)]
    ids = world.add_boxes(rows, radius=[1, 2, 3], category=4, one_way=(0, 1))
    ramp = world.shape(ids[1])
    assert (ramp.kind, ramp.radius, ramp.category, ramp.one_way) == ("polygon", 2, 4, (0, 1))


def test_a_query_takes_a_sprites_bounds(library):
    above_the_slope, ramp = swept.World([(-60, 50, -50, 60)]), library.sprite(RAMP_UP, 0, 0)
    assert above_the_slope.query(ramp) == [0]
    assert swept.World(swept.from_xywh([ramp])).shape(0).kind == "box"


@pytest.mark.parametrize(
    ("points", "kind"),
    [
        (BLOCK[::-1], "box"),
        ([(0, 0), (4, 0), (8, 0), (8, 8), (8, 8), (0, 8), (0, 0)], "box"),
        ([(0, 0), (8, 0)], "box"),
        ([(0, 0), (8, 0), (8, 8)], "polygon"),
        ([(0, 0), (8, 0), (8, 4), (4, 4), (4, 8), (0, 8)], "polygon"),
        ([(4, 0), (8, 4), (4, 8), (0, 4)], "polygon"),
    ],
)
def test_only_an_upright_rectangle_is_a_box(library, points, kind):
    assert swept.World([library.sprite(points, 0, 0)]).shape(0).kind == kind


@pytest.mark.parametrize("points", [[(0, 0), (8, 8), (8, 0), (0, 8)], [(0, 0), (8, 8)]])
def test_a_hit_box_that_is_no_polygon_is_refused_and_nothing_is_added(library, points):
    world = swept.World()
    with pytest.raises(ValueError, match=r"boxes, row 1: the sprite's hit box .*from_xywh"):
        world.add_boxes([library.sprite(RAMP_UP, 0, 0), library.sprite(points, 0, 0)])
    assert len(world) == 0


def test_another_librarys_hit_box_is_not_read():
    class Enemy:
        rect = SimpleNamespace(left=0, top=0, right=8, bottom=8)
        hit_box = property(lambda self: (2, 2, 4, 4))

    assert swept.World([Enemy()]).bounds == (0, 0, 8, 8)
