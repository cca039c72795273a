"""The search against one that merges no two states and tries every input in each.

With `--thorough -s` it prints how much the search misses, as docs/reference.md reports it.
"""

import dataclasses
import itertools
import math

import numpy as np
import pytest

from swept import Hero, TopDownHero, World, explore
from tests.explore.exhaustive import Graph
from tests.explore.rooms import ENEMY, LADDER, SPRING, furnished

BASE = Hero(size=(12, 14), run_speed=4, jump_height=20, gravity=2, max_fall=8)
FIELDS = {
    "plain": {},
    "min_jump_height": {"min_jump_height": 20},
    "acceleration": {"acceleration": 2},
    "air_acceleration": {"air_acceleration": 2},
    "coyote_frames": {"coyote_frames": 3},
    "buffer_frames": {"buffer_frames": 2},
    "air_jumps": {"air_jumps": 1},
    "wall_slide": {"wall_slide": 2},
    "wall_jump": {"wall_jump": (4, 20, 3)},
    "crouch_size": {"size": (12, 20), "crouch_size": (12, 12)},
    "drop_through": {"drop_through": True},
    "ladders": {"ladders": LADDER},
    "springs": {"springs": {SPRING: 42}},
    "step_height": {"step_height": 16},
    "nudge": {"nudge": (4, 0)},
    "mask": {"mask": 1},
    "fall_gravity": {"fall_gravity": 4},
    "repeat_jump": {"repeat_jump": False},
    "dash": {"dash": (8, 2), "jump_height": 6},
    "ledge_grab": {"ledge_grab": True},
    "wind": {"wind": (-2, 0)},
    # The sensors that other heroes climb and bounce on are water and a fan to this one.
    "zones": {"zones": {LADDER: {"max_fall": 4, "air_jumps": math.inf}, SPRING: {"wind": (0, -4)}}},
    "sense": {"sense": ENEMY},
}
HEROES = {name: dataclasses.replace(BASE, **fields) for name, fields in FIELDS.items()}
# These get coarse cells, and may overlook a trick that has only a pixel or two to spare.
COARSE = {"acceleration", "air_acceleration", "air_jumps", "wall_slide", "wall_jump", "ladders"}
COARSE |= {"dash", "ledge_grab", "zones"}
MARKS = [(x, y, x + 4, y + 4) for x in range(18, 96, 8) for y in range(18, 96, 8)]


def random_level(rng):
    cells = rng.choice([*".#-HB"], (5, 5), p=(0.62, 0.24, 0.07, 0.04, 0.03))
    cells = np.pad(cells, 1, constant_values="#")
    cells[1:3, 1] = ".", "S"
    return furnished("\n".join(map("".join, cells)))


@pytest.mark.parametrize("name", HEROES)
def test_reach_and_traps_are_those_of_an_exhaustive_search(name, scale):
    hero, rng = HEROES[name], np.random.default_rng(list(name.encode()))
    verticals = (0, 1, -1) if hero.ladders or hero.crouch_size or hero.drop_through else (0,)
    inputs = list(
        itertools.product((-1, 0, 1), (False, True), (0, -1) if hero.ledge_grab else verticals)
    )
    if hero.dash:
        # A dash along a diagonal ends at ever new irrational places, so no graph could hold
        # them all. The search has those dashes too, and so may reach more.
        inputs += [(run, False, up, True) for run, up in [(1, 0), (-1, 0), (0, 1), (0, -1)]]
    marks, missed, goals, false, overlooked = 0, 0, 0, 0, 0
    for _ in range(min(scale, 20)):
        level = random_level(rng)
        if hero.sense:
            level.world.add_box((40, 16, 56, 96), category=ENEMY)
        reach = explore(level, hero, "S")
        graph = Graph(level, hero, reach.start, inputs)
        covered = World(list(graph.boxes.values()))
        within = [box for box in MARKS if covered.query(box)]
        reached = set(MARKS) - set(reach.missed(MARKS))
        assert hero.dash or reached <= set(within)
        reached &= set(within)
        marks, missed = marks + len(within), missed + len(within) - len(reached)

        for goal in [] if hero.dash else sorted(reached)[::8]:
            doomed, traps = graph.doomed(goal), reach.traps(goal)
            false += any(graph.after(graph.first, trap.inputs) not in doomed for trap in traps)
            # A doomed state may be on its way into a trap, but it comes to rest in one.
            rests = (graph.after(state, [(0, False)] * 30) for state in sorted(doomed)[::50])
            found = World([trap.box for trap in traps])
            overlooked += not all(found.query(graph.boxes[state]) for state in rests)
            goals += 1
    print(f"\n{name}: missed {missed} of {marks} marks;", end=" ")
    print(f"of {goals} goals, {false} had a false trap and {overlooked} an overlooked one")
    share = 0.01 if name in COARSE else 0.005
    assert missed <= share * marks
    assert false <= 0.02 * goals
    assert overlooked <= 0.01 * goals


