"""Edits, copies and restores, against a plain model. No answer may depend on a world's history.

The coordinates are small multiples of a half, so the model's sums are exact and ties are common.
"""

import pickle
import random
import threading
import tracemalloc
from dataclasses import dataclass, replace

import numpy as np
import pytest

from swept import World
from tests.world.states import BOX, COMB, sample_world, state_of

ROOM = 60
UP = (0, 1)


@dataclass(frozen=True)
class Entry:
    kind: str
    points: tuple
    category: int = 1
    sensor: bool = False
    radius: float = 0

    def moved(self, dx, dy):
        return replace(self, points=tuple((x + dx, y + dy) for x, y in self.points))

    def bounds(self, margin=0):
        xs, ys = zip(*self.points, strict=True)
        return [min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin]

    def add_to(self, world):
        if self.kind == "body":
            (x, y), (right, top) = self.points
            id = world.add_body(
                (x, y), (right - x, top - y), radius=self.radius, category=self.category
            )
            world.update(id, sensor=self.sensor)
            return id
        geometry = self.bounds() if self.kind == "box" else self.points
        add = getattr(world, f"add_{self.kind}")
        return add(geometry, radius=self.radius, category=self.category, sensor=self.sensor)


def draw_point(rng):
    return rng.randrange(2 * ROOM) / 2, rng.randrange(ROOM)


def draw_entry(rng, kind):
    if kind == "polygon":
        points = rng.choice([((0, 0), (4, 0), (4, 2)), tuple((x - 30, y) for x, y in COMB)])
    else:
        points = (0, 0), (rng.randint(1, 3), rng.randint(1, 3))
    return Entry(kind, points).moved(*draw_point(rng))


