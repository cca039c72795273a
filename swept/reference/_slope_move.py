"""A level move that turns along the lines it meets.

The scene is mirrored so that y points up and the move goes towards +x. The walk is a chain of
straight legs, each ending where it touches another line. There the lines leave that point like the
spokes of a wheel, and the anchor sits in the gap between two of them. It turns from where it came
towards straight ahead, and follows the first spoke that is in the way.
"""

import math
from fractions import Fraction
from typing import NamedTuple

from ._arguments import (
    Coordinates,
    check_response,
    read_max_slope,
    read_number,
    read_size,
    read_up,
    read_vector,
)
from ._lines import ABOVE, Contact, Line, first_block
from ._results import Step
from ._scene import Anchors, Mirror
from ._vectors import ONE, ZERO, Vector, add, between, cross, dot, length, subtract, times, unit

# The two allowances for rounding.
_RESTING_ULPS = 8
_ANGLE_DEGREES = 1e-6

# Bearings, in quarter turns anticlockwise from straight ahead.
_AHEAD, _UP, _BACK, _DOWN = map(Fraction, range(4))


class _Outcome(NamedTuple):
    place: Vector
    t: Fraction
    contact: Contact | None


class _Spoke(NamedTuple):
    """The part of a line that runs from the anchor to one of the line's ends."""

    bearing: Fraction
    vector: Vector
    line: Line

    def contact(self, under: bool) -> Contact:
        """Turning clockwise, the anchor meets a spoke's left side; from `under`, its right."""
        left = 1 if dot(self.vector, self.line.direction) > 0 else -1
        return Contact(self.line, -left if under else left)


def slope_move(
    position: Coordinates,
    dx: float,
    ground: Coordinates,
    *,
    size: Coordinates = (0, 0),
    anchor: Coordinates = (0.5, 0.5),
    up: Coordinates = (0, 1),
    max_slope: float = 90,
    stick: bool = False,
    response: str = "slide",
) -> Step:
    """Move an object's anchor `dx` along x, spending the distance along the slopes it meets."""
    corner, run = read_vector(position, "position"), read_number(dx, "dx")
    anchors = Anchors(position, read_vector(anchor, "anchor"))
    size, max_slope = read_size(size, "size"), read_max_slope(max_slope)
    check_response(response, "slide", "reset")
    mirror = Mirror(-1 if run < 0 else 1, read_up(up))
    lines = mirror.lines(ground)

    level_corner = add(corner, (run, ZERO))
    start = mirror.flip(anchors.at(corner, size))
    distance = mirror.flip(anchors.at(level_corner, size))[0] - start[0]
    if distance == 0:
        return mirror.step(level_corner, ONE, None)

    move = _slide if response == "slide" else _all_or_nothing
    place, t, contact = move(start, distance, lines, max_slope, stick)
    if contact is None:
        return mirror.step(level_corner, ONE, None)
    if t == 0:
        return mirror.step(corner, t, contact)
    return mirror.step(subtract(mirror.flip(place), anchors.offset(size)), t, contact)


def _slide(
    start: Vector, distance: Fraction, lines: list[Line], max_slope: float, stick: bool
) -> _Outcome:
    if stick:
        start = _settle(start, lines, max_slope)
    # The anchor may leave a vertical line that it starts on, unless its air is behind.
    lines = [
        line for line in lines if not (line.is_vertical and line.air >= 0 and line.contains(start))
    ]
    place, left, contact = start, distance, None
    came_from = None  # The bearing back along the last leg.
    under = False  # Whether the anchor is a hair under its path, and not a hair above it.

    while True:
        spokes = _spokes(place, lines)
        spoke = _in_the_way(spokes, came_from, under)
        if left == 0:
            if spoke is None and came_from == _BACK and not under:
                # A level move that ends on the top of a slope lands on it, as in `ground_step`.
                spoke = next((slope for slope in spokes if _BACK < slope.bearing < _DOWN), None)
                under = True  # Its top is met by turning anticlockwise.
            return _Outcome(place, ONE, spoke.contact(under) if spoke else contact)
        if spoke is not None:
            contact = spoke.contact(under)
            if not _is_walkable(spoke.line, max_slope):
                break
            if _UP < spoke.bearing <= _DOWN:  # This spoke leads back, or straight down.
                if any(other.bearing == came_from for other in spokes):
                    break  # A wedge, between this line and the one that it was following.
                came_from, under = spoke.bearing, not under  # Follow the line the other way.
                continue
        elif stick and not under:
            spoke = _descent(spokes, max_slope)
            if met := spoke or _level_across(spokes, contact):
                contact = met.contact(under)

        leg = (left, ZERO) if spoke is None else spoke.vector
        leg_length = length(leg)
        share = min(_next_touch(place, leg, lines), left / leg_length)
        place = add(place, times(leg, share))
        left -= share * leg_length
        came_from = _bearing(times(leg, -1))

    return _Outcome(place, 1 - left / distance, contact)


