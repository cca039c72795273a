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
# An int from a World, and None from the functions that have no ids. Any stands for that None, as in
# typeshed, so that a program need not rule it out and may still test for it.
_HitId: TypeAlias = int | Any
_Isa: TypeAlias = Literal["scalar", "sse2", "avx2", "avx512", "neon"]

@final
class RayHit:
    """Where a segment meets a shape."""
    @property
    def t(self) -> float:
        """The fraction of the segment at the first contact."""
    @property
    def t_exit(self) -> float:
        """The fraction at the last contact."""
    @property
    def normal(self) -> _Pair:
        """Toward the side that it came from; (0, 0) if no face was entered."""
    @property
    def point(self) -> _Pair:
        """The place at t, never past the surface."""
    @property
    def id(self) -> _HitId:
        """The shape that was hit; None outside a World."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class SweepHit:
    """Where a moving box meets a shape."""
    @property
    def t(self) -> float:
        """The fraction of the move at the contact."""
    @property
    def t_exit(self) -> float:
        """The fraction at which the overlap would end."""
    @property
    def normal(self) -> _Pair:
        """From the obstacle toward the mover."""
    @property
    def box(self) -> _Quad:
        """The mover at t, flush against the obstacle."""
    @property
    def depth(self) -> float:
        """The length of the way out, if they began overlapping; else 0."""
    @property
    def id(self) -> _HitId:
        """The shape that was hit; None outside a World."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Step:
    """A move on ground lines. It is true when it hit."""
    @property
    def position(self) -> _Pair:
        """Where the object ends."""
    @property
    def hit(self) -> bool:
        """Whether a line stopped or turned it."""
    @property
    def t(self) -> float:
        """The share of the move that was made."""
    @property
    def normal(self) -> _Pair:
        """Of the last line touched, toward the anchor; else (0, 0)."""
    @property
    def index(self) -> int | None:
        """The last line touched, or None."""
    def __bool__(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Move:
    """What World.move did with a body."""
    @property
    def position(self) -> _Pair:
        """The body's min corner after the move."""
    @property
    def next_delta(self) -> _Pair:
        """The delta as the contacts left it, for the next frame."""
    @property
    def on_floor(self) -> bool:
        """Whether it ends resting on a floor."""
    @property
    def on_wall(self) -> bool:
        """Whether a wall blocked this move."""
    @property
    def on_ceiling(self) -> bool:
        """Whether a ceiling blocked this move."""
    @property
    def stuck(self) -> bool:
        """Whether it began in solids and could not be freed."""
    @property
    def floor_normal(self) -> _Pair:
        """Of the floor that it rests on; else (0, 0)."""
    @property
    def floor_id(self) -> int | None:
        """The shape that it rests on, or None."""
    @property
    def contacts(self) -> tuple[tuple[int, _Pair], ...]:
        """(id, normal) for each shape that blocked it, in order."""
    @property
    def sensed(self) -> tuple[int, ...]:
        """The ids of the sensors that it overlapped, in order."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Shape:
    """One shape of a World, as it was when it was read."""
    @property
    def id(self) -> int:
        """Its id in the World."""
    @property
    def kind(self) -> Literal["box", "segment", "polygon", "circle"]:
        """'box', 'segment', 'polygon' or 'circle'."""
    @property
    def points(self) -> tuple[_Pair, ...]:
        """The points that define the shape, as a tuple of (x, y).

        A box has its four corners, a segment its two ends, a polygon its vertices and a
        circle its centre. A box or polygon runs counter-clockwise when y points up.
        """
    @property
    def radius(self) -> float:
        """How far it reaches beyond its points."""
    @property
    def category(self) -> int:
        """The bits that a mask is matched with."""
    @property
    def one_way(self) -> _Pair | None:
        """The direction that its blocking side faces, or None."""
    @property
    def sensor(self) -> bool:
        """Whether it only senses, and never blocks."""
    @property
    def is_body(self) -> bool:
        """Whether it keeps a position of its own."""
    @property
    def mask(self) -> int | None:
        """The categories that stop a body, or None for any other shape."""
    @property
    def pushable(self) -> bool | None:
        """Whether other bodies can shove a body, or None for any other shape."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Ground:
    """Lines for ground_step and slope_move, parsed and indexed once.

    ground is one segment, a polyline (K, 2) or segments (K, 4). It is copied, and
    cannot change. len() is the number of lines.
    """
    def __new__(cls, ground: _Lines | Ground) -> Self: ...
    def __len__(self) -> int: ...
    def _rows(self) -> list[tuple[float, ...]]: ...

@final
class World:
    """Shapes to cast rays and boxes against, and to move bodies through.

    Ids count up from 0, boxes first. move, resize and carry need up: (0, 1), (0, -1)
    where y points down, or (0, 0) for a top-down game.
    """
    def __new__(
        cls,
        boxes: _Boxes | None = None,
        segments: _Lines | None = None,
        *,
        up: _Vector | None = None,
    ) -> Self: ...
    @property
    def bounds(self) -> _Quad | None:
        """The box around all shapes, or None if there are none."""
    @property
    def up(self) -> _Pair | None:
        """The up direction that it was made with, or None."""
    def __len__(self) -> int: ...
    def __contains__(self, id: object, /) -> bool: ...
    def copy(self) -> World:
        """An independent World with the same shapes and ids.

        It costs what has moved or changed, not the size of the level. The objects that
        shapes have as data are shared.
        """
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
    ) -> int:
        """Add a box, and give its id.

        A shape takes part in a query when category & mask is not 0. one_way is the axis
        direction that its blocking side faces. A sensor never blocks. radius grows the shape
        on every side, and rounds its corners. An arcade sprite is added as its hit box.
        data is any object of yours, which data_of gives back.
        """
    def add_boxes(
        self,
        boxes: _Boxes,
        *,
        radius: _Reals = 0,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: Iterable[object] | None = None,
    ) -> _IdArray:
        """Add boxes, and give their ids as an array."""
    def add_segment(
        self,
        segment: _Segment,
        *,
        radius: _Real = 0,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: object = None,
    ) -> int:
        """Add (x0, y0, x1, y1) or two points, and give its id."""
    def add_segments(
        self,
        segments: _Lines,
        *,
        radius: _Reals = 0,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: Iterable[object] | None = None,
    ) -> _IdArray:
        """Add segments (K, 4) or a polyline (K, 2), and give their ids as an array."""
    def add_polygon(
        self,
        points: _Vectors,
        *,
        radius: _Real = 0,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: object = None,
    ) -> int:
        """Add a filled polygon, and give its id.

        It may be concave and wind either way, but must not cross or touch itself.
        """
    def add_polygons(
        self,
        polygons: Iterable[_Vectors],
        *,
        radius: _Reals = 0,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: Iterable[object] | None = None,
    ) -> _IdArray:
        """Add polygons (N, K, 2), or a list of any lengths, and give their ids as an array."""
    def add_circle(
        self,
        center: _Vector,
        radius: _Real,
        *,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: object = None,
    ) -> int:
        """Add a circle, and give its id."""
    def add_circles(
        self,
        centers: _Vectors,
        radius: _Reals,
        *,
        category: SupportsIndex = 1,
        one_way: _Vector | None = None,
        sensor: _Flag = False,
        data: Iterable[object] | None = None,
    ) -> _IdArray:
        """Add circles, with one radius or one each, and give their ids as an array."""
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
    ) -> _IdArray:
        """Add a box for each True in a grid, and give ids shaped like it, -1 where False.

        grid[row, col] has its min corner at origin + (col, row) * tile_size. data has
        one object for each True, row by row.
        """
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
    ) -> int:
        """Add a body, which is a shape that keeps its own position, and give its id.

        In move_together, mask chooses the categories that stop it, and other bodies can shove
        it if it is pushable.
        """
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
    ) -> _IdArray:
        """Add bodies, of one size or of one each, and give their ids as an array."""
    def translate(self, ids: _Ids, delta: _Vectors) -> None:
        """Move shapes, by one delta or by one each."""
    def rotate(self, ids: _Ids, degrees: _Reals, pivot: _Vectors) -> None:
        """Turn shapes about a pivot, from +x toward +y. Give one angle and pivot, or one each."""
    def update_boxes(self, ids: _Ids, boxes: _Boxes) -> None:
        """Give box shapes new coordinates. They are upright again, and keep their radius."""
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
    ) -> None:
        """Change the options of shapes. What is left out stays as it is.

        position, size, mask and pushable are for bodies. The first two may be one for each id,
        and nothing collides on the way. data is an object for one id, and an iterable with one for
        each for many. data=None takes it away.
        """
    def restore(self, saved: World) -> None:
        """Become equal to a copy again, removed shapes and the next id included.

        The copy stays as it is, and can be restored any number of times.
        """
    def remove(self, ids: _Ids) -> None:
        """Remove shapes, and let go of their data. Their ids are never used again."""
    def ids(self, *, mask: SupportsIndex = 0xFFFFFFFF) -> _IdArray:
        """The sorted ids of the shapes, as an array."""
    def shape(self, id: SupportsIndex) -> Shape:
        """What a shape is now, as a Shape."""
    @overload
    def bounds_of(self, ids: int | np.integer[Any]) -> _Quad:
        """The box around a shape as a tuple, or around each of many as an array."""
    @overload
    def bounds_of(self, ids: Iterable[_Ids]) -> _FloatArray:
        """The box around a shape as a tuple, or around each of many as an array."""
    @overload
    def position_of(self, ids: int | np.integer[Any]) -> tuple[float, float]:
        """The position of a body as a tuple, or of each of many as an array."""
    @overload
    def position_of(self, ids: Iterable[_Ids]) -> _FloatArray:
        """The position of a body as a tuple, or of each of many as an array."""
    @overload
    def data_of(self, ids: int | np.integer[Any]) -> Any:
        """The object that a shape was given as data, or a list of them for many ids.

        A shape with no data gives None, and so does an id of -1.
        """
    @overload
    def data_of(self, ids: Iterable[_Ids]) -> list[Any]:
        """The object that a shape was given as data, or a list of them for many ids.

        A shape with no data gives None, and so does an id of -1.
        """

    # Queries
    def raycast(
        self,
        start: _Vector,
        end: _Vector,
        *,
        mask: SupportsIndex = 0xFFFFFFFF,
        ignore: _Ids | None = None,
        sensors: _Flag = False,
    ) -> RayHit | None:
        """The first shape on the way from start to end: a RayHit, or None.

        A contact that is only the start is ignored, so a ray can go on from hit.point.
        """
    def raycast_all(
        self,
        start: _Vector,
        end: _Vector,
        *,
        mask: SupportsIndex = 0xFFFFFFFF,
        ignore: _Ids | None = None,
        sensors: _Flag = False,
    ) -> list[RayHit]:
        """A list of every RayHit, in order."""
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
    ) -> WorldRayHits:
        """raycast for arrays, giving WorldRayHits.

        The last axis holds the coordinates, and the others broadcast as in numpy. out
        refills an earlier result. threads limits the threads; None chooses by size.
        """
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
    ) -> SweepHit | None:
        """The first shape that a moving box meets: a SweepHit, or None.

        radius grows the box, which may be a point (x, y). hull is a convex outline, as offsets
        from such a point. The hit's box is that of the core, without the radius or the hull.
        """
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
    ) -> list[SweepHit]:
        """A list of every SweepHit, in order."""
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
    ) -> WorldSweepHits:
        """sweep for arrays, giving WorldSweepHits.

        The last axis holds the coordinates, and the others broadcast as in numpy. out
        refills an earlier result. threads limits the threads; None chooses by size.
        """
    def query(
        self,
        box: _Box,
        *,
        radius: _Real = 0,
        hull: _Vectors | None = None,
        mask: SupportsIndex = 0xFFFFFFFF,
        ignore: _Ids | None = None,
    ) -> list[int]:
        """The sorted ids of the shapes that overlap a box, sensors included.

        Touching does not count. radius and hull are as in sweep.
        """
    def query_batch(
        self,
        box: _Boxes,
        *,
        radius: _Reals = 0,
        hull: _Vectors | None = None,
        mask: _Masks = 0xFFFFFFFF,
        ignore: _Ids | None = None,
        threads: SupportsIndex | None = None,
    ) -> _IdArray:
        """query for an array of boxes, giving a sorted (K, 2) array of row and id."""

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
    ) -> Move:
        """Move a body by delta, around what is in its way: a Move. The world is unchanged.

        position is the body's min corner. response is 'slide', 'stop' or 'bounce'. A floor
        is within max_slope degrees of level; stick follows it downhill. Steps up to
        step_height are climbed. drop_through ignores one-way floors. nudge is the most that
        the body is shifted, on each axis, to get round a corner. A bounce at rest_speed or
        less is no bounce. up replaces the world's; a circle takes any direction.

        radius grows the body, so with size (0, 0) it is a circle about position. hull is a
        convex outline in place of size, as offsets from position.
        """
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
    ) -> Moves:
        """move for arrays, giving Moves.

        The last axis holds the coordinates, and the others broadcast as in numpy. out
        refills an earlier result. threads limits the threads; None chooses by size.
        """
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
    ) -> Moves:
        """Move platforms and bodies for one frame, and keep the results: Moves, a row for each id.

        A body goes as far as it can. Any other shape is a platform, which nothing stops, and
        which also turns by turn degrees about pivot. A body rides its floor, or the shape that
        cling names. The other options are those of move_batch. In a top-down world, response
        may also be 'crowd': such bodies give way to each other, and so flow through doors.
        """
    def touching(
        self,
        position: _Vector,
        size: _Vector,
        *,
        radius: _Real = 0,
        hull: _Vectors | None = None,
        mask: SupportsIndex = 0xFFFFFFFF,
        ignore: _Ids | None = None,
    ) -> tuple[tuple[int, _Pair], ...]:
        """(id, normal) for every surface that a body rests against, the widest contact first."""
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
    ) -> _Pair | None:
        """The position of a body at a new size, or None if there is no room.

        It keeps the anchor (the feet; top-down, the centre), or shifts as little as it must.
        """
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
    ) -> tuple[_Pair, bool]:
        """Move shapes, with the bodies on them or in their way: (position, crushed).

        delta is one for all the shapes, or one for each. Each call moves them, so pass every
        body in one call, as arrays. A body rides its floor, or the shape that cling names.
        """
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
    ) -> tuple[_FloatArray, NDArray[np.bool_]]:
        """Move shapes, with the bodies on them or in their way: (position, crushed).

        delta is one for all the shapes, or one for each. Each call moves them, so pass every
        body in one call, as arrays. A body rides its floor, or the shape that cling names.
        """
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
    ) -> tuple[Any, Any]:
        """Move shapes, with the bodies on them or in their way: (position, crushed).

        delta is one for all the shapes, or one for each. Each call moves them, so pass every
        body in one call, as arrays. A body rides its floor, or the shape that cling names.
        """
    def _validate(self) -> int: ...
    def _repr_png_(self) -> bytes | None: ...

