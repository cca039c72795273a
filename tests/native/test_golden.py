"""The simulation of golden.c through the Python API, which must give the recorded digests too.

After a deliberate change of results, run `python tests/native/prove.py record`.
"""

import json
from pathlib import Path

import numpy as np
import pytest

import swept

GOLDEN = json.loads(Path(__file__).with_name("golden.json").read_text(encoding="utf-8"))
PAIR_ROWS, BODIES, FRAMES, GROUND_POINTS = 17001, 1000, 48, 400
PLACES = (256, 0.7, 0)

pytestmark = pytest.mark.parametrize("threads", [1, 3])


def scramble(words, first):
    positions = np.arange(first + 1, first + 1 + words.size, dtype=np.uint64)
    z = words + positions * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


class Run:
    """The seeded numbers and the digest of support.c."""

    def __init__(self):
        self.drawn = self.absorbed = self.sum = 0

    def numbers(self, grid, count):
        steps, unit, offset = grid
        whole = scramble(np.zeros(count, np.uint64), self.drawn) % np.uint64(steps)
        self.drawn += count
        return offset + whole.astype(float) * unit

    def points(self, grid, count=1):
        return self.numbers(grid, 2 * count).reshape(count, 2)

    def boxes(self, places, sizes, count):
        corners = self.points(places, count)
        return np.hstack([corners, corners + self.points(sizes, count)])

    def absorb(self, array):
        words = array.astype(np.uint64) if array.dtype == bool else array.view(np.uint64)
        self.sum += int(scramble(words.ravel(), self.absorbed).sum())
        self.absorbed += words.size

    def record(self, result):
        lists = [name for name in ("contacts", "sensed") if name in result._fields]
        columns = [n for n in result._fields if n not in (*lists, "contact_normals", "crushed")]
        for name in columns + lists:
            self.absorb(getattr(result, name))
        return result

    @property
    def digest(self):
        return f"{self.sum % 2**64:016x}"


def build_scene(run):
    world = swept.World(up=(0, 1))
    for options in {}, {"one_way": (0, 1)}, {"sensor": True}:
        world.add_boxes(run.boxes(PLACES, (8, 0.7, 0.7), 150), **options)
    for _ in range(200):
        (start,) = run.points(PLACES)
        world.add_segment((start, start + run.points((9, 2.8, -11.2))[0]))
    for _ in range(40):
        world.add_polygon(np.add([(0, 0), (12, 0), (9, 7), (6, 3), (3, 3)], run.points(PLACES)))
    return world


