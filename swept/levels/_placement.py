"""Where Tiled draws a tile and a rotated object."""

from typing import NamedTuple

from swept._core import _cos_sin
from swept.levels._model import UNTURNED, Axes, Outline, Point

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 0x8000_0000, 0x4000_0000, 0x2000_0000
# The fourth flag turns hexagonal tiles, but stays behind when a map is made orthogonal.
GID_BITS = 0x0FFF_FFFF


class TileImage(NamedTuple):
    """A tile's image, of which only the size is known, and the collision shapes drawn on it."""

    size: Point
    shapes: tuple[Outline, ...]
    offset: Point
    keeps_aspect: bool


class Placement(NamedTuple):
    frame: Outline
    shapes: tuple[Outline, ...] = ()
    axes: Axes = UNTURNED

    def shifted(self, dx: float, dy: float) -> "Placement":
        shapes = tuple(shape.shifted(dx, dy) for shape in self.shapes)
        return Placement(self.frame.shifted(dx, dy), shapes, self.axes)

    def rotated(self, degrees: float) -> "Placement":
        """Turned clockwise on screen about (0, 0). Quarter turns are exact, so boxes stay boxes."""
        if degrees == 0:
            return self
        cos, sin = _cos_sin(degrees)  # The last bits of math.sin differ between platforms.

        def turn(x: float, y: float) -> Point:
            return x * cos - y * sin, x * sin + y * cos

        shapes = tuple(shape.mapped(turn) for shape in self.shapes)
        return Placement(
            self.frame.mapped(turn), shapes, (turn(*self.axes[0]), turn(*self.axes[1]))
        )


def place_tile(image: TileImage, gid: int, target: Point, bottom_left: Point) -> Placement:
    """`image` scaled to the size `target` and flipped as `gid` says, from `bottom_left`."""
    own_width, own_height = image.size
    width, height = target
    if image.keeps_aspect:
        if width * own_height > height * own_width:
            width = own_width * height / own_height
        else:
            height = own_height * width / own_width

    # The diagonal flip swaps the sides. The tileset's offset is never flipped, and it is scaled
    # as the image is.
    swap = bool(gid & FLIP_DIAGONAL)
    across, down = (height, width) if swap else (width, height)
    target_across, target_down = (target[1], target[0]) if swap else target
    left = bottom_left[0] + (target_across - across) / 2 + image.offset[0] * width / own_width
    top = bottom_left[1] - (target_down + down) / 2 + image.offset[1] * height / own_height

    def place(x: float, y: float) -> Point:
        x, y = (y, x) if swap else (x, y)
        return left + (across - x if gid & FLIP_X else x), top + (down - y if gid & FLIP_Y else y)

    def scale_and_place(x: float, y: float) -> Point:
        return place(scaled(x, own_width, width), scaled(y, own_height, height))

    return Placement(
        Outline.framed("rectangle", width, height).mapped(place),
        tuple(shape.mapped(scale_and_place) for shape in image.shapes),
        axes_of_gid(gid),
    )


def isometric(grid: Point, x: float, y: float) -> Point:
    """A step on an isometric grid, where both axes count in the grid's height, as on screen."""
    return (x - y) * grid[0] / (2 * grid[1]), (x + y) / 2


def axes_of_gid(gid: int) -> Axes:
    return flipped_axes(bool(gid & FLIP_X), bool(gid & FLIP_Y), bool(gid & FLIP_DIAGONAL))


def flipped_axes(flip_x: bool, flip_y: bool, swap: bool = False) -> Axes:
    across, down = (-1.0 if flip_x else 1.0, 0.0), (0.0, -1.0 if flip_y else 1.0)
    return (down, across) if swap else (across, down)


def scaled(length: float, old: float, new: float) -> float:
    """Exact at the scale of 1 and at the image's far edge, where tiles must meet."""
    return length if new == old else new if length == old else length * new / old
