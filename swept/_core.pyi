from collections.abc import Iterable, Iterator, Sequence
from typing import (
    Any,
    Literal,
    Protocol,
    Self,
    SupportsFloat,
    SupportsIndex,
    TypeAlias,
    TypeVar,
    final,
    overload,
)

import numpy as np
from numpy.typing import NDArray

from swept._batches import Moves, RayHits, Steps, SweepHits, WorldRayHits, WorldSweepHits

_Item_co = TypeVar("_Item_co", covariant=True)

# Wider than Sequence, which numpy arrays and pygame's vectors are not.
class _Row(Protocol[_Item_co]):
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> _Item_co: ...

class _Sides(Protocol):
    @property
    def left(self) -> SupportsFloat: ...
    @property
    def right(self) -> SupportsFloat: ...
    @property
    def top(self) -> SupportsFloat: ...
    @property
    def bottom(self) -> SupportsFloat: ...

class _Sprite(Protocol):
    @property
    def rect(self) -> _Sides | None: ...

class _HasArray(Protocol):
    def __array__(self) -> NDArray[Any]: ...

# What a scalar call takes.
_Real: TypeAlias = SupportsFloat
_Flag: TypeAlias = bool | np.bool_
_Vector: TypeAlias = _Row[_Real]
_Rect: TypeAlias = _Sides | _Sprite
_Box: TypeAlias = _Row[_Real] | _Rect
_Segment: TypeAlias = _Row[_Real] | _Row[_Vector]

# What a batch takes: the same, under any number of leading axes.
_Reals: TypeAlias = _Real | _HasArray | _Row[_Reals] | Iterator[_Reals]
_Vectors: TypeAlias = _Vector | _HasArray | _Row[_Vectors] | Iterator[_Vectors]
_Boxes: TypeAlias = _Box | _HasArray | _Row[_Boxes] | Iterator[_Boxes] | Iterable[_Rect]
_Ids: TypeAlias = SupportsIndex | _HasArray | Iterable[_Ids]
_Masks: TypeAlias = SupportsIndex | _HasArray | _Row[_Masks] | Iterator[_Masks]
_Flags: TypeAlias = _Flag | _HasArray | _Row[_Flags] | Iterator[_Flags]
_Responses: TypeAlias = (
    Literal["slide", "stop", "bounce"]
    | _HasArray
    | _Row[str | _Responses]
    | Iterator[str | _Responses]
)
_TogetherResponses: TypeAlias = Literal["crowd"] | _Responses
_Lines: TypeAlias = _Vectors

# For calls that take one row or many. An array, which may be either, gives Any.
_PlainVector: TypeAlias = Sequence[float]
_ManyVectors: TypeAlias = Sequence[_Vector]

_Pair: TypeAlias = tuple[float, float]
_Quad: TypeAlias = tuple[float, float, float, float]
_FloatArray: TypeAlias = NDArray[np.float64]
_IdArray: TypeAlias = NDArray[np.int64]
_Isa: TypeAlias = Literal["scalar", "sse2", "avx2", "avx512", "neon"]