def _all_or_nothing(
    start: Vector, distance: Fraction, lines: list[Line], max_slope: float, stick: bool
) -> _Outcome:
    def along(line: Line) -> Vector:
        forward = (ZERO, ONE) if line.is_vertical else unit(line.direction)
        return add(start, times(forward, distance))

    if stick and (descent := _descent(_spokes(_settle(start, lines, max_slope), lines), max_slope)):
        end = along(descent.line)
        if first_block(start, end, lines) is None:
            return _Outcome(end, ONE, Contact(descent.line, ABOVE))

    end = add(start, (distance, ZERO))
    first = first_block(start, end, lines)
    if first is None:
        return _Outcome(end, ONE, None)
    if not _is_walkable(first.contact.line, max_slope):
        return _Outcome(start, ZERO, first.contact)

    end = along(first.contact.line)
    second = first_block(start, end, lines)
    if second is None:
        return _Outcome(end, ONE, first.contact)
    return _Outcome(start, ZERO, second.contact)


def _bearing(vector: Vector) -> Fraction:
    """A number from 0 up to 4 that sorts as the angle does, and needs no trigonometry."""
    x, y = vector
    turn = 1 - x / (abs(x) + abs(y))
    return turn if y >= 0 else 4 - turn


def _spokes(place: Vector, lines: list[Line]) -> list[_Spoke]:
    return [
        _Spoke(_bearing(subtract(end, place)), subtract(end, place), line)
        for line in lines
        if line.contains(place)
        for end in (line.a, line.b)
        if end != place
    ]


def _in_the_way(spokes: list[_Spoke], came_from: Fraction | None, under: bool) -> _Spoke | None:
    """The first spoke that the anchor meets as it turns towards straight ahead."""
    if came_from is None:  # At the start it is a hair above its place.
        met = [spoke for spoke in spokes if _AHEAD < spoke.bearing <= _UP]
    elif under:
        met = [spoke for spoke in spokes if spoke.bearing > came_from]
    else:
        met = [spoke for spoke in spokes if _AHEAD < spoke.bearing < came_from]
    return min(met, key=lambda spoke: spoke.bearing if under else -spoke.bearing, default=None)


def _descent(spokes: list[_Spoke], max_slope: float) -> _Spoke | None:
    """The highest line that goes on ahead, if it falls and is not too steep to stick to."""
    ahead = [spoke for spoke in spokes if spoke.vector[0] > 0]
    top = max(ahead, key=lambda spoke: spoke.vector[1] / spoke.vector[0], default=None)
    return top if top and top.vector[1] < 0 and _is_walkable(top.line, max_slope) else None


def _level_across(spokes: list[_Spoke], followed: Contact | None) -> _Spoke | None:
    """A level line that cuts short the descent being followed. That counts as meeting it."""
    if followed and any(spoke.line == followed.line and spoke.bearing > _DOWN for spoke in spokes):
        return next((spoke for spoke in spokes if spoke.bearing == _AHEAD), None)
    return None


def _is_walkable(line: Line, max_slope: float) -> bool:
    cos, sin = unit(line.direction)
    return math.degrees(math.atan2(abs(sin), cos)) <= max_slope + _ANGLE_DEGREES


def _next_touch(place: Vector, leg: Vector, lines: list[Line]) -> Fraction:
    """The share of `leg` after which it first touches a line that is not parallel to it, or 1."""
    first = ONE
    for line in lines:
        if approach := cross(leg, line.direction):
            share = line.height_of(place) / approach
            if 0 < share < first and line.spans(add(place, times(leg, share))):
                first = share
    return first


def _settle(place: Vector, lines: list[Line], max_slope: float) -> Vector:
    """The nearest point of a floor that `place` rests on, or else `place`.

    Often no float lies exactly on a slope, so being a few units in the last place above it counts.
    Only level and falling floors matter: a level move meets a rising one at once.
    """
    footings = []
    for line in lines:
        falls_ahead = line.b[0] > max(line.a[0], place[0]) and line.b[1] <= line.a[1]
        is_under = line.a[0] <= place[0] and line.height_of(place) < 0
        if is_under or not falls_ahead or not _is_walkable(line, max_slope):
            continue
        share = dot(subtract(place, line.a), line.direction) / dot(line.direction, line.direction)
        nearest = between(line.a, line.b, min(max(share, ZERO), ONE))
        gap = length(subtract(place, nearest))
        largest = max(abs(value) for value in (*place, *line.a, *line.b))
        if gap > _RESTING_ULPS * math.ulp(largest):
            continue
        block = first_block(place, nearest, lines)
        if block is None or (block.t == 1 and block.contact.is_on_top):
            footings.append((gap, nearest))
    return min(footings)[1] if footings else place
