"""A file as a list of levels: picking one of them, or joining several as rooms."""

import abc
import operator
from collections.abc import Sequence
from typing import SupportsIndex

import numpy as np

from swept.levels._errors import LevelError, brief
from swept.levels._model import ORIGIN, Map, Point, Properties, fold, union

_MOST_NAMES_SHOWN = 200


class LevelFile(abc.ABC):
    """What each format provides. A file that `is_joined` is one level, with `names` for rooms."""

    names: list[str]
    is_joined = False

    @abc.abstractmethod
    def read(self, index: int, origin: Point) -> Map:
        """One level, with its top-left corner at `origin`."""

    def places(self, indices: list[int]) -> list[Point]:
        """Where those levels stand in their world."""
        return [ORIGIN] * len(indices)

    def properties(self) -> Properties:
        """Those of the world as a whole."""
        return {}


def read_levels(file: LevelFile, level: object, name: str) -> Map:
    """What `load_level`'s `level` asks for. `name` is given to rooms that are joined."""
    if isinstance(level, Sequence) and not isinstance(level, str | bytes):
        if not level:
            raise LevelError(f"level={level!r} names no level")
        indices = list(dict.fromkeys(pick_level(file.names, member) for member in level))
    elif not file.is_joined:
        return file.read(pick_level(file.names, level), ORIGIN)
    else:
        indices = list(range(len(file.names))) if level is None else [pick_level(file.names, level)]
    rooms = list(map(file.read, indices, file.places(indices)))
    layers = [
        layer._replace(room=file.names[index])
        for index, room in zip(indices, rooms, strict=True)
        for layer in room.layers
    ]
    return Map(name, union(np.array([room.bounds for room in rooms])), layers, file.properties())


def pick_level(names: list[str], level: object) -> int:
    """The index of the one level that the caller means."""
    if level is None:
        found = list(range(len(names)))
    elif isinstance(level, str):
        found = [i for i, name in enumerate(names) if name == level]
        found = found or [i for i, name in enumerate(names) if fold(name) == fold(level)]
    elif isinstance(level, SupportsIndex) and not isinstance(level, bool):
        index = operator.index(level)
        found = [index % len(names)] if -len(names) <= index < len(names) else []
    else:
        raise TypeError(f"level must be a name or an index, or a list of these, got {level!r}")
    if len(found) == 1:
        return found[0]
    if not names:
        raise LevelError("the project has no levels")
    if level is None:
        problem = f"it has {len(names)} levels"
    else:
        problem = f"level={level!r} names {'several levels' if found else 'no level'}"
    shown = ", ".join(brief(name) for name in names[:_MOST_NAMES_SHOWN])
    more = ", ..." if len(names) > _MOST_NAMES_SHOWN else ""
    raise LevelError(f"{problem}; pass level= an index or one of {shown}{more}")
