"""From a path to the reader of its format."""

import re
from collections.abc import Mapping
from pathlib import Path
from xml.etree.ElementTree import Element

from swept.levels import _files, _limits, _text, _tmx
from swept.levels._csv import CsvFile
from swept.levels._errors import LevelError
from swept.levels._ldtk import LdtkFile, is_ldtk
from swept.levels._model import Point
from swept.levels._rooms import LevelFile
from swept.levels._tiled import ReaderCache, TiledFile
from swept.levels._tilesets import describe_kind, file_kind
from swept.levels._worlds import WorldFile

# A number or a separator. A minus sign alone is a drawing's one-way platform.
_START_OF_CSV = re.compile(r'-?[0-9]|[+,;"]')
_ONLY_FOR = {
    "tile_size": "a CSV or a drawing, and this file gives the size of its own tiles",
    "legend": "a drawing in text, and this file is not one",
    "project": "a Tiled map or world, and this file is not one",
}


def open_file(
    path: Path,
    budget: _limits.Budget,
    tile_size: Point | None = None,
    legend: Mapping[str, str] | None = None,
    project: Path | None = None,
) -> LevelFile:
    data = _files.read(path, budget)
    kind = _format_of(data, path, legend)
    if kind == "drawing":
        _refuse(project=project)
        return _text.Drawing(_files.decode(data), path.stem, tile_size, legend, budget)
    _refuse(legend=legend)
    if kind == "csv":
        _refuse(project=project)
        return CsvFile(_files.decode(data), path.stem, tile_size, budget)
    root = _files.parse(data, budget)
    _refuse(tile_size=tile_size)
    if isinstance(root, Element):
        root = _tmx.as_json(root, budget)
    elif is_ldtk(root):
        _refuse(project=project)
        return LdtkFile(root, path, budget)
    tiled_kind = file_kind(root)
    if tiled_kind == "world":
        return WorldFile(root, path, ReaderCache(budget, project))
    if tiled_kind != "map":
        found = describe_kind(tiled_kind)
        raise LevelError(f"expected a Tiled map or an LDtk project, found {found}")
    return TiledFile(root, path, ReaderCache(budget, project))


def _format_of(data: bytes, path: Path, legend: Mapping[str, str] | None) -> str:
    """One of "markup", "csv" and "drawing", by the file's first characters and its extension."""
    start = _files.start_of(data)
    is_in_legend = legend is not None and start[:1] in legend
    if not start or (start[0] in "<{" and not is_in_legend):
        return "markup"
    if path.suffix.lower() in (".csv", ".tsv"):
        return "csv"
    if legend is None and _START_OF_CSV.match(start):
        return "csv"
    unknown = [character for character in start if not _text.has_default_meaning(character)]
    if legend is not None or not unknown:
        return "drawing"
    raise LevelError(
        "neither XML nor a JSON object nor a CSV; if it is a drawing, it needs saving as UTF-8, "
        f"or a meaning for {unknown[0]!r} in legend="
    )


def _refuse(**arguments: object) -> None:
    """An argument that this format would ignore is an error."""
    for name, value in arguments.items():
        if value is not None:
            raise LevelError(f"{name} is for {_ONLY_FOR[name]}")
