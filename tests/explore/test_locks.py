"""Keys and doors."""

import itertools
import pickle

import pytest

from swept import Level, TopDownHero, World, explore
from swept.levels import LevelError
from tests.explore.playing import locks_of, replayed, with_doors
from tests.explore.rooms import HERO

CORRIDOR = "###########\n#a.S.P...E#\n###########"


def proved(text, pairs, hero=HERO, goal="E", **options):
    level = with_doors(text, "PQRTUV")
    reach = explore(level, hero, "S", locks=pairs, exits="E", **options)
    if reach.path_to(goal) is not None:
        assert replayed(level.world, hero, reach, goal, locks_of(level, pairs))
    return level, reach


@pytest.mark.parametrize("hero", [HERO, TopDownHero(size=(12, 14), speed=2)], ids=["side", "top"])
def test_a_door_opens_at_the_end_of_the_frame_that_touches_its_key(hero):
    level, reach = proved(CORRIDOR, [("a", "P")], hero)
    (frame,), trail = reach._opening_frames("E"), reach.trail("E")
    assert trail[frame, 0] < 32 <= trail[frame - 1, 0]
    assert 10 + 51 <= len(trail) - 1 <= 10 + 52
    assert len(level.world.query(level.find("P")[0].box)) == 1
    assert reach.traps("E") == []


def test_a_key_behind_its_own_door_opens_nothing():
    _, reach = proved("###########\n#..S.P.a.E#\n###########", [("a", "P")])
    assert len(reach.missed(["a", "P", "E"])) == 3
    assert reach.closest("P")[0] == 0


@pytest.mark.parametrize("pairs", list(itertools.permutations(["aP", "bQ", "cR"])), ids="".join)
def test_keys_are_taken_in_an_order_that_works(pairs):
    text = "###############\n#c.Q.aS.P.b.RE#\n###############"
    _, reach = proved(text, [tuple(pair) for pair in pairs])
    frames = dict(zip(pairs, reach._opening_frames("E"), strict=True))
    assert frames["aP"] < frames["bQ"] < frames["cR"]


def test_a_door_of_two_pairs_needs_both_keys_and_a_pair_needs_any_of_its_own():
    text = "###########\n#a.S.P..bE#\n###########"
    assert proved(text, [("a", "P"), ("b", "P")])[1].path_to("E") is None
    assert explore(with_doors(text), HERO, "S", locks=[(["a", "b"], "P")]).path_to("E")
    assert explore(with_doors(text), HERO, "S", locks=[([], "P")]).path_to("E") is None


def test_an_exit_that_is_a_door_is_passed_while_shut_and_counts_only_when_open():
    level = Level.from_text("#########\n#S.E..a.#\n#########")
    reach = explore(level, HERO, "S", exits="E", locks=[("a", "E")])
    assert reach.trail("E")[:, 0].max() > 96 - 12
    assert reach.table("E")[0]["frames"] == len(reach.path_to("E")) > 40
    level = Level.from_text("#########\n#S.E.#a.#\n#########")
    reach = explore(level, HERO, "S", exits="E", locks=[("a", "E")])
    assert reach.missed("E") == level.find("E")
    assert len(reach.traps("E")) == 1


def test_a_link_that_is_a_door_works_only_when_open_and_keys_go_through_links():
    level = Level.from_text("#############\n#S.L.a#M.b.E#\n#############")
    options = {"links": [("L", "M")], "exits": "E"}
    reach = explore(level, HERO, "S", locks=[("a", "L"), ("a", "E")], **options)
    first, second = reach._opening_frames("E")
    assert first == second
    assert reach.trail("E")[first, 0] < 96
    assert reach.dead_ends(["a", "b"]) == []
    assert explore(level, HERO, "S", locks=[("b", "L")], **options).missed("M")


def test_a_hazard_that_is_a_door_is_gone_once_it_is_open():
    level = Level.from_text("#########\n#a.S.x.E#\n#########")
    assert explore(level, HERO, "S", avoid="x").path_to("E") is None
    assert explore(level, HERO, "S", avoid="x", locks=[("a", "x")]).path_to("E")


DROP = """
    ############
    #a.b.c.S.QR#
    ##########.#
    ##########.#
    ##########.#
    ##E.P......#
    ############
"""


@pytest.mark.parametrize("name", "abc")
def test_a_one_way_drop_past_a_key_is_one_trap(name):
    """The key is over the hero's head, so a run may pass it, with any of the others."""
    text = DROP.replace("#a.b.c.S.QR#", "#a.b.c..####\n    #......S.QR#")
    others = [key for key in "abc" if key != name]
    pairs = [(name, "P"), (others[0], "Q"), (others[1], "R")]
    level, reach = proved(text, pairs)
    assert reach.path_to("E") is not None
    (trap,) = reach.traps("E")
    assert (trap.box[0], trap.box[3]) == (80, 112)
    game = replayed(level.world, HERO, reach, trap, locks_of(level, pairs))
    assert game.held == {1, 2}


def test_a_drop_that_only_the_keys_lead_to_is_no_trap():
    assert proved(DROP, [("a", "Q"), ("a", "P"), ("c", "R")])[1].traps("E") == []