def segment_plane(start: _Vector, end: _Vector, origin: _Vector, normal: _Vector) -> RayHit | None:
    """Where the segment from start to end meets an endless line: a RayHit, or None.

    The line goes through origin, square to normal, which may have any length but 0.
    Touching is a hit. The hit's normal faces the side that the segment came from.
    """

def segment_segment(
    start: _Vector, end: _Vector, segment: _Segment, *, radius: _Real = 0
) -> RayHit | None:
    """Where the segment from start to end meets another: a RayHit, or None.

    segment is (x0, y0, x1, y1) or two points. Touching is a hit. The normal is
    (0, 0) if start lies on it, or the two are collinear. radius makes it a capsule.
    """

def segment_box(start: _Vector, end: _Vector, box: _Box, *, radius: _Real = 0) -> RayHit | None:
    """Where the segment from start to end meets a box: a RayHit, or None.

    box is (xmin, ymin, xmax, ymax) or a Rect. Touching is a hit. From inside, t is
    0 and the normal is (0, 0). radius grows the box, which may be a point (x, y).
    """

def box_box_sweep(
    box: _Box,
    delta: _Vector,
    other: _Box,
    other_delta: _Vector = (0, 0),
    *,
    radius: _Real = 0,
    other_radius: _Real = 0,
) -> SweepHit | None:
    """Where box, moving by delta, first meets other: a SweepHit, or None.

    Sliding along a face, leaving it or grazing a corner is a miss. If they begin
    overlapping, t is 0 and normal, depth and box give the shortest way out.

    Each box may be a point (x, y), and is grown by its radius. The hit's box is not.
    """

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
) -> Step:
    """Move an object by delta, and stop its anchor at the first ground line: a Step.

    The anchor is position + anchor * size, and ends at position + delta + anchor *
    new_size. ground is a segment, a polyline, segments or a Ground. With
    response='reset', a hit puts the anchor back where it began.
    """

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
) -> Step:
    """Move an object's anchor dx along x, turning along the lines that it meets: a Step.

    The path's length is abs(dx). A line steeper than max_slope degrees stops it. With
    stick it follows descents too. response='reset' makes the whole move or none.
    """

