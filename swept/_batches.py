"""The results of batch calls, and the numpy helpers that the compiled core calls."""

from __future__ import annotations

from typing import Any, ClassVar, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from swept import _core, _pickles

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Ids = NDArray[np.int64]


class _Column(NamedTuple):
    name: str
    dtype: str
    width: int
    """The size of its last axis, or 0 if it has no axis of its own."""
    per_row: bool
    """False for a list, such as the contacts, whose length varies."""

    def default(self, rows: tuple[int, ...]) -> NDArray[Any]:
        """The column's value in a pickle that was written before the column existed."""
        shape = (*(rows if self.per_row else (0,)), *((self.width,) if self.width else ()))
        return np.full(shape, -1 if self.dtype == "i8" else 0, self.dtype)


# Each result's fields are defined once, in the compiled core.
_COLUMNS = {kind: [_Column(*row) for row in rows] for kind, rows in _core._columns().items()}
_COORDINATES = {2: ("x", "y"), 4: ("xmin", "ymin", "xmax", "ymax")}


def _names(kind: str) -> tuple[str, ...]:
    return tuple(column.name for column in _COLUMNS[kind])


class _Batch:
    """Arrays that share their leading axes. The compiled core sets the fields."""

    __slots__ = ()
    _kind: ClassVar[str]
    _fields: ClassVar[tuple[str, ...]]
    _flag: ClassVar[str] = "hit"

    def to_dict(self) -> dict[str, NDArray[Any]]:
        """Flat copies of the arrays, with an item for each row, as `pandas.DataFrame` takes them.

        A vector becomes `normal_x` and `normal_y`, and a box `box_xmin` to `box_ymax`. Lists of
        varying length, such as `contacts`, are left out.
        """
        flat = {}
        for name, _, width, per_row in _COLUMNS[self._kind]:
            array = getattr(self, name)
            if per_row and width:
                for i, coordinate in enumerate(_COORDINATES[width]):
                    flat[f"{name}_{coordinate}"] = array[..., i].flatten()
            elif per_row:
                flat[name] = array.flatten()
        return flat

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

    def __getstate__(self) -> _pickles.State:
        return _pickles.pack(self._kind, {name: getattr(self, name) for name in self._fields})

    def __setstate__(self, state: object) -> None:
        fields = _pickles.unpack(self._kind, state, self._fields)
        if not all(isinstance(array, np.ndarray) for array in fields.values()):
            raise _pickles.damaged(self._kind)
        for column in _COLUMNS[self._kind]:
            array = fields.get(column.name)
            rows = fields[self._flag].shape
            setattr(self, column.name, column.default(rows) if array is None else array)


class RayHits(_Batch):
    """The fields of `RayHit` as arrays, and `hit`, which says which rows hit.

    In a row that misses, `t` and `t_exit` are infinite and `point` is the end of the segment.
    """

    __module__ = "swept"
    _kind = "RayHits"
    __slots__ = _fields = _names(_kind)
    hit: Flags
    t: Floats
    t_exit: Floats
    normal: Floats
    point: Floats


class SweepHits(_Batch):
    """The fields of `SweepHit` as arrays, and `hit`, which says which rows hit.

    In a row that misses, `t` and `t_exit` are infinite and `box` is at the end of the move.
    """

    __module__ = "swept"
    _kind = "SweepHits"
    __slots__ = _fields = _names(_kind)
    hit: Flags
    t: Floats
    t_exit: Floats
    normal: Floats
    box: Floats
    depth: Floats


class WorldRayHits(RayHits):
    """`RayHits` with the `id` of the shape that each row hit, or -1 for a miss."""

    __module__ = "swept"
    _kind = "WorldRayHits"
    _fields = _names(_kind)
    __slots__ = tuple(name for name in _fields if name not in RayHits._fields)
    id: Ids


class WorldSweepHits(SweepHits):
    """`SweepHits` with the `id` of the shape that each row hit, or -1 for a miss."""

    __module__ = "swept"
    _kind = "WorldSweepHits"
    _fields = _names(_kind)
    __slots__ = tuple(name for name in _fields if name not in SweepHits._fields)
    id: Ids


class Steps(_Batch):
    """The fields of `Step` as arrays. In a row with no hit, `index` is -1."""

    __module__ = "swept"
    _kind = "Steps"
    __slots__ = _fields = _names(_kind)
    position: Floats
    hit: Flags
    t: Floats
    normal: Floats
    index: Ids


class Moves(_Batch):
    """The fields of `Move` as arrays. In a row with no floor, `floor_id` is -1.

    `contacts` and `sensed` are (K, 2) arrays of row and id, and `contact_normals` has the normal of
    each contact. After `move_together`, `carried` is how far platforms and other bodies took each
    row, and `crushed` has the ids of the bodies that were left no room.
    """

    __module__ = "swept"
    _kind = "Moves"
    __slots__ = _fields = _names(_kind)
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
    carried: Floats
    crushed: Ids


def as_array(value: object, name: str) -> NDArray[Any]:
    """A plain array, without losing a mask on the way."""
    if isinstance(value, np.ma.MaskedArray) and np.any(value.mask):
        raise ValueError(f"{name}: has masked entries; fill or drop them first")
    return np.asarray(value)


def as_lists(array: NDArray[Any], name: str, integers: bool) -> object:
    """The items of an array whose dtype the compiled core cannot read in place."""
    if array.dtype.kind == "O":
        return array.tolist()
    if array.dtype.kind == "f" and not integers:
        return array.astype(np.float64).tolist()
    expected = "integers" if integers else "real numbers"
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
