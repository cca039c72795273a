"""Exact numbers of the form a + b * sqrt(c), as the times of round casts are."""

from fractions import Fraction
from functools import total_ordering
from math import isqrt


@total_ordering
class Surd:
    """(whole + sign * sqrt(square)) / below, from ints. A root that is whole is folded in."""

    def __init__(self, whole, sign=0, square=0, below=1):
        if below < 0:
            whole, sign, below = -whole, -sign, -below
        root = isqrt(square)
        if root * root == square:
            whole, sign, square = whole + sign * root, 0, 0
        self.whole, self.sign, self.square, self.below = whole, sign, square, below

    @classmethod
    def of(cls, number):
        return (
            number if isinstance(number, cls) else cls(number.numerator, below=number.denominator)
        )

    def _top(self, bits):
        """The numerator times 2 ** bits, to within 1."""
        return (self.whole << bits) + self.sign * isqrt(self.square << 2 * bits)

    def __eq__(self, other):
        """An irrational number has only one such form."""
        other = Surd.of(other)
        return (
            self.sign == other.sign
            and self.whole * other.below == other.whole * self.below
            and self.square * other.below**2 == other.square * self.below**2
        )

    __hash__ = None

    def __lt__(self, other):
        """Numbers that differ do so at some digit."""
        other, bits = Surd.of(other), 8
        while True:
            lead = other._top(bits) * self.below - self._top(bits) * other.below
            if abs(lead) > self.below + other.below:
                return lead > 0
            if bits == 8 and self == other:
                return False
            bits *= 4

    def near(self, bits=128):
        """A Fraction that is off by less than 2 ** -bits / below."""
        return Fraction(self._top(bits), self.below << bits)

    def __float__(self):
        return float(self.near())
