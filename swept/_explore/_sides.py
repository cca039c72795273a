"""The names of a level's four sides."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

Side: TypeAlias = Literal["left", "top", "right", "bottom"]
SIDES: tuple[Side, ...] = ("left", "top", "right", "bottom")


def box_sides(up_y: float) -> tuple[Side, ...]:
    """The side that each of a box's four numbers gives. The top is where `up` points."""
    return SIDES if up_y < 0 else ("left", "bottom", "right", "top")


def sides_of(sides: Any, argument: str) -> list[Side]:
    """One name or several, checked."""
    given = list(sides) if isinstance(sides, Iterable) and not isinstance(sides, str) else [sides]
    if not all(isinstance(side, str) and side in SIDES for side in given):
        raise ValueError(f"{argument} takes any of {list(SIDES)}, got {sides!r}")
    return [side for side in SIDES if side in given]