def test_a_key_that_takes_away_a_bridge_is_a_trap_and_a_dead_end():
    text = """
        #############
        #a..#########
        #...S......E#
        #####PPPPP###
        #####.....###
        #####.....###
        #####.....###
        #############
    """
    level, reach = proved(text, [("a", "P")])
    assert reach._opening_frames("E") == [None]
    assert reach.dead_ends("a") == level.find("a")
    assert len(reach.traps("E")) == 1


def test_the_path_is_the_shortest_even_if_it_takes_a_key():
    text = """
        ############
        #aSP.E.....#
        #.########.#
        #..........#
        ############
    """
    _, reach = proved(text, [("a", "P")], TopDownHero(size=(16, 16), speed=2))
    assert len(reach.path_to("E")) < 30


def test_a_leak_behind_a_door_needs_its_key():
    text = "#########\n#a.S.P...\n#########"
    assert len(explore(with_doors(text), HERO, "S", locks=[("a", "P")]).leaks) == 1
    assert explore(with_doors(text), HERO, "S", locks=[([], "P")]).leaks == []


def test_six_keys_in_any_order_cost_far_less_than_their_subsets():
    keys, doors = "abcdfg", "PQRTUV"
    text = f"""
        ############################
        #.{".".join(keys)}..#############
        #S.............{".".join(doors)}E#
        ############################
    """
    _, reach = proved(text, list(zip(keys, doors, strict=True)))
    assert None not in reach._opening_frames("E")
    assert reach.traps("E") == []
    assert len(reach.positions) < 14 * len(explore(Level.from_text(text), HERO, "S").positions)


def test_in_a_world_a_door_is_a_shape_or_the_shapes_inside_a_box():
    world = World([(0, -16, 200, 0), (100, 0, 110, 50), (100, 50, 110, 99)], up=(0, 1))
    key, goal = (0, 0, 8, 8), (180, 0, 190, 10)
    for door in ((100, 0, 110, 99), world.shape(1)):
        reach = explore(world, HERO, (50, 0), locks=[(key, door)], walls=("left", "right"))
        assert replayed(world, HERO, reach, goal, [(key, [1])]).touches(goal)
    assert len(world) == 3


class Walker:
    size, inputs = (12, 14), (-2, 2)

    def __init__(self, world):
        self.world = world

    def start(self, position):
        return position

    def step(self, position, run):
        return self.world.move(position, self.size, (run, 0)).position

    def box(self, position):
        return (*position, position[0] + 12, position[1] + 14)


@pytest.mark.parametrize("is_bare", [False, True])
def test_a_controller_sees_the_doors_open_in_its_world_which_is_then_restored(is_bare):
    level = with_doors(CORRIDOR)
    before, (key, door, finish) = pickle.dumps(level.world), (level.find(n)[0].box for n in "aPE")
    where = level.world if is_bare else level
    reach = explore(where, Walker(level.world), (50, 18), locks=[(key, door)], exits=finish)
    for each in (reach, pickle.loads(pickle.dumps(reach))):
        assert each.path_to(finish) == [-2] * 10 + [2] * 52
        assert (each.traps(finish), each.dead_ends([key])) == ([], [])
    assert pickle.dumps(level.world) == before


def test_a_controller_that_knows_of_no_door_is_kept_out_of_a_shut_one():
    walker = Walker(Level.from_text(CORRIDOR).world)
    assert len(explore(with_doors(CORRIDOR), walker, "S", locks=[("a", "P")]).path_to("E")) == 62


def test_the_world_is_restored_when_a_controller_raises():
    level = with_doors(CORRIDOR)

    class Faulty(Walker):
        def step(self, position, run):
            return super().step(position, run) if position[0] < 100 else 1 / 0

    count = len(level.world)
    with pytest.raises(ZeroDivisionError):
        explore(level, Faulty(level.world), "S", locks=[("a", "P")])
    assert len(level.world) == count


def test_a_reach_with_locks_pickles():
    _, reach = proved(CORRIDOR, [("a", "P")])
    stored = pickle.dumps(reach)
    assert b"_explore" not in stored
    twin = pickle.loads(stored)
    assert (twin.path_to("E"), twin.traps("E")) == (reach.path_to("E"), [])
    assert twin._opening_frames("E") == [10]


@pytest.mark.parametrize(
    ("locks", "error", "message"),
    [
        ("aP", TypeError, r"locks must be a list of \(key, door\) pairs"),
        ({"a": "P"}, TypeError, "locks must be a list"),
        (("a", "P"), TypeError, "one of them is 'a'"),
        ([("a", "P", "E")], TypeError, "one of them is"),
        ([("a", 3)], TypeError, "locks must be objects, boxes or a selector"),
        ([("key", "P")], LevelError, "locks: 'key' matches nothing"),
        ([("a", "E")], ValueError, "the door 'E' at .* has no shapes, and is no exit or link"),
        ([("a", "P")] * 65, ValueError, "64 is the most"),
    ],
)
def test_bad_locks(locks, error, message):
    with pytest.raises(error, match=message):
        explore(with_doors(CORRIDOR), HERO, "S", locks=locks)


def test_too_many_states_names_the_key_that_costs_most():
    level = with_doors("###############\n#a.S.P...b..QE#\n###############")
    locks = [("b", "Q"), ("a", "P")]
    most = len(explore(level, HERO, "S", locks=locks).positions) - 1
    with pytest.raises(RuntimeError, match=r"cost the most: the key 'a' at .*; the key 'b'"):
        explore(level, HERO, "S", locks=locks, max_states=most)
