"""From a path to one level in the model, whatever the format."""

import operator
from pathlib import Path
from typing import SupportsIndex
from xml.etree.ElementTree import Element

from swept.levels import _files, _limits, _tmx
from swept.levels._errors import LevelError, brief
from swept.levels._ldtk import LdtkFile, is_ldtk
from swept.levels._model import fold
from swept.levels._tiled import TiledFile
from swept.levels._tilesets import describe_kind, file_kind

_MOST_NAMES_SHOWN = 200


def open_file(path: Path, budget: _limits.Budget) -> TiledFile | LdtkFile:
    root = _files.parse(path, budget)
    if isinstance(root, Element):
        root = _tmx.as_json(root, budget)
    elif is_ldtk(root):
        return LdtkFile(root, path, budget)
    kind = file_kind(root)
    if kind != "map":
        advice = "; load its maps one by one" if kind == "world" else ""
        raise LevelError(
            f"expected a Tiled map or an LDtk project, found {describe_kind(kind)}{advice}"
        )
    return TiledFile(root, path, budget)


def pick_level(names: list[str], level: str | SupportsIndex | None) -> int:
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
        raise TypeError(f"level must be a name or an index, got {level!r}")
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
