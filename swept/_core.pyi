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
    """Where a ray or a segment meets a shape."""
    @property
    def t(self) -> float:
        """How far along the segment the hit is: 0 at its start, and 1 at its end."""
    @property
    def t_exit(self) -> float:
        """How far along the segment it last touches the shape, from 0 to 1."""
    @property
    def normal(self) -> _Pair:
        """The unit vector that points out of the surface, toward where the segment came from.

        It is (0, 0) if the segment starts inside the shape, or runs along it.
        """
    @property
    def point(self) -> _Pair:
        """The point of the hit. It is never past the surface."""
    @property
    def id(self) -> _HitId:
        """The id of the shape that was hit. It is None if the hit is not from a `World`."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class SweepHit:
    """Where a moving box meets a shape."""
    @property
    def t(self) -> float:
        """How much of the move is made before the hit, from 0 to 1."""
    @property
    def t_exit(self) -> float:
        """How much of the move would be made when it came out of the shape, from 0 to 1."""
    @property
    def normal(self) -> _Pair:
        """The unit vector that points out of the obstacle, toward the moving box."""
    @property
    def box(self) -> _Quad:
        """The moving box at the hit, as (xmin, ymin, xmax, ymax). It does not overlap."""
    @property
    def depth(self) -> float:
        """The length of the shortest way out if the two overlap at the start, or else 0."""
    @property
    def id(self) -> _HitId:
        """The id of the shape that was hit. It is None if the hit is not from a `World`."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Step:
    """The result of `ground_step` or `slope_move`. It is true if it hit."""
    @property
    def position(self) -> _Pair:
        """The object's position after the move."""
    @property
    def hit(self) -> bool:
        """Whether a line stopped the object or changed its direction."""
    @property
    def t(self) -> float:
        """How much of the move was made, from 0 to 1."""
    @property
    def normal(self) -> _Pair:
        """The unit normal of the last line touched, on the anchor's side, or else (0, 0)."""
    @property
    def index(self) -> int | None:
        """The index of the last line touched, or None."""
    def __bool__(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Move:
    """The result of `World.move` or `Player.update`."""
    @property
    def position(self) -> _Pair:
        """The position after the move: the corner with the smallest x and y."""
    @property
    def next_delta(self) -> _Pair:
        """The velocity for the next frame: `delta`, cut or reflected by what was hit.

        Landing on a floor does not change the horizontal part.
        """
    @property
    def on_floor(self) -> bool:
        """Whether it stands on a floor after the move, even if `delta` was zero."""
    @property
    def on_wall(self) -> bool:
        """Whether a wall blocked this move."""
    @property
    def on_ceiling(self) -> bool:
        """Whether a ceiling blocked this move."""
    @property
    def stuck(self) -> bool:
        """Whether it began inside a solid and could not be pushed out. It has not moved."""
    @property
    def floor_normal(self) -> _Pair:
        """The unit normal of the floor that it stands on, or else (0, 0)."""
    @property
    def floor_id(self) -> int | None:
        """The id of the shape that it stands on, or None."""
    @property
    def contacts(self) -> tuple[tuple[int, _Pair], ...]:
        """(id, normal) for each surface that blocked it, in the order met.

        A floor counts if it stopped a fall or turned the move uphill.
        """
    @property
    def sensed(self) -> tuple[int, ...]:
        """The ids of the sensors that it overlapped at the start or on its way, in order."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Shape:
    """One shape of a World, as it was when it was read."""
    @property
    def id(self) -> int:
        """The shape's id in its `World`."""
    @property
    def kind(self) -> Literal["box", "segment", "polygon", "circle"]:
        """'box', 'segment', 'polygon' or 'circle'. A box that is turned is still a box."""
    @property
    def points(self) -> tuple[_Pair, ...]:
        """The points that define the shape, as a tuple of (x, y).

        A box has its four corners, a segment its two ends, a polygon its vertices and a
        circle its centre. A box or polygon runs counter-clockwise when y points up.
        """
    @property
    def radius(self) -> float:
        """How far the shape reaches beyond its points."""
    @property
    def category(self) -> int:
        """Its category bits. A call sees the shape if `category & mask` is not 0."""
    @property
    def one_way(self) -> _Pair | None:
        """The direction that its one blocking side faces, or None if all sides block."""
    @property
    def sensor(self) -> bool:
        """Whether it is a sensor, which is reported and never blocks."""
    @property
    def is_body(self) -> bool:
        """Whether it is a body, such as `add_body` makes."""
    @property
    def mask(self) -> int | None:
        """The categories that stop a body, or None for any other shape."""
    @property
    def pushable(self) -> bool | None:
        """Whether other bodies can push a body, or None for any other shape."""
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Ground:
    """Lines for `ground_step` and `slope_move`, prepared once so that each call is fast.

    `ground` is one segment, a polyline (K, 2) or segments (K, 4). It is copied, and
    cannot change. `len()` gives the number of lines.
    """
    def __new__(cls, ground: _Lines | Ground) -> Self: ...
    def __len__(self) -> int: ...
    def _rows(self) -> list[tuple[float, ...]]: ...

@final
class World:
    """The shapes of a level, to cast rays against and to move boxes through.

    `boxes` and `segments` are its first shapes. Their ids count up from 0, boxes first.
    To move things, say which way is `up`: (0, -1) if y points down as in pygame, (0, 1)
    if it points up, or (0, 0) for a top-down game.

    Examples:
        >>> world = swept.World([(0, 100, 400, 116)], up=(0, -1))
        >>> wall = world.add_box((200, 0, 216, 100))
        >>> world.move((10, 84), (12, 16), (500, 0)).position
        (188.0, 84.0)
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
        """Return an independent World with the same shapes and ids.

        The time depends on what has moved or changed, and not on the size of the level. The
        objects that shapes have as `data` are shared.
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
        """Add a box, and return its id.

        `box` is (xmin, ymin, xmax, ymax), a Rect or a sprite. An arcade sprite is added as
        its hit box. The other shapes take these options too:

        - `radius` grows the shape on every side, and rounds its corners.
        - `category` is a set of bits. A call sees the shape if `category & mask` is not 0.
        - `one_way` makes it block on one side only. It is the direction that this side faces,
          such as (0, -1) for a platform in pygame.
        - `sensor` makes it a coin or a trigger, which is reported and never blocks.
        - `data` is any object of yours, which `data_of` gives back.

        Examples:
            >>> world = swept.World()
            >>> coin = world.add_box((40, 80, 48, 88), sensor=True, data='gold')
            >>> world.data_of(coin)
            'gold'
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
        """Add many boxes, and return their ids as an array.

        `boxes` is an array (N, 4), a list of boxes or Rects, or a sprite group. The options
        are those of `add_box`, but `data` has one object for each shape.
        """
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
        """Add a line segment, and return its id.

        `segment` is (x0, y0, x1, y1) or two points. The options are those of `add_box`.
        """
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
        """Add many line segments, and return their ids as an array.

        `segments` is an array (K, 4), or the points (K, 2) of a polyline. The options are
        those of `add_box`, but `data` has one object for each shape.
        """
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
        """Add a filled polygon, and return its id.

        It may be concave, and its points may run either way round. It must not cross or touch
        itself. The options are those of `add_box`.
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
        """Add many polygons, and return their ids as an array.

        `polygons` is an array (N, K, 2), or a list of polygons of any lengths. The options
        are those of `add_box`, but `data` has one object for each shape.
        """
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
        """Add a circle, and return its id.

        The options are those of `add_box`.
        """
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
        """Add many circles, and return their ids as an array.

        Give one radius for all, or one for each. The options are those of `add_box`, but
        `data` has one object for each shape.
        """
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
        """Add a box for each True in a grid, and return their ids in the shape of the grid.

        The id is -1 where the grid is False. `grid[row, col]` has its smallest x and y at
        `origin + (col, row) * tile_size`. The options are those of `add_box`, but `data` has
        one object for each True, row by row.

        Examples:
            >>> swept.World().add_tiles([[True, False], [True, True]], 16).tolist()
            [[0, -1], [1, 2]]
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
        """Add a body, and return its id.

        A body is a box that `move_together` moves and that other bodies collide with.
        `position` is its corner with the smallest x and y. `radius` grows it, so size (0, 0)
        gives a circle. `mask` is the categories that stop it. Other bodies can push it if it
        is `pushable`. `category` and `data` are as in `add_box`.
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
        """Add many bodies, and return their ids as an array.

        Give one size for all, or one for each. The options are those of `add_body`, but
        `data` has one object for each body.
        """
    def translate(self, ids: _Ids, delta: _Vectors) -> None:
        """Move shapes by `delta`, with no collisions. Give one delta for all, or one for each."""
    def rotate(self, ids: _Ids, degrees: _Reals, pivot: _Vectors) -> None:
        """Turn shapes about `pivot`, from +x toward +y, with no collisions.

        Give one angle and pivot for all, or one for each.
        """
    def update_boxes(self, ids: _Ids, boxes: _Boxes) -> None:
        """Give new coordinates to shapes that are boxes.

        A box that was turned is upright again. It keeps its radius.
        """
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
        """Change the options of shapes. An option that you leave out stays as it is.

        `position`, `size`, `mask` and `pushable` are for bodies. `position` and `size` may
        have one value for each id, and nothing collides on the way there. `data` is an object
        for one id, or an iterable of objects for many. `data=None` takes the data away.
        """
    def restore(self, saved: World) -> None:
        """Make this world equal to `saved` again, which is an earlier `copy()`.

        Removed shapes come back, and so does the next id. `saved` is not changed, so it can
        be restored any number of times.

        Examples:
            >>> world = swept.World([(0, 100, 400, 116)])
            >>> saved = world.copy()
            >>> world.remove(0)
            >>> world.restore(saved)
            >>> 0 in world
            True
        """
    def remove(self, ids: _Ids) -> None:
        """Remove shapes, and drop their `data`. Their ids are never used again."""
    def ids(self, *, mask: SupportsIndex = 0xFFFFFFFF) -> _IdArray:
        """Return the sorted ids of the shapes whose category is in `mask`, as an array."""
    def shape(self, id: SupportsIndex) -> Shape:
        """Return a `Shape` that describes the shape with this id, as it is now."""
    @overload
    def bounds_of(self, ids: int | np.integer[Any]) -> _Quad:
        """Return the box round a shape as a tuple, or an array of boxes for many ids."""
    @overload
    def bounds_of(self, ids: Iterable[_Ids]) -> _FloatArray:
        """Return the box round a shape as a tuple, or an array of boxes for many ids."""
    @overload
    def position_of(self, ids: int | np.integer[Any]) -> tuple[float, float]:
        """Return the position of a body as a tuple, or an array of positions for many ids."""
    @overload
    def position_of(self, ids: Iterable[_Ids]) -> _FloatArray:
        """Return the position of a body as a tuple, or an array of positions for many ids."""
    @overload
    def data_of(self, ids: int | np.integer[Any]) -> Any:
        """Return the object that a shape was given as `data`, or a list of them for many ids.

        A shape with no data gives None, and so does an id of -1.
        """
    @overload
    def data_of(self, ids: Iterable[_Ids]) -> list[Any]:
        """Return the object that a shape was given as `data`, or a list of them for many ids.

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
        """Find the first shape on the straight line from `start` to `end`.

        Returns a `RayHit`, or None for a miss. Only shapes whose category is in `mask` count.
        `ignore` is an id or several ids to skip. Sensors are skipped unless `sensors` is
        True. A shape that the ray touches only at its start is not hit, so the next ray can
        start from `hit.point`.

        Examples:
            >>> world = swept.World([(0, 100, 400, 116)])
            >>> hit = world.raycast((50, 0), (50, 200))
            >>> hit.id, hit.point, hit.normal
            (0, (50.0, 100.0), (0.0, -1.0))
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
        """Like `raycast`, but return a list with a hit for every shape, nearest first."""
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
        """Like `raycast`, but for arrays. Returns `WorldRayHits`.

        The last axis holds the coordinates, and the other axes broadcast as in numpy. Pass
        an earlier result as `out` to fill it again. `threads` is the most threads to use,
        and None chooses by the size of the batch.

        Examples:
            >>> world = swept.World([(0, 10, 40, 16)])
            >>> ends = [(5, 20), (5, -20)]
            >>> hits = world.raycast_batch((5, 0), ends)
            >>> hits.id.tolist()
            [0, -1]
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
        """Find the first shape that `box` meets as it moves by `delta`.

        Returns a `SweepHit`, or None for a miss. Sliding along a shape is a miss. `mask`,
        `ignore` and `sensors` are as in `raycast`.

        To sweep a circle, give a point (x, y) for `box`, and a `radius`. To sweep a convex
        polygon, give a point and a `hull` of up to 64 offsets from it. The hit's `box`
        includes neither the radius nor the hull.

        Examples:
            >>> world = swept.World([(0, 100, 400, 116)])
            >>> world.sweep((0, 0, 12, 16), (0, 200)).box
            (0.0, 84.0, 12.0, 100.0)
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
        """Like `sweep`, but return a list with a hit for every shape, nearest first."""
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
        """Like `sweep`, but for arrays. Returns `WorldSweepHits`.

        The last axis holds the coordinates, and the other axes broadcast as in numpy. Pass
        an earlier result as `out` to fill it again. `threads` is the most threads to use,
        and None chooses by the size of the batch.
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
        """Return the sorted ids of the shapes that overlap `box`, sensors included.

        Touching does not count. The options are as in `sweep`.

        Examples:
            >>> world = swept.World([(0, 0, 16, 16), (16, 0, 32, 16)])
            >>> world.query((8, 8, 16, 12)), world.query((8, 8, 20, 12))
            ([0], [0, 1])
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
        """Like `query`, but for an array of boxes.

        Returns a sorted (K, 2) array, with the row of the box and the id of the shape for
        each overlap.
        """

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
        """Work out where a box ends up if it tries to move by `delta`. Returns a `Move`.

        The world is not changed, so keep the new position yourself. `position` is the box's
        corner with the smallest x and y, and `size` is (width, height).

        - `response` is what it does at a surface: 'slide', 'stop' or 'bounce'.
        - `max_slope` is the steepest slope that counts as a floor, in degrees.
        - `step_height` is the highest step that it climbs.
        - `stick` keeps it on a floor that goes downhill.
        - `drop_through` lets it fall through one-way floors.
        - `restitution` is the share of its speed into a surface that a bounce keeps.
        - `nudge` is the most that it is shifted, on each axis, to get round a corner.
        - `rest_speed` is the speed into a surface at or below which it does not bounce.
        - `up` replaces the world's. For a circle it may be any direction.
        - `radius` grows the box. With size (0, 0) it is a circle round `position`.
        - `hull` is a convex polygon in place of `size`, as offsets from `position`.
        - `mask` and `ignore` choose the shapes that count, as in `raycast`.

        Examples:
            >>> world = swept.World([(0, 100, 400, 116)], up=(0, -1))
            >>> move = world.move((10, 80), (12, 16), (3, 9))
            >>> move.position, move.on_floor
            ((13.0, 84.0), True)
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
        """Like `move`, but for arrays. Returns `Moves`.

        The last axis holds the coordinates, and the other axes broadcast as in numpy. Pass
        an earlier result as `out` to fill it again. `threads` is the most threads to use,
        and None chooses by the size of the batch.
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
        """Move bodies and platforms for one frame, and keep their new places in the world.

        Returns `Moves`, with a row for each id. A body, from `add_body`, goes as far as it
        can. Any other shape is a platform: nothing stops it, and it also turns by `turn`
        degrees about `pivot`. A body rides its floor, or the shape that `cling` names.

        The other options are those of `move_batch`. In a top-down world `response` may also
        be 'crowd'. Such bodies give way to each other, so they flow through doors.

        Examples:
            >>> world = swept.World(up=(0, 0))
            >>> ids = world.add_bodies([(0, 0), (30, 0)], (10, 10))
            >>> world.move_together(ids, [(30, 0), (-10, 0)]).position.tolist()
            [[15.0, 0.0], [25.0, 0.0]]
        """
    def set_track(
        self,
        ids: _Ids,
        points: _Vectors | None,
        speed: _Real | None = None,
        *,
        loop: Literal["bounce", "cycle"] = "bounce",
        wait: _Real = 0,
        phase: _Real = 0,
    ) -> None:
        """Put shapes on a track, along which `advance` moves them as one platform.

        The centre of their joint bounds follows the polyline `points`, at `speed` pixels a
        frame. With `loop="bounce"` it goes there and back, and with `"cycle"` on from the
        last point to the first. It rests for `wait` frames at each point, the first
        included. It is put at the first point at once, or where it would be `phase` frames
        later. `points=None` takes the track away, and leaves the shapes where they are.

        Examples:
            >>> world = swept.World(up=(0, 1))
            >>> lift = world.add_box((0, 0, 32, 8))
            >>> world.set_track(lift, [(16, 4), (16, 104)], 2)
            >>> for _ in range(10):
            ...     moves = world.advance()
            >>> world.frame, world.bounds
            (10, (0.0, 20.0, 32.0, 28.0))
        """
    def advance(self) -> Moves:
        """Add one to `frame`, and move the shapes that have tracks, as `move_together` would.

        They carry, push and crush bodies. It returns `Moves`, with a row for each such
        shape, by rising id. Its `crushed` has the ids of the bodies that were left no room.
        """
    @property
    def frame(self) -> int:
        """How often `advance` has been called. It decides where the tracks are."""
    def _tracks(self, box: Any = None) -> list[dict[str, Any]]: ...
    def _add_track(
        self,
        ids: _Ids,
        points: _Vectors,
        speed: _Real | None = None,
        *,
        loop: Literal["bounce", "cycle"] = "bounce",
        wait: _Real = 0,
        phase: _Real = 0,
        start: int | None = None,
        period: float | None = None,
        origins: Any = None,
    ) -> None: ...
    def _set_frame(self, frame: int) -> None: ...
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
        """Return (id, normal) for each surface that a box rests against, the widest first.

        The arguments are as in `move`.
        """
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
        """Return the position of a box at `new_size`, or None if there is no room for it.

        The point `anchor`, given as shares of the size, stays in place if it can. By default
        that is the feet, or the centre in a top-down world. Otherwise the box shifts as
        little as it must. The other arguments are as in `move`.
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
        """Move the shapes `ids` by `delta`, and carry or push the boxes at `position`.

        Returns (position, crushed). Give one delta for all the shapes, or one for each. Each
        call moves the shapes, so pass all your boxes in one call, as arrays. A box rides its
        floor, or the shape that `cling` names. The other arguments are as in `move`.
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
        """Move the shapes `ids` by `delta`, and carry or push the boxes at `position`.

        Returns (position, crushed). Give one delta for all the shapes, or one for each. Each
        call moves the shapes, so pass all your boxes in one call, as arrays. A box rides its
        floor, or the shape that `cling` names. The other arguments are as in `move`.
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
        """Move the shapes `ids` by `delta`, and carry or push the boxes at `position`.

        Returns (position, crushed). Give one delta for all the shapes, or one for each. Each
        call moves the shapes, so pass all your boxes in one call, as arrays. A box rides its
        floor, or the shape that `cling` names. The other arguments are as in `move`.
        """
    def _validate(self) -> int: ...
    def _repr_png_(self) -> bytes | None: ...

def segment_plane(start: _Vector, end: _Vector, origin: _Vector, normal: _Vector) -> RayHit | None:
    """Find where the segment from `start` to `end` meets an endless line.

    Returns a `RayHit`, or None for a miss. The line goes through `origin`, at right
    angles to `normal`, which may have any length but 0. Touching is a hit. The hit's
    normal faces the side that the segment came from.

    Examples:
        >>> swept.segment_plane((0, 8), (8, 0), origin=(0, 2), normal=(0, 1)).point
        (6.0, 2.0)
    """

def segment_segment(
    start: _Vector, end: _Vector, segment: _Segment, *, radius: _Real = 0
) -> RayHit | None:
    """Find where the segment from `start` to `end` meets another segment.

    Returns a `RayHit`, or None for a miss. `segment` is (x0, y0, x1, y1) or two points,
    and `radius` thickens it into a capsule. Touching is a hit. The normal is (0, 0) if
    `start` lies on the other segment, or if both lie on one line.

    Examples:
        >>> swept.segment_segment((0, 0), (8, 8), (0, 4, 4, 0)).point
        (2.0, 2.0)
    """

def segment_box(start: _Vector, end: _Vector, box: _Box, *, radius: _Real = 0) -> RayHit | None:
    """Find where the segment from `start` to `end` meets a box.

    Returns a `RayHit`, or None for a miss. `box` is (xmin, ymin, xmax, ymax) or a Rect.
    Touching is a hit. If `start` is inside the box, `t` is 0 and the normal is (0, 0).
    `radius` grows the box on every side. The box may be a point (x, y), which gives a
    circle.

    Examples:
        >>> hit = swept.segment_box((0, 10), (16, 2), (4, 3, 10, 9))
        >>> hit.t, hit.point, hit.normal
        (0.25, (4.0, 8.0), (-1.0, 0.0))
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
    """Find where `box`, moving by `delta`, first meets the box `other`.

    Returns a `SweepHit`, or None for a miss. `other` moves by `other_delta` at the same
    time. Sliding along a side, leaving it or grazing a corner is a miss. If the boxes
    overlap at the start, `t` is 0, and `normal`, `depth` and `box` give the shortest way
    out.

    Each box is grown by its radius, and may be a point (x, y), which gives a circle. The
    hit's `box` does not include the radius.

    Examples:
        >>> hit = swept.box_box_sweep((0, 5, 4, 9), (32, 0), (12, 0, 20, 6))
        >>> hit.t, hit.box
        (0.25, (8.0, 5.0, 12.0, 9.0))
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
    """Move an object by `delta`, and stop it where its anchor point meets the ground.

    Returns a `Step`. Only the anchor collides. It starts at `position + anchor * size`,
    and heads for `position + delta + anchor * new_size`. `ground` is a segment, a
    polyline, an array of segments or a `Ground`. With `response='reset'`, a hit puts the
    anchor back where it began.

    Examples:
        >>> hill = [(-10, 0), (0, 0), (8, 6)]
        >>> swept.ground_step((4, 50), (0, -100), hill).position
        (4.0, 3.0)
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
    """Walk an object's anchor point `dx` along x, following the slopes that it meets.

    Returns a `Step`. The length of the path is `abs(dx)`. A line that is steeper than
    `max_slope` degrees stops it. With `stick` it also follows the ground downhill. With
    `response='reset'` it makes the whole move or none of it. `ground`, `size` and
    `anchor` are as in `ground_step`.

    Examples:
        >>> hill = [(-10, 0), (0, 0), (8, 6)]
        >>> swept.slope_move((-5, 0), 10, hill).position
        (4.0, 3.0)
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
    """Like `segment_plane`, but for arrays. Returns `RayHits`.

    The last axis holds the coordinates, and the other axes broadcast as in numpy. Pass
    an earlier result as `out` to fill it again. `threads` is the most threads to use,
    and None chooses by the size of the batch.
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
    """Like `segment_segment`, but for arrays. Returns `RayHits`.

    The last axis holds the coordinates, and the other axes broadcast as in numpy. Pass
    an earlier result as `out` to fill it again. `threads` is the most threads to use,
    and None chooses by the size of the batch.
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
    """Like `segment_box`, but for arrays. Returns `RayHits`.

    The last axis holds the coordinates, and the other axes broadcast as in numpy. Pass
    an earlier result as `out` to fill it again. `threads` is the most threads to use,
    and None chooses by the size of the batch.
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
    """Like `box_box_sweep`, but for arrays. Returns `SweepHits`.

    The last axis holds the coordinates, and the other axes broadcast as in numpy. Pass
    an earlier result as `out` to fill it again. `threads` is the most threads to use,
    and None chooses by the size of the batch.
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
    """Like `ground_step`, but for arrays. Returns `Steps`.

    The last axis holds the coordinates, and the other axes broadcast as in numpy. Pass
    an earlier result as `out` to fill it again. `threads` is the most threads to use,
    and None chooses by the size of the batch.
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
    """Like `slope_move`, but for arrays. Returns `Steps`.

    The last axis holds the coordinates, and the other axes broadcast as in numpy. Pass
    an earlier result as `out` to fill it again. `threads` is the most threads to use,
    and None chooses by the size of the batch.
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
    """Find every pair of moving boxes that meet, as `box_box_sweep` would.

    Returns (pairs, hits). `pairs` is a sorted (K, 2) array of row numbers i < j, and
    `hits` is the `SweepHits` of box i against box j. `radius` grows the boxes, which may
    be points (N, 2). Give one delta and radius for all, or one for each box.

    With `others`, each box i is tested against each other j, and not against its own set.

    Examples:
        >>> boxes = [(0, 0, 2, 2), (0, 9, 2, 11), (10, 0, 12, 2)]
        >>> pairs, hits = swept.sweep_pairs(boxes, [(8, 0), (8, 0), (-8, 0)])
        >>> pairs.tolist(), hits.t.tolist()
        ([[0, 2]], [0.5])
    """

@overload
def from_xywh(rect: _PlainVector | _Rect) -> _Quad:
    """Convert (x, y, w, h) or a Rect to a box, which is (xmin, ymin, xmax, ymax).

    One rectangle gives a tuple, and many give an array.

    Examples:
        >>> swept.from_xywh((10, 20, 30, 40))
        (10.0, 20.0, 40.0, 60.0)
    """

@overload
def from_xywh(rect: Sequence[_Box] | Iterator[_Box]) -> _FloatArray:
    """Convert (x, y, w, h) or a Rect to a box, which is (xmin, ymin, xmax, ymax).

    One rectangle gives a tuple, and many give an array.

    Examples:
        >>> swept.from_xywh((10, 20, 30, 40))
        (10.0, 20.0, 40.0, 60.0)
    """

@overload
def from_xywh(rect: _Boxes) -> Any:
    """Convert (x, y, w, h) or a Rect to a box, which is (xmin, ymin, xmax, ymax).

    One rectangle gives a tuple, and many give an array.

    Examples:
        >>> swept.from_xywh((10, 20, 30, 40))
        (10.0, 20.0, 40.0, 60.0)
    """

@overload
def to_xywh(box: _PlainVector | _Rect) -> _Quad:
    """Convert a box (xmin, ymin, xmax, ymax) or a Rect to (x, y, w, h).

    One box gives a tuple, and many give an array.
    """

@overload
def to_xywh(box: Sequence[_Box] | Iterator[_Box]) -> _FloatArray:
    """Convert a box (xmin, ymin, xmax, ymax) or a Rect to (x, y, w, h).

    One box gives a tuple, and many give an array.
    """

@overload
def to_xywh(box: _Boxes) -> Any:
    """Convert a box (xmin, ymin, xmax, ymax) or a Rect to (x, y, w, h).

    One box gives a tuple, and many give an array.
    """

def isa() -> _Isa:
    """Return the name of the processor's instruction set that batches use.

    It is 'scalar', 'sse2', 'avx2', 'avx512' or 'neon': the best that the machine has,
    unless the environment variable SWEPT_ISA named another at import.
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
def _update_platformers(
    hero: _Hero,
    world: World,
    rows: bytes,
    run: Any = 0,
    jump: Any = 0,
    vertical: Any = 0,
    dash: Any = 0,
    *,
    out: Moves | None = None,
    threads: SupportsIndex | None = None,
) -> tuple[Moves, bytes]: ...
def _update_top_down(
    hero: _Hero,
    world: World,
    rows: bytes,
    x: Any = 0,
    jump: Any = 0,
    y: Any = 0,
    dash: Any = 0,
    *,
    out: Moves | None = None,
    threads: SupportsIndex | None = None,
) -> tuple[Moves, bytes]: ...
def _spawn_rows(hero: _Hero, world: World, positions: Any) -> bytes: ...
def _replace_rows(rows: bytes, numbers: Any, fresh: bytes) -> bytes: ...
def _column_of_rows(rows: bytes, name: str) -> NDArray[Any]: ...
def _count_rows(rows: bytes) -> int: ...
def _unpack_rows(rows: bytes) -> list[tuple[int, tuple[Any, ...]]]: ...
def _pack_rows(states: tuple[Any, ...]) -> bytes: ...
def _list_players(world: World, /) -> bytes: ...
def _list_motions(world: World, /) -> bytes: ...
def _write_motion(world: World, /, *numbers: float) -> None: ...
def _key_of_state(hero: _Hero, world: World, state: object, /) -> tuple[int, int]: ...
def _tracked_reach(world: World, id: int, /) -> _Quad: ...
def _touch_triggers(
    triggers: object, world: World, /, *frame: object
) -> tuple[int, int, int, bytes]: ...
def _explore(hero: object, space: object, report: object, start: object, /) -> Any: ...
def _find_traps(hero: object, space: object, report: object, rest_states: bytes, /) -> Any: ...
def _find_dead_ends(
    hero: object, space: object, report: object, /, *tree_and_groups: object
) -> Any: ...
