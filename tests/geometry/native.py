"""The convex geometry of csrc, compiled on its own and called through ctypes."""

import ctypes as c

from tests.native.building import FLAGS, HERE, NO_FORCED_INLINING, ROOT, run

INSIDE, Y_FACE, SLOPE, X_FACE, CORNER = 0, 1, 2, 3, 6
FOR_VALUE = c.c_double(2**48)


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
Movable = struct(shape=Convex, origin=Pair, storage=c.POINTER(Pair))
RETURNS = {
    "convex_at": Convex,
    "convex_hull": Convex,
    "separation_with_margin": Separation,
    "convex_cast": c.c_bool,
    "rounded_box_cast": c.c_bool,
    "land_body": c.c_bool,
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


class Geometry:
    """A shape is (points, radius), and a motion is (to.x, to.y, from.x, from.y)."""

    def __init__(self, compiler, folder):
        sources = [*sorted(ROOT.glob("csrc/geometry/**/*.c")), HERE / "round.c"]
        options = ["-O1", NO_FORCED_INLINING, "-shared", "-fPIC", "-fvisibility=default"]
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

    def order_with_piece(self, box, delta, round_shape, ends, is_box):
        points, radius = round_shape
        round_is_box = len(points) == 4
        first, last = (min(points), max(points)) if round_is_box else (points[0], points[-1])
        round_piece = Quad(*first, *last), round_is_box, c.c_double(radius)
        order = self.c.order_with_piece(Quad(*box), Pair(*delta), *round_piece, Quad(*ends), is_box)
        return None if order == 9 else order

    def piece_hit(self, box, delta, ends, is_box):
        normal = Pair()
        rank = self.c.piece_rank(Quad(*box), Pair(*delta), Quad(*ends), is_box, normal)
        return None if rank < 0 else (rank, tuple(normal))

    def separation(self, own, other):
        return self.c.separation_with_margin(convex(own), convex(other), FOR_VALUE)

    def gap_sign(self, own, other):
        return self.c.convex_gap_sign(convex(own), convex(other))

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
