"""Scenes, drawn once with y up and played in several views: mirrored, turned, rescaled or far.

A view may also give the bodies another form, and wear the shapes round.
"""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
import pytest

import swept
from tests.oracle import Shape, along, bounds_of, box_at, corners_of, exact, overlaps_hull, padded

from .forms import Figure, sharp_box

UP = (0, 1)
TOP_DOWN = (0, 0)
HERO = (8, 8.4)
PLAYER = (10, 14)


def box(x0, y0, x1, y1, **options):
    return Shape("box", ((x0, y0), (x1, y1)), **options)


def segment(x0, y0, x1, y1, **options):
    return Shape("segment", ((x0, y0), (x1, y1)), **options)


def polygon(*points, **options):
    return Shape("polygon", points, **options)


def disc(x, y, radius, **options):
    return Shape("circle", ((x, y),), radius=radius, **options)


@dataclass(frozen=True)
class TurnedBox(Shape):
    """The World is given a box to rotate, and the oracle the corners that come of it."""

    upright: tuple = ()
    degrees: float = 0

    def add_to(self, world, **options):
        x0, y0, x1, y1 = self.upright
        id = world.add_box(self.upright, **options)
        world.rotate(id, self.degrees, ((x0 + x1) / 2, (y0 + y1) / 2))
        return id

    def turned(self, upright, degrees):
        shape, world = replace(self, upright=upright, degrees=degrees), swept.World()
        return replace(shape, points=world.shape(shape.add_to(world)).points)


def turned_box(x0, y0, x1, y1, degrees, **options):
    """About its centre. It gets its points when a view places it."""
    return TurnedBox("polygon", (), upright=(x0, y0, x1, y1), degrees=degrees, **options)


def worn(shape):
    """Most shapes become round or turned, and always in the same way."""
    rng = seeded("worn", shape.points)
    radius = rng.choice([0, 1, 2, rng.uniform(0, 3)])
    if shape.kind != "box":
        return replace(shape, radius=radius)
    x0, y0, x1, y1 = shape.bounds
    half = min(x1 - x0, y1 - y0) / 2
    options = {"one_way": shape.one_way, "sensor": shape.sensor, "category": shape.category}
    kind = rng.randrange(4)
    if kind == 0:
        return disc((x0 + x1) / 2, (y0 + y1) / 2, half, **options)
    if kind == 1:
        degrees = rng.choice([45, 30, rng.uniform(-90, 90)])
        return turned_box(*shape.bounds, degrees, radius=rng.choice([0, radius]), **options)
    radius = min(radius, half / 2)
    return box(*padded(shape.bounds, -radius), radius=radius, **options)


def polyline(*points, **options):
    return [Shape("segment", pair, **options) for pair in pairwise(points)]


def tiles(columns, rows, side=16):
    return [box(c * side, r * side, (c + 1) * side, (r + 1) * side) for c in columns for r in rows]


def room(x0, y0, x1, y1):
    """Four walls with no thickness."""
    return polyline((x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0))


BUILDS = ("segments", "polygon", "columns", "triangles")


def terrain(points, build):
    """Ground under a polyline that runs to the right, in one of the ways that maps make it."""
    if build == "segments":
        return polyline(*points)
    base = min(y for _, y in points) - 16
    if build == "polygon":
        return [polygon(*points, (points[-1][0], base), (points[0][0], base))]
    shapes = []
    for (x0, y0), (x1, y1) in pairwise(points):
        if x0 == x1:
            continue
        if build == "columns":
            shapes.append(polygon((x0, y0), (x1, y1), (x1, base), (x0, base)))
            continue
        shapes.append(box(x0, base, x1, min(y0, y1)))
        if y0 != y1:
            shapes.append(polygon((x0, y0), (x1, y1), (x1, y0) if y0 < y1 else (x0, y1)))
    return shapes


def split(a, b, count):
    """The ends of `count` equal pieces from `a` to `b`."""
    return [
        tuple(p + (q - p) * i / count for p, q in zip(a, b, strict=True)) for i in range(count + 1)
    ]


