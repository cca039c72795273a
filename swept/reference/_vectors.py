"""Exact vectors and boxes."""

from fractions import Fraction
from math import isqrt
from typing import TypeAlias

Vector: TypeAlias = tuple[Fraction, Fraction]
Box: TypeAlias = tuple[Fraction, Fraction, Fraction, Fraction]

ZERO = Fraction(0)
ONE = Fraction(1)
NO_NORMAL: Vector = (ZERO, ZERO)

_ROOT_BITS = 128


def sign(value: Fraction) -> int:
    return (value > 0) - (value < 0)


def add(a: Vector, b: Vector) -> Vector:
    return a[0] + b[0], a[1] + b[1]


def subtract(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1]


def times(a: Vector, factor: Fraction | int) -> Vector:
    return a[0] * factor, a[1] * factor


def dot(a: Vector, b: Vector) -> Fraction:
    return a[0] * b[0] + a[1] * b[1]


def cross(a: Vector, b: Vector) -> Fraction:
    """Positive when `b` points to the left of `a` (with y up), and 0 when they are parallel."""
    return a[0] * b[1] - a[1] * b[0]


def left_of(a: Vector) -> Vector:
    """`a` turned a quarter turn to the left (with y up)."""
    return -a[1], a[0]


def between(start: Vector, end: Vector, t: Fraction) -> Vector:
    return add(start, times(subtract(end, start), t))


def root(square: Fraction) -> Fraction:
    """Exact where the square root is rational, and otherwise good to 128 bits."""
    top, bottom = square.as_integer_ratio()
    return Fraction(isqrt((top * bottom) << (2 * _ROOT_BITS)), bottom << _ROOT_BITS)


def length(a: Vector) -> Fraction:
    return root(dot(a, a))


def unit(a: Vector) -> Vector:
    return times(a, 1 / length(a))


def shifted(box: Box, by: Vector) -> Box:
    return box[0] + by[0], box[1] + by[1], box[2] + by[0], box[3] + by[1]
