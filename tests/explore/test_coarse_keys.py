"""A user's controller whose key is coarser than one frame's step."""

import numpy as np
import pytest

from swept import Level, explore

CORRIDOR = "##########\n#S......E#\n##########"


class Walker:
    """A state is (x, y, frames). Its box is in whole pixels, as a pygame Rect is."""

    size = (12, 14)

    def __init__(self, level, inputs, cell, counts_frames=False):
        self.world, self.inputs, self.cell, self.tick = level.world, inputs, cell, counts_frames

    def start(self, position):
        return (*position, 0)

    def step(self, state, delta):
        return (*self.world.move(state[:2], self.size, delta).position, state[2] + self.tick)

    def box(self, state):
        x, y = int(state[0]), int(state[1])
        return x, y, x + 12, y + 14

    def key(self, state):
        return state[0] // self.cell, state[1] // self.cell


@pytest.mark.parametrize("cell", [3, 8, 50, 1000])
@pytest.mark.parametrize("speed", [2, 0.125])
@pytest.mark.parametrize("counts_frames", [False, True])
@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_a_corridor_is_walked_in_any_direction(cell, speed, counts_frames, way):
    grid = np.array([list(row[:: sum(way)]) for row in CORRIDOR.split()])
    level = Level.from_text((grid if way[0] else grid.T).tolist())
    forward = (speed * way[0], speed * way[1])
    walker = Walker(level, [(-forward[0], -forward[1]), (0, 0), forward], cell, counts_frames)
    reach = explore(level, walker, "S", exits="E")
    assert set(reach.path_to("E")) == {forward}
    assert reach.dead_ends("S") == []
    # An input that does nothing adds no states, though a counter makes each frame a new state.
    assert len(reach.positions) < 4 * 128 / speed


def test_a_coarse_key_makes_no_false_trap_and_hides_no_true_one():
    level = Level.from_text(CORRIDOR)
    walker = Walker(level, [(-2, 0), (2, 0)], 8)
    assert explore(level, walker, "S").traps("E") == []
    level.world.add_segment((64, 16, 64, 32), one_way=(1, 0))
    (trap,) = explore(level, walker, "S").traps("S")
    assert (trap.box[0], trap.box[2]) == (64, 144)


def test_a_state_that_cycles_within_its_key_is_dropped():
    class Hopper(Walker):
        def step(self, state, run):
            x, y, frames = state
            return x + run, y + (-1, -1, 1, 1)[frames % 4] * (run == 0), frames + (run == 0)

    level = Level.from_text(CORRIDOR)
    reach = explore(level, Hopper(level, [0, 2], 16), (18, 20), exits="E", max_states=200)
    assert reach.path_to("E") is not None


def test_a_key_that_straddles_the_top_of_the_level_does_not_end_a_flight():
    level = Level.from_text(".\n.\n.\n.\n.\nS")
    reach = explore(level, Walker(level, [(0, -2)], 50), "S")
    assert reach.positions[:, 1].min() == -96 - 14


def test_a_state_need_not_be_hashable_if_its_key_is():
    class InAnArray(Walker):
        def step(self, state, delta):
            return np.array(super().step(state, delta))

    level = Level.from_text(CORRIDOR)
    assert explore(level, InAnArray(level, [(-2, 0), (2, 0)], 8), "S").path_to("E")


@pytest.mark.parametrize("method", ["step", "box", "key"])
def test_an_exception_while_looking_ahead_reaches_the_caller(method):
    level = Level.from_text(CORRIDOR)
    walker = Walker(level, [(0, 0)], 8, counts_frames=True)
    real = getattr(walker, method)
    setattr(walker, method, lambda state, *rest: 1 / (state[2] - 5) and real(state, *rest))
    with pytest.raises(ZeroDivisionError):
        explore(level, walker, "S")
