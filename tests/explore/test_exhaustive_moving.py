"""The search of levels with tracks and locks, against one that merges no two states.

With `--thorough -s` it prints how much the search misses, as the docs report it.
"""

import itertools
from collections import Counter

import numpy as np

from swept import Hero, Level, explore
from tests.explore.moving_graph import MovingGraph
from tests.explore.playing import Game, add_mover, replayed

HERO = Hero(size=(12, 14), run_speed=4, jump_height=20, min_jump_height=20, gravity=2, max_fall=8)
INPUTS = list(itertools.product((-1, 0, 1), (False, True)))
ROWS, COLUMNS = 4, 6
MARKS = [
    (x, y, x + 4, y + 4)
    for x in range(18, 16 * COLUMNS + 16, 8)
    for y in range(18, 16 * ROWS + 16, 8)
]
# The kinds of mover in each level, and its keys.
MIXES = {
    "ferry": (["ferry"], 0),
    "lift": (["lift"], 0),
    "press": (["press"], 1),
    "saw": (["saw"], 1),
    "keys": ([], 3),
    "ferry and lift": (["ferry", "lift"], 0),
    "press and saw": (["press", "saw"], 0),
    "lift and keys": (["lift"], 3),
    "all": (["ferry", "lift", "press", "saw"], 2),
}
# A row is a length, a speed and a wait. The periods divide 24, which bounds the graph.
TIMINGS = [(48, 4, 0), (32, 4, 4), (24, 2, 0), (16, 2, 4), (24, 4, 0), (16, 4, 2), (16, 4, 0)]


def cell_box(row, column):
    return 16 * column, 16 * row, 16 * column + 16, 16 * row + 16


def add_random_mover(world, kind, rng):
    length, speed, wait = TIMINGS[rng.integers(len(TIMINGS))]
    is_vertical = kind in ("lift", "press") or (kind == "saw" and rng.random() < 0.5)
    width, height = {"ferry": (24, 6), "lift": (20, 6), "press": (16, 16), "saw": (8, 8)}[kind]
    way = (0, -length) if is_vertical else (length, 0)
    x = 4 * int(rng.integers(8, (16 * COLUMNS + 16 - width - way[0]) // 4 + 1))
    bottom = 16 * int(rng.integers(3 if kind == "ferry" else ROWS, ROWS + 2))
    one_way = (0, -1) if kind in ("ferry", "lift") and rng.random() < 0.5 else None
    options = {"sensor": kind == "saw", "one_way": one_way, "wait": wait, "phase": rng.integers(48)}
    return add_mover(world, (x, bottom - height, x + width, bottom), way, speed, **options)


def random_level(rng, kinds, key_count):
    """Returns a world, its locks as a Game takes them, its hazards and its exit."""
    cells = np.pad(
        rng.choice([*".#-"], (ROWS, COLUMNS), p=(0.78, 0.17, 0.05)), 1, constant_values="#"
    )
    cells[1:, 1] = "."
    cells[rng.integers(3, ROWS + 2) :, 1] = "#"
    world = Level.from_text(list(map("".join, cells))).world
    free = [cell_box(*cell) for cell in rng.permutation(np.argwhere(cells == ".")).tolist()]
    free = [box for box in free if box[0] > 16]
    locks = [(free.pop(), [world.add_box(free.pop())]) for _ in range(key_count)]
    movers = [add_random_mover(world, kind, rng) for kind in kinds]
    return world, locks, [mover for mover in movers if world.shape(mover).sensor], free.pop()


def compare(rng, kinds, key_count):
    world, locks, hazards, finish = random_level(rng, kinds, key_count)
    reach = explore(
        world,
        HERO,
        (18, 18),
        avoid=[world.shape(hazard) for hazard in hazards],
        exits=[finish],
        locks=[(key, world.shape(door)) for key, (door,) in locks],
    )
    graph = MovingGraph(Game(world, HERO, reach.start, locks, hazards), INPUTS, finish)
    covered, winning = graph.covers(graph.boxes), graph.covers(graph.leading_to(graph.finished))
    within = {mark for mark in MARKS if covered.query(mark)}
    reached = set(MARKS) - set(reach.missed(MARKS))
    assert reached <= within
    for mark in reached:
        assert replayed(world, HERO, reach, mark, locks, hazards).touches(mark)

    doomed = graph.boxes.keys() - graph.leading_to(graph.finished | graph.dying)
    traps = reach.traps([finish])
    ends = (replayed(world, HERO, reach, trap, locks, hazards) for trap in traps)
    # A doomed state may be on its way into a trap, but all that it leads to is doomed too.
    inside = {state for state in doomed if any(is_in(graph.boxes[state], t.box) for t in traps)}
    dead_ends, expected = set(reach.dead_ends(MARKS)), {m for m in reached if not winning.query(m)}
    return {
        "levels": 1,
        "marks": len(within),
        "missed": len(within - reached),
        "with a trap": bool(doomed),
        "with a false trap": any(graph.state_of(game) not in doomed for game in ends),
        "with an overlooked trap": not doomed <= graph.leading_to(inside),
        "dead ends": len(expected),
        "false dead ends": len(dead_ends - expected),
        "overlooked dead ends": len(expected - dead_ends),
    }


def is_in(box, outer):
    return outer[0] <= box[0] and outer[1] <= box[1] and box[2] <= outer[2] and box[3] <= outer[3]


def test_marks_traps_and_dead_ends_are_those_of_an_exhaustive_search(scale):
    total = Counter()
    for name in MIXES if scale > 1 else ("ferry", "saw", "keys"):
        rng, counts = np.random.default_rng(list(name.encode())), Counter()
        for _ in range(min(scale, 12)):
            counts.update(compare(rng, *MIXES[name]))
        print(f"\n{name}:", ", ".join(f"{count:d} {what}" for what, count in counts.items()))
        total.update(counts)
    print("\nin all:", ", ".join(f"{count:d} {what}" for what, count in total.items()))
    assert total["missed"] < 0.02 * total["marks"]
    assert total["with a false trap"] + total["with an overlooked trap"] <= 0.02 * total["levels"]
    assert total["false dead ends"] + total["overlooked dead ends"] < 0.02 * total["marks"]
