"""Tiled's .world files, which place maps by a list or by patterns in their file names."""

import math
import os
import posixpath
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from swept.levels import _files, _limits
from swept.levels._errors import LevelError, brief, printable, within
from swept.levels._model import Map, Point, Properties, fold
from swept.levels._record import Record
from swept.levels._rooms import LevelFile
from swept.levels._tiled import ReaderCache, TiledFile
from swept.levels._tilesets import parse_tiled


class _Room(NamedTuple):
    reference: str
    place: Point


class WorldFile(LevelFile):
    """Each room is named after its map's file."""

    is_joined = True

    def __init__(self, root: Record, path: Path, readers: ReaderCache) -> None:
        self._root, self._path, self._readers = root, path, readers
        readers.budget.spend(_limits.PARTS, len(root.items("maps")) + len(root.items("patterns")))
        self._rooms = []
        for number, entry in enumerate(root.records("maps"), start=1):
            with within(f"map {number}"):
                place = entry.number("x", 0), entry.number("y", 0)
                self._rooms.append(_Room(entry.text("fileName").replace("\\", "/"), place))
        if patterns := root.records("patterns"):
            listed = {os.path.normpath(room.reference) for room in self._rooms}
            names = [name for name in _files_beside(path) if name not in listed]
            for room in _matched(patterns, names):
                readers.budget.spend(_limits.PARTS)
                self._rooms.append(room)
        if not self._rooms:
            raise LevelError("it lists no maps, and no file in its folder matches a pattern")
        self.names = _room_names([room.reference for room in self._rooms])

    def read(self, index: int, origin: Point) -> Map:
        reference = self._rooms[index].reference
        with within(f"map {brief(reference)}"):
            path = _files.locate(reference, self._path)
            root = parse_tiled("map", path, self._readers.budget)
            return TiledFile(root, path, self._readers).read(0, origin)

    def places(self, indices: list[int]) -> list[Point]:
        return [self._rooms[index].place for index in indices]

    def properties(self) -> Properties:
        return self._readers.properties_beside(self._path).own(self._root)


def _room_names(references: list[str]) -> list[str]:
    """Each file's stem, or its path if a selector would match another file's stem too."""
    paths = [posixpath.normpath(reference) for reference in references]
    stems = {path: PurePosixPath(path).stem for path in paths}
    uses = Counter(map(fold, stems.values()))
    return [stems[path] if uses[fold(stems[path])] == 1 else path for path in paths]


def _files_beside(path: Path) -> list[str]:
    try:
        return [name for name in _files.listed_files(path.parent) if name != path.name]
    except OSError as error:
        raise LevelError(f"its folder cannot be listed: {error.strerror}") from error


def _matched(patterns: list[Record], names: list[str]) -> Iterator[_Room]:
    """As in Tiled, a pattern may match any part of a name, and the first to match places it."""
    deadline = time.process_time() + _limits.PATTERN_SECONDS.most
    unplaced = dict.fromkeys(names)
    for pattern in patterns:
        text = pattern.text("regexp")
        with within(f"pattern {brief(text)}"):
            _time_left(deadline)
            compiled = _compile(text)
            for name in list(unplaced):
                try:
                    match = compiled.search(name, timeout=_time_left(deadline))
                except (TimeoutError, MemoryError):
                    raise _limits.PATTERN_SECONDS.error() from None
                if match:
                    del unplaced[name]
                    with within(f"file {brief(name)}"):
                        x, y = map(_coordinate, "XY", match.groups(), [pattern] * 2)
                    yield _Room(name, (x, y))


def _time_left(deadline: float) -> float:
    if (left := deadline - time.process_time()) <= 0:
        raise _limits.PATTERN_SECONDS.error()
    return left


def _coordinate(axis: str, captured: str | None, pattern: Record) -> float:
    steps = Record({axis.lower(): captured or 0}).integer(axis.lower())
    if (multiplier := pattern.number(f"multiplier{axis}", 1)) == 0:
        raise LevelError(f"'multiplier{axis}' must not be 0")
    place = steps * multiplier + pattern.number(f"offset{axis}", 0)
    return Record({axis.lower(): place}).number(axis.lower())


def _compile(text: str) -> Any:
    """Uses `regex`, since the standard `re` cannot put a time limit on a match."""
    import regex  # type: ignore[import-untyped, unused-ignore]

    _limits.PATTERN_SIZE.check(len(text))
    _limits.PATTERN_SIZE.check(_unrolled_size(text))
    try:
        compiled = regex.compile(text, cache_pattern=False)
    except (regex.error, ValueError, LookupError, OverflowError, RecursionError) as error:
        raise LevelError(f"not a regular expression: {printable(str(error))}") from None
    if compiled.groups != 2:
        raise LevelError(f"it must capture two numbers, x and y, and captures {compiled.groups}")
    return compiled


def _unrolled_size(text: str) -> int:
    """An upper bound on the compiled size. Compiling unrolls repeats and has no time limit.

    Any group might be repeated inside all the others, and so might any count in braces.
    """
    size = len(text) << text.count("(")
    if re.search(r"\{[\d\s]*[\s#]", text):  # Verbose mode would let a count hide among comments.
        return size << 64
    return size * math.prod(int(count[:12]) or 1 for count in re.findall(r"\{0*(\d+)", text))