def segment_plane_batch(
    start: _Vectors,
    end: _Vectors,
    origin: _Vectors,
    normal: _Vectors,
    *,
    out: RayHits | None = None,
    threads: SupportsIndex | None = None,
) -> RayHits:
    """segment_plane for arrays, giving RayHits.

    The last axis holds the coordinates, and the others broadcast as in numpy. out
    refills an earlier result. threads limits the threads; None chooses by size.
    """

def segment_segment_batch(
    start: _Vectors,
    end: _Vectors,
    segment: _Vectors,
    *,
    radius: _Reals = 0,
    out: RayHits | None = None,
    threads: SupportsIndex | None = None,
) -> RayHits:
    """segment_segment for arrays, giving RayHits.

    The last axis holds the coordinates, and the others broadcast as in numpy. out
    refills an earlier result. threads limits the threads; None chooses by size.
    """

def segment_box_batch(
    start: _Vectors,
    end: _Vectors,
    box: _Boxes,
    *,
    radius: _Reals = 0,
    out: RayHits | None = None,
    threads: SupportsIndex | None = None,
) -> RayHits:
    """segment_box for arrays, giving RayHits.

    The last axis holds the coordinates, and the others broadcast as in numpy. out
    refills an earlier result. threads limits the threads; None chooses by size.
    """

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
) -> SweepHits:
    """box_box_sweep for arrays, giving SweepHits.

    The last axis holds the coordinates, and the others broadcast as in numpy. out
    refills an earlier result. threads limits the threads; None chooses by size.
    """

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
) -> Steps:
    """ground_step for arrays, giving Steps.

    The last axis holds the coordinates, and the others broadcast as in numpy. out
    refills an earlier result. threads limits the threads; None chooses by size.
    """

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
) -> Steps:
    """slope_move for arrays, giving Steps.

    The last axis holds the coordinates, and the others broadcast as in numpy. out
    refills an earlier result. threads limits the threads; None chooses by size.
    """

