"""Long seeded games, of which `Game` judges every frame."""

import pickle

import numpy as np
import pytest

import swept

from .stage import Game, add, fence, overlapping, same_bits

ROOM = (0, 0, 200, 160)
MIXES = [("box",), ("circle",), ("box", "circle", "capsule", "rounded")]


def scatter(world, rng, forms, count, whole):
    """Bodies of several sizes wherever there is room. Whole numbers make ties and grazes."""
    ids = []
    while len(ids) < count:
        corner, span = rng.uniform(1, (180, 140)), rng.uniform(6, 16, 2)
        corner, span = (corner.round(), span.round()) if whole else (corner, span)
        if not len(world.query((*corner, *corner + span.max()))):
            ids.append(add(world, corner, rng.choice(forms), span, pushable=rng.random() < 0.5))
    return ids


def crowd(rng, forms, whole):
    world = swept.World([(90, 60, 110, 100)], up=(0, 0))
    world.add_polygon([(20, 20), (60, 30), (30, 50)])
    fence(world, ROOM)
    ids = scatter(world, rng, forms, 40, whole)
    game = Game(world, ROOM, nudge=(2, 2))
    while True:
        goal, speeds = rng.uniform(0, 160, 2), rng.choice([1, 2, 3, 20], (40, 1))
        for _ in range(30):
            way = goal - world.position_of(ids)
            deltas = speeds * way / np.hypot(*way.T)[:, None]
            yield game.frame(ids, deltas.round() if whole else deltas)


def side_scroller(rng, world, ids, platforms=(), motion=None):
    game, count = Game(world, ROOM, step_height=3), len(ids)
    deltas, runs, on_floor = np.zeros((count, 2)), np.zeros(count), np.zeros(count, bool)
    while True:
        runs = np.where(rng.random(count) < 0.05, rng.choice([0, 0, 0, -2, 2, 7], count), runs)
        jumps = on_floor & (rng.random(count) < 0.02)
        deltas = np.column_stack([runs, np.where(jumps, 7, deltas[:, 1] - 0.5)])
        shifts, turns = motion(game.frames) if motion else (np.empty((0, 2)), [])
        moves = game.frame([*ids, *platforms], [*deltas, *shifts], turn=[0] * count + turns)
        deltas, on_floor = moves.next_delta[:count], moves.on_floor[:count]
        yield moves


def hills(rng):
    world = swept.World([(120, 0, 140, 2)], up=(0, 1))
    world.add_polygon([(0, 0), (70, 0), (30, 25), (0, 30)])
    world.add_segment((140, 40, 190, 40), one_way=(0, 1))
    fence(world, ROOM)
    return world


def pile(rng, forms, whole):
    world = hills(rng)
    return side_scroller(rng, world, scatter(world, rng, forms, 30, whole))


def machines(rng, forms, whole):
    """A lift, a ferry and a press, which pass through each other."""
    world = hills(rng)
    platforms = world.add_boxes([(70, 5, 120, 10), (10, 60, 70, 64), (185, 0, 215, 50)])
    speeds = np.array([(0, 2), (3, 1), (-2, 0)]) * (1 if whole else rng.uniform(0.8, 1.2))

    def motion(frame):
        return speeds * np.where(frame // np.array([[60], [35], [25]]) % 2, -1, 1), [0, 0, 0]

    return side_scroller(rng, world, scatter(world, rng, forms, 25, whole), platforms, motion)


def paddles(rng, forms, whole):
    world = hills(rng)
    platforms = [world.add_box((60, 40, 140, 44)), world.add_segment((20, 100, 80, 100))]
    turns = [3, -45] if whole else [rng.uniform(1, 4), rng.uniform(-90, -5)]
    ids = scatter(world, rng, forms, 20, whole)
    return side_scroller(rng, world, ids, platforms, lambda frame: (np.zeros((2, 2)), turns))


@pytest.mark.parametrize("forms", MIXES, ids=["boxes", "circles", "mixed"])
@pytest.mark.parametrize("scene", [crowd, pile, machines, paddles])
def test_long_games_keep_the_rules(scene, forms, scale):
    for seed in range(max(2, scale // 5)):
        frames = scene(np.random.default_rng(seed), forms, seed % 2 == 0)
        for _ in range(20 if scale == 1 else 150):
            next(frames)


@pytest.mark.parametrize("forms", MIXES, ids=["boxes", "circles", "mixed"])
def test_a_restored_or_unpickled_world_replays_bit_for_bit(forms):
    rng = np.random.default_rng(1)
    world = hills(rng)
    lift = world.add_box((70, 5, 120, 10))
    ids = [lift, *scatter(world, rng, forms, 30, False)]
    inputs = rng.normal((0, -2), 3, (60, 31, 2))
    inputs[:, 0] = 0.1, 0.6

    def play(world, inputs):
        return [world.move_together(ids, deltas, turn=0.5) for deltas in inputs]

    play(world, inputs[:20])
    saved, stored = world.copy(), pickle.dumps(world)
    first = play(world, inputs[20:])
    world.restore(saved)
    for again in world, pickle.loads(stored):
        assert all(map(same_bits, first, play(again, inputs[20:])))


def test_the_judge_sees_an_overlap_of_one_float():
    world = swept.World(up=(0, 0))
    ids = [world.add_body((0, 0), (0, 0), radius=2.5), world.add_body((3, 4), (0, 0), radius=2.5)]
    assert not overlapping(world, ids)
    world.update(ids[1], position=(3, np.nextafter(4, 0)))
    assert overlapping(world, ids) == {(0, 1)}
