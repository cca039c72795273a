"""A search of a level with tracks and locks that merges no two states. It plays the public loop."""

import math
from collections import defaultdict
from operator import itemgetter

from swept import World, _core
from swept._hero._player import Reading
from tests.explore.exhaustive import MEMBERS, Sources, crosses

# No later frame depends on these, for a hero with one jump height and no other ability.
_IGNORED = ("velocity", "run", "faces_left", "heading", "hold_id", "holds_jump")
_KEPT = itemgetter(*(index for index, name in enumerate(MEMBERS) if name not in _IGNORED))


def passes(before, after, finish):
    """The search drops a step that goes through an exit and ends beyond it."""
    return crosses(before, after, finish) and not crosses(after, after, finish)


class MovingGraph(Sources):
    """Every state that a Game can get into: its hero, its phase and its keys. The periods must be
    whole. A run ends in `finish`, in a state of `finished`. From each of `dying`, some input kills.
    """

    def __init__(self, game, inputs, finish):
        self.period = math.lcm(*(int(track["period"]) for track in game.world._tracks()))
        self.sources, self.finished, self.dying = defaultdict(list), set(), set()
        first = self.state_of(game)
        self.boxes, todo = {first: game.box()}, [(first, game.world.copy())]
        while todo:
            state, saved = todo.pop()
            for buttons in inputs:
                game.world.restore(saved)
                game.held = state[-1]
                if not game.play(buttons) or passes(self.boxes[state], game.box(), finish):
                    self.dying.add(state)
                    continue
                after = self.state_of(game)
                self.sources[after].append(state)
                if after in self.boxes:
                    continue
                self.boxes[after] = game.box()
                if game.touches(finish):
                    self.finished.add(after)
                else:
                    todo.append((after, game.world.copy()))

    def state_of(self, game):
        members = _core._read_player(game.player._handle, Reading.RECORD)[0]
        return _KEPT(members), game.world.frame % self.period, game.held

    def covers(self, states):
        return World(list({self.boxes[state] for state in states}) or None)