class View(NamedTuple):
    name: str
    mirror: tuple = (1, 1)
    unit: float = 1
    offset: float = 0
    sideways: bool = False  # x and y change places, after the mirror
    form: Callable = sharp_box
    wears: bool = False

    def axes(self, pair):
        """From the drawn order to the World's, or back."""
        return (pair[1], pair[0]) if self.sideways else (pair[0], pair[1])

    def flip(self, direction):
        return self.axes((direction[0] * self.mirror[0], direction[1] * self.mirror[1]))

    def drawn_direction(self, direction):
        x, y = self.axes(direction)
        return x * self.mirror[0], y * self.mirror[1]

    def vector(self, vector):
        x, y = self.flip(vector)
        return x * self.unit, y * self.unit

    def point(self, point):
        x, y = self.vector(point)
        return x + self.offset, y + self.offset

    def size(self, size):
        return self.axes((size[0] * self.unit, size[1] * self.unit))

    def position(self, position, size):
        return bounds_of([self.point(position), self.point(box_at(position, size)[2:])])[:2]

    def drawn_position(self, position, size):
        sides = box_at(self.axes(position), self.axes(size))
        x0, y0, x1, y1 = ((value - self.offset) / self.unit for value in sides)
        return x0 if self.mirror[0] > 0 else -x1, y0 if self.mirror[1] > 0 else -y1

    def shape(self, shape):
        shape = worn(shape) if self.wears else shape
        one_way = shape.one_way and self.flip(shape.one_way)
        shape = replace(shape, one_way=one_way, radius=shape.radius * self.unit)
        if isinstance(shape, TurnedBox):
            upright = bounds_of([self.point(shape.upright[:2]), self.point(shape.upright[2:])])
            sense = self.mirror[0] * self.mirror[1] * (-1 if self.sideways else 1)
            return shape.turned(upright, sense * shape.degrees)
        points = tuple(self.point(point) for point in shape.points)
        if shape.kind == "box":
            bounds = bounds_of(points)
            points = bounds[:2], bounds[2:]
        return replace(shape, points=points)


PLAIN = View("plain")
MIRRORS = (PLAIN, View("left", (-1, 1)), View("down", (1, -1)), View("turned", (-1, -1)))
QUARTER_TURNS = (
    View("clockwise", (-1, 1), sideways=True),
    View("anticlockwise", (1, -1), sideways=True),
)
IMAGES = MIRRORS + QUARTER_TURNS  # These round nothing, so exact fits and ties stay exact.
VIEWS = (
    PLAIN,
    MIRRORS[2],
    View("metres", (-1, 1), unit=1 / 30),
    View("tenths", (-1, -1), unit=0.1 / 16),
    View("far", (1, -1), offset=1e6),
    View("far-metres", (1, 1), unit=1 / 30, offset=-1e6),
    QUARTER_TURNS[0],
)

in_mirrors = pytest.mark.parametrize("view", MIRRORS, ids=lambda view: view.name)
in_images = pytest.mark.parametrize("view", IMAGES, ids=lambda view: view.name)
in_views = pytest.mark.parametrize("view", VIEWS, ids=lambda view: view.name)
in_both_games = pytest.mark.parametrize("up", [UP, TOP_DOWN], ids=["side", "top-down"])
in_builds = pytest.mark.parametrize("build", BUILDS)


def near(expected):
    """Equal, to what a drawn coordinate keeps of its value in the coarsest view."""
    return pytest.approx(expected, abs=1e-5, rel=0)


def flags(move):
    return move.on_floor, move.on_wall, move.on_ceiling


def all_on_open_floor(moves):
    return all(move.on_floor and not move.on_wall for move in moves)


def seeded(*keys):
    return random.Random(repr(keys))


def shuffled(shapes, rng):
    return rng.sample(shapes, len(shapes))


def add_shape(world, shape):
    options = {"one_way": shape.one_way, "sensor": shape.sensor, "category": shape.category}
    if shape.kind == "circle":
        return world.add_circle(*shape.points, shape.radius, **options)
    if shape.radius:
        options["radius"] = shape.radius
    if isinstance(shape, TurnedBox):
        return shape.add_to(world, **options)
    if shape.kind == "polygon":
        return world.add_polygon(shape.points, **options)
    add = world.add_box if shape.kind == "box" else world.add_segment
    return add((*shape.points[0], *shape.points[1]), **options)


