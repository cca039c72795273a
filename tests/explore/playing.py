"""A game with tracks and locks that uses only the public loop, to judge the search by."""

import numpy as np

from swept import Level
from tests.explore.exhaustive import crosses


def with_doors(text, doors="PQR"):
    """A drawing, in which each cell with a letter of `doors` has a solid shape too."""
    level = Level.from_text(text)
    for door in (item for item in level.objects if item.name in doors):
        level.world.add_box(door.box)
    return level


def add_mover(world, box, way, speed, *, sensor=False, one_way=None, **timing):
    """A box that goes from where it is by `way`, and back."""
    shape = world.add_box(box, sensor=sensor, one_way=one_way)
    centre = np.reshape(box, (2, 2)).mean(axis=0)
    world.set_track(shape, [centre, centre + way], speed, **timing)
    return shape


class Game:
    """`locks` are pairs of a key's box or shape id, and the ids of a door. `hazards` are ids."""

    def __init__(self, world, hero, start, locks=(), hazards=()):
        self.world, self.locks, self.hazards = world.copy(), locks, hazards
        self.player = hero.spawn(self.world, start)
        self.held = frozenset()

    def box(self, thing=None):
        thing = self.player.id if thing is None else thing
        return self.world.bounds_of(thing) if isinstance(thing, int) else thing

    def touches(self, thing):
        return crosses(self.box(), self.box(), self.box(thing))

    def play(self, buttons):
        """One frame. Returns whether the hero has lived through it."""
        before, dangers = self.box(), [self.box(hazard) for hazard in self.hazards]
        self.world.advance()
        self.player.update(*buttons)
        for hazard, old in zip(self.hazards, dangers, strict=True):
            new = self.box(hazard)
            shifted = [side + b - a for side, a, b in zip(before, old, new, strict=True)]
            if crosses(shifted, self.box(), new):
                return False
        taken = {i for i, (key, _) in enumerate(self.locks) if self.touches(key)} - self.held
        self.held |= taken
        if taken:
            self.open_doors()
        return not self.player.crushed

    def open_doors(self):
        shut = {door for i, (_, ids) in enumerate(self.locks) if i not in self.held for door in ids}
        doors = {door for _, ids in self.locks for door in ids}
        self.world.remove([door for door in doors - shut if door in self.world])


def locks_of(level, pairs):
    """The `locks` of a Game, for the pairs of names that `explore` takes."""

    def ids(name):
        ids = (shape for door in level.find(name) for shape in level.world.query(door.box))
        return [shape for shape in ids if not level.world.shape(shape).sensor]

    return [(level.find(key)[0].box, ids(door)) for key, door in pairs]


def replayed(world, hero, reach, goal, locks=(), hazards=()):
    """The game at the end of a path, which it has survived, and followed to the bit."""
    game, trail = Game(world, hero, reach.start, locks, hazards), [reach.start]
    for buttons in reach.path_to(goal):
        assert game.play(buttons)
        trail.append(game.player.position)
    assert np.array(trail).tobytes() == reach.trail(goal).tobytes()
    return game
