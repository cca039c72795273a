"""The convex geometry of csrc, compiled on its own and called through ctypes."""

import ctypes as c
from types import SimpleNamespace

from tests.native.building import FLAGS, HERE, ROOT, run

INSIDE, Y_FACE, SLOPE, X_FACE, CORNER = 0, 1, 2, 3, 6


def struct(**fields):
    return type("Struct", (c.Structure,), {"_fields_": list(fields.items())})


Pair, Quad = c.c_double * 2, c.c_double * 4
Vec = struct(x=c.c_double, y=c.c_double)
Convex = struct(points=c.POINTER(Pair), count=c.c_int, radius=c.c_double)
Features = struct(index=c.c_uint8, is_edge=c.c_bool) * 2
Hit = struct(
    t=c.c_double,
    offset=Quad,
    along=Quad,
    radius=Pair,
    t_exit=c.c_double,
    rank=c.c_int,
    arrives=c.c_bool,
    features=Features,
)
Separation = struct(gap=c.c_double, normal=Pair, features=Features)
Movable = struct(shape=Convex, origin=Pair, room=c.POINTER(Pair))
RayHit = struct(t=c.c_double, t_exit=c.c_double, normal=Pair, point=Pair)
SweepHit = struct(t=c.c_double, t_exit=c.c_double, normal=Pair, box=Quad, depth=c.c_double)
RETURNS = {
    "convex_at": Convex,
    "convex_hull": Convex,
    "convex_separation": Separation,
    "nearest_points": struct(a=Pair, b=Pair),
    "convex_cast": c.c_bool,
    "rounded_box_cast": c.c_bool,
    "land_body": c.c_bool,
    "round_box_sweep": c.c_bool,
    "segment_round_box": c.c_bool,
    "segment_round_segment": c.c_bool,
}


def pairs(points):
    return (Pair * len(points))(*map(tuple, points))


def convex(shape):
    points, radius = shape
    return c.pointer(Convex(pairs(points), len(points), radius))


def points_of(shape):
    return [tuple(shape.points[i]) for i in range(shape.count)]


def features_of(result):
    return tuple((feature.index, feature.is_edge) for feature in result.features)


def as_box(values):
    return Quad(*values, *values) if len(values) == 2 else Quad(*values)


def plain(result):
    values = {name: getattr(result, name) for name, _ in result._fields_}
    return SimpleNamespace(
        **{k: v if isinstance(v, float) else tuple(v) for k, v in values.items()}
    )


class Geometry:
    """A shape is (points, radius), and a motion is (to.x, to.y, from.x, from.y)."""

    def __init__(self, compiler, folder):
        sources = [*sorted(ROOT.glob("csrc/geometry/*.c")), HERE / "round.c"]
        options = ["-O1", "-shared", "-fPIC", "-fvisibility=default"]
        run(compiler, *FLAGS, *options, *sources, "-lm", "-o", folder / "round.so")
        self.c = c.CDLL(str(folder / "round.so"))
        for name, kind in RETURNS.items():
            getattr(self.c, name).restype = kind

    def cast(self, own, motion, other, closed=False):
        hit = Hit()
        met = self.c.convex_cast(convex(own), Quad(*motion), convex(other), closed, c.byref(hit))
        return hit if met else None

    def box_cast(self, own, motion, other, radii, closed):
        hit = Hit()
        arguments = Quad(*own), Quad(*motion), Quad(*other), Vec(*radii), closed
        return hit if self.c.rounded_box_cast(*arguments, c.byref(hit)) else None

    def normal(self, motion, hit):
        normal = Pair()
        self.c.hit_normal(Quad(*motion), c.byref(hit), normal)
        return tuple(normal)

    def time_order(self, motion, a, b):
        return self.c.hit_time_order(Quad(*motion), c.byref(a), c.byref(b))

    def order_with_piece(self, box, delta, hit, ends, is_box):
        order = self.c.order_with_piece(Quad(*box), Pair(*delta), c.byref(hit), Quad(*ends), is_box)
        return None if order == 9 else order

    def piece_hit(self, box, delta, ends, is_box):
        normal = Pair()
        rank = self.c.piece_rank(Quad(*box), Pair(*delta), Quad(*ends), is_box, normal)
        return None if rank < 0 else (rank, tuple(normal))

    def separation(self, own, other):
        return self.c.convex_separation(convex(own), convex(other))

    def gap_sign(self, own, other):
        return self.c.convex_gap_sign(convex(own), convex(other))

    def nearest_points(self, own, other, separation):
        ends = self.c.nearest_points(convex(own), convex(other), c.byref(separation))
        return tuple(ends.a), tuple(ends.b)

    def hull(self, points):
        room = pairs(points)
        return points_of(self.c.convex_hull(room, len(points), c.c_double(0)))

    def at(self, offsets, position):
        room = pairs(offsets)
        return points_of(self.c.convex_at(convex((offsets, 0)), Vec(0, 0), Vec(*position), room))

    def land(self, body, position, delta, other):
        movable, place, hit = (
            Movable(convex(body)[0], Pair(), pairs(body[0])),
            Pair(*position),
            Hit(),
        )
        met = self.c.land_body(c.byref(movable), place, Pair(*delta), convex(other), c.byref(hit))
        return (tuple(place), hit) if met else None

    # These three have the signatures of the public calls.

    def box_box_sweep(self, box, delta, other, other_delta=(0, 0), *, radius=0, other_radius=0):
        hit, motion = SweepHit(), Quad(*delta, *other_delta)
        own, still = (as_box(box), c.c_double(radius)), (as_box(other), c.c_double(other_radius))
        return plain(hit) if self.c.round_box_sweep(*own, motion, *still, c.byref(hit)) else None

    def segment_box(self, start, end, box, *, radius=0):
        return self._ray(self.c.segment_round_box, start, end, box, radius)

    def segment_segment(self, start, end, segment, *, radius=0):
        return self._ray(self.c.segment_round_segment, start, end, segment, radius)

    def _ray(self, function, start, end, shape, radius):
        hit = RayHit()
        met = function(Quad(*start, *end), Quad(*shape), c.c_double(radius), c.byref(hit))
        return plain(hit) if met else None

    def end_of_miss(self, box, delta, other, radius):
        hit, arguments = (
            SweepHit(),
            (Quad(*box), c.c_double(radius), Quad(*delta, 0, 0), Quad(*other)),
        )
        met = self.c.round_box_sweep(*arguments, c.c_double(0), c.byref(hit))
        return None if met else tuple(hit.box)
