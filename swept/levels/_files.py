"""Finding, reading and parsing a level's files. Nothing else in the package touches the disk."""

import codecs
import json
import os
import re
import stat
from itertools import chain
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from swept.levels import _limits
from swept.levels._errors import LevelError, MissingFileError, brief, printable
from swept.levels._model import fold
from swept.levels._record import Record

_REMOTE = re.compile(r"//|/\?\?/|[A-Za-z][A-Za-z0-9+.-]+://")
_LFS_POINTER = b"version https://git-lfs"
_LONGEST_PATH = 4096


def locate(reference: str, holder: Path) -> Path:
    """The path that `reference`, written in the file `holder`, stands for."""
    reference = reference.replace("\\", "/")
    if _REMOTE.match(reference):
        raise LevelError("only local files are read, not URLs or network shares")
    if len(reference) > _LONGEST_PATH or re.search("[\0\ud800-\udfff]", reference):
        raise LevelError("not a usable file name")
    try:
        os.fsencode(reference)
    except UnicodeError:  # The locale is ASCII or the like, but the editor wrote UTF-8 names.
        reference = os.fsdecode(reference.encode())
    path = holder.parent / reference
    # Tiled resolves ".." as text. From a linked folder, the system resolves it another way.
    spellings = (path, Path(os.path.abspath(path)))
    return next(filter(os.path.lexists, chain(spellings, map(_ignoring_case, spellings))), path)


def _ignoring_case(path: Path) -> Path:
    """The one file that Windows or macOS, which ignore letter case, would take `path` for."""
    found = Path()
    for part in path.parts:
        if not os.path.lexists(found / part):
            try:
                (part,) = (name for name in os.listdir(found) if fold(name) == fold(part))
            except (OSError, ValueError):
                return path
        found /= part
    return found


def listed_files(folder: Path) -> list[str]:
    """The names of its files, in order. Names that start with a dot are left out, as in Tiled,
    because editors and macOS put swap files and metadata under such names.
    """
    with os.scandir(folder) as entries:
        return sorted(e.name for e in entries if not e.name.startswith(".") and e.is_file())


def start_of(data: bytes) -> str:
    """The start of the first line that is not blank, which tells the format."""
    content = data.removeprefix(codecs.BOM_UTF8).lstrip(b" \t\r\n\0\xfe\xff")
    return re.split(r"[\r\n]", content[:400].decode(errors="replace")[:80])[0].rstrip()


def decode(data: bytes) -> str:
    """The text of a CSV or a drawing."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_text(error) from None


def parse(data: bytes, budget: _limits.Budget, list_key: str = "") -> Element | Record:
    """The root of an XML or JSON file. Its content says which it is, never its extension.

    With `list_key`, the root may be a JSON array, which becomes the field of that name.
    """
    start = start_of(data)
    if start.startswith("<"):
        budget.spend(_limits.XML_ELEMENTS, data.count(b"<") - data.count(b"</"))
        return _parse_xml(data.lstrip())
    if start.startswith("{") or (list_key and start.startswith("[")):
        budget.spend(_limits.JSON_CONTAINERS, data.count(b"{") + data.count(b"["))
        root = _parse_json(data)
        return Record({list_key: root} if isinstance(root, list) else root)
    raise LevelError("neither XML nor a JSON object" if start else "the file is empty")


def read(path: Path, budget: _limits.Budget) -> bytes:
    try:
        # Merely opening a device can act on it, so check the type first. Check again once it is
        # open, in case the file was swapped; a pipe put there must not block the open.
        _require_regular(os.stat(path))
        with open(path, "rb", opener=_open_without_waiting) as file:
            status = os.fstat(file.fileno())
            _require_regular(status)
            budget.spend(_limits.FILE_BYTES, status.st_size)
            data = file.read(status.st_size)
    except FileNotFoundError:
        raise MissingFileError(f"no such file: {printable(os.path.abspath(path))}") from None
    except OSError as error:
        raise LevelError(f"cannot be read: {error.strerror}") from error
    if data.startswith(_LFS_POINTER):
        raise LevelError("this is a Git LFS pointer; `git lfs pull` fetches the file itself")
    return data


def _open_without_waiting(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


def _require_regular(status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise LevelError("not a regular file")


def _not_text(error: UnicodeDecodeError) -> LevelError:
    return LevelError(
        f"byte {error.start} is not valid {error.encoding.upper()}; the file is damaged, or needs "
        "saving as UTF-8"
    )


def _parse_xml(data: bytes) -> Element:
    def refuse_declaration(name: str, *_: object) -> None:
        raise LevelError(
            f"XML entities and attribute defaults are not expanded, and {brief(name)} needs that"
        )

    builder = TreeBuilder()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    # An old map's DOCTYPE names a DTD on the web. With no handler for it, expat fetches nothing.
    parser.EntityDeclHandler = refuse_declaration
    parser.AttlistDeclHandler = refuse_declaration
    parser.SkippedEntityHandler = refuse_declaration
    try:
        parser.Parse(data, True)
    except LevelError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:  # The last two are for encodings.
        raise LevelError(
            f"damaged or cut-off XML: {error}; if the file is whole, it needs saving as UTF-8, "
            'with encoding="UTF-8" in its first line'
        ) from None
    return builder.close()


def _parse_json(data: bytes) -> object:
    try:
        return json.loads(data)
    except UnicodeDecodeError as error:
        raise _not_text(error) from None
    except RecursionError:
        raise _limits.NESTING.error() from None
    except ValueError as error:
        raise LevelError(f"damaged or cut-off JSON: {error}") from None
