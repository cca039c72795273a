"""The least value of a field at which a goal is reached."""

import dataclasses
import pickle

import pytest

from swept import Level, World, explore
from tests.explore.playing import with_doors
from tests.explore.rooms import HERO


def ledge(height, hero=HERO):
    """A reach, and a goal beyond a wall of that height."""
    world = World([(0, -16, 120, 0), (60, 0, 70, height)], up=(0, 1))
    return explore(world, hero, (10, 0), walls=("left", "right")), (100, 0, 110, 5)


@pytest.mark.parametrize("height", [5, 31, 32, 47.5, 127])
@pytest.mark.parametrize("least", [0, 8, 32])
def test_the_jump_that_a_wall_takes_is_its_height(height, least):
    reach, goal = ledge(height, dataclasses.replace(HERO, min_jump_height=least))
    assert height <= reach.needs(goal, "jump_height") <= 1.01 * height


def test_it_is_none_beyond_four_times_the_value_and_zero_where_none_is_needed():
    reach, goal = ledge(129)
    assert reach.needs(goal, "jump_height") is None
    assert pickle.loads(pickle.dumps(reach)).needs((40, 0, 50, 5), "jump_height") == 0


def test_a_count_is_whole():
    reach, goal = ledge(90, dataclasses.replace(HERO, air_jumps=1))
    assert reach.needs(goal, "air_jumps") == 2
    assert reach.needs((40, 0, 50, 5), "air_jumps") == 0


def test_the_speed_that_a_pit_takes_is_enough_and_a_little_less_is_not():
    level = Level.from_text("#........#\n#........#\n#S......E#\n###....###")
    speed = explore(level, HERO, "S").needs("E", "run_speed")
    for factor, is_enough in ((1, True), (0.9, False)):
        hero = dataclasses.replace(HERO, run_speed=speed * factor)
        assert (explore(level, hero, "S").path_to("E") is not None) == is_enough


def test_the_key_counts_toward_what_a_door_takes():
    level = with_doors("#######\n#a.####\n#..####\n#..####\n#..####\n#S.P.E#\n#######")
    height = explore(level, HERO, "S", locks=[("a", "P")]).needs("E", "jump_height")
    assert 50 < height <= 50.5


class Rover:
    size, inputs, fuel = (4, 4), (1,), 20.0

    def start(self, position):
        return position[0], self.fuel

    def step(self, state, run):
        return (state[0] + run, state[1] - 1) if state[1] >= 1 else None

    def box(self, state):
        return state[0], 0, state[0] + 4, 4


def test_a_number_of_a_controller_is_varied_on_copies():
    rover = Rover()
    reach = explore(World([(0, -9, 99, 0), (0, 9, 99, 19)], up=(0, 1)), rover, (0, 0))
    assert 47 <= reach.needs((50, 0, 60, 4), "fuel") <= 47.47
    assert vars(rover) == {}
    with pytest.raises(ValueError, match="an attribute of the controller, and it has no 'gas'"):
        reach.needs((50, 0, 60, 4), "gas")


@pytest.mark.parametrize(
    ("field", "error", "message"),
    [
        ("gravity", ValueError, r"of which more is better \(run_speed, jump_height, "),
        ("acceleration", ValueError, "give it a finite one, not None"),
        (3, TypeError, "field must be a name"),
    ],
)
def test_bad_fields(field, error, message):
    reach, goal = ledge(20)
    with pytest.raises(error, match=message):
        reach.needs(goal, field)
