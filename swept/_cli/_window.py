"""The window of `swept play`, with a camera that follows the hero."""

import numpy as np
import pygame
from pygame import Color

from swept._cli._controls import Controls
from swept._cli._game import Game
from swept._draw._painter import BODY, Painter
from swept._explore._triggers import DOOR, EXIT, GOAL, HAZARD, KEY, LINK
from swept.levels._model import Point

_SIZE = 960, 540
_HERO_PIXELS = 28  # The scale makes the hero about this large.
_USUAL_FPS = 60
_BACKGROUND, _TEXT, _TEXT_BACKGROUND = Color("aliceblue"), Color("white"), Color(30, 35, 45)
# From the back to the front.
_MARK_COLORS = {
    GOAL: Color(230, 175, 0),
    LINK: Color(214, 64, 159, 150),
    EXIT: Color(42, 157, 111),
    DOOR: Color(0, 165, 184, 190),
    KEY: Color(0, 165, 184),
    HAZARD: Color(220, 45, 50),
}


class Window:
    """`fps` is that of the settings, where 1 means that they do not say."""

    def __init__(self, game: Game, title: str, fps: float) -> None:
        try:
            pygame.display.init()
            pygame.display.set_mode(_SIZE, pygame.RESIZABLE)
        except pygame.error as error:
            raise OSError(f"cannot open a window: {error}") from None
        pygame.font.init()
        pygame.joystick.init()
        pygame.display.set_caption(f"swept play: {title!r}")
        self.controls = Controls()
        self._game, self._fps = game, _USUAL_FPS if fps == 1 else fps
        self._clock, self._font = pygame.time.Clock(), pygame.font.Font(None, 22)
        scale = _HERO_PIXELS / (max(game.task.hero.size) + 2 * game.task.hero.radius)
        self._scale = round(scale) if scale >= 1 else scale

    def show(self, hint: str) -> None:
        """Draws a frame, and waits until the next is due."""
        game, screen = self._game, pygame.display.get_surface()
        assert screen is not None
        screen.fill(_BACKGROUND)
        painter = Painter(screen, self._camera(screen.get_size()), self._scale, is_y_up=False)
        painter.world(game.world)
        for category, color in _MARK_COLORS.items():
            for world, ids in game.marks(painter.region, category):
                painter.shapes(world, ids, color)
        painter.shapes(game.world, [game.player.id], BODY)

        status, keys = (
            self._font.render(f" {text} ", True, _TEXT, _TEXT_BACKGROUND)
            for text in (game.status(), hint)
        )
        screen.blit(status, (4, 4))
        screen.blit(keys, keys.get_rect(topright=(screen.get_width() - 4, 4)))
        pygame.display.flip()
        self._clock.tick(self._fps)

    def close(self) -> None:
        pygame.quit()

    def _camera(self, pixels: Point) -> Point:
        """It stays within the level, unless the hero is outside, and centres one that is small."""
        game, view = self._game, np.divide(pixels, self._scale)
        hero = np.reshape(game.world.bounds_of(game.player.id), (2, 2))
        level = np.reshape(game.task.level.bounds, (2, 2))
        low, high = np.minimum(level[0], hero[0]), np.maximum(level[1], hero[1])
        following = np.clip(hero.mean(axis=0) - view / 2, low, high - view)
        corner = np.where(high - low > view, following, (low + high - view) / 2)
        x, y = np.round(corner * self._scale) / self._scale  # Whole pixels keep tiles steady.
        return float(x), float(y)
