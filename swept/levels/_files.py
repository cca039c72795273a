"""Finding, reading and parsing a level's files. Nothing else in the package touches the disk."""

import json
import os
import re
import stat
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from swept.levels import _limits
from swept.levels._errors import LevelError, MissingFileError, brief
from swept.levels._model import fold
from swept.levels._record import Record

_REMOTE = re.compile(r"//|/\?\?/|[A-Za-z][A-Za-z0-9+.-]+://")
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)["']""")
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
    return path if os.path.lexists(path) else _in_any_case(path)


def _in_any_case(path: Path) -> Path:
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


def parse(path: Path, budget: _limits.Budget) -> Element | Record:
    """The root of an XML or JSON file. Its content says which it is, never its extension."""
    text = _decode(_read(path, budget)).lstrip("\ufeff \t\r\n")
    if text.startswith("<"):
        budget.spend(_limits.XML_ELEMENTS, text.count("<") - text.count("</"))
        return _parse_xml(text)
    if text.startswith("{"):
        budget.spend(_limits.JSON_CONTAINERS, text.count("{") + text.count("["))
        return _parse_json(text)
    if text.startswith("version https://git-lfs"):
        raise LevelError("this is a Git LFS pointer; `git lfs pull` fetches the file itself")
    raise LevelError("neither XML nor a JSON object" if text else "the file is empty")


def _read(path: Path, budget: _limits.Budget) -> bytes:
    try:
        # Merely opening a device can act on it, so look first. Look again once it is open, in
        # case it was swapped; a pipe put there must not block the open.
        _require_regular(os.stat(path))
        with open(path, "rb", opener=_open_without_waiting) as file:
            status = os.fstat(file.fileno())
            _require_regular(status)
            budget.spend(_limits.FILE_BYTES, status.st_size)
            return file.read(status.st_size)
    except FileNotFoundError:
        raise MissingFileError(f"no such file: {os.path.abspath(path)}") from None
    except OSError as error:
        raise LevelError(f"cannot be read: {error.strerror}") from error


def _open_without_waiting(path: str, flags: int) -> int:
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))


def _require_regular(status: os.stat_result) -> None:
    if not stat.S_ISREG(status.st_mode):
        raise LevelError("not a regular file")


def _decode(data: bytes) -> str:
    """Unicode goes before an XML declaration, which editors leave as it was when they convert."""
    encoding = json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        fault = f"byte {error.start} is not valid {encoding.upper()}"
    if declared := _DECLARED_ENCODING.match(data[:200]):
        try:
            return data.decode(declared[1].decode())
        except (LookupError, ValueError):
            pass
    raise LevelError(f"{fault}; the file is damaged, or needs saving as UTF-8")


def _parse_xml(text: str) -> Element:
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
        parser.Parse(text, True)
    except (expat.ExpatError, UnicodeError) as error:
        raise LevelError(f"damaged or cut-off XML: {error}") from None
    return builder.close()


def _parse_json(text: str) -> Record:
    try:
        return Record(json.loads(text))
    except RecursionError:
        raise _limits.NESTING.error() from None
    except ValueError as error:
        raise LevelError(f"damaged or cut-off JSON: {error}") from None