class Scene:
    """A World, and the same shapes for the oracle."""

    def __init__(self, shapes, view=PLAIN, up=UP):
        self.view = view
        self.up = view.flip(up)
        self.shapes = [view.shape(shape) for shape in shapes]
        self.world = swept.World(up=self.up)
        for shape in self.shapes:
            add_shape(self.world, shape)
        self._bounds = [padded(shape.bounds, shape.radius) for shape in self.shapes]

    def overlapping_hull(self, points, radius=0):
        # Rounding keeps order, so the nearest floats rule out no shape that overlaps.
        left, bottom, right, top = map(float, padded(bounds_of(points), radius))
        return [
            i
            for i, (x0, y0, x1, y1) in enumerate(self._bounds)
            if x0 <= right
            and left <= x1
            and y0 <= top
            and bottom <= y1
            and overlaps_hull(self.shapes[i], points, radius)
        ]

    def overlapping(self, region):
        return self.overlapping_hull(corners_of(region))

    def solids_in(self, region):
        return [i for i in self.overlapping(region) if self.shapes[i].solid]

    def shift(self, ids, delta):
        """Follows a change of the World."""
        for i in ids:
            shape = self.shapes[i].moved(delta)
            if isinstance(shape, TurnedBox):
                shape = replace(shape, points=self.world.shape(i).points)
            self.shapes[i], self._bounds[i] = shape, padded(shape.bounds, shape.radius)

    def body(self, position, size=HERO, radius=0, hull=None, **options):
        """With a radius or a hull, as `move` takes it. Otherwise the view's form, in that box."""
        figure = Figure(size, radius, hull) if radius or hull else self.view.form(*size)
        return Body(self, position, figure, options)

    def standing(self, x, above, size=HERO, **options):
        """A body dropped from a height onto the floor."""
        body = self.body((x, above), size, **options)
        assert body.move(0, -2000).on_floor
        return body


class Body:
    """Takes and gives drawn coordinates, and has the oracle check each place that it gets to.

    `position`, `size`, `radius`, `hull`, `points` and `box` are as the World has them.
    """

    def __init__(self, scene, position, figure, options):
        self.scene, self.view, self.options = scene, scene.view, options
        self.inset = figure.inset
        self.position = self.view.position(along(position, self.inset, 1), figure.size)
        self.size, self.radius = self.view.size(figure.size), figure.radius * self.view.unit
        self.hull = figure.hull and [self.view.vector(offset) for offset in figure.hull]
        self.next_delta = 0, 0

    @property
    def keywords(self):
        """What makes it more than a box, for any call."""
        return {name: value for name in ("radius", "hull") if (value := getattr(self, name))}

    @property
    def points(self):
        """The body is their convex hull, grown by the radius."""
        if self.hull:
            return [along(self.position, offset, 1) for offset in self.hull]
        return list(dict.fromkeys(corners_of(box_at(self.position, self.size))))

    @property
    def box(self):
        """The bounds."""
        return padded(bounds_of(self.points), self.radius)

    @property
    def extent(self):
        core = bounds_of(self.hull) if self.hull else (0, 0, *self.size)
        return core[2] - core[0] + 2 * self.radius, core[3] - core[1] + 2 * self.radius

    def overlapping(self, grown_by=0):
        return self.scene.overlapping_hull(self.points, self.radius + grown_by)

    def solids(self):
        return [i for i in self.overlapping() if self.scene.shapes[i].solid]

    def in_the_way(self, delta):
        """The shapes that a straight move by the World's `delta` would overlap."""
        points = [exact(point) for point in self.points]
        ends = [along(point, exact(delta), 1) for point in points]
        return self.scene.overlapping_hull(points + ends, *exact([self.radius]))

    @property
    def at(self):
        return along(self.view.drawn_position(self.position, self.size), self.inset, -1)

    @property
    def x(self):
        return self.at[0]

    @property
    def y(self):
        return self.at[1]

    @property
    def width(self):
        return self.view.axes(self.extent)[0] / self.view.unit

    @property
    def tolerance(self):
        """The mover's: two float32 ulps of the body's place, and at most 1/2048 of its size."""
        return min(2**30 * math.ulp(max(map(abs, self.box))), min(self.extent) / 2048)

    def _call(self, dx, dy, options):
        options = self.options | self.keywords | options
        for name in options.keys() & {"step_height", "rest_speed"}:
            options[name] *= self.view.unit
        if "nudge" in options:
            options["nudge"] = self.view.size(options["nudge"])
        if "up" in options:
            options["up"] = self.view.flip(options["up"])
        return (self.position, self.size, self.view.vector((dx, dy))), options

    def attempt(self, dx, dy, **options):
        """What a move would give."""
        arguments, options = self._call(dx, dy, options)
        return self.scene.world.move(*arguments, **options)

    def move(self, dx, dy, **options):
        arguments, options = self._call(dx, dy, options)
        move = self.scene.world.move(*arguments, **options)
        self.last = arguments, options, move
        self.position = move.position
        assert not move.stuck, self.last
        assert not self.solids(), self.last
        drawn = self.view.drawn_direction
        self.next_delta = tuple(value / self.view.unit for value in drawn(move.next_delta))
        self.floor_normal = drawn(move.floor_normal)
        self.contacts = [(i, drawn(normal)) for i, normal in move.contacts]
        return move

    def run(self, frames, dx, dy, **options):
        return [self.move(dx, dy, **options) for _ in range(frames)]

    def step(self, run, gravity=0.5, **options):
        """One frame of a game's loop, which keeps the falling speed."""
        return self.move(run, self.next_delta[1] - gravity, **options)

    def play(self, frames, run, **options):
        return [self.step(run, **options) for _ in range(frames)]

    def round_to_float32(self):
        self.position = tuple(np.float32(self.position).tolist())

    def touching(self, **options):
        found = self.scene.world.touching(self.position, self.size, **self.keywords, **options)
        return [(i, self.view.drawn_direction(normal)) for i, normal in found]

    def resize(self, new_size, **options):
        """False, with the body as it was, if there is no room. The radius stays."""
        new_size = self.view.size(along(new_size, self.inset, -2))
        self.last = self.position, self.size, new_size
        position = self.scene.world.resize(*self.last, **self.keywords, **options)
        if position is None:
            return False
        self.position, self.size = position, new_size
        assert not self.solids(), self.last
        return True

    def carry(self, ids, dx, dy):
        """Whether it was crushed."""
        delta = self.view.vector((dx, dy))
        self.last = ids, delta, self.position, self.size
        self.position, crushed = self.scene.world.carry(*self.last, **self.keywords)
        self.scene.shift(ids, delta)
        assert set(self.solids()) <= set(ids if crushed else ()), self.last
        return crushed


