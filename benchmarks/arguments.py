"""What a call costs besides its geometry: other libraries' arguments, one row, and the import."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from timeit import Timer

import numpy as np
import pygame
from timing import Row, Run, race

import swept

BOX, DELTA, OTHER = (0.5, 5.5, 4.5, 9.5), (32.5, 0.5), (12.5, 0.5, 20.5, 7.5)
DTYPES = "float64", "float32", "int64"
CALLS = 500


def repeated(statement: str, **names: object) -> Run:
    """The names are local to the loop, as they would be in a function."""
    setup = f"{', '.join(names)} = values"
    return partial(Timer(statement, setup, globals={"values": names.values()}).timeit, CALLS)


def sweep(box: object, delta: object, other: object, call: object = swept.box_box_sweep) -> Run:
    return repeated("call(box, delta, other)", call=call, box=box, delta=delta, other=other)


def scalar_calls() -> Iterator[Row]:
    def of_pygame(kind: type) -> Run:
        return sweep(kind(swept.to_xywh(BOX)), pygame.Vector2(DELTA), kind(swept.to_xywh(OTHER)))

    def of_numpy(dtype: str) -> Run:
        return sweep(*(np.array(row).astype(dtype) for row in (BOX, DELTA, OTHER)))

    rare = *"?bBhHiILeg", ">f8", ">i4"
    collide = repeated("a.colliderect(b)", a=pygame.Rect(12, 0, 8, 7), b=pygame.Rect(10, 5, 4, 4))
    runs = collide, of_pygame(pygame.Rect), of_pygame(pygame.FRect), *map(of_numpy, DTYPES)
    times = [seconds / CALLS for seconds in race(*runs, *map(of_numpy, rare), seconds=2)]
    theirs, *ours = times[: len(runs)]
    aims = {"`Rect` and `Vector2`": 4, "`FRect` and `Vector2`": 4}
    aims |= {f"rows of {dtype}": 8 for dtype in (*DTYPES, "the slowest real dtype")}
    for (given, aim), seconds in zip(aims.items(), [*ours, max(times[3:])], strict=True):
        yield Row(f"`box_box_sweep`, {given}", seconds, "`Rect.colliderect`", theirs, within=aim)


def one_row() -> Iterator[Row]:
    box, delta, other = (np.array([row]) for row in (BOX, DELTA, OTHER))
    names = {"call": swept.box_box_sweep_batch, "box": box, "delta": delta, "other": other}
    runs = (
        repeated("add(box, other)", add=np.add, box=box, other=other),
        sweep(**names),
        repeated("call(box, delta, other, out=out)", **names, out=names["call"](box, delta, other)),
    )
    add, fresh, reused = (seconds / CALLS for seconds in race(*runs))
    yield Row("`box_box_sweep_batch`, one row, new arrays", fresh, "`numpy.add`", add, within=7)
    yield Row("`box_box_sweep_batch`, one row", reused, "`numpy.add`", add, within=3.5)


def import_time(module: str) -> float:
    """In a new interpreter, without `site`, which may already have loaded what the module needs."""
    folders = [str(Path(file).parents[1]) for file in (swept._core.__file__, np.__file__)]
    code = (
        f"import os, sys, time; sys.path[:0] = {folders}; start = time.perf_counter();"
        f"import {module}; print(time.perf_counter() - start)"
    )
    return float(subprocess.check_output([sys.executable, "-I", "-S", "-c", code]))


def rows() -> Iterator[Row]:
    yield from scalar_calls()
    yield from one_row()
    turns = [(import_time("swept"), import_time("numpy")) for _ in range(7)]
    ours, theirs = map(min, zip(*turns, strict=True))
    yield Row("`import swept`", ours, "`import numpy`", theirs, faster=25)
