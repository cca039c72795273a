"""What the search needs to know of a world's tracks before it starts."""

import math

import numpy as np

from swept import _core
from swept._core import World
from swept.levels._model import Box


def ways_of(world: World) -> dict[int, Box]:
    """For the id of each tracked shape, the box around all that it covers on its track."""
    ids = (shape for track in world._tracks() for shape in track["ids"])
    return {shape: _core._tracked_reach(world, shape) for shape in ids}


def check_bodies_stay(world: World) -> None:
    """Refuses a world whose tracks move a body, since the search takes bodies as still."""
    ways = np.reshape(list(ways_of(world).values()), (-1, 4))
    near = np.unique(world.query_batch(ways, radius=1)[:, 1]).tolist()
    bodies = [shape for shape in near if world.shape(shape).is_body]
    if not bodies:
        return
    world, places = world.copy(), world.bounds_of(bodies)
    for _ in range(math.ceil(max(track["period"] for track in world._tracks()))):
        world.advance()
        if len(moved := np.flatnonzero((world.bounds_of(bodies) != places).any(axis=1))):
            raise ValueError(
                f"a track carries or pushes the body {bodies[moved[0]]}, and the search takes "
                "bodies as still; explore a copy of the world without it"
            )


def describe_track(world: World, shape: int) -> str:
    track = next(track for track in world._tracks() if shape in track["ids"])
    x, y = track["points"][0]
    return f"the track of shape {shape} from ({x:g}, {y:g}), of {track['period']:,.0f} frames"
