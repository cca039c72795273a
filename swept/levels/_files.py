"""Finding, reading and parsing a level's files. Nothing else in the package touches the disk."""

import json
import os
import re
import stat
from contextlib import suppress
from itertools import chain
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from swept.levels import _limits
from swept.levels._errors import LevelError, MissingFileError, brief
from swept.levels._model import fold
from swept.levels._record import Record

_REMOTE = re.compile(r"//|/\?\?/|[A-Za-z][A-Za-z0-9+.-]+://")
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)["']""")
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
    return next(filter(os.path.lexists, chain(spellings, map(_in_any_case, spellings))), path)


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


def files_beside(path: Path) -> list[str]:
    """The names of the other files in its folder, in order."""
    try:
        with os.scandir(path.parent) as entries:
            return sorted(e.name for e in entries if e.name != path.name and e.is_file())
    except OSError as error:
        raise LevelError(f"its folder cannot be listed: {error.strerror}") from error


def is_csv(data: bytes, path: Path) -> bool:
    """It starts with a cell or a separator, or else has that extension and no other format."""
    start = _start_of(data)
    if not start or start.startswith((b"<", b"{", _LFS_POINTER)):
        return False
    return start[:1] in b'0123456789+-,;"' or path.suffix.lower() in (".csv", ".tsv")


def parse(data: bytes, budget: _limits.Budget) -> Element | Record:
    """The root of an XML or JSON file. Its content says which it is, never its extension."""
    start = _start_of(data)
    if start.startswith(b"<"):
        text = _xml_text(data).lstrip("\ufeff \t\r\n")
        budget.spend(_limits.XML_ELEMENTS, text.count("<") - text.count("</"))
        return _parse_xml(text)
    if start.startswith(b"{"):
        budget.spend(_limits.JSON_CONTAINERS, data.count(b"{") + data.count(b"["))
        return _parse_json(data)
    if start.startswith(_LFS_POINTER):
        raise LevelError("this is a Git LFS pointer; `git lfs pull` fetches the file itself")
    raise LevelError("neither XML nor a JSON object nor a CSV" if start else "the file is empty")


def not_text(error: UnicodeDecodeError) -> LevelError:
    return LevelError(
        f"byte {error.start} is not valid {error.encoding.upper()}; the file is damaged, or needs "
        "saving as UTF-8"
    )


def _start_of(data: bytes) -> bytes:
    """What follows any white space and byte-order mark. Its first byte tells the format."""
    return data.lstrip(b" \t\r\n\0\xef\xbb\xbf\xfe\xff")[: len(_LFS_POINTER)]


def read(path: Path, budget: _limits.Budget) -> bytes:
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


def _xml_text(data: bytes) -> str:
    """Given bytes, expat refuses UTF-32, encodings such as Shift JIS, and a file whose editor
    converted it to Unicode and left its declaration as it was. Such maps must keep opening.
    """
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        if declared := _DECLARED_ENCODING.match(data[:200]):
            with suppress(LookupError, ValueError):
                return data.decode(declared[1].decode())
        raise not_text(error) from None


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


def _parse_json(data: bytes) -> Record:
    try:
        return Record(json.loads(data))
    except UnicodeDecodeError as error:
        raise not_text(error) from None
    except RecursionError:
        raise _limits.NESTING.error() from None
    except ValueError as error:
        raise LevelError(f"damaged or cut-off JSON: {error}") from None
