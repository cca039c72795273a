"""Animating the proof of the sample level, and drawing a view of a large level with pygame."""

import runpy
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pygame
from timing import Row, race

import swept

SCRIPT = Path(__file__).parents[1] / "docs/pictures/draw_meadow.py"


def animate() -> Row:
    """Processor time, from a finished search to a GIF. Importing matplotlib is part of it."""
    reach = runpy.run_path(str(SCRIPT))["explore_meadow"]()
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        reach.animate("exit").save(Path(folder, "run.gif"))
        seconds = time.process_time() - start
    frames = len(reach.path_to("exit"))
    return Row("`animate`, the sample level's proof to a GIF", seconds, note=f"{frames} frames")


def draw() -> Row:
    """Half of the cells are filled at random. The small level is the part that is in view."""
    cells = np.random.default_rng(0).random((1000, 1000)) < 0.5
    screen, large, small = pygame.Surface((640, 360)), swept.World(), swept.World()
    large.add_tiles(cells, 16)
    small.add_tiles(cells[:23, :41], 16)
    ours, least = race(lambda: swept.draw(screen, large), lambda: swept.draw(screen, small))
    return Row("`draw`, 640 x 360 pixels of 500,000 tiles", ours, "ours with no more tiles", least)


def rows() -> Iterator[Row]:
    yield animate()
    yield draw()
