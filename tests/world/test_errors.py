"""A bad call says what is wrong and where, and leaves the world as it was."""

import random
from math import inf, nan

import numpy as np
import pytest

import swept
from tests.oracle import is_simple
from tests.world.states import BOX, sample_world, state_of

P = (0, 0)
TRIANGLE = [P, (1, 0), (0, 1)]
INVERTED = (1, 0, 0, 1)
NOT_SIMPLE = "points: the polygon crosses or touches itself, or has no area"


def case(error, message, method, *arguments, **options):
    return pytest.param(error, message, method, arguments, options, id=f"{method}: {message}")


BAD_CALLS = [
    case(ValueError, "box: .* inverted.*from_xywh", "add_box", INVERTED),
    case(ValueError, "box: .* length 3", "add_box", (0, 0, 1)),
    case(ValueError, "box: .* at most 1e100", "add_box", (0, 0, 1, 1e101)),
    case(TypeError, "box: .* got str", "add_box", "abcd"),
    case(TypeError, "missing the argument 'box'", "add_box"),
    case(TypeError, "at most 1 positional", "add_box", BOX, 2),
    case(TypeError, "unexpected keyword argument 'solid'", "add_box", BOX, solid=True),
    case(ValueError, "category: must be from 1", "add_box", BOX, category=0),
    case(ValueError, "category: .* got 4294967296", "add_boxes", [BOX], category=2**32),
    case(TypeError, "category: .* got float", "add_segment", BOX, category=1.5),
    case(ValueError, "one_way: must be", "add_box", BOX, one_way=(1, 1)),
    case(ValueError, r"one_way: .* got \(0, 0\)", "add_tiles", [[True]], 1, one_way=P),
    case(TypeError, "one_way: .* got bool", "add_box", BOX, one_way=True),
    case(ValueError, "boxes, row 500: .* inverted", "add_boxes", [BOX] * 500 + [INVERTED] * 2),
    case(ValueError, "boxes, row 1: .* length 3", "add_boxes", [BOX, (0, 0, 1)]),
    case(ValueError, "segment: .* finite", "add_segment", (0, 0, inf, 1)),
    case(ValueError, "segments, row 2: .* finite", "add_segments", [P, (1, 1), (2, nan)]),
    case(ValueError, r"segments: .* shape \(3, 3\)", "add_segments", np.zeros((3, 3))),
    case(ValueError, "segments: .* at least two points", "add_segments", [P]),
    case(ValueError, "points: expected three or more", "add_polygon", [P, (1, 1)]),
    case(ValueError, "points, row 2: .* finite", "add_polygon", [P, (1, 1), (nan, 0)]),
    case(ValueError, NOT_SIMPLE, "add_polygon", [P, P, P]),
    case(ValueError, NOT_SIMPLE, "add_polygon", [P, (1, 1), (2, 2)]),
    case(ValueError, NOT_SIMPLE, "add_polygon", [P, (2, 2), (2, 0), (0, 2)]),
    case(ValueError, NOT_SIMPLE, "add_polygon", [P, (4, 0), (4, 4), (2, 0), (0, 4)]),
    case(TypeError, "grid: expected booleans.*grid != 0", "add_tiles", [[1, 0]], 1),
    case(TypeError, "grid: expected booleans", "add_tiles", ["#."], 1),
    case(ValueError, "grid: expected shape", "add_tiles", [True], 1),
    case(ValueError, "grid: .* equal length", "add_tiles", [[True], [True, False]], 1),
    case(ValueError, "tile_size: must be positive", "add_tiles", [[True]], (1, 0)),
    case(ValueError, "tile_size: .* beyond 1e100", "add_tiles", [[True, True]], 1e100),
    case(ValueError, "origin: .* finite", "add_tiles", [[True]], 1, (nan, 0)),
    case(KeyError, "99", "remove", [0, 1, 99]),
    case(KeyError, "-2", "remove", -2),
    case(KeyError, "-1", "shape", -1),
    case(KeyError, "5", "shape", 5),
    case(TypeError, "id: .* got float", "shape", 1.0),
    case(ValueError, "id: .* got a sequence", "shape", [0]),
    case(TypeError, "mask: .* got float", "ids", mask=1.5),
    case(KeyError, "99", "update", [0, 99], sensor=True),
    case(ValueError, "category: must be from 1", "update", 0, sensor=True, category=0),
    case(TypeError, "category: .* got NoneType", "update", 0, category=None),
    case(ValueError, "one_way: must be", "update", 0, one_way=(1, 1)),
    case(TypeError, "polygons: .* got int", "add_polygons", 3),
    case(ValueError, r"polygons\[0\]: expected three or more", "add_polygons", TRIANGLE),
    case(ValueError, r"polygons\[1\]: the polygon crosses", "add_polygons", [TRIANGLE, [P] * 3]),
    case(ValueError, r"polygons\[0\], row 1: .* finite", "add_polygons", [[P, (nan, 0), P]]),
    case(KeyError, str(2**70), "remove", 2**70),
    case(TypeError, "ids: .* got float", "remove", 1.0),
    case(TypeError, "ids: .* array of bool", "remove", np.array([True, False])),
    case(KeyError, "5", "translate", [0, 5], (1, 0)),
    case(ValueError, "ids: an id is repeated", "translate", [0, 1, 0], [(1, 0)] * 3),
    case(ValueError, "delta: .* each of the 2 ids, got 3", "translate", [0, 1], [(1, 0)] * 3),
    case(ValueError, "delta, row 1: .* finite", "translate", [0, 1], [(1, 0), (nan, 0)]),
    case(ValueError, "ids: shape 2 is not a box", "update_boxes", [0, 2], BOX),
    case(ValueError, "boxes, row 1: .* inverted", "update_boxes", [0, 1], [BOX, INVERTED]),
    case(KeyError, "7", "bounds_of", [0, 7]),
    case(ValueError, "end: .* finite", "raycast", P, (nan, 0)),
    case(ValueError, "mask: must be from", "raycast_all", P, P, mask=2**32),
    case(TypeError, "ignore, row 1: .* got float", "raycast", P, P, ignore=[1, 2.5]),
    case(TypeError, "ignore: .* got str", "query", BOX, ignore="1"),
    case(TypeError, "sensors: ", "raycast", P, P, ignore=[1, 2], sensors="no"),
    case(TypeError, "mask: expected one integer", "raycast", P, P, mask=[1]),
    case(TypeError, "mask, row 1: .* got float", "raycast_batch", P, P, mask=[1, 2.5]),
    case(TypeError, "mask: .* array of float64", "query_batch", BOX, mask=np.ones(2)),
    case(ValueError, "mask, row 1: .* must be from", "sweep_batch", BOX, P, mask=[1, 2**32]),
    case(ValueError, "box and mask do not", "sweep_batch", [BOX] * 2, P, mask=[1, 2, 3]),
    case(ValueError, "start, row 1: .* finite", "raycast_batch", [P, (inf, 0)], P),
    case(ValueError, "box: .* positive width and height", "sweep", (0, 0, 0, 1), P),
    case(ValueError, "box: .* from_xywh", "sweep_all", INVERTED, P),
    case(ValueError, "box, row 1: .* positive width", "sweep_batch", [BOX, (0, 0, 1, 0)], P),
    case(ValueError, "box and delta do not broadcast", "sweep_batch", [BOX] * 2, [P] * 3),
    case(ValueError, "box and ignore do not", "sweep_batch", [BOX] * 2, P, ignore=[1, 2, 3]),
    case(TypeError, "ignore, row 1: .* got float", "sweep_batch", BOX, P, ignore=[1, 2.5]),
    case(ValueError, "threads: must be from 1", "sweep_batch", BOX, P, threads=0),
    case(ValueError, "box: .* length 3", "query", (0, 0, 1)),
    case(ValueError, "box, row 1: .* finite", "query_batch", [BOX, (0, nan, 1, 1)]),
]


