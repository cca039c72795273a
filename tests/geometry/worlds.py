"""Small worlds around an aimed cast, with seams, ties and shapes of every kind."""

import math
import random
from dataclasses import dataclass, replace

import swept
from tests import oracle
from tests.geometry.exact import float_hull
from tests.geometry.scenes import bounds, casts
from tests.oracle import AXES, Shape

KINDS = ["point", "box", "segment", "hull"]


@dataclass
class Body:
    """What a sweep is given."""

    box: tuple
    radius: float
    hull: list | None = None

    def points(self, box=None):
        box = box or self.box
        if self.hull:
            return [(box[0] + x, box[1] + y) for x, y in self.hull]
        return list(dict.fromkeys(oracle.corners_of(box)))

    @property
    def options(self):
        return {"radius": self.radius, "hull": self.hull}


def is_box(points):
    return set(points) == set(oracle.corners_of(bounds(points)))


def body_of(points, radius):
    if is_box(points):
        return Body(bounds(points), radius)
    x, y = points[0]
    return Body((x, y, x, y), radius, float_hull([(u - x, v - y) for u, v in points]))


def shape_of(rng, points, radius):
    if len(points) == 1:
        return Shape("circle", tuple(points), radius=radius)
    if is_box(points) and (len(points) > 2 or rng.random() < 0.5) and rng.random() < 0.8:
        box = bounds(points)
        return Shape("box", (box[:2], box[2:]), radius=radius)
    if len(points) == 2:
        return Shape("segment", tuple(rng.sample(points, 2)), radius=radius)
    # A dent makes it concave.
    middle = tuple((a + b + 2 * c) / 4 for a, b, c in zip(*points[:3], strict=True))
    dented = [points[0], middle, *points[1:]]
    concave = rng.random() < 0.5 and oracle.is_simple(dented)
    return Shape("polygon", tuple(dented if concave else points), radius=radius)


def neighbour(rng, points, radius, body):
    """One that joins the shape, shares a vertex with it, or lies opposite, across the body."""
    style, (a, b) = rng.randrange(4), (rng.choice(points), rng.choice(points))
    if style == 0:
        points = [(x + (a[0] - b[0]), y + (a[1] - b[1])) for x, y in points]
    elif style == 1:
        points = [a, b]
    elif style == 2:
        points = [(body.box[0] + body.box[2] - x, y) for x, y in points]
    else:
        points = [(2 * a[0] - x, 2 * a[1] - y) for x, y in points]
    return float_hull(points), rng.choice([radius] * 4 + [0, radius / 2])


def make_world(shapes):
    world = swept.World()
    for shape in shapes.values():
        options = {"radius": shape.radius, "one_way": shape.one_way, "sensor": shape.sensor}
        given = {"box": bounds(shape.points), "circle": shape.points[0]}.get(
            shape.kind, shape.points
        )
        getattr(world, f"add_{shape.kind}")(given, **options)
    return world


def is_legal(points):
    return all(abs(value) <= 1e100 for point in points for value in point)


def can_be_swept(body):
    """A sharp box needs a size, and a sharp hull must not be lost in rounding."""
    if body.radius:
        return True
    if not body.hull:
        return body.box[0] < body.box[2] and body.box[1] < body.box[3]
    widths = (
        max(
            oracle.dot(oracle.unit(oracle.vectors.outward(a, b)), oracle.minus(a, p))
            for p in body.hull
        )
        for a, b in oracle.ring(body.hull)
    )
    return min(widths) > 64 * math.ulp(max(map(abs, bounds(body.points()))))


def scenes(seed, count, rays=False):
    """`count` of (shapes, body, delta), in which something is round or the body is a hull."""
    rng = random.Random(seed)
    bodies, radii = (
        (["point"], [(0, 1)])
        if rays
        else (["point", *KINDS], [(1, 0)] * 2 + [(0, 1), (1, 1), (0, 0)])
    )
    for own, motion, other in casts(seed, 10 * count, bodies, KINDS, radii):
        body, delta = body_of(*own), oracle.minus(motion[:2], motion[2:])
        others = [other] + [neighbour(rng, *other, body) for _ in range(rng.choice([0, 1, 1, 2]))]
        if not (body.radius or body.hull):
            others = (
                [(points, radius or other[1]) for points, radius in others] if not rays else others
            )
        end = oracle.along(body.box[:2], delta, 1)
        if not is_legal(
            [delta, end, *(body.hull or ()), *(p for points, _ in others for p in points)]
        ):
            continue
        if not (body.radius or body.hull or other[1]) or not (rays or can_be_swept(body)):
            continue
        rng.shuffle(others)
        shapes = [shape_of(rng, *each) for each in others]
        odd = [{}] * 10 + [{"one_way": rng.choice(AXES)}] * 2 + [{"sensor": True}]
        yield {id: replace(s, **rng.choice(odd)) for id, s in enumerate(shapes)}, body, delta
        count -= 1
        if count == 0:
            return
