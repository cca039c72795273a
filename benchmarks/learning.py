"""Batches of heroes, fans of rays and tracks, on one thread.

The heroes run and jump at random in a level of 3,000 tiles. EnvPool's environments do other work:
LunarLander is a Box2D scene of three jointed bodies, and CartPole is four equations with no
collisions. `python benchmarks/learning.py step fans` runs only those measures.
"""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from itertools import cycle

import envpool
import numpy as np
from frames import Game, Measure, all_rows, race_games, run_some, scaled
from scenes import TILE, Floats, boxes_at, casts, hill, pentagons, tiles
from timing import Row, race

import swept

HERO = swept.Hero(size=(12, 14), run_speed=2, jump_height=52, gravity=0.4, max_fall=7)
HEROES, RAYS, SIGHT = 1024, 16, 128
COLUMNS, ROWS = 400, 24
TURNS = 2 * np.pi * np.arange(RAYS) / RAYS
COMPASS = np.column_stack([np.cos(TURNS), np.sin(TURNS)])


def level(lifts: int = 0) -> swept.World:
    """Rough ground with ledges above it, between two walls. Each tile is a shape."""
    rng = np.random.default_rng(0)
    heights = np.repeat(rng.integers(4, 9, COLUMNS // 4), 4)
    grid = np.arange(ROWS)[:, None] < heights
    grid[[11, 15]] = np.repeat(rng.random((2, COLUMNS // 4)) < 0.5, 4, axis=1)
    grid[:, [0, -1]] = True
    world = swept.World(up=(0, 1))
    world.add_tiles(grid, TILE)
    for i, x in enumerate(np.linspace(200, TILE * COLUMNS - 200, lifts)):
        lift = world.add_box((0, 0, 48, 8), one_way=(0, 1))
        world.set_track(lift, [(x, 60), (x, 300)], 1 + i / 10, wait=20)
    return world


def starts(count: int) -> Floats:
    along = np.random.default_rng(1).uniform(2 * TILE, TILE * (COLUMNS - 2), count)
    return np.column_stack([along, np.full(count, 8.0 * TILE)])


def buttons(count: int) -> Iterator[tuple[Floats, Floats]]:
    """Each input is held for eight frames."""
    rng = np.random.default_rng(2)
    drawn = [(rng.integers(-1, 2, count), rng.random(count) < 0.3) for _ in range(16)]
    return cycle(pair for pair in drawn for _ in range(8))


def batch(count: int, *, lifts: int = 0, rays: bool = False) -> Game:
    world, inputs = level(lifts), buttons(count)
    players = HERO.spawn_batch(world, starts(count))
    moves = players.update()
    # Complex numbers, since numpy adds along a last axis of length 2 several times as slowly.
    eye, sight = complex(*HERO.size) / 2, SIGHT * COMPASS.view(complex).ravel()
    hits = world.raycast_batch(np.zeros((count, 1, 2)), COMPASS)

    def frame() -> None:
        if lifts:
            world.advance()
        players.update(*next(inputs), out=moves, threads=1)
        if rays:
            eyes = moves.position.view(complex) + eye
            ends = (eyes + sight).view(float).reshape(count, RAYS, 2)
            world.raycast_batch(eyes.view(float)[:, None], ends, out=hits, threads=1)

    return Game(frame).after(20)


def loop_of_players(count: int) -> Game:
    """Each has a world of its own, which is the fastest way. Its inputs and results are arrays."""
    world, inputs = level(), buttons(count)
    players = [HERO.spawn(world.copy(), start) for start in starts(count)]

    def frame() -> None:
        each = zip(players, *(column.tolist() for column in next(inputs)), strict=True)
        np.array([player.update(run, jump).position for player, run, jump in each])

    return Game(frame).after(20)


def pooled(name: str, count: int) -> Game:
    pool = envpool.make(name, env_type="gymnasium", num_envs=count, num_threads=1, seed=0)
    pool.reset()
    actions = cycle(np.random.default_rng(3).integers(pool.action_space.n, size=(16, count)))
    return Game(lambda: pool.step(next(actions))).after(3)


def per_second(seconds: float) -> str:
    return f"{1e-6 / seconds:.2f} million steps a second"


def step(scale: float) -> Iterator[Row]:
    count = scaled(HEROES, scale)
    games = {
        "": batch(count),
        f", with {RAYS} rays each": batch(count, rays=True),
        ", among ten lifts": batch(count, lifts=10),
    }
    peers = {"a loop of players": loop_of_players(count)}
    for name in ("LunarLander-v3", "CartPole-v1"):
        peers[f"EnvPool's {name.split('-')[0]}"] = pooled(name, count)
    times = [time / count for time in race_games(*games.values(), *peers.values(), frames=16)]
    for what, ours in zip(games, times, strict=False):
        title = f"A step of {count:,} heroes{what}"
        yield Row(title, ours, note=per_second(ours))
        for peer, theirs in zip(peers, times[len(games) :], strict=True):
            is_loop = "loop" in peer
            if not (what and is_loop):
                yield Row(title, ours, peer, theirs, 6 if is_loop else None)


def bytes_each(count: int) -> float:
    """The peak during an update, with its result."""
    world, places = level(), starts(count)
    tracemalloc.start()
    HERO.spawn_batch(world, places).update(1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / count


def growth(scale: float) -> Iterator[Row]:
    many, few = scaled(100_000, scale), scaled(10_000, scale)
    large, small = race_games(batch(many), batch(few), frames=4)
    what = f"A step of {many:,} heroes"
    yield Row(what, large / many, f"ours for {few:,}", small / few, within=1.5)
    yield Row(what, large / many, note=f"{bytes_each(many):.0f} bytes each, at the peak")


def fan_scenes(count: int) -> Iterator[tuple[str, swept.World, Floats]]:
    """Each has clear starts for the fans."""
    world = level()
    players = HERO.spawn_batch(world, starts(count))
    for _, inputs in zip(range(60), buttons(count), strict=False):
        players.update(*inputs)
    yield "the heroes' level", world, players.position + np.divide(HERO.size, 2)
    points = hill(100_000)
    for name, add, shapes in (
        ("100,000 tiles", swept.World.add_boxes, tiles(100_000)),
        ("hills", swept.World.add_segments, np.hstack([points[:-1], points[1:]])),
        ("pentagons", swept.World.add_polygons, pentagons(100_000)),
    ):
        world = swept.World()
        add(world, shapes)
        eyes, _ = casts(shapes.reshape(len(shapes), -1), 2 * count, 0)
        yield name, world, np.delete(eyes, world.query_batch(boxes_at(eyes, 1))[:, 0], 0)[:count]


def fans(scale: float) -> Iterator[Row]:
    """The unrelated rays are the same ones, in a random order."""
    for name, world, eyes in fan_scenes(scaled(HEROES, scale)):
        for length in (32, SIGHT, 2000):
            ends = eyes[:, None] + length * COMPASS
            order = np.random.default_rng(4).permutation(len(eyes) * RAYS)
            shuffled = np.repeat(eyes, RAYS, axis=0)[order], ends.reshape(-1, 2)[order]
            calls = [
                partial(world.raycast_batch, *rays, threads=1)
                for rays in ((eyes[:, None], ends), shuffled)
            ]
            ours, apart = race(*(partial(call, out=call()) for call in calls), seconds=0.3)
            what = f"A fan of {RAYS} rays of {length:,} px, {name}"
            yield Row(what, ours / len(eyes), "unrelated rays", apart / len(eyes), 2)


def lifts_with_riders(count: int, tracked: bool) -> Game:
    world = swept.World(up=(0, 1))
    corners = np.column_stack(np.divmod(np.arange(count), 40)) * 200.0
    lifts = world.add_boxes(boxes_at(corners, np.array([48, 8])))
    world.add_bodies(corners + np.array([10, 8]), HERO.size)
    if not tracked:
        deltas = cycle(
            [np.tile((0.8 * way, 0.6 * way), (count, 1)) for way in np.repeat([1, -1], 50)]
        )
        return Game(lambda: world.move_together(lifts, next(deltas)))
    for lift, centre in zip(lifts, corners + np.array([24, 4]), strict=True):
        world.set_track(lift, [centre, centre + np.array([40, 30])], 1)
    return Game(world.advance)


def tracks(scale: float) -> Iterator[Row]:
    count = scaled(1000, scale)
    ours, by_hand = race_games(
        *(lifts_with_riders(count, tracked) for tracked in (True, False)), rounds=30
    )
    what = f"`advance`, {count:,} platforms with riders"
    yield Row(what, ours / count, "`move_together`", by_hand / count, within=1)


MEASURES: dict[str, Measure] = {"step": step, "growth": growth, "fans": fans, "tracks": tracks}


def rows() -> Iterator[Row]:
    return all_rows(MEASURES)


if __name__ == "__main__":
    run_some(MEASURES)
