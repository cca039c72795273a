"""Results with the field names of the compiled ones, holding fractions."""

from dataclasses import dataclass
from fractions import Fraction

from ._vectors import Box, Vector


@dataclass(frozen=True)
class RayHit:
    """Where a segment meets a shape: it is in the shape from `t` to `t_exit`."""

    t: Fraction
    t_exit: Fraction
    normal: Vector
    point: Vector
    id: None = None


@dataclass(frozen=True)
class SweepHit:
    """Where a moving box meets another: unstopped, they would overlap from `t` to `t_exit`."""

    t: Fraction
    t_exit: Fraction
    normal: Vector
    box: Box
    depth: Fraction
    id: None = None


@dataclass(frozen=True)
class Step:
    """Where an object ends up among ground lines. It is true when it hit one."""

    position: Vector
    hit: bool
    t: Fraction
    normal: Vector
    index: int | None

    def __bool__(self) -> bool:
        return self.hit
