"""Exploring a real level, and plotting 100,000 tiles.

The level is reTux's second, read from $SWEPT_LEVELS/retux/levels/retux-02.json. It is not shipped,
and without SWEPT_LEVELS only the plot is measured. Memory is measured on Linux only.
"""

import multiprocessing
import os
import re
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from timing import Row

from swept import Hero, World, explore, load_level

TILES = 100_000


def explore_retux(folder: str) -> Row:
    level = load_level(
        Path(folder, "retux/levels/retux-02.json"),
        solid=["solid", {"cls": ["brick", "coinbrick", "itemblock", "infoblock"]}],
        one_way={"up": "solid_top", "down": "solid_bottom", "right": "solid_right"},
        ramps={"/": "slope_topleft"},
    )
    hero = Hero(size=(14, 28), run_speed=4, jump_height=140, gravity=0.4, max_fall=8)
    start = time.perf_counter()
    reach = explore(level, hero, {"cls": "player"})
    missed = reach.missed([{"cls": "coin"}, "level_end"])
    seconds, memory = time.perf_counter() - start, ""
    assert not any(item.type == "level_end" for item in missed)
    # Not getrusage, whose peak is inherited from the process that started this one.
    status = Path("/proc/self/status")
    if status.exists() and (peak := re.search(r"VmHWM:\s*(\d+)", status.read_text())):
        memory = f"{int(peak[1]) * 1024 / 1e6:.0f} MB at its peak"
    return Row("`explore`, a reTux level of 8,000 x 960 px", seconds, note=memory)


def plot_tiles() -> Row:
    """From the world to a finished PNG, with half of the cells filled at random."""
    cells = np.random.default_rng(0).permutation(2 * TILES) < TILES
    world = World(up=(0, -1))
    world.add_tiles(cells.reshape(-1, 500), 16)
    assert World()._repr_png_(), "needs matplotlib"  # Its import is not part of the figure.
    start = time.perf_counter()
    world._repr_png_()
    return Row(f"`plot`, {TILES:,} tiles to a PNG", time.perf_counter() - start)


def rows() -> Iterator[Row]:
    if folder := os.environ.get("SWEPT_LEVELS"):
        # In a new process, so that the peak memory is its own, with Python's.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            yield pool.submit(explore_retux, folder).result()
    yield plot_tiles()
