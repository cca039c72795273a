"""What `ground_step` and `slope_move` share: the anchor, and a mirror that halves the cases."""

from fractions import Fraction
from typing import NamedTuple

from ._arguments import LARGEST, Coordinates, read_ground
from ._lines import Contact, Line, make_lines
from ._results import Step
from ._vectors import NO_NORMAL, Vector, add


class Anchors:
    """Finds anchors as the compiled functions do, rounding to float64 after each operation.

    A position given as fractions, such as an earlier result, is not rounded at all.
    """

    def __init__(self, position: Coordinates, anchor: Vector) -> None:
        self._anchor = anchor
        self._exact = any(isinstance(value, Fraction) for value in position)

    def offset(self, size: Vector) -> Vector:
        offset = self._rounded((self._anchor[0] * size[0], self._anchor[1] * size[1]))
        if max(map(abs, offset)) > LARGEST:
            raise ValueError("anchor: anchor * size must be at most 1e100 in magnitude")
        return offset

    def at(self, corner: Vector, size: Vector) -> Vector:
        return self._rounded(add(self._rounded(corner), self.offset(size)))

    def _rounded(self, vector: Vector) -> Vector:
        return vector if self._exact else (Fraction(float(vector[0])), Fraction(float(vector[1])))


class Mirror(NamedTuple):
    """Flips the axes whose factor is -1. Flipping twice gives back the original."""

    x: int
    y: int

    def flip(self, vector: Vector) -> Vector:
        return vector[0] * self.x, vector[1] * self.y

    def lines(self, ground: Coordinates) -> list[Line]:
        ends, is_polyline = read_ground(ground)
        return make_lines([(self.flip(a), self.flip(b)) for a, b in ends], is_polyline)

    def step(self, position: Vector, t: Fraction, contact: Contact | None) -> Step:
        """The result for the caller's own `position` and a contact seen in the mirror."""
        if contact is None:
            return Step(position, False, t, NO_NORMAL, None)
        return Step(position, True, t, self.flip(contact.normal), contact.line.number)
