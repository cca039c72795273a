"""A straight move of an object's anchor, stopped by the first line in its way."""

from ._arguments import Coordinates, check_response, read_size, read_up, read_vector
from ._lines import first_hit
from ._results import Step
from ._scene import Anchors, Mirror
from ._vectors import ONE, ZERO, add, between, subtract


def ground_step(
    position: Coordinates,
    delta: Coordinates,
    ground: Coordinates,
    *,
    size: Coordinates = (0, 0),
    new_size: Coordinates | None = None,
    anchor: Coordinates = (0.5, 0.5),
    up: Coordinates = (0, 1),
    response: str = "stop",
) -> Step:
    """Move an object by `delta`, and to `new_size`, until its anchor meets a line of `ground`."""
    corner, delta = read_vector(position, "position"), read_vector(delta, "delta")
    anchors = Anchors(position, read_vector(anchor, "anchor"))
    size = read_size(size, "size")
    new_size = size if new_size is None else read_size(new_size, "new_size")
    check_response(response, "stop", "reset")
    mirror = Mirror(1, read_up(up))

    # Growing moves the anchor just as `delta` does, so both are part of its path.
    start = anchors.at(corner, size)
    end = anchors.at(add(corner, delta), new_size)

    hit = first_hit(mirror.flip(start), mirror.flip(end), mirror.lines(ground))
    if hit is None:
        return mirror.step(add(corner, delta), ONE, None)

    # Place the object by its anchor. Its old corner, with its new size, may be under the floor.
    t = ZERO if response == "reset" else hit.t
    return mirror.step(subtract(between(start, end, t), anchors.offset(new_size)), t, hit.contact)
