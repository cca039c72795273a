"""How much one level may ask for. docs/reference.md lists the same figures.

A small file can describe a huge level (by compression, or by placing a heavy template or tile
many times), so work is counted against the limits before it is done.
"""

from collections import Counter
from typing import NamedTuple

from swept.levels._errors import LevelError


class Limit(NamedTuple):
    most: int
    what: str

    def error(self) -> LevelError:
        return LevelError(f"over the limit of {self.most:,} {self.what}")

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise self.error()


FILE_BYTES = Limit(64 * 2**20, "bytes in a level's files")
XML_ELEMENTS = Limit(2_000_000, "XML elements")
JSON_CONTAINERS = Limit(4_000_000, "JSON arrays and objects")
CSV_LINES = Limit(1_000_000, "lines in a CSV")
PARTS = Limit(10_000, "layers, tilesets and linked files")
NAME_LENGTH = Limit(1_000, "characters in the name of a layer or world")
NESTING = Limit(64, "levels of nesting")
LAYER_CELLS = Limit(4096 * 4096, "cells in one layer")
CELLS = Limit(4 * LAYER_CELLS.most, "cells in all layers")
FILLED_CELLS = Limit(LAYER_CELLS.most, "non-empty cells")
THINGS = Limit(100_000, "objects and different tiles")
PROPERTIES = Limit(1_000_000, "property values")
POINTS = Limit(4_000_000, "points in outlines")
POLYGON_POINTS = Limit(10_000, "points in one polygon")
SHAPES = Limit(4_200_000, "shapes in the world")
PATTERN_SIZE = Limit(100_000, "characters in a world's pattern, once its repeats are written out")
PATTERN_SECONDS = Limit(2, "seconds of processor time to match a world's patterns")

LARGEST_NUMBER = 1e12


class Budget:
    """What one load has used so far."""

    def __init__(self) -> None:
        self._spent: Counter[Limit] = Counter()

    def spend(self, limit: Limit, amount: int = 1) -> None:
        self._spent[limit] += amount
        limit.check(self._spent[limit])
