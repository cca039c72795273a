"""Finds the lowest jump with which each of many levels can be finished, in parallel.

    python check_many.py [MAP ...]

Levels and heroes pickle, so any `concurrent.futures` executor will do. For a Dask cluster, pass
`dask.distributed.Client(...).get_executor()` to `lowest_jumps`.
"""

import dataclasses
import sys
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path

from swept import Hero, Level, explore, load_level

HERO = Hero(size=(12, 14), run_speed=2.5, jump_height=56, gravity=0.4, max_fall=7)
JUMP_HEIGHTS = (32, 48, 64)


def passes(level: Level, hero: Hero) -> bool:
    """Runs in a worker. It returns the verdict alone, since a Reach is megabytes."""
    reach = explore(level, hero, "start")
    return not reach.missed(["coin", "exit"]) and not reach.leaks


def lowest_jumps(levels: dict[str, Level], executor: Executor) -> dict[str, int | None]:
    """For each level, the least of JUMP_HEIGHTS that passes, or None."""
    heroes = {height: dataclasses.replace(HERO, jump_height=height) for height in JUMP_HEIGHTS}
    verdicts = {
        (name, height): executor.submit(passes, level, hero)
        for name, level in levels.items()
        for height, hero in heroes.items()
    }
    return {
        name: min((height for height in heroes if verdicts[name, height].result()), default=None)
        for name in levels
    }


def main(paths: list[str]) -> None:
    levels = {path: load_level(path, solid="Ground", one_way={"up": "Platforms"}) for path in paths}
    with ProcessPoolExecutor() as executor:
        for path, height in lowest_jumps(levels, executor).items():
            print(f"{path}: {'never passes' if height is None else f'needs a jump of {height}'}")


if __name__ == "__main__":
    main(sys.argv[1:] or [str(Path(__file__).with_name("meadow.tmx"))])
