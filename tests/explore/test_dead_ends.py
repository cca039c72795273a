"""Goals that can be touched, but only on runs that then reach no exit."""

import dataclasses
import pickle

import pytest

from swept import Level, TopDownHero, explore
from tests.explore.rooms import HERO, explored
from tests.explore.test_reach import Burglar

# a is on the way, b over spikes, c in a pit, d over a leak, g in a shallow dip and f walled in.
LEVEL = """
    ###############
    #.............#
    #.............#
    #S.a.........E#
    ##.#.#.##g#####
    ##.#.#.########
    ##.#.#.####f###
    ##.#.#.########
    ##b#c#d########
    ##x###.########
"""


def names(objects):
    return "".join(item.name for item in objects)


@pytest.mark.parametrize("fields", [{}, {"acceleration": 0.5}, {"size": (2, 4), "radius": 5}])
def test_dying_leaking_and_being_trapped_are_all_dead_ends(fields):
    _, reach = explored(LEVEL, dataclasses.replace(HERO, **fields), avoid="x", exits="E")
    assert names(reach.dead_ends([*"SabcdfgE"])) == "bcd"
    assert names(reach.dead_ends([*"dcb"])) == "dcb"
    assert names(reach.missed([*"abcdfg"])) == "f"


def test_it_takes_what_missed_takes_and_survives_a_pickle():
    level, reach = explored(LEVEL, avoid="x", exits="E")
    (pit,), (dip,) = level.find("c"), level.find("g")
    assert reach.dead_ends(pit) == reach.dead_ends("c") == [pit]
    assert reach.dead_ends([dip.box, pit.box, pit.box]) == [pit.box] * 2
    assert reach.dead_ends([]) == reach.dead_ends("f") == []
    assert pickle.loads(pickle.dumps(reach)).dead_ends(["c", "g"]) == [pit]
    with pytest.raises(ValueError, match="exits="):
        explored(LEVEL)[1].dead_ends("c")


def test_a_goal_is_no_dead_end_if_only_a_later_touch_leads_on():
    _, reach = explored(
        """
        #########
        #.......#
        #S......#
        ##.####.#
        ##.####.#
        ##.####.#
        ##x####E#
        #########
        """,
        avoid="x",
        exits="E",
    )
    across_both_shafts = (32, 82, 128, 86)
    assert reach.trail(across_both_shafts)[-1, 0] < 48
    assert reach.dead_ends([across_both_shafts, (32, 82, 48, 86)]) == [(32, 82, 48, 86)]


def test_a_goal_in_mid_air_beyond_a_link_is_judged_from_there():
    text = "#########\n#S.a#b#d#\n#####.#.#\n#####k#l#\n#####E#x#\n#########"
    _, reach = explored(text, avoid="x", exits="E", links=[("a", ["b", "d"])])
    assert names(reach.dead_ends([*"abdkl"])) == "dl"


def test_a_goal_that_is_passed_before_the_hero_first_lands():
    text = "###\n#S#\n#a#\n#.#\n#E#\n###"
    assert explored(text, exits="E")[1].dead_ends("a") == []


def test_a_top_down_hero_behind_a_one_way_door():
    level = Level.from_text("########\n#E.Sa.b#\n#......#\n########")
    level.world.add_segment((80, 16, 80, 48), one_way=(1, 0))
    reach = explore(level, TopDownHero(size=(10, 10), speed=2), "S", exits="E")
    assert names(reach.dead_ends(["a", "b"])) == "b"


def test_a_controller_is_judged_with_what_it_carries():
    level = Level.from_text("######\n#k.S.#\n###v##\n#EDav#\n####b#\n######")
    reach = explore(level, Burglar(level), "S", exits="E")
    assert reach.dead_ends(["k", "a"]) == []
    level = Level.from_text("#####\n#E.S#\n###v#\n#b.a#\n#####")
    assert names(explore(level, Burglar(level), "S", exits="E").dead_ends(["a", "b"])) == "ab"
