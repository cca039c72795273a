"""Timing calls side by side, and the rows that the benchmarks report."""

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass

Run = Callable[[], object]


def race(*runs: Run, seconds: float = 1.0, rounds: int = 3) -> list[float]:
    """The best time of each. They take turns, so that a slow spell hurts all alike."""
    best = [float("inf")] * len(runs)
    deadline = time.perf_counter() + seconds
    gc.disable()
    try:
        while rounds > 0 or time.perf_counter() < deadline:
            rounds -= 1
            for i, run in enumerate(runs):
                run()  # brings its own data back into the cache
                start = time.perf_counter()
                run()
                best[i] = min(best[i], time.perf_counter() - start)
    finally:
        gc.enable()
    return best


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-9:.3g} ns"


@dataclass(frozen=True)
class Row:
    """Our time for one item, beside a peer's.

    An aim is `faster` (at least this many times the peer's speed) or `within` (at most this many
    times its time).
    """

    what: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    faster: float | None = None
    within: float | None = None
    note: str = ""
    heading = ("Measure", "swept", "Beside", "Result", "Aim")

    def cells(self) -> list[str]:
        if self.theirs is None:
            return [self.what, duration(self.ours), "", self.note, ""]
        speed = self.theirs / self.ours
        slower = self.within is not None or speed < 1
        ratio = f"{1 / speed:.2f} times the time" if slower else f"{speed:.3g} times as fast"
        aim = ""
        if self.faster is not None:
            aim = f"{self.faster:g}: {'met' if speed >= self.faster else '**missed**'}"
        if self.within is not None:
            aim = f"{self.within:g}: {'met' if 1 / speed <= self.within else '**missed**'}"
        return [self.what, duration(self.ours), f"{self.peer}, {duration(self.theirs)}", ratio, aim]
