"""Ground lines, and which of them stops a straight move. Here y always points up."""

from fractions import Fraction
from math import inf
from typing import NamedTuple

from ._vectors import Vector, between, cross, left_of, sign, subtract, times, unit

ABOVE = 1


class Line(NamedTuple):
    """A line from its left end `a` to its right end `b`; a vertical one runs downward.

    So side 1, on the left hand from `a` to `b`, is above the line, or to the right of a vertical.
    """

    number: int
    a: Vector
    b: Vector
    # The side that a point exactly on the line counts as being on. 0 is neither.
    open_side: int

    @property
    def direction(self) -> Vector:
        return subtract(self.b, self.a)

    @property
    def is_vertical(self) -> bool:
        return self.a[0] == self.b[0]

    def height_of(self, point: Vector) -> Fraction:
        """The signed distance from the infinite line, towards side 1, times the line's length."""
        return cross(self.direction, subtract(point, self.a))

    def spans(self, point: Vector) -> bool:
        """Whether a point of the infinite line is between the two ends, or at one."""
        return min(self.a, self.b) <= point <= max(self.a, self.b)

    def contains(self, point: Vector) -> bool:
        return self.spans(point) and self.height_of(point) == 0

    def other_end(self, end: Vector) -> Vector:
        return self.b if end == self.a else self.a


class Contact(NamedTuple):
    """A line that the anchor met, and the side of it that the anchor is on."""

    line: Line
    side: int

    @property
    def is_on_top(self) -> bool:
        return self.side == ABOVE and not self.line.is_vertical

    @property
    def normal(self) -> Vector:
        return times(unit(left_of(self.line.direction)), self.side)


class Hit(NamedTuple):
    """A contact at the fraction `t` of a straight move."""

    t: Fraction
    contact: Contact


def make_lines(ends: list[tuple[Vector, Vector]], is_polyline: bool) -> list[Line]:
    """Lines of no length are left out, and the others keep their numbers."""
    lines = []
    for number, (a, b) in enumerate(ends):
        if a[0] != b[0]:
            lines.append(Line(number, min(a, b), max(a, b), ABOVE))
        elif a != b:
            open_side = _open_side(ends, number) if is_polyline else 0
            lines.append(Line(number, max(a, b), min(a, b), open_side))
    return lines


def _open_side(pieces: list[tuple[Vector, Vector]], number: int) -> int:
    """The side of a polyline's vertical piece that is not solid: 1 right, -1 left, 0 unknown.

    A polyline that runs towards +x has open space on its left, and keeps it on that side as it goes
    up or down a wall.
    """
    runs = [sign(b[0] - a[0]) for a, b in pieces]
    before = next((run for run in reversed(runs[:number]) if run), 0)
    after = next((run for run in runs[number:] if run), 0)
    rise = sign(pieces[number][1][1] - pieces[number][0][1])
    run = before or after
    if before * after < 0:  # The polyline turns back here.
        overall = sign(pieces[-1][1][0] - pieces[0][0][0])
        run = overall or (before if rise > 0 else after)
    return -run * rise


def first_hit(start: Vector, end: Vector, lines: list[Line]) -> Hit | None:
    """The first line that stops the move.

    Of lines met at one point, it is the one that an infinitesimally higher path would meet first,
    and failing that the one with the lowest number.
    """

    def order(hit: Hit) -> tuple[Fraction, Fraction | float]:
        line = hit.contact.line
        if not _reaches_above(line, start, end):
            return hit.t, inf
        delay_per_height = line.direction[0] / (line.height_of(start) - line.height_of(end))
        return hit.t, delay_per_height

    hits = [hit for line in lines if (hit := _hit(start, end, line, lines))]
    return min(hits, key=order, default=None)


def _reaches_above(line: Line, start: Vector, end: Vector) -> bool:
    """Whether an end of `line` is above the path. Nothing is above a vertical path."""
    path = subtract(end, start)
    return any(cross(path, subtract(tip, start)) * path[0] > 0 for tip in (line.a, line.b))


def _hit(start: Vector, end: Vector, line: Line, lines: list[Line]) -> Hit | None:
    first, last = line.height_of(start), line.height_of(end)
    side = sign(first) or line.open_side
    if side == 0 or sign(last) == side or first == last:
        return None  # The anchor stays on its side, or moves along the line.

    t = first / (first - last)
    point = between(start, end, t)
    if not line.spans(point):
        return None
    hit = Hit(t, Contact(line, side))
    if point in (line.a, line.b) and _passes_end(start, end, point, hit, lines):
        return None
    return hit


def _passes_end(start: Vector, end: Vector, vertex: Vector, hit: Hit, lines: list[Line]) -> bool:
    """Whether a path exactly through one end of a line gets by.

    If ends never blocked, a polyline would leak at each vertex. If they always did, a walker would
    snag on each. The tie is broken by a symbolic perturbation: the anchor counts as infinitesimally
    above its position.
    """
    line = hit.contact.line
    if hit.t == 1 and hit.contact.is_on_top:
        return False  # It lands there.
    if start[0] != end[0]:
        return not _reaches_above(line, start, end)

    # Raising a vertical path changes nothing. One that runs along a wall is perturbed toward the
    # wall's open side instead, and so misses a line that leaves on the solid side.
    return any(
        wall.is_vertical
        and vertex == (wall.a if end[1] > start[1] else wall.b)
        and wall.open_side == sign(vertex[0] - line.other_end(vertex)[0])
        for wall in lines
    )
