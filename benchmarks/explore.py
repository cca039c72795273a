"""Exploring a real level, and plotting 100,000 tiles.

    SWEPT_LEVELS=FOLDER python benchmarks/explore.py

The level is reTux's second (8,000 x 960 pixels), read from FOLDER/retux/levels/retux-02.json. It is
not shipped, and without SWEPT_LEVELS only the plot is measured. Memory needs a POSIX system.
"""

import multiprocessing
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from swept import Hero, World, explore, load_level

TILES = 100_000


def explore_retux(folder: str) -> dict[str, float]:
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
    figures = {"explore retux-02, seconds": time.perf_counter() - start}
    assert not any(item.type == "level_end" for item in missed)
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        figures["explore retux-02, peak MB"] = peak / (1e6 if sys.platform == "darwin" else 1e3)
    return figures


def plot_tiles() -> dict[str, float]:
    """From the world to a finished PNG, with half of the cells filled at random."""
    cells = np.random.default_rng(0).permutation(2 * TILES) < TILES
    world = World(up=(0, -1))
    world.add_tiles(cells.reshape(-1, 500), 16)
    assert World()._repr_png_(), "needs matplotlib"  # Its import is not part of the figure.
    start = time.perf_counter()
    world._repr_png_()
    return {f"plot {TILES:,} tiles, seconds": time.perf_counter() - start}


def measure() -> dict[str, float]:
    """The search runs in a new process, so that the peak memory is its own, with Python's."""
    figures: dict[str, float] = {}
    if folder := os.environ.get("SWEPT_LEVELS"):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            figures |= pool.submit(explore_retux, folder).result()
    return figures | plot_tiles()


def main() -> None:
    for name, figure in measure().items():
        print(f"{name:<32}{figure:8.2f}")


if __name__ == "__main__":
    main()