@pytest.mark.parametrize("name", ["plain", "acceleration", "air_jumps", "ladders", "springs"])
def test_dead_ends_are_those_of_an_exhaustive_search(name, scale):
    hero, rng = HEROES[name], np.random.default_rng([*name.encode(), 1])
    inputs = list(
        itertools.product((-1, 0, 1), (False, True), (0, 1, -1) if hero.ladders else (0,))
    )
    touched, dead, false, overlooked = 0, 0, 0, 0
    for _ in range(min(scale, 20)):
        level = random_level(rng)
        finish = sorted(set(MARKS) - set(explore(level, hero, "S").missed(MARKS)))[0]
        reach = explore(level, hero, "S", exits=[finish])
        graph = Graph(level, hero, reach.start, inputs, exits=[finish])
        winning = World([graph.boxes[state] for state in graph.leading_to(graph.finished)])
        reached = set(MARKS) - set(reach.missed(MARKS))
        expected = {box for box in reached if not winning.query(box)}
        found = set(reach.dead_ends(MARKS))
        false, overlooked = false + len(found - expected), overlooked + len(expected - found)
        touched, dead = touched + len(reached), dead + len(expected)
    print(f"\n{name}: of {touched} marks, {dead} dead ends; {false} false, {overlooked} overlooked")
    assert overlooked == 0
    assert false <= (0.02 if name in COARSE else 0) * touched


def test_a_top_down_hero_finds_a_doorway_that_only_strides_from_the_far_wall_line_up_with():
    level = furnished("#######\n#S....#\n##.####\n##.####\n#######")
    assert explore(level, TopDownHero(size=(16, 16), speed=3), "S").path_to((36, 52, 44, 60))


def test_a_top_down_hero_gets_wherever_steps_along_the_axes_do(scale):
    rng = np.random.default_rng(3)
    for speed, side in itertools.islice(itertools.cycle([(2, 16), (3, 16), (2.5, 12)]), 3 * scale):
        level, hero = random_level(rng), TopDownHero(size=(side, side), speed=speed)
        reach = explore(level, hero, "S")
        graph = Graph(level, hero, reach.start, [(1, 0), (-1, 0), (0, 1), (0, -1)])
        covered = World(list(graph.boxes.values()))
        assert [box for box in reach.missed(MARKS) if covered.query(box)] == []


TOP_DOWN_FIELDS = {
    "acceleration": {"acceleration": 0.5},
    "dash": {"dash": (8, 2)},
    "wind": {"wind": (2, 0)},
    "zones": {"zones": {LADDER: {"speed": 2}, SPRING: {"wind": (0, -6)}}},
    "sense": {"sense": ENEMY},
}


@pytest.mark.parametrize("name", TOP_DOWN_FIELDS)
def test_a_top_down_hero_with_a_field_gets_wherever_moves_along_the_axes_do(name, scale):
    rng = np.random.default_rng(list(name.encode()))
    hero = TopDownHero(size=(12, 12), speed=4, **TOP_DOWN_FIELDS[name])
    # Turning with acceleration leads to ever new places, but to none that steps cannot lead to.
    judge = dataclasses.replace(hero, acceleration=None)
    steps = [(1, 0), (-1, 0), (0, 1), (0, -1)]
    inputs = [(0, 0), *steps, *((*step, True) for step in steps if hero.dash)]
    for _ in range(min(scale, 20)):
        level = random_level(rng)
        if hero.sense:
            level.world.add_box((40, 16, 56, 96), category=ENEMY)
        reach = explore(level, hero, "S")
        covered = World(list(Graph(level, judge, reach.start, inputs).boxes.values()))
        assert [box for box in reach.missed(MARKS) if covered.query(box)] == []