@pytest.mark.parametrize(("error", "message", "method", "arguments", "options"), BAD_CALLS)
def test_a_bad_call(error, message, method, arguments, options):
    world = sample_world()
    before = state_of(world)
    with pytest.raises(error, match=message):
        getattr(world, method)(*arguments, **options)
    assert state_of(world) == before
    world.remove(range(5))
    assert len(world) == 0


def test_a_translation_out_of_range_moves_nothing():
    world = swept.World([BOX, (0, 0, 1e100, 1)])
    before = state_of(world)
    with pytest.raises(ValueError, match="delta: would move shape 1 beyond 1e100"):
        world.translate([0, 1], (1e99, 0))
    assert state_of(world) == before


def test_a_removed_id_is_unknown():
    world = sample_world()
    world.remove(1)
    for method in (world.remove, world.bounds_of, lambda id: world.update_boxes(id, BOX)):
        with pytest.raises(KeyError, match="1"):
            method(1)


def test_the_constructor():
    with pytest.raises(ValueError, match=r"boxes, row 1: .* inverted"):
        swept.World([BOX, INVERTED])
    with pytest.raises(TypeError, match=r"segments: expected lines"):
        swept.World([BOX], 5)
    with pytest.raises(ValueError, match="up: must be"):
        swept.World(up=(1, 1))


def test_sweep_pairs():
    with pytest.raises(ValueError, match=r"boxes: expected shape \(N, 4\)"):
        swept.sweep_pairs(BOX, P)
    with pytest.raises(ValueError, match="boxes and deltas do not broadcast"):
        swept.sweep_pairs([BOX] * 2, [P] * 3)
    with pytest.raises(ValueError, match=r"deltas, row 1: .* finite"):
        swept.sweep_pairs([BOX] * 2, [P, (nan, 0)])


def test_a_wrong_out():
    world = sample_world()
    with pytest.raises(TypeError, match=r"out: .*WorldSweepHits.* got SweepHits"):
        world.sweep_batch([BOX], P, out=swept.box_box_sweep_batch([BOX], P, BOX))
    out = world.sweep_batch([BOX], P)
    with pytest.raises(ValueError, match=r"out: .* does not fit"):
        world.sweep_batch([BOX] * 2, P, out=out)
    out.id.flags.writeable = False
    with pytest.raises(ValueError, match="out: "):
        world.sweep_batch([BOX], P, out=out)


def test_a_polygon_is_accepted_exactly_when_it_is_simple(scale):
    rng, accepted, trials = random.Random(1), 0, 400 * scale
    for _ in range(trials):
        size = rng.choice((1, 0.1))
        if rng.randrange(4):
            cells = [(rng.randrange(4), rng.randrange(4)) for _ in range(rng.randint(3, 6))]
        else:  # Enough edges for a tree of their own, and one stray vertex.
            cells = [(0, -1), (14, -1), *((x, rng.randrange(3)) for x in range(14, -1, -1))]
            cells[rng.randrange(17)] = rng.randrange(15), rng.randint(-1, 3)
        points = [(x * size, y * size) for x, y in cells]
        if is_simple(points):
            accepted += swept.World().add_polygon(points) == 0
        else:
            with pytest.raises(ValueError, match=NOT_SIMPLE):
                swept.World().add_polygon(points)
    assert 0.2 < accepted / trials < 0.8