def test_pairs(isa, threads):
    run = Run()
    for grid in [
        (2**50, 1e-13, 0),
        (8, 1, 0),
        (24, 0.1, 0),
        (24, 1 / 30, 1e6),
        (24, 1e90, 0),
        (1000, 1e-160, 0),
        (8, 5e-324, 0),
    ]:
        steps, unit, _ = grid
        start, end, origin = (run.points(grid, PAIR_ROWS) for _ in range(3))
        normal = run.points((steps, unit, unit), PAIR_ROWS)
        segment = run.points(grid, 2 * PAIR_ROWS).reshape(-1, 4)
        box, other = (run.boxes(grid, (steps // 2, unit, 0), PAIR_ROWS) for _ in range(2))
        own, others = (run.points((steps, unit, -steps // 2 * unit), PAIR_ROWS) for _ in range(2))
        run.record(swept.segment_plane_batch(start, end, origin, normal, threads=threads))
        run.record(swept.segment_segment_batch(start, end, segment, threads=threads))
        run.record(swept.segment_box_batch(start, end, box, threads=threads))
        run.record(swept.box_box_sweep_batch(box, own, other, others, threads=threads))
    assert run.digest == GOLDEN["pairs"]


def test_ground(isa, threads):
    run = Run()
    points = np.cumsum(run.points((5, 1, 0), GROUND_POINTS) - (0, 2), axis=0) * 0.7
    ground, position = swept.Ground(points), points[np.arange(BODIES) % GROUND_POINTS]
    size, anchor = run.points((3, 0.3, 0), BODIES), run.points((3, 0.5, 0), BODIES)
    for frame in range(FRAMES):
        delta, dx = run.points((12, 0.35, -2.8), BODIES), run.numbers((41, 0.35, -7), BODIES)
        options = {"size": size, "anchor": anchor, "threads": threads}
        if frame % 5 == 4:
            options["response"] = "reset"
        position = run.record(swept.ground_step_batch(position, delta, ground, **options)).position
        options |= {"stick": frame % 2 == 1, "max_slope": 45 + 15 * (frame % 4)}
        position = run.record(swept.slope_move_batch(position, dx, ground, **options)).position
    assert run.digest == GOLDEN["ground"]


def test_casts(isa, threads):
    run = Run()
    world, ignore = build_scene(run), np.arange(BODIES)
    for frame in range(FRAMES // 4):
        start, end = run.points(PLACES, BODIES), run.points(PLACES, BODIES)
        box, delta = run.boxes(PLACES, (4, 0.7, 0.7), BODIES), run.points((21, 1.4, -14), BODIES)
        end[::2] = start[::2] + delta[::2] * 0.5
        run.record(world.raycast_batch(start, end, ignore=ignore, threads=threads))
        run.record(world.sweep_batch(box, delta, ignore=ignore, threads=threads))
        run.absorb(world.query_batch(box, threads=threads))
        run.absorb(swept.sweep_pairs(box, delta, threads=threads)[0])
        world.remove(frame * 57)
    assert run.digest == GOLDEN["casts"]


def test_mover(isa, threads):
    run = Run()
    world, sizes = build_scene(run), (6, 0.35, 0.7)
    position, size = run.points(PLACES, BODIES), run.points(sizes, BODIES)
    for frame in range(FRAMES):
        moves = world.move_batch(
            position,
            size,
            run.points((28, 0.35, -5.6), BODIES),
            response={1: "stop", 2: "bounce"}.get(frame % 8, "slide"),
            max_slope=30 + 15 * (frame % 3),
            step_height=0.7 * (frame % 2),
            restitution=0.9,
            stick=frame % 5 != 0,
            drop_through=frame % 7 == 0,
            threads=threads,
        )
        (delta,) = run.points((9, 0.35, -1.4))
        position, crushed = world.carry(range(0, 690, 10), delta, run.record(moves).position, size)
        run.absorb(crushed)
        for i, new_size in zip(range(0, BODIES, 10), run.points(sizes, BODIES // 10), strict=True):
            if place := world.resize(position[i], size[i], new_size):
                position[i], size[i] = place, new_size
    assert run.digest == GOLDEN["mover"]


def add_round_shapes(run, world):
    for i in range(90):
        (box,), radius = run.boxes(PLACES, (8, 0.7, 0.7), 1), 0.35 * (1 + i % 5)
        if i % 3 == 0:
            world.add_circle(box[:2], radius)
        else:
            (world.add_box if i % 3 == 1 else world.add_segment)(box, radius=radius)
    for id in range(0, len(world), 7):
        world.rotate(id, id, (90, 90))


def test_round(isa, threads):
    run, rows = Run(), 600
    world = build_scene(run)
    add_round_shapes(run, world)
    position, sizes = run.points(PLACES, rows), run.points((2, 1.4, 0), rows)
    radius = run.numbers((3, 0.35, 0.35), rows)
    for frame in range(FRAMES // 4):
        delta = run.points((28, 0.35, -5.6), rows)
        hull = [(0, 0), (1.4, 0.7), (0, 2.1)] if frame % 3 == 2 else None
        size, form = sizes * (hull is None), {"radius": radius, "hull": hull, "threads": threads}
        run.record(world.raycast_batch(position, position + delta, threads=threads))
        run.record(world.sweep_batch(np.hstack([position, position + size]), delta, **form))
        response = {1: "stop", 2: "bounce"}.get(frame % 4, "slide")
        form |= {"response": response, "step_height": 0.7 * (frame % 2)}
        position = run.record(world.move_batch(position, size, delta, **form)).position
    assert run.digest == GOLDEN["round"]


def test_together(isa, threads):
    run = Run()
    world, ids = build_scene(run), list(range(12))
    for i in range(12, 162):
        (position,) = run.points((64, 0.7, 0))
        ids.append(world.add_body(position, (1.4, 2.1), radius=0.35 * (i % 3), pushable=i % 2 == 1))
    turn = [2 * (i % 3) * (i < 12) for i in range(len(ids))]
    crowd = ["crowd" if i >= 12 and i % 10 else "slide" for i in range(len(ids))]
    for frame in range(FRAMES // 2):
        top_down = frame >= FRAMES // 4
        moves = world.move_together(
            ids,
            run.points((9, 0.35, -1.75), len(ids)),
            turn=turn,
            pivot=(20, 20),
            response=crowd if top_down else {1: "stop", 2: "bounce"}.get(frame % 4, "slide"),
            up=(0, 0 if top_down else 1),
            threads=threads,
        )
        run.absorb(np.hstack([moves.position, moves.next_delta, moves.carried]))
    assert run.digest == GOLDEN["together"]


def test_heroes(isa, threads):
    run, count, rays = Run(), 300, 11
    world = build_scene(run)
    for i in range(40):
        timing = {"loop": ("bounce", "cycle")[i % 2], "wait": i % 4, "phase": i}
        world.set_track(17 * i, run.points(PLACES, 3), 0.7 * (1 + i % 3), **timing)
    hero = swept.Hero(
        size=(1.4, 2.1), run_speed=0.7, jump_height=7, min_jump_height=7, gravity=0.35, max_fall=4.2
    )
    players = hero.spawn_batch(world, [(x, 200) for x in run.numbers(PLACES, count)])
    for frame in range(FRAMES):
        world.advance()
        inputs = run.numbers((5, 0.5, -1), count), run.numbers((2, 1, 0), count)
        moves = run.record(players.update(*inputs, threads=threads))
        run.absorb(np.repeat(moves.crushed, 2))
        if frame % 8 == 7:
            starts = moves.position[:, None]
            ends = starts + run.points((41, 1.4, -28), count * rays).reshape(count, rays, 2)
            run.record(world.raycast_batch(starts, ends, threads=threads))
    assert run.digest == GOLDEN["heroes"]
