"""A small world of every kind of shape, and a way to tell that a world is unchanged."""

import swept

BOX = (0, 0, 1, 1)
COMB = [(30, 0), (46, 0), *((46 - i, 4 + 2 * (i % 2)) for i in range(17))]


def sample_world():
    """A floor (0), a wall (1), a slope (2), a polygon of many edges (3) and a sensor (4)."""
    world = swept.World([(-9, -4, 20, 0), (8, 0, 9, 9)], [(10, 0, 20, 5)], up=(0, 1))
    world.add_polygon(COMB)
    world.add_box((2, 0, 3, 9), sensor=True)
    return world


def state_of(world):
    """The shapes and the next id, any data that they have, and what the tree finds."""
    world._validate()
    return *world.__reduce__()[1:], len(world), world.query((-1e100, -1e100, 1e100, 1e100))
