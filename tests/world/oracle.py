"""What a World must answer, found by testing every shape in rational arithmetic.

Floats are only ever compared. Everything that is computed is an int or a Fraction.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

# The order of contacts at one time.
INSIDE, Y_FACE, SLOPE, X_FACE, Y_END, X_END, CORNER = range(7)
AXES = ((0, 1), (0, -1), (1, 0), (-1, 0))
NO_NORMAL = (0, 0)


def exact(values):
    return tuple(int(value) if value == int(value) else Fraction(value) for value in values)


def minus(a, b):
    return a[0] - b[0], a[1] - b[1]


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1]


def cross(a, b):
    return a[0] * b[1] - a[1] * b[0]


def along(start, step, t):
    """A point or a box, moved by `t` steps."""
    return tuple(value + t * step[i % 2] for i, value in enumerate(start))


def unit(vector):
    largest = max(map(abs, vector)) or 1
    x, y = (float(Fraction(part) / largest) for part in vector)
    length = math.hypot(x, y) or 1
    return x / length, y / length


def bounds_of(points):
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def apart(a, b):
    return a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


def ring(points):
    return list(zip(points, points[1:] + points[:1], strict=True))


@dataclass(frozen=True)
class Shape:
    kind: str  # "box" (its min and max corners), "segment" or "polygon"
    points: tuple
    category: int = 1
    one_way: tuple | None = None
    sensor: bool = False

    @cached_property
    def bounds(self):
        return bounds_of(self.points)

    @cached_property
    def edges(self):
        """A polygon's run anticlockwise. A box's one edge is its diagonal."""
        points = [exact(point) for point in self.points]
        if self.kind != "polygon":
            return [tuple(points)]
        if sum(cross(a, b) for a, b in ring(points)) < 0:
            points.reverse()
        return [(a, b) for a, b in ring(points) if a != b]

    def moved(self, delta):
        return replace(self, points=tuple((x + delta[0], y + delta[1]) for x, y in self.points))


@dataclass
class Contact:
    t: Fraction
    rank: int
    t_exit: Fraction
    normals: list  # Of any length. Two edges of a polygon can tie, and then either is right.
    id: int = -1
    certain: bool = True  # False when one of the normals faces a one-way side and one does not.


def lies_on(edge, point):
    a, b = edge
    return not apart(bounds_of(edge), point + point) and not cross(minus(b, a), minus(point, a))


def strictly_contains(shape, point):
    x0, y0, x1, y1 = shape.bounds
    if shape.kind == "segment" or not (x0 < point[0] < x1 and y0 < point[1] < y1):
        return False
    if shape.kind == "box":
        return True
    if any(lies_on(edge, point) for edge in shape.edges):
        return False
    turns = 0
    for a, b in shape.edges:
        if (a[1] <= point[1]) != (b[1] <= point[1]):
            rising = 1 if b[1] > a[1] else -1
            turns += rising * (rising * cross(minus(b, a), minus(point, a)) > 0)
    return turns != 0


def _shared_times(edge, start, step):
    """The closed range of times in [0, 1] at which a moving point is on an edge, or None."""
    a, b = edge
    run, offset = minus(b, a), minus(a, start)
    if turn := cross(step, run):
        t, share = Fraction(cross(offset, run), turn), Fraction(cross(offset, step), turn)
        return (t, t) if 0 <= t <= 1 and 0 <= share <= 1 else None
    if cross(offset, step):
        return None
    first, last = sorted(Fraction(dot(minus(end, start), step), dot(step, step)) for end in edge)
    return (max(first, 0), min(last, 1)) if first <= 1 and last >= 0 else None


def is_simple(points):
    edges = Shape("polygon", tuple(points)).edges
    for i, (a, b) in enumerate(edges):
        for j, other in enumerate(edges):
            if i == j or apart(bounds_of((a, b)), bounds_of(other)):
                continue
            joints = {(i + 1) % len(edges): (1, 1), (i - 1) % len(edges): (0, 0)}
            if _shared_times(other, a, minus(b, a)) != joints.get(j):
                return False
    return len(edges) >= 3


def _rank(normal, at_end=False):
    if all(normal):
        return SLOPE
    if normal[1]:
        return Y_END if at_end else Y_FACE
    return X_END if at_end else X_FACE


def _ray_and_box(shape, start, step):
    low, high = shape.edges[0]
    entries, leave = [], 1
    for axis in (0, 1):
        if step[axis]:
            times = [Fraction(end[axis] - start[axis], step[axis]) for end in (low, high)]
            side = -1 if step[axis] > 0 else 1
            entries.append((min(times), (0, side) if axis else (side, 0)))
            leave = min(leave, max(times))
        elif not low[axis] <= start[axis] <= high[axis]:
            return None
    t = max(time for time, _ in entries)
    if t > leave or leave <= 0:
        return None
    if t < 0:
        return Contact(0, INSIDE, leave, [NO_NORMAL])
    faces = [normal for time, normal in entries if time == t]
    x, y = along(start, step, t)
    at_end = x in (low[0], high[0]) and y in (low[1], high[1])
    return Contact(t, CORNER if len(faces) == 2 else _rank(faces[0], at_end), leave, faces[-1:])


def _ray_and_segment(shape, start, step):
    a, b = shape.edges[0]
    times = _shared_times((a, b), start, step)
    if not times or times[1] == 0:
        return None
    normal = (b[1] - a[1], a[0] - b[0])
    if not dot(normal, step):
        return Contact(times[0], CORNER if times[0] else INSIDE, times[1], [NO_NORMAL])
    if dot(normal, step) > 0:
        normal = minus((0, 0), normal)
    return Contact(times[0], _rank(normal), times[1], [normal])


def _ray_and_polygon(shape, start, step):
    end = along(start, step, 1)
    reach = bounds_of((start, end))
    near = [edge for edge in shape.edges if not apart(reach, bounds_of(edge))]
    met = [(times, edge) for edge in near if (times := _shared_times(edge, start, step))]
    leave = 1 if strictly_contains(shape, end) else max((times[1] for times, _ in met), default=0)
    if strictly_contains(shape, start):
        return Contact(0, INSIDE, leave, [NO_NORMAL])
    if any(first == 0 < last for (first, last), _ in met):
        return Contact(0, INSIDE, leave, [NO_NORMAL])
    later = [first for (first, _), _ in met if first > 0]
    if strictly_contains(shape, along(start, step, Fraction(min(later, default=1), 2))):
        t = 0
    elif later:
        t = min(later)
    else:
        return None
    point = along(start, step, t)
    outward = [((b[1] - a[1], a[0] - b[0]), point in (a, b)) for ts, (a, b) in met if ts[0] == t]
    faces = [(_rank(normal, at_end), normal) for normal, at_end in outward if dot(normal, step) < 0]
    best = min(rank for rank, _ in faces)
    corner = {rank for rank, _ in faces} == {X_END, Y_END}
    return Contact(t, CORNER if corner else best, leave, [n for rank, n in faces if rank == best])


def ray_contact(shape, start, end):
    """The first contact with one shape that is more than the ray's start, whatever way it faces."""
    step = minus(end, start)
    if not any(step):
        return Contact(0, INSIDE, 1, [NO_NORMAL]) if strictly_contains(shape, start) else None
    test = {"box": _ray_and_box, "segment": _ray_and_segment, "polygon": _ray_and_polygon}
    return test[shape.kind](shape, start, step)


