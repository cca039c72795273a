"""Timing scenes that change from frame to frame, and running some of a section's measures alone."""

import argparse
import gc
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from timing import Row, Run

# Gives a measure's rows, with its counts of bodies multiplied by a scale.
Measure = Callable[[float], Iterator[Row]]


@dataclass(frozen=True)
class Game:
    """`frame` is the library's work, and is timed. `steer` is the game's own, and is not."""

    frame: Run
    steer: Run = lambda: None

    def play(self, frames: int) -> float:
        """The mean processor time of a frame, as a run is too long never to be interrupted."""
        total = 0.0
        gc.disable()
        try:
            for _ in range(frames):
                self.steer()
                start = time.process_time()
                self.frame()
                total += time.process_time() - start
        finally:
            gc.enable()
        return total / frames

    def after(self, frames: int) -> "Game":
        self.play(frames)
        return self


def race_games(*games: Game, frames: int = 10, rounds: int = 7) -> list[float]:
    """The best mean frame of each steady scene. They take turns, and all play the same frames."""
    times = [[game.after(1).play(frames) for game in games] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def race_from_start(*makers: Callable[[], Game], frames: int, rounds: int = 3) -> list[float]:
    """The same for scenes that run down, which are built anew for each round."""
    times = [[make().play(frames) for make in makers] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def scaled(count: int, scale: float) -> int:
    return max(4, round(count * scale))


def all_rows(measures: dict[str, Measure]) -> Iterator[Row]:
    for measure in measures.values():
        yield from measure(1)


def run_some(measures: dict[str, Measure]) -> None:
    parser = argparse.ArgumentParser(description="Prints the rows of the measures that are named.")
    parser.add_argument("names", nargs="+", choices=measures)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the counts of bodies")
    options = parser.parse_args()
    for name in options.names:
        for row in measures[name](options.scale):
            print(f"| {' | '.join(row.cells())} |", flush=True)
