"""A grid of cell values from a list, csv or base64, without a Python object per cell."""

import array
import base64
import sys
import zlib
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swept.levels import _limits
from swept.levels._errors import LevelError, brief

Grid = NDArray[np.uint32]

_WHITESPACE = b" \t\r\n"
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
_LARGEST_VALUE = 2**32 - 1
# A grid has a fixed cost too, so a tiny chunk counts as one of Tiled's usual 16 x 16.
_LEAST_CELLS_CHARGED = 256


def reserve(sizes: Iterable[tuple[int, int]], budget: _limits.Budget) -> None:
    """Count one layer's grids, given as (width, height), against the limits before making any."""
    cells = 0
    for width, height in sizes:
        cells += max(width * height, width, height, _LEAST_CELLS_CHARGED)
        _limits.LAYER_CELLS.check(cells)
    budget.spend(_limits.CELLS, cells)


def decode(data: Any, width: int, height: int, encoding: str = "", compression: str = "") -> Grid:
    """The (height, width) grid held in `data`, which must have exactly that many cells."""
    if isinstance(data, list):
        _check_count(len(data), width, height)
        values = _from_list(data)
    elif not isinstance(data, str):
        raise LevelError(f"cells must be a list or text, got {brief(data)}")
    elif encoding == "base64":
        values = _from_base64(data, width, height, compression)
    elif encoding in ("", "csv"):
        values = _from_csv(data, width, height)
    else:
        raise LevelError(f"unknown encoding {brief(encoding)}")
    return values.reshape(height, width)


def are_short_integers(text: str, marks: bytes) -> bool:
    """Whether `text` has only white space, `marks` and numbers of up to ten digits.

    Check this before `np.loadtxt`, whose older versions read "1.5" and overlong numbers as floats.
    """
    pattern = text.encode("ascii", "replace").translate(_DIGITS_TO_ZERO)
    return not pattern.translate(None, b"0" + marks + _WHITESPACE) and b"0" * 11 not in pattern


def _check_count(count: float, width: int, height: int) -> None:
    if count != width * height:
        raise LevelError(
            f"wrong cell count: {width} x {height} needs {width * height}, found {count:.12g}"
        )


def _bad_cell() -> LevelError:
    return LevelError(f"every cell must be a whole number from 0 to {_LARGEST_VALUE}")


def _from_list(values: list[Any]) -> Grid:
    try:  # numpy would take text and nested lists; array refuses them.
        numbers = np.asarray(array.array("d", values))
    except (TypeError, OverflowError):
        raise _bad_cell() from None
    if not ((numbers >= 0) & (numbers <= _LARGEST_VALUE) & (np.floor(numbers) == numbers)).all():
        raise _bad_cell()
    return numbers.astype(np.uint32)


def _from_csv(text: str, width: int, height: int) -> Grid:
    text = text.strip().removesuffix(",")
    _check_count(text.count(",") + 1 if text else 0, width, height)
    if not text:
        return np.zeros(0, np.uint32)
    if not are_short_integers(text, b","):
        raise _bad_cell()
    line = text.replace("\n", " ").replace("\r", " ")
    try:
        values = np.loadtxt([line], dtype=np.int64, delimiter=",", ndmin=1)
    except ValueError:
        raise _bad_cell() from None
    if values.max() > _LARGEST_VALUE:
        raise _bad_cell()
    return values.astype(np.uint32)


def _from_base64(text: str, width: int, height: int, compression: str) -> Grid:
    try:
        data = base64.b64decode(text.encode("ascii").translate(None, _WHITESPACE), validate=True)
    except ValueError as error:
        raise LevelError(f"damaged base64: {error}") from None
    if compression:
        data = _decompress(data, compression, 4 * width * height)
    _check_count(len(data) / 4, width, height)
    return np.frombuffer(data, dtype="<u4").astype(np.uint32, copy=False)


def _decompress(data: bytes, compression: str, expected: int) -> bytes:
    """Stops one byte past what the layer needs, however much more the stream holds."""
    stream: Any
    failure: type[Exception]
    if compression in ("zlib", "gzip"):
        stream, failure = zlib.decompressobj(zlib.MAX_WBITS | 32), zlib.error  # either header
    elif compression == "zstd":
        stream, failure = _zstd()
    else:
        raise LevelError(f"unknown compression {brief(compression)}")
    try:
        result: bytes = stream.decompress(data, expected + 1)
    except failure as error:
        raise LevelError(f"damaged {compression} data: {error}") from None
    if len(result) > expected:
        raise LevelError(
            f"wrong cell count: the {compression} data holds more than the "
            f"{expected // 4} cells that are needed"
        )
    if not stream.eof:
        raise LevelError(f"the {compression} data is cut off")
    return result


def _zstd() -> tuple[Any, type[Exception]]:
    try:
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
    except ImportError as error:
        raise LevelError(f"this Python cannot read zstd ({error}); save with zlib") from None
    return zstd.ZstdDecompressor(), zstd.ZstdError