def _depths(shape, edge, box):
    """For each direction that can part a box from an edge, how far it is from being parted."""
    (ax, ay), (bx, by) = edge
    x0, y0, x1, y1 = box
    yield (0, 1), max(ay, by) - y0
    yield (0, -1), y1 - min(ay, by)
    yield (1, 0), max(ax, bx) - x0
    yield (-1, 0), x1 - min(ax, bx)
    if shape.kind != "box" and ax != bx and ay != by:
        normal = (by - ay, ax - bx)
        heights = [dot(normal, (ax - x, ay - y)) for x in (x0, x1) for y in (y0, y1)]
        yield normal, max(heights)
        yield minus((0, 0), normal), -min(heights)


def _overlap_times(shape, edge, box, delta):
    """The open range of all times at which a moving box is on an edge, and the faces entered."""
    enter, leave, faces = -math.inf, math.inf, []
    for normal, depth in _depths(shape, edge, box):
        rate = dot(normal, delta)
        if rate > 0:
            leave = min(leave, Fraction(depth, rate))
        elif rate < 0:
            t = Fraction(depth, rate)
            if t >= enter:
                enter, faces = t, [*faces, normal] if t == enter else [normal]
        elif depth <= 0:
            return None
    return (enter, leave, faces) if enter < leave else None


