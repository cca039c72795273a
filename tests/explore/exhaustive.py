"""A search that merges no two states and tries every input in each, to judge the real one by."""

from collections import defaultdict

from swept import TopDownHero, World, _core
from swept._hero._player import Reading

MEMBERS = list(_core._Hero.state_roles())
MODE, HEADING, DASHING = MEMBERS.index("mode"), MEMBERS.index("heading"), 4


def crosses(before, after, other):
    """Whether a box overlaps `other` anywhere on the straight way from `before` to `after`."""
    first, last = 0, 1
    for axis in (0, 1):
        low, high = other[axis] - before[axis + 2], other[axis + 2] - before[axis]
        if step := after[axis] - before[axis]:
            first = max(first, min(low / step, high / step))
            last = min(last, max(low / step, high / step))
        elif not low < 0 < high:
            return False
    return first < last


class Sources:
    """A graph of states, in which `sources` lists those that lead to each."""

    def leading_to(self, ends):
        """Those states, and all from which there is a way to one of them."""
        found, todo = set(ends), list(ends)
        while todo:
            fresh = set(self.sources[todo.pop()]) - found
            found |= fresh
            todo += fresh
        return found


class Graph(Sources):
    """Every state that a player can get into, and the states that lead to each.

    A run ends in one of `exits`, in a state of `finished`. From each of `dying`, some input leads
    into one of `hazards`.
    """

    def __init__(self, level, hero, start, inputs, exits=(), hazards=()):
        self.hero, self.world = hero, level.world.copy()
        self.player = hero.spawn(self.world, start)
        self.record = _core._read_player(self.player._handle, Reading.RECORD)[1:]
        cleared = {"hold_id": -1}
        if not isinstance(hero, TopDownHero) or not hero._ever_has("acceleration"):
            cleared["velocity"] = (0, 0)
        if not getattr(hero, "ledge_grab", False):
            cleared["faces_left"] = False  # Every dash is given a direction.
        self.cleared = [(MEMBERS.index(name), value) for name, value in cleared.items()]
        self.first = self.state()
        self.sources, self.boxes = defaultdict(list), {self.first: self.box()}
        self.finished, self.dying = set(), set()
        todo = [self.first]
        while todo:
            state = todo.pop()
            box = self.boxes[state]
            if any(crosses(box, box, other) for other in exits):
                self.finished.add(state)
                continue
            for buttons in inputs:
                after = self.after(state, [buttons])
                if any(crosses(box, self.box(), other) for other in hazards):
                    self.dying.add(state)
                    continue
                self.sources[after].append(state)
                if after not in self.boxes:
                    self.boxes[after] = self.box()
                    todo.append(after)

    def state(self):
        """Members on which no later frame depends are cleared, to keep the graph small."""
        state = list(_core._read_player(self.player._handle, Reading.RECORD)[0])
        for index, value in self.cleared:
            state[index] = value
        if state[MODE] != DASHING:
            state[HEADING] = (1, 0)
        return tuple(state)

    def box(self):
        return self.world.bounds_of(self.player.id)

    def after(self, state, inputs):
        handle, members = self.player._handle, dict(zip(MEMBERS, state, strict=True))
        _core._write_player(handle, handle[2], (state, *self.record))
        size = self.hero.crouch_size if members["crouching"] else self.hero.size
        self.world.update(self.player.id, position=members["position"], size=size)
        for buttons in inputs:
            self.player.update(*buttons)
        return self.state()

    def touching(self, box):
        states = list(self.boxes)
        return {states[i] for i in World(list(self.boxes.values())).query(box)}

    def doomed(self, goal):
        """The states from which there is no way to the goal."""
        return self.boxes.keys() - self.leading_to(self.touching(goal))
