"""The demo: fast boxes against thin walls and walkers on hills, through the batch calls."""

from time import perf_counter

import numpy as np
from numpy.typing import NDArray

import swept

_Floats = NDArray[np.float64]

_BOXES = 100_000
_WALLS = 10
_WALKERS = 10_000
_FRAMES = 200
_NEXT = """\
With pygame (pip install pygame-ce), try a level with a lift, a saw, a key and a door:
  swept play              to play it
  swept play --show exit  to watch the proof that it can be finished"""


def run() -> None:
    """Run both scenes and print what was counted."""
    rng = np.random.default_rng(0)
    print(f"swept on {swept.isa()}\n")
    _fire_boxes(rng)
    print()
    _walk_hills(rng)
    print(f"\n{_NEXT}")


def _report(label: str, count: int) -> None:
    print(f"  {label:<42}{count:>13,}")


def _fire_boxes(rng: np.random.Generator) -> None:
    # The walls are too tall to fly round, so a box that ends beyond the first went through it.
    walls = swept.from_xywh([(200 + 40 * i, -1000, 1, 2000) for i in range(_WALLS)])
    corners, sizes = rng.uniform(0, 100, (_BOXES, 2)), rng.uniform(2, 8, (_BOXES, 2))
    boxes = swept.from_xywh(np.hstack([corners, sizes]))
    deltas = rng.uniform((50, -200), (600, 200), (_BOXES, 2))

    started = perf_counter()
    hits = swept.box_box_sweep_batch(boxes[:, None], deltas[:, None], walls)
    seconds = perf_counter() - started
    stopped = hits.box[np.arange(_BOXES), hits.t.argmin(axis=1)]

    print(f"{_BOXES:,} fast boxes against {_WALLS} walls, each 1 unit thick")
    _report("contacts", int(hits.hit.any(axis=1).sum()))
    _report("tunnelled, swept", _count_past(stopped, walls[0]))
    _report(
        "tunnelled, move then test", _count_past(_move_then_test(boxes, deltas, walls), walls[0])
    )
    _report("sweeps per second", round(hits.hit.size / seconds))


def _move_then_test(boxes: _Floats, deltas: _Floats, walls: _Floats) -> _Floats:
    """The usual loop: make the whole move, and undo it if the box then overlaps a wall."""
    moved = boxes + np.tile(deltas, 2)
    on_axis = (moved[:, None, :2] < walls[:, 2:]) & (walls[:, :2] < moved[:, None, 2:])
    overlaps = on_axis[..., 0] & on_axis[..., 1]
    return np.where(overlaps.any(axis=1, keepdims=True), boxes, moved)


def _count_past(boxes: _Floats, wall: _Floats) -> int:
    """How many boxes reach beyond the wall's near face, by however little."""
    return int((boxes[:, 2] > wall[0]).sum())


def _walk_hills(rng: np.random.Generator) -> None:
    xs = np.linspace(0, 10_000, 1001)
    ys = 60 * np.sin(xs / 170) + 15 * np.sin(xs / 31) + rng.uniform(-2, 2, xs.size)
    ground = swept.Ground(np.column_stack([xs, ys]))
    positions = rng.uniform((1000, 80), (9000, 120), (_WALKERS, 2))
    speeds = rng.uniform(1, 4, _WALKERS) * rng.choice([-1, 1], _WALKERS)

    contacts = stuck = 0
    started = perf_counter()
    for _ in range(_FRAMES):
        walked = swept.slope_move_batch(positions, speeds, ground, max_slope=60, stick=True)
        fallen = swept.ground_step_batch(walked.position, (0, -8), ground)
        positions = fallen.position
        contacts += int(fallen.hit.sum())
        stuck += int((walked.t < 1).sum())
    seconds = perf_counter() - started

    # Gravity would have taken any walker that got through far below the hills.
    depths = np.interp(positions[:, 0], xs, ys) - positions[:, 1]
    print(f"{_WALKERS:,} points over hills of {xs.size - 1:,} lines, for {_FRAMES} frames")
    _report("contacts", contacts)
    _report("fell through", int((depths > 1).sum()))
    _report("moves cut short", stuck)
    _report("moves per second", round(2 * _WALKERS * _FRAMES / seconds))
