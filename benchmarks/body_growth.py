"""How the time and memory of a frame grow with the number of bodies.

Each time is for a whole frame. `python benchmarks/body_growth.py idle tower` runs only those.
"""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from body_scenes import GRAVITY, WIDTH, BallPit, Bouncing, Crates, Horde
from frames import Game, Measure, all_rows, race_from_start, race_games, run_some, scaled
from timing import Row

import swept

GROUND = 2  # its category
UPDATES = 100  # of one player between readings of the clock, which would add to so short a time
HERO = {"size": (WIDTH, 14), "run_speed": 2, "jump_height": 40, "gravity": GRAVITY}


def open_ground() -> swept.World:
    world = swept.World(up=(0, 1))
    world.add_box((-1e6, -16, 1e6, 0), category=GROUND)
    return world


def player_at_a_crate(idle: int) -> Game:
    world = open_ground()
    world.add_body((WIDTH, 0), (16, 16), pushable=True)
    cells = np.column_stack(np.divmod(np.arange(idle), 100))
    world.add_bodies(cells * (-20, WIDTH) - (1000, 0), (WIDTH, WIDTH), pushable=True)
    player = swept.Hero(**HERO).spawn(world, (0, 0))
    return Game(lambda: [player.update(1) for _ in range(UPDATES)])


def idle(scale: float) -> Iterator[Row]:
    count = scaled(10_000, scale)
    among, alone = race_games(player_at_a_crate(count), player_at_a_crate(0), frames=5)
    what = f"`Player.update` at a crate, among {count:,} idle bodies"
    yield Row(what, among / UPDATES, "ours among none", alone / UPDATES, within=2)


def players_in_pairs(count: int) -> Game:
    """The two of each pair run at each other."""
    world, hero = open_ground(), swept.Hero(**HERO)
    players = [hero.spawn(world, (200 * (i // 2) + 14 * (i % 2), 0)) for i in range(count)]
    return Game(lambda: [player.update(way) for player, way in zip(players, cycle([1, -1]))])


def players_on_one_spot(count: int) -> Game:
    world, hero = open_ground(), swept.Hero(**HERO, mask=GROUND)
    players, ways = [hero.spawn(world, (0, 0)) for _ in range(count)], cycle([1, -1])

    def frame() -> None:
        way = next(ways)
        for player in players:
            player.update(way)

    return Game(frame)


def tower(count: int) -> Game:
    world = open_ground()
    ids = world.add_bodies(np.arange(count)[:, None] * (0, WIDTH), (40, WIDTH))
    walks = np.column_stack([np.random.default_rng(1).uniform(-1, 1, count), [-GRAVITY] * count])
    deltas = cycle([walks, walks * (-1, 1)])
    return Game(lambda: world.move_together(ids, next(deltas), threads=1))


def spawned(count: int) -> Game:
    world = swept.World(up=(0, 0))
    ids = world.add_bodies(np.zeros((count, 2)), (WIDTH, WIDTH))
    return Game(lambda: world.move_together(ids, (0, 0), threads=1))


def tenfold(what: str, make: Callable[[int], Game], count: int, scale: float) -> Iterator[Row]:
    """The mean of the first frames, in which bodies on one point have not yet parted."""
    count = scaled(count, scale)
    many, few = race_from_start(partial(make, 10 * count), partial(make, count), frames=20)
    yield Row(what.format(f"{10 * count:,}"), many, f"ours with {count:,}", few, within=15)


def crates_at_rest(count: int) -> Game:
    scene = Crates(count)
    return scene.ours().after(scene.falling_frames + 10)


# The scenes of bodies.py: what each is, its usual count, and how it is made ready.
LARGE: dict[str, tuple[str, int, Callable[[int], Game]]] = {
    "boxes": ("bouncing boxes", 10_000, lambda count: Bouncing(count, "boxes").ours().after(10)),
    "balls": ("bouncing balls", 10_000, lambda count: Bouncing(count, "balls").ours().after(10)),
    "horde": ("balls that chase a player", 5000, lambda count: Horde(count).ours().after(200)),
    "resting": ("crates at rest", 5000, crates_at_rest),
    "pit": ("piled balls", 100, lambda count: BallPit(count).ours().after(300)),
}


def resident_bytes(field: str) -> int:
    return 1024 * int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def time_and_memory(name: str, count: int) -> tuple[float, int]:
    """A frame's time, and how far the scene raises the peak memory. It needs a new process."""
    make = LARGE[name][2]
    make(4)  # so that what is loaded on first use is not counted
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before = resident_bytes("VmRSS")
    return race_games(make(count), frames=5, rounds=5)[0], resident_bytes("VmHWM") - before


def large(name: str, scale: float) -> Iterator[Row]:
    what, count, _ = LARGE[name]
    count, results = scaled(count, scale), []
    for size in 10 * count, count:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            results.append(process.submit(time_and_memory, name, size).result())
    (many, many_bytes), (few, few_bytes) = results
    what = f"{10 * count:,} {what}, in {many_bytes / 1e6:.2f} MB"
    yield Row(what, many, f"ours with {count:,}, in {few_bytes / 1e6:.2f} MB", few, within=15)


MEASURES: dict[str, Measure] = {
    "idle": idle,
    "pairs": partial(tenfold, "{} players in pairs", players_in_pairs, 100),
    "spot": partial(
        tenfold, "{} players on one spot, masked from each other", players_on_one_spot, 100
    ),
    "tower": partial(tenfold, "A tower of {} bodies that all walk", tower, 100),
    "spawned": partial(tenfold, "{} bodies spawned on one point", spawned, 100),
    **{name: partial(large, name) for name in LARGE},
}
rows = partial(all_rows, MEASURES)

if __name__ == "__main__":
    run_some(MEASURES)