def sweep_pairs(
    boxes: _Boxes,
    deltas: _Vectors,
    others: _Boxes | None = None,
    other_deltas: _Vectors = (0, 0),
    *,
    radius: _Reals = 0,
    other_radius: _Reals = 0,
    threads: SupportsIndex | None = None,
) -> tuple[_IdArray, SweepHits]:
    """Every i < j for which box_box_sweep finds a hit: (pairs, hits).

    pairs is a sorted (K, 2) array, and hits the SweepHits of box i against box j.
    radius grows the boxes, which may be points (N, 2). Give one, or one for each.

    With others, the pairs are every box i against every other j, and none within a set.
    """

@overload
def from_xywh(rect: _PlainVector | _Rect) -> _Quad:
    """(x, y, w, h) or a Rect as (xmin, ymin, xmax, ymax): a tuple, or an array for many."""

@overload
def from_xywh(rect: Sequence[_Box] | Iterator[_Box]) -> _FloatArray:
    """(x, y, w, h) or a Rect as (xmin, ymin, xmax, ymax): a tuple, or an array for many."""

@overload
def from_xywh(rect: _Boxes) -> Any:
    """(x, y, w, h) or a Rect as (xmin, ymin, xmax, ymax): a tuple, or an array for many."""

@overload
def to_xywh(box: _PlainVector | _Rect) -> _Quad:
    """(xmin, ymin, xmax, ymax) or a Rect as (x, y, w, h): a tuple, or an array for many."""

@overload
def to_xywh(box: Sequence[_Box] | Iterator[_Box]) -> _FloatArray:
    """(xmin, ymin, xmax, ymax) or a Rect as (x, y, w, h): a tuple, or an array for many."""

@overload
def to_xywh(box: _Boxes) -> Any:
    """(xmin, ymin, xmax, ymax) or a Rect as (x, y, w, h): a tuple, or an array for many."""

def isa() -> _Isa:
    """The instruction set that batches use: 'scalar', 'sse2', 'avx2', 'avx512' or 'neon'.

    It is the best that the machine has, unless SWEPT_ISA named another at import.
    """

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
