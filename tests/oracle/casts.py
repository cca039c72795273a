"""What a World's casts must answer, found by trying every shape. Nothing here has a radius."""

from dataclasses import dataclass
from fractions import Fraction

from .convex import passage, times_on
from .shapes import overlaps, strictly_contains
from .vectors import along, apart, bounds_of, corners_of, dot, exact, minus, outward, whole

# The order of contacts at one time, from "Casts" in docs/reference.md.
INSIDE, Y_FACE, SLOPE, X_FACE, END_OF_Y_FACE, END_OF_X_FACE, CORNER = range(7)
NO_NORMAL = (0, 0)


@dataclass
class Contact:
    t: Fraction
    feature: int
    t_exit: Fraction
    normals: list  # Of any length. Two edges of a polygon can tie, and then either is right.
    id: int = -1
    certain: bool = True  # False when one of the normals faces a one-way side and one does not.


def _face(normal, at_end=False):
    if all(normal):
        return SLOPE
    if normal[1]:
        return END_OF_Y_FACE if at_end else Y_FACE
    return END_OF_X_FACE if at_end else X_FACE


def _first_of(features):
    """The earliest in the order of some (feature, normal), and all its normals."""
    first = min(feature for feature, _ in features)
    return first, [normal for feature, normal in features if feature == first]


def ray_contact(shape, start, end):
    """The first contact with one shape that is more than the ray's start, whatever way it faces."""
    if start == end:
        return Contact(0, INSIDE, 1, [NO_NORMAL]) if strictly_contains(shape, start) else None
    reach = bounds_of((start, end))
    met = [
        (*times, edge, normal)
        for edge, normal in zip(shape.edges, shape.normals, strict=True)
        if not apart(reach, bounds_of(edge)) and (times := times_on(edge, start, end))
    ]
    leave = 1 if strictly_contains(shape, end) else max((last for _, last, *_ in met), default=0)
    if leave == 0:
        return None
    if strictly_contains(shape, start):
        return Contact(0, INSIDE, leave, [NO_NORMAL])

    # Until it next meets the outline, the ray is wholly along it, inside it or outside it.
    origin, step = exact(start), minus(exact(end), exact(start))
    t = min((first for first, *_ in met if first > 0), default=Fraction(1))
    starts_along = any(first == 0 < last for first, last, *_ in met)
    if starts_along or strictly_contains(shape, along(origin, step, t / 2)):
        t = 0
    point = along(origin, step, t)
    faces = [
        (_face(normal, shape.kind != "segment" and point in edge), normal)
        for first, _, edge, normal in met
        if first == t and dot(normal, step) < 0
    ]
    # A ray that starts at a box's corner and runs along one face goes in by the other.
    if not faces or (starts_along and shape.kind != "box"):
        return Contact(t, CORNER if t else INSIDE, leave, [NO_NORMAL])
    feature, normals = _first_of(faces)
    at_corner = {face for face, _ in faces} == {END_OF_X_FACE, END_OF_Y_FACE}
    return Contact(t, CORNER if at_corner else feature, leave, normals)


def _reach(box, delta):
    """Rounding keeps order, so a shape that is beyond the rounded end is beyond the true one."""
    return bounds_of(corners_of(box) + corners_of(along(box, delta, 1)))


def _passages(shape, box, delta):
    """(enter, leave, normals, part) for each part that the box arrives at or passes through."""
    reach = _reach(box, delta)
    near = (part for part, bounds in shape.parts if not apart(bounds, reach))
    found = ((passage(part, corners_of(box), delta), part) for part in near)
    return [(*times, part) for times, part in found if times and times[0] <= 1 and times[1] > 0]


def entry_time(shape, box, delta):
    """When a box that starts clear of `shape` begins to overlap it, if before 1; else None."""
    return min((t for t, *_ in _passages(shape, box, delta) if t < 1), default=None)


def sweep_contact(shape, box, delta):
    met, starts_in = _passages(shape, box, delta), overlaps(shape, box)
    if not met and not starts_in:
        return None
    ends_in = overlaps(shape, along(exact(box), exact(delta), 1))
    leave = 1 if ends_in else min(1, max(leave for _, leave, *_ in met))
    if starts_in:
        return Contact(0, INSIDE, leave, [NO_NORMAL])
    t, features = min(enter for enter, *_ in met), []
    for normals, part in ((normals, part) for enter, _, normals, part in met if enter == t):
        if slopes := [normal for normal in normals if all(normal)]:
            # At its very end, a polygon's edge can be met on its inner side. That is no face.
            if shape.kind != "polygon" or dot(slopes[0], outward(*whole(*part))) > 0:
                features.append((SLOPE, slopes[0]))
        elif len(normals) == 2:
            features.append((CORNER, next(normal for normal in normals if normal[1])))
        else:
            features.append((_face(normals[0]), normals[0]))
    feature, normals = _first_of(features)
    return Contact(t, feature, leave, normals)


def way_out(shape, box, direction):
    """How many times `direction` an overlapping box must go to be clear of a shape."""
    found = [passage(part, corners_of(box), direction) for part, _ in shape.parts]
    ends = sorted({times[1] for times in found if times and times[1] > 0})
    return next(t for t in ends if not overlaps(shape, along(exact(box), exact(direction), t)))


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
    return sorted(contacts, key=lambda contact: (contact.t, contact.feature, contact.id))


def raycast_all(shapes, start, end):
    start, end = tuple(start), tuple(end)
    return _in_order(shapes, bounds_of((start, end)), lambda shape: ray_contact(shape, start, end))


def sweep_all(shapes, box, delta):
    return _in_order(shapes, _reach(box, delta), lambda shape: sweep_contact(shape, box, delta))


def query(shapes, box, radius=0):
    return sorted(id for id, shape in shapes.items() if overlaps(shape, box, radius))
