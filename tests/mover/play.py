"""Seeded rooms and keys for the tests that compare one game with another.

Rooms are often on a grid, but speeds and sizes are not. So a move almost never ends exactly on an
edge, where two right answers may differ by their rounding.
"""

from .scenes import UP, Scene, clutter, free_body, room, seeded, tile_map


def odd_size(rng):
    return rng.uniform(4, 12), rng.uniform(4, 15)


def keys(rng, body, frames):
    """Yields a player's deltas: runs, stops, jumps and falls."""
    run, gravity = rng.uniform(-4, 4), rng.uniform(0.3, 0.7)
    for _ in range(frames):
        if rng.random() < 0.08:
            run = rng.choice([0, 1, 1, -1, -1]) * rng.uniform(0.2, 6)
        fall = max(body.next_delta[1] - gravity, -12)
        rise = rng.uniform(1, 9) if rng.random() < 0.06 else min(fall, 12)
        dt = rng.uniform(0.95, 1.05)  # So that no move exactly undoes the one before.
        yield run * dt, rise * dt


def cluttered_room(rng, one_way=0.2):
    if rng.random() < 0.5:
        return room(-16, -16, 144, 144) + tile_map(rng, one_way, side=16)
    return room(-16, -16, 144, 144) + clutter(rng, rng.choice([8, 16, 28]), one_way=one_way)


def any_options(rng):
    return {
        "max_slope": rng.choice([45, 45, 45, 30, 60]),
        "step_height": rng.choice([0, 0, rng.uniform(1, 7)]),
        "stick": rng.random() < 0.7,
    }


def games(name, view, count, up=UP, **fixed):
    """Yields a generator, the drawn shapes and a body among them."""
    for game in range(count):
        rng = seeded(name, view.name, up, game)
        shapes = cluttered_room(rng)
        scene = Scene(shapes, view, up)
        yield rng, shapes, free_body(scene, rng, odd_size(rng), **any_options(rng) | fixed)
