"""Draws the sprites of start.md, and takes its two screenshots by running the page's own code."""

import contextlib
import os
import re
from collections import defaultdict
from pathlib import Path
from unittest import mock

import pygame
from pygame import draw

HERE = Path(__file__).resolve().parent
FOLDER = HERE.parent / "examples" / "start"


def draw_sprites():
    sheet = pygame.Surface((96, 16), pygame.SRCALPHA)
    grass, earth, coin, spikes, flag, hero = (sheet.subsurface(16 * n, 0, 16, 16) for n in range(6))
    for tile in grass, earth:
        tile.fill("#8b6848")
        for x, y in (2, 7), (10, 9), (5, 13):
            tile.fill("#75563a", (x, y, 2, 1))
    grass.fill("#5aa648", (0, 0, 16, 4))
    draw.circle(coin, "#b8860b", (8, 8), 6)
    draw.circle(coin, "#ffd84a", (8, 8), 5)
    coin.fill("#b8860b", (7, 5, 2, 6))
    for x in 0, 8:
        draw.polygon(spikes, "#555b66", [(x, 15), (x + 3, 7), (x + 4, 7), (x + 7, 15)])
    flag.fill("white", (3, 0, 2, 16))
    draw.polygon(flag, "#d9412f", [(5, 0), (14, 4), (5, 8)])
    draw.rect(hero, "#3b4fc4", (2, 0, 12, 13), border_radius=3)
    for x in 4, 9:
        hero.fill("#222a66", (x, 13, 3, 3))
    for x in 7, 11:
        hero.fill("white", (x, 3, 2, 4))
    pygame.image.save(sheet, FOLDER / "sprites.png")


def screenshot(program, name, zoom):
    """Runs to the right, jumps, and stops in the air."""
    frames = iter(range(42))

    def get_pressed():
        frame = next(frames, 42)
        if frame == 42:
            pygame.event.post(pygame.event.Event(pygame.QUIT))
        return defaultdict(bool, {pygame.K_RIGHT: True, pygame.K_SPACE: frame > 30})

    with contextlib.chdir(FOLDER), mock.patch("pygame.key.get_pressed", get_pressed):
        exec(program, {})
    pygame.image.save(pygame.transform.scale_by(pygame.display.get_surface(), zoom), HERE / name)
    pygame.quit()


if __name__ == "__main__":
    os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
    draw_sprites()
    page = (HERE.parent / "start.md").read_text(encoding="utf-8")
    shapes, game = re.findall(r"```py\n(.*?)```", page, re.DOTALL)
    screenshot(shapes, "start_shapes.png", 1)
    screenshot(game, "start_game.png", 2)
