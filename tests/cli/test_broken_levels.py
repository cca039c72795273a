"""Random levels, each broken in several ways: `swept check` agrees with the exhaustive search.

With `--thorough -s` it prints how many levels of each kind were judged.
"""

import itertools
from collections import Counter
from pathlib import Path

import numpy as np

from swept import Hero, Level
from tests.explore.exhaustive import Graph

HERO = Hero(size=(12, 14), run_speed=4, jump_height=20, gravity=2, max_fall=8)
INPUTS = list(itertools.product((-1, 0, 1), (False, True)))
# The map is a CSV, as Tiled exports it. An X is a spike with some of Tiled's flip flags.
VALUES = {".": -1, "#": 0, "-": 1, "x": 2, "S": 3, "E": 4, "c": 5}
FLIPS = [1 << 31, 1 << 30, 1 << 29, 7 << 29, -(1 << 31), -(1 << 30)]
SELECTORS = {"--solid ": "#", "--one-way up=": "-", "--avoid ": "x", "--start ": "S"}
SELECTORS |= {"--exit ": "E", "--goal ": "c"}
HERO_FLAGS = "--size 12 14 --run-speed 4 --jump-height 20 --gravity 2 --max-fall 8"
WIDTH, FLOOR = 6, 3  # The room is this many tiles wide, and its lowest row has this index.


def random_room(rng):
    """A room over solid rock, with the start at one end and the exit at the other."""
    cells = np.full((FLOOR + 5, WIDTH + 2), "#")
    cells[1 : FLOOR + 1, 1:-1] = rng.choice([*".#-x"], (FLOOR, WIDTH), p=(0.76, 0.1, 0.1, 0.04))
    cells[rng.integers(FLOOR - 1, FLOOR + 1), rng.integers(2, WIDTH)] = "c"
    cells[FLOOR, [1, WIDTH]] = rng.permutation(["S", "E"])
    return cells


def free_column(cells, rng):
    return rng.choice([x for x in range(2, WIDTH) if "c" not in cells[:, x]])


def wall_in_the_exit(cells, rng):
    ((y, x),) = np.argwhere(cells == "E")
    around = cells[y - 1 : y + 2, x - 1 : x + 2]
    around[(around != "E") & (around != "c")] = "#"


def dig_a_pit(cells, rng, content="..."):
    cells[FLOOR : FLOOR + 4, free_column(cells, rng)] = [".", *content]


def dig_a_pit_with_a_coin(cells, rng):
    dig_a_pit(cells, rng, "..c")


def dig_a_pit_with_a_coin_over_a_spike(cells, rng):
    dig_a_pit(cells, rng, ".cx")


def bar_the_way_with_mirrored_spikes(cells, rng):
    column = cells[:, free_column(cells, rng)]
    column[column != "#"] = "X"


def dig_a_pit_with_a_mirrored_spike(cells, rng):
    """This one leaves a level sound, if the pit can be jumped."""
    dig_a_pit(cells, rng, "..X")


BREAKS = [
    *(wall_in_the_exit, dig_a_pit, dig_a_pit_with_a_coin, dig_a_pit_with_a_coin_over_a_spike),
    bar_the_way_with_mirrored_spikes,
]


def is_sound(cells):
    """The exit can be reached after each coin, and from anywhere the hero can finish or die."""
    level = Level.from_text(cells.tolist())
    exits, spikes, coins = ([item.box for item in level.find(kind)] for kind in "Exc")
    graph = Graph(level, HERO, level.find("S")[0], INPUTS, exits, spikes)
    winning = graph.leading_to(graph.finished)
    is_never_stuck = graph.leading_to(graph.finished | graph.dying) == graph.boxes.keys()
    return is_never_stuck and all(graph.touching(coin) & winning for coin in coins)


def command(cells, rng, misspelt=None):
    def value(cell):
        return VALUES["x"] + rng.choice(FLIPS) if cell == "X" else VALUES[cell]

    Path("a.csv").write_text("\n".join(",".join(str(value(c)) for c in row) for row in cells))
    present = {"x" if cell == "X" else cell for cell in cells.flat}
    flags = (
        f"""{flag}'{{"{"valeu" if kind == misspelt else "value"}": {VALUES[kind]}}}'"""
        for flag, kind in SELECTORS.items()
        if kind in present or kind == misspelt
    )
    return f"check a.csv --tile-size 16 {HERO_FLAGS} {' '.join(flags)}"


def test_no_broken_level_passes_and_every_sound_one_does(swept, scale):
    rng, counts = np.random.default_rng(4), Counter()

    def is_judged_sound(cells, kind):
        sound = is_sound(cells)
        status, out, err = swept(command(cells, rng))
        assert status == (0 if sound else 1), "\n".join([*map("".join, cells), out, err])
        counts[kind, "sound" if sound else "broken"] += 1
        return sound

    while counts["as made", "sound"] < min(2 * scale, 60):
        cells = random_room(rng)
        if not is_judged_sound(cells, "as made"):
            continue
        for change in [*BREAKS, dig_a_pit_with_a_mirrored_spike]:
            changed = cells.copy()
            change(changed, rng)
            is_judged_sound(changed, change.__name__)
        for kind in SELECTORS.values():
            lenient = " --no-strict" * (kind in "SEc")
            assert swept(command(cells, rng, misspelt=kind) + lenient)[0] == 2
            counts["misspelt", "broken"] += 1
    assert all(counts[change.__name__, "broken"] for change in BREAKS)
    assert counts[dig_a_pit_with_a_mirrored_spike.__name__, "sound"]
    print(*(f"\n{kind}, {verdict}: {count}" for (kind, verdict), count in sorted(counts.items())))
