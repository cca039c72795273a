"""Builds batch arguments from scalar queries, and compares results bit for bit."""

import random

import numpy as np

import swept
from tests.strategies import MAKERS

FIELDS = {
    "segment_plane": ("hit", "t", "t_exit", "normal", "point"),
    "segment_segment": ("hit", "t", "t_exit", "normal", "point"),
    "segment_box": ("hit", "t", "t_exit", "normal", "point"),
    "box_box_sweep": ("hit", "t", "t_exit", "normal", "box", "depth"),
    "ground_step": ("hit", "t", "normal", "position", "index"),
    "slope_move": ("hit", "t", "normal", "position", "index"),
}
SHARED = ("ground", "up", "response", "max_slope", "stick")
HILL = [(0, 3), (2, 3), (4, 5), (4, 7), (7, 6), (9, 2), (12, 2)]


def scalar(name):
    return getattr(swept, name)


def batch(name):
    return getattr(swept, f"{name}_batch")


def seeded_queries(name, count, seed=0):
    rng = random.Random(f"{name} {seed}")
    return [MAKERS[name](rng) for _ in range(count)]


def stacked(queries):
    """The arguments of one batch call that asks all of `queries`, which share their options."""
    return {
        name: value if name in SHARED else np.array([query[name] for query in queries])
        for name, value in queries[0].items()
    }


def plain_arguments(name, count, seed=0):
    """Batch arguments of small whole numbers, which every dtype holds, with hits and misses."""
    rng = np.random.default_rng(seed)

    def pairs(low=0, high=10):
        return rng.integers(low, high, (count, 2)).astype(float)

    def boxes():
        corners = pairs()
        return np.hstack([corners, corners + pairs(0, 5)])

    def body():
        return {"ground": HILL, "size": pairs(0, 3), "anchor": pairs(0, 2)}

    return {
        "segment_plane": lambda: {
            "start": pairs(),
            "end": pairs(),
            "origin": pairs(),
            "normal": pairs(1, 4),
        },
        "segment_segment": lambda: {
            "start": pairs(),
            "end": pairs(),
            "segment": np.hstack([pairs(), pairs()]),
        },
        "segment_box": lambda: {"start": pairs(), "end": pairs(), "box": boxes()},
        "box_box_sweep": lambda: {
            "box": boxes(),
            "delta": pairs(),
            "other": boxes(),
            "other_delta": pairs(0, 3),
        },
        "ground_step": lambda: (
            {"position": pairs(), "delta": pairs(), **body(), "new_size": pairs(0, 3)}
        ),
        "slope_move": lambda: {"position": pairs(), "dx": pairs()[:, 0].copy(), **body()},
    }[name]()


def per_row(arguments):
    """The names of the arguments that broadcast."""
    return [name for name in arguments if name not in SHARED]


def mapped(arguments, change):
    """`arguments` with `change` applied to each array that broadcasts."""
    return arguments | {name: change(arguments[name]) for name in per_row(arguments)}


def query_at(arguments, row):
    """The scalar query for one row of batch arguments."""
    return mapped(arguments, lambda array: array[row].tolist())


def _scalar_as_row(name, query, result):
    if name in ("ground_step", "slope_move"):
        row = {field: getattr(result, field) for field in FIELDS[name]}
        return row | {"index": result.index if result.hit else -1}
    if result is not None:
        return {field: field == "hit" or getattr(result, field) for field in FIELDS[name]}
    miss = {"hit": False, "t": np.inf, "t_exit": np.inf, "normal": (0.0, 0.0)}
    if name != "box_box_sweep":
        return miss | {"point": query["end"]}
    moved = [side + query["delta"][i % 2] for i, side in enumerate(query["box"])]
    return miss | {"box": moved, "depth": 0.0}


def rows_by_scalar_calls(name, queries):
    """The arrays that a batch must hold, made from one scalar call for each row."""
    rows = [_scalar_as_row(name, query, scalar(name)(**query)) for query in queries]
    return {field: np.array([row[field] for row in rows]) for field in FIELDS[name]}


def arrays(name, result):
    """Copies of the arrays of a batch result."""
    return {field: getattr(result, field).copy() for field in FIELDS[name]}


def assert_same_bits(result, wanted, queries=None):
    """Unlike ==, this tells 0.0 from -0.0."""
    for field, expected in wanted.items():
        got = getattr(result, field)
        assert got.shape == expected.shape, field
        assert got.dtype.kind == expected.dtype.kind, field
        different = got != expected
        if got.dtype.kind == "f":
            different |= np.signbit(got) != np.signbit(expected)
        if different.any():
            where = tuple(np.argwhere(different)[0])
            query = queries[where[0]] if queries else ""
            raise AssertionError(f"{field}{where} is {got[where]}, not {expected[where]} {query}")


def each_isa():
    """Switches to each instruction set in turn. For checks too slow to repeat whole for each."""
    before = swept.isa()
    try:
        for name in swept._core._isas():
            swept._core._use_isa(name)
            yield name
    finally:
        swept._core._use_isa(before)


def check_batch_agrees(name, queries):
    wanted, arguments = rows_by_scalar_calls(name, queries), stacked(queries)
    for _ in each_isa():
        assert_same_bits(batch(name)(**arguments), wanted, queries)
