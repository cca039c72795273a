"""One frame of a few boxes, written as a table of where each starts and must end."""

from dataclasses import dataclass, field

from .mirrors import Scene, near


@dataclass
class Part:
    """A shape, its row if it has a delta, and where it must end."""

    box: tuple  # x, y, width and height
    end: tuple
    delta: tuple | None = None
    response: str = "slide"
    kind: str = "body"  # or "crate", which is pushable, or "platform"
    next_delta: tuple | None = None
    carried: tuple | None = None
    meets: set | None = None  # the numbers of the parts in its contacts
    flags: dict = field(default_factory=dict)


def crate(*arguments, **options):
    return Part(*arguments, kind="crate", **options)


def platform(box, delta):
    return Part(box, (box[0] + delta[0], box[1] + delta[1]), delta, kind="platform")


SIDE, TOP = (0, 1), (0, 0)


def check_frame(mirror, up, rest_speed, *parts):
    scene = Scene(mirror, up)
    for part in parts:
        x, y, width, height = part.box
        if part.kind == "platform":
            scene.box(x, y, x + width, y + height)
        else:
            scene.body((x, y), span=(width, height), pushable=part.kind == "crate")
    ids = [id for id, part in enumerate(parts) if part.delta]
    rows = [parts[id] for id in ids]
    responses = [part.response for part in rows]
    moves = scene.move(
        ids, [part.delta for part in rows], response=responses, rest_speed=rest_speed
    )
    assert not moves.crushed
    assert scene.corners(range(len(parts))) == near([part.end for part in parts])
    for row, part in enumerate(rows):
        assert not part.next_delta or moves.next_delta[row] == near(part.next_delta)
        assert {flag: getattr(moves, flag)[row] for flag in part.flags} == part.flags
        assert not part.carried or moves.carried[row] == near(part.carried)
        assert part.meets is None or set(moves.contacts[ids[row]]) == part.meets
