"""Tiled's project file, which holds the classes and enums that maps only name."""

import os
import warnings
from pathlib import Path

from swept.levels import _files, _limits
from swept.levels._errors import LevelError
from swept.levels._record import Record

# The classes and enums of a project, by name.
CustomTypes = dict[str, Record]


def find_projects(folder: Path) -> tuple[Path, ...]:
    """The project files in `folder`, or else in the nearest folder above it that has any."""
    for place in (folder, *folder.parents):
        try:
            names = [name for name in os.listdir(place) if name.lower().endswith(".tiled-project")]
        except OSError:
            continue
        if names:
            return tuple(place / name for name in sorted(names))
    return ()


def read_custom_types(paths: tuple[Path, ...], budget: _limits.Budget) -> CustomTypes:
    """The first file to define a name wins. A map is whole without its project, which it never
    names, so a damaged project is a warning.
    """
    types: CustomTypes = {}
    for path in paths:
        try:
            budget.spend(_limits.PARTS)
            root = _files.parse(_files.read(path, budget), budget)
            if not isinstance(root, Record):
                raise LevelError("not a Tiled project")
            types = {entry.text("name"): entry for entry in root.records("propertyTypes")} | types
        except LevelError as error:
            warnings.warn(f"{path}: {error}; its class defaults are not used", stacklevel=1)
    return types