@final
class RayHit:
    @property
    def t(self) -> float: ...
    @property
    def t_exit(self) -> float: ...
    @property
    def normal(self) -> _Pair: ...
    @property
    def point(self) -> _Pair: ...
    @property
    def id(self) -> int | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class SweepHit:
    @property
    def t(self) -> float: ...
    @property
    def t_exit(self) -> float: ...
    @property
    def normal(self) -> _Pair: ...
    @property
    def box(self) -> _Quad: ...
    @property
    def depth(self) -> float: ...
    @property
    def id(self) -> int | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Step:
    @property
    def position(self) -> _Pair: ...
    @property
    def hit(self) -> bool: ...
    @property
    def t(self) -> float: ...
    @property
    def normal(self) -> _Pair: ...
    @property
    def index(self) -> int | None: ...
    def __bool__(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Move:
    @property
    def position(self) -> _Pair: ...
    @property
    def next_delta(self) -> _Pair: ...
    @property
    def on_floor(self) -> bool: ...
    @property
    def on_wall(self) -> bool: ...
    @property
    def on_ceiling(self) -> bool: ...
    @property
    def stuck(self) -> bool: ...
    @property
    def floor_normal(self) -> _Pair: ...
    @property
    def floor_id(self) -> int | None: ...
    @property
    def contacts(self) -> tuple[tuple[int, _Pair], ...]: ...
    @property
    def sensed(self) -> tuple[int, ...]: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Shape:
    @property
    def id(self) -> int: ...
    @property
    def kind(self) -> Literal["box", "segment", "polygon", "circle"]: ...
    @property
    def points(self) -> tuple[_Pair, ...]: ...
    @property
    def radius(self) -> float: ...
    @property
    def category(self) -> int: ...
    @property
    def one_way(self) -> _Pair | None: ...
    @property
    def sensor(self) -> bool: ...
    @property
    def is_body(self) -> bool: ...
    @property
    def mask(self) -> int | None: ...
    @property
    def pushable(self) -> bool | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Ground:
    def __new__(cls, ground: _Lines | Ground) -> Self: ...
    def __len__(self) -> int: ...
    def _rows(self) -> list[tuple[float, ...]]: ...

@final
class World:
    def __new__(
        cls,
        boxes: _Boxes | None = None,
        segments: _Lines | None = None,
        *,
        up: _Vector | None = None,
    ) -> Self: ...
    @property
    def bounds(self) -> _Quad | None: ...
    @property
    def up(self) -> _Pair | None: ...
    def __len__(self) -> int: ...
    def __contains__(self, id: object, /) -> bool: ...
    def copy(self) -> World: ...
    def __copy__(self) -> World: ...
    def __deepcopy__(self, memo: object, /) -> World: ...

    # Shapes
    def add_box(
        self,
        box: _Box,
        *,
        radius: _Real = 0,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: object = None,
    ) -> int: ...
    def add_boxes(
        self,
        boxes: _Boxes,
        *,
        radius: _Reals = 0,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: Iterable[object] | None = None,
    ) -> _IdArray: ...
    def add_segment(
        self,
        segment: _Segment,
        *,
        radius: _Real = 0,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: object = None,
    ) -> int: ...
    def add_segments(
        self,
        segments: _Lines,
        *,
        radius: _Reals = 0,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: Iterable[object] | None = None,
    ) -> _IdArray: ...
    def add_polygon(
        self,
        points: _Vectors,
        *,
        radius: _Real = 0,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: object = None,
    ) -> int: ...
    def add_polygons(
        self,
        polygons: Iterable[_Vectors],
        *,
        radius: _Reals = 0,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: Iterable[object] | None = None,
    ) -> _IdArray: ...
    def add_circle(
        self,
        center: _Vector,
        radius: _Real,
        *,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: object = None,
    ) -> int: ...
    def add_circles(
        self,
        centers: _Vectors,
        radius: _Reals,
        *,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: Iterable[object] | None = None,
    ) -> _IdArray: ...
    def add_tiles(
        self,
        grid: _HasArray | _Row[_HasArray | _Row[_Flag]],
        tile_size: _Real | _Vector,
        origin: _Vector = (0, 0),
        *,
        radius: _Real = 0,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: Iterable[object] | None = None,
    ) -> _IdArray: ...
    def add_body(
        self,
        position: _Vector,
        size: _Vector,
        *,
        radius: _Real = 0,
        category: SupportsIndex = 1,
        mask: SupportsIndex = 0xFFFFFFFF,
        pushable: _Flag = False,
        data: object = None,
    ) -> int: ...
    def add_bodies(
        self,
        positions: _Vectors,
        size: _Vectors,
        *,
        radius: _Reals = 0,
        category: SupportsIndex = 1,
        mask: SupportsIndex = 0xFFFFFFFF,
        pushable: _Flag = False,
        data: Iterable[object] | None = None,
    ) -> _IdArray: ...
    def translate(self, ids: _Ids, delta: _Vectors) -> None: ...
    def rotate(self, ids: _Ids, degrees: _Reals, pivot: _Vectors) -> None: ...
    def update_boxes(self, ids: _Ids, boxes: _Boxes) -> None: ...
    def update(
        self,
        ids: _Ids,
        *,
        category: SupportsIndex = ...,
        one_way: _Vector | None = ...,
        sensor: _Flag = ...,
        position: _Vectors = ...,
        size: _Vectors = ...,
        mask: SupportsIndex = ...,
        pushable: _Flag = ...,
        data: object = ...,
    ) -> None: ...
    def restore(self, saved: World) -> None: ...
    def remove(self, ids: _Ids) -> None: ...
    def ids(self, *, mask: SupportsIndex = 0xFFFFFFFF) -> _IdArray: ...
    def shape(self, id: SupportsIndex) -> Shape: ...
    @overload
    def bounds_of(self, ids: int | np.integer[Any]) -> _Quad: ...
    @overload
    def bounds_of(self, ids: Iterable[_Ids]) -> _FloatArray: ...
    @overload
    def position_of(self, ids: int | np.integer[Any]) -> tuple[float, float]: ...
    @overload
    def position_of(self, ids: Iterable[_Ids]) -> _FloatArray: ...
    @overload
    def data_of(self, ids: int | np.integer[Any]) -> Any: ...
    @overload
    def data_of(self, ids: Iterable[_Ids]) -> list[Any]: ...

    # Queries
    def raycast(
        self,
        start: _Vector,
        end: _Vector,
        *,
        mask: SupportsIndex = 0xFFFFFFFF,
        ignore: _Ids | None = None,
        sensors: _Flag = False,
    ) -> RayHit | None: ...
    def raycast_all(
        self,
        start: _Vector,
        end: _Vector,
        *,
        mask: SupportsIndex = 0xFFFFFFFF,
        ignore: _Ids | None = None,
        sensors: _Flag = False,
    ) -> list[RayHit]: ...
    def raycast_batch(
        self,
        start: _Vectors,
        end: _Vectors,
        *,
        mask: _Masks = 0xFFFFFFFF,
        ignore: _Ids | None = None,
        sensors: _Flag = False,
        out: WorldRayHits | None = None,
        threads: SupportsIndex | None = None,
    ) -> WorldRayHits: ...
    def sweep(
        self,
        box: _Box,
        delta: _Vector,
        *,
        radius: _Real = 0,
        hull: _Vectors | None = None,
        mask: SupportsIndex = 0xFFFFFFFF,
        ignore: _Ids | None = None,
        sensors: _Flag = False,
    ) -> SweepHit | None: ...
    def sweep_all(
        self,
        box: _Box,
        delta: _Vector,
        *,
        radius: _Real = 0,
        hull: _Vectors | None = None,
        mask: SupportsIndex = 0xFFFFFFFF,
        ignore: _Ids | None = None,
        sensors: _Flag = False,
    ) -> list[SweepHit]: ...
    def sweep_batch(
        self,
        box: _Boxes,
        delta: _Vectors,
        *,
        radius: _Reals = 0,
        hull: _Vectors | None = None,
        mask: _Masks = 0xFFFFFFFF,
        ignore: _Ids | None = None,
        sensors: _Flag = False,
        out: WorldSweepHits | None = None,
        threads: SupportsIndex | None = None,
    ) -> WorldSweepHits: ...
    def query(
        self,
        box: _Box,
        *,
        radius: _Real = 0,
        hull: _Vectors | None = None,
        mask: SupportsIndex = 0xFFFFFFFF,
        ignore: _Ids | None = None,
    ) -> list[int]: ...
    def query_batch(
        self,
        box: _Boxes,
        *,
        radius: _Reals = 0,
        hull: _Vectors | None = None,
        mask: _Masks = 0xFFFFFFFF,
        ignore: _Ids | None = None,
        threads: SupportsIndex | None = None,
    ) -> _IdArray: ...

    # Bodies
    def move(
        self,
        position: _Vector,
        size: _Vector,
        delta: _Vector,
        *,
        response: Literal["slide", "stop", "bounce"] = "slide",
        max_slope: _Real = 45,
        step_height: _Real = 0,
        stick: _Flag = True,
        drop_through: _Flag = False,
        restitution: _Real = 1.0,
        nudge: _Vector = (0, 0),
        rest_speed: _Real = 0,
        up: _Vector | None = None,
        radius: _Real = 0,
        hull: _Vectors | None = None,
        mask: SupportsIndex = 0xFFFFFFFF,
        ignore: _Ids | None = None,
    ) -> Move: ...
    def move_batch(
        self,
        position: _Vectors,
        size: _Vectors,
        delta: _Vectors,
        *,
        response: _Responses = "slide",
        max_slope: _Reals = 45,
        step_height: _Reals = 0,
        stick: _Flag = True,
        drop_through: _Flags = False,
        restitution: _Reals = 1.0,
        nudge: _Vectors = (0, 0),
        rest_speed: _Reals = 0,
        up: _Vector | None = None,
        radius: _Reals = 0,
        hull: _Vectors | None = None,
        mask: _Masks = 0xFFFFFFFF,
        ignore: _Ids | None = None,
        out: Moves | None = None,
        threads: SupportsIndex | None = None,
    ) -> Moves: ...
    def move_together(
        self,
        ids: _Ids,
        deltas: _Vectors,
        *,
        turn: _Reals = 0,
        pivot: _Vectors | None = None,
        cling: _Ids | None = None,
        response: _TogetherResponses = "slide",
        max_slope: _Reals = 45,
        step_height: _Reals = 0,
        stick: _Flag = True,
        drop_through: _Flags = False,
        restitution: _Reals = 1.0,
        nudge: _Vectors = (0, 0),
        rest_speed: _Reals = 0,
        up: _Vector | None = None,
        mask: _Masks = 0xFFFFFFFF,
        ignore: _Ids | None = None,
        out: Moves | None = None,
        threads: SupportsIndex | None = None,
    ) -> Moves: ...
    def touching(
        self,
        position: _Vector,
        size: _Vector,
        *,
        radius: _Real = 0,
        hull: _Vectors | None = None,
        mask: SupportsIndex = 0xFFFFFFFF,
        ignore: _Ids | None = None,
    ) -> tuple[tuple[int, _Pair], ...]: ...
    def resize(
        self,
        position: _Vector,
        size: _Vector,
        new_size: _Vector,
        *,
        anchor: _Vector | None = None,
        up: _Vector | None = None,
        radius: _Real = 0,
        hull: _Vectors | None = None,
        mask: SupportsIndex = 0xFFFFFFFF,
        ignore: _Ids | None = None,
    ) -> _Pair | None: ...
    @overload
    def carry(
        self,
        ids: _Ids,
        delta: _Vectors,
        position: _PlainVector,
        size: _PlainVector,
        *,
        cling: _Ids | None = None,
        step_height: _Real = 0,
        nudge: _Vector = (0, 0),
        up: _Vector | None = None,
        radius: _Real = 0,
        hull: _Vectors | None = None,
        mask: SupportsIndex = 0xFFFFFFFF,
        ignore: _Ids | None = None,
    ) -> tuple[_Pair, bool]: ...
    @overload
    def carry(
        self,
        ids: _Ids,
        delta: _Vectors,
        position: _ManyVectors,
        size: _Vectors,
        *,
        cling: _Ids | None = None,
        step_height: _Real = 0,
        nudge: _Vector = (0, 0),
        up: _Vector | None = None,
        radius: _Reals = 0,
        hull: _Vectors | None = None,
        mask: _Masks = 0xFFFFFFFF,
        ignore: _Ids | None = None,
    ) -> tuple[_FloatArray, NDArray[np.bool_]]: ...
    @overload
    def carry(
        self,
        ids: _Ids,
        delta: _Vectors,
        position: _Vectors,
        size: _Vectors,
        *,
        cling: _Ids | None = None,
        step_height: _Real = 0,
        nudge: _Vector = (0, 0),
        up: _Vector | None = None,
        radius: _Reals = 0,
        hull: _Vectors | None = None,
        mask: _Masks = 0xFFFFFFFF,
        ignore: _Ids | None = None,
    ) -> tuple[Any, Any]: ...
    def _validate(self) -> int: ...
    def _repr_png_(self) -> bytes | None: ...

def segment_plane(
    start: _Vector, end: _Vector, origin: _Vector, normal: _Vector
) -> RayHit | None: ...
def segment_segment(
    start: _Vector, end: _Vector, segment: _Segment, *, radius: _Real = 0
) -> RayHit | None: ...
def segment_box(start: _Vector, end: _Vector, box: _Box, *, radius: _Real = 0) -> RayHit | None: ...
def box_box_sweep(
    box: _Box,
    delta: _Vector,
    other: _Box,
    other_delta: _Vector = (0, 0),
    *,
    radius: _Real = 0,
    other_radius: _Real = 0,
) -> SweepHit | None: ...
def ground_step(
    position: _Vector,
    delta: _Vector,
    ground: _Lines | Ground,
    *,
    size: _Vector = (0, 0),
    new_size: _Vector | None = None,
    anchor: _Vector = (0.5, 0.5),
    up: _Vector = (0, 1),
    response: Literal["stop", "reset"] = "stop",
) -> Step: ...
def slope_move(
    position: _Vector,
    dx: _Real,
    ground: _Lines | Ground,
    *,
    size: _Vector = (0, 0),
    anchor: _Vector = (0.5, 0.5),
    up: _Vector = (0, 1),
    max_slope: _Real = 90,
    stick: _Flag = False,
    response: Literal["slide", "reset"] = "slide",
) -> Step: ...
def segment_plane_batch(
    start: _Vectors,
    end: _Vectors,
    origin: _Vectors,
    normal: _Vectors,
    *,
    out: RayHits | None = None,
    threads: SupportsIndex | None = None,
) -> RayHits: ...
def segment_segment_batch(
    start: _Vectors,
    end: _Vectors,
    segment: _Vectors,
    *,
    radius: _Reals = 0,
    out: RayHits | None = None,
    threads: SupportsIndex | None = None,
) -> RayHits: ...
def segment_box_batch(
    start: _Vectors,
    end: _Vectors,
    box: _Boxes,
    *,
    radius: _Reals = 0,
    out: RayHits | None = None,
    threads: SupportsIndex | None = None,
) -> RayHits: ...
def box_box_sweep_batch(
    box: _Boxes,
    delta: _Vectors,
    other: _Boxes,
    other_delta: _Vectors = (0, 0),
    *,
    radius: _Reals = 0,
    other_radius: _Reals = 0,
    out: SweepHits | None = None,
    threads: SupportsIndex | None = None,
) -> SweepHits: ...
def ground_step_batch(
    position: _Vectors,
    delta: _Vectors,
    ground: _Lines | Ground,
    *,
    size: _Vectors = (0, 0),
    new_size: _Vectors | None = None,
    anchor: _Vectors = (0.5, 0.5),
    up: _Vector = (0, 1),
    response: Literal["stop", "reset"] = "stop",
    out: Steps | None = None,
    threads: SupportsIndex | None = None,
) -> Steps: ...
def slope_move_batch(
    position: _Vectors,
    dx: _Reals,
    ground: _Lines | Ground,
    *,
    size: _Vectors = (0, 0),
    anchor: _Vectors = (0.5, 0.5),
    up: _Vector = (0, 1),
    max_slope: _Real = 90,
    stick: _Flag = False,
    response: Literal["slide", "reset"] = "slide",
    out: Steps | None = None,
    threads: SupportsIndex | None = None,
) -> Steps: ...
def sweep_pairs(
    boxes: _Boxes,
    deltas: _Vectors,
    others: _Boxes | None = None,
    other_deltas: _Vectors = (0, 0),
    *,
    radius: _Reals = 0,
    other_radius: _Reals = 0,
    threads: SupportsIndex | None = None,
) -> tuple[_IdArray, SweepHits]: ...
@overload
def from_xywh(rect: _PlainVector | _Rect) -> _Quad: ...
@overload
def from_xywh(rect: Sequence[_Box] | Iterator[_Box]) -> _FloatArray: ...
@overload
def from_xywh(rect: _Boxes) -> Any: ...
@overload
def to_xywh(box: _PlainVector | _Rect) -> _Quad: ...
@overload
def to_xywh(box: Sequence[_Box] | Iterator[_Box]) -> _FloatArray: ...
@overload
def to_xywh(box: _Boxes) -> Any: ...
def isa() -> _Isa: ...
def _columns() -> dict[str, list[tuple[str, str, int, bool]]]: ...
def _cos_sin(degrees: float, /) -> _Pair: ...
def _isas() -> list[_Isa]: ...
def _use_isa(name: str, /) -> None: ...

# For swept._hero and swept._explore. The settings of a _Hero are in csrc/hero/tables.h.
@final
class _Hero:
    def __new__(cls, settings: dict[str, Any], zones: tuple[Any, ...], /) -> Self: ...
    @staticmethod
    def frames_to_rise(height: float, gravity: float, /) -> float: ...
    @staticmethod
    def height_from_speed(speed: float, gravity: float, /) -> float: ...
    @staticmethod
    def state_roles() -> dict[str, str]: ...

def _spawn_player(world: World, id: int, hero: object, /) -> int: ...
def _update_player(handle: object, /, *inputs: float) -> Move: ...
def _place_player(handle: object, position: object, /) -> None: ...
def _set_player_velocity(handle: object, velocity: object, /, *is_set: bool) -> None: ...
def _set_player_hero(handle: object, hero: object, /) -> None: ...
def _read_player(handle: object, reading: int, /) -> Any: ...
def _write_player(handle: object, serial: int, record: object, /) -> None: ...
def _list_players(world: World, /) -> bytes: ...
def _list_motions(world: World, /) -> bytes: ...
def _write_motion(world: World, /, *numbers: float) -> None: ...
def _key_of_state(hero: _Hero, world: World, state: object, /) -> tuple[int, int]: ...
def _explore(hero: object, space: object, report: object, start: object, /) -> Any: ...
def _find_traps(hero: object, space: object, report: object, rest_states: bytes, /) -> Any: ...
def _find_dead_ends(
    hero: object, space: object, report: object, /, *tree_and_groups: object
) -> Any: ...
