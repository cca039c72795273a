"""Holds a compiled result to the reference and to the guarantees, in exact arithmetic."""

import math
from dataclasses import replace
from fractions import Fraction

from swept import reference
from swept.reference._lines import first_hit
from swept.reference._scene import Mirror
from tests.oracle import boxes_overlap, dot, exact, minus

T_ERROR = Fraction(1, 10**12)
FEW_ULPS = 16
_COORDINATES = (
    *("start", "end", "origin", "segment", "box", "other", "position", "ground"),
    *("delta", "other_delta", "dx", "size", "new_size"),
)


def _flat(value):
    if isinstance(value, int | float):
        return [value]
    return [number for item in value for number in _flat(item)]


def few_ulps(query):
    """A few units in the last place of the largest coordinate in the query."""
    numbers = _flat([query[name] for name in _COORDINATES if name in query])
    return FEW_ULPS * Fraction(math.ulp(max(map(abs, numbers))))


def is_near(got, wanted, tolerance):
    return all(
        abs(Fraction(a) - Fraction(b)) <= tolerance for a, b in zip(got, wanted, strict=True)
    )


def anchor_of(position, size=(0, 0), anchor=(0.5, 0.5)):
    return position[0] + anchor[0] * size[0], position[1] + anchor[1] * size[1]


def _check_normal(got, wanted):
    is_axis = 0 in wanted.normal
    assert is_near(got.normal, wanted.normal, 0 if is_axis else 1e-15), "normal"


def _check_cast(got, wanted):
    assert 0 <= got.t <= got.t_exit <= 1
    assert is_near((got.t, got.t_exit), (wanted.t, wanted.t_exit), T_ERROR), "t or t_exit"
    assert got.id is None
    _check_normal(got, wanted)


def _check_ray(query, got, wanted):
    _check_cast(got, wanted)
    reach = max(abs(a - b) for a, b in zip(query["start"], query["end"], strict=True))
    assert is_near(got.point, wanted.point, few_ulps(query) + T_ERROR * Fraction(reach)), "point"
    if wanted.t == 0:
        assert got.point == tuple(query["start"]), "a hit at 0 is at the start"


def _check_side_of_line(query, point, origin, normal):
    """`point` is on the line or on the start's side of it, and no more than a few ulps away."""

    def height(place):
        return dot(minus(exact(place), origin), normal)

    if height(query["start"]) == 0:
        return
    assert height(point) * height(query["start"]) >= 0, "the point is past the surface"
    if 0 in normal:
        assert height(point) == 0, "the point is not flush"
    assert abs(height(point)) <= few_ulps(query) * sum(map(abs, normal)), "the point falls short"


def _check_segment_plane(query, got, wanted):
    _check_ray(query, got, wanted)
    _check_side_of_line(query, got.point, exact(query["origin"]), exact(query["normal"]))


def _check_segment_segment(query, got, wanted):
    _check_ray(query, got, wanted)
    x0, y0, x1, y1 = exact(query["segment"])
    _check_side_of_line(query, got.point, (x0, y0), (y0 - y1, x1 - x0))


def _check_segment_box(query, got, wanted):
    _check_ray(query, got, wanted)
    for axis in (0, 1):
        if got.normal[axis]:
            face = query["box"][axis + 2 * (got.normal[axis] > 0)]
            assert got.point[axis] == face, "the point is not flush"


def _check_box_box_sweep(query, got, wanted):
    _check_cast(got, wanted)
    tolerance = few_ulps(query)
    assert is_near([got.depth], [wanted.depth], tolerance), "depth"
    assert (got.depth > 0) == (wanted.depth > 0), "overlapping or only touching"
    reach = Fraction(max(map(abs, query["delta"] + query["other_delta"])))
    assert is_near(got.box, wanted.box, tolerance + 2 * T_ERROR * reach), "box"
    assert got.box[0] <= got.box[2], "the box is inverted"
    assert got.box[1] <= got.box[3], "the box is inverted"

    other = [side + got.t * query["other_delta"][i % 2] for i, side in enumerate(query["other"])]
    assert not boxes_overlap(got.box, other), "the box is inside what it hit"
    axis = 0 if got.normal[0] else 1
    mine, theirs = (axis, axis + 2) if got.normal[axis] > 0 else (axis + 2, axis)
    assert got.box[mine] == other[theirs], "the box is not flush"


def _anchors(query, got):
    size, anchor = query.get("size", (0, 0)), query.get("anchor", (0.5, 0.5))
    return (
        anchor_of(query["position"], size, anchor),
        anchor_of(got.position, query.get("new_size", size), anchor),
    )