def hills(rng, count=24, steepest=45):
    """A polyline from x = 0, with level ends."""
    points = [(0, 0), (32, 0)]
    for _ in range(count):
        x, y = points[-1]
        run = rng.choice([16, 16, rng.uniform(0.5, 30)])
        angle = rng.choice([0, steepest, -steepest, rng.uniform(-steepest, steepest)])
        points.append((x + run, y + run * round(math.tan(math.radians(angle)), 12)))
    return [*points, (points[-1][0] + 32, points[-1][1])]


def clutter(rng, count, extent=96, one_way=0.0, sensor=0.0):
    """Shapes that overlap freely. In half of all scenes they are on a grid, where ties abound."""
    on_grid = rng.random() < 0.5

    def number(low, high):
        return 4 * rng.randint(low // 4, high // 4) if on_grid else rng.uniform(low, high)

    shapes = []
    while len(shapes) < count:
        x, y, w, h = number(0, extent), number(0, extent), number(4, 32), number(4, 32)
        options = {}
        if rng.random() < one_way:
            options["one_way"] = rng.choice([UP, UP, UP, (0, -1), (1, 0), (-1, 0)])
        elif rng.random() < sensor:
            options["sensor"] = True
        corners = [(x, y), (x + w, y), (x + w, y + h), (x, y + h)]
        kind = rng.randrange(5)
        if kind == 0:
            shapes.append(box(x, y, x + w, y + h, **options))
        elif kind == 1:
            shapes.append(segment(x, y, x + number(-32, 32), y + number(-32, 32), **options))
        elif kind == 2:
            shapes.append(polygon(*rng.sample(corners, 3), **options))
        elif kind == 3:
            shapes.append(polygon(*corners[:3], (x + w / 2, y + h / 4), corners[3], **options))
        else:
            third = x + w + number(0, 16), y + number(-16, 16)
            shapes += polyline((x, y), (x + w, y + number(-16, 16)), third, **options)
    return shapes


def tile_map(rng, one_way=0.0, side=8, extent=128):
    """Random blocks, ramps and ledges, with gaps that a body of a tile's size fits exactly."""
    shapes = []
    for x0, y0 in product(range(0, extent, side), repeat=2):
        x1, y1 = x0 + side, y0 + side
        if rng.random() < 0.3:
            options = {"one_way": UP} if rng.random() < one_way else {}
            ramp = polygon(*rng.sample([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], 3), **options)
            block, low = box(x0, y0, x1, y1, **options), box(x0, y0, x1, y0 + 4, **options)
            shapes.append(rng.choice([block, block, low, ramp, ramp]))
    return shapes


def any_size(rng):
    return rng.choice([HERO, (8, 8), (4, 12), (rng.uniform(1, 12), rng.uniform(1, 12))])


def free_body(scene, rng, size, extent=96, **options):
    while True:
        position = rng.uniform(0, extent), rng.uniform(0, extent)
        if rng.random() < 0.5:
            position = 4 * round(position[0] / 4), 4 * round(position[1] / 4)
        body = scene.body(position, size, **options)
        if not body.solids():
            return body
