"""A World beside a plain record of its shapes, and random shapes, edits and queries for the two."""

import math
import pickle
from dataclasses import replace

import swept
from tests.oracle import AXES, Shape, bounds_of, is_simple
from tests.strategies import LARGEST

KINDS = ("box", "segment", "polygon")


def box_shape(box, **options):
    return Shape("box", (tuple(box[:2]), tuple(box[2:])), **options)


def segment_shape(segment, **options):
    return Shape("segment", (tuple(segment[:2]), tuple(segment[2:])), **options)


def polygon_shape(points, **options):
    return Shape("polygon", tuple(map(tuple, points)), **options)


class Scene:
    """Every edit goes to `world` and to `shapes`, a dict by id."""

    def __init__(self, shapes=()):
        self.world, self.shapes, self.next_id = swept.World(), {}, 0
        for shape in shapes:
            self.add(shape)

    def _record(self, ids, shapes):
        assert list(ids) == list(range(self.next_id, self.next_id + len(shapes)))
        self.shapes.update(enumerate(shapes, self.next_id))
        self.next_id += len(shapes)

    def add(self, shape):
        where = shape.bounds if shape.kind == "box" else shape.points
        options = {"category": shape.category, "one_way": shape.one_way, "sensor": shape.sensor}
        self._record([getattr(self.world, f"add_{shape.kind}")(where, **options)], [shape])

    def add_boxes(self, boxes, **options):
        shapes = [box_shape(box, **options) for box in boxes]
        self._record(self.world.add_boxes(boxes, **options), shapes)

    def add_segments(self, segments, **options):
        shapes = [segment_shape(segment, **options) for segment in segments]
        self._record(self.world.add_segments(segments, **options), shapes)

    def remove(self, ids):
        self.world.remove(ids)
        for id in ids:
            del self.shapes[id]

    def translate(self, ids, deltas):
        """Leaves out a shape that would go out of range, or that rounding would fold."""
        moves = {}
        for id, delta in zip(ids, deltas, strict=True):
            shape = self.shapes[id].moved(delta)
            in_range = max(map(abs, shape.bounds)) <= LARGEST
            if in_range and (shape.kind != "polygon" or is_simple(shape.points)):
                self.shapes[id], moves[id] = shape, delta
        self.world.translate(list(moves), list(moves.values()))

    def update_boxes(self, ids, boxes):
        self.world.update_boxes(ids, boxes)
        for id, box in zip(ids, boxes, strict=True):
            self.shapes[id] = replace(self.shapes[id], points=(box[:2], box[2:]))

    def check(self):
        self.world._validate()
        assert len(self.world) == len(self.shapes)
        assert [id for id in range(-1, self.next_id + 1) if id in self.world] == list(self.shapes)
        boxes = [shape.bounds for shape in self.shapes.values()]
        assert list(map(tuple, self.world.bounds_of(list(self.shapes)).tolist())) == boxes
        corners = [corner for box in boxes for corner in (box[:2], box[2:])]
        assert self.world.bounds == (bounds_of(corners) if corners else None)


def _star(rng):
    """Cells in order of their angle about a point among them: mostly concave."""
    reach, count = rng.choice(((1, 4), (2, 4), (2, 7), (3, 9), (4, 22)))
    cells = {(rng.randint(-reach, reach), rng.randint(-reach, reach)) for _ in range(count)}
    return sorted(cells, key=lambda cell: math.atan2(cell[1] - 0.13, cell[0] - 0.21))


def _skyline(rng):
    """Only level and upright edges, some of them in line."""
    width = rng.choice((1, 2, 3, 7))
    cells = [(width - 3, -2), (-3, -2)]
    for x in range(-3, width - 3):
        height = rng.randint(-1, 2)
        cells += [(x, height), (x + 1, height)]
    return cells if rng.randrange(2) else [(y, x) for x, y in cells]


def random_polygon(lens):
    """None if the points drawn make no simple polygon."""
    rng = lens.rng
    cells = rng.choice((_star, _star, _skyline))(rng)[:: rng.choice((1, -1))]
    dx, dy, flip = rng.randint(-4, 4), rng.randint(-4, 4), rng.choice((1, -1))
    points = [(lens.place(dx + flip * x), lens.place(dy + flip * y)) for x, y in cells]
    return points if len(points) >= 3 and is_simple(points) else None


def random_point(lens, reach=7):
    return lens.place(lens.rng.randint(-reach, reach)), lens.place(lens.rng.randint(-reach, reach))


def _near_points(lens, least):
    rng = lens.rng
    x, y = rng.randint(-7, 5), rng.randint(-7, 5)
    far = x + rng.randint(least, 3), y + rng.randint(least, 3)
    return (lens.place(x), lens.place(y)), (lens.place(far[0]), lens.place(far[1]))


def random_box(lens):
    """Some are flat, or a point."""
    return bounds_of(_near_points(lens, lens.rng.choice((0, 1))))


def random_body(lens):
    x0, y0, x1, y1 = bounds_of(_near_points(lens, 1))
    return x0, y0, max(x1, math.nextafter(x0, math.inf)), max(y1, math.nextafter(y0, math.inf))


def random_segment(lens):
    a, b = _near_points(lens, -3)
    return a + b


def random_options(rng):
    return {
        "category": rng.choice((1, 1, 2, 3, 1 << 31)),
        "one_way": None if rng.randrange(5) else rng.choice(AXES),
        "sensor": rng.randrange(8) == 0,
    }


def random_shape(lens, kinds=KINDS):
    kind, options = lens.rng.choice(kinds), random_options(lens.rng)
    if kind == "polygon" and (points := random_polygon(lens)):
        return polygon_shape(points, **options)
    if kind == "segment":
        return segment_shape(random_segment(lens), **options)
    return box_shape(random_box(lens), **options)


def random_filter(rng, scene):
    if rng.randrange(2):
        return {}
    return {
        "mask": rng.choice((swept.ALL, 1, 2, ~1, 1 << 31)),
        "ignore": rng.choice((None, rng.randint(0, scene.next_id))),
        "sensors": rng.choice((False, True)),
    }


def random_ray(lens):
    rng = lens.rng
    start, end = random_point(lens), random_point(lens)
    ends = end, (start[0], end[1]), (end[0], start[1]), start
    return start, rng.choices(ends, (12, 3, 3, 1))[0]


def random_sweep(lens):
    return random_body(lens), lens.vector(lens.rng.choice((2, 8)))


def _some_ids(rng, ids):
    return rng.sample(ids, min(len(ids), rng.choice((1, 1, 3, 15))))


def add_one(scene, lens):
    scene.add(random_shape(lens))


def add_many(scene, lens):
    rng = lens.rng
    add, make = rng.choice(((scene.add_boxes, random_box), (scene.add_segments, random_segment)))
    add([make(lens) for _ in range(rng.choice((0, 2, 5, 14)))], **random_options(rng))


def remove_some(scene, lens):
    scene.remove(_some_ids(lens.rng, list(scene.shapes)))


def translate_some(scene, lens):
    ids = _some_ids(lens.rng, list(scene.shapes))
    scene.translate(ids, [lens.vector(2) for _ in ids])


def update_some(scene, lens):
    ids = _some_ids(lens.rng, [id for id, shape in scene.shapes.items() if shape.kind == "box"])
    scene.update_boxes(ids, [random_box(lens) for _ in ids])


def swap_for_a_copy(scene, lens):
    world = scene.world
    scene.world = world.copy() if lens.rng.randrange(2) else pickle.loads(pickle.dumps(world))


EDITS = (add_one, add_many, remove_some, translate_some, update_some, swap_for_a_copy)
