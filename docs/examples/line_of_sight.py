"""Which of 10,000 guards can see the player? One call casts all their rays."""

import numpy as np

import swept

WALL, WINDOW = 1, 2  # Categories are bits, so that a mask can pick any set of them.
TILE = 16


def make_level(guard_count=10_000):
    """A hall of scattered walls and windows, with the guards and the player on its free tiles."""
    rng = np.random.default_rng(7)
    cells = rng.choice([0, WALL, WINDOW], size=(150, 150), p=[0.96, 0.02, 0.02])
    cells[75, 75] = 0

    world = swept.World()
    world.add_tiles(cells == WALL, TILE, category=WALL)
    world.add_tiles(cells == WINDOW, TILE, category=WINDOW)

    free = np.argwhere(cells == 0)[:, ::-1]  # From (row, column) to (x, y).
    guards = (rng.choice(free, guard_count, replace=False) + 0.5) * TILE
    return world, guards, (75.5 * TILE, 75.5 * TILE)


def who_sees(world, guards, player):
    """One flag per guard. The mask leaves the windows out, so only walls block the view."""
    return ~world.raycast_batch(guards, player, mask=WALL).hit


def main():
    world, guards, player = make_level()
    sees = who_sees(world, guards, player)
    print(f"{sees.sum()} of {len(guards)} guards see the player.")

    shots = world.raycast_batch(guards[sees], player)
    print(f"{shots.hit.sum()} of those would have to shoot through a window.")


if __name__ == "__main__":
    main()
