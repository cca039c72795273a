"""Tiled's project file, which holds the classes and enums that maps only name."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from xml.etree.ElementTree import Element

from swept.levels import _files, _limits, _tmx
from swept.levels._errors import LevelError, brief, within
from swept.levels._record import Record

# The definitions of each name. An object type may share its name with a class or an enum, and is
# then listed first.
CustomTypes = dict[str, list[Record]]
# Surrounds the reading of a file, and decides what becomes of an error in it.
_ErrorPolicy = Callable[[], AbstractContextManager[None]]

# Every key of a project is optional, so other JSON is recognised by its own keys.
_KEYS_OF_LEVELS = ("type", "layers", "maps", "patterns", "jsonVersion")


def find_projects(folder: Path) -> tuple[Path, ...]:
    """The project files in `folder`, or else in the nearest folder above it that has any."""
    for place in (folder, *folder.parents):
        try:
            names = _files.listed_files(place)
        except OSError:
            continue
        if projects := [place / n for n in names if n.lower().endswith(".tiled-project")]:
            return tuple(projects)
    return ()


def read_named_project(path: Path, budget: _limits.Budget) -> CustomTypes:
    """The caller asked for this project, so a fault in it is an error."""
    return _read(path, budget, lambda: within(f"project {os.fspath(path)}"))


def read_found_projects(paths: tuple[Path, ...], budget: _limits.Budget) -> CustomTypes:
    """The first file to define a name wins. A map does not name its project and can be loaded
    without it, so a fault in one is a warning.
    """
    types: CustomTypes = {}
    for path in paths:
        types = _read(path, budget, _warning_for(path)) | types
    return types


def _warning_for(path: Path) -> _ErrorPolicy:
    @contextmanager
    def policy() -> Iterator[None]:
        try:
            with within(str(path)):
                yield
        except LevelError as error:
            warnings.warn(f"{error}; its class defaults are not used", stacklevel=1)

    return policy


def _read(path: Path, budget: _limits.Budget, on_error: _ErrorPolicy) -> CustomTypes:
    types: CustomTypes = {}
    with on_error():
        budget.spend(_limits.PARTS)
        root = _files.parse(_files.read(path, budget), budget)
        if not isinstance(root, Record) or any(key in root for key in _KEYS_OF_LEVELS):
            raise LevelError("not a Tiled project")
        types = {entry.text("name"): [entry] for entry in root.records("propertyTypes")}
        if reference := root.text("objectTypesFile", ""):
            with within(f"object types {brief(reference)}"):
                for entry in _object_types(_files.locate(reference, path), budget):
                    types.setdefault(entry.text("name"), []).insert(0, entry)
    return types


def _object_types(path: Path, budget: _limits.Budget) -> list[Record]:
    """Before Tiled 1.9, the classes of objects and tiles were in a file of their own."""
    budget.spend(_limits.PARTS)
    root = _files.parse(_files.read(path, budget), budget, list_key="objecttypes")
    if isinstance(root, Element):
        root = _tmx.object_types_as_json(root)
    if "objecttypes" not in root:
        raise LevelError("not a Tiled object types file")
    return [
        Record(entry.fields | {"members": entry.items("properties"), "useAs": ["object", "tile"]})
        for entry in root.records("objecttypes")
    ]
