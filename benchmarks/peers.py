"""What people use today. None of these is exact."""

import math
from bisect import bisect_right

import numba
import numpy as np
import pymunk
from scenes import Floats

Point = tuple[float, float]
EVERYTHING = pymunk.ShapeFilter()


def numpy_slabs(box: Floats, delta: Floats, other: Floats) -> tuple[object, ...]:
    """The usual vectorised slab test, giving hit, t, t_exit, normal and box."""
    with np.errstate(divide="ignore", invalid="ignore"):
        first = (other[:, :2] - box[:, 2:]) / delta
        second = (other[:, 2:] - box[:, :2]) / delta
    enters, exits = np.minimum(first, second), np.maximum(first, second)
    enter, leave = np.maximum(enters[:, 0], enters[:, 1]), np.minimum(exits[:, 0], exits[:, 1])
    hit = (enter < leave) & (enter <= 1) & (leave > 0)
    t = np.where(hit, np.maximum(enter, 0), np.inf)
    normal = np.where((enters == enter[:, None]) & hit[:, None], -np.sign(delta), 0)
    moved = box + np.tile(np.minimum(t, 1)[:, None] * delta, 2)
    return hit, t, np.where(hit, np.minimum(leave, 1), np.inf), normal, moved


@numba.njit(fastmath={"nnan", "nsz", "arcp", "contract"}, error_model="numpy")
def numba_slabs(
    box: Floats,
    delta: Floats,
    other: Floats,
    hit: Floats,
    t: Floats,
    t_exit: Floats,
    normal: Floats,
    moved: Floats,
    depth: Floats,
) -> None:
    """Our outputs with no checks and no branches, on flat arrays so that LLVM vectorises it."""
    for i in range(len(t)):
        dx, dy = delta[2 * i], delta[2 * i + 1]
        x0, y0, x1, y1 = box[4 * i], box[4 * i + 1], box[4 * i + 2], box[4 * i + 3]
        left, right = other[4 * i] - x1, other[4 * i + 2] - x0
        low, high = other[4 * i + 1] - y1, other[4 * i + 3] - y0
        per_x, per_y = 1 / dx, 1 / dy
        enter_x, enter_y = min(left * per_x, right * per_x), min(low * per_y, high * per_y)
        enter = max(enter_x, enter_y)
        leave = min(max(left * per_x, right * per_x), max(low * per_y, high * per_y))
        hits = (enter < leave) & (enter <= 1) & (leave > 0)
        inside = hits & (enter < 0)
        out_x, out_y = min(right, -left), min(high, -low)
        on_y = (out_y <= out_x) if inside else (enter_y >= enter_x)
        sign_x = (right <= -left) if inside else (dx < 0)
        sign_y = (high <= -low) if inside else (dy < 0)
        nx = (1.0 if sign_x else -1.0) if hits & (not on_y) else 0.0
        ny = (1.0 if sign_y else -1.0) if hits & on_y else 0.0
        push = min(out_x, out_y) if inside else 0.0
        time = max(enter, 0.0) if hits else 1.0
        shift_x, shift_y = time * dx + push * nx, time * dy + push * ny
        hit[i] = hits
        t[i] = time if hits else np.inf
        t_exit[i] = min(leave, 1.0) if hits else np.inf
        normal[2 * i], normal[2 * i + 1] = nx, ny
        moved[4 * i], moved[4 * i + 1] = x0 + shift_x, y0 + shift_y
        moved[4 * i + 2], moved[4 * i + 3] = x1 + shift_x, y1 + shift_y
        depth[i] = push


class PythonHill:
    """Plain floats, on a polyline that runs left to right, with bisection to find the lines."""

    def __init__(self, points: Floats) -> None:
        self.xs: list[float] = points[:, 0].tolist()
        self.ys: list[float] = points[:, 1].tolist()

    def line_at(self, x: float) -> int:
        return min(max(bisect_right(self.xs, x) - 1, 0), len(self.xs) - 2)

    def step(self, x: float, y: float, dx: float, dy: float) -> tuple[Point, float, Point, int]:
        xs, ys = self.xs, self.ys
        best, normal, index = 1.0, (0.0, 0.0), -1
        for i in range(self.line_at(min(x, x + dx)), self.line_at(max(x, x + dx)) + 1):
            ex, ey, ax, ay = xs[i + 1] - xs[i], ys[i + 1] - ys[i], xs[i] - x, ys[i] - y
            cross = dx * ey - dy * ex
            if cross <= 0:
                continue
            t, along = (ax * ey - ay * ex) / cross, (ax * dy - ay * dx) / cross
            if -1e-9 <= t <= best and 0 <= along <= 1:
                length = math.hypot(ex, ey)
                best, normal, index = t, (-ey / length, ex / length), i
        return (x + best * dx, y + best * dy), best, normal, index

    def slope_move(self, x: float, y: float, dx: float) -> tuple[Point, float, Point, int]:
        xs, ys = self.xs, self.ys
        direction, left = (1 if dx > 0 else -1), abs(dx)
        normal, index = (0.0, 0.0), -1
        while left > 0:
            (x, y), t, met_normal, met = self.step(x, y, direction * left, 0.0)
            if met < 0:
                break
            normal, index, left = met_normal, met, left * (1 - t)
            end = met + (direction > 0)
            to_end = math.hypot(xs[end] - x, ys[end] - y)
            if left < to_end:
                x, y = x + direction * normal[1] * left, y - direction * normal[0] * left
                break
            x, y, left = xs[end] + direction * 1e-9, ys[end] + 1e-9, left - to_end
        return (x, y), 1.0, normal, index


def textbook_circle_cast(start: Point, delta: Point, radius: float, box: list[float]) -> float:
    """The time of the hit, or inf: four faces moved out, and a quadratic for each corner."""
    first = math.inf
    for axis, other in (0, 1), (1, 0):
        if delta[axis]:
            face = box[axis] - radius if delta[axis] > 0 else box[axis + 2] + radius
            t = (face - start[axis]) / delta[axis]
            if t >= 0 and box[other] <= start[other] + t * delta[other] <= box[other + 2]:
                first = min(first, t)
    for x, y in corners(box):
        mx, my = start[0] - x, start[1] - y
        a, b = delta[0] ** 2 + delta[1] ** 2, mx * delta[0] + my * delta[1]
        discriminant = b * b - a * (mx * mx + my * my - radius * radius)
        if b < 0 and discriminant > 0:
            first = min(first, max(0, (-b - math.sqrt(discriminant)) / a))
    return first


def corners(box: list[float]) -> list[Point]:
    x0, y0, x1, y1 = box
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def pymunk_level(boxes: Floats) -> pymunk.Space:
    # In the given order, a grid makes pymunk's tree lopsided and slow.
    shuffled = np.random.default_rng(0).permutation(boxes)
    space = pymunk.Space()
    space.add(*(pymunk.Poly(space.static_body, corners(box)) for box in shuffled.tolist()))
    return space


def pymunk_crowd(boxes: Floats, deltas: Floats) -> pymunk.Space:
    space = pymunk.Space()
    for box, delta in zip(boxes.tolist(), deltas.tolist(), strict=True):
        body = pymunk.Body(1, math.inf)
        body.velocity = delta
        space.add(body, pymunk.Poly(body, corners(box)))
    return space
