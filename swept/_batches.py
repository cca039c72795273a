"""The results of batch calls, and the few things that the C asks of numpy."""

from __future__ import annotations

from typing import Any, ClassVar, NoReturn

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Ids = NDArray[np.int64]

_PICKLE_VERSION = 1


class _Batch:
    """Arrays that share their leading axes. The C sets the fields."""

    __slots__ = ()
    _fields: ClassVar[tuple[str, ...]]
    _flag: ClassVar[str] = "hit"

    def __len__(self) -> int:
        flags: Flags = getattr(self, self._flag)
        return len(flags) if flags.ndim else 1

    def __bool__(self) -> NoReturn:
        raise ValueError(
            f"the truth value of {type(self).__name__} is ambiguous: use .{self._flag}.any()"
        )

    def __repr__(self) -> str:
        flags: Flags = getattr(self, self._flag)
        rows = " x ".join(map(str, flags.shape)) or "1"
        lines = [f"<{type(self).__name__}: {rows} rows, {np.count_nonzero(flags)} {self._flag}"]
        for name in self._fields:
            label = f"  {name}="
            values = np.array2string(
                getattr(self, name), threshold=24, edgeitems=2, separator=", ", prefix=label
            )
            lines.append(label + values)
        return "\n".join(lines) + ">"

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return _PICKLE_VERSION, {name: getattr(self, name) for name in self._fields}

    def __setstate__(self, state: object) -> None:
        kind = type(self).__name__
        match state:
            case (version, _) if version != _PICKLE_VERSION:
                raise ValueError(
                    f"this pickle of {kind} has format version {version!r}, and this release "
                    f"reads version {_PICKLE_VERSION}: it is damaged, or needs a newer swept"
                )
            case (_, dict(fields)) if all(
                isinstance(fields.get(name), np.ndarray) for name in self._fields
            ):
                for name in self._fields:
                    setattr(self, name, fields[name])
            case _:
                raise ValueError(f"this pickle of {kind} is damaged")


class RayHits(_Batch):
    """RayHit's fields as arrays. A miss has infinite times, and its end as its point."""

    __module__ = "swept"
    __slots__ = ("hit", "normal", "point", "t", "t_exit")
    _fields: ClassVar[tuple[str, ...]] = ("hit", "t", "t_exit", "normal", "point")
    hit: Flags
    t: Floats
    t_exit: Floats
    normal: Floats
    point: Floats


class SweepHits(_Batch):
    """SweepHit's fields as arrays. A miss has infinite times, and its end as its box."""

    __module__ = "swept"
    __slots__ = ("box", "depth", "hit", "normal", "t", "t_exit")
    _fields: ClassVar[tuple[str, ...]] = ("hit", "t", "t_exit", "normal", "box", "depth")
    hit: Flags
    t: Floats
    t_exit: Floats
    normal: Floats
    box: Floats
    depth: Floats


class WorldRayHits(RayHits):
    """RayHits with the id of each shape hit, or -1."""

    __module__ = "swept"
    __slots__ = ("id",)
    _fields = (*RayHits._fields, "id")
    id: Ids


class WorldSweepHits(SweepHits):
    """SweepHits with the id of each shape hit, or -1."""

    __module__ = "swept"
    __slots__ = ("id",)
    _fields = (*SweepHits._fields, "id")
    id: Ids


class Steps(_Batch):
    """Step's fields as arrays. Without a hit, index is -1."""

    __module__ = "swept"
    __slots__ = _fields = ("position", "hit", "t", "normal", "index")
    position: Floats
    hit: Flags
    t: Floats
    normal: Floats
    index: Ids


class Moves(_Batch):
    """Move's fields as arrays. contacts and sensed are (K, 2) arrays of row and id."""

    __module__ = "swept"
    __slots__ = _fields = (
        "position",
        "next_delta",
        "on_floor",
        "on_wall",
        "on_ceiling",
        "stuck",
        "floor_normal",
        "floor_id",
        "contacts",
        "contact_normals",
        "sensed",
    )
    _flag = "on_floor"
    position: Floats
    next_delta: Floats
    on_floor: Flags
    on_wall: Flags
    on_ceiling: Flags
    stuck: Flags
    floor_normal: Floats
    floor_id: Ids
    contacts: Ids
    contact_normals: Floats
    sensed: Ids


def as_array(value: object, name: str) -> NDArray[Any]:
    """A plain array, without losing a mask on the way."""
    if isinstance(value, np.ma.MaskedArray) and np.any(value.mask):
        raise ValueError(f"{name}: has masked entries; fill or drop them first")
    return np.asarray(value)


def as_lists(array: NDArray[Any], name: str, integers: bool) -> object:
    """The items of an array whose dtype the C cannot read where it lies."""
    if array.dtype.kind == "O":
        return array.tolist()
    if array.dtype.kind == "f" and not integers:
        return array.astype(np.float64).tolist()
    expected = "integer ids" if integers else "real numbers"
    raise TypeError(f"{name}: expected {expected}, got an array of {array.dtype}")


def as_grid(grid: object) -> Flags:
    """A tile grid, in C order."""
    try:
        cells = as_array(grid, "grid")
    except ValueError as error:
        raise ValueError(f"grid: expected rows of equal length ({error})") from None
    if cells.dtype != np.bool_ and cells.size:
        raise TypeError(
            f"grid: expected booleans, got {cells.dtype}. Maps mark an empty cell as 0, -1 or "
            "'.', so say which are solid, as in grid != 0"
        )
    if cells.ndim != 2:
        raise ValueError(f"grid: expected shape (rows, columns), got {cells.shape}")
    return np.ascontiguousarray(cells, np.bool_)


def shape_tables(shapes: bytes, points: bytes) -> tuple[Floats, Floats]:
    """A World's pickled tables as arrays, for World._shapes."""
    return np.frombuffer(shapes, "<f8").reshape(-1, 10), np.frombuffer(points, "<f8").reshape(-1, 2)
