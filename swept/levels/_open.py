"""From a path to the reader of its format."""

from pathlib import Path
from xml.etree.ElementTree import Element

from swept.levels import _files, _limits, _tmx
from swept.levels._csv import CsvFile
from swept.levels._errors import LevelError
from swept.levels._ldtk import LdtkFile, is_ldtk
from swept.levels._model import Point
from swept.levels._rooms import LevelFile
from swept.levels._tiled import Libraries, TiledFile
from swept.levels._tilesets import describe_kind, file_kind
from swept.levels._worlds import WorldFile


def open_file(path: Path, budget: _limits.Budget, tile_size: Point | None = None) -> LevelFile:
    data = _files.read(path, budget)
    if _files.is_csv(data, path):
        return CsvFile(data, path.stem, tile_size, budget)
    root = _files.parse(data, budget)
    if tile_size is not None:
        raise LevelError("tile_size is for a CSV, and this file gives the size of its own tiles")
    if isinstance(root, Element):
        root = _tmx.as_json(root, budget)
    elif is_ldtk(root):
        return LdtkFile(root, path, budget)
    kind = file_kind(root)
    if kind == "world":
        return WorldFile(root, path, Libraries(budget))
    if kind != "map":
        raise LevelError(f"expected a Tiled map or an LDtk project, found {describe_kind(kind)}")
    return TiledFile(root, path, Libraries(budget))
