"""Drawing a world onto a pygame Surface. Only this module can be imported without pygame.

`_painter` picks the shapes in view and their colours, and `_raster` fills their pixels.
"""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING

from swept._core import World
from swept._hero._fields import amount, as_pair

if TYPE_CHECKING:
    import pygame

__all__ = ["draw"]


def draw(
    surface: "pygame.Surface",
    world: World,
    *,
    offset: "Sequence[float] | pygame.Vector2" = (0, 0),
    scale: float = 1,
) -> None:
    """Draw the shapes of `world` onto a pygame Surface, over what is already there.

    Solids are grey, bodies blue, and pushable bodies orange. Sensors are a translucent green. A
    one-way shape is tan, with a dark edge on the side that blocks. A shape that has a track is
    purple, and the track is a thin line.

    `offset` is the point of the world at the surface's top-left corner, and `scale` the pixels in
    one unit of the world. If the world's `up` is toward +y, then y grows up the surface.
    """
    require_pygame("swept.draw")
    import pygame

    from swept._draw._painter import Painter

    if not isinstance(surface, pygame.Surface):
        raise TypeError(f"surface must be a pygame Surface, got {surface!r}")
    if not isinstance(world, World):
        advice = "; pass level.world" if hasattr(world, "world") else ""
        raise TypeError(f"world must be a World, got {world!r}{advice}")
    is_y_up = world.up is not None and world.up[1] > 0
    Painter(surface, as_pair(offset, "offset"), amount(scale, "scale"), is_y_up).world(world)


def require_pygame(user: str) -> None:
    if find_spec("pygame") is None:
        raise ModuleNotFoundError(
            f"{user} needs pygame, which the extra swept[play] installs: pip install pygame-ce",
            name="pygame",
        )