def _centre(box):
    return Fraction(box[0] + box[2], 2), Fraction(box[1] + box[3], 2)


def overlaps(shape, box):
    """Touching does not count. A flat box overlaps a polygon if any of it is strictly inside."""
    if apart(shape.bounds, box):
        return False
    box = exact(box)
    if any(all(depth > 0 for _, depth in _depths(shape, edge, box)) for edge in shape.edges):
        return True
    if shape.kind != "polygon":
        return False
    # No edge cuts the box, but vertices may divide a flat one into parts that are in and out.
    cuts = sorted({box[:2], box[2:], *(a for a, _ in shape.edges if not apart(box, a + a))})
    flat = box[0] == box[2] or box[1] == box[3]
    parts = [a + b for a, b in ring(cuts)] if flat else [box]
    return any(strictly_contains(shape, _centre(part)) for part in parts)


def sweep_contact(shape, box, delta):
    reach = bounds_of((box[:2], box[2:], along(box[:2], delta, 1), along(box[2:], delta, 1)))
    met = []
    for edge in shape.edges:
        times = not apart(reach, bounds_of(edge)) and _overlap_times(shape, edge, box, delta)
        if times and times[0] <= 1 and times[1] > 0:
            met.append((*times, edge))
    ends_in = shape.kind == "polygon" and strictly_contains(shape, along(_centre(box), delta, 1))
    leave = 1 if ends_in else min(1, max((times[1] for times in met), default=0))
    if overlaps(shape, box):
        return Contact(0, INSIDE, leave, [NO_NORMAL])
    if not met:
        return None
    t, ways = min(times[0] for times in met), []
    for enter, _, faces, (a, b) in met:
        if enter != t:
            continue
        if not all(faces[-1]):
            ways.append((CORNER if len(faces) == 2 else _rank(faces[0]), faces[0]))
        elif shape.kind == "segment" or cross(minus(b, a), faces[-1]) < 0:
            ways.append((SLOPE, faces[-1]))
    best = min(rank for rank, _ in ways)
    return Contact(t, best, leave, [normal for rank, normal in ways if rank == best])


def way_out(shape, box, direction):
    """How many times `direction` an overlapping box must go to be clear of a shape."""
    ranges = [_overlap_times(shape, edge, box, direction) for edge in shape.edges]
    ends = sorted({times[1] for times in ranges if times and times[1] > 0})
    return next(t for t in ends if not overlaps(shape, along(box, direction, t)))


def taking_part(shapes, mask=-1, ignore=None, sensors=False):
    return {
        id: shape
        for id, shape in shapes.items()
        if shape.category & mask and id != ignore and (sensors or not shape.sensor)
    }


def _in_order(shapes, reach, find_contact):
    contacts = []
    for id, shape in shapes.items():
        contact = not apart(shape.bounds, reach) and find_contact(shape)
        if not contact:
            continue
        contact.id = id
        if shape.one_way:
            facing = [normal for normal in contact.normals if dot(normal, shape.one_way) > 0]
            contact.certain, contact.normals = facing == contact.normals, facing
        if contact.normals:
            contacts.append(contact)
    return sorted(contacts, key=lambda contact: (contact.t, contact.rank, contact.id))


def raycast_all(shapes, start, end):
    ends = exact(start), exact(end)
    return _in_order(shapes, bounds_of((start, end)), lambda shape: ray_contact(shape, *ends))


def sweep_all(shapes, box, delta):
    # Rounding keeps order, so a shape that is beyond the rounded end is beyond the true one.
    end = along(box, delta, 1)
    reach = bounds_of((box[:2], box[2:], end[:2], end[2:]))
    box, delta = exact(box), exact(delta)
    return _in_order(shapes, reach, lambda shape: sweep_contact(shape, box, delta))


def query(shapes, box):
    return sorted(id for id, shape in shapes.items() if overlaps(shape, box))