def _is_near_line(query, index, point, tolerance):
    line = next(line for line in Mirror(1, 1).lines(query["ground"]) if line.number == index)
    return abs(line.height_of(exact(point))) <= tolerance * sum(map(abs, line.direction))


def check_not_through(query, got):
    """The anchor ends on its own side of the line that it hit, and crossed no other on its way."""
    mirror = Mirror(1, query.get("up", (0, 1))[1])
    start, end = (mirror.flip(exact(anchor)) for anchor in _anchors(query, got))
    hit = first_hit(start, end, mirror.lines(query["ground"]))
    assert hit is None or (hit.t == 1 and hit.contact.is_on_top), "through a line"


def _check_ground_step(query, got, wanted):
    assert (got.hit, got.index) == (wanted.hit, wanted.index), "hit or index"
    assert is_near([got.t], [wanted.t], T_ERROR), "t"
    _check_normal(got, wanted)
    start, end = _anchors(query, got)
    reach = max(map(abs, query["delta"] + query.get("size", ()) + query.get("new_size", ())))
    tolerance = few_ulps(query) + 2 * T_ERROR * Fraction(reach)
    if not is_near(got.position, wanted.position, tolerance):
        # A path that runs within rounding of a line may rest on it anywhere along the way.
        assert wanted.hit, "position"
        assert query.get("response") != "reset" or "new_size" in query, "position"
        for anchor in (start, end):
            assert _is_near_line(query, got.index, anchor, few_ulps(query)), "position"
    if wanted.hit and wanted.t == 0 and "new_size" not in query:
        assert got.position == tuple(query["position"]), f"it crept from {start}"
    check_not_through(query, got)


def _is_wedged(query, step):
    """Whether a sliding walk was stopped by a line that is not too steep for it."""
    angle = math.degrees(math.atan2(abs(step.normal[0]), abs(step.normal[1])))
    return step.t < 1 and query["response"] == "slide" and angle <= query["max_slope"] + 1e-6


def _rivals(query):
    """The reference for walks a rounding error away, as lengths and slopes are irrational.

    So a walk that ends exactly at a line may just fail to meet it, and a retry aimed exactly at the
    end of a line, or at the crossing of two, may pass on either side.
    """
    x, y = query["position"]
    for error in (few_ulps(query), -few_ulps(query)):
        yield reference.slope_move(**query | {"dx": Fraction(query["dx"]) + error})
        if query["response"] == "reset":
            yield reference.slope_move(**query | {"position": (x, y + float(error))})
            yield reference.slope_move(**query | {"position": (x + float(error), y)})


def _check_slope_move(query, got, wanted):
    # Each leg starts from a rounded point, and a shallow crossing magnifies that.
    tolerance = 64 * few_ulps(query)
    if got.hit and wanted.hit and got.index != wanted.index and _is_wedged(query, wanted):
        assert _is_near_line(query, got.index, _anchors(query, got)[1], tolerance), "index"
        wanted = replace(wanted, index=got.index, normal=got.normal)  # Either side of the wedge.
    elif got.hit and wanted.hit and got.index != wanted.index:
        wanted = next((step for step in _rivals(query) if step.index == got.index), wanted)
    assert (got.hit, got.index) == (wanted.hit, wanted.index), "hit or index"
    assert 0 <= got.t <= 1
    _check_normal(got, wanted)
    assert is_near(got.position, wanted.position, tolerance), "position"
    distance = Fraction(abs(query["dx"]))
    assert abs(Fraction(got.t) - wanted.t) * distance <= tolerance + T_ERROR * distance, "t"
    if wanted.t == 1 and got.t != 1:
        assert any(step.t < 1 for step in _rivals(query)), "a whole move has t = 1"


_CHECKS = {
    "segment_plane": _check_segment_plane,
    "segment_segment": _check_segment_segment,
    "segment_box": _check_segment_box,
    "box_box_sweep": _check_box_box_sweep,
    "ground_step": _check_ground_step,
    "slope_move": _check_slope_move,
}


def judge(name, query, got):
    """Assert that `got` is right for the function `name` and the keyword arguments `query`."""
    wanted = getattr(reference, name)(**query)
    try:
        assert (got is None) == (wanted is None), "hit or miss"
        if got is not None:
            _CHECKS[name](query, got, wanted)
    except AssertionError as error:
        error.add_note(f"swept.{name}(**{query})\n gave {got}\n not  {_in_floats(wanted)}")
        raise


def _in_floats(value):
    if isinstance(value, tuple):
        return tuple(map(_in_floats, value))
    if hasattr(value, "__dataclass_fields__"):
        return {field: _in_floats(item) for field, item in vars(value).items()}
    return float(value) if isinstance(value, Fraction) else value