class Game:
    """A world and its model, which change together."""

    def __init__(self, world, entries, next_id):
        self.world, self.entries, self.next_id = world, dict(entries), next_id

    def copy(self):
        return Game(self.world.copy(), self.entries, self.next_id)

    def restore(self, saved):
        self.world.restore(saved.world)
        self.entries, self.next_id = dict(saved.entries), saved.next_id

    def note(self, ids, entries):
        assert list(ids) == list(range(self.next_id, self.next_id + len(entries)))
        self.entries.update(zip(map(int, ids), entries, strict=True))
        self.next_id += len(entries)

    def choose(self, rng, kinds=("box", "segment", "polygon", "body")):
        ids = [id for id, entry in self.entries.items() if entry.kind in kinds]
        count = rng.choice([1, 1, 1, 2, 2, 5, 5, 20, len(ids) * 3 // 4])
        return rng.sample(ids, min(count, len(ids)))

    def add_singly(self, rng):
        for _ in range(rng.choice([1, 3, 40])):
            entry = draw_entry(rng, rng.choice(["box", "box", "segment", "polygon", "body"]))
            entry = replace(entry, radius=rng.choice([0, 0, 0, 0.5]))
            self.note([entry.add_to(self.world)], [entry])

    def add_boxes(self, rng):
        entries = [draw_entry(rng, "box") for _ in range(rng.choice([2, 10, 150]))]
        self.note(self.world.add_boxes([entry.bounds() for entry in entries]), entries)

    def add_bodies(self, rng):
        places = [draw_point(rng) for _ in range(rng.choice([2, 30]))]
        entries = [Entry("body", ((0, 0), (1, 2))).moved(*place) for place in places]
        self.note(self.world.add_bodies(places, (1, 2)), entries)

    def translate(self, rng):
        ids = self.choose(rng)
        deltas = [(rng.randint(-6, 6) / 2, rng.randint(-3, 3)) for _ in ids]
        self.world.translate(ids, np.reshape(deltas, (-1, 2)))
        for id, delta in zip(ids, deltas, strict=True):
            self.entries[id] = self.entries[id].moved(*delta)

    def update_boxes(self, rng):
        ids = self.choose(rng, ("box", "body"))
        for id in ids:
            self.entries[id] = replace(self.entries[id], points=draw_entry(rng, "box").points)
        self.world.update_boxes(ids, np.reshape([self.entries[i].bounds() for i in ids], (-1, 4)))

    def update_positions(self, rng):
        ids = self.choose(rng, ("body",))
        places = [draw_point(rng) for _ in ids]
        self.world.update(ids, position=np.reshape(places, (-1, 2)))
        for id, place in zip(ids, places, strict=True):
            entry = self.entries[id]
            self.entries[id] = entry.moved(*np.subtract(place, entry.points[0]).tolist())

    def update_options(self, rng):
        ids = self.choose(rng)
        options = rng.choice([{"category": rng.randint(1, 3)}, {"sensor": rng.random() < 0.3}])
        self.world.update(ids + ids[:1], **options)
        for id in ids:
            self.entries[id] = replace(self.entries[id], **options)

    def remove(self, rng):
        ids = self.choose(rng)
        self.world.remove(ids + ids[:1])
        for id in ids:
            del self.entries[id]

    def check_shapes(self):
        world, ids = self.world, sorted(self.entries)
        entries = [self.entries[id] for id in ids]
        world._validate()
        assert (len(world), world.ids().tolist()) == (len(ids), ids)
        assert world.ids(mask=2).tolist() == [i for i in ids if self.entries[i].category & 2]
        assert world.bounds_of(ids).tolist() == [entry.bounds(entry.radius) for entry in entries]

    def check_answers(self, rng):
        """They are those of a new world that is given the model's shapes."""
        ids, fresh = sorted(self.entries), World(up=UP)
        for id in ids:
            entry = self.entries[id]
            entry.add_to(fresh)
            shape = self.world.shape(id)
            assert (shape.is_body, shape.sensor) == (entry.kind == "body", entry.sensor)
        assert [id for id in range(self.next_id + 1) if id in self.world] == ids
        starts = np.array([draw_point(rng) for _ in range(70)])
        reach = np.array([rng.choice([0.5, 1, 20]) for _ in starts])[:, None]
        deltas = reach * [(rng.randint(-3, 3), rng.randint(-3, 3)) for _ in starts]
        wanted = answers(fresh, starts, deltas, np.array([*ids, -1]))
        assert answers(self.world, starts, deltas, np.r_[: self.next_id, -1]) == wanted


def answers(world, starts, deltas, names):
    """What batches and scalar calls give, with each id replaced by its entry in `names`."""
    boxes = np.hstack([starts, starts + 1])
    rays = world.raycast_batch(starts, starts + deltas)
    sweeps = world.sweep_batch(boxes, deltas, mask=1)
    moves = world.move_batch(starts, (1, 1), deltas, step_height=1)
    pairs = world.query_batch(boxes)
    arrays = [rays.t, rays.normal, sweeps.t, sweeps.box, moves.position, moves.next_delta]
    arrays += [names[ids] for ids in (rays.id, sweeps.id, moves.floor_id, pairs[:, 1])]
    found = [array.tobytes() for array in arrays]
    for start, box, delta in zip(starts[:12], boxes, deltas, strict=False):
        hits = [world.raycast(start, start + delta), world.sweep(box, delta)]
        hits += world.sweep_all(box, delta, sensors=True)
        found += [(hit.t, hit.normal, names[hit.id]) for hit in hits if hit]
        found.append(world.move(start, (1, 1), delta).position)
    return found


EDITS = [
    *(Game.add_singly, Game.add_boxes, Game.add_bodies, Game.update_boxes, Game.update_positions),
    *(Game.update_options, Game.translate, Game.translate, Game.remove, Game.remove, Game.remove),
]


@pytest.mark.parametrize("seed", range(6))
def test_a_long_run_of_edits_copies_and_restores(seed, scale):
    rng = random.Random(seed)
    games = [Game(World(up=UP), {}, 0)]
    most_games = 1 + seed  # One game alone never shares its level.
    for step in range(250 * scale):
        game, luck = rng.choice(games), rng.random()
        if luck < 0.1:
            games.append(game.copy())
            if len(games) > most_games:
                del games[rng.randrange(len(games))]
        elif luck < 0.2:
            game.restore(rng.choice(games))
        elif luck < 0.22:
            game.world = pickle.loads(pickle.dumps(game.world))
        else:
            rng.choice(EDITS if len(game.entries) < 600 else [Game.remove])(game, rng)
        game.check_shapes()
        if step % 10 == 0:
            rng.choice(games).check_answers(rng)


def test_a_restored_world_replays_bit_for_bit():
    def play(world):
        rng, trace = np.random.default_rng(1), []
        for frame in range(40):
            world.translate(lifts, rng.normal(0, 0.3, (len(lifts), 2)))
            world.rotate(lifts[::2], 22.5, (frame, 3))
            deltas = rng.normal((0, -1), 1, (len(bodies), 2))
            moves = world.move_batch(world.position_of(bodies), (0.7, 0.9), deltas, ignore=bodies)
            world.update(bodies, position=moves.position)
            world.remove(tiles[0, frame + 50])
            trace.append((pickle.dumps(moves), world.add_box((frame, 9, frame + 0.1, 9.1))))
        return trace, state_of(world)

    world = World(up=UP)
    tiles = world.add_tiles(np.ones((3, 100), bool), 1.1)
    lifts = [*tiles[2, ::7], world.add_polygon(COMB)]
    bodies = world.add_bodies([(3.3 * i, 5) for i in range(30)], (0.7, 0.9))
    world.translate(lifts, (0.1, 0.3))
    saved, stored = world.copy(), pickle.dumps(world)
    first = play(world)
    for _ in range(2):
        world.restore(saved)
        assert pickle.dumps(world) == stored
        assert play(world) == first
    assert play(pickle.loads(stored)) == first


def test_restore_takes_any_world_and_nothing_else():
    world, other = sample_world(), World([BOX], up=(0, -1))
    before = state_of(world)
    with pytest.raises(TypeError, match="saved: expected a World"):
        world.restore(pickle.dumps(other))
    world.restore(world)
    assert state_of(world) == before
    world.restore(saved=other)
    assert (world.up, state_of(world)) == ((0, -1), state_of(other))


def allocated_by(call):
    """The most bytes that it holds at once. Building or copying a level would show here."""
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def tiled(side):
    world = World(up=UP)
    world.add_tiles(np.ones((side, side), bool), 1)
    return world


def test_a_copy_and_a_restore_cost_the_same_in_any_level():
    def cost(side):
        world = tiled(side)
        world.add_bodies([(2 * i, -5) for i in range(8)], (1, 1))
        world.translate(3, (0, -9))
        world.remove(5)
        return allocated_by(lambda: world.restore(world.copy()))

    assert cost(300) <= cost(10) < 10_000


def test_a_level_that_is_added_shape_by_shape_is_shared_too():
    world = tiled(100)
    world.add_body((0, -5), (1, 1))
    world.translate(world.add_box((0, -9, 4, -8)), (1, 0))
    coins = [world.add_box((i, -2, i + 0.5, -1.5), sensor=True) for i in range(2000)]
    for coin in coins[::2]:
        world.remove(coin)
    assert allocated_by(world.copy) < 10_000


@pytest.mark.parametrize("shared", [False, True])
def test_no_frame_builds_the_level(shared):
    """As many bullets come and go as the level has tiles, and most of the tiles are dug away."""
    world, bullets, saved = tiled(100), [], []

    def play():
        for frame in range(1000):
            bullets.extend(world.add_box((i, -2, i + 0.5, -1.5)) for i in range(10))
            world.translate([*bullets[::2], 9999], (0, -1))
            world.remove([*bullets[:-30], *range(7 * frame, 7 * frame + 7)])
            del bullets[:-30]
            saved[:] = [world.copy()] if shared else []

    world.add_box(BOX)  # The level's arrays grow once, before they are measured.
    assert allocated_by(play) < 3000 * 64
    assert world._validate()


def test_no_frame_copies_a_level_that_is_one_long_polygon():
    world = World()
    world.add_polygon([(x, x % 2) for x in range(5000)] + [(4999, -9), (0, -9)])

    def play():
        for _ in range(100):
            world.remove(world.add_boxes([BOX] * 12))

    assert allocated_by(play) < 50_000


def test_copies_come_and_go_while_batches_read_their_level():
    world = tiled(60)
    starts = np.column_stack([np.linspace(0.5, 59.5, 4000), np.full(4000, 68)])
    wrong = []

    def read(copy):
        for _ in range(20):
            wrong.extend(copy.raycast_batch(starts, starts - (0, 16), threads=2).t != 0.5)

    threads = [threading.Thread(target=read, args=(world.copy(),)) for _ in range(3)]
    for thread in threads:
        thread.start()
    saved = world.copy()
    while any(thread.is_alive() for thread in threads):
        world.add_box((0, 62, 60, 63))
        world.translate(range(3540, 3600), (0, 1))
        world.remove(range(3000))
        world.restore(saved)
    assert (len(wrong), any(wrong)) == (3 * 20 * 4000, False)
